"""What the page sends, and the taps of a half-made entry, which are kept on disk for a server that restarts."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path

from sleuth.core import storage
from sleuth.core.errors import FileError


class Action(StrEnum):
    """What a tap does with its value."""

    CHOOSE = "choose"
    SEND = "send"
    COMMAND = "command"
    ROLL = "roll"
    BACK = "back"
    ADVANCE = "advance"
    CLOSE = "close"  # The page that is open over the game.


@dataclass(frozen=True)
class Tap:
    """One input. `stamp` names the moment of the game at which it was made, and a retry has the same `id`."""

    id: str
    action: Action
    value: str
    stamp: str
    language: str


class Trail:
    """The taps since the game's file last changed. If they can't be kept or read, the player only taps them again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.taps: list[Tap] = []
        with suppress(ValueError, TypeError, KeyError):
            stored = [{name: str(part) for name, part in dict(tap).items()} for tap in json.loads(storage.read(path))]
            self.taps = [Tap(t["id"], Action(t["action"]), t["value"], t["stamp"], t["language"]) for t in stored]

    def add(self, tap: Tap) -> None:
        """Keep one more."""
        self.taps.append(tap)
        with suppress(FileError):
            storage.write(self._path, json.dumps([asdict(one) for one in self.taps]))

    def clear(self) -> None:
        """Forget them all."""
        if self.taps:
            self.taps = []
            with suppress(OSError):
                self._path.unlink()
