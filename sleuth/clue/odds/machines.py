"""A hand's clauses as a machine that is offered the free cards in turn, and takes or skips each.

A state is the room left and the clauses still open. State 0 is the dead end, and the machine starts in state 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sleuth.clue.odds.puzzle import Hand, Masks, Puzzle

_ROOM_BITS = 6
_MOST_CLAUSES = 62 - _ROOM_BITS
_MOST_STATES = 60_000


@dataclass(frozen=True)
class Machine:
    """`take[step][state]` and `skip[step][state]` are the next state. It is `whole` if it checks every clause."""

    take: list[Masks]
    skip: list[Masks]
    whole: bool


def dealing_order(puzzle: Puzzle) -> list[int]:
    """An order for the free cards in which few clauses and few hands are part dealt at once."""
    groups = [cards for hand in puzzle.hands for cards in (hand.allowed, hand.allowed, *hand.one_of[:_MOST_CLAUSES])]
    member = np.array([[cards >> card & 1 for cards in groups] for card in puzzle.free], dtype=np.int64)
    sizes = member.sum(axis=0)

    def greedy(first: int) -> tuple[float, list[int]]:
        order, dealt, cost = [first], member[first].copy(), 0.0
        while len(order) < len(member):
            after = dealt + member
            # The nearer a group is to being begun or done, the less of it the state has to hold.
            widths = (((after > 0) & (after < sizes)) * (1.1 - 0.2 * after / np.maximum(sizes, 1))).sum(axis=1)
            widths[order] = np.inf
            order.append(int(widths.argmin()))
            dealt, cost = after[order[-1]], cost + 1.6 ** widths[order[-1]]
        return cost, order

    return [puzzle.free[index] for index in min(map(greedy, range(0, len(member), 4)))[1]]


def build(hand: Hand, order: Sequence[int]) -> Machine:
    """The hand's machine. If that would be too large, it checks only the shortest clauses."""
    clauses = [(cards, True) for cards in hand.one_of] + [(cards, False) for cards in hand.not_all]
    kept = min(len(clauses), _MOST_CLAUSES)
    while (steps := _explore(hand, order, clauses[:kept])) is None:
        kept = kept * 7 // 8
    return Machine(*_minimise(steps), whole=kept == len(clauses))


def _explore(hand: Hand, order: Sequence[int], clauses: Sequence[tuple[int, bool]]) -> list[Masks] | None:
    """For each step, the next state after taking (row 0) and skipping (row 1), or -1 where a rule is broken."""

    def flags(cards: int, by_taking: bool) -> int:
        return sum(
            1 << _ROOM_BITS + n for n, clause in enumerate(clauses) if clause[0] & cards and clause[1] == by_taking
        )

    states = np.array([hand.room | flags(-1, True) | flags(-1, False)], dtype=np.int64)
    to_come, steps = sum(1 << card for card in order), []
    for card in order:
        to_come -= 1 << card
        room, left = states & (1 << _ROOM_BITS) - 1, (hand.allowed & to_come).bit_count()
        after = np.stack([(states & ~flags(1 << card, True)) - 1, states & ~flags(1 << card, False)])
        good = np.stack([(room > 0) & bool(hand.allowed >> card & 1), room <= left])
        good &= (after & ~(flags(to_come, True) | flags(to_come, False))) >> _ROOM_BITS == 0
        step = np.full(after.shape, -1)
        states, step[good] = np.unique(after[good], return_inverse=True)
        if len(states) > _MOST_STATES:
            return None
        steps.append(step)
    return steps


def _minimise(steps: list[Masks]) -> tuple[list[Masks], list[Masks]]:
    """Merge states that have the same future, from the last step back."""
    take: list[Masks] = []
    skip: list[Masks] = []
    merged = np.array([1, 0])  # The last entry is where -1 leads.
    for step in reversed(steps):
        after_take, after_skip = merged[step]
        futures, merged = np.unique(np.append(after_take << 32 | after_skip, 0), return_inverse=True)
        take.insert(0, futures >> 32)
        skip.insert(0, futures & 0xFFFFFFFF)
    return take, skip


def stuck(machines: Sequence[Machine]) -> bool:
    """Whether some hand can't be filled at all."""
    return any(len(machine.take[0]) < 2 for machine in machines)
