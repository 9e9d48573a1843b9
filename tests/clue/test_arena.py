"""Each rule that the referee enforces, the board, and the bots."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sleuth import Accusation, Move, Notebook, SleuthError, Suggestion
from sleuth.arena import Bot, play_game, play_match
from sleuth.arena.clue.referee import Referee
from sleuth.arena.runs import rate
from sleuth.clue.model.board import board_of
from sleuth.clue.model.edition import editions

CLASSIC = editions()["classic"]
BOARD = board_of(CLASSIC)
# Pips from each room to each later one, in the edition's order.
PIPS = [
    [4, 17, 17, 28, 17, 20, 15, 7],
    [8, 8, 19, 13, 20, 15, 7],
    [4, 19, 15, 27, 22, 14],
    [11, 7, 19, 14, 14],
    [7, 20, 17, 23],
    [4, 6, 12],
    [7, 14],
    [4],
]


class Puppet(Bot):
    """Does what a test sets, and notes what it was offered."""

    asks = accuses = takes = shows = None
    heads_for = "hall"
    offered = ()

    def suggest(self, seat):
        return self.asks

    def accuse(self, seat):
        return self.accuses

    def show(self, seat, asker, cards):
        return self.shows or super().show(seat, asker, cards)

    def shortcut(self, seat, rooms):
        self.offered = tuple(rooms)
        return self.takes

    def move(self, seat, roll):
        return self.heads_for


def table(edition="classic", players=3, *, board=False, **places):
    referee = Referee([Puppet] * players, editions()[edition], 0, board=board)
    pawns = dict(zip(referee.setup.players, referee.setup.pawns, strict=False))
    referee.places |= {pawns[player]: place for player, place in places.items()}
    return referee, referee.bots["Ann"], pawns


def test_the_board_has_the_printed_distances():
    for index, row in enumerate(PIPS):
        room, later = BOARD.rooms[index], BOARD.rooms[index + 1 :]
        assert [BOARD.distances(room)[other] for other in later] == row
        assert [BOARD.distances(other)[room] for other in later] == row


def longest_walk(here, blocked, most):
    squares = BOARD.doors[here] if isinstance(here, str) else [s for s in BOARD.squares if touching(s, here)]
    ways = (1 + longest_walk(square, {*blocked, here}, most - 1) for square in squares if square not in blocked)
    return next((most for length in ways if length == most), 0) if most else 0


def touching(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


@given(
    st.sampled_from([*BOARD.rooms * 9, *BOARD.squares]),
    st.sampled_from(BOARD.rooms),
    st.integers(2, 12),
    st.sets(
        st.sampled_from([door for doors in BOARD.doors.values() for door in doors] * 9 + BOARD.squares), max_size=5
    ),
)
def test_every_walk_is_legal(start, room, roll, blocked):
    blocked -= {start}
    path = BOARD.walk(start, room, roll, blocked)
    assert len(path) <= roll
    assert len({start, *path}) == len(path) + 1, "no square twice, and no going back into the room"
    assert not blocked & set(path)
    assert all(isinstance(place, tuple) for place in path[:-1]), "entering a room ends the move"
    for here, there in pairwise([start, *path]):
        if isinstance(here, str) or isinstance(there, str):
            assert there in BOARD.doors.get(here, ()) or here in BOARD.doors.get(there, ())
        else:
            assert touching(here, there)
    assert (path[-1:] == [room]) == (BOARD.distances(start, blocked).get(room, 99) <= roll)
    if room not in path and len(path) < roll:
        assert longest_walk(start, blocked, len(path) + 1) == 0, "only a pawn that is hemmed in stops short"


def test_a_blocked_corridor_makes_the_way_longer():
    assert BOARD.distances("study", [(4, 7)])["hall"] == 6


@pytest.mark.parametrize("players", [2, 4, 5, 6])
def test_the_deal_and_who_starts(players):
    extras = set()
    for seed in range(20):
        referee = Referee([Puppet] * players, CLASSIC, seed, board=True)
        assert sorted([*referee.envelope, *(card for hand in referee.hands.values() for card in hand)]) == sorted(
            CLASSIC.ids
        )
        assert [CLASSIC.kind(card) for card in referee.envelope] == ["suspect", "weapon", "room"]
        assert max(referee.setup.sizes) - min(referee.setup.sizes) <= 1
        assert list(referee.setup.pawns) == [pawn for pawn in CLASSIC.of_kind("suspect") if pawn in referee.setup.pawns]
        assert referee.places == BOARD.starts
        extras.add(referee.setup.sizes)
    assert len(extras) == (players if 18 % players else 1)


def test_a_pawn_that_falls_short_moves_its_roll_and_suggests_nothing():
    referee, ann, _pawns = table(board=True, Ann="kitchen")
    ann.heads_for, ann.asks, rolls = "study", ("plum", "rope", "study"), set()
    for _turn in range(200):
        referee.places[referee.setup.pawns[0]] = "kitchen"
        referee.turn("Ann")
        move = referee.seats["Ben"]._entries[-1]
        assert (type(move), move.room) == (Move, "study")
        rolls.add(move.steps)
    assert rolls == set(range(2, 13))


def test_a_pawn_that_cannot_leave_makes_no_suggestion():
    referee, ann, pawns = table(board=True, Ann="study", Ben=(4, 6))
    ann.asks = ("plum", "rope", "study")
    referee.turn("Ann")
    assert (referee.places[pawns["Ann"]], referee.seats["Ann"].notes.entries) == ("study", ())


def test_passages_drags_and_staying():
    referee, ann, pawns = table(board=True, Ann="study")
    ann.takes, ann.asks = "kitchen", (pawns["Ben"], "rope", "kitchen")
    referee.turn("Ann")
    assert ann.offered == ("kitchen",)
    assert referee.places[pawns["Ann"]] == referee.places[pawns["Ben"]] == "kitchen"
    ben = referee.bots["Ben"]
    ben.takes, ben.asks = "kitchen", (pawns["Ben"], "knife", "kitchen")
    referee.turn("Ben")
    assert ben.offered == ("kitchen", "study")
    with pytest.raises(SleuthError, match="broke a rule"):
        referee.turn("Ben")  # Only a drag lets a pawn stay.


def test_a_suggestion_must_name_the_pawns_room():
    referee, ann, _pawns = table(board=True, Ann="study")
    ann.takes, ann.asks = "kitchen", ("plum", "rope", "hall")
    with pytest.raises(SleuthError, match=r'chose "hall", where it may choose kitchen'):
        referee.turn("Ann")


def test_only_the_first_holder_shows_and_only_the_asker_sees():
    referee, ann, _pawns = table(players=4)
    referee.hands |= {"Ben": (), "Cleo": ("plum", "rope"), "Dev": ("hall",)}
    ann.asks, referee.bots["Cleo"].shows = ("plum", "rope", "hall"), "rope"
    referee.turn("Ann")
    seen = {name: [(r.player, r.card) for r in seat._entries[0].refutations] for name, seat in referee.seats.items()}
    assert seen == {
        "Ann": [("Cleo", "rope")],
        "Ben": [("Cleo", None)],
        "Cleo": [("Cleo", "rope")],
        "Dev": [("Cleo", None)],
    }
    referee.bots["Cleo"].shows = "hall"
    with pytest.raises(SleuthError, match="broke a rule"):
        referee.turn("Ann")


def test_a_simpsons_accusation_must_be_made_in_the_room():
    referee, ann, pawns = table("simpsons", board=True)
    ann.accuses = referee.envelope
    referee.places[pawns["Ann"]] = next(room for room in referee.board.rooms if room != referee.envelope[2])
    with pytest.raises(SleuthError, match="broke a rule"):
        referee.turn("Ann")
    referee.places[pawns["Ann"]] = referee.envelope[2]
    referee.play()
    assert referee.winner == "Ann"


def test_a_wrong_accuser_is_out_and_still_refutes():
    referee, ann, _pawns = table()
    card = referee.hands["Ann"][0]
    ann.accuses = referee.bots["Cleo"].asks = tuple(
        card if CLASSIC.kind(card) == CLASSIC.kind(other) else other for other in referee.envelope
    )
    referee.play()
    entries = referee.seats["Cleo"]._entries
    assert [entry for entry in entries if entry.player == "Ann"] == [Accusation("Ann", ann.accuses, right=False)]
    assert entries[1].refutations[0].card == card
    assert referee.winner is None


@pytest.mark.parametrize(("edition", "board"), [("simpsons", True), ("classic", False), ("master-detective", False)])
def test_in_a_whole_game_each_seat_knows_only_true_things_and_its_own_cards(edition, board):
    outcome = play_game(["advice", "sharp", "paper", "bluffer", "logic"], seed=1, edition=edition, board=board)
    assert outcome.winner
    for player in outcome.players:
        notes = Notebook.parse(str(outcome.notes(player)))
        assert notes.entries[-1] == Accusation(outcome.winner, outcome.envelope, right=True)
        assert all(
            notes.proved(card, name) is not False for name, hand in outcome._referee.hands.items() for card in hand
        )
        for entry in (entry for entry in notes.entries if isinstance(entry, Suggestion)):
            assert all(
                (shown.card is not None) == (player in (entry.player, shown.player)) for shown in entry.refutations
            )


def test_a_match_is_the_same_on_any_number_of_cores():
    assert play_match("logic", "paper", games=12, jobs=1) == play_match("logic", "paper", games=12, jobs=2)


def test_seats_rotate():
    seats = []

    class Noting(Puppet):
        def accuse(self, seat):
            seats.append(seat.notes.me)
            return seat.notes.solutions()[0].cards

    play_match(Noting, "paper", games=4, jobs=1)
    assert seats == ["Ann", "Ben", "Cleo", "Dev"]


def test_the_interval_is_wilsons():
    found = rate(81, 263)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_command_reports_and_saves_a_game(sleuth, tmp_path):
    args = ["arena", "--games", 2, "--jobs", 1, "--against", "paper", "--save", tmp_path / "first.clue", "--json"]
    report = json.loads(sleuth(*args).out)
    assert report["interval"][0] <= report["rate"] <= report["interval"][1]
    assert Notebook.load(tmp_path / "first.clue").me == "Ann"
    assert "exists already" in sleuth(*args).err
    assert "not a bot" in sleuth("arena", "--against", "nobody").err
