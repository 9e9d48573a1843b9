"""The hat game at the table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NoReturn

from sleuth.cli import output
from sleuth.cli.hats import drawing, guide, steps, typos, wording
from sleuth.cli.hats.questions import Interview
from sleuth.cli.table.companion import Command, Companion
from sleuth.cli.table.session import AnyTranscript
from sleuth.cli.table.terminal import Expected, completing
from sleuth.core.errors import Contradiction, NotationError
from sleuth.core.language import N_, _
from sleuth.core.names import quote
from sleuth.hats import Circle, Claim, Entry, Lift, Mix, Outcome, Swap, Try
from sleuth.hats.circle import merged
from sleuth.hats.model.textures import vocabulary
from sleuth.hats.notation.parser import read_accident


def finished(transcript: AnyTranscript) -> bool:
    takes = sum(getattr(entry, "outcome", None) is Outcome.TAKES for entry in transcript.entries)
    return bool(takes >= transcript.setup.lutins)


def _rest_of_turn(entries: Sequence[Entry], number: int) -> list[int]:
    """The numbers of the later entries that make no sense without this one."""
    entry, later = entries[number - 1], []
    for n, follower in enumerate(entries[number:] if isinstance(entry, Lift | Try) else (), number + 1):
        if isinstance(follower, Lift):
            break
        if isinstance(follower, Try | Claim):
            later.append(n)
    return later


class HatCompanion(Companion[Circle]):
    _instead: str | None = None  # Who lifts next, after a skipped turn.
    _asking = False

    @property
    def _circle(self) -> Circle:
        try:
            return self.session.game
        except Contradiction as error:
            self.impossible(self.transcript, error)

    def commands(self) -> list[Command]:
        return [
            Command(N_("show"), N_("draw the circle"), lambda _rest: drawing.draw_circle(self._circle)),
            Command(N_("odds"), N_("every hat's chances"), lambda _rest: drawing.draw_odds(self._circle)),
            Command(N_("advise"), N_("what to do next"), lambda _rest: self._advise()),
            Command(N_("hint [PLAYER]"), N_("a nudge for a child"), self._hint),
            Command(N_("skip"), N_("go to the next player"), self._skip),
            Command(N_("swap A B"), N_("two hats changed places"), partial(self._accident, Swap)),
            Command(N_("mix A B..."), N_("hats got mixed up"), partial(self._accident, Mix)),
            Command(N_("merge OLD = NEW"), N_("two words, one texture"), self._merge),
        ]

    def examples(self) -> list[tuple[str, str]]:
        return [
            (_("3 fur cork"), _("place, lutin, hat; cork? if unsure")),
            (_("7 cork +"), _("+ takes, x misses")),
            (f"{self.transcript.setup.players[-1]} 5", _("out of turn")),
        ]

    def describe(self, entry: Entry, transcript: AnyTranscript) -> str:
        return wording.describe(entry)

    def status(self) -> str:
        step = _("{player} to lift", player=self._instead) if self._instead else wording.next_step(self._circle)
        return f"{step} | {drawing.scores(self._circle)}"

    def expect(self, typed: str) -> Expected:
        try:
            return guide.expect(typed, self._circle)
        except Contradiction:
            return Expected("")

    def expect_after(self, command: Command, typed: str) -> Expected:
        setup, usual = self.transcript.setup, super().expect_after(command, typed)
        if command.run == self._merge:
            return Expected(_(command.usage), completing(typed, vocabulary(setup, self.transcript.entries).names()))
        return Expected(_(command.usage), completing(typed, setup.players)) if command.run == self._hint else usual

    def impossible(self, draft: AnyTranscript, error: Contradiction) -> NoReturn:
        if draft is self.transcript:
            error.cause = _("{cause} Mend the game with `log`, `edit N` or `delete N`.", cause=error.cause)
            error.path = str(self.session.path)
        raise error

    # Recording.

    def _pick(self, readings: Sequence[Entry], usual: bool) -> Entry:
        if not self.terminal.interactive:
            return steps.unasked(readings, usual)
        options = [wording.describe(reading).partition(": ")[2] for reading in readings]
        return readings[self.terminal.choose(_("Which do you mean?"), options, 0 if usual else None)]

    def _spellchecked(self, entries: list[Entry], circle: Circle) -> list[Entry]:
        if not self.terminal.interactive:
            typos.warn(entries, circle)
            return entries
        for word in typos.new_words(entries, circle):
            for name in typos.look_alikes(word, entries, circle):
                if self.terminal.confirm(_("{word} is new. Do you mean {name}?", word=quote(word), name=quote(name))):
                    entries = typos.respelt(entries, word, name, circle)
                    break
        return entries

    def _catch_up_on_claim(self, line: str) -> None:
        """A pair that was sure is rarely left standing: more likely, its `takes` was not typed."""
        circle = self._circle
        if not (self.terminal.interactive and (look := wording.sure_claim(circle))):
            return
        moves_on = not isinstance(steps.read_line(line, circle, self._instead, lambda some, _usual: some[0])[0], Claim)
        if moves_on and self.terminal.confirm(_("Did {player} take lutin {n}?", player=look.player, n=look.lutin)):
            self.record(Claim(look.player, Outcome.TAKES))

    def enter(self, line: str) -> None:
        self._catch_up_on_claim(line)
        circle = self._circle
        *first, last = self._spellchecked(steps.read_line(line, circle, self._instead, self._pick), circle)
        self.record(*first, steps.with_comment(last, line))

    def walk_through(self) -> None:
        def record(entry: Entry) -> None:
            try:
                self.record(*self._spellchecked([entry], self._circle))
            except Contradiction:
                self.returned = wording.describe(entry)
                raise

        if self._circle.over:
            drawing.tell_scores(self._circle)
        else:
            self._asking = True
            try:
                Interview(self.terminal, lambda: self._circle, record).run(self._instead)
            finally:
                self._asking = False

    def announce(self, before: Circle | None) -> None:
        self._instead = None
        circle = self._circle
        look = circle._position.open
        claim_due = look and (self._asking or wording.sure_claim(circle))
        if self.terminal.interactive and not (circle.in_hand or claim_due):
            drawing.draw_circle(circle)
        elif before is None or circle.scores != before.scores:
            drawing.tell_scores(circle)
        if look and look.player == circle.me:
            if not look.second or circle.chance(look.lifted, look.lutin):
                self._advise()
        elif circle.me and circle.turn == circle.me and not claim_due:
            self._advise()

    def greet(self) -> None:
        """Draw the circle above the first prompt."""
        if self.terminal.interactive:
            with suppress(Contradiction):
                drawing.draw_circle(self._circle)
                if self.transcript.entries and self._circle.me and self._circle.turn == self._circle.me:
                    self._advise()
            if not self.transcript.entries:
                output.say(
                    _("Place 1 is nearest you. A step is a place, the lutin, and any hat you feel: `3 fur cork`.")
                )

    # Commands.

    def _advise(self) -> None:
        output.say(wording.advice_text(self._circle.advise(), self._circle), "bold")

    def _hint(self, rest: str) -> None:
        output.say(wording.hint_text(self._circle.hint(rest or self._instead)), "bold")

    def _skip(self, _rest: str) -> None:
        player = self._circle._player(self._instead)
        self._instead = self.transcript.setup.after(player)
        output.say(_("{player} to lift", player=self._instead))
        if self._instead == self._circle.me and self._circle.turn != self._circle.me:
            self._advise()

    def _accident(self, kind: type[Swap | Mix], rest: str) -> None:
        self.record(read_accident(kind, rest, self.transcript.setup))

    def _merge(self, rest: str) -> None:
        words = rest.replace(",", "=").split("=") if "=" in rest or "," in rest else rest.split()
        if len(words) != 2:
            raise NotationError(_("Name two textures, as in `merge rough = sandpaper`."))
        self.change(merged(self.transcript, *words))

    def _typed_entry(self, number: int, given: str, default: str = "") -> str:
        """A short step will do here too: it is read in the game as it stood before this entry."""
        old = self.transcript.entries[number - 1] if default else None

        def read(answer: str) -> str:
            try:
                before = Circle._from(self.transcript.prefix(number - 1))
            except Contradiction:
                self.transcript.read(answer)
                return answer
            entries = steps.read_line(answer, before, getattr(old, "player", None), self._pick)
            if len(entries) > 1:
                raise NotationError(_("That is two steps. Give one, as in `3 fur cork`."))
            return steps.with_comment(self._spellchecked(entries, before)[0], answer)

        if given or not self.terminal.interactive:
            return read(super()._typed_entry(number, given, default))
        return self.terminal.ask(f"{number}.", read, default, self.expect)

    def edit(self, rest: str) -> None:
        """Naming another player for a lift gives that player the whole turn."""
        number, given = self._numbered(rest)
        old = self.transcript
        old.line_of(number)
        draft = old.edit(number, self._typed_entry(number, given, wording.describe(old.entries[number - 1])))
        if isinstance(new := draft.entries[number - 1], Lift) and isinstance(old.entries[number - 1], Lift):
            for later in _rest_of_turn(old.entries, number):
                if old.entries[later - 1].player != new.player:
                    draft = draft.edit(later, replace(old.entries[later - 1], player=new.player))
        self.change(draft)

    def delete(self, rest: str) -> None:
        """A step takes the rest of its turn with it."""
        number, spare = self._numbered(rest)
        draft = self.transcript
        draft.line_of(number)
        if spare or not (later := _rest_of_turn(draft.entries, number)):
            super().delete(rest)
            return
        for which in reversed([number, *later]):
            draft = draft.delete(which)
        self.change(draft)
