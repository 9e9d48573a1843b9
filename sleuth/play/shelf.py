"""The user's data folder: games that weren't given a name, rescue copies, and what is remembered between games."""

import hashlib
import json
import os
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

import platformdirs

from sleuth.core import storage
from sleuth.core.errors import SleuthError


def folder() -> Path:
    """The data folder, made if need be."""
    path = platformdirs.user_data_path("sleuth")
    with suppress(OSError):  # The first save reports it, and says how to save elsewhere.
        path.mkdir(parents=True, exist_ok=True)
    return path


def _memory() -> dict[str, str]:
    # These are conveniences: if they are damaged, sleuth asks again.
    with suppress(ValueError, AttributeError):
        stored = json.loads(storage.read(folder() / "remembered.json", quietly=True))
        return {name: value for name, value in stored.items() if isinstance(value, str)}
    return {}


def recall(name: str) -> str | None:
    """What was remembered under a name."""
    return _memory().get(name)


def recall_all(prefix: str) -> dict[str, str]:
    """What was remembered under names with this prefix, by the rest of the name."""
    return {name.removeprefix(prefix): value for name, value in _memory().items() if name.startswith(prefix)}


def remember(name: str, value: str) -> None:
    """Keep a value for later games, if the folder can be written."""
    path = folder() / "remembered.json"
    with suppress(SleuthError), storage.locked(path):
        if (memory := _memory()).get(name) != value:
            storage.write(path, json.dumps(memory | {name: value}, indent=2))


def remember_game(game: str, path: Path) -> None:
    """Make this the last game of its kind, `clue` or `hats`."""
    with suppress(SleuthError):
        remember(f"last {game} game", str(storage.real(path)))


def last_game(game: str) -> Path | None:
    """The file of the last game of this kind."""
    name = recall(f"last {game} game")
    return Path(name) if name else None


def new_path(game: str) -> Path:
    """A name for today's next game."""
    paths = (folder() / f"{date.today()}-{n}.{game}" for n in count(1))
    return next(path for path in paths if not storage.exists(path))


def kept_for(path: Path, purpose: str) -> Path:
    """Where something that goes with a game's file is kept, such as its `rescue` copy."""
    digest = hashlib.sha256(os.fsencode(storage.real(path))).hexdigest()[:12]
    with suppress(OSError):
        (folder() / purpose).mkdir(exist_ok=True)
    return folder() / purpose / f"{digest}{path.suffix[:8]}"
