"""The vocabulary of a hat game: its setup, and the things that can happen."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Literal, get_args

from sleuth.core.errors import NotationError
from sleuth.core.language import _
from sleuth.core.names import quote

USUAL_LUTINS = 12
USUAL_SLIP = 0.05
MOST_PLAYERS = 4

HintLevel = Literal["side", "three", "two"]
HINT_LEVELS: tuple[HintLevel, ...] = get_args(HintLevel)  # From the vaguest to the plainest.


@dataclass(frozen=True)
class Setup:
    """What is settled before the first turn, and how the players want to be helped."""

    players: tuple[str, ...]
    me: str | None = None
    lutins: int = USUAL_LUTINS
    slip: float = USUAL_SLIP
    renames: tuple[tuple[str, str], ...] = ()
    places_only: bool = False
    keep_close: bool = False
    hints: tuple[tuple[str, HintLevel], ...] = ()

    def after(self, player: str) -> str:
        """Who plays after this player."""
        return self.players[(self.players.index(player) + 1) % len(self.players)]


class Outcome(StrEnum):
    """A right claim, a wrong claim, or no claim."""

    TAKES = "takes"
    MISSES = "misses"
    PASSES = "passes"


def check_textures(*textures: object) -> None:
    """Refuse anything that is neither text nor None."""
    for texture in textures:
        if not isinstance(texture, str | None):
            raise NotationError(
                _("A texture is a word, such as 'fur', or None. Found {found}.", found=quote(repr(texture)))
            )


@dataclass(frozen=True)
class Uncovering:
    """What a turn's two steps have in common."""

    player: str
    place: int
    _: KW_ONLY
    lutin: str | None = None
    hat: str | None = None
    unsure: bool = False
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        check_textures(self.lutin, self.hat)


@dataclass(frozen=True)
class Lift(Uncovering):
    """A turn opens: the player lifts the hat at a place and feels it.

    `lutin` and `hat` are textures, where noted. `unsure` says that the hat's may be wrong.

    >>> Lift("Ann", 3, lutin="fur", hat="cork").place
    3
    """


@dataclass(frozen=True)
class Try(Uncovering):
    """The player uncovers a second lutin. `hat` is still the hat in hand, not the one on that lutin."""


@dataclass(frozen=True)
class Claim:
    """How the entry just before ended. `hat` is the texture that a claim showed to the table."""

    player: str
    outcome: Outcome
    _: KW_ONLY
    hat: str | None = None
    unsure: bool = False

    def __post_init__(self) -> None:
        check_textures(self.hat)


@dataclass(frozen=True)
class Swap:
    """The hats of two places went back on each other's lutins."""

    first: int
    second: int


@dataclass(frozen=True)
class Mix:
    """Nobody knows which of these places' hats went where."""

    places: tuple[int, ...]


Entry = Lift | Try | Claim | Swap | Mix
