"""The vocabulary of a hat game: its setup, and the things that can happen."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

USUAL_LUTINS = 12
USUAL_SLIP = 0.05
MOST_PLAYERS = 4


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    me: str | None = None
    lutins: int = USUAL_LUTINS
    slip: float = USUAL_SLIP
    renames: tuple[tuple[str, str], ...] = ()

    def after(self, player: str) -> str:
        return self.players[(self.players.index(player) + 1) % len(self.players)]


class Outcome(StrEnum):
    """A right claim, a wrong claim, or no claim."""

    TAKES = "takes"
    MISSES = "misses"
    PASSES = "passes"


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


@dataclass(frozen=True)
class Lift(Uncovering):
    """A turn opens: the player lifts the hat at a place and feels it.

    `lutin` and `hat` are textures, where noted. `unsure` says that the hat's may be wrong.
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
