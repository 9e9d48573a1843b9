"""The files that the page may reach: the one served, and those in the games folder."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from sleuth.core import storage
from sleuth.core.errors import SleuthError, collecting_warnings, located
from sleuth.core.game import notation_of
from sleuth.core.transcript import Transcript
from sleuth.play import shelf
from sleuth.play.clue.play import CluePlay
from sleuth.play.clue.practice import PracticePlay
from sleuth.play.clue.practice_game import is_practice
from sleuth.play.game import Play
from sleuth.play.game_file import AnyTranscript, rescue_path
from sleuth.play.hats.play import HatPlay

SERVED = "served"
PLAYS: dict[str, type[Play[Any]]] = {"clue": CluePlay, "hats": HatPlay}
_RECENT = 20


@dataclass(frozen=True)
class Listed:
    """A game in the list. One that can't be read has no `players`."""

    name: str
    game: str
    file_name: str
    saved: datetime
    players: tuple[str, ...] = ()
    entries: int = 0


def _transcript(text: str, suffix: str) -> AnyTranscript:
    """The game in a text, of whichever kind. A refusal is that of the kind that the suffix names."""
    refusals = []
    for game in sorted(PLAYS, key=lambda game: suffix.lower() != f".{game}"):
        try:
            with collecting_warnings():
                return Transcript.parse(notation_of(PLAYS[game].kind), text)
        except SleuthError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def play_for(path: Path) -> type[Play[Any]]:
    """How a file is played: by what it holds, or else by its suffix."""
    if is_practice(path):
        return PracticePlay
    with suppress(SleuthError), collecting_warnings():
        return PLAYS[_transcript(storage.read(path), path.suffix).notation.game]
    return PLAYS.get(path.suffix.lower().removeprefix("."), CluePlay)


class Games:
    """Files go by names that are looked up, and never joined to a path unchecked."""

    def __init__(self, served: Path | None) -> None:
        self.served = served

    def _shelved(self) -> dict[str, Path]:
        """The games folder's own files. A link may lead anywhere, so it isn't one."""
        with suppress(OSError), os.scandir(shelf.folder()) as found:
            files = (Path(one.path) for one in found if one.is_file(follow_symlinks=False))
            return {path.name: path for path in files if path.suffix[1:] in PLAYS and path.name.isprintable()}
        return {}

    def path_of(self, name: str) -> Path | None:
        """The file that goes by this name, if the page may reach it."""
        if self.served and name == self.name_of(self.served):
            return self.served
        if path := self._shelved().get(name):
            return path
        # A game that could never be saved is still to be found by its rescue copy.
        lost = shelf.folder() / name
        if lost.name == name and name.isprintable() and not os.path.lexists(lost) and storage.exists(rescue_path(lost)):
            return lost
        return None

    def name_of(self, path: Path) -> str:
        """The name of a file that the page reaches."""
        real = storage.real(path)
        shelved = real.parent == storage.real(shelf.folder()) and real.suffix[1:] in PLAYS
        return real.name if shelved and real.name.isprintable() else SERVED

    def recent(self) -> list[Listed]:
        """The games last played, newest first."""
        paths = self._shelved() | ({self.name_of(self.served): self.served} if self.served else {})
        saved = {}
        for name, path in paths.items():
            with suppress(OSError):
                saved[name] = datetime.fromtimestamp(path.stat().st_mtime)
        newest = sorted(saved, key=saved.__getitem__, reverse=True)[:_RECENT]
        return [_listed(name, paths[name], saved[name]) for name in newest]

    def take_in(self, file_name: str, data: bytes) -> str:
        """Keep an uploaded game in the folder, unless it is there already, and give its name."""
        with located(path=file_name), collecting_warnings():
            text = storage.decode(data)
            game = _transcript(text, Path(file_name).suffix).notation.game
        for name, path in self._shelved().items():
            with suppress(SleuthError), collecting_warnings():
                if storage.read(path) == text:
                    return name
        storage.write(path := shelf.new_path(game), text)
        return path.name


def _listed(name: str, path: Path, saved: datetime) -> Listed:
    try:
        with collecting_warnings():
            game = _transcript(storage.read(path), path.suffix)
    except SleuthError:
        return Listed(name, "", path.name, saved)
    kind = "practice" if is_practice(path) else game.notation.game
    return Listed(name, kind, path.name, saved, tuple(game.setup.players), len(game.entries))
