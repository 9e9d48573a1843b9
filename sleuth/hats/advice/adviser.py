"""What to do next: the step that promises most pairs, counting what it shows to the other players."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from sleuth.core import limits
from sleuth.hats.advice.outlook import Outlook, State, outlook, uncovered
from sleuth.hats.advice.rivals import read_rivals
from sleuth.hats.deduction import odds
from sleuth.hats.model.position import Look, Position

_FORGETFUL_RECALL = 1
_DIGITS = 9  # Rounding errors must not break ties, or a seeded game would differ between machines.


@dataclass(frozen=True, kw_only=True)
class Advice:
    """The next step for `player`, and the exact `chance` of taking a pair this turn by following the advice.

    `step` is `lift` or `try` the lutin at `place`, or `claim` the hat in hand for it. It is `pass` when
    the second lutin can't fit, and `place` is then the one to lift next turn.
    """

    player: str
    step: Literal["lift", "try", "claim", "pass"]
    place: int
    chance: float

    @property
    def claim(self) -> bool:
        """Whether the hat in hand should be claimed now."""
        return self.step == "claim"

    def report(self) -> dict[str, Any]:
        """The dict that `hats advise --json` prints."""
        return {
            "player": self.player,
            "step": self.step,
            "place": self.place,
            "claim": self.claim,
            "chance": self.chance,
        }


def advise(position: Position, player: str) -> Advice:
    """Advice for a game that isn't over. Out of turn, it is for a turn that begins now."""
    look = position.open or position.held
    if not look or look.player != player:
        planner = _Planner(position.settled(), player)
        place = planner.lift()
        return Advice(player=player, step="lift", place=place, chance=planner.chance(place))
    planner = _Planner(position, player)
    row = planner.fits[look.lifted]
    # At the second lutin any chance is worth a claim: a wrong one ends a turn that is over anyway.
    place = look.lutin if look.second else planner.after_lift(look)
    if look.second and not row[place]:
        return Advice(player=player, step="pass", place=_Planner(position.settled(), player).lift(), chance=0.0)
    return Advice(player=player, step="claim" if place == look.lutin else "try", place=place, chance=row[place])


def _likeliest(row: Mapping[int, float]) -> int:
    return max(row, key=lambda lutin: (round(row[lutin], _DIGITS), row[lutin] > 0))


class _Planner:
    def __init__(self, position: Position, player: str) -> None:
        self._position = position
        self._weights = odds.weigh(position)
        self._reading = read_rivals(position, player, self._weights)
        self._named = position.hat_at.keys() & position.lutin_is.keys()
        seen = {fact.texture for fact in position.lutin_is.values()}
        felt = {place: position.hat_is[hat].texture for place, hat in position.hat_at.items() if hat in position.hat_is}
        self._waiting = [place for place, texture in felt.items() if texture not in seen]
        self._sure = len(felt) - len(self._waiting)
        self.fits = odds.solve(self._weights)

    def _state(self, *, named: int = 0, sure: int = 0, waiting: int = 0, room: int = 0) -> State:
        """The counts, with these added. Sparse notes are squeezed into what the simpler game allows.

        In that game every felt hat sits on a known lutin. `room` keeps one of those free for a new hat.
        """
        left, known = len(self._weights), len(self._named) + named
        waiting = min(len(self._waiting) + waiting, known - room, left - known)
        return left, left - known, min(self._sure + sure, known - room - waiting), waiting

    def _worth(self, value: Callable[[Outlook], float]) -> float:
        rivals, keen = len(self._position.setup.players) - 1, self._reading.keen
        mixed = keen * value(outlook(rivals, limits.LUTINS)) + (1 - keen) * value(outlook(rivals, _FORGETFUL_RECALL))
        return round(mixed, _DIGITS)

    def lift(self) -> int:
        if pairs := odds.sure_pairs(self.fits):
            return min(pairs, key=lambda place: (pairs[place] not in self._named, place not in self._named))
        expected = odds.solve(self._reading.weights)
        return max(expected, key=lambda place: self._worth(partial(self._lifting, place, expected[place])))

    def _lifting(self, place: int, row: Mapping[int, float], future: Outlook) -> float:
        known = sum(row[lutin] for lutin in self._named | {place})
        if place not in self._named:
            return uncovered(self._state(), lambda state: future.feeling(state, known))
        if place in self._waiting:
            return future.guessing(self._state(), max(row.values()))
        return future.feeling(self._state(room=1), known)

    def after_lift(self, look: Look) -> int:
        """The lutin to try, or the lifted one if the hat should be claimed for it."""
        row = self.fits[look.lifted]
        others = {lutin: chance for lutin, chance in row.items() if lutin != look.lifted}
        here = row[look.lifted] if self._position.open else 0
        if not others or round(here, _DIGITS) > round(max(others.values()), _DIGITS):
            return look.lifted
        just_felt = look.lifted in self._waiting and self._position.hat_is[look.hat].entry >= look.entry
        return self._second(others, self._state() if just_felt else None)

    def _second(self, row: Mapping[int, float], state: State | None) -> int:
        """The likeliest lutin, or a known one if a guess would give away more than it gains.

        Only a turn that has felt a new hat may end so, and has a `state`: every turn then moves the game on.
        """
        guess = _likeliest(row)
        blank = min(self._named & row.keys(), default=None)
        if state is None or blank is None:
            return guess
        chance = row[guess] / sum(row.values())
        guessing = self._worth(lambda future: future.guessing(state, chance))
        return guess if chance >= 0.5 or guessing >= self._worth(lambda future: future.after_my_turn(state)) else blank

    def chance(self, place: int) -> float:
        """The chance of a pair from lifting here and following the advice, over all that the lift could show."""
        if place in odds.sure_pairs(self.fits):
            return 1.0
        known, fresh = self._named | {place}, place not in self._waiting
        total, can_fail = 0.0, False
        for share, row, matched in self._sightings(place):
            found = set(known)
            if any(chance for lutin, chance in row.items() if lutin not in known):
                state = self._state(named=place not in self._named, sure=matched, waiting=fresh - matched)
                rest = {lutin: 0.0 if lutin in known else chance for lutin, chance in row.items() if lutin != place}
                found.add(self._second(rest, state if fresh else None))
            total += share * sum(row[lutin] for lutin in found)
            can_fail = can_fail or any(chance for lutin, chance in row.items() if lutin not in found)
        return total and odds.unproved(total) if can_fail else 1.0

    def _sightings(self, place: int) -> Iterator[tuple[float, Mapping[int, float], bool]]:
        """The lutin may turn out to match another felt hat, or none: each case's chance, and this hat's odds in it."""
        waiting = [other for other in self._waiting if other != place and self.fits[other][place]]
        if not waiting:
            yield 1.0, self.fits[place], False
            return
        cases = [({other}, True) for other in waiting] + [(self._weights.keys() - waiting, False)]
        for owners, matched in cases:
            if share := sum(self.fits[owner][place] for owner in sorted(owners)):
                given = {
                    at: row if at in owners else row | {place: odds.IMPOSSIBLE} for at, row in self._weights.items()
                }
                yield share, odds.solve(given)[place], matched
