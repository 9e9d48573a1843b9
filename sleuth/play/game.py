"""The part of a game in progress that both games share: its inputs, its changes and its view."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, Generic

from sleuth.core.errors import Contradiction, NotationError, SleuthError, collecting_warnings
from sleuth.core.game import G, notation_of
from sleuth.core.language import _, language, speaking
from sleuth.core.names import quote
from sleuth.core.transcript import content, valid_line
from sleuth.play import housekeeping
from sleuth.play.commands import Command, Commands
from sleuth.play.completion import Expected
from sleuth.play.dialogue import Dialogue, Flow
from sleuth.play.differences import changed_keys, differences
from sleuth.play.editing import Editing
from sleuth.play.game_file import AnyTranscript, GameFile
from sleuth.play.opening import Opened, Opening
from sleuth.play.reply import Reply
from sleuth.play.routing import Router
from sleuth.play.settings import Settings
from sleuth.play.showing import Showing
from sleuth.play.view import Depth, Line, Message, View


class Play(ABC, Generic[G]):
    """A game in progress. Any thread may call it, and each input gives back a view with the ticks.

    Only a person `at_screen` is asked unforeseen questions: on a pipe, one would swallow the next entry.
    """

    kind: type[G]
    editing: type[Editing] = Editing

    def __init__(
        self, path: Path | None = None, *, at_screen: bool = True, lang: str | None = None, offer_last: bool = True
    ) -> None:
        """Open the file named, or else offer the last game, or else set one up. A bad file raises a `SleuthError`."""
        self.language = lang or language()
        self.at_screen = at_screen
        self.settings = Settings.recalled() if at_screen else Settings()
        self.name = notation_of(self.kind).game
        self.reply = Reply()
        self.closed = False
        self.peeking = False  # Secrets were asked for, and show until the next change.
        self.before: G | None = None  # The game before the last change, if it was possible.
        self.overwritten: AnyTranscript | None = None  # The game before another program dropped some of its entries.
        self._file: GameFile[G] | None = None
        self.dialogue: Dialogue[Any] | None = None  # The questions under way.
        self._new_entries: set[int] = set()
        self._lock = RLock()
        self._router = Router(self)
        self._editing = self.editing(self)
        self._housekeeping = housekeeping.Housekeeping(self)
        shared = (self._editing, Showing(self), self._housekeeping)
        self.commands = Commands([*self.own_commands(), *(one for part in shared for one in part.commands())])
        opening = Opening(notation_of(self.kind), self.set_up, self.finished, at_screen, self.shelf_key)
        with speaking(self.language), self._passing_warnings_on():
            self.start(Dialogue(partial(opening.flow, path, offer_last=offer_last), self.begin))

    # What each game supplies.

    @abstractmethod
    def set_up(self, last: AnyTranscript | None, *, rematch: bool = False) -> Flow[AnyTranscript]:
        """The questions that make a new game. For a `rematch`, the last game's table is kept unasked."""

    @abstractmethod
    def finished(self, transcript: AnyTranscript) -> bool:
        """Whether a game is over. It must not need the solver."""

    @abstractmethod
    def own_commands(self) -> list[Command]:
        """The commands that only this game has."""

    @abstractmethod
    def examples(self) -> list[tuple[str, str]]:
        """Lines to type and what they mean, for `help`."""

    @abstractmethod
    def describe(self, entry: Any, transcript: AnyTranscript) -> str:
        """An entry in the user's language, in a form that can be typed back."""

    def echo(self, entry: Any, transcript: AnyTranscript, number: int) -> str:
        """An entry as the log shows it, with whatever it leaves unsaid."""
        return self.describe(entry, transcript)

    def brief(self, entry: Any, transcript: AnyTranscript, number: int) -> str | None:
        """The same in fewer words, if there is a shorter way to say it."""
        return None

    @abstractmethod
    def expect_entry(self, typed: str) -> Expected:
        """What fits next in an entry. It is called at each key, so it must not need the solver."""

    @abstractmethod
    def enter(self, line: str) -> None:
        """Record a line that isn't a command, or start the questions that it needs."""

    @abstractmethod
    def next_dialogue(self) -> Dialogue[Any] | None:
        """The questions that lead to the next entry, for whoever taps, or presses Enter on an empty line."""

    @abstractmethod
    def fill(self, view: View) -> View:
        """The view with what the game shows: its notebook, turn, advice and so on."""

    def setup_change(self, name: str, values: Sequence[str]) -> str:
        """What to say of a setup key that has these new values."""
        return f"{name}: {'...' if self.veiled else '; '.join(values) or '-'}"

    def after_change(self) -> None:
        """Forget what held only for the game as it was."""

    def impossible(self, draft: AnyTranscript, error: Contradiction) -> None:
        """Deal with a change that gives an impossible game, or with a file that holds one."""
        raise error

    def drop_draft(self) -> bool:
        """Give up a change that waits to be mended, and say whether there was one."""
        return False

    def overrides_question(self, line: str) -> bool:
        """Whether a line that doesn't answer the open question is an entry, for which the question is dropped."""
        return self.reads_as_entry(line)

    def warm_up(self) -> None:
        """Load whatever the first entry will need. A screen may call it from any thread, while it has nothing to do."""

    def step(self) -> None:
        """Let the bots play on, where there are any."""

    @property
    def shelf_key(self) -> str:
        """The name under which the last game of this sort is remembered."""
        return self.name

    @property
    def transcript(self) -> AnyTranscript:
        """What `log`, `edit` and the like work on."""
        return self.file.transcript

    # Inputs.

    def send(self, line: str) -> View:
        """Take a typed line: an entry, a command or an answer."""
        return self._respond(partial(self._router.take_line, line))

    def choose(self, value: str) -> View:
        """Take a tap: the value of one of the question's choices, or those of its picks with commas between."""
        return self._respond(partial(self._router.take_tap, value))

    def command(self, name: str, arguments: str = "") -> View:
        """Run a command, whatever else its name may mean."""
        return self._respond(partial(self.run, name, arguments))

    def back(self) -> View:
        """Close the page, or else go back one question, or else drop what was half entered."""
        return self._respond(self.retreat if self.reply.page is None else lambda: None)

    def cancel(self) -> View:
        """Drop what was half entered, however many questions it took."""
        return self._respond(self.drop_question)

    def advance(self) -> View:
        """Go on with a game whose view is `waiting`."""
        return self._respond(self.step)

    def refresh(self) -> View | None:
        """Look at the file. If another program changed it, or it is gone, give the new view."""
        with self._lock:
            reply, state = self.reply, self._file and (self._file.transcript, self._file.unsaved)
            with speaking(self.language), suppress(SleuthError), self._passing_warnings_on():
                self.reply = Reply()
                self.take_in_outside_changes()
            if self._file and state != (self._file.transcript, self._file.unsaved):
                return self.view(Depth.TICKS)
            self.reply = reply
            return None

    def close(self) -> View:
        """Leave at once, having saved whatever can be."""
        return self._respond(partial(self._housekeeping.leave, insist=True))

    def _respond(self, handle: Callable[[], object]) -> View:
        with self._lock, speaking(self.language):
            self.reply = Reply()
            try:
                with self._passing_warnings_on():
                    handle()
            except SleuthError as error:
                self.reply.refuse(error)
            return self.view(Depth.LOG if self.closed else Depth.TICKS)

    @contextmanager
    def _passing_warnings_on(self) -> Iterator[None]:
        with collecting_warnings() as sentences:
            yield
        self.reply.warnings += sentences

    def reads_as_entry(self, line: str) -> bool:
        """Whether a file would read this line as an entry."""
        try:
            self.transcript.notation.read_entry(content(line), self.transcript.setup)
        except SleuthError:
            return False
        return True

    def run(self, name: str, arguments: str = "") -> None:
        """Run a command as part of the input in hand."""
        if not (command := self.commands.named(name)):
            raise NotationError(_("{text} is not a command. `help` lists them.", text=quote(name)))
        self._router.run(command, valid_line(arguments))

    # Questions.

    def start(self, dialogue: Dialogue[Any]) -> None:
        """Put a dialogue's question to the player or, if it has none left, act on it."""
        if dialogue.ask:
            self.dialogue = dialogue
            return
        self.dialogue = None
        dialogue.conclude()

    def drop_question(self) -> bool:
        """Give up what was half entered, and say whether there was anything. A first setup can't be given up."""
        if not self._file:
            return False
        if not self.dialogue:
            return self.drop_draft()
        self.dialogue = None
        self.reply.say(_("Nothing was recorded."), "warning")
        return True

    def go_back(self) -> bool:
        """Ask the question before the open one again, and say whether there was one."""
        return bool(self.dialogue and self.dialogue.back())

    def retreat(self) -> None:
        """Go back one question or, from the first, drop what was half entered."""
        if not self.go_back():
            self.drop_question()

    def ask_again(self) -> None:
        """Word the open question afresh, once the language or what may be shown has changed."""
        if self.dialogue:
            self.dialogue.replay()

    def adopt(self, settings: Settings) -> None:
        """Play with other settings, now and in later games."""
        self.settings, self.peeking = settings, False
        if self.at_screen:
            settings.remember()
        self.ask_again()

    def speak(self, lang: str) -> None:
        """Go on in another language."""
        with self._lock, speaking(lang):
            if lang != self.language:
                self.language, self.reply = lang, Reply()
                self.ask_again()

    def expect(self, typed: str) -> Expected:
        """What fits at the end of a half-typed line. It never waits for another input to be handled."""
        with speaking(self.language), suppress(SleuthError), collecting_warnings():
            return self._router.expect(typed)
        return Expected("")

    # The file, and changes to it.

    @property
    def started(self) -> bool:
        """Whether there is a game yet."""
        return self._file is not None

    @property
    def file(self) -> GameFile[G]:
        """The game as it is saved."""
        if self._file is None:
            raise SleuthError(_("The game isn't set up yet. Answer the question first."))
        return self._file

    def begin(self, opened: Opened) -> None:
        """Make this the game in progress."""
        self._file = housekeeping.take_up(self, opened)
        self.before = self.overwritten = None
        self._new_entries, self.peeking = set(), False
        if self.settings.discreet:
            self.reply.say(_("Discreet: only what everyone saw is shown. `peek` shows the rest."), "warning")
        self.after_change()

    def game_if_possible(self) -> G | None:
        """The saved game, unless its entries clash."""
        try:
            return self.file.game
        except Contradiction:
            return None

    def take_in_outside_changes(self) -> bool:
        """Follow what another program wrote to the file, and say whether there was anything."""
        old = self.file.transcript
        try:
            if not self.file.refresh():
                return False
        except SleuthError as error:
            error.cause += " " + _("Mend the file, or go on in another with `save FILE`.")
            raise
        if self.dialogue and not self.dialogue.outlasts_changes:
            self.drop_question()
        self.reply.say(_("Another program changed the file."), "warning")
        self.acknowledge(old, None)
        if any(gone for gone, _came in differences(old, self.file.transcript)):
            self.overwritten = old
            self.reply.say(_("If it dropped entries by mistake, `restore` brings them back."), "warning")
        return True

    def must_be_current(self) -> None:
        """Refuse to act on a game that another program has just changed."""
        if self.take_in_outside_changes():
            raise SleuthError(_("Look at that first, then give the command again."))

    def record(self, *entries: Any) -> None:
        """Add entries as one change, after any that another program has just added."""
        with self.file.held():
            self.take_in_outside_changes()
            draft = self.file.transcript
            for entry in entries:
                draft = draft.append(entry)
            self._commit(draft)

    def change(self, draft: AnyTranscript) -> None:
        """Make the game read like this, as one change."""
        with self.file.held():
            self.must_be_current()
            self._commit(draft)

    def _commit(self, draft: AnyTranscript) -> None:
        old, before = self.file.transcript, self.game_if_possible()
        try:
            self.file.change(draft)
        except Contradiction as error:
            self.dialogue = None
            self.impossible(draft, error)
        else:
            self.acknowledge(old, before)

    def acknowledge(self, old: AnyTranscript, before: G | None) -> None:
        """Tell how the game differs from the `old` one, which was `before` once judged."""
        new = self.file.transcript
        if self.dialogue and not self.dialogue.outlasts_changes:
            self.dialogue = None
        self.before, self.reply.changed, self.peeking, self._new_entries = before, True, False, set()
        housekeeping.warn_if_unsaved(self.file, self.reply)
        for name, values in changed_keys(old, new).items():
            self.reply.say(self.setup_change(name, values), "strong")
        for gone, came in differences(old, new):
            for number in gone:
                entry = self.echo(old.entries[number - 1], old, number)
                if came:
                    went = Message(_("Entry {number} was: {entry}", number=number, entry=entry), "quiet")
                else:
                    went = Message(_("Removed {number}. {entry}", number=number, entry=entry), "warning")
                self.reply.echo.append(went)
            for number in came:
                self.reply.echo.append(Message(self.echo(new.entries[number - 1], new, number), label=f"{number}."))
            self._new_entries.update(came)
        self.after_change()

    # The view.

    @property
    def veiled(self) -> bool:
        """Whether secrets are being kept off the screen. A game that is over has none."""
        discreet = self.settings.discreet and not self.peeking
        return discreet and not (self.started and self.finished(self.file.transcript))

    def log(self, numbers: Sequence[int] | None = None) -> tuple[Line, ...]:
        """The entries with these numbers, or all of them."""
        transcript = self.transcript

        def line(number: int) -> Line:
            entry = transcript.entries[number - 1]
            text = self.echo(entry, transcript, number)
            return Line(number, text, self.brief(entry, transcript, number) or text, number in self._new_entries)

        return tuple(map(line, range(1, len(transcript.entries) + 1) if numbers is None else numbers))

    def view(self, depth: Depth = Depth.WHOLE) -> View:
        """The game now, with the reply to the last input."""
        with self._lock, speaking(self.language), collecting_warnings():
            view = View(self.name, self.language, self.settings, depth, "", closed=self.closed)
            dialogue = self.dialogue
            if self._file:
                view = replace(
                    view,
                    path=self._file.path,
                    unsaved=self._file.unsaved.cause if self._file.unsaved else "",
                    can_redo=self._file.can_redo,
                    veiled=self.veiled,
                )
            if self._file and not (dialogue and dialogue.new_game):
                try:
                    if depth > Depth.LOG:
                        view = self.fill(view)
                        dialogue = dialogue or self.next_dialogue()
                except SleuthError as error:
                    self.reply.refuse(error)
                last = len(self.transcript.entries)
                # A pipe never draws the log, and a long game's would slow each line.
                view = replace(view, log=self.log(None if self.at_screen else range(max(1, last - 2), last + 1)))
            return replace(
                view,
                **self.reply.as_view_fields(),
                question=dialogue.ask.question if dialogue and dialogue.ask else None,
                asking=bool(dialogue and (dialogue is self.dialogue or dialogue.pressing)),
                can_go_back=bool(self.dialogue and (self.dialogue.answers or self._file)),
                stamp=self._stamp(),
            )

    def _stamp(self) -> str:
        state: list[object] = [self.transcript, self._file.path] if self._file else []
        if self.dialogue and self.dialogue.ask:
            state += [self.dialogue.ask.question.topic, len(self.dialogue.answers)]
            state += [answer for answer in self.dialogue.answers if isinstance(answer, str | int)]
        return hashlib.sha256(ascii(list(map(str, state))).encode()).hexdigest()[:16]
