"""Where a typed line or a tap goes: to the open question, to a command, or to the game as an entry."""

from typing import TYPE_CHECKING, Any

from sleuth.core.errors import NotationError, SleuthError
from sleuth.core.language import _, labelled
from sleuth.core.names import quote
from sleuth.core.transcript import content, valid_line
from sleuth.play.commands import Command
from sleuth.play.completion import Expected, completing
from sleuth.play.dialogue import Dialogue

if TYPE_CHECKING:
    from sleuth.play.game import Play


class Router:
    """A line is an entry if a file would read it as one, and otherwise a command, so a player may be called Undo."""

    def __init__(self, play: "Play[Any]") -> None:
        self._play = play

    def take_line(self, line: str) -> None:
        """Act on a line. If it is refused, the reply offers it for editing."""
        play = self._play
        command, arguments = play.commands.called_by(valid_line(line))
        try:
            if play.dialogue:
                self._answer_or_run(play.dialogue, line.strip(), command, arguments)
            elif command and not play.reads_as_entry(line):
                self.run(command, arguments)
            else:
                self._take_free_line(line)
        except SleuthError as error:
            # A command comes back only if its words were at fault.
            if isinstance(error, NotationError) or not command:
                play.reply.retype = line
            raise

    def take_tap(self, value: str) -> None:
        """Answer the open question or, with none open, the first one of the next entry."""
        play = self._play
        if not play.dialogue:
            play.must_be_current()
        dialogue = play.dialogue or play.next_dialogue()
        if not (dialogue and (ask := dialogue.ask)):
            raise SleuthError(_("There is no question to answer."))
        self._answer(dialogue, ask.meanings[value] if value in ask.meanings else ask.read(valid_line(value).strip()))

    def run(self, command: Command, arguments: str) -> None:
        """Run a command, on the game as it is in its file."""
        if not command.anytime:
            self._play.must_be_current()
        command.run(arguments)

    def expect(self, typed: str) -> Expected:
        """What fits at the end of a half-typed answer, command or entry."""
        play, dialogue = self._play, self._play.dialogue
        if dialogue and (ask := dialogue.ask):
            return ask.guide(typed) if ask.guide else Expected("")
        name, space, arguments = typed.lstrip().partition(" ")
        command = play.commands.named(name)
        if space and command and not any(play.commands.named(p) is command for p in play.transcript.setup.players):
            usual = Expected(labelled(_(command.usage), _(command.summary)))
            return command.guide(arguments) if command.guide else usual
        expected = play.expect_entry(typed)
        if name and not space:
            names = completing(typed, [command.name for command in play.commands])
            return Expected(expected.what if expected.words or not names else _("command"), [*expected.words, *names])
        return expected

    def _answer_or_run(self, dialogue: Dialogue[Any], line: str, command: Command | None, arguments: str) -> None:
        play = self._play
        if not (ask := dialogue.ask):
            play.start(dialogue)
        elif command and play.at_screen and not arguments and not ask.has_choice(line):
            self.run(command, arguments)
        else:
            try:
                meaning = ask.read(ask.clarify(line, play.at_screen) if ask.clarify else line)
            except SleuthError:
                if play.started and not dialogue.new_game and play.overrides_question(line):
                    self._give_up(dialogue)
                    self._take_free_line(line)
                elif command and play.at_screen:
                    self.run(command, arguments)
                else:
                    raise
            else:
                self._answer(dialogue, meaning)

    def _give_up(self, dialogue: Dialogue[Any]) -> None:
        """Drop a question for an entry typed in its place, saying which of the two is not recorded."""
        self._play.dialogue, reply = None, self._play.reply
        if dialogue.line:
            reply.say(_("Not recorded, since it was left unanswered: {text}", text=quote(dialogue.line)), "warning")
            reply.retype = dialogue.line
        elif dialogue.answers:
            reply.say(_("The answers before this entry were dropped."), "warning")

    def _take_free_line(self, line: str) -> None:
        play = self._play
        play.take_in_outside_changes()
        blank = not line.strip()
        offered = play.next_dialogue()
        ask = offered and offered.ask
        if offered and ask and offered.pressing and (ask.has_choice(line) or (blank and play.at_screen)):
            self._answer(offered, ask.read(line.strip()))
        elif blank and offered and play.at_screen:
            play.start(offered)
        elif content(line):
            try:
                play.enter(line)
            except NotationError as error:
                if near := play.commands.nearest(line):
                    cause = _("{text} is no entry. Did you mean `{usage}`?", text=quote(line), usage=_(near.usage))
                    raise NotationError(cause) from error
                raise

    def _answer(self, dialogue: Dialogue[Any], meaning: object) -> None:
        dialogue.answer(meaning)
        self._play.start(dialogue)
