"""Counting by dealing the free cards one at a time, and merging part deals that have the same future.

The cost grows with the clauses that are open at once, and hardly with the size of the deck.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sleuth.clue.deduction.odds.machines import Machine
from sleuth.clue.deduction.odds.puzzle import Floats, Odds, Puzzle


class Step(NamedTuple):
    """The ways to deal one card: edge `n` gives it to `holder[n]`, and leads from `source[n]` to `target[n]`."""

    source: NDArray[np.int32]
    target: NDArray[np.int32]
    holder: NDArray[np.int8]
    states: int


def plan(machines: Sequence[Machine], budget: int) -> list[Step] | None:
    """The graph of part deals, or None if it would have more edges than the budget."""
    states = np.ones((len(machines), 1), dtype=np.int64)
    steps = []
    cards = len(machines[0].take)
    for step in range(cards):
        take = np.stack([machine.take[step][row] for machine, row in zip(machines, states, strict=True)])
        skip = np.stack([machine.skip[step][row] for machine, row in zip(machines, states, strict=True)])
        must = skip == 0
        holder, source = np.nonzero((take != 0) & (must.sum(axis=0) == must))
        budget -= len(source)
        sizes = [len(machine.take[step + 1]) if step + 1 < cards else 2 for machine in machines]
        # The graph is widest in the middle, so a wide early step gives up before the time is spent.
        if len(source) * max(0, cards - 2 * step) > budget or math.prod(sizes) >= 2**63:
            return None
        place = np.cumprod([1, *sizes[:-1]])
        packed = (place @ skip)[source] + (take - skip)[holder, source] * place[holder]
        packed, target = np.unique(packed, return_inverse=True)
        states = packed // place[:, None] % np.array(sizes)[:, None]
        steps.append(Step(source.astype(np.int32), target.astype(np.int32), holder.astype(np.int8), len(packed)))
    return steps


def count(puzzle: Puzzle, order: Sequence[int], steps: Sequence[Step]) -> Odds | None:
    # Floats do for shares: every term is positive, so nothing cancels and only a true zero is zero.
    before = [np.ones(1)]
    for step in steps:
        before.append(np.bincount(step.target, before[-1][step.source], step.states).astype(float))
    if not (total := before[-1].sum()):
        return None
    cells, after, live = puzzle.blank(), [np.ones(1)], list[Step]()
    for card, step, ways in zip(order[::-1], steps[::-1], before[-2::-1], strict=True):
        onward = after[0][step.target]
        cells[:, card] = np.bincount(step.holder, ways[step.source] * onward, len(cells)) / total
        after.insert(0, np.bincount(step.source, onward, len(ways)).astype(float))
        useful = onward > 0
        live.insert(0, Step(step.source[useful], step.target[useful], step.holder[useful], step.states))
    envelopes = _envelopes(puzzle, order, live, before, after)
    deals = int(total) if total < 2**53 else _whole_count(live)
    return puzzle.odds(cells, {cards: ways / total for cards, ways in envelopes.items()}, deals)


def _whole_count(steps: Sequence[Step]) -> int:
    """The number of deals in Python's integers, which can't overflow."""
    ways = np.ones(1, dtype=object)
    for step in steps:
        onward = np.zeros(step.states, dtype=object)
        np.add.at(onward, step.target, ways[step.source])
        ways = onward
    return int(ways.sum())


def _envelopes(
    puzzle: Puzzle, order: Sequence[int], steps: Sequence[Step], before: Sequence[Floats], after: Sequence[Floats]
) -> dict[int, float]:
    """The deals with each envelope.

    Where the envelope takes its last card but one, the paths that lead there are told apart by its card before
    that, and the paths that lead on by its last card.
    """
    room = puzzle.hands[puzzle.envelope].room
    if not room:
        return {0: float(before[-1].sum())}
    taken = [np.zeros(1, dtype=np.int64)]
    for step in steps:
        taken.append(np.zeros(step.states, dtype=np.int64))
        taken[-1][step.target] = taken[-2][step.source] + (step.holder == puzzle.envelope)
    middle = 1 if room == 3 else 0

    def trace(forward: bool) -> list[dict[int, Floats]]:
        """At each step's middle edges, the paths on one side, by the envelope's card on that side."""
        labelled = middle if forward else room - 1 - middle
        paths: dict[int, Floats] = {}
        found = []
        for index in range(len(steps)) if forward else reversed(range(len(steps))):
            step, held = steps[index], taken[index][steps[index].source]
            near, far = (step.source, step.target) if forward else (step.target, step.source)
            plain, size = (before[index], step.states) if forward else (after[index + 1], len(before[index]))
            takes = step.holder == puzzle.envelope
            ends = near[takes & (held == middle)]
            found.append({card: ways[ends] for card, ways in paths.items()} if labelled else {0: plain[ends]})
            if labelled:
                carry = ~takes & (held == (1 if forward else room - 1))
                start, end = near[carry], far[carry]
                paths = {card: np.bincount(end, ways[start], size).astype(float) for card, ways in paths.items()}
                if (new := takes & (held == (0 if forward else room - 1))).any():
                    paths[1 << order[index]] = np.bincount(far[new], plain[near[new]], size).astype(float)
        return found if forward else found[::-1]

    envelopes = {}
    for card, firsts, lasts in zip(order, trace(True), trace(False), strict=True):
        for first, leading in firsts.items():
            for last, following in lasts.items():
                envelopes[first | 1 << card | last] = float((leading * following).sum())
    return {cards: ways for cards, ways in envelopes.items() if ways}
