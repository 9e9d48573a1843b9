"""Ticks and odds for one state of a game, each worked out when it is first needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sleuth.clue.deduction import logic
from sleuth.clue.deduction.behaviour import weighing
from sleuth.clue.deduction.odds import Odds, count
from sleuth.clue.model.entries import Entry
from sleuth.clue.model.evidence import Claim, Evidence, Fact, bits
from sleuth.clue.model.setup import ENVELOPE, Setup
from sleuth.core.errors import SleuthError
from sleuth.core.language import _

# What an estimate gives to something possible that no sample met.
_TRACE = 1e-12


@dataclass(frozen=True)
class Solution:
    """A possible envelope: its suspect, weapon and room."""

    cards: tuple[str, ...]
    probability: float
    proved: bool


@dataclass(frozen=True, eq=False)
class Findings:
    setup: Setup
    entries: Sequence[Entry]
    facts: Sequence[tuple[Fact, ...]]

    def at(self, count: int) -> "Findings":
        """What was known after the first entries."""
        return Findings(self.setup, self.entries[:count], self.facts[:count])

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence.gather(self.setup, self.facts)

    @cached_property
    def _counted(self) -> Odds | None:
        return count(self.evidence)

    @cached_property
    def may_hold(self) -> tuple[int, ...]:
        """For each holder, the cards that they are not proved to lack."""
        return logic.may_hold(self.evidence, self._counted.seen() if self._counted else None)

    @cached_property
    def holds(self) -> tuple[int, ...]:
        """For each holder, the cards that they are proved to have."""
        return certain(self.may_hold)

    def proved(self, card: str, holder: str = ENVELOPE) -> bool | None:
        row, position = self.setup.holders.index(holder), self.setup.edition.position[card]
        if self.holds[row] >> position & 1:
            return True
        return None if self.may_hold[row] >> position & 1 else False

    def holder(self, card: str) -> str | None:
        return next((holder for holder in self.setup.holders if self.proved(card, holder)), None)

    def one_of(self, holder: str) -> list[tuple[str, ...]]:
        """Lists of cards of which the holder is known to have one, though not which."""
        row = self.setup.holders.index(holder)
        lists = dict.fromkeys(
            cards & self.may_hold[row]
            for who, claim, cards in self.evidence.facts
            if who == row and claim is Claim.ONE_OF and not cards & self.holds[row]
        )
        shortest = [cards for cards in lists if not any(other != cards and other & cards == other for other in lists)]
        return [self.setup.edition.unmask(cards) for cards in shortest]

    @property
    def envelope(self) -> tuple[str, ...]:
        """The cards proved to be in the envelope."""
        return self.setup.edition.unmask(self.holds[self.evidence.envelope])

    @property
    def solved(self) -> bool:
        return len(self.envelope) == self.setup.capacity[ENVELOPE]

    @cached_property
    def odds(self) -> Odds:
        if (odds := self._counted) is None:
            raise SleuthError(_("These entries are too tangled for odds. `sleuth why` can still prove a cell."))
        unmet = [] if odds.deals else logic.other_envelopes(self.evidence, odds.envelopes)
        return self._true_to_proofs(odds, dict.fromkeys(unmet, _TRACE) | dict(odds.envelopes))

    @cached_property
    def read_odds(self) -> Odds:
        """Odds that also weigh what people ask and show."""
        odds = weighing.read_table(self.setup, self.entries, self.facts, self.odds)
        return self._true_to_proofs(odds, odds.envelopes)

    def _true_to_proofs(self, odds: Odds, envelopes: Mapping[int, float]) -> Odds:
        """The odds with 0 and 1 exactly where they are proved, whatever rounding or sampling did."""
        cells = np.zeros_like(odds.cells)
        for row, (may, holds) in enumerate(zip(self.may_hold, self.holds, strict=True)):
            shares = odds.cells[row, list(bits(may))]
            cells[row, list(bits(may))] = np.where(shares > 0, np.minimum(shares, 1 - _TRACE), _TRACE)
            cells[row, list(bits(holds))] = 1
        shares_of = {cards: 1.0 if self.solved else min(share, 1 - _TRACE) for cards, share in envelopes.items()}
        return Odds(cells, shares_of, odds.deals, odds.margin)

    def chance(self, odds: Odds, card: str, holder: str = ENVELOPE) -> float:
        return float(odds.cells[self.setup.holders.index(holder), self.setup.edition.position[card]])

    def solutions(self, odds: Odds, most: int | None = None) -> list[Solution]:
        """The possible envelopes, likeliest first."""
        ranked = sorted(odds.envelopes.items(), key=lambda pair: (-round(pair[1], 13), pair[0]))[:most]
        return [Solution(self.setup.edition.unmask(cards), share, self.solved) for cards, share in ranked]

    def report(self, *, read_table: bool = False) -> dict[str, Any]:
        cards, holders = self.setup.edition.ids, self.setup.holders

        def chances(odds: Odds) -> dict[str, Any]:
            return {
                "odds": {card: {holder: self.chance(odds, card, holder) for holder in holders} for card in cards},
                "solutions": [{"cards": list(s.cards), "probability": s.probability} for s in self.solutions(odds)],
            }

        report = {"deals": self.odds.deals, "exact": self.odds.deals is not None, "margin": self.odds.margin}
        proved = {card: {holder: self.proved(card, holder) for holder in holders} for card in cards}
        estimate = {"read_table": chances(self.read_odds)} if read_table else {}
        return report | {"proved": proved} | chances(self.odds) | estimate


def certain(may_hold: Sequence[int]) -> tuple[int, ...]:
    """For each holder, the cards that nobody else may have."""
    once = twice = 0
    for mask in may_hold:
        once, twice = once | mask, twice | once & mask
    return tuple(mask & ~twice for mask in may_hold)
