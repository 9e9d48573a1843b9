"""How a game ended, and who held what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.entries import Accusation, Entry
from sleuth.clue.model.evidence import end_of_play
from sleuth.clue.model.setup import Setup

Hands = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Ending:
    """Play stopped at entry `ended`, or goes on if that is None; any later entries tell of the hands.

    `hands` are each holder's known cards, and `unknown` how many more each has.
    """

    setup: Setup = field(repr=False)
    entries: Sequence[Entry] = field(repr=False)
    ended: int | None
    winner: str | None
    hands: Mapping[str, tuple[str, ...]]
    unknown: Mapping[str, int]


def ending_of(findings: Findings, deal: Hands | None = None) -> Ending:
    """The ending so far. `deal` is every holder's cards, if a referee shows them."""
    setup, entries = findings.setup, findings.entries
    ended = end_of_play(setup, entries)
    winner = next((entry.player for entry in entries[:ended] if isinstance(entry, Accusation) and entry.right), None)

    def known(holder: str) -> tuple[str, ...]:
        return tuple(deal[holder] if deal else (card for card in setup.edition.ids if findings.proved(card, holder)))

    hands = {holder: known(holder) for holder in setup.holders}
    unknown = {holder: setup.capacity[holder] - len(cards) for holder, cards in hands.items()}
    return Ending(setup, entries, ended, winner, hands, unknown)
