"""A game kept in step with its file, with every change undoable."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic

from sleuth.core import storage
from sleuth.core.errors import FileError, SleuthError, located
from sleuth.core.game import G, judged, notation_of
from sleuth.core.language import _
from sleuth.core.transcript import Transcript
from sleuth.play import shelf

AnyTranscript = Transcript[Any, Any]


def text_in(path: Path) -> str | None:
    """What a file holds, or None if it is missing or blank."""
    text = storage.read(path, quietly=True) if storage.exists(path) else ""
    return text if text.strip() else None


def rescue_path(path: Path) -> Path:
    """Where a game waits while its own file doesn't hold it."""
    return shelf.kept_for(path, "rescue")


class GameFile(Generic[G]):
    """While the file doesn't hold the game, `unsaved` says why, and `rescue` is a copy in the data folder."""

    def __init__(self, kind: type[G], path: Path, transcript: AnyTranscript, on_disk: str | None) -> None:
        """`on_disk` is the text that the file was found to hold."""
        self.kind = kind
        self.path = path
        self.transcript = transcript
        self.unsaved: FileError | None = None
        self.rescue: Path | None = None
        self._on_disk = on_disk
        self._ahead_of_disk = False
        self._past: list[AnyTranscript] = []
        self._future: list[AnyTranscript] = []
        self._judged: tuple[AnyTranscript, G] | None = None

    @property
    def game(self) -> G:
        """The game, judged only when first needed. Raises a `Contradiction` if the file is impossible."""
        transcript, known = self.transcript, self._judged
        if known is None or known[0] is not transcript:
            known = self._judged = transcript, judged(self.kind, transcript)
        return known[1]

    @property
    def can_redo(self) -> bool:
        """Whether a change was just undone."""
        return bool(self._future)

    def refresh(self) -> bool:
        """Take in what another program wrote to the file, and say whether there was anything."""
        if self._ahead_of_disk:
            return False
        text = text_in(self.path)
        if text is None:
            # An editor may be halfway through its own save, so the file is not written back unasked.
            if not self.unsaved:
                with suppress(FileError), self._rescuing():
                    raise FileError(_("The file was deleted or emptied. `save` writes the game back."))
            return False
        changed = text != self._on_disk
        if changed:
            with located(path=self.path):
                self.transcript = Transcript.parse(notation_of(self.kind), text)
            # Undoing past somebody else's change would wipe it out.
            self._past, self._future = [], []
        self._in_step(text)
        return changed

    def _in_step(self, text: str) -> None:
        self._on_disk, self._ahead_of_disk, self.unsaved = text, False, None
        if self.rescue:
            with suppress(OSError):
                self.rescue.unlink()
            self.rescue = None

    @contextmanager
    def _rescuing(self) -> Iterator[None]:
        """If the block fails with the file, note why, and keep a copy of the game."""
        try:
            with located(path=self.path):
                yield
        except FileError as error:
            self.unsaved, self.rescue = error, None
            with suppress(FileError):
                storage.write(copy := rescue_path(self.path), str(self.transcript))
                self.rescue = copy
            raise

    def save(self) -> None:
        """Write the game, unless that would wipe out what another program wrote."""
        text = str(self.transcript)
        with suppress(FileError), self._rescuing(), storage.locked(self.path):
            found = text_in(self.path)
            if found not in (None, self._on_disk, text):
                raise FileError(_("Not saved: another program changed the file meanwhile."))
            if found != text:
                storage.write(self.path, text)
            self._in_step(text)

    def save_anew(self) -> None:
        """Save a game that the file has never held."""
        self._ahead_of_disk = True
        self.save()

    def save_as(self, path: Path) -> None:
        """Go on with the game in a new file."""
        text = str(self.transcript)
        with located(path=path), storage.locked(path):
            storage.must_be_new(path)
            storage.write(path, text)
        self.path = path
        self._in_step(text)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep any other sleuth from writing, between a last look at the file and a save."""
        with ExitStack() as stack:
            with suppress(FileError):  # The save meets the same fault, and reports it.
                stack.enter_context(storage.locked(self.path))
            yield

    def _become(self, transcript: AnyTranscript, past: list[AnyTranscript], future: list[AnyTranscript]) -> None:
        game = judged(self.kind, transcript)
        self.transcript, self._judged, self._past, self._future = transcript, (transcript, game), past, future
        self.save_anew()

    def change(self, transcript: AnyTranscript) -> None:
        """Judge and save a change."""
        self._become(transcript, [*self._past, self.transcript], [])

    def undo(self) -> None:
        """Take back the last change or, in a game just opened, the last entry."""
        now = self.transcript
        if not (self._past or now.entries):
            raise SleuthError(_("There is nothing to undo."))
        earlier = self._past[-1] if self._past else now.delete(len(now.entries))
        self._become(earlier, self._past[:-1], [*self._future, now])

    def redo(self) -> None:
        """Make again the change that was last taken back."""
        if not self._future:
            raise SleuthError(_("There is nothing to redo."))
        self._become(self._future[-1], [*self._past, self.transcript], self._future[:-1])
