"""A hand's clauses as a machine that is offered the free cards in turn, and takes or skips each.

A state is the room left and the clauses still open. State 0 is the dead end, and the machine starts in state 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sleuth.clue.deduction.odds.puzzle import Hand, Masks, Puzzle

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
    # Each clause has a flag in the state, which is cleared by taking one of its cards or by skipping one.
    by_taking, by_skipping, last = (dict.fromkeys(order, 0) for _table in range(3))
    for n, (cards, one_of) in enumerate(clauses):
        members = [card for card in order if cards >> card & 1]
        for card in members:
            (by_taking if one_of else by_skipping)[card] |= 1 << _ROOM_BITS + n
        last[members[-1]] |= 1 << _ROOM_BITS + n
    states = np.array([hand.room | sum(last.values())], dtype=np.int64)
    left, steps = hand.allowed.bit_count(), []
    for card in order:
        step = np.full((2, len(states)), -1)
        steps.append(step)
        if not hand.allowed >> card & 1:
            step[1] = np.arange(len(states))
            continue
        left -= 1
        room = states & (1 << _ROOM_BITS) - 1
        after = np.array([(states & ~by_taking[card]) - 1, states & ~by_skipping[card]])
        good = np.array([room > 0, room <= left]) & (after & last[card] == 0)
        states, step[good] = _ranked(after[good])
        if len(states) > _MOST_STATES:
            return None
    return steps


def _ranked(values: Masks) -> tuple[Masks, Masks]:
    """The different values in order, and each value's index in those. On a few values, `np.unique` is much slower."""
    distinct = np.array(sorted(set(values.tolist())), dtype=np.int64)
    return distinct, distinct.searchsorted(values)


def _minimise(steps: list[Masks]) -> tuple[list[Masks], list[Masks]]:
    """Merge states that have the same future, from the last step back."""
    take: list[Masks] = []
    skip: list[Masks] = []
    merged = np.array([1, 0])  # The last entry is where -1 leads.
    for step in reversed(steps):
        after_take, after_skip = merged[step]
        futures, merged = _ranked(np.concatenate([after_take << 32 | after_skip, [0]]))
        take.insert(0, futures >> 32)
        skip.insert(0, futures & 0xFFFFFFFF)
    return take, skip


def stuck(machines: Sequence[Machine]) -> bool:
    """Whether some hand can't be filled at all."""
    return any(len(machine.take[0]) < 2 for machine in machines)
