"""The prompt's loop, and the commands that both games have."""

import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Generic, NamedTuple

from sleuth.cli import output
from sleuth.cli.table import shelf
from sleuth.cli.table.session import AnyTranscript, G, Session
from sleuth.cli.table.terminal import Expected, Terminal, Woken, completing
from sleuth.core.errors import Contradiction, NotationError, SleuthError
from sleuth.core.language import N_, _, languages, speaking
from sleuth.core.names import closest, key, quote, tidy, whole_number
from sleuth.core.transcript import content, valid_line


class Command(NamedTuple):
    """`usage` is the name and then any arguments, which `run` is given as one string."""

    usage: str
    summary: str
    run: Callable[[str], None]

    @property
    def name(self) -> str:
        return _(self.usage).split()[0]


def _unless_ctrl_c(event: "sys.UnraisableHookArgs") -> None:
    """A Ctrl-C that lands inside the garbage collector can't be caught, and Python would print a traceback."""
    if event.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(event)


class Companion(ABC, Generic[G]):
    """A line is an entry if it reads as one, and otherwise a command, so a player may be called Undo."""

    def __init__(self, session: Session[G], terminal: Terminal) -> None:
        self.session = session
        self.terminal = terminal
        self.returned = ""  # What the next prompt starts with.
        self._quitting = self._warned = False
        self._status = ""
        self._loading = threading.Thread(target=self._load, daemon=True)
        self._commands = [
            *self.commands(),
            Command(N_("log"), N_("list the entries"), self._log),
            Command(N_("undo"), N_("take back the last change"), self._undo),
            Command(N_("redo"), N_("make it again"), lambda _rest: self._step(session.redo)),
            Command(N_("edit N"), N_("retype entry N"), self.edit),
            Command(N_("delete N"), N_("remove entry N"), self.delete),
            Command(N_("insert N"), N_("add an entry before entry N"), self._insert),
            Command(N_("save [FILE]"), N_("go on in another file"), self._save),
            Command(N_("hide"), N_("blank the screen"), lambda _rest: terminal.hide()),
            Command(N_("help"), N_("show this"), self._help),
            Command(N_("quit"), N_("leave; the game is saved"), self._quit),
        ]
        self._by_name: dict[str, Command] = {}
        for code in reversed(languages()):
            with speaking(code):
                self._by_name |= {key(command.name): command for command in self._commands}

    # What each game supplies.

    @abstractmethod
    def commands(self) -> list[Command]:
        """The game's own commands."""

    @abstractmethod
    def examples(self) -> list[tuple[str, str]]:
        """Lines to type and what they mean, for `help`."""

    @abstractmethod
    def describe(self, entry: Any, transcript: AnyTranscript) -> str:
        """An entry in the user's language, in a form that can be typed back."""

    @abstractmethod
    def status(self) -> str:
        """The toolbar's first row. It is worked out once after each line."""

    @abstractmethod
    def expect(self, typed: str) -> Expected:
        """What fits next in an entry. It is called at each key, so it must not need the solver."""

    @abstractmethod
    def walk_through(self) -> None:
        """Ask for a turn by questions."""

    @abstractmethod
    def enter(self, line: str) -> None:
        """Record a line that isn't a command."""

    @abstractmethod
    def announce(self, before: G | None) -> None:
        """Say what follows from a change. `before` is None if the game was impossible."""

    def is_entry(self, line: str) -> bool:
        try:
            self.transcript.read(line)
        except NotationError:
            return False
        return True

    def impossible(self, draft: AnyTranscript, error: Contradiction) -> None:
        """Deal with a change that gives an impossible game, or with a file that holds one."""
        raise error

    def drop_draft(self) -> bool:
        """Give up a change that waits to be mended, and say whether there was one."""
        return False

    @property
    def transcript(self) -> AnyTranscript:
        """What `log`, `edit` and the like work on."""
        return self.session.transcript

    # The loop.

    def run(self) -> int:
        """Play until the user leaves, and return the exit code."""
        if self.terminal.interactive:
            sys.unraisablehook = _unless_ctrl_c
        self._greet()
        if self.terminal.interactive:
            self._loading.start()
        else:
            self._guarded(self._look_at_file)
        while not self._quitting:
            self._guarded(self._turn)
        if self._loading.is_alive():
            self._loading.join()
        if self.session.unsaved:
            output.refuse(_("The game is not saved. Here is its text, to copy into a file:"))
            output.say(str(self.session.transcript).replace("\r\n", "\n"))
        return 1 if self.session.unsaved else 0

    def _greet(self) -> None:
        self._warn_if_unsaved()
        if not self.session.unsaved:
            output.say(_("This game is saved in {path}", path=self.session.path), "dim")
        count = len(self.transcript.entries)
        self.list_entries(range(max(1, count - 2), count + 1))
        if self.terminal.interactive:
            output.say(_("Type a turn, or press Enter to be asked. `help` lists the rest."))

    def _load(self) -> None:
        """Load the solver behind the first prompt."""
        try:
            self.session.game  # noqa: B018
            self._status = self.status()
        except SleuthError:
            self.terminal.wake(urgent=True)
        else:
            self.terminal.wake(urgent=False)

    def _look_at_file(self) -> None:
        try:
            self.session.game  # noqa: B018
        except Contradiction as error:
            self.impossible(self.session.transcript, error)

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            try:
                step()
            except SleuthError as error:
                output.refuse(error if error.path else error.cause, wrap=True)
            if self.terminal.interactive and not self._loading.is_alive():
                self._status = ""
                with suppress(SleuthError):
                    self._status = self.status()
        except KeyboardInterrupt:
            self.returned = ""
            self.drop_draft()
            self._quitting = not self.terminal.interactive
        except EOFError:
            self._quit("")

    def _turn(self) -> None:
        default, self.returned = self.returned, ""
        try:
            line = self.terminal.line("> ", default, self._guide, lambda: self._status)
        except Woken:
            self._look_at_file()
            return
        if self._loading.is_alive():
            self._loading.join()
        try:
            self.handle(valid_line(line))
        except SleuthError as error:
            # A command comes back only if its words were at fault.
            if isinstance(error, NotationError) or key(line.strip().partition(" ")[0]) not in self._by_name:
                self.returned = self.returned or line
            raise

    def handle(self, line: str) -> None:
        name, _space, rest = tidy(line).partition(" ")
        command = self._by_name.get(key(name)) if name != "?" else self._by_name["help"]
        if command and not self.is_entry(line) and (not rest or " " in command.usage):
            if command.run not in (self._quit, self._save) and self._take_in_outside_changes():
                raise SleuthError(_("Look at that first, then give the command again."))
            command.run(rest)
            return
        self._take_in_outside_changes()
        if content(line):
            self._enter(line, name, command)
        elif self.terminal.interactive and not name:
            self.walk_through()

    def _enter(self, line: str, name: str, command: Command | None) -> None:
        try:
            self.enter(line)
        except NotationError as error:
            near = command or next((self._by_name[word] for word in closest(name, self._by_name, 0.7)), None)
            if near and len(line.split()) <= 2:
                raise NotationError(
                    _("{text} is no entry. Did you mean `{usage}`?", text=quote(line), usage=_(near.usage))
                ) from error
            raise

    def _guide(self, typed: str) -> Expected:
        name, space, _rest = typed.lstrip().partition(" ")
        expected = self.expect(typed)
        if name and not space:
            names = completing(typed, [command.name for command in self._commands])
            return Expected(expected.what if expected.words else _("command"), [*expected.words, *names])
        if not expected.words and (command := self._by_name.get(key(name))):
            return self.expect_after(command, typed.lstrip().partition(" ")[2])
        return expected

    def expect_after(self, command: Command, typed: str) -> Expected:
        """What fits next in a command's arguments."""
        return Expected(_("{label}: {text}", label=_(command.usage), text=_(command.summary)))

    # Changes.

    def _take_in_outside_changes(self) -> bool:
        before = self.session.transcript
        try:
            if not self.session.refresh():
                return False
        except SleuthError as error:
            error.cause += " " + _("Mend the file, or go on in another with `save FILE`.")
            raise
        output.say(_("Another program changed the file:"), "yellow")
        self._tell_difference(before)
        self._look_at_file()
        return True

    def record(self, *entries: Any) -> None:
        """Add entries as one change, after any that another program has just added."""

        def appended() -> AnyTranscript:
            self._take_in_outside_changes()
            transcript = self.session.transcript
            for entry in entries:
                transcript = transcript.append(entry)
            return transcript

        self._commit(appended)

    def change(self, draft: AnyTranscript) -> None:
        """Make the game read like this, as one change."""

        def unless_overtaken() -> AnyTranscript:
            if self._take_in_outside_changes():
                raise SleuthError(_("Look at that first, then give the command again."))
            return draft

        self._commit(unless_overtaken)

    def _commit(self, make: Callable[[], AnyTranscript]) -> None:
        made: list[tuple[AnyTranscript, G | None, AnyTranscript]] = []

        def noting() -> AnyTranscript:
            draft = make()
            made.append((self.session.transcript, self.game_if_possible(), draft))
            return draft

        try:
            self.session.change(noting)
        except Contradiction as error:
            if not made:
                raise
            self.impossible(made[0][2], error)
        else:
            self._acknowledge(*made[0][:2])

    def _undo(self, _rest: str) -> None:
        if not self.drop_draft():
            self._step(self.session.undo)

    def _step(self, step: Callable[[], None]) -> None:
        before = self.session.transcript, self.game_if_possible()
        try:
            step()
        except Contradiction as error:
            raise SleuthError(_("That would leave an impossible game. {cause}", cause=error.cause)) from error
        self._acknowledge(*before)

    def game_if_possible(self) -> G | None:
        try:
            return self.session.game
        except Contradiction:
            return None

    def _acknowledge(self, transcript: AnyTranscript, game: G | None) -> None:
        self._warn_if_unsaved()
        self._tell_difference(transcript)
        self.announce(game)

    def _warn_if_unsaved(self) -> None:
        self._warned = False
        if self.session.unsaved:
            output.refuse(self.session.unsaved, wrap=True)
            output.refuse(_("The game is still in memory. Keep it with `save FILE`."), wrap=True)

    def _tell_difference(self, old: AnyTranscript) -> None:
        new = self.session.transcript
        for name in new.notation.keys:
            values = [field.value for field in new.fields.get(name, ())]
            if values != [field.value for field in old.fields.get(name, ())]:
                output.say(f"{name}: {'; '.join(values) or '-'}", "bold")
        same = next((n for n, (a, b) in enumerate(zip(old.entries, new.entries, strict=False)) if a != b), None)
        start = min(len(old.entries), len(new.entries)) if same is None else same
        matcher = SequenceMatcher(None, old.entries[start:], new.entries[start:], autojunk=False)
        for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes():
            if tag != "equal":
                for index in range(start + old_from, start + old_to):
                    entry = self.describe(old.entries[index], old)
                    output.say(_("Removed {number}. {entry}", number=index + 1, entry=entry), "yellow")
                for index in range(start + new_from, start + new_to):
                    output.columns([(f"{index + 1}.", self.echo(new.entries[index], new))])

    def echo(self, entry: Any, transcript: AnyTranscript) -> str:
        """An entry as understood, with whatever it leaves unsaid."""
        return self.describe(entry, transcript)

    # The shared commands.

    def list_entries(self, numbers: Iterable[int]) -> None:
        transcript = self.transcript
        output.columns((f"{n}.", self.describe(transcript.entries[n - 1], transcript)) for n in numbers)

    def _log(self, _rest: str) -> None:
        if not self.transcript.entries:
            output.say(_("There are no entries yet."))
        self.list_entries(range(1, len(self.transcript.entries) + 1))

    def _numbered(self, rest: str) -> tuple[int, str]:
        first, _space, entry = rest.partition(" ")
        if (number := whole_number(first.removesuffix("."))) is None:
            raise NotationError(_("Give the entry's number, as `log` lists it."))
        return number, entry

    def _typed_entry(self, number: int, given: str, default: str = "") -> str:
        def read(answer: str) -> str:
            self.transcript.read(answer)
            return answer

        if given:
            return given
        if not self.terminal.interactive:
            raise NotationError(_("Give the new entry after its number, on the same line."))
        return self.terminal.ask(f"{number}.", read, default, self.expect)

    def edit(self, rest: str) -> None:
        number, given = self._numbered(rest)
        transcript = self.transcript
        transcript.line_of(number)
        old = self.describe(transcript.entries[number - 1], transcript)
        self.change(transcript.edit(number, self._typed_entry(number, given, old)))

    def _insert(self, rest: str) -> None:
        number, given = self._numbered(rest)
        if number != len(self.transcript.entries) + 1:
            self.transcript.line_of(number)
        self.change(self.transcript.insert(number, self._typed_entry(number, given)))

    def delete(self, rest: str) -> None:
        number, spare = self._numbered(rest)
        if spare:
            raise NotationError(_("Delete one entry at a time: the others' numbers change."))
        self.change(self.transcript.delete(number))

    def _save(self, rest: str) -> None:
        if rest:
            path = Path(rest.strip("\"'"))
            with suppress(RuntimeError):
                path = path.expanduser()
            self.session.save_as(path)
            shelf.remember_game(self.session)
        elif self.session.unsaved:
            self.session.save()
        self._warn_if_unsaved()
        if not self.session.unsaved:
            output.say(_("This game is saved in {path}", path=self.session.path))

    def _help(self, _rest: str) -> None:
        output.columns((_(command.usage), _(command.summary)) for command in self._commands)
        # The examples come last, so that they stay on a small screen.
        for example, meaning in self.examples():
            output.flow([example, f"({meaning})"])

    def _quit(self, _rest: str) -> None:
        self.drop_draft()
        if self.session.unsaved:
            self.session.save()
        if self.session.unsaved and self.terminal.interactive and not self._warned:
            self._warned = True
            output.refuse(_("The game is not saved. Keep it with `save FILE`, or quit again to leave."), wrap=True)
        else:
            self._quitting = True
