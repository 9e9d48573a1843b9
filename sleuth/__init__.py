"""A detective's notebook for Clue. `sleuth.hats` has the hat game, and `sleuth.arena` the referee and bots."""

from typing import TYPE_CHECKING

from sleuth import lazy
from sleuth.clue.edition import Card
from sleuth.clue.entries import Accusation, Entry, Forgot, Has, HasOneOf, Lacks, Move, Refutation, Suggestion
from sleuth.errors import Contradiction, FileError, NotationError, SleuthError

if TYPE_CHECKING:
    from sleuth.clue.advice import Advice
    from sleuth.clue.explain import Explanation
    from sleuth.clue.findings import Solution
    from sleuth.clue.notebook import Notebook
    from sleuth.clue.slips import Diagnosis, check
else:
    __getattr__ = lazy.exports(
        __name__,
        {
            "clue.advice": ["Advice"],
            "clue.explain": ["Explanation"],
            "clue.findings": ["Solution"],
            "clue.notebook": ["Notebook"],
            "clue.slips": ["Diagnosis", "check"],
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
