"""The commands that list and change earlier entries."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sleuth.core.errors import Contradiction, NotationError, SleuthError
from sleuth.core.language import N_, _
from sleuth.core.names import whole_number
from sleuth.play.commands import Command
from sleuth.play.dialogue import Dialogue, Flow, ask
from sleuth.play.differences import with_dropped_entries
from sleuth.play.game_file import AnyTranscript
from sleuth.play.view import Message, Page, Question

if TYPE_CHECKING:
    from sleuth.play.game import Play


class Editing:
    """A game overrides `entry_at`, `edited` and `without` where an entry's meaning leans on its neighbours."""

    def __init__(self, play: "Play[Any]") -> None:
        self.play = play

    def commands(self) -> list[Command]:
        """The commands, in the order of `help`."""
        return [
            Command(N_("log"), N_("list the entries"), self._log),
            Command(N_("undo"), N_("take back the last change"), self._undo, anytime=True),
            Command(N_("redo"), N_("make it again"), lambda _rest: self._step(self.play.file.redo)),
            Command(N_("edit N"), N_("retype entry N"), self._edit),
            Command(N_("delete N"), N_("remove entry N"), self._delete),
            Command(N_("insert N"), N_("add an entry before entry N"), self._insert),
            Command(N_("restore"), N_("bring back what another program dropped"), self._restore),
        ]

    def entry_at(self, number: int, given: str, old: Any) -> Flow[Any]:
        """The entry to put at this number, from the text `given` or else by asking. `old` is any that it replaces."""
        transcript = self.play.transcript

        def read(answer: str) -> str:
            transcript.read(answer)
            return answer

        if given:
            return given
        return (yield from ask(self.retyping(number, old), read, self.play.expect_entry))

    def retyping(self, number: int, old: Any) -> Question:
        """The question that asks for an entry's text."""
        prefill = "" if old is None else self.play.describe(old, self.play.transcript)
        return Question("retype", _("Entry {number}?", number=number), prefill=prefill)

    def edited(self, transcript: AnyTranscript, number: int, entry: Any) -> AnyTranscript:
        """The game with another entry at this number."""
        return transcript.edit(number, entry)

    def without(self, transcript: AnyTranscript, number: int) -> AnyTranscript:
        """The game without this entry."""
        return transcript.delete(number)

    def _log(self, _rest: str) -> None:
        lines = [Message(line.text, label=f"{line.number}.") for line in self.play.log()]
        self.play.reply.page = Page("log", _("Log"), tuple(lines or [Message(_("There are no entries yet."))]))

    def _undo(self, _rest: str) -> None:
        play = self.play
        if not play.started:
            play.go_back()
        elif not play.drop_question():
            with play.file.held():
                play.must_be_current()
                self._step(play.file.undo)

    def _step(self, step: Callable[[], None]) -> None:
        old, before = self.play.file.transcript, self.play.game_if_possible()
        try:
            step()
        except Contradiction as error:
            raise SleuthError(_("That would leave an impossible game. {cause}", cause=error.cause)) from error
        self.play.acknowledge(old, before)

    def _numbered(self, rest: str) -> tuple[int, str]:
        first, _space, entry = rest.partition(" ")
        if (number := whole_number(first.removesuffix("."))) is None:
            raise NotationError(_("Give the entry's number, as `log` lists it."))
        return number, entry.strip()

    def _put(self, number: int, given: str, old: Any, put: Callable[[Any], AnyTranscript]) -> None:
        if not (given or self.play.at_screen):
            raise NotationError(_("Give the new entry after its number, on the same line."))
        self.play.start(Dialogue(lambda: self.entry_at(number, given, old), lambda new: self.play.change(put(new))))

    def _edit(self, rest: str) -> None:
        (number, given), transcript = self._numbered(rest), self.play.transcript
        transcript.line_of(number)
        self._put(number, given, transcript.entries[number - 1], lambda new: self.edited(transcript, number, new))

    def _insert(self, rest: str) -> None:
        (number, given), transcript = self._numbered(rest), self.play.transcript
        if number != len(transcript.entries) + 1:
            transcript.line_of(number)
        self._put(number, given, None, lambda new: transcript.insert(number, new))

    def _delete(self, rest: str) -> None:
        number, spare = self._numbered(rest)
        if spare:
            raise NotationError(_("Delete one entry at a time: the others' numbers change."))
        self.play.transcript.line_of(number)
        self.play.change(self.without(self.play.transcript, number))

    def _restore(self, _rest: str) -> None:
        play = self.play
        restored = play.overwritten and with_dropped_entries(play.overwritten, play.file.transcript)
        if not restored or restored is play.file.transcript:
            raise SleuthError(_("No other program has dropped an entry."))
        play.change(restored)
        play.overwritten = None
