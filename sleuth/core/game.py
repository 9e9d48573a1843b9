"""What the two games share: a setup and a list of entries that is always possible."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from sleuth.core import storage
from sleuth.core.errors import FileError, NotationError, SleuthError, located
from sleuth.core.language import _
from sleuth.core.storage import AnyPath
from sleuth.core.transcript import E, Notation, S, Transcript


class Game(ABC, Generic[S, E]):
    """A game in progress. A change that is refused raises a `SleuthError` and changes nothing."""

    _notation: ClassVar[Notation[Any, Any]]
    _transcript: Transcript[S, E]
    # What each file held when this game last read or wrote it. It is replaced, never changed, as copies share it.
    _on_disk: Mapping[Path, str]

    @abstractmethod
    def _judge(self, transcript: Transcript[S, E]) -> None:
        """Raise a `Contradiction` at the line that makes the game impossible, or else derive its state."""

    @abstractmethod
    def report(self) -> dict[str, Any]:
        """The dict that `show --json` prints."""

    @classmethod
    def _from(cls, transcript: Transcript[S, E]) -> Self:
        game = cls.__new__(cls)
        cls._begin(game, transcript)
        return game

    def _judge_start(self, transcript: Transcript[S, E], count: int) -> None:
        """As `_judge`, for the first entries alone. A game in which later entries reach back must override this."""
        self._judge(transcript.prefix(count))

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

    def _enter(self, entry: str | E, placed: Callable[[str | E], Transcript[S, E]]) -> None:
        """Take the transcript in which the entry is placed. A refusal keeps only guesses that could be placed too."""
        try:
            transcript = placed(entry)
        except NotationError as error:
            fitting = tuple(guess for guess in error.guesses if self._allows(guess, placed))
            # If the best guess clashes there is a slip to find, which a worse guess that fits would hide.
            error.guesses = fitting if fitting[:1] == error.guesses[:1] else ()
            raise
        self._change(transcript)

    def _allows(self, line: str, placed: Callable[[str | E], Transcript[S, E]]) -> bool:
        try:
            self._from(placed(line))
        except SleuthError:
            return False
        return True

    @classmethod
    def parse(cls, text: str) -> Self:
        """The game that a file's text describes."""
        return cls._from(Transcript.parse(cls._notation, text))

    @classmethod
    def load(cls, path: AnyPath) -> Self:
        """The game in a file."""
        storage.must_be_path(path)
        with located(path=path):
            text = storage.read(path)
            game = cls.parse(text)
        cls._note_on_disk(game, path, text)
        return game

    def save(self, path: AnyPath) -> None:
        """Write the game in one step.

        A file that changed since this game read or wrote it is left alone, unless it was deleted or emptied.
        """
        storage.must_be_path(path)
        text = str(self)
        with located(path=path), storage.locked(path):
            known = self._on_disk.get(storage.real(path))
            found = storage.read(path, quietly=True) if known is not None and storage.exists(path) else ""
            if found.strip() and found != known:
                raise FileError(_("Not saved: the file was changed meanwhile. Load it again, or save elsewhere."))
            storage.write(path, text)
        self._note_on_disk(path, text)

    def _note_on_disk(self, path: AnyPath, text: str) -> None:
        self._on_disk = {**self._on_disk, storage.real(path): text}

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
        return copy.copy(self)

    def record(self, entry: str | E) -> E:
        """Add an entry, given as text or as an object, and return it as understood."""
        self._enter(entry, self._transcript.append)
        return self.entries[-1]

    def undo(self) -> E:
        """Remove the last entry and return it."""
        if not self.entries:
            raise SleuthError(_("There is nothing to undo."))
        return self.delete(len(self.entries))

    def insert(self, number: int, entry: str | E) -> E:
        """Add an entry so that it has this number, and return it as understood."""
        self._enter(entry, partial(self._transcript.insert, number))
        return self.entries[number - 1]

    def edit(self, number: int, entry: str | E) -> E:
        """Replace an entry, and return the new one as understood."""
        self._enter(entry, partial(self._transcript.edit, number))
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


def judged_until(kind: type[G], transcript: Transcript[Any, Any], count: int) -> G:
    """The game as it stood after its first entries, whether or not later ones clash."""
    game = kind.__new__(kind)
    game._transcript, game._on_disk = transcript.prefix(count), {}  # noqa: SLF001
    game._judge_start(transcript, count)  # noqa: SLF001
    return game
