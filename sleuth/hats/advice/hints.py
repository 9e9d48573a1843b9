"""A nudge for a child, from what the whole table has seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sleuth.hats.deduction import odds
from sleuth.hats.model.entries import Entry, Lift, Mix, Outcome, Setup, Swap
from sleuth.hats.model.position import Position

_MOST_PLACES = 3


@dataclass(frozen=True, kw_only=True)
class Hint:
    """A few promising places for `player` to `lift` or `try`, in the circle's order and never just one.

    `places` is empty where nothing public narrows the choice, or any narrowing would be the answer.
    """

    player: str
    step: Literal["lift", "try"]
    places: tuple[int, ...]


def public(entries: Sequence[Entry]) -> list[Entry]:
    """The entries without the hats that were felt but never shown."""
    result: list[Entry] = []
    shown = False
    for entry in reversed(entries):
        if isinstance(entry, Swap | Mix):
            result.append(entry)
            continue
        shown = shown or entry.outcome in (Outcome.TAKES, Outcome.MISSES)
        result.append(entry if shown else replace(entry, hat=None, unsure=False))
        shown = shown and not isinstance(entry, Lift)
    return result[::-1]


def hint(setup: Setup, entries: Sequence[Entry], player: str) -> Hint:
    position = Position(setup, public(entries))
    seen = {look.lutin for look in position.looks} & position.hat_at.keys()
    held = position.held if position.held and position.held.player == player else None
    fits = odds.solve(odds.weigh(position.settled()))
    if held:
        # Between equal chances, a lutin already seen is one that the child can try to remember.
        merit = {lutin: (round(chance, 9), lutin in seen) for lutin, chance in fits[held.lifted].items()}
        del merit[held.lifted]
    else:
        merit = {
            place: (round(max(row.values()) + sum(row[lutin] for lutin in seen | {place}), 9), place in seen)
            for place, row in fits.items()
        }
    best = sorted(merit, key=merit.__getitem__, reverse=True)[: min(_MOST_PLACES, len(merit) - 1)]
    narrows = len(best) > 1 and len(set(merit.values())) > 1
    return Hint(player=player, step="try" if held else "lift", places=tuple(sorted(best)) if narrows else ())
