"""A nudge for a child, from what that child could know."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from sleuth.hats.deduction import odds
from sleuth.hats.deduction.odds import rounded
from sleuth.hats.model.entries import Entry, HintLevel, Lift, Mix, Outcome, Setup, Swap
from sleuth.hats.model.position import Position

_MOST_PLACES = {None: 3, "three": 3, "two": 2}


@dataclass(frozen=True, kw_only=True)
class Hint:
    """A few promising places for `player` to `lift` or `try`, in the circle's order and never just one.

    `places` is empty where nothing narrows the choice, or any narrowing would be the answer. At the `level` called
    `side` they are neighbours, from one end of that side to the other. `sure` says that one of them is proved to
    make a pair.
    """

    player: str
    step: Literal["lift", "try"]
    places: tuple[int, ...]
    level: HintLevel | None = field(default=None, repr=False, compare=False)
    sure: bool = field(default=False, repr=False, compare=False)


class _Merit(NamedTuple):
    """How good a place is. Between equal promises, a lutin already seen is one that the child can try to remember."""

    promise: float
    seen: bool


def known_to(child: str | None, entries: Sequence[Entry]) -> list[Entry]:
    """The entries without the hats that somebody else felt and never showed."""
    result: list[Entry] = []
    shown = False
    for entry in reversed(entries):
        if isinstance(entry, Swap | Mix):
            result.append(entry)
            continue
        shown = shown or entry.outcome in (Outcome.TAKES, Outcome.MISSES)
        result.append(entry if shown or entry.player == child else replace(entry, hat=None, unsure=False))
        shown = shown and not isinstance(entry, Lift)
    return result[::-1]


def _promise_of_lift(place: int, row: Mapping[int, float], seen: set[int]) -> float:
    """The chance of the hat's likeliest lutin, plus the chance that its lutin is one that the child has seen."""
    return max(row.values()) + sum(row[lutin] for lutin in seen | {place})


def _side(merits: Mapping[int, _Merit]) -> list[int]:
    """The half of the circle that holds the best place, and most promise with it. It is never under three places."""
    ring = sorted(merits)
    size = min(len(ring), max(3, math.ceil(len(ring) / 2)))
    best = max(merits, key=merits.__getitem__)
    sides = [[ring[(start + step) % len(ring)] for step in range(size)] for start in range(len(ring))]
    return max(
        (side for side in sides if best in side), key=lambda side: rounded(sum(merits[at].promise for at in side))
    )


def _narrowed(merits: Mapping[int, _Merit], level: HintLevel | None) -> list[int]:
    """The places to name. Each level lies within the one before, so that hints in a row never disagree."""
    if level is None:
        narrows, among = len(set(merits.values())) > 1, list(merits)
    else:
        narrows = len({merit.promise for merit in merits.values()}) > 1
        among = _side(merits) if narrows else []
    if level == "side" and len(among) < len(merits):
        return among
    count = min(_MOST_PLACES.get(level, 2), len(merits) - 1)
    if not narrows or count < 2:
        return []
    return sorted(sorted(among, key=merits.__getitem__, reverse=True)[:count])


def hint(setup: Setup, entries: Sequence[Entry], player: str, level: HintLevel | None) -> Hint:
    """A hint for the step that this player is at. Nothing that the note-taker felt in secret goes into it."""
    position = Position(setup, known_to(None if player == setup.me else player, entries))
    seen = {look.lutin for look in position.looks} & position.hat_at.keys()
    fits = odds.solve(odds.weigh(position.settled()))
    if position.held and position.held.player == player:
        lifted = position.held.lifted
        row = fits[lifted]
        places = _narrowed({at: _Merit(rounded(row[at]), at in seen) for at in row if at != lifted}, level)
        sure = bool(places) and not any(row[at] for at in row if at not in places)
        return Hint(player=player, step="try", places=tuple(places), level=level, sure=sure)
    merits = {at: _Merit(rounded(_promise_of_lift(at, row, seen)), at in seen) for at, row in fits.items()}
    places = _narrowed(merits, level)
    sure = not odds.sure_pairs(fits).keys().isdisjoint(places)
    return Hint(player=player, step="lift", places=tuple(places), level=level, sure=sure)
