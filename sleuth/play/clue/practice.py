"""A game of Clue against bots: the usual game in progress, with a referee who writes the entries."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from typing_extensions import override

from sleuth.arena.clue.bots import Advised, advice_on_rolling
from sleuth.clue.advice.adviser import Advice
from sleuth.clue.advice.showing import choose_card
from sleuth.clue.notation.parser import ClueTranscript
from sleuth.clue.review.ending import Hands
from sleuth.core.errors import FileError, NotationError, SleuthError
from sleuth.core.game import transcript_of
from sleuth.core.language import N_, _, all_of
from sleuth.core.transcript import content
from sleuth.play.clue import practice_questions
from sleuth.play.clue.play import CluePlay
from sleuth.play.clue.practice_game import SHELF_KEY, PracticeGame, Terms
from sleuth.play.clue.practice_questions import Answers, DecisionQuestions
from sleuth.play.commands import Command, Commands
from sleuth.play.completion import Expected
from sleuth.play.dialogue import Dialogue, Flow
from sleuth.play.opening import Opened
from sleuth.play.view import Message, View

_SEEDS = 10**9
_STANDS = N_("In practice, a move stands once it is played.")
# The referee alone writes the entries. Taking one back after seeing a card would be a peek.
_REWRITING = ("redo", "edit", "delete", "insert", "restore", "setup", "hands")


class PracticePlay(CluePlay):
    """At a screen, the bots play one turn at each `advance`. On a pipe they play at once, and the end closes it."""

    def __init__(
        self,
        path: Path | None = None,
        *,
        players: int | None = None,
        against: str | None = None,
        edition: str | None = None,
        seed: int | None = None,
        at_screen: bool = True,
        lang: str | None = None,
        offer_last: bool = True,
    ) -> None:
        """Resume the game in the file, or else deal one. With no terms given, a person is asked for them."""
        terms: dict[str, Any] = {"players": players, "against": against, "edition": edition, "seed": seed}
        self._given = {name: value for name, value in terms.items() if value is not None}
        self._dealt: PracticeGame | None = None  # Just dealt, and not begun yet.
        self._game: PracticeGame | None = None
        self._questions: tuple[object, DecisionQuestions] | None = None
        self._advised_answers: tuple[object, Answers] | None = None
        super().__init__(path, at_screen=at_screen, lang=lang, offer_last=offer_last and at_screen and not self._given)
        self._usual_commands = self.commands
        self.commands = Commands([self._adapted(one) for one in self.commands if one.english_name not in _REWRITING])

    @property
    @override
    def shelf_key(self) -> str:
        return SHELF_KEY

    @override
    def own_commands(self) -> list[Command]:
        return [Command(N_("auto"), N_("take the advised choice"), self._auto), *super().own_commands()]

    def _adapted(self, command: Command) -> Command:
        def save(rest: str) -> None:
            command.run(rest)
            self._keep_deal()

        def undo(_rest: str) -> None:
            if not self.go_back():
                raise SleuthError(_(_STANDS))

        match command.english_name:
            case "save":
                return replace(command, run=save)
            case "undo":
                return replace(command, summary=N_("go back one question"), run=undo)
        return command

    @override
    def examples(self) -> list[tuple[str, str]]:
        return []

    @override
    def expect_entry(self, typed: str) -> Expected:
        if self._game and not (self._game.over or self._game.my_decision):
            return Expected(_("Enter hurries the others"))
        asking = self._questions and self._questions[0] == self._position()
        ask = self._questions and asking and Dialogue(self._questions[1].flow, self._decide).ask
        return ask.guide(typed) if ask and ask.guide else Expected("")

    # Dealing and resuming.

    @override
    def set_up(self, last: ClueTranscript | None, *, rematch: bool = False) -> Flow[ClueTranscript]:
        if rematch:
            terms = replace(self.game.terms, seed=self.game.terms.seed + 1)
        else:
            terms = Terms(**{"seed": secrets.randbelow(_SEEDS), **self._given})
            if self.at_screen and not self._given:
                terms = yield from practice_questions.terms(terms)
        self._dealt = PracticeGame(terms)
        return transcript_of(self._dealt.seat.notes)

    @override
    def begin(self, opened: Opened) -> None:
        dealt, self._dealt = self._dealt, None
        game = dealt or PracticeGame.kept_for(opened.path or Path(), opened.transcript)
        self._game = game
        super().begin(opened)
        others = [player for player in game.seat.notes.players if player != game.me]
        self.reply.say(
            _("You are {me}, against {others}. `auto` takes the advised choice.", me=game.me, others=all_of(others))
        )
        if not self.at_screen:
            hand = self.transcript.setup.edition.labels(self.transcript.setup.hand)
            self.reply.say(_("You hold {cards}.", cards=all_of(hand)))
        if not dealt and any(getattr(game.terms, name) != value for name, value in self._given.items()):
            self.reply.say(_("This file's game goes on as it was dealt. For other terms, name a new file."), "warning")
        self._play(lambda _game: None)

    @property
    def game(self) -> PracticeGame:
        """The game behind the notes. If another program changed them, it is read again."""
        notes = self.file.transcript
        if not (self._game and self._game.agrees_with(notes)):
            self._game = PracticeGame.kept_for(self.file.path, notes)
        return self._game

    def _keep_deal(self) -> None:
        try:
            self.game.keep_for(self.file.path)
        except FileError as error:
            self.reply.say(_("The deal isn't saved, so this game can't be resumed. {cause}", cause=error), "warning")

    @override
    def finished(self, transcript: ClueTranscript) -> bool:
        # The referee also ends a game that drags on, which no entry says.
        called_off = self._game and self._game.over and transcript.entries == self._game.entries
        return bool(called_off) or super().finished(transcript)

    @override
    def shown_deal(self) -> Hands | None:
        return self.game.shown_deal

    # Moves.

    def _play(self, act: Callable[[PracticeGame], None]) -> None:
        """Act on the game, and note what I saw. The deal is saved first, since it can give the notes again."""
        with self.file.held():
            self.must_be_current()
            game = self.game
            act(game)
            if not self.at_screen:
                game.let_bots_play(one_turn=False)
            self._keep_deal()
            if unnoted := game.entries[len(self.file.transcript.entries) :]:
                self.record(*unnoted)
        if game.over:
            self.closed = not self.at_screen
            self.reviewing.show()

    @override
    def step(self) -> None:
        if not (self.game.over or self.game.my_decision):
            self._play(lambda game: game.let_bots_play(one_turn=True))

    def _decide(self, answers: Answers) -> None:
        def give(game: PracticeGame) -> None:
            for answer in answers:
                game.answer(answer)
            game.let_bots_show()

        self.dialogue = None
        self._play(give)

    def _auto(self, _rest: str) -> None:
        if self.game.over:
            raise SleuthError(_("The game is over."))
        if self.game.my_decision:
            self._decide(self._advice_as_answers())
        else:
            self._play(lambda game: game.let_bots_play(one_turn=False))

    @override
    def send(self, line: str) -> View:
        if not line.strip() and self._game and not (self._game.over or self._game.my_decision or self.dialogue):
            return self.advance()
        # No line is an entry here, so a command is one even halfway through a question, and on a pipe.
        command, arguments = self.commands.called_by(line)
        return self.command(command.name, arguments) if command and self.started else super().send(line)

    @override
    def enter(self, line: str) -> None:
        if self._usual_commands.called_by(line)[0]:
            raise SleuthError(_(_STANDS))
        if not ((dialogue := self.next_dialogue()) and dialogue.ask):
            raise NotationError(_("The others are playing. `auto` skips to your next choice."))
        dialogue.answer(dialogue.ask.read(content(line)))
        self.start(dialogue)

    @override
    def next_dialogue(self) -> Dialogue[Any] | None:
        if self.game.over:
            return super().next_dialogue()
        return Dialogue(self._asking().flow, self._decide, pressing=True) if self.game.my_decision else None

    def _position(self) -> object:
        return self._game, self._game and len(self._game.answers)

    def _asking(self) -> DecisionQuestions:
        game, due = self.game, self.game.my_decision
        assert due
        if not self._questions or self._questions[0] != self._position():
            seat, following = game.seat, game.after_declining() if due.kind == "accuse" else None
            here = seat.rooms[0] if len(seat.rooms) == 1 else None
            questions = DecisionQuestions(self.transcript.setup.edition, due, following, here, seat.distances, None)
            self._questions = self._position(), questions
        wanted = self.at_screen and self.helping and not self.veiled
        return replace(self._questions[1], advised=self._advice_as_answers() if wanted else None)

    def _advice_as_answers(self) -> Answers:
        """What the advice would answer now and, if that is not to accuse, next in the same question."""
        game, due = self.game, self.game.my_decision
        assert due
        if not self._advised_answers or self._advised_answers[0] != self._position():
            answers = [due.put_to(Advised(), game.seat)]
            following = game.after_declining() if due.kind == "accuse" and answers == [None] else None
            # A roll is not to be known before it is chosen.
            if following and following.kind != "move":
                answers.append(following.put_to(Advised(), game.seat))
            self._advised_answers = self._position(), answers
        return self._advised_answers[1]

    def advice(self) -> Advice:
        """My best move, given my roll or the room that I have entered, which no entry says yet."""
        game, due = self.game, self.game.my_decision
        asked = self._position(), self.language
        if not self._advised or self._advised[0] != asked:
            seat = game.seat
            if due and due.kind == "move":
                advice = advice_on_rolling(seat, due.roll)
            else:
                in_rooms = not seat.notes.pawns or (due and due.kind == "suggest")
                advice = seat.notes.advise(seat.rooms if in_rooms else None)
            self._advised = asked, advice
        return self._advised[1]

    # The view.

    @property
    @override
    def turn(self) -> str | None:
        return self.game.mover

    @override
    def fill(self, view: View) -> View:
        game, view = self.game, super().fill(view)
        waiting = not (game.over or game.my_decision)
        if waiting and view.advice:
            view = replace(
                view, advice=replace(view.advice, text=f"{view.advice.text} {_('You are {me}.', me=game.me)}")
            )
        return replace(view, rolls=(), waiting=waiting)

    def _advice_line(self, turn: str | None) -> Message | None:
        due = self.game.my_decision
        if due and due.kind == "show" and (shown := choose_card(self.findings, due.asker, due.cards)):
            card = self.transcript.setup.edition.label(shown[0])
            return Message(_("Show {card}: {reason}.", card=card, reason=shown[1]), "good")
        if due and due.kind == "suggest" and self.game.seat.notes.pawns:
            question = self.advice().suggestions[0]
            cards = ", ".join(map(self.transcript.setup.edition.short_label, question.cards))
            return Message(f"{_('Suggest {cards}.', cards=cards)} {question.reason}", "good")
        if due and due.kind == "accuse" and not self._asking().following and not self.advice().accuse:
            return Message(self.advice().reason)
        return super()._advice_line(turn)

    def _stamp(self) -> str:
        # A roll, or a step into a room, changes what a tap does and adds no entry.
        game = self._game
        return super()._stamp() + (f"-{game.my_answers}-{game.my_decision is None:d}" if game else "")
