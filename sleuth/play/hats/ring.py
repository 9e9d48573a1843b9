"""The circle of lutins as a screen draws it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sleuth.core.language import _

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

    @property
    def mid_turn(self) -> bool:
        """Whether somebody has a hat in hand."""
        return any(spot.lifted for spot in self.spots)


def scores_text(scores: Mapping[str, int]) -> str:
    """How many pairs each player has."""
    return _("Scores: {scores}", scores=", ".join(f"{player} {score}" for player, score in scores.items()))
