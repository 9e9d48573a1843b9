"""What was known at each earlier point of a game."""

from sleuth.clue.deduction import logic, progress
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.evidence import Claim, Evidence, Fact


def positions(findings: Findings) -> list[Findings]:
    """The game after no entry, one, and so on to all. Ticks are exact, and odds that are slow to count are rough.

    It works from the end, since each position can start from the cells that are possible in the next.
    """
    last = len(findings.entries)
    found, later = [], findings
    for count in reversed(range(last + 1)):
        with progress.part(last - count, last + 1):
            later = later.at(count, rough=True).worked_out(like=later)
        found.append(later)
    return found[::-1]


def first_provable(findings: Findings) -> dict[str, int]:
    """For each card proved to be in the envelope, how many entries that first took."""
    row = findings.evidence.envelope

    def first(card: str) -> int:
        elsewhere = Fact(row, Claim.NONE_OF, findings.setup.edition.mask([card]))
        return logic.first_impossible(Evidence.gather(findings.setup, [[elsewhere]]), findings.facts)

    return {card: first(card) for card in findings.envelope}
