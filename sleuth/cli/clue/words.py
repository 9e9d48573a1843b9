"""Wording that several of Clue's screens share."""

from collections.abc import Iterable

from sleuth.cli import output
from sleuth.clue.model.entries import Entry, Suggestion
from sleuth.clue.model.evidence import passers
from sleuth.clue.model.setup import Setup
from sleuth.clue.notation.writer import described
from sleuth.core.language import N_, _, all_of, ngettext

HEADINGS = {"suspect": N_("Suspects"), "weapon": N_("Weapons"), "room": N_("Rooms")}


def echo(entry: Entry, setup: Setup) -> str:
    """An entry as understood, with who passed."""
    text = described(entry, setup)
    if isinstance(entry, Suggestion) and (passed := passers(entry, setup)):
        return ngettext(
            "{entry} ({players} passed)", "{entry} ({players} passed)", len(passed), entry=text, players=all_of(passed)
        )
    return text


def labelled(label: str, items: Iterable[str], style: str = "") -> None:
    """Print a label and its items, if there are any."""
    if text := ", ".join(items):
        output.say(_("{label}: {text}", label=label, text=text), style)
