"""How many more pairs a player can expect, in a simpler game that is small enough to solve.

The simpler game forgets which lutin is which, and keeps only some `Counts`. In it:

- a lutin is *known* once its texture has been seen, by everybody alike;
- a hat that I have felt is *sure* if its lutin is known, and *waiting* if not. Any other hat is *new*;
- I remember everything, and choose what is worth most;
- a rival lifts at random, goes to the right lutin if the rival recalls it, and otherwise tries at random one that
  the rival doesn't recall.

The *value* of a moment is the number of pairs that I can expect to take from then on. A case that can't happen is
never valued, since its counts would make no sense.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple


class Counts(NamedTuple):
    """The lutins in play, how many of them are unknown, and how many hats are sure or waiting."""

    lutins: int
    unknown: int
    sure: int
    waiting: int

    @property
    def known(self) -> int:
        """How many of the lutins in play have been seen."""
        return self.lutins - self.unknown

    @property
    def new_hat_has_known_lutin(self) -> float:
        """The chance of that: the known lutins that no sure hat belongs to, out of as many lutins as new hats."""
        lutins, unknown, sure, waiting = self
        return (lutins - unknown - sure) / (lutins - sure - waiting)

    def without_known_pair(self, *, felt: bool) -> "Counts":
        """After a known lutin is taken, with a hat that was sure if I had `felt` it."""
        lutins, unknown, sure, waiting = self
        return Counts(lutins - 1, unknown, sure - felt, waiting)

    def without_unknown_pair(self, *, felt: bool) -> "Counts":
        """After an unknown lutin is taken, with a hat that was waiting if I had `felt` it."""
        lutins, unknown, sure, waiting = self
        return Counts(lutins - 1, unknown - 1, sure, waiting - felt)


Value = Callable[[Counts], float]


def _uncovering(counts: Counts, then: Value, awaited: float) -> float:
    """The value of seeing an unknown lutin. With the chance `awaited`, that turns a waiting hat into a sure one."""
    lutins, unknown, sure, waiting = counts
    value = 0.0
    if awaited > 0:
        value += awaited * then(Counts(lutins, unknown - 1, sure + 1, waiting - 1))
    if awaited < 1:
        value += (1 - awaited) * then(Counts(lutins, unknown - 1, sure, waiting))
    return value


def uncovering_any(counts: Counts, then: Value) -> float:
    """The value of seeing one of the unknown lutins, and going on as `then` does."""
    return _uncovering(counts, then, counts.waiting / counts.unknown)


def _uncovering_in_vain(counts: Counts, then: Value, *, felt: bool) -> float:
    """The same, where the hat in hand belongs to another unknown lutin. That hat is waiting if I have `felt` it."""
    return _uncovering(counts, then, (counts.waiting - felt) / (counts.unknown - 1))


class _Rival:
    """One rival's turn. The rival recalls `recall` lutins besides the one just lifted, and `then` values the rest."""

    def __init__(self, recall: int, then: Value) -> None:
        self._recall = recall
        self._then = then
        self._holding_new_hat: Value = cache(self._holding_any_new_hat)
        self.turn: Value = cache(self._turn)

    def _turn(self, counts: Counts) -> float:
        """The value of a lift at random: the mean over the four sorts of place."""
        lutins, unknown, sure, waiting = counts
        if not lutins:
            return 0.0
        total = 0.0
        if sure:
            total += sure * self._seeking_known_lutin(counts, felt=True)
        if waiting:
            total += waiting * self._seeking_unknown_lutin(counts, felt=True)
        if new_hats_on_known_lutins := lutins - unknown - sure - waiting:
            total += new_hats_on_known_lutins * self._holding_new_hat(counts)
        if unknown:
            total += unknown * uncovering_any(counts, self._holding_new_hat)
        return total / lutins

    def _holding_any_new_hat(self, counts: Counts) -> float:
        """The value once the rival holds a hat that I never felt."""
        known = counts.new_hat_has_known_lutin
        value = 0.0
        if known > 0:
            value += known * self._seeking_known_lutin(counts, felt=False)
        if known < 1:
            value += (1 - known) * self._seeking_unknown_lutin(counts, felt=False)
        return value

    def _forgotten(self, counts: Counts) -> int:
        """How many known lutins the rival doesn't recall."""
        return max(0, counts.known - 1 - self._recall)

    def _seeking_known_lutin(self, counts: Counts, *, felt: bool) -> float:
        """The value once the rival holds the hat of a known lutin, and finds it by memory or by luck."""
        taken = self._then(counts.without_known_pair(felt=felt))
        forgotten = self._forgotten(counts)
        if not forgotten:
            return taken
        # A blind try falls on the right lutin, on another forgotten one, or on an unknown one.
        blind_tries = taken + (forgotten - 1) * self._then(counts)
        if counts.unknown:
            blind_tries += counts.unknown * uncovering_any(counts, self._then)
        lapse = forgotten / counts.known
        return (1 - lapse) * taken + lapse * blind_tries / (counts.unknown + forgotten)

    def _seeking_unknown_lutin(self, counts: Counts, *, felt: bool) -> float:
        """The value once the rival holds the hat of an unknown lutin, which only a blind try can find."""
        blind_tries = self._then(counts.without_unknown_pair(felt=felt))
        if counts.unknown > 1:
            blind_tries += (counts.unknown - 1) * _uncovering_in_vain(counts, self._then, felt=felt)
        if forgotten := self._forgotten(counts):
            blind_tries += forgotten * self._then(counts)
        return blind_tries / (counts.unknown + forgotten)


class Outlook:
    """The value of each of my choices, against some rivals who each recall that many lutins."""

    def __init__(self, rivals: int, recall: int) -> None:
        self._feeling_any: Value = cache(self.feeling)
        self.after_my_turn: Value = cache(self.my_turn)
        for _seat in range(rivals):
            self.after_my_turn = _Rival(recall, self.after_my_turn).turn

    def my_turn(self, counts: Counts) -> float:
        """The value of my best lift. A sure hat is always taken."""
        if counts.sure:
            return 1 + self.after_my_turn(counts.without_known_pair(felt=True))
        values = [0.0]
        if counts.known > counts.waiting:  # A new hat sits on a known lutin.
            values.append(self._feeling_any(counts))
        if counts.unknown:
            values.append(uncovering_any(counts, self._feeling_any))
        if counts.waiting:
            values.append(self.guessing(counts, 1 / counts.unknown))
        return max(values)

    def guessing(self, counts: Counts, chance: float) -> float:
        """The value of trying an unknown lutin with a waiting hat, which fits it with this chance."""
        taken = 1 + self.after_my_turn(counts.without_unknown_pair(felt=True))
        if counts.unknown <= 1:
            return taken
        return chance * taken + (1 - chance) * _uncovering_in_vain(counts, self.after_my_turn, felt=True)

    def feeling(self, counts: Counts, known: float | None = None) -> float:
        """The value of feeling a new hat. `known` is the chance that its lutin is known, if the real game says."""
        usual = counts.new_hat_has_known_lutin
        if known is None or usual in (0, 1):
            known = usual
        value = 0.0
        if known > 0:
            value += known * (1 + self.after_my_turn(counts.without_known_pair(felt=False)))
        if known < 1:
            value += (1 - known) * self._holding_waiting_hat(counts._replace(waiting=counts.waiting + 1))
        return value

    def _holding_waiting_hat(self, counts: Counts) -> float:
        """The value of the better of a guess, and a try at a known lutin, which shows the rivals nothing new."""
        guess = self.guessing(counts, 1 / counts.unknown)
        if counts.known <= 1:
            return guess
        return max(guess, self.after_my_turn(counts))


@cache
def outlook(rivals: int, recall: int) -> Outlook:
    """The one outlook for such rivals, which keeps what it has solved."""
    return Outlook(rivals, recall)
