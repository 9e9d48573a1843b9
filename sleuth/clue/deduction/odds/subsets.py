"""Counting by inclusion and exclusion over the subsets of the free cards.

The hands' sizes add up to the number of free cards, so hands that cover those cards share none. For each subset,
multiply how many hands each holder has inside it; the alternating sum of those products counts the deals.
The cost doubles with each free card, whatever the clauses are.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sleuth.clue.deduction.odds.puzzle import Floats, Hand, Masks, Odds, Puzzle

# Up to here, a count is below 2**63: products may wrap around, but their sum comes back right.
MOST_CARDS = 21

Table = NDArray[Any]
Weigh = Callable[[Sequence[Masks]], Sequence[Floats]]  # From each holder's hands to a weight for each.


@lru_cache(maxsize=256)
def _choices(among: int, count: int) -> Masks:
    """Every mask of `count` bits out of `among`."""
    if count in (0, among):
        return np.array([(1 << count) - 1], dtype=np.int64)
    return np.concatenate([_choices(among - 1, count), _choices(among - 1, count - 1) | 1 << (among - 1)])


def _sums(values: Sequence[int]) -> Masks:
    """At each index, the sum of the values whose positions are its bits."""
    table = np.zeros(1 << len(values), dtype=np.int64)
    for position, value in enumerate(values):
        table[1 << position : 2 << position] = table[: 1 << position] + value
    return table


def _accumulate(table: Table, *, subsets: bool) -> Table:
    """Sum each entry's subsets, or its supersets."""
    size = table.size.bit_length() - 1
    # numpy is slow along short runs, so the low bits are transposed to the top for their turn.
    for high in (size - size // 2, size // 2):
        for bit in range(size - high, size):
            halves = table.reshape(-1, 2, 1 << bit)
            halves[:, int(subsets)] += halves[:, int(not subsets)]
        table = table.reshape(1 << high, -1).T.ravel()
    return table


class _Holder:
    """One holder's possible hands, in a table over only the cards that they may have."""

    def __init__(self, hand: Hand, free: Sequence[int]) -> None:
        self._may = [bool(hand.allowed >> card & 1) for card in free]
        self.cards = [card for card in free if hand.allowed >> card & 1]
        index = _choices(len(self.cards), hand.room)
        half = len(self.cards) // 2
        low, high = (_sums([1 << card for card in part]) for part in (self.cards[:half], self.cards[half:]))
        hands = low[index & (1 << half) - 1] | high[index >> half]
        good = hand.fits(hands)
        self._index, self.hands = index[good], hands[good]

    def tabulate(self, weights: Table) -> None:
        self._weights = weights
        table = np.zeros(1 << len(self.cards), dtype=weights.dtype)
        table[self._index] = weights
        self._inside = _accumulate(table, subsets=True)

    def inside(self) -> Table:
        """For each subset of the free cards, how many hands lie in it."""
        if all(self._may):
            return self._inside
        half = len(self._may) // 2
        low, high = (
            _sums([may << sum(part[:position]) for position, may in enumerate(part)])
            for part in (self._may[:half], self._may[half:])
        )
        return self._inside.reshape(-1, low[-1] + 1).take(low, axis=1).take(high, axis=0).ravel()

    def deals(self, others: Table) -> Table:
        """The deals with each hand, from the signed product of the other holders' tables."""
        for bit in reversed(range(len(self._may))):
            if not self._may[bit]:
                halves = others.reshape(-1, 2, 1 << bit)
                others = (halves[:, 0] + halves[:, 1]).ravel()
        return np.asarray(_accumulate(others, subsets=False)[self._index] * self._weights)


def count(puzzle: Puzzle, weigh: Weigh | None = None) -> Odds | None:
    """The exact odds or, given a weight for each holder's hands, the weighted odds up to rounding."""
    free = puzzle.free
    every = [_Holder(hand, free) for hand in puzzle.hands]
    if not all(len(table.hands) for table in every):
        return None
    weights = (
        weigh([table.hands | hand.placed for table, hand in zip(every, puzzle.hands, strict=True)]) if weigh else ()
    )
    holders = {holder: table for holder, table in enumerate(every) if puzzle.hands[holder].room}
    for holder, table in holders.items():
        table.tabulate(weights[holder] if weigh else np.ones(len(table.hands), dtype=np.int32))
    if not holders:
        return puzzle.odds(puzzle.blank(), {0: 1.0}, 1)
    signs = np.ones(1, dtype=np.float64 if weigh else np.int64)
    for _card in free:
        signs = np.concatenate([-signs, signs])
    cells, envelopes = puzzle.blank(), {0: 1.0}
    for holder, others in _leave_one_out(list(holders.items()), signs):
        table = holders[holder]
        deals = np.maximum(table.deals(others), 0)
        if not (total := deals.sum()):
            return None
        cells[holder, table.cards] = deals @ (table.hands[:, None] >> np.array(table.cards) & 1) / total
        if holder == puzzle.envelope:
            envelopes = dict(zip(table.hands.tolist(), (deals / total).tolist(), strict=True))
    return puzzle.odds(cells, envelopes, None if weigh else int(total))


def _leave_one_out(holders: list[tuple[int, _Holder]], product: Table) -> Iterator[tuple[int, Table]]:
    """For each holder, the product times the other holders' tables. Halving keeps few tables in memory."""
    if len(holders) == 1:
        yield holders[0][0], product
        return
    first, second = holders[: len(holders) // 2], holders[len(holders) // 2 :]
    for left_out, others, so_far in ((first, second, product.copy()), (second, first, product)):
        for _holder, table in others:
            so_far *= table.inside()
        yield from _leave_one_out(left_out, so_far)
