"""A game kept in step with its file, with every change undoable."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from sleuth.core import storage
from sleuth.core.errors import FileError, SleuthError, located
from sleuth.core.game import Game
from sleuth.core.language import _
from sleuth.core.transcript import Transcript

G = TypeVar("G", bound=Game[Any, Any])
AnyTranscript = Transcript[Any, Any]


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Stopping between memory and disk would leave the two apart."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


class Session(Generic[G]):
    """A change that can't be saved is kept in memory, and `unsaved` then says why."""

    def __init__(self, kind: type[G], path: Path, new: AnyTranscript | None = None) -> None:
        self.kind = kind
        self.path = path
        self.unsaved: FileError | None = None
        self._on_disk: str | None = None
        self._past: list[AnyTranscript] = []
        self._future: list[AnyTranscript] = []
        self._judged: tuple[AnyTranscript, G] | None = None
        if new is None:
            self._take_in(storage.read(path))
        else:
            self.transcript = new
            self.save()

    @property
    def game(self) -> G:
        """The game, judged only when first needed. Raises a `Contradiction` if the file is impossible."""
        transcript = self.transcript
        judged = self._judged
        if judged is None or judged[0] is not transcript:
            judged = self._judged = transcript, self.kind._from(transcript)
        return judged[1]

    def _take_in(self, text: str) -> None:
        with located(path=self.path):
            self.transcript = Transcript.parse(self.kind._notation, text)
        self._on_disk = text
        # Undoing past somebody else's change would wipe it out.
        self._past.clear()
        self._future.clear()

    def _changed_outside(self) -> str | None:
        text = storage.read(self.path) if storage.exists(self.path) else None
        return None if text == self._on_disk else text

    def refresh(self) -> bool:
        """Take in what another program wrote to the file, and say whether there was anything."""
        if self.unsaved or (text := self._changed_outside()) is None:
            return False
        self._take_in(text)
        return True

    def save(self) -> None:
        try:
            with located(path=self.path), storage.locked(self.path), _deaf_to_ctrl_c():
                if self._changed_outside() is not None:
                    raise FileError(_("Not saved: another program changed the file meanwhile."))
                text = str(self.transcript)
                storage.write(self.path, text)
                self._on_disk, self.unsaved = text, None
        except FileError as error:
            self.unsaved = error

    def save_as(self, path: Path) -> None:
        """Go on with the game in a new file."""
        with located(path=path), storage.locked(path):
            storage.must_be_new(path)
            storage.write(path, str(self.transcript))
        self.path, self._on_disk, self.unsaved = path, str(self.transcript), None

    def _become(self, transcript: AnyTranscript, past: list[AnyTranscript], future: list[AnyTranscript]) -> None:
        game = self.kind._from(transcript)
        with _deaf_to_ctrl_c():
            self.transcript, self._judged, self._past, self._future = transcript, (transcript, game), past, future
            self.save()

    def change(self, make: Callable[[], AnyTranscript]) -> None:
        """Make, judge and save a change. No other sleuth writes between `make` and the save."""
        with ExitStack() as stack:
            with suppress(FileError):  # The save meets the same fault, and reports it.
                stack.enter_context(storage.locked(self.path))
            transcript = make()
            self._become(transcript, [*self._past, self.transcript], [])

    def undo(self) -> None:
        """Take back the last change or, in a game just opened, the last entry."""
        now = self.transcript
        if not (self._past or now.entries):
            raise SleuthError(_("There is nothing to undo."))
        earlier = self._past[-1] if self._past else now.delete(len(now.entries))
        self._become(earlier, self._past[:-1], [*self._future, now])

    def redo(self) -> None:
        if not self._future:
            raise SleuthError(_("There is nothing to redo."))
        self._become(self._future[-1], [*self._past, self.transcript], self._future[:-1])
