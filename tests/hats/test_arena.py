import json
import random

import pytest

from sleuth.arena.hats.bots import Remembering
from sleuth.arena.hats.match import Match
from sleuth.arena.hats.referee import IllegalMove, Referee
from sleuth.hats import Circle, Claim, Lift, Outcome, Try


class Scripted:
    def __init__(self, *moves):
        self.moves, self.saw = list(moves), []

    def see(self, event):
        self.saw.append(event)

    def lift(self):
        return self.moves.pop(0)

    claims = second = lift


def after_turn(*moves):
    ann, ben = Scripted(*moves), Scripted(1, True)
    referee = Referee({"Ann": ann, "Ben": ben}, 4, random.Random(0))
    referee.lutins, referee.hats = dict(enumerate("abcd", 1)), dict(enumerate("acdb", 1))
    referee.turn()
    assert not ann.moves
    return referee, ann, ben


@pytest.mark.parametrize(
    ("moves", "hats", "ending"),
    [
        ((1, True), {2: "c", 3: "d", 4: "b"}, Claim("Ann", Outcome.TAKES, hat="a")),
        ((2, True), {1: "a", 2: "c", 3: "d", 4: "b"}, Claim("Ann", Outcome.MISSES, hat="c")),
        ((2, False, 3, True), {1: "a", 2: "d", 4: "b"}, Claim("Ann", Outcome.TAKES, hat="c")),
        ((2, False, 4, True), {1: "a", 2: "c", 3: "d", 4: "b"}, Claim("Ann", Outcome.MISSES, hat="c")),
        ((2, False, 3, False), {1: "a", 2: "c", 3: "d", 4: "b"}, Claim("Ann", Outcome.PASSES)),
    ],
)
def test_each_way_for_a_turn_to_end(moves, hats, ending):
    referee, _ann, ben = after_turn(*moves)
    assert (referee.hats, referee.lutins.keys(), ben.saw[-1]) == (hats, hats.keys(), ending)
    assert referee.scores == {"Ann": 4 - len(hats), "Ben": 0}


def test_only_the_lifter_feels_the_hat():
    _referee, ann, ben = after_turn(2, False, 4, False)
    assert ann.saw[:2] == [Lift("Ann", 2, lutin="b", hat="c"), Try("Ann", 4, lutin="d")]
    assert ben.saw[:2] == [Lift("Ann", 2, lutin="b"), Try("Ann", 4, lutin="d")]


def test_the_turn_passes_after_a_success():
    referee, _ann, _ben = after_turn(2, False, 3, True)
    referee.turn()
    assert referee.scores == {"Ann": 1, "Ben": 1}


@pytest.mark.parametrize("moves", [(5,), (2, False, 2), (2, False, 0)])
def test_illegal_moves(moves):
    with pytest.raises(IllegalMove):
        after_turn(*moves)


@pytest.mark.parametrize(("sightings", "tries"), [(None, {1}), (4, {1, 6, 7})])
def test_what_the_bots_recall(sightings, tries):
    bot = Remembering(7, random.Random(0), sightings)
    for place in (1, 2, 3, 4):
        bot.see(Try("Ann", place, lutin=f"t{place}"))
    bot.see(Lift("Ben", 5, lutin="t5", hat="t1"))
    assert {bot.second() for _ in range(40)} == tries


@pytest.mark.parametrize("match", [Match(), Match(against="advice", players=3), Match("child", "memory", 4, 16)])
def test_the_notes_of_a_game_agree_with_the_referee(match):
    for seed in range(match.players):
        notes = match.notes(seed)
        assert notes.over and notes.me == notes.players[seed]
        assert notes.scores[notes.me] == match.play(seed).pairs


def test_the_advice_beats_a_child(sleuth, tmp_path):
    saved = tmp_path / "first.hats"
    done = sleuth("hats", "arena", "--against", "child", "--games", 30, "--jobs", 1, "--json", "--save", saved)
    result = json.loads(done.out)
    assert result["rate"] == (result["won"] + result["tied"] / 2) / 30 > 0.75
    assert Circle.load(saved).over
    assert sleuth("hats", "arena", "--save", saved).code == 1


def test_results_do_not_depend_on_the_number_of_processes(sleuth):
    one, two = (sleuth("hats", "arena", "--bot", "memory", "--games", 12, "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert "Win rate" in one.out
