"""The map, against the board's own distances."""

from itertools import pairwise, permutations

import pytest

from sleuth import Notebook
from sleuth.clue.advice.route import Route
from sleuth.clue.model.board import board_of
from sleuth.clue.notebook import findings_of
from sleuth.play.clue.board_map import board_map

SETUP = findings_of(
    Notebook.parse(
        "edition: classic\nplayers: Ann, Ben, Cleo\nme: Ann\nhand: "
        + "Plum, Green, Rope, Hall, Study, Lounge\npawns: Scarlett, Plum, Green\n"
    )
).setup
BOARD = board_of(SETUP.edition)


def after(*lines):
    notes = Notebook(list(SETUP.players), edition="classic")
    return [notes.record(line) for line in lines]


def corner(point):
    return int(point[0]), int(point[1])


def test_a_route_is_a_shortest_walk_from_door_to_door():
    for start, goal in permutations(BOARD.rooms, 2):
        drawn = board_map(SETUP, after(f"Ann suggests Plum, Rope, {start}; unseen"), Route("roll", goal, ""))
        steps = [corner(point) for point in drawn.route[1:]]
        rooms = dict(zip(BOARD.rooms, drawn.rooms, strict=True))
        assert steps[0] in rooms[start].squares
        assert steps[-1] in rooms[goal].squares
        assert set(steps[1:-1]) <= set(drawn.corridor)
        assert {abs(x - u) + abs(y - v) for (x, y), (u, v) in pairwise(steps)} == {1}
        assert len(steps) - 1 == BOARD.distances(start)[goal]
        assert [room for room in rooms if rooms[room].goal] == [goal]


@pytest.mark.parametrize("lines", [[], ["Ann suggests Plum, Rope, Study; unseen"]])
def test_a_short_roll_ends_where_the_pawn_will_stand(lines):
    drawn = board_map(SETUP, after(*lines), Route("toward", "ballroom", ""), 4)
    moved = board_map(SETUP, after(*lines, "Ann moves 4 toward Ballroom"))
    assert drawn.route[-1] == drawn.beyond[0] == moved.pawns[0].at


def test_pawns_that_share_a_room_stand_apart_inside_it():
    drawn = board_map(SETUP, after("Ann suggests Plum, Rope, Kitchen; unseen"))
    ann, ben, cleo = drawn.pawns
    kitchen = next(room for room in drawn.rooms if room.name == "Kitchen")
    assert (ann.room, ben.room, cleo.room, kitchen.passage) == ("Kitchen", "Kitchen", "", "Study")
    assert len({corner(ann.at), corner(ben.at)} & set(kitchen.squares)) == 2


def test_a_box_with_no_board_has_no_map():
    assert board_map(findings_of(Notebook(["Ann", "Ben", "Cleo"], edition="master-detective")).setup, []) is None
