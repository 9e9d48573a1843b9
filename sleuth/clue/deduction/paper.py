"""The notebook as it would be on paper: what was seen, and nothing deduced."""

from collections.abc import Sequence
from dataclasses import dataclass

from sleuth.clue.deduction.odds.puzzle import union
from sleuth.clue.deduction.ticks import Ticks, remembered
from sleuth.clue.model.entries import Entry
from sleuth.clue.model.evidence import Claim, Evidence, entry_facts
from sleuth.clue.model.setup import FACE_UP, Setup


@dataclass(frozen=True, eq=False)
class Paper(Ticks):
    """Ticks for my hand and the cards that I saw, and crosses for passes and for cards ticked elsewhere."""

    setup: Setup
    entries: Sequence[Entry]

    @remembered
    def evidence(self) -> Evidence:
        """The facts of the setup and of every entry."""
        return Evidence.gather(self.setup, entry_facts(self.setup, self.entries))

    @remembered
    def holds(self) -> tuple[int, ...]:
        """For each holder, the cards that they were seen to have."""
        holds = [0] * len(self.setup.holders)
        for holder, claim, cards in self.evidence.facts:
            if claim is Claim.ONE_OF and cards.bit_count() == 1:
                holds[holder] |= cards
        return tuple(holds)

    @remembered
    def may_hold(self) -> tuple[int, ...]:
        """For each holder, the cards that aren't crossed out."""
        unticked = (1 << self.evidence.cards) - 1 & ~union(self.holds)
        in_plain_sight = (self.setup.me, FACE_UP)
        open_cells = [0 if holder in in_plain_sight else unticked for holder in self.setup.holders]
        for holder, claim, cards in self.evidence.facts:
            if claim is Claim.NONE_OF:
                open_cells[holder] &= ~cards
        return tuple(held | cards for held, cards in zip(self.holds, open_cells, strict=True))
