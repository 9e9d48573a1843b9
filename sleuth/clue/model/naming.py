"""What cards are called, and which card a typed name means.

Saved games hold prefixes, so a name that a box gains after its release must not change what any of them means.
Such names are therefore kept apart, and are tried only where the box's first names mean nothing.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from sleuth.core.language import N_, language
from sleuth.core.names import Lexicon, Words, words, words_for

DATA = Path(__file__).with_name("data")

Translated = Mapping[str, str]

# Words that people put around a card's name. None is a misspelling of one.
_FILLERS = N_(
    "a|an|the|with|in|into|on|at|to|of|by|for|from|and|or|but|so|then|not|no|is|was|it|did|do|does|has|had|have|"
    "i|me|my|mine|we|you|he|him|his|she|her|they|them|who|that|this|one|some|something|card|cards|using|used|"
    "say|says|said|ask|asks|asked|think|thinks|guess|show|shows|showed|shown|pass|passes|passed|none|nothing"
)
# The fewest letters that single out a later name: by its start if a sheet shows it, and else by one of its words.
_TELLING_START, _TELLING_WORD = 3, 4


def read_data(*path: str) -> Any:
    """The contents of one of the JSON files that come with sleuth."""
    return json.loads(DATA.joinpath(*path).read_text(encoding="utf-8"))


@cache
def first_format_words(group: str) -> Mapping[str, Sequence[str]]:
    """The spellings of the `piles` or the `phrases` in format 1. They never change, whatever the translations do."""
    spellings: Mapping[str, Sequence[str]] = read_data("first-format.json")[group]
    return spellings


def spoken(text: Translated) -> str:
    """The text in the language in use or, failing that, in the first one that it has."""
    return text.get(language()) or next(iter(text.values()), "")


@dataclass(frozen=True)
class Names:
    """What a card is called.

    `name` (by language) and `also` are the names that its box was released with. `sets` has those added since, by
    name set, the one to show first. `spellings` are other ways in which people write it.
    """

    name: Translated
    short: Translated = field(default_factory=dict)
    also: Sequence[str] = ()
    sets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    spellings: Sequence[str] = ()
    renamed: str | None = None

    @property
    def written(self) -> str:
        """The name for files: the English one, if there is one."""
        return next(iter(self.name.values()))

    def shown(self, name_set: str) -> str:
        """The name on a sheet that shows this set of names."""
        if self.renamed:
            return self.renamed
        if name_set in self.sets:
            return self.sets[name_set][0]
        return self.name.get(name_set, self.written)


def is_filler(word: str) -> bool:
    """Whether this is one of the small words of a sentence, in any language."""
    return words(word) in words_for(_FILLERS)


@cache
def _titles() -> dict[Words, list[str]]:
    """For each title of a person, such as `Mrs.`, the other ways to write it."""
    others: dict[Words, list[str]] = {}
    for group in read_data("titles.json"):
        for title in group:
            others.setdefault(words(title), []).extend(other for other in group if other != title)
    return others


def retitled(name: str) -> list[str]:
    """The name with its title cut short or spelt out, if it begins with one."""
    title, _space, rest = name.replace(".", ". ", 1).partition(" ")
    return [f"{other} {rest.strip()}" for other in _titles().get(words(title), ()) if rest.strip()]


def has_words(name: Words, typed: Words) -> bool:
    """Whether the typed words are whole words of the name, in order."""
    remaining = iter(name)
    return all(word in remaining for word in typed)


class CardLexicon(Lexicon[str]):
    """Finds cards by their `first` names and, where those mean nothing, by later ones.

    The `labels` that a sheet may show take prefixes. The `others` answer to whole words alone: among so many
    languages, almost any start would mean something. A `sheet` that the players chose settles a tie.
    """

    def __init__(
        self,
        first: Mapping[str, Sequence[str]],
        labels: Mapping[str, Sequence[str]],
        others: Mapping[str, Sequence[str]],
        sheet: Mapping[str, str],
    ) -> None:
        super().__init__(first)
        self._labels = Lexicon(labels)
        self._others = Lexicon(others)
        self._other_words = {card: [words(name.replace("'", " ")) for name in names] for card, names in others.items()}
        self._all_other_words = {word for names in self._other_words.values() for name in names for word in name}
        self._sheet = {card: words(name) for card, name in sheet.items()}
        self._meanings: dict[Words, tuple[str, ...]] = {}

    def exactly(self, text: str) -> tuple[str, ...]:
        """The cards of which this is a whole name, unless a first name begins so."""
        if found := super().exactly(text) or self._labels.exactly(text):
            return found
        return () if super().starting(text) else self._others.exactly(text)

    def starting(self, text: str) -> tuple[str, ...]:
        """The cards with a name that begins so."""
        if found := super().starting(text):
            return found
        return self._labels.starting(text) if self._is_telling(text, _TELLING_START) else ()

    def find(self, text: str) -> tuple[str, ...]:
        """Every card that the text could mean."""
        typed = words(text)
        if typed not in self._meanings:
            if len(self._meanings) > self.MOST_REMEMBERED:
                self._meanings.clear()
            found = next(filter(None, self._attempts(text)), ())
            on_sheet = tuple(card for card in found if has_words(self._sheet.get(card, ()), typed))
            self._meanings[typed] = on_sheet if on_sheet and self._is_telling(text, _TELLING_START) else found
        return self._meanings[typed]

    def _attempts(self, text: str) -> Iterator[tuple[str, ...]]:
        yield super().find(text)
        if self._is_telling(text, _TELLING_WORD):
            typed = words(text.replace("'", " "))
            if self._all_other_words.issuperset(typed):
                yield tuple(c for c, names in self._other_words.items() if any(has_words(n, typed) for n in names))
        if self._other_words:
            for name in retitled(" ".join(words(text))):
                yield super().find(name)

    @staticmethod
    def _is_telling(text: str, letters: int) -> bool:
        return any(len(word) >= letters and (word,) not in _titles() and not is_filler(word) for word in words(text))

    def near(self, text: str) -> list[str]:
        """The cards that the text may be a misspelling of, likeliest first. A filler is none."""
        if all(map(is_filler, text.split())):
            return []
        return super().near(text) or self._labels.near(text)
