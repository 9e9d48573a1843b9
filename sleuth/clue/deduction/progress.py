"""How far a long piece of work has got, for whoever is waiting on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Within the block, and in this thread alone, tell the watcher the share done of any work that may be slow.

    The share runs from 0 to 1, and starts again with each piece of work. To abandon the work, the watcher raises an
    exception: nothing half done is kept.

    >>> with watching(print), part(1, 2):
    ...     report(1, 2)
    0.5
    0.75
    """
    before = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(before)


def report(done: float, total: float) -> None:
    """Say that this much of the work is done."""
    if watcher := _watcher.get():
        watcher(min(1.0, done / total))


@contextmanager
def part(index: int, parts: int) -> Iterator[None]:
    """Count what is reported inside the block as one of several equal parts, numbered from 0."""
    report(index, parts)
    outer, furthest = _watcher.get(), 0.0

    def scaled(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        if outer:
            outer((index + furthest) / parts)

    with watching(scaled):
        yield
