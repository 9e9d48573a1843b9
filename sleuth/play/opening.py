"""Finding the game to play: the file named, its rescue copy, the last game, or a new one."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sleuth.core import storage
from sleuth.core.errors import NotationError, SleuthError, collecting_warnings, located
from sleuth.core.language import _, ngettext
from sleuth.core.names import quote
from sleuth.core.transcript import Notation, Transcript, content, with_comment_of
from sleuth.play import shelf
from sleuth.play.dialogue import Flow, confirm
from sleuth.play.game_file import AnyTranscript, rescue_path, text_in
from sleuth.play.view import Message, Question


@dataclass(frozen=True)
class Opened:
    """A game to play. With no `path`, it goes in the data folder. It `differs` if its file doesn't hold it yet."""

    path: Path | None
    transcript: AnyTranscript
    on_disk: str | None = None
    differs: bool = True
    rescued_from: Path | None = None


@dataclass(frozen=True)
class Opening:
    """`set_up` asks for a new game, given the last one. `finished` says whether a game is over."""

    notation: Notation[Any, Any]
    set_up: Callable[[AnyTranscript | None], Flow[AnyTranscript]]
    finished: Callable[[AnyTranscript], bool]
    at_screen: bool
    shelf_key: str

    def _game_in(self, path: Path) -> AnyTranscript | None:
        with suppress(SleuthError), collecting_warnings():
            return Transcript.parse(self.notation, storage.read(path, quietly=True))
        return None

    def flow(self, path: Path | None, *, offer_last: bool) -> Flow[Opened]:
        """The questions that lead to a game. There are none for a sound file."""
        if path and (opened := (yield from self._existing(path))):
            return opened
        last_path = shelf.last_game(self.shelf_key)
        last = (self._game_in(last_path) or self._game_in(rescue_path(last_path))) if last_path else None
        if offer_last and not path and last_path and last and not self.finished(last):
            resume = yield from confirm(_resume_question(last))
            if resume:
                return (yield from self._existing(last_path)) or Opened(last_path, last)
        return Opened(path, (yield from self.set_up(last)))

    def _existing(self, path: Path) -> Flow[Opened | None]:
        with located(path=path):
            rescued = self._game_in(rescue_path(path)) if self.at_screen else None
        if rescued and (opened := (yield from self._rescued(path, rescued))):
            return opened
        if not storage.exists(path):
            return None
        text = storage.read(path)
        transcript, rewritten = yield from self._strict(path, text)
        return Opened(path, transcript, text, differs=rewritten)

    def _rescued(self, path: Path, rescued: AnyTranscript) -> Flow[Opened | None]:
        saved = self._game_in(path)
        if saved and str(saved) == str(rescued):
            return None
        offer = ngettext(
            "Sleuth kept a copy of this game that it couldn't save ({n} entry). Go on from it?",
            "Sleuth kept a copy of this game that it couldn't save ({n} entries). Go on from it?",
            len(rescued.entries),
        )
        if not (yield from confirm(Question("rescue", offer))):
            return None
        with suppress(SleuthError):
            text = text_in(path)
            if text is None or (saved and saved.entries == rescued.entries[: len(saved.entries)]):
                return Opened(path, rescued, text, rescued_from=rescue_path(path))
        # The file has something that the copy lacks, so both are kept.
        return Opened(None, rescued, rescued_from=rescue_path(path))

    def _strict(self, path: Path, text: str) -> Flow[tuple[AnyTranscript, bool]]:
        """The game in a text, and whether any of its lines had to be rewritten in the long form."""
        parts, rewritten = re.split(r"(\r\n|\n|\r)", text), set[int]()
        while True:
            try:
                with located(path=path):
                    return Transcript.parse(self.notation, "".join(parts)), bool(rewritten)
            except NotationError as error:
                guesses = error.guesses
                if not (self.at_screen and guesses and error.line) or error.line in rewritten:
                    raise
                at = 2 * (error.line - 1)
                found = _("Line {line} of the file says {text}.", line=error.line, text=quote(content(parts[at])))
                notes = Message(found), Message(guesses[0], "strong")
                if not (yield from confirm(Question("rewrite", _("Rewrite it like this?"), notes=notes))):
                    raise
                parts[at] = with_comment_of(parts[at], guesses[0])
                rewritten.add(error.line)


def _resume_question(last: AnyTranscript) -> Question:
    text = ngettext(
        "Resume the game of {players} ({n} entry)?",
        "Resume the game of {players} ({n} entries)?",
        len(last.entries),
        players=", ".join(last.setup.players),
    )
    return Question("resume", text)
