"""Hard evidence, and whether every lutin can still have a hat of its own."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple


class Says(Enum):
    """The kinds of hard evidence."""

    LUTIN_IS = auto()
    HAT_IS = auto()
    FITS = auto()
    DOES_NOT_FIT = auto()


class Fact(NamedTuple):
    """A hat keeps its number wherever it moves. `lifted` is where it was at the time, for messages."""

    says: Says
    entry: int
    hat: int = 0
    lifted: int = 0
    lutin: int = 0
    texture: str = ""


def candidates(facts: Sequence[Fact], hats: Iterable[int], lutins: int) -> dict[int, int]:
    """The lutins that no single fact keeps each hat from, as a mask with bit q for lutin q."""
    masks = dict.fromkeys(hats, (2 << lutins) - 2)
    lutin_of = {fact.texture: fact.lutin for fact in facts if fact.says is Says.LUTIN_IS}
    named = sum(1 << lutin for lutin in lutin_of.values())
    for fact in facts:
        if fact.says is Says.HAT_IS:
            masks[fact.hat] &= 1 << lutin_of[fact.texture] if fact.texture in lutin_of else ~named
        elif fact.says is Says.FITS:
            masks[fact.hat] &= 1 << fact.lutin
        elif fact.says is Says.DOES_NOT_FIT:
            masks[fact.hat] &= ~(1 << fact.lutin)
    return masks


def possible(facts: Sequence[Fact], hats: Iterable[int], lutins: int) -> bool:
    """Whether some pairing agrees with all the facts, found by augmenting paths."""
    masks = candidates(facts, hats, lutins)
    wearer: dict[int, int] = {}
    free = untried = -1

    def seat(hat: int) -> bool:
        """Give the hat a free lutin, or else one whose hat can move on to another. Both sets are bit masks."""
        nonlocal free, untried
        while options := masks[hat] & free or masks[hat] & untried:
            bit = options & -options  # The lowest one.
            untried &= ~bit
            if bit not in wearer or seat(wearer[bit]):
                wearer[bit] = hat
                free &= ~bit
                return True
        return False

    for hat in masks:
        untried = -1
        if not seat(hat):
            return False
    return True


def conflict(facts: Sequence[Fact], hats: Sequence[int], lutins: int) -> list[Fact]:
    """Some of these impossible facts that are still impossible together, with none to spare."""
    kept = list(facts)
    for fact in facts:
        rest = [other for other in kept if other is not fact]
        if not possible(rest, hats, lutins):
            kept = rest
    return kept
