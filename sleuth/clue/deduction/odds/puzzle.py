"""What is left to count once the obvious cards are placed, and the form of the answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sleuth.clue.model.evidence import Claim, Evidence, bits

Floats = NDArray[np.float64]
Masks = NDArray[np.int64]


@dataclass(frozen=True)
class Odds:
    """`cells[holder, card]` and `envelopes[mask]` are shares of the deals. An estimate has a margin and no `deals`."""

    cells: Floats
    envelopes: Mapping[int, float]
    deals: int | None
    margin: float = 0.0

    def seen(self) -> tuple[int, ...]:
        """For each holder, the cards that they have in some deal that was counted."""
        return tuple(((self.cells > 0) @ (1 << np.arange(self.cells.shape[1], dtype=np.int64))).tolist())


@dataclass
class Hand:
    """A holder who has the `placed` cards, and room for more from `allowed`. The masks leave out placed cards."""

    room: int
    allowed: int
    placed: int = 0
    one_of: list[int] = field(default_factory=list)
    not_all: list[int] = field(default_factory=list)

    def fits(self, hands: Masks) -> NDArray[np.bool_]:
        """Which of these ways to fill the room satisfy the clauses."""
        good = np.ones(len(hands), dtype=bool)
        for clause in self.one_of:
            good &= hands & clause != 0
        for clause in self.not_all:
            good &= hands & clause != clause
        return good


@dataclass(frozen=True)
class Puzzle:
    hands: list[Hand]
    envelope: int
    cards: int

    @property
    def free(self) -> list[int]:
        """The cards that are not placed."""
        return list(bits((1 << self.cards) - 1 - sum(hand.placed for hand in self.hands)))

    def odds(self, cells: Floats, envelopes: Mapping[int, float], deals: int | None, margin: float = 0.0) -> Odds:
        """The odds of the whole deck, from those of the free cards."""
        for holder, hand in enumerate(self.hands):
            cells[holder, list(bits(hand.placed))] = 1
        placed = self.hands[self.envelope].placed
        return Odds(cells, {cards | placed: share for cards, share in envelopes.items() if share > 0}, deals, margin)

    def blank(self) -> Floats:
        return np.zeros((len(self.hands), self.cards))


def simplify(evidence: Evidence) -> Puzzle | None:
    """The puzzle with the same deals as the evidence, or None if there plainly are none."""
    hands = [Hand(size, (1 << evidence.cards) - 1) for size in evidence.sizes]
    for holder, claim, cards in evidence.facts:
        if claim is Claim.NONE_OF:
            hands[holder].allowed &= ~cards
        else:
            (hands[holder].one_of if claim is Claim.ONE_OF else hands[holder].not_all).append(cards)
    before = None
    while before != (before := [(hand.allowed, hand.placed) for hand in hands]):
        for hand in hands:
            elsewhere = 0
            for other in hands:
                elsewhere |= 0 if other is hand else other.allowed
            if (certain := _tighten(hand)) is None:
                return None
            certain |= hand.allowed & ~elsewhere
            _place(hand, certain)
            for other in hands:
                other.allowed &= ~certain
    return Puzzle(hands, evidence.envelope, evidence.cards)


def _place(hand: Hand, cards: int) -> None:
    hand.placed |= cards
    hand.room -= cards.bit_count()
    hand.one_of = [clause for clause in hand.one_of if not clause & cards]
    hand.not_all = [clause & ~cards for clause in hand.not_all]


def _tighten(hand: Hand) -> int | None:
    """Narrow a hand by its own clauses. Returns the cards that it must have, or None if nothing fits."""
    hand.not_all = [clause for clause in hand.not_all if clause & hand.allowed == clause]
    for clause in hand.not_all:
        if clause.bit_count() == 1:
            hand.allowed &= ~clause
    clauses: list[int] = []
    for clause in sorted({clause & hand.allowed for clause in hand.one_of}, key=lambda c: (c.bit_count(), c)):
        if not any(smaller & clause == smaller for smaller in clauses):
            clauses.append(clause)
    hand.one_of = clauses
    covered = apart = 0
    for clause in clauses:
        if not clause & covered:
            covered, apart = covered | clause, apart + 1
    if apart == hand.room:
        hand.allowed &= covered
    if 0 in clauses or 0 in hand.not_all or not apart <= hand.room <= hand.allowed.bit_count():
        return None
    if hand.room == hand.allowed.bit_count():
        return hand.allowed
    return sum(clause for clause in clauses if clause.bit_count() == 1) & hand.allowed
