"""What the two games share: a setup and a list of entries that is always possible."""

import copy
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from sleuth.core import storage
from sleuth.core.errors import FileError, SleuthError, located
from sleuth.core.language import _
from sleuth.core.storage import AnyPath
from sleuth.core.transcript import E, Notation, S, Transcript


class Game(ABC, Generic[S, E]):
    """A game in progress. A change that is refused raises a `SleuthError` and changes nothing."""

    _notation: ClassVar[Notation[Any, Any]]
    _transcript: Transcript[S, E]
    _on_disk: dict[Path, str]

    @abstractmethod
    def _judge(self, transcript: Transcript[S, E]) -> None:
        """Raise a `Contradiction` at the line that makes the game impossible, or else derive its state."""

    @abstractmethod
    def report(self) -> dict[str, Any]:
        """The dict that `show --json` prints."""

    @classmethod
    def _from(cls, transcript: Transcript[S, E]) -> Self:
        game = cls.__new__(cls)
        game._begin(transcript)
        return game

    def _begin(self, transcript: Transcript[S, E]) -> None:
        self._judge(transcript)
        self._transcript = transcript
        self._on_disk = {}

    def _change(self, transcript: Transcript[S, E]) -> None:
        try:
            self._judge(transcript)
        except SleuthError as error:
            error.line = None  # The text that it counts in was never kept.
            raise
        self._transcript = transcript

    @classmethod
    def parse(cls, text: str) -> Self:
        """The game that a file's text describes."""
        return cls._from(Transcript.parse(cls._notation, text))

    @classmethod
    def load(cls, path: AnyPath) -> Self:
        """The game in a file."""
        with located(path=path):
            text = storage.read(path)
            game = cls.parse(text)
        game._on_disk[storage.real(path)] = text
        return game

    def save(self, path: AnyPath) -> None:
        """Write the game in one step. A file that changed since this game read or wrote it is left alone."""
        text = str(self)
        with located(path=path), storage.locked(path):
            known = self._on_disk.get(storage.real(path))
            if known is not None and storage.exists(path) and storage.read(path) != known:
                raise FileError(_("Not saved: the file was changed meanwhile. Load it again, or save elsewhere."))
            storage.write(path, text)
        self._on_disk[storage.real(path)] = text

    def __str__(self) -> str:
        return str(self._transcript)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {len(self.entries)} entries>"

    @property
    def entries(self) -> tuple[E, ...]:
        """What has happened, in order. Entry number 1 is `entries[0]`."""
        return self._transcript.entries

    def copy(self) -> Self:
        """An independent game, for asking "what if"."""
        twin = copy.copy(self)
        twin._on_disk = dict(self._on_disk)
        return twin

    def record(self, entry: str | E) -> E:
        """Add an entry, given as text or as an object, and return it as understood."""
        self._change(self._transcript.append(entry))
        return self.entries[-1]

    def undo(self) -> E:
        """Remove the last entry and return it."""
        if not self.entries:
            raise SleuthError(_("There is nothing to undo."))
        return self.delete(len(self.entries))

    def insert(self, number: int, entry: str | E) -> E:
        """Add an entry so that it has this number, and return it as understood."""
        self._change(self._transcript.insert(number, entry))
        return self.entries[number - 1]

    def edit(self, number: int, entry: str | E) -> E:
        """Replace an entry, and return the new one as understood."""
        self._change(self._transcript.edit(number, entry))
        return self.entries[number - 1]

    def delete(self, number: int) -> E:
        """Remove an entry and return it."""
        before = self.entries
        self._change(self._transcript.delete(number))
        return before[number - 1]


# Sleuth's own layers build on a game's transcript. These functions are their way in, so that it needn't be a
# promised member of every game.

G = TypeVar("G", bound=Game[Any, Any])


def notation_of(kind: type[Game[S, E]]) -> Notation[S, E]:
    """How games of this kind are read and written."""
    return kind._notation  # noqa: SLF001


def transcript_of(game: Game[S, E]) -> Transcript[S, E]:
    """The text of a game, and what it says."""
    return game._transcript  # noqa: SLF001


def judged(kind: type[G], transcript: Transcript[Any, Any]) -> G:
    """The game that a transcript describes. Raises a `Contradiction` if it is impossible."""
    return kind._from(transcript)  # noqa: SLF001
