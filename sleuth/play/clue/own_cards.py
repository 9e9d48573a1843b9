"""The player's own decks, and their own names for a box's cards. Both are typed once, and remembered."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from sleuth.clue.model.edition import CUSTOM, KINDS, Edition, Kind, with_custom_cards
from sleuth.core.errors import NotationError
from sleuth.core.language import N_, _
from sleuth.core.names import valid_name
from sleuth.core.transcript import listed, renaming
from sleuth.play import shelf
from sleuth.play.dialogue import Flow, Option, ask, choose
from sleuth.play.view import Message, Question

_DECK = "deck "
_ASKING_FOR = {
    "suspect": N_("Its suspects, with commas?"),
    "weapon": N_("Its weapons, with commas?"),
    "room": N_("Its rooms, with commas?"),
}


def decks() -> dict[str, Edition]:
    """The decks typed in before, by name."""
    found = {}
    for name, lists in shelf.recall_all(_DECK).items():
        with suppress(ValueError):
            deck = None
            for kind, cards in zip(KINDS, lists.splitlines(), strict=True):
                deck = with_custom_cards(deck, kind, listed(cards))
            assert deck
            found[name] = deck
    return found


def _grown(deck: Edition | None, kind: Kind, text: str) -> Edition:
    if len(cards := listed(text)) < 2:
        raise NotationError(_("Name at least two, with commas between them."))
    return with_custom_cards(deck, kind, cards)


def new_deck() -> Flow[Edition]:
    """Ask for a deck's name and cards, and remember them."""
    name = yield from ask(Question("deck name", _("A name for this deck?")), valid_name)
    deck = None
    for kind in KINDS:
        deck = yield from ask(Question(f"deck {kind}s", _(_ASKING_FOR[kind])), partial(_grown, deck, kind))
    assert deck
    shelf.remember(_DECK + name, "\n".join(", ".join(map(deck.written, deck.of_kind(kind))) for kind in KINDS))
    return deck


def names_were_asked(edition: Edition) -> bool:
    """Whether the player has ever been through this box's names."""
    return shelf.recall(f"{edition.id} names") is not None


def with_my_names(edition: Edition) -> Edition:
    """The box with the names that the player last gave its cards."""
    for line in (shelf.recall(f"{edition.id} names") or "").splitlines():
        with suppress(NotationError):
            old, new = renaming(line)
            edition = edition.renaming(edition.find(old), new)
    return edition


def renamed(edition: Edition, cards: Sequence[str]) -> Flow[Edition]:
    """Ask for other names for any of these cards, and remember them."""
    notes = (Message(_("Your box may print other names."), "quiet"),)
    while True:
        options: list[Option[str | None]] = [Option(card, edition.label(card), value=card) for card in cards]
        done = Option(None, _("none"), value=":none", default=True)
        card = yield from choose(Question("rename", _("Rename which?"), notes=notes), [*options, done])
        if card is None:
            break
        edition = yield from ask(Question("name", _("Its name?")), partial(edition.renaming, card))
    if edition.id != CUSTOM:
        lines = [f"{card} = {names.renamed}" for card, names in edition.names.items() if names.renamed]
        shelf.remember(f"{edition.id} names", "\n".join(lines))
    return edition
