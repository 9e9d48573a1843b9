"""Whom a line's names and pronouns stand for."""

from collections.abc import Collection, Sequence

from sleuth.clue.model.setup import ENVELOPE, FACE_DOWN, Setup
from sleuth.clue.notation.loose.clauses import Clause
from sleuth.clue.notation.loose.labels import Doubt, Doubts, Label, Role

_PILES = {Role.ENVELOPE: ENVELOPE, Role.FACE_DOWN: FACE_DOWN}


class Cast:
    """The people in one reading of a line. Those `gone` have left the table."""

    def __init__(self, setup: Setup, gone: Collection[str], clauses: Sequence[Clause], doubts: Doubts) -> None:
        self.setup = setup
        self.gone = gone
        self._labels = [label for clause in clauses for label in clause.labels]
        self._doubts = doubts

    def player(self, label: Label) -> str | None:
        """The player that a word stands for. If there is none, that is a doubt."""
        if label.role is Role.PLAYER:
            return label.value
        if label.role in (Role.HE, Role.HIM) and (named := self._named_before(label)):
            return named
        if label.role in (Role.ME, Role.TO_ME) and self.setup.me:
            return self.setup.me
        self._doubts.add(Doubt.AMBIGUOUS, label)
        return self.setup.me if label.role is Role.YOU else None

    def holder(self, label: Label) -> str | None:
        """As `player`, but it may be a pile."""
        pile = _PILES.get(label.role)
        return pile if pile in self.setup.holders else self.player(label)

    def _named_before(self, pronoun: Label) -> str | None:
        place = next(place for place, label in enumerate(self._labels) if label is pronoun)
        return next((label.value for label in reversed(self._labels[:place]) if label.role is Role.PLAYER), None)
