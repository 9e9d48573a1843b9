"""Reading a line as people mean it."""

from collections.abc import Sequence
from contextlib import suppress

from sleuth.clue.model.entries import Entry, Suggestion
from sleuth.clue.model.setup import Setup
from sleuth.clue.notation.loose.outcomes import Amendment, Incomplete, Likely, Outcome, Sure
from sleuth.clue.notation.parser import NOTATION
from sleuth.core.errors import NotationError

__all__ = ["Amendment", "Incomplete", "Likely", "Outcome", "Sure", "understand"]


def understand(text: str, setup: Setup, entries: Sequence[Entry]) -> Outcome:
    """What a line typed at a screen means, after these entries. Raises a `NotationError` if it means nothing."""
    try:
        return Sure(NOTATION.read_entry(text, setup))
    except NotationError:
        with suppress(NotationError):
            asked = NOTATION.read_entry(f"{text}; unseen", setup)
            if isinstance(asked, Suggestion) and not asked.refutations:
                return Incomplete(asked.player, tuple(asked.cards), passed=tuple(asked.passed))
        raise
