"""The notation's own words. Each lists its spellings between bars, and those of every language are always read."""

from collections.abc import Mapping
from typing import TypeVar

from sleuth.core.language import N_, _, languages, speaking
from sleuth.core.names import key
from sleuth.hats.model.entries import HintLevel, Lift, Mix, Outcome, Swap, Try

T = TypeVar("T")


def _in_every_language(spellings: Mapping[T, str]) -> dict[str, T]:
    """The meaning of each spelling, by its `key`."""
    table: dict[str, T] = {}
    for code in languages():
        with speaking(code):
            table |= {key(word): meaning for meaning, words in spellings.items() for word in _(words).split("|")}
    return table


STEPS: dict[str, type[Lift | Try]] = _in_every_language({Lift: N_("lifts|lift"), Try: N_("tries|try")})
OUTCOMES = _in_every_language(
    {Outcome.TAKES: N_("takes|take"), Outcome.MISSES: N_("misses|miss"), Outcome.PASSES: N_("passes|pass")}
)
ACCIDENTS: dict[str, type[Swap | Mix]] = _in_every_language({Swap: N_("swapped|swap"), Mix: N_("mixed|mix")})
LABELS = _in_every_language({"lutin": N_("lutin"), "hat": N_("hat")})
HATS = tuple(_in_every_language({"hats": N_("hats")}))
AND = tuple(_in_every_language({"and": N_("and")}))
LEVELS: dict[str, HintLevel] = _in_every_language({"side": N_("side|half"), "three": N_("three|3"), "two": N_("two|2")})
