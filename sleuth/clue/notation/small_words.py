"""Small words that the strict notation takes for the start of a name: `me` for Mel, `le` for Le Hollandais volant."""

from collections.abc import Callable, Iterator

from sleuth.clue.model.entries import Entry
from sleuth.clue.model.setup import Setup
from sleuth.clue.notation.tokens import Tokens, tokens
from sleuth.core.errors import NotationError
from sleuth.core.language import N_
from sleuth.core.names import Lexicon, roster, words, words_for

_NO_NAME = N_("i|me|my|we|us|you|he|him|she|her|it|they|them|the")
# These are everyday short forms of players' names, such as `a` and `an` for Ann.
_NO_CARD = N_("a|an|and|or|with|in|at|on|to|of|by")


def mistaken(text: str, entry: Entry, setup: Setup, read: Callable[[str], Entry]) -> Iterator[tuple[str, str]]:
    """Each small word that stands for a name when `read` makes this entry of the text, with that name."""
    typed = tokens(text.replace(";", " ; "))
    for at, word in enumerate(typed):
        for whole, label in _names_begun(typed[at:], setup):
            # The word stood for the name if the name, put in its place, changes nothing.
            if _reads_as(entry, " ".join((*typed[:at], whole, *typed[at + 1 :])), read):
                yield word, label
                break


def _names_begun(typed: Tokens, setup: Setup) -> Iterator[tuple[str, str]]:
    """If the first word is a small one, each name that it may stand for: in full, and for the screen."""
    is_no_name = words(typed[0]) in words_for(_NO_NAME)
    if is_no_name:
        yield from ((player, player) for player in _begun(typed, roster(setup.players)))
    if is_no_name or words(typed[0]) in words_for(_NO_CARD):
        yield from ((card, setup.edition.label(card)) for card in _begun(typed, setup.edition.lexicon))


def _begun(typed: Tokens, lexicon: Lexicon[str]) -> tuple[str, ...]:
    """What the first word begins, unless it is a whole name or, as in `The Simpson House`, part of a longer one."""
    if lexicon.exactly(typed[0]) or (len(typed) > 1 and lexicon.find(" ".join(typed[:2]))):
        return ()
    return lexicon.find(typed[0])


def _reads_as(entry: Entry, text: str, read: Callable[[str], Entry]) -> bool:
    try:
        return read(text) == entry
    except NotationError:
        return False
