"""Clue in progress: from a line to a recorded entry, and from the game to its view."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from typing_extensions import override

from sleuth.clue.advice.adviser import Advice
from sleuth.clue.advice.showing import choose_card
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.deduction.paper import Paper
from sleuth.clue.model.board import rolls_of
from sleuth.clue.model.edition import KINDS
from sleuth.clue.model.entries import Entry, Suggestion
from sleuth.clue.model.evidence import departed, next_player
from sleuth.clue.notation.loose import Amendment, Incomplete, Outcome, Sure, understand
from sleuth.clue.notation.parser import ClueTranscript
from sleuth.clue.notation.phrases import Phrase
from sleuth.clue.notation.writer import described, written
from sleuth.clue.notebook import Notebook, findings_of
from sleuth.clue.review.ending import Hands
from sleuth.core.errors import Contradiction, NotationError, SleuthError
from sleuth.core.game import judged
from sleuth.core.language import _, labelled
from sleuth.core.names import key, whole_number
from sleuth.core.transcript import content, with_comment_of
from sleuth.play.clue import completion, news, pages, repair, setup_options, setup_questions, wording
from sleuth.play.clue.board_map import board_map
from sleuth.play.clue.enquiries import Enquiries
from sleuth.play.clue.repair import Repair, WayOut
from sleuth.play.clue.review import Reviewing
from sleuth.play.clue.sheet import Sheet, Ticks, sheet_of, sheet_with_odds
from sleuth.play.clue.turn_questions import TurnQuestions
from sleuth.play.commands import Command
from sleuth.play.completion import Expected
from sleuth.play.dialogue import Dialogue, Flow, ask
from sleuth.play.editing import Editing
from sleuth.play.game import Play
from sleuth.play.settings import Level
from sleuth.play.view import Depth, Message, Rival, View


class _ClueEditing(Editing):
    play: "CluePlay"

    def entry_at(self, number: int, given: str, old: Any) -> Flow[Any]:
        """A loose line will do here too. It is read in the game as it stood before this entry."""
        play = self.play
        if not play.at_screen:
            return given
        earlier = play.transcript.prefix(number - 1)
        read = partial(play.understand, transcript=earlier)
        while True:
            outcome = read(given) if given else (yield from ask(self.retyping(number, old), read, play.expect_entry))
            if entry := (yield from play.questions(earlier).settled(outcome)):
                return with_comment_of(given, written(entry, earlier.setup))
            given = ""


class CluePlay(Play[Notebook]):
    """A game of Clue at a real table."""

    kind = Notebook
    editing = _ClueEditing

    roll: int | None = None  # Mine, this turn.
    _repair: Repair | None = None
    _last_line = ""
    _advised: tuple[object, Advice] | None = None

    @override
    def set_up(self, last: ClueTranscript | None, *, rematch: bool = False) -> Flow[ClueTranscript]:
        # Whoever left the last game may not be back for this one.
        rematch = rematch and not (last and departed(last.entries))
        return setup_questions.new_game(last.setup if last else None, rematch=rematch, at_screen=self.at_screen)

    @override
    def finished(self, transcript: ClueTranscript) -> bool:
        return news.over(transcript.setup, transcript.entries)

    @override
    def warm_up(self) -> None:
        # A line in a made-up game loads the solver, and the loose reader's words.
        made_up = Notebook(["Ann", "Ben", "Cleo"])
        made_up.record("Ann asks for Homer with the saxophone in Burns Manor, and Ben shows a card")

    @override
    def own_commands(self) -> list[Command]:
        self.enquiries = Enquiries(self)
        self.reviewing = Reviewing(self)
        return [*self.enquiries.commands(), *self.reviewing.commands()]

    @override
    def examples(self) -> list[tuple[str, str]]:
        setup = self.transcript.setup
        asker, refuter = (key(player) for player in setup.players[:2])
        cards = [completion.handle(setup.edition.of_kind(kind)[0], setup.edition) for kind in KINDS]
        return [
            (" ".join([asker, *cards, refuter]), _("who asked, 3 cards, who refuted")),
            (" ".join([asker, *cards, refuter, cards[0]]), _("and the card shown")),
            (" ".join([asker, *cards, str(Phrase.NOBODY)]), _("no refuter")),
            (" ".join([asker, str(Phrase.ACCUSES), *cards, str(Phrase.WRONG)]), _("an accusation")),
            (" ".join([asker, str(Phrase.HAS), cards[0]]), _("a card seen some other way")),
        ]

    @override
    def describe(self, entry: Entry, transcript: ClueTranscript) -> str:
        return described(entry, transcript.setup)

    @override
    def echo(self, entry: Entry, transcript: ClueTranscript, number: int) -> str:
        shown = wording.as_everyone_saw(entry) if self.veiled else entry
        if shown is None:
            return _("A private note")
        return wording.echo(shown, transcript.setup, transcript.entries[: number - 1])

    @override
    def brief(self, entry: Entry, transcript: ClueTranscript, number: int) -> str | None:
        shown = wording.as_everyone_saw(entry) if self.veiled else entry
        if not isinstance(shown, Suggestion):
            return None
        return wording.brief_round(shown, transcript.setup, transcript.entries[: number - 1])

    @override
    def expect_entry(self, typed: str) -> Expected:
        return completion.expect(typed, self.transcript.setup, self.transcript.entries)

    # What is known, and how much of it may be told.

    @property
    def findings(self) -> Findings:
        """The ticks and odds of the saved game. Raises a `Contradiction` if its entries clash."""
        return findings_of(self.file.game)

    @property
    def helping(self) -> bool:
        """Whether deductions, odds and advice are wanted. Once the game is over, they spoil nothing."""
        return self.settings.level is Level.FULL or self.finished(self.file.transcript)

    @property
    def turn(self) -> str | None:
        """Whose turn it probably is."""
        return self.file.game.turn

    def shown_deal(self) -> Hands | None:
        """Every holder's cards, where a referee has shown them."""
        return None

    def ticks(self, notes: Notebook) -> Ticks:
        """What is ticked in a game, at the level of help chosen."""
        findings = findings_of(notes)
        return findings if self.helping else Paper(findings.setup, findings.entries)

    def advice(self) -> Advice:
        """My best move, given any roll."""
        asked = self.findings, self.roll, self.language
        if not self._advised or self._advised[0] != asked:
            self._advised = asked, self.file.game.advise(roll=self.roll)
        return self._advised[1]

    def sheet(self, depth: Depth = Depth.WHOLE) -> Sheet:
        """The sheet at the level of help chosen, with what the last change ticked."""
        before = self.ticks(self.before) if self.before else None
        if not self.helping:
            return sheet_of(self.ticks(self.file.game), before, _("Only what you saw"))
        if depth < Depth.WHOLE:
            return sheet_of(self.findings, before)
        return sheet_with_odds(self.findings, before, estimate=self.settings.estimate)

    def questions(self, transcript: ClueTranscript) -> TurnQuestions:
        """The questions about an entry that would follow these."""

        def ticks(game: ClueTranscript) -> Ticks | None:
            try:
                return self.ticks(self.file.game if game is self.file.transcript else judged(Notebook, game))
            except Contradiction:
                return None

        def advise_showing(asker: str, cards: Sequence[str]) -> tuple[str, str] | None:
            current = transcript is self.file.transcript and self.game_if_possible()
            return choose_card(self.findings, asker, cards) if current and self.helping and not self.veiled else None

        def advised_cards() -> Sequence[str]:
            # Asking for a turn must not wait for advice, so only what is already worked out is used.
            if not (self._advised and self.helping and not self.veiled and transcript is self.file.transcript):
                return ()
            best = pages.in_order_of_use(self._advised[1])
            return best[0].cards if best else ()

        return TurnQuestions(transcript, ticks, advise_showing, advised_cards, lambda: self.veiled, self.at_screen)

    # Entries.

    def understand(self, line: str, transcript: ClueTranscript) -> Outcome:
        """What a line means after these entries. On a pipe, that is what it would mean to `record`."""
        if self.at_screen:
            return understand(content(line), transcript.setup, transcript.entries)
        return Sure(transcript.read(line))

    @override
    def overrides_question(self, line: str) -> bool:
        try:
            outcome = self.understand(line, self.file.transcript)
        except SleuthError:
            return False
        return isinstance(outcome, Sure) or (isinstance(outcome, Incomplete) and len(outcome.cards) > 1)

    @override
    def enter(self, line: str) -> None:
        transcript = self.file.transcript
        if self.at_screen and (roll := whole_number(content(line))) is not None:
            self._take_roll(roll)
            return
        outcome = self.understand(line, transcript)
        self.drop_draft()
        questions = self.questions(transcript)

        def flow() -> Flow[Entry | None]:
            return (yield from questions.unless_repeated((yield from questions.settled(outcome))))

        if isinstance(outcome, Amendment):
            self.start(Dialogue(flow, partial(self._amend, transcript)))
        else:
            self.start(Dialogue(flow, partial(self._record, line=line), outlasts_changes=True, line=line))

    def _take_roll(self, roll: int) -> None:
        setup, entries = self.file.transcript.setup, self.file.transcript.entries
        if not setup.me or next_player(setup, entries) not in (setup.me, None):
            raise NotationError(
                _("A number alone is your roll, on your turn. `advise {roll}` asks at any time.", roll=roll)
            )
        if roll not in (rolls := rolls_of(setup)):
            raise NotationError(_("The dice make {least} to {most}.", least=min(rolls), most=max(rolls)))
        self.roll = roll
        self.reply.say(_("You rolled {roll}.", roll=roll), "quiet")

    def _record(self, entry: Entry | None, line: str = "") -> None:
        setup = self.file.transcript.setup
        if entry is None:
            self.reply.give_back(line)
            return
        self._last_line = line or described(entry, setup)
        self.record(with_comment_of(line, written(entry, setup)))

    def _amend(self, transcript: ClueTranscript, entry: Entry | None) -> None:
        if entry:
            self.change(transcript.edit(len(transcript.entries), entry))

    @override
    def after_change(self) -> None:
        self._repair = self.roll = self._advised = None
        self.enquiries.forget_hint()

    @override
    def next_dialogue(self) -> Dialogue[Any] | None:
        if self.repair:
            return Dialogue(
                partial(self.repair.ways_out, at_screen=self.at_screen, veiled=self.veiled),
                self._take_way_out,
                pressing=True,
            )
        if not self.at_screen:
            return None
        if self.finished(self.file.transcript):
            return self.reviewing.what_next()
        return Dialogue(self.questions(self.file.transcript).whole_turn, self._record, outlasts_changes=True)

    def mend_setup(self, given: str = "") -> None:
        """Change the setup, by the lines given or else by questions."""
        if given:
            self.change(setup_options.with_lines(self.transcript, given))
        elif self.at_screen:
            self.start(Dialogue(partial(setup_options.mended, self.transcript), self.change))
        else:
            raise NotationError(_("Give the new line too, as in `setup hand: Lisa, Bart, Necklace`."))

    # An impossible game.

    @property
    def repair(self) -> Repair | None:
        """The impossible game that waits to be mended: a change that isn't saved yet, or the file itself."""
        if not self._repair and not self.game_if_possible():
            self._repair = Repair(self.file.transcript, self.file.transcript)
        elif self._repair and self._repair.language != self.language:
            self._repair = replace(self._repair, language=self.language)
        return self._repair

    @property
    @override
    def transcript(self) -> ClueTranscript:
        return self._repair.draft if self._repair else self.file.transcript

    @override
    def impossible(self, draft: ClueTranscript, error: Contradiction) -> None:
        # On a pipe the next line is not an answer to this one, unless the file itself needs mending.
        if not self.at_screen and self.game_if_possible():
            raise error
        self._repair = Repair(self.file.transcript, draft)

    def _take_way_out(self, way: WayOut) -> None:
        if way == repair.MEND_SETUP:
            self.mend_setup()
        elif way == repair.PEEK:
            self.peeking = True
        elif way == repair.RETYPE:
            self.reply.retype, self._repair = self._last_line, None
        elif isinstance(way, str):
            self.drop_draft()
        else:
            self.change(way)

    @override
    def drop_draft(self) -> bool:
        if not (waiting := self._repair) or waiting.draft is waiting.saved:
            return False
        self._repair = None
        if waiting.new_entry:
            entry = self.describe(waiting.draft.entries[-1], waiting.draft)
            self.reply.say(_("Nothing was recorded.") if self.veiled else _("Dropped: {entry}", entry=entry), "warning")
        else:
            self.reply.say(_("Dropped. The game is as it was."), "warning")
        return True

    # The view.

    @override
    def fill(self, view: View) -> View:
        if not (notes := self.game_if_possible()):
            return view
        view = self._with_what_may_be_told(view, notes)
        if self.at_screen and view.board is None:
            # No route was advised, so the map has only the pawns.
            view = replace(view, board=board_map(self.file.transcript.setup, notes.entries))
        return view

    def _with_what_may_be_told(self, view: View, notes: Notebook) -> View:
        findings = findings_of(notes)
        setup, entries = findings.setup, findings.entries
        if self.before is None and entries and self.at_screen and not self.reply.changed:
            self.before = notes.at(len(entries) - 1)
        over, turn = self.finished(self.file.transcript), self.turn
        view = replace(view, turn=turn, ending=tuple(news.ending(findings, self.shown_deal())) if over else ())
        if self.veiled:
            public = [seen for entry in entries if (seen := wording.as_everyone_saw(entry))]
            sheet = sheet_of(Paper(replace(setup, me=None, hand=()), public), None, _("Only what everyone saw"))
            return replace(view, notebook=sheet, advice=self._whose_turn(turn))
        said = news.difference(self.ticks(self.before), self.ticks(notes)) if self.before else []
        if self.before and not over:
            said = [*news.newly_out(self.before.entries, entries), *said]
        if self.helping and not (over and self.at_screen):
            # At a screen, the advice says where to accuse.
            said += news.solved(findings)[: 1 if self.at_screen else None]
        view = replace(view, news=tuple(said), notebook=self.sheet(view.depth) if self.at_screen else None)
        if over or self._repair or not self.at_screen:
            return view
        if not self.helping:
            return replace(view, advice=self.enquiries.nudge() or self._whose_turn(turn))
        if setup.me and turn in (setup.me, None):
            view = replace(view, rolls=tuple(rolls_of(setup)))
        if view.depth < Depth.WHOLE:
            return view
        if self.settings.estimate:
            view = replace(view, news=(*view.news, *pages.disagreement(findings)))
        rivals = tuple(Rival(player, chance) for player, chance in self.advice().rivals.items())
        board = board_map(setup, entries, self.advice().route, self.roll)
        return replace(view, advice=self._advice_line(turn), rivals=rivals, board=board)

    def _whose_turn(self, turn: str | None) -> Message | None:
        if turn is None:
            return None
        return Message(_("Your turn.") if turn == self.transcript.setup.me else _("{player} to play.", player=turn))

    def _advice_line(self, turn: str | None) -> Message | None:
        """The advice if I have something to decide, and otherwise whose turn it is, with any warning."""
        me, advised = self.transcript.setup.me, self.advice()
        last = self.transcript.entries[-1:]
        just_asked = any(isinstance(entry, Suggestion) and entry.player == me for entry in last)
        if advised.accuse and (just_asked or turn == me):
            return Message(advised.headline, "urgent")
        if me and turn == me:
            return Message(f"{_('Your turn.')} {advised.headline}", "good")
        if turn is None:
            return Message(labelled(_("If you start"), advised.headline), "quiet") if me else None
        waiting = _("{player} to play.", player=turn)
        return Message(f"{waiting} {advised.warnings[0]}", "warning") if advised.warnings else Message(waiting)
