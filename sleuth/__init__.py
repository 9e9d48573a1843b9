"""A detective's notebook for Clue. `sleuth.hats` has the hat game, and `sleuth.arena` the referee and bots."""

from typing import TYPE_CHECKING

from sleuth.clue.model.edition import Card
from sleuth.clue.model.entries import Accusation, Entry, Forgot, Has, HasOneOf, Lacks, Move, Refutation, Suggestion
from sleuth.core import lazy
from sleuth.core.errors import Contradiction, FileError, NotationError, SleuthError

if TYPE_CHECKING:
    from sleuth.clue.advice.adviser import Advice
    from sleuth.clue.deduction.explain import Explanation
    from sleuth.clue.deduction.findings import Solution
    from sleuth.clue.deduction.slips import Diagnosis, check
    from sleuth.clue.notebook import Notebook
else:
    __getattr__ = lazy.exports(
        __name__,
        {
            "clue.advice.adviser": ["Advice"],
            "clue.deduction.explain": ["Explanation"],
            "clue.deduction.findings": ["Solution"],
            "clue.notebook": ["Notebook"],
            "clue.deduction.slips": ["Diagnosis", "check"],
        },
    )

__all__ = [
    "Accusation",
    "Advice",
    "Card",
    "Contradiction",
    "Diagnosis",
    "Entry",
    "Explanation",
    "FileError",
    "Forgot",
    "Has",
    "HasOneOf",
    "Lacks",
    "Move",
    "NotationError",
    "Notebook",
    "Refutation",
    "SleuthError",
    "Solution",
    "Suggestion",
    "check",
]
