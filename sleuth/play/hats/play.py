"""The hat game in progress: from a line or a tap to a recorded step, and from the game to its view."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from typing_extensions import override

from sleuth.core.errors import Contradiction, SleuthError
from sleuth.core.language import _
from sleuth.core.transcript import content
from sleuth.hats import Advice, Circle, Entry, Hint, Lift, Mix, Outcome, Swap, Try
from sleuth.hats.circle import position_of
from sleuth.hats.notation import lines, look_alikes
from sleuth.hats.notation.loose import PlaceMissing, read_afterthought
from sleuth.hats.notation.short import Reading, Readings
from sleuth.play import shelf
from sleuth.play.commands import Command
from sleuth.play.completion import Expected
from sleuth.play.dialogue import Dialogue, Flow, Option, choose
from sleuth.play.game import Play
from sleuth.play.hats import completion, repair, setup_questions, wording
from sleuth.play.hats.editing import HatEditing
from sleuth.play.hats.ring import Ring, scores_text
from sleuth.play.hats.ring_making import deduced_ring, marked, noted_ring, public_ring
from sleuth.play.hats.setup_questions import HatTranscript
from sleuth.play.hats.table_commands import TableCommands
from sleuth.play.hats.turn_questions import Aside, TurnQuestions
from sleuth.play.settings import Level
from sleuth.play.view import Message, Question, View

_TEXTURES_OF_THE_BOX = "hat textures"


class HatPlay(Play[Circle]):
    """A game of Désordre total ! at a real table. `lutins` is how many a new game has, if not the usual number."""

    kind = Circle
    editing = HatEditing

    def __init__(
        self,
        path: Path | None = None,
        *,
        lutins: int | None = None,
        at_screen: bool = True,
        lang: str | None = None,
        offer_last: bool = True,
    ) -> None:
        self.instead: str | None = None  # Who lifts next, after a skipped turn.
        self._lutins = lutins
        self._by_questions = False  # The last step was given by questions, so the next is asked for too.
        self._last_line = ""
        self._advised: tuple[Circle, Advice] | None = None
        self._remembered: list[str] = []
        self._table = TableCommands(self)
        super().__init__(path, at_screen=at_screen, lang=lang, offer_last=offer_last)

    @override
    def set_up(self, last: HatTranscript | None, *, rematch: bool = False) -> Flow[HatTranscript]:
        setup = last.setup if last else None
        return setup_questions.new_game(setup, self._lutins, rematch=rematch, at_screen=self.at_screen)

    @override
    def finished(self, transcript: HatTranscript) -> bool:
        takes = sum(getattr(entry, "outcome", None) is Outcome.TAKES for entry in transcript.entries)
        return takes >= transcript.setup.lutins

    @override
    def own_commands(self) -> list[Command]:
        return self._table.commands()

    @override
    def examples(self) -> list[tuple[str, str]]:
        out_of_turn = f"{self.transcript.setup.players[-1]} 5", _("out of turn")
        if self.transcript.setup.places_only:
            return [("3", _("a place")), ("3 7 +", _("+ takes, x misses")), out_of_turn]
        return [
            (_("3 fur cork"), _("place, lutin, hat; cork? if unsure")),
            (_("7 cork +"), _("+ takes, x misses")),
            out_of_turn,
            (_("she got it"), _("or say it your own way")),
        ]

    @override
    def describe(self, entry: Entry, transcript: HatTranscript) -> str:
        return wording.describe(entry)

    @override
    def echo(self, entry: Entry, transcript: HatTranscript, number: int) -> str:
        if self.veiled and not isinstance(entry, Swap | Mix) and entry.outcome in (None, Outcome.PASSES):
            entry = replace(entry, hat=None)
        return wording.describe(entry)

    @override
    def setup_change(self, name: str, values: Sequence[str]) -> str:
        setup = self.file.transcript.setup
        # A merge that was just taken back leaves an older one last, which is no news.
        unmerged = name == "rename" and self.before and len(values) < len(position_of(self.before).setup.renames)
        words = setup_questions.in_words(name, setup) if self.at_screen and not unmerged else None
        return words or super().setup_change(name, values)

    @override
    def expect_entry(self, typed: str) -> Expected:
        circle = self.game_if_possible()
        return completion.expect(typed, circle) if circle else Expected("")

    # What is known, and how much of it may be told.

    @property
    def circle(self) -> Circle:
        """The saved game. If its entries clash, the refusal says how to mend them."""
        try:
            return self.file.game
        except Contradiction as error:
            refusal = SleuthError(
                _("{cause} Mend the game with `log`, `edit N` or `delete N`.", cause=error.cause), line=error.line
            )
            refusal.path = str(self.file.path)
            raise refusal from error

    @property
    def helping(self) -> bool:
        """Whether deductions, odds and advice are wanted."""
        return self.settings.level is Level.FULL

    def _player(self) -> str | None:
        """Whose step the screen is waiting for. A typist needn't say that a second lutin went unclaimed."""
        circle = self.circle
        look = position_of(circle).open
        claim_due = look and (self._by_questions or wording.sure_claim(circle) or self._worth_my_claim())
        return self.instead or (look.player if look and claim_due else circle.turn)

    def _worth_my_claim(self) -> bool:
        look = position_of(self.circle).open
        return bool(look and look.player == self.circle.me and self.circle.chance(look.lifted, look.lutin))

    def _advice(self) -> Advice | None:
        """My next step, if it is due and may be shown."""
        circle = self.circle
        due = circle.me and not circle.over and self._player() == circle.me
        if not (due and self.helping and not self.veiled):
            return None
        # One view needs it for the circle, the advice line and the question. A change makes a new circle.
        if not self._advised or self._advised[0] is not circle:
            self._advised = circle, circle.advise()
        return self._advised[1]

    def standing_hint(self) -> Hint | None:
        """The hint that the player whose turn it is gets unasked."""
        circle, player = self.circle, self._player()
        if not (self.at_screen and player in circle.hints and player == (self.instead or circle.turn)):
            return None
        hint = circle.hint(player)
        # A hint for a second lutin would lead the child away from a pair that is already there.
        return hint if hint.places and not wording.sure_claim(circle) else None

    def ring(self, *, veiled: bool) -> Ring:
        """The circle at the level of help chosen, with what the last change did and what is advised or hinted."""

        def drawn(circle: Circle) -> Ring:
            if veiled:
                return public_ring(circle)
            return deduced_ring(circle) if self.helping else noted_ring(circle)

        if not self.at_screen:
            return drawn(self.circle)
        advice, hint = self._advice(), self._table.hint or self.standing_hint()
        return marked(
            drawn(self.circle),
            before=drawn(self.before) if self.before else None,
            advised=advice.place if advice and advice.step != "pass" else None,
            hinted=hint.places if hint else (),
        )

    # Entries.

    def understand(self, text: str, circle: Circle, player: str | None) -> Readings:
        """What a line may mean. On a pipe there is one reading, and any doubt about its textures is said."""
        position = position_of(circle)
        if self.at_screen:
            return lines.as_meant(text, position, player)
        reading = lines.as_scripted(text, position, player)
        for caution in look_alikes.cautions(reading, position):
            self.reply.say(caution, "warning")
        return Readings((reading,))

    def _questions(self) -> TurnQuestions:
        return TurnQuestions(self.circle, self._advice(), self._remembered)

    def _amends_last_step(self, line: str) -> bool:
        """A texture is often said a moment after its place. If this line is one, add it to that step."""
        transcript = self.transcript
        if not (self.at_screen and transcript.entries and isinstance(step := transcript.entries[-1], Lift | Try)):
            return False
        if amended := read_afterthought(content(line), position_of(self.circle), step):
            self.change(transcript.edit(len(transcript.entries), amended))
        return bool(amended)

    @override
    def enter(self, line: str) -> None:
        if self._amends_last_step(line):
            return
        try:
            readings = self.understand(content(line), self.circle, self.instead)
        except PlaceMissing as missing:
            if not self.at_screen:
                raise
            self.start(Dialogue(partial(self._questions().next_step, missing.player), self._take_answer))
            return
        if self.at_screen:
            flow = partial(self._questions().after_any_missed_claim, readings)
            self.start(Dialogue(flow, partial(self._record, line=line), line=line))
        else:
            self._record(readings.options[0], line)

    def _record(self, reading: Reading, line: str) -> None:
        if reading:
            self._last_line, self._by_questions = line, not line
            self.record(*lines.written(reading, line))
        else:
            self.reply.give_back(line)

    def _take_answer(self, answer: Reading | Aside) -> None:
        if isinstance(answer, Aside):
            self.run(answer.command)
            return
        self._record(answer, "")

    @override
    def after_change(self) -> None:
        self.instead = self._table.hint = None
        self._last_line = ""
        if not self.at_screen:
            return
        # The next game is played with the same box, and its textures go by the same words.
        if self.finished(self.file.transcript) and (circle := self.game_if_possible()) and circle.textures:
            shelf.remember(_TEXTURES_OF_THE_BOX, ",".join(circle.textures))
        self._remembered = [word for word in (shelf.recall(_TEXTURES_OF_THE_BOX) or "").split(",") if word]

    @override
    def next_dialogue(self) -> Dialogue[Any] | None:
        if not (self.at_screen and (circle := self.game_if_possible())):
            return None
        if circle.over:
            return Dialogue(self._what_next, lambda act: act(), pressing=True)
        flow = partial(self._questions().next_step, self.instead)
        return Dialogue(flow, self._take_answer, pressing=self._by_questions)

    def _what_next(self) -> Flow[Callable[[], None]]:
        labels = {"rematch": _("Rematch"), "log": _("See the turns")}
        options: list[Option[Callable[[], None]]] = [
            Option(partial(self.run, name), label, value=name) for name, label in labels.items()
        ]
        return choose(Question("ending", _("What next?"), one_key=True), options)

    @override
    def impossible(self, draft: HatTranscript, error: Contradiction) -> None:
        ways = repair.ways_out(draft, error) if self.at_screen else []
        if not ways:
            raise error
        line = self._last_line

        def take(mended: HatTranscript | None) -> None:
            if mended:
                self.change(mended)
            else:
                self.reply.give_back(line)

        def flow() -> Flow[HatTranscript | None]:
            return repair.choice_among(ways, error.cause)

        self.start(Dialogue(flow, take))

    # The view.

    @override
    def fill(self, view: View) -> View:
        circle = self.circle
        view = replace(view, turn=self._player(), ending=tuple(wording.winners(circle)))
        if not self.at_screen:
            return replace(view, news=tuple(self._news_for_a_pipe()) if self.reply.changed else ())
        news = list(wording.moved_hats(self.before, circle)) if self.before else []
        if self.before and self.helping and not self.veiled:
            news += wording.new_sure_pairs(self.before, circle)
        advice = None if circle.over else self._advice_line()
        return replace(view, notebook=self.ring(veiled=self.veiled), news=tuple(news), advice=advice)

    def _news_for_a_pipe(self) -> list[Message]:
        circle, news = self.circle, []
        if self.before is None or circle.scores != self.before.scores:
            news.append(Message(scores_text(circle.scores)))
        if advice := self._advice():
            news.append(Message(wording.advice_text(advice, circle), "strong"))
        return news

    def _advice_line(self) -> Message:
        circle, player = self.circle, self._player()
        if advice := self._advice():
            return Message(wording.advice_text(advice, circle), "urgent" if advice.chance == 1 else "good")
        if not self._table.hint and (hint := self.standing_hint()):
            return Message(wording.hint_text(hint), "strong")
        if self.instead:
            return Message(_("{player} to lift", player=self.instead))
        findable = circle.in_hand in circle.sure_pairs if circle.in_hand else circle.sure_pairs
        if player == circle.me == circle.turn and self.settings.level is Level.HINTS and findable and not self.veiled:
            return Message(_("There is a sure pair to find. `hint` helps."), "good")
        if (look := position_of(circle).open) and look.second and look.player == player:
            return Message(_("{player} tries the hat on lutin {place}", player=player, place=look.lutin))
        return Message(wording.whose_step(circle))

    def _stamp(self) -> str:
        # A skip changes whose step a place is, and leaves no trace in the file.
        seat = self.transcript.setup.players.index(self.instead) if self.instead else ""
        return f"{super()._stamp()}{seat}"
