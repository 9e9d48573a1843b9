"""How much a screen shows. The player's choices are remembered from game to game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from sleuth.play import shelf


class Level(StrEnum):
    """How much help: only what I saw, hints toward what follows from it, or everything."""

    NOTES = "notes"
    HINTS = "hints"
    FULL = "full"


@dataclass(frozen=True)
class Settings:
    """`discreet` keeps secrets off the screen until they are asked for. `estimate` picks the odds that are shown."""

    level: Level = Level.FULL
    discreet: bool = False
    estimate: bool = False

    @classmethod
    def recalled(cls) -> Self:
        """The settings that were last chosen."""
        words = (shelf.recall("settings") or "").split()
        level = next((level for level in Level if level in words), Level.FULL)
        return cls(level, "discreet" in words, "estimate" in words)

    def remember(self) -> None:
        """Start later games with these."""
        switches = [name for name in ("discreet", "estimate") if getattr(self, name)]
        shelf.remember("settings", " ".join([self.level, *switches]))
