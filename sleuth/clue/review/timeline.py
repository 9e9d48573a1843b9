"""Looking back over a game."""

from bisect import bisect_left

from sleuth.clue.deduction.findings import Findings


def first_provable(findings: Findings) -> dict[str, int]:
    """For each card proved to be in the envelope, how many entries that first took."""
    counts = range(len(findings.entries) + 1)

    def first(card: str) -> int:
        return bisect_left(counts, True, key=lambda count: findings.at(count).proved(card) is True)

    return {card: first(card) for card in findings.envelope}


def history(findings: Findings, most: int) -> list[Findings]:
    """The game at evenly spread entries, from none to all."""
    last = len(findings.entries)
    steps = min(last, most - 1)
    return [findings.at(last * step // max(steps, 1)) for step in range(steps + 1)]
