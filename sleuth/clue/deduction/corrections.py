"""Which entry of an impossible game is the slip, and what it should have said.

By Bayes' rule, a line is as likely as the slip that it takes, times the number of deals that then fit the game.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sleuth.clue.deduction import logic, progress
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.deduction.mistypings import Meaning, attention, meanings
from sleuth.clue.deduction.odds import Deals, draw, simplify
from sleuth.clue.model.entries import Entry, Forgot, Leaves
from sleuth.clue.model.evidence import Claim, Evidence, Fact, departed, entry_facts
from sleuth.clue.notation.writer import written
from sleuth.core.language import _

_TRIES = 3_000
_MOST_CORRECTIONS = 10
# With fewer corrections than this from the sampled deals, the solver looks among the lines that none of them fits.
_ENOUGH_CORRECTIONS = 3
# The chance of a slip of no kind that is tried, which keeps any correction from being certain.
_OTHER_SLIP = 0.004


@dataclass(frozen=True)
class Correction:
    """A `line` that mends the game in place of the entry of this number, and the `question` that offers it.

    `mended` is that line as an entry. `probability` is an estimate, which supposes one slip in one entry.
    """

    entry: int
    line: str
    probability: float
    mended: Entry
    question: str

    def report(self) -> dict[str, Any]:
        """The correction as `check --json` prints it."""
        return {"entry": self.entry, "line": self.line, "probability": self.probability, "question": self.question}


class _Candidate(NamedTuple):
    """What an entry may have meant, with its facts, and about how many deals fit the game with it."""

    number: int
    meaning: Meaning
    facts: Sequence[Fact]
    deals: float

    @property
    def weight(self) -> float:
        return self.meaning.chance * self.deals


def likeliest_slips(findings: Findings, conflict: Sequence[int]) -> tuple[list[int], list[Correction]]:
    """The entries whose removal alone mends an impossible game, and their corrections, each likeliest first."""
    # Such an entry is in every conflict, so only those of one need trying.
    rests = {number: rest for number in conflict if logic.possible(rest := _without(findings, number))}
    weights, fitting, unmet = {}, [], []
    for done, (number, rest) in enumerate(rests.items()):
        progress.report(done, len(rests))
        sample = draw(rest, _TRIES)
        deals = sample.total if sample else 1.0
        weights[number] = _OTHER_SLIP * attention(findings.entries[number - 1], findings.setup) * deals
        for meaning, facts in _meanings(findings, number):
            if sample and (share := _share_fitting(sample, facts)):
                fitting.append(_Candidate(number, meaning, facts, deals * share))
            else:
                unmet.append(_Candidate(number, meaning, facts, max(1.0, deals / _TRIES)))
    for candidate in sorted(unmet, key=lambda candidate: -candidate.weight):
        if len(fitting) < _ENOUGH_CORRECTIONS and _possible(rests[candidate.number].plus(candidate.facts)):
            fitting.append(candidate)
    for candidate in fitting:
        weights[candidate.number] += candidate.weight
    fitting.sort(key=lambda candidate: (-candidate.weight, -candidate.number))
    corrections = [_correction(findings, found, sum(weights.values())) for found in fitting[:_MOST_CORRECTIONS]]
    return sorted(weights, key=lambda number: (-weights[number], -number)), corrections


def _without(findings: Findings, number: int) -> Evidence:
    return Evidence.gather(findings.setup, [*findings.facts[: number - 1], *findings.facts[number:]])


def _possible(evidence: Evidence) -> bool:
    return simplify(evidence) is not None and logic.possible(evidence)


def _meanings(findings: Findings, number: int) -> Iterator[tuple[Meaning, Sequence[Fact]]]:
    """What an entry may have meant, each with the facts that it would have in that place."""
    setup, entries = findings.setup, findings.entries
    # Of the other entries, only these change what one implies.
    left = [entry for entry in entries[: number - 1] if isinstance(entry, Leaves)]
    forgot = [entry for entry in entries[number:] if isinstance(entry, Forgot)]
    for meaning in meanings(entries[number - 1], setup, departed(left)):
        yield meaning, entry_facts(setup, [*left, meaning.entry, *forgot])[len(left)]


def _share_fitting(sample: Deals, facts: Sequence[Fact]) -> float:
    """The share of the deals in which all these facts are true."""
    fits = np.ones(len(sample.weights), dtype=bool)
    for holder, claim, cards in facts:
        held = sample.hands[holder] & cards
        if claim is Claim.NOT_ALL:
            fits &= held != cards
        else:
            fits &= (held != 0) == (claim is Claim.ONE_OF)
    return float(sample.weights[fits].sum())


def _correction(findings: Findings, found: _Candidate, total_weight: float) -> Correction:
    question = _("Entry {number}: {question}", number=found.number, question=found.meaning.question)
    mended = found.meaning.entry
    return Correction(found.number, written(mended, findings.setup), found.weight / total_weight, mended, question)
