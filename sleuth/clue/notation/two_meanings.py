"""Warnings of a word that names one card here, and another in some language: `rose` in Master Detective."""

from collections.abc import Collection, Iterator

from sleuth.clue.model.edition import Edition
from sleuth.clue.model.entries import Entry, Forgot, Move
from sleuth.clue.model.setup import Setup
from sleuth.clue.notation.tokens import leading, tokens
from sleuth.core.language import _
from sleuth.core.names import quote
from sleuth.core.transcript import Fields


def in_entry(text: str, entry: Entry, setup: Setup) -> Iterator[str]:
    """A sentence for each such word in the line that was read as this entry."""
    if isinstance(entry, Move):
        cards: Collection[str] = [entry.room]
    elif isinstance(entry, Forgot):
        cards = [entry.card] if entry.card else []
    else:
        cards = entry.cards
    return _in_text(text, cards, setup.edition)


def in_setup(fields: Fields, setup: Setup) -> Iterator[tuple[int, str]]:
    """A sentence for each such word in the setup, with its line."""
    for name, cards in (("hand", setup.hand), ("face up", setup.face_up), ("pawns", setup.pawns)):
        for value, line in fields.get(name, ()):
            yield from ((line, doubt) for doubt in _in_text(value, cards, setup.edition))


def _in_text(text: str, cards: Collection[str], edition: Edition) -> Iterator[str]:
    typed = tokens(text.replace(";", ","))
    if not any(edition.namesakes(word) for word in typed):
        return
    doubts = {}
    while typed:
        # The longest name is the one to judge: `Madame Rose` leaves no doubt.
        *_shorter, (name, _found, typed) = ("", (), typed[1:]), *leading(typed, edition.lexicon)
        for card, other in edition.namesakes(name).items():
            if card in cards:
                doubts[card] = _(
                    "{text} was read as {card}, but in another language it is {other}. Write the whole name.",
                    text=quote(name),
                    card=edition.label(card),
                    other=edition.label(other),
                )
    yield from doubts.values()
