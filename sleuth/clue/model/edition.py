"""The cards in a box, and finding them by name."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from sleuth.core import limits
from sleuth.core.errors import NotationError
from sleuth.core.language import N_, _, any_of, language
from sleuth.core.names import Lexicon, ambiguous, fold, key, quote, valid_name, words

DATA = Path(__file__).with_name("data")

Kind = Literal["suspect", "weapon", "room"]
KINDS: tuple[Kind, ...] = ("suspect", "weapon", "room")
KIND_NAMES = {"suspect": N_("suspect"), "weapon": N_("weapon"), "room": N_("room")}
CUSTOM = "custom"

Translated = Mapping[str, str]


def spoken(text: Translated) -> str:
    return text.get(language()) or text.get("en", "")


@dataclass(frozen=True)
class Card:
    """`id` stands for the card in the library and in JSON. `name` is its English name, or the one from `rename`."""

    id: str
    kind: Kind
    name: str


@dataclass(frozen=True)
class Names:
    """What a card is called. Names in `whole` came after the first release, and so take no prefixes."""

    name: Translated
    short: Translated = field(default_factory=dict)
    also: Sequence[str] = ()
    whole: Sequence[str] = ()
    renamed: str | None = None


@dataclass(frozen=True, eq=False)
class Edition:
    """Cards are kept by kind: suspects, then weapons, then rooms. A set of cards is a mask of their positions."""

    id: str
    cards: tuple[Card, ...]
    names: Mapping[str, Names]
    title: Translated = field(default_factory=dict)
    caveat: Translated = field(default_factory=dict)
    rules: tuple[str, ...] = ()
    board: str | None = None
    passages: tuple[tuple[str, str], ...] = ()
    shown: str | None = None

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(card.id for card in self.cards)

    @cached_property
    def position(self) -> dict[str, int]:
        return {card: index for index, card in enumerate(self.ids)}

    @cached_property
    def kind_masks(self) -> tuple[int, ...]:
        return tuple(self.mask(self.of_kind(kind)) for kind in KINDS)

    @cached_property
    def lexicon(self) -> Lexicon[str]:
        whole = {card: names.whole for card, names in self.names.items()}
        lexicon = Lexicon({card: self.spellings(card) for card in self.ids}, whole)
        for card, names in self.names.items():
            if names.renamed:
                lexicon.reserve(names.renamed, card)
        return lexicon

    def spellings(self, card: str) -> list[str]:
        """The card's names that take prefixes."""
        names = self.names[card]
        every = (card, *names.name.values(), *names.also, names.renamed)
        return [name for name in every if name and name not in names.whole]

    def kind(self, card: str) -> Kind:
        return self.cards[self.position[card]].kind

    def of_kind(self, kind: Kind) -> tuple[str, ...]:
        return tuple(card.id for card in self.cards if card.kind == kind)

    def mask(self, cards: Iterable[str]) -> int:
        return sum({1 << self.position[card] for card in cards})

    def unmask(self, mask: int) -> tuple[str, ...]:
        return tuple(card for index, card in enumerate(self.ids) if mask >> index & 1)

    def in_order(self, cards: Iterable[str]) -> tuple[str, ...]:
        return self.unmask(self.mask(cards))

    def written(self, card: str) -> str:
        """The name for files. It outlasts any `rename` line."""
        return self.names[card].name["en"]

    def label(self, card: str) -> str:
        """The name for the screen."""
        return self.names[card].renamed or self.names[card].name.get(self.shown or "") or spoken(self.names[card].name)

    def labels(self, cards: Iterable[str]) -> list[str]:
        return [self.label(card) for card in cards]

    def short_label(self, card: str) -> str:
        names = self.names[card]
        return names.renamed or names.short.get(self.shown or language()) or self.label(card)

    def find(self, text: str, among: Sequence[str] | None = None) -> str:
        """The id of the one card that the text means, preferring any in `among`."""
        if not isinstance(text, str):
            raise NotationError(_("Expected a card's id or name, not {text}.", text=quote(repr(text))))
        found = self.lexicon.find(text)
        found = tuple(card for card in found if card in (among or ())) or found
        if len(found) > 1:
            raise ambiguous(text, self.labels(found))
        if not found:
            raise self.unknown(text)
        return found[0]

    def find_of_kind(self, text: str, kind: Kind) -> str:
        card = self.find(text, self.of_kind(kind))
        if self.kind(card) != kind:
            raise NotationError(
                _(
                    "{card} is not of the kind expected ({kind}): {names}.",
                    card=self.label(card),
                    kind=_(KIND_NAMES[kind]),
                    names=any_of(self.labels(self.of_kind(kind))),
                )
            )
        return card

    def unknown(self, text: str) -> NotationError:
        if near := self.lexicon.near(text):
            return NotationError(
                _("{text} is not a card. Did you mean {names}?", text=quote(text), names=any_of(self.labels(near)))
            )
        if self.id == CUSTOM:
            return NotationError(_("{text} is not a card. The setup lists them.", text=quote(text)))
        return NotationError(
            _("{text} is not a card. `sleuth editions {id}` lists them.", text=quote(text), id=self.id)
        )

    def showing(self, names: str | None) -> "Edition":
        """The same cards, shown under another set of names. With None, they follow the language in use."""
        sets = list(dict.fromkeys(code for card in self.names.values() for code in card.name))
        if names is not None and names not in sets:
            raise NotationError(
                _("This box has no names called {text}. Expected {names}.", text=quote(names), names=any_of(sets))
            )
        return self if names == self.shown else replace(self, shown=names)

    def renaming(self, card: str, name: str) -> "Edition":
        name = valid_name(name)
        for other, names in self.names.items():
            taken = {words(text) for text in (other, self.written(other), names.renamed or other)}
            if other != card and words(name) in taken:
                raise NotationError(
                    _("{name} already means {card}. Choose another name.", name=quote(name), card=self.written(other))
                )
        return replace(
            self,
            cards=tuple(replace(old, name=name) if old.id == card else old for old in self.cards),
            names={**self.names, card: replace(self.names[card], renamed=name)},
        )


@cache
def editions() -> dict[str, Edition]:
    """The editions that come with sleuth, the Simpsons first."""
    paths = sorted((DATA / "editions").glob("*.json"), key=lambda path: (path.stem != "simpsons", path.stem))
    return {path.stem: _edition(path.stem, json.loads(path.read_text(encoding="utf-8"))) for path in paths}


def _edition(name: str, data: Mapping[str, Any]) -> Edition:
    cards, names = [], {}
    for kind in KINDS:
        for row in data[f"{kind}s"]:
            cards.append(Card(row["id"], kind, row["name"]["en"]))
            names[row["id"]] = Names(**{part: value for part, value in row.items() if part != "id"})
    passages = tuple((one, other) for one, other in data["passages"])
    return Edition(
        name, tuple(cards), names, data["title"], data["caveat"], tuple(data["rules"]), data["board"], passages
    )


def find_edition(text: str) -> Edition:
    for name, edition in editions().items():
        if key(name) == key(text):
            return edition
    raise NotationError(
        _("{text} is not an edition. Expected {names}.", text=quote(text), names=any_of([*editions(), CUSTOM]))
    )


def with_custom_cards(edition: Edition | None, kind: Kind, listed: Sequence[str]) -> Edition:
    """A custom edition, begun or grown by the cards of one kind."""
    cards, names = (list(edition.cards), dict(edition.names)) if edition else ([], {})
    if not listed:
        raise NotationError(_("This list is empty. A game needs cards of each kind."))
    if len(cards) + len(listed) > limits.CARDS:
        raise NotationError(_("There are too many cards: the limit is {n}.", n=limits.CARDS))
    for name in map(valid_name, listed):
        if any(words(card.name) == words(name) for card in cards):
            raise NotationError(_("{name} is listed twice. Each card needs its own name.", name=quote(name)))
        cards.append(Card(fold(name).replace(" ", "-"), kind, name))
        names[cards[-1].id] = Names({"en": name})
    return Edition(CUSTOM, tuple(cards), names)
