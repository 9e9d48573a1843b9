"""Textures, which are whatever the players call them."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from sleuth.core import limits
from sleuth.core.errors import NotationError
from sleuth.core.language import _
from sleuth.core.names import key, printable, quote, tidy
from sleuth.hats.model.entries import Claim, Entry, Mix, Setup, Swap

ALIKE = 0.65  # The `likeness` of words with one wrong letter in three.

_PUNCTUATION = ",;:#=?"
_SHORTEST_STEM = 3


def valid_texture(text: str) -> str:
    """The texture tidied, provided that a game file can hold it."""
    texture = tidy(text).rstrip(". ")
    if not key(texture):
        raise NotationError(_("A texture is missing: name it in a word or two, as in `lutin fur, hat cork`."))
    if printable(texture) != texture or any(mark in texture for mark in _PUNCTUATION):
        raise NotationError(
            _("The texture {name} can't hold , ; : # = ? or a control character. Retype it.", name=quote(texture))
        )
    if len(texture) > limits.NAME_CHARACTERS:
        raise NotationError(
            _(
                "The name {name} is too long: the limit is {n} characters.",
                name=quote(texture),
                n=limits.NAME_CHARACTERS,
            )
        )
    return texture


def likeness(first: str, second: str) -> float:
    """How much two words look like one texture, from 0 to 1. `crok` is very like cork, and `sandpaper` like sand."""
    shorter, longer = sorted((key(first), key(second)), key=len)
    if sorted(shorter) == sorted(longer):
        return 1
    shares_stem = len(shorter) >= _SHORTEST_STEM and (longer.startswith(shorter) or shorter in longer.split())
    return max(SequenceMatcher(None, shorter, longer).ratio(), ALIKE * shares_stem)


class Textures:
    """The words used so far, each with the one name of its texture."""

    def __init__(self, renames: Iterable[tuple[str, str]] = ()) -> None:
        self._spelling: dict[str, str] = {}
        self._merged: dict[str, str] = {}
        for old, new in renames:
            source, target = key(self.learn(old)), key(self.learn(new))
            if source != target:
                self._merged[source] = target

    def copy(self) -> "Textures":
        """Words that can grow by themselves."""
        twin = Textures()
        twin._spelling, twin._merged = dict(self._spelling), dict(self._merged)
        return twin

    def find(self, word: str) -> str | None:
        """The name of the word's texture, if the word has been used."""
        root, passed = key(word), []
        while root in self._merged:
            passed.append(root)
            root = self._merged[root]
        self._merged |= dict.fromkeys(passed, root)  # A long chain of renames is walked only once.
        return self._spelling.get(root)

    def learn(self, word: str) -> str:
        """Note that the word has been used, and give the name of its texture."""
        self._spelling.setdefault(key(word), word)
        return self.find(word) or word

    def words(self) -> list[str]:
        """Every word used, as it was first spelt."""
        return list(self._spelling.values())

    def names(self) -> list[str]:
        """One word for each texture."""
        return [word for root, word in self._spelling.items() if root not in self._merged]


def vocabulary(setup: Setup, entries: Iterable[Entry]) -> Textures:
    """The words of a game, whether or not it is a possible one."""
    textures = Textures(setup.renames)
    for entry in entries:
        for word in words_of(entry):
            textures.learn(word)
    return textures


def words_of(entry: Entry) -> list[str]:
    """The textures that an entry names."""
    if isinstance(entry, Swap | Mix):
        return []
    return [word for word in (None if isinstance(entry, Claim) else entry.lutin, entry.hat) if word is not None]
