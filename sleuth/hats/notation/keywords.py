"""The words of the notation. English and French are read whatever the language of messages."""

from collections.abc import Mapping
from typing import TypeVar

from sleuth.hats.model.entries import Lift, Mix, Outcome, Swap, Try

T = TypeVar("T")


def _table(spellings: Mapping[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


STEPS: dict[str, type[Lift | Try]] = _table({Lift: "lifts lift souleve", Try: "tries try essaie essaye"})
OUTCOMES = _table(
    {
        Outcome.TAKES: "takes take prend prends",
        Outcome.MISSES: "misses miss rate",
        Outcome.PASSES: "passes pass passe",
    }
)
ACCIDENTS: dict[str, type[Swap | Mix]] = _table(
    {Swap: "swapped swap echanges echange inverses", Mix: "mixed mix melanges melange"}
)
LABELS = _table({"lutin": "lutin", "hat": "hat chapeau"})
HATS = ("hats", "chapeaux")
AND = ("and", "et")
