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


def _either(chance: float, then: Callable[[], float], otherwise: Callable[[], float]) -> float:
    return (chance * then() if chance > 0 else 0) + ((1 - chance) * otherwise() if chance < 1 else 0)


def uncovered(state: State, then: Value, *, held: int = 0, among: int = 0) -> float:
    """The value once one more lutin is known, which may be the one that a felt hat is waiting for.

    It is one of `among` lutins, if not of all the unknown ones, and not that of the `held` waiting hat.
    """
    left, unknown, sure, waiting = state
    return _either(
        (waiting - held) / (among or unknown),
        lambda: then((left, unknown - 1, sure + 1, waiting - 1)),
        lambda: then((left, unknown - 1, sure, waiting)),
    )


def _known_share(state: State) -> float:
    """The chance that a hat never felt belongs to a known lutin."""
    left, unknown, sure, waiting = state
    return (left - unknown - sure) / (left - sure - waiting)


class Outlook:
    def __init__(self, rivals: int, recall: int) -> None:
        self._rivals = rivals
        self._recall = recall
        self._values: dict[tuple[State, int], float] = {}

    def after_my_turn(self, state: State) -> float:
        return self._value(state, self._rivals)

    def taking(self, state: State) -> float:
        """The value of taking a known lutin with a hat that the state doesn't count as felt."""
        left, unknown, sure, waiting = state
        return 1 + self.after_my_turn((left - 1, unknown, sure, waiting))

    def guessing(self, state: State, chance: float) -> float:
        """The value of trying an unknown lutin with a waiting hat."""
        left, unknown, sure, waiting = state
        return _either(
            chance if unknown > 1 else 1,
            lambda: 1 + self.after_my_turn((left - 1, unknown - 1, sure, waiting - 1)),
            lambda: uncovered(state, self.after_my_turn, held=1, among=unknown - 1),
        )

    def feeling(self, state: State, known: float | None = None) -> float:
        """The value of feeling a new hat, which belongs to a known lutin with this chance."""
        left, unknown, sure, waiting = state
        usual = _known_share(state)
        holding = (left, unknown, sure, waiting + 1)
        return _either(
            usual if known is None or usual in (0, 1) else known,
            lambda: self.taking(state),
            # Trying a known lutin, which can't fit, shows the rivals nothing new.
            lambda: max(self.guessing(holding, 1 / unknown), self.after_my_turn(holding) if left - unknown > 1 else 0),
        )

    def _value(self, state: State, rivals_to_play: int) -> float:
        if not state[0]:
            return 0
        if (value := self._values.get((state, rivals_to_play))) is None:
            value = self._rival_turn(state, rivals_to_play - 1) if rivals_to_play else self._my_turn(state)
            self._values[state, rivals_to_play] = value
        return value

    def _my_turn(self, state: State) -> float:
        left, unknown, sure, waiting = state
        if sure:
            return self.taking((left, unknown, sure - 1, waiting))
        return max(
            self.feeling(state) if left > unknown + waiting else 0,
            uncovered(state, self.feeling) if unknown else 0,
            self.guessing(state, 1 / unknown) if waiting else 0,
        )

    def _rival_turn(self, state: State, to_follow: int) -> float:
        def then(state: State) -> float:
            return self._value(state, to_follow)

        def holding(state: State, *, known: bool, felt: int) -> float:
            left, unknown, sure, waiting = state
            forgotten = max(0, left - unknown - 1 - self._recall)
            if known:
                right = then((left - 1, unknown, sure - felt, waiting))
                if not forgotten:
                    return right
                wrong = (unknown * uncovered(state, then) if unknown else 0) + (forgotten - 1) * then(state)
                lost = forgotten / (left - unknown)
                return (1 - lost) * right + lost * (right + wrong) / (unknown + forgotten)
            total = then((left - 1, unknown - 1, sure, waiting - felt))
            if unknown > 1:
                total += (unknown - 1) * uncovered(state, then, held=felt, among=unknown - 1)
            return (total + (forgotten * then(state) if forgotten else 0)) / (unknown + forgotten)

        def new_hat(state: State) -> float:
            return _either(
                _known_share(state),
                lambda: holding(state, known=True, felt=0),
                lambda: holding(state, known=False, felt=0),
            )

        left, unknown, sure, waiting = state
        unfelt = left - unknown - sure - waiting
        return (
            (sure * holding(state, known=True, felt=1) if sure else 0)
            + (waiting * holding(state, known=False, felt=1) if waiting else 0)
            + (unfelt * new_hat(state) if unfelt else 0)
            + (unknown * uncovered(state, new_hat) if unknown else 0)
        ) / left


@cache
def outlook(rivals: int, recall: int) -> Outlook:
    return Outlook(rivals, recall)
