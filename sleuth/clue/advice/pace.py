"""How fast players close in on the envelope. The numbers are in `pace.json`: `python -m tests.fitting.race`."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sleuth.clue.advice.knowledge import Grasp
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.deduction.odds import Floats

FILE = Path(__file__).with_name("pace.json")


# The sort of rival at each sort of table that the reading knows. At any other, and if unread, they are casual.
CASUAL = "casual"
_SORT_AT = {"sharp": "careful", "logic": "careful", "bluffer": "careful", "greedy": "bold", "reader": "bold"}
SORTS = (CASUAL, "careful", "bold")


def sorts_of(findings: Findings, rivals: Sequence[str]) -> Floats:
    """[sort, rival]: the chance that the rival is of that sort, from how the table asks."""
    at_table = np.zeros(len(SORTS))
    for company, chance in findings.reading.company.items():
        at_table[SORTS.index(_SORT_AT.get(company, CASUAL))] += chance
    unread = np.array([rival in findings.setup.unread for rival in rivals], dtype=bool)
    return np.where(unread, np.eye(len(SORTS))[:, :1], at_table[:, None])


class Sort(NamedTuple):
    """A sort of rival. With the case solved and the room in reach, they win on a turn with the chance `at_best`.

    Otherwise their careful and casual grasps count with these powers. A round multiplies their odds by `learning`.
    """

    at_best: float
    careful: float
    casual: float
    learning: float

    def readiness(self, grasp: Grasp, rounds: Floats) -> Floats:
        """The chance to win on a turn so many rounds from now, if they can ask and accuse in any room."""
        now = grasp.careful**self.careful * grasp.casual**self.casual
        grown = now * self.learning**rounds
        return np.asarray(self.at_best * grown / (grown + 1 - now))


class Progress(NamedTuple):
    """What a round does for me, if my best guess now has the chance p.

    It proves the case with the chance `proof` × p ** `proof_power`. If not, p becomes p ** `guess_power`.
    """

    proof: float
    proof_power: float
    guess_power: float


class Pace(NamedTuple):
    """Everything that the race believes before a game begins.

    On a board, a pawn gets to the scene `on_course` times as often as the dice allow, for want of knowing which it is.
    """

    sorts: dict[str, Sort]
    roaming: Progress
    walking: Progress
    on_course: float


@cache
def pace() -> Pace:
    """The numbers that ship with sleuth."""
    data = json.loads(FILE.read_text(encoding="utf-8"))
    sorts = {name: Sort(**data["sorts"][name]) for name in SORTS}
    return Pace(sorts, Progress(**data["roaming"]), Progress(**data["walking"]), data["on_course"])
