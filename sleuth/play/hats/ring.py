"""The circle of lutins as a screen draws it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sleuth.hats import Circle
from sleuth.hats.circle import position_of

LIKELY = 0.4  # The least chance for which a pair is listed.


@dataclass(frozen=True)
class Spot:
    """A place. `lutin` and `hat` are textures, which are empty while unknown, and `unsure` is about the hat's."""

    place: int
    lutin: str = ""
    hat: str = ""
    unsure: bool = False
    fits: int | None = None  # The lutin that this hat is proved to fit.
    taken_by: str | None = None
    lifted: bool = False  # Its hat is in the hand of the player whose turn it is.
    changed: bool = False  # By the last change.
    advised: bool = False
    hinted: bool = False


class Pair(NamedTuple):
    """The chance that the hat at one place fits the lutin at another."""

    hat: int
    lutin: int
    chance: float


@dataclass(frozen=True)
class Ring:
    """Every place, clockwise from 1, which is nearest the note-taker.

    `chances[hat][lutin]` is exactly 0 or 1 only where that is proved. It is empty, like `likely`, when deductions
    are hidden, and the `caption` then says so. `likely` lists the best pairs that aren't proved, best first.
    """

    spots: tuple[Spot, ...]
    scores: Mapping[str, int]
    likely: tuple[Pair, ...] = ()
    chances: Mapping[int, Mapping[int, float]] = field(default_factory=dict)
    caption: str = ""
    textures: bool = True  # Whether the players note any.


def _spot(circle: Circle, place: int, *, deduced: bool) -> Spot:
    if taker := circle.taken_by(place):
        return Spot(place, taken_by=taker)
    position = position_of(circle)
    lutin: str | None
    hat: str | None
    if deduced:
        lutin, hat = circle.lutin_texture(place), circle.hat_texture(place)
    else:
        seen, felt = position.lutin_is.get(place), position.hat_is.get(position.hat_at[place])
        lutin, hat = seen.texture if seen else None, felt.texture if felt else None
    hunches = () if hat else position.hunches.get(position.hat_at[place], ())
    return Spot(
        place,
        lutin or "",
        hunches[-1] if hunches else hat or "",
        unsure=bool(hunches),
        fits=circle.sure_pairs.get(place) if deduced else None,
        lifted=place == circle.in_hand,
    )


def noted_ring(circle: Circle, caption: str) -> Ring:
    """The circle with only what was noted."""
    spots = tuple(_spot(circle, place, deduced=False) for place in range(1, circle.lutins + 1))
    return Ring(spots, circle.scores, caption=caption, textures=not circle.places_only)


def deduced_ring(circle: Circle) -> Ring:
    """The circle with all that follows from the notes."""
    spots = tuple(_spot(circle, place, deduced=True) for place in range(1, circle.lutins + 1))
    chances = {hat: {lutin: circle.chance(hat, lutin) for lutin in circle.places} for hat in circle.places}
    pairs = (Pair(hat, lutin, chance) for hat, row in chances.items() for lutin, chance in row.items())
    likely = sorted((pair for pair in pairs if LIKELY <= pair.chance < 1), key=lambda pair: -round(pair.chance, 9))
    return Ring(spots, circle.scores, tuple(likely), chances, textures=not circle.places_only)
