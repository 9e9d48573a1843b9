"""What fits at the cursor."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sleuth.core.names import key


class Expected(NamedTuple):
    """What fits at the cursor: in a few words, and as replacements for the word being typed."""

    what: str
    words: Sequence[str] = ()


Guide = Callable[[str], Expected]


def last_word(typed: str) -> str:
    """The word being typed, which is empty after a space."""
    return typed[max(typed.rfind(mark) for mark in " ,;:") + 1 :]


def completing(typed: str, words: Sequence[str]) -> list[str]:
    """Those of the words that go on from the one being typed."""
    return [word for word in dict.fromkeys(words) if key(word).startswith(key(last_word(typed)))]


def among(words: Sequence[str], what: str = "") -> Guide:
    """A guide for which any of these words fits."""
    return lambda typed: Expected(what, completing(typed, words))
