"""A practice game behind the scenes: the referee, the bots, and the file that keeps the deal apart from my notes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from sleuth.arena.clue.decision import Answer, Decision
from sleuth.arena.clue.referee import Referee
from sleuth.arena.clue.roster import maker
from sleuth.arena.clue.seat import Seat
from sleuth.clue.model.board import board_of
from sleuth.clue.model.edition import find_edition
from sleuth.clue.model.entries import Entry
from sleuth.clue.model.setup import ENVELOPE
from sleuth.clue.notation.parser import ClueTranscript
from sleuth.core import storage
from sleuth.core.errors import FileError, SleuthError, located
from sleuth.core.language import _
from sleuth.play import shelf

SHELF_KEY = "practice"  # What the last practice game is remembered as.
_FORMAT = "sleuth practice 1"


@dataclass(frozen=True)
class Terms:
    """What a game is dealt from: the seats, the built-in bot in all but mine, the box and the seed."""

    players: int = 4
    against: str = "family"
    edition: str = "simpsons"
    seed: int = 0

    def referee(self) -> Referee:
        """A referee at the start of the game, which is on the board if the box has one with a pawn for everyone."""
        board = board_of(find_edition(self.edition))
        on_board = board is not None and self.players <= len(board.starts)
        return Referee(self.players, seed=self.seed, edition=self.edition, board=on_board)


class PracticeGame:
    """The terms and every answer so far, from which the referee comes to the same position again."""

    def __init__(self, terms: Terms, answers: Iterable[Answer] = ()) -> None:
        self.terms = terms
        self.answers: list[Answer] = []
        self.my_answers = 0
        self._referee = terms.referee()
        self.me = self._referee.players[terms.seed % terms.players]
        self._bots = {player: maker(terms.against)() for player in self._referee.players if player != self.me}
        for answer in answers:
            self.answer(answer)

    @property
    def seat(self) -> Seat:
        """All that I can see."""
        return self._referee.seat(self.me)

    @property
    def entries(self) -> Sequence[Entry]:
        """What I have seen happen."""
        return self.seat.notes.entries

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._referee.due is None

    @property
    def my_decision(self) -> Decision | None:
        """What I must decide, if the game waits for me."""
        due = self._referee.due
        return due if due and due.player == self.me else None

    @property
    def mover(self) -> str | None:
        """Whose turn it is. Who is choosing a card to show is not told, as it betrays that they hold several."""
        due = self._referee.due
        return (due.asker or due.player) if due else None

    @property
    def shown_deal(self) -> Mapping[str, Sequence[str]] | None:
        """Every hand and the envelope, once the game is over."""
        return {**self._referee.hands, ENVELOPE: self._referee.envelope} if self.over else None

    def answer(self, answer: Answer) -> None:
        """Take the decision that is due."""
        mine = self.my_decision is not None
        self._referee.answer(answer)
        self.my_answers += mine
        self.answers.append(answer)

    def after_declining(self) -> Decision | None:
        """What I would decide next if I didn't accuse, or None if that would end my turn."""
        following = PracticeGame(self.terms, [*self.answers, None]).my_decision
        return following if following and following.kind in ("shortcut", "move", "suggest") else None

    def let_bots_play(self, *, one_turn: bool) -> None:
        """Play on until I have a decision or, for `one_turn`, until a turn that I could see is over."""
        seen, mover = len(self.entries), self.mover
        while (due := self._referee.due) and due.player != self.me:
            in_sight = len(self.entries) > seen
            if one_turn and in_sight and not (due.player == mover and due.kind == "accuse"):
                return
            mover = self.mover
            self._let_bot_answer(due)

    def let_bots_show(self) -> None:
        """Finish a round of asking at once: a pause would betray that a bot had several cards to choose from."""
        while (due := self._referee.due) and due.player != self.me and due.kind == "show":
            self._let_bot_answer(due)

    def _let_bot_answer(self, due: Decision) -> None:
        self.answer(due.put_to(self._bots[due.player], self._referee.seat(due.player)))

    def agrees_with(self, notes: ClueTranscript) -> bool:
        """Whether these are my notes of this game, though they may lack its last entries."""
        mine, setup = self.seat.notes, notes.setup
        same_seat = (setup.players, setup.me, set(setup.hand)) == (mine.players, mine.me, set(mine.hand))
        return same_seat and notes.entries == mine.entries[: len(notes.entries)]

    def keep_for(self, notes: Path) -> None:
        """Save the game in the data folder, as the one that goes with this file of notes."""
        kept = {"format": _FORMAT, "terms": asdict(self.terms), "answers": self.answers}
        storage.write(_deal_path(notes), json.dumps(kept))

    @classmethod
    def kept_for(cls, path: Path, notes: ClueTranscript) -> Self:
        """The game that goes with a file, which holds these notes."""
        with located(path=path):
            if not is_practice(path):
                raise FileError(
                    _(
                        "Sleuth has no practice deal for this file. Name a new file to practise, "
                        "or open this one with `sleuth play`."
                    )
                )
            if not (game := cls._read(_deal_path(path))):
                raise FileError(_("This game's deal can't be read. Name a new file to practise."))
            if not game.agrees_with(notes):
                raise FileError(
                    _(
                        "These notes no longer match the practice game. Take back the change, "
                        "or name a new file to practise."
                    )
                )
        return game

    @classmethod
    def _read(cls, path: Path) -> Self | None:
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            kept = json.loads(storage.read(path))
            if kept["format"] == _FORMAT:
                return cls(Terms(**kept["terms"]), kept["answers"])
        return None


def _deal_path(notes: Path) -> Path:
    return shelf.kept_for(notes, "practice").with_suffix(".json")


def is_practice(path: Path) -> bool:
    """Whether a deal is kept for this file."""
    return storage.exists(_deal_path(path))


def shown_deal(path: Path, notes: ClueTranscript) -> Mapping[str, Sequence[str]] | None:
    """Every hand and the envelope, if the file holds the whole of a practice game that is over."""
    with suppress(SleuthError):
        game = PracticeGame.kept_for(path, notes)
        if len(game.entries) == len(notes.entries):
            return game.shown_deal
    return None
