import json

import pytest

from sleuth import SleuthError
from sleuth.arena.hats import Bot, Decision, Referee, Seat, play_game, play_match
from sleuth.arena.hats.bots import Child, Remembering
from sleuth.arena.hats.match import Match
from sleuth.hats import Circle, Claim, Lift, Outcome, Try


def after(*answers):
    referee = Referee(["Ann", "Ben"], lutins=4)
    referee._lutins, referee._hats = dict(enumerate("abcd", 1)), dict(enumerate("acdb", 1))
    for answer in answers:
        referee.answer(answer)
    return referee


@pytest.mark.parametrize(
    ("answers", "hats", "ending"),
    [
        ((1, True), {2: "c", 3: "d", 4: "b"}, Claim("Ann", Outcome.TAKES, hat="a")),
        ((2, True), {1: "a", 2: "c", 3: "d", 4: "b"}, Claim("Ann", Outcome.MISSES, hat="c")),
        ((2, False, 3, True), {1: "a", 2: "d", 4: "b"}, Claim("Ann", Outcome.TAKES, hat="c")),
        ((2, False, 4, True), {1: "a", 2: "c", 3: "d", 4: "b"}, Claim("Ann", Outcome.MISSES, hat="c")),
        ((2, False, 3, False), {1: "a", 2: "c", 3: "d", 4: "b"}, Claim("Ann", Outcome.PASSES)),
    ],
)
def test_each_way_for_a_turn_to_end(answers, hats, ending):
    referee = after(*answers)
    assert (referee._hats, referee.seat("Ben").entries[-1]) == (hats, ending)
    assert referee.due == Decision("Ben", "lift", tuple(hats))
    assert referee.scores == {"Ann": 4 - len(hats), "Ben": 0}


def test_only_the_lifter_feels_the_hat():
    referee = after(2, False, 4)
    ann, ben = referee.seat("Ann"), referee.seat("Ben")
    assert ann.entries == (Lift("Ann", 2, lutin="b", hat="c"), Try("Ann", 4, lutin="d"))
    assert ben.entries == (Lift("Ann", 2, lutin="b"), Try("Ann", 4, lutin="d"))
    assert (ann.hat, ben.hat, ben.lutin) == ("c", None, "d")


@pytest.mark.parametrize("answers", [(5,), (True,), ("1",), (2, 3), (2, False, 2), (1, True, 1), (2, False, None)])
def test_an_illegal_answer_changes_nothing(answers):
    referee = after(*answers[:-1])
    before = referee.due, referee.seat("Ann").entries
    referee.seat("Ann").places = referee.seat("Ben").places = (1, 2, 3, 4, 5)
    with pytest.raises(SleuthError, match="Expected"):
        referee.answer(answers[-1])
    assert (referee.due, referee.seat("Ann").entries) == before


def test_the_last_hat_left_unclaimed_ends_the_turn():
    referee = after(1, True, 2, False, 3, True, 2, False, 4, True, 2, False)
    assert referee.due == Decision("Ann", "lift", (2,))


@pytest.mark.parametrize(("bot", "tries"), [(Remembering, {1}), (Child, {1, 6, 7})])
def test_what_the_bots_recall(bot, tries):
    seat = Seat("Ben", ["Ann", "Ben"], 7, seed=0)
    seat.entries = (*(Try("Ann", place, lutin=f"t{place}") for place in (1, 2, 3, 4)), Lift("Ben", 5, lutin="t5"))
    seat.hat = "t1"
    assert {bot().second(seat) for _ in range(40)} == tries


@pytest.mark.parametrize("match", [Match(), Match(against="close", players=3), Match("child", "memory", 4, 16)])
def test_the_notes_of_a_game_agree_with_the_referee(match):
    notes = match.notes(1)
    assert notes.over and notes.me == "Ben"
    assert notes.scores == match.play(1).scores


def test_a_seed_gives_the_games_that_version_1_played():
    score = play_match("advice", "child", games=6, players=3, jobs=1)
    assert [(result.pairs, result.turns) for result in score.results] == [
        (6, 24),
        (6, 20),
        (7, 21),
        (5, 18),
        (5, 20),
        (3, 17),
    ]


def test_a_bot_of_ones_own_takes_a_seat():
    class Stubborn(Bot):
        def lift(self, seat):
            return seat.places[0]

    score = play_match(Stubborn, "memory", games=4, seed=7, jobs=1)
    assert [(result.seed, result.player) for result in score.results] == list(enumerate(["Ben", "Ann"] * 2, 7))
    assert score.wins.share == sum(result.share for result in score.results) / 4 < 0.5
    assert play_game(["memory", Stubborn], seed=7).scores == score.results[0].scores


class Shy(Bot):
    def claim(self, seat):
        return False


@pytest.mark.parametrize(
    ("bots", "mention"),
    [(["child"], "2 to 4"), (["child", "chlid"], "memory"), ([Bot(), Bot], "class"), ([Shy, Shy], "ever claim")],
)
def test_mistakes_in_seating_bots(bots, mention):
    with pytest.raises(SleuthError, match=mention):
        play_game(bots)


def test_the_advice_beats_a_child(sleuth, tmp_path):
    saved = tmp_path / "first.hats"
    done = sleuth("hats", "arena", "--against", "child", "--games", 16, "--jobs", 1, "--json", "--save", saved)
    result = json.loads(done.out)
    assert result["rate"] == (result["won"] + result["tied"] / 2) / 16 > 0.75
    assert Circle.load(saved).over
    assert sleuth("hats", "arena", "--save", saved).code == 1


def test_results_do_not_depend_on_the_number_of_processes(sleuth):
    one, two = (sleuth("hats", "arena", "--bot", "memory", "--games", 12, "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert "Win rate" in one.out
