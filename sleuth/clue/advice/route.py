"""Where to take my pawn."""

# A visit one turn later is worth this much of one now.
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from sleuth.clue.deduction.odds import Floats, Masks
from sleuth.clue.model.board import ROLLS, Board, Place, Whereabouts, board_of, chance_to_roll, passage
from sleuth.clue.model.edition import Edition
from sleuth.core.language import _, percent

_PATIENCE = 0.5
# On the way to accuse, this much: near enough to 1 that the quickest way on average wins.
_HASTE = 0.9

How = Literal["stay", "passage", "roll", "enter", "toward"]


@dataclass(frozen=True)
class Route:
    """Before rolling: `stay`, take the `passage`, or `roll` for the room. After: `enter` it, or go `toward` it."""

    how: How
    room: str
    reason: str


@cache
def _moves(board: Board) -> tuple[list[Place], Masks]:
    """Every place, rooms first, and the index of where each roll toward each room ends from it."""
    places: list[Place] = [*board.rooms, *board.squares]
    index = {place: n for n, place in enumerate(places)}
    ends = np.zeros((len(places), len(ROLLS), len(board.rooms)), dtype=np.int64)
    for n, place in enumerate(places):
        for column, room in enumerate(board.rooms):
            if place == room:
                ends[n, :, column] = [index[board.walk(place, room, roll)[-1]] for roll in ROLLS]
            else:
                path = board.walk(place, room, max(ROLLS))
                ends[n, :, column] = [index[path[:roll][-1]] for roll in ROLLS]
    return places, ends


def _arrivals(board: Board, edition: Edition, worth: Mapping[str, float], *, final: bool) -> Floats:
    """What it is worth to end a turn at each place: the visit, if it is a room, and the turns that follow."""
    places, ends = _moves(board)
    now = np.array([worth.get(place, 0) if isinstance(place, str) else 0 for place in places], dtype=float)
    passages = [(n, places.index(there)) for n, room in enumerate(board.rooms) if (there := passage(edition, room))]
    value = now
    for _turn in range(8):
        later = value[ends].max(axis=2) @ np.array(list(ROLLS.values()))
        for start, end in passages:
            later[start] = max(later[start], value[end])
        value = np.maximum(now, _HASTE * later) if final else now + _PATIENCE * later
    return value


def choose_route(
    edition: Edition,
    worth: Mapping[str, float],
    pawn: Whereabouts,
    rooms: Sequence[str] | None,
    roll: int | None,
    *,
    final: bool,
) -> Route:
    """The best move, given what each room is worth. If `final`, the one room that matters ends the game."""
    board, (place, dragged) = board_of(edition), pawn
    goal = max(worth, key=worth.__getitem__)
    value: dict[Place, float] = dict(worth.items())
    if board:
        value = dict(zip(_moves(board)[0], _arrivals(board, edition, worth, final=final).tolist(), strict=True))
    elif final and (back_door := passage(edition, goal)):
        value[back_door] = _HASTE

    def route(how: How, room: str, sentence: str, **values: object) -> Route:
        if final and room != goal and value.get(room):
            reason = _("it is the quickest way to {room}", room=edition.label(goal))
        elif final and room == goal:
            reason = _("you can accuse there")
        else:
            reason = _("it is the best place to ask") if room == goal else _("it is the best that is near")
        return Route(how, room, sentence.format(room=edition.label(room), reason=reason, **values))

    if rooms:
        return route("enter", max(rooms, key=lambda room: value.get(room, 0)), _("Go into {room}: {reason}."))
    shortcuts = [room for room in (place if dragged else None, passage(edition, place)) if isinstance(room, str)]
    best = max(shortcuts, key=lambda room: value.get(room, 0), default=None)
    if board and place:
        places, ends = _moves(board)
        outcomes = np.array([value[end] for end in places])[ends[places.index(place)]]
        pips = board.distances(place)
        if roll:
            room = board.rooms[int(outcomes[roll - min(ROLLS)].argmax())]
            if pips.get(room, roll + 1) <= roll:
                return route("enter", room, _("Go into {room}: {reason}."))
            return route("toward", room, _("Head for {room}: {reason}."))
        if not best or value[best] < outcomes.max(axis=1) @ np.array(list(ROLLS.values())):
            room = max(pips, key=lambda room: value[room] * max(chance_to_roll(pips[room]), 0.01))
            chance = percent(chance_to_roll(pips[room]), proved=True)
            return route("roll", room, _("Roll for {room} ({chance} this turn): {reason}."), chance=chance)
    elif not best or roll or value.get(best, 0) < max(worth.values()) / 2:
        return route("toward" if roll or rooms is not None else "roll", goal, _("Head for {room}: {reason}."))
    if best == place:
        return route("stay", best, _("Stay in {room}: {reason}."))
    return route("passage", best, _("Take the secret passage to {room}: {reason}."))


def reach(edition: Edition, place: Place | None, roll: int | None) -> dict[str, float]:
    """The chance that the dice take my pawn to each room, if no other pawn is in the way."""
    board = board_of(edition)
    if not (board and place):
        return {}
    pips = board.distances(place)
    return {
        room: 0.0 if room not in pips else float(pips[room] <= roll) if roll else chance_to_roll(pips[room])
        for room in board.rooms
    }
