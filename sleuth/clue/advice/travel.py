"""How soon the dice take a pawn to each room. Other pawns are never thought to be in the way."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sleuth.clue.deduction.odds import Floats, Masks
from sleuth.clue.model.board import Board, Place, Whereabouts, board_of, chance_to_roll, passage, rolls_of
from sleuth.clue.model.setup import Setup

ROUNDS = 6  # How far ahead the race is followed.
# With no map, or for a pawn whose place is unknown: the chance to get to a given room in any one turn.
_UNMAPPED = 0.4


class Moves(NamedTuple):
    """Every move on a board. `places` has the rooms first.

    `ends[place, roll, room]` is the index of where that roll toward that room ends, and `chances[roll]` add up to 1.
    `passages` are pairs of indices.
    """

    places: list[Place]
    ends: Masks
    chances: Floats
    passages: list[tuple[int, int]]

    def onward(self, value: Floats) -> Floats:
        """From each place, the mean `value[place, ...]` of where the best move ends."""
        later = np.tensordot(value[self.ends].max(axis=2), self.chances, axes=(1, 0))
        for start, end in self.passages:
            later[start] = np.maximum(later[start], value[end])
        return later


def moves_of(setup: Setup) -> Moves | None:
    """The moves with this table's dice, if sleuth has a map of the board."""
    if not (board := board_of(setup.edition)):
        return None
    return _moves(*_board_and_dice(board, setup))


_Dice = tuple[tuple[int, float], ...]
_Passages = tuple[tuple[str, str], ...]


def _board_and_dice(board: Board, setup: Setup) -> tuple[Board, _Dice, _Passages]:
    """All that the moves depend on, in a form that can be cached."""
    return board, tuple(rolls_of(setup).items()), setup.edition.passages


@cache
def _moves(board: Board, dice: _Dice, passages: _Passages) -> Moves:
    places: list[Place] = [*board.rooms, *board.squares]
    index = {place: n for n, place in enumerate(places)}
    rolls = [roll for roll, _chance in dice]
    ends = np.zeros((len(places), len(rolls), len(board.rooms)), dtype=np.int64)
    for n, place in enumerate(places):
        for column, room in enumerate(board.rooms):
            if place == room:
                ends[n, :, column] = [index[board.walk(place, room, roll)[-1]] for roll in rolls]
            else:
                path = board.walk(place, room, max(rolls))
                ends[n, :, column] = [index[path[:roll][-1]] for roll in rolls]
    pairs = [(index[start], index[end]) for pair in passages for start, end in (pair, pair[::-1])]
    return Moves(places, ends, np.array([chance for _roll, chance in dice]), pairs)


@cache
def _arrivals_on(board: Board, dice: _Dice, passages: _Passages) -> dict[Place, Floats]:
    """For each place, by turn and room, the best chance to have entered the room by then."""
    moves = _moves(board, dice, passages)
    inside = np.eye(len(moves.places), len(board.rooms))
    by_turn = [moves.onward(inside)]
    while len(by_turn) < ROUNDS:
        by_turn.append(moves.onward(np.maximum(inside, by_turn[-1])))
    return dict(zip(moves.places, np.stack(by_turn, axis=1), strict=True))


def arrivals(setup: Setup, pawn: Whereabouts) -> Floats:
    """By turn from now and by room, the chance that a pawn which makes for the room can have asked there by then."""
    board, rooms = board_of(setup.edition), setup.edition.of_kind("room")
    if board and pawn.place:
        chances = _arrivals_on(*_board_and_dice(board, setup))[pawn.place].copy()
    else:
        chances = 1 - np.cumprod(np.full((ROUNDS, len(rooms)), 1 - _UNMAPPED), axis=0)
        if pawn.place in rooms:
            chances[0, rooms.index(pawn.place)] = 0
    for room in shortcuts(setup, pawn):
        chances[:, rooms.index(room)] = 1
    return chances


def shortcuts(setup: Setup, pawn: Whereabouts) -> list[str]:
    """The rooms open without a roll: the one that the pawn was dragged to, and the end of a secret passage."""
    rooms = (pawn.place if pawn.dragged else None, passage(setup.edition, pawn.place))
    return [room for room in rooms if isinstance(room, str)]


def reach(setup: Setup, place: Place | None, roll: int | None) -> dict[str, float]:
    """The chance that the dice take a pawn to each room this turn. It is empty with no map, or no known place."""
    board = board_of(setup.edition)
    if not (board and place):
        return {}
    pips, rolls = board.distances(place), {roll: 1.0} if roll else rolls_of(setup)
    return {room: chance_to_roll(pips[room], rolls) if room in pips else 0.0 for room in board.rooms}
