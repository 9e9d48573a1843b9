"""How many more pairs a player can expect, in a simpler game that is small enough to solve.

The simpler game forgets which lutin is which, and keeps only the counts in a `State`. The player
remembers everything and plays best. Each rival lifts at random, goes to the right lutin if it is among
the few that the rival recalls, and otherwise tries one that the rival doesn't recall.
"""

from collections.abc import Callable
from functools import cache

# Lutins in play; those whose texture is unknown; felt hats whose lutin is known; felt hats whose lutin is not.
State = tuple[int, int, int, int]
Value = Callable[[State], float]


def uncovered(state: State, then: Value, held: int = 0, spared: int = 0) -> float:
    """The value once one more lutin is known, which may be the one that a felt hat is waiting for.

    It is not the `spared` lutin, if any, which belongs to the hat in hand: `held` is 1 if that hat is a waiting one.
    """
    left, unknown, sure, waiting = state
    match = (waiting - held) / (unknown - spared)
    value = match * then((left, unknown - 1, sure + 1, waiting - 1)) if match else 0
    return value + (1 - match) * then((left, unknown - 1, sure, waiting)) if match < 1 else value


def _known_share(state: State) -> float:
    """The chance that a hat never felt belongs to a known lutin."""
    left, unknown, sure, waiting = state
    return (left - unknown - sure) / (left - sure - waiting)


def _rival(recall: int, then: Value) -> Value:
    """The value before a rival's turn, given the value after it."""

    def to_known(state: State, felt: int) -> float:
        left, unknown, sure, waiting = state
        right = then((left - 1, unknown, sure - felt, waiting))
        if (forgotten := left - unknown - 1 - recall) <= 0:
            return right
        wrong = (unknown * uncovered(state, then) if unknown else 0) + (forgotten - 1) * then(state)
        lost = forgotten / (left - unknown)
        return (1 - lost) * right + lost * (right + wrong) / (unknown + forgotten)

    def to_unknown(state: State, felt: int) -> float:
        left, unknown, sure, waiting = state
        total = then((left - 1, unknown - 1, sure, waiting - felt))
        if unknown > 1:
            total += (unknown - 1) * uncovered(state, then, felt, 1)
        if (forgotten := left - unknown - 1 - recall) <= 0:
            return total / unknown
        return (total + forgotten * then(state)) / (unknown + forgotten)

    @cache
    def new_hat(state: State) -> float:
        known = _known_share(state)
        return (known * to_known(state, 0) if known else 0) + ((1 - known) * to_unknown(state, 0) if known < 1 else 0)

    @cache
    def turn(state: State) -> float:
        left, unknown, sure, waiting = state
        unfelt = left - unknown - sure - waiting
        total = (
            (sure * to_known(state, 1) if sure else 0)
            + (waiting * to_unknown(state, 1) if waiting else 0)
            + (unfelt * new_hat(state) if unfelt else 0)
            + (unknown * uncovered(state, new_hat) if unknown else 0)
        )
        return total / left if left else 0

    return turn


class Outlook:
    def __init__(self, rivals: int, recall: int) -> None:
        self._usual_feeling: Value = cache(self.feeling)
        self.after_my_turn: Value = cache(self._my_turn)
        for _seat in range(rivals):
            self.after_my_turn = _rival(recall, self.after_my_turn)

    def guessing(self, state: State, chance: float) -> float:
        """The value of trying an unknown lutin with a waiting hat, which fits it with this chance."""
        left, unknown, sure, waiting = state
        right = 1 + self.after_my_turn((left - 1, unknown - 1, sure, waiting - 1))
        return chance * right + (1 - chance) * uncovered(state, self.after_my_turn, 1, 1) if unknown > 1 else right

    def feeling(self, state: State, known: float | None = None) -> float:
        """The value of feeling a new hat, which belongs to a known lutin with this chance."""
        left, unknown, sure, waiting = state
        usual = _known_share(state)
        known = usual if known is None or usual in (0, 1) else known
        value = known * (1 + self.after_my_turn((left - 1, unknown, sure, waiting))) if known else 0
        if known >= 1:
            return value
        holding = (left, unknown, sure, waiting + 1)
        # Trying a known lutin, which can't fit, shows the rivals nothing new.
        blank = self.after_my_turn(holding) if left - unknown > 1 else 0
        return value + (1 - known) * max(self.guessing(holding, 1 / unknown), blank)

    def _my_turn(self, state: State) -> float:
        left, unknown, sure, waiting = state
        if sure:
            return 1 + self.after_my_turn((left - 1, unknown, sure - 1, waiting))
        return max(
            self._usual_feeling(state) if left > unknown + waiting else 0,
            uncovered(state, self._usual_feeling) if unknown else 0,
            self.guessing(state, 1 / unknown) if waiting else 0,
        )


@cache
def outlook(rivals: int, recall: int) -> Outlook:
    return Outlook(rivals, recall)
