"""Many seeded games on every core, and what they add up to."""

import math
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")

_Z95 = 1.959964


@dataclass(frozen=True)
class Rate:
    """A share of some games, with its 95% Wilson interval."""

    share: float
    low: float
    high: float


def rate(count: float, games: int) -> Rate:
    share, spread = count / games, _Z95**2 / games
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Rate(share, max(0.0, centre - half), min(1.0, centre + half))


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def play_all(play: Callable[[int], T], seeds: Sequence[int], jobs: int | None = None) -> Iterator[T]:
    """The result of each seed, in order, so that it does not depend on the number of processes."""
    jobs = min(jobs or os.cpu_count() or 1, len(seeds))
    if jobs <= 1:
        yield from map(play, seeds)
        return
    # Forking is unsafe once a progress bar's thread runs, and not every system has it.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _leave_ctrl_c_to_the_parent)
    try:
        yield from pool.map(play, seeds, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)
