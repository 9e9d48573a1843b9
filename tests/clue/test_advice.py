import pytest

from sleuth import Notebook, SleuthError
from tests.clue.games import HEAD, game

PAWNS = HEAD + "pawns: Lisa, Krusty, Homer, Bart\n"
SOLVED = "envelope has homer, sling, krustylu"
SOLUTION = ("homer", "slingshot", "krustylu")


def test_there_is_one_suggestion_for_each_open_room_and_the_candidate_comes_first():
    advice = game("dev has bowl").advise(["bowl", "kwik", "krustylu"])
    assert [question.cards[2] for question in advice.suggestions] == ["krustylu", "kwik-e-mart", "bowl-a-rama"]
    assert advice.accuse is None


def test_a_solved_kind_is_covered_with_my_own_card():
    suspect, weapon, _room = game("envelope has homer", "ben lacks sax", "cleo lacks sax").advise().suggestions[0].cards
    assert (suspect, weapon) == ("lisa", "saxophone")


@pytest.mark.parametrize(
    ("entries", "rooms", "roll", "accuse"),
    [
        ([], None, None, False),
        ([], ["bowl"], None, False),
        ([], ["bowl", "krustylu"], None, True),
        (["ann moves to krustylu"], None, None, True),
        (["ann moves to bowl"], None, 4, True),
        (["ann moves to bowl"], None, 3, False),
        (["ben lisa sax krustylu ann lisa"], None, None, True),
        (["ann forgot"], ["krustylu"], None, False),
        (["ann accuses bart sax krustylu wrong"], ["krustylu"], None, False),
        (["ben accuses homer sling krustylu right"], ["krustylu"], None, False),
    ],
)
def test_a_simpsons_accusation_is_advised_only_where_it_is_legal(entries, rooms, roll, accuse):
    advice = game(SOLVED, *entries, head=PAWNS).advise(rooms, roll)
    assert (advice.solution.proved, advice.accuse, advice.gamble) == (True, SOLUTION if accuse else None, None)


def test_a_house_rule_allows_it_anywhere():
    assert game(SOLVED, head=HEAD + "rules: accuse-anywhere\n").advise(["bowl"]).accuse == SOLUTION


@pytest.mark.parametrize(
    ("room", "roll", "how", "toward"),
    [
        ("retirement", None, "passage", "krustylu"),
        ("bowl", None, "roll", "krustylu"),
        ("bowl", 3, "toward", "krustylu"),
        ("simpson house", 7, "enter", "retirement-castle"),
    ],
)
def test_a_solved_case_takes_the_quickest_way(room, roll, how, toward):
    route = game(SOLVED, f"ann moves to {room}").advise(roll=roll).route
    assert (route.how, route.room) == (how, toward)


def test_a_known_room_is_where_to_ask_if_i_must_accuse_there():
    rooms = ["burns", "krustylu"]
    assert game("envelope has krustylu").advise(rooms).route.room == "krustylu"
    assert (
        game("envelope has krustylu", head=HEAD + "rules: accuse-anywhere\n").advise(rooms).route.room == "burns-manor"
    )


def test_a_dragged_pawn_may_stay_and_one_that_walked_in_may_not():
    assert game("ben lisa sax bowl ann lisa", head=PAWNS).advise().route.how == "stay"
    assert game("ann moves to bowl", "ben lisa sax bowl ann lisa", head=PAWNS).advise().route.how == "roll"


def test_the_chance_to_reach_a_room_follows_the_pawn():
    notes = game("ann moves to burns")
    assert [notes.advise().reach[room] for room in ("androids-dungeon", "krustylu", "kwik-e-mart")] == [
        33 / 36,
        15 / 36,
        0,
    ]
    notes.record("ann moves 5 toward krustylu")
    assert notes.advise().reach["krustylu"] == 35 / 36
    advice = game("ann moves to burns").advise(roll=3)
    assert (advice.suggestions, advice.route.how) == ([], "toward")


def test_without_a_board_the_passages_still_count():
    notes = Notebook(["A", "B", "C"], me="A", hand=["plum", "green", "rope", "pipe", "hall", "study"], edition="orchid")
    notes.record("A moves to study")
    advice = notes.advise()
    assert (advice.reach, advice.route.how, advice.route.room) == ({}, "passage", "kitchen")


def test_a_gamble_is_marked_and_waits_for_my_suggestion():
    others = "envelope has one of krustylu, bowl", "envelope has homer, sling"
    rounds = [f"{player} homer sling krustylu nobody" for player in ("ben",)]
    notes = game(*others, *rounds, head=HEAD + "rules: accuse-anywhere\n")
    assert notes.advise().accuse is None
    notes.record("ann lisa neck burns nobody")
    advice = notes.advise()
    assert (advice.accuse, advice.solution.proved) == (SOLUTION, False)
    assert advice.waiting < advice.gamble < 1
    assert "gamble" in advice.reason


def test_an_unrefuted_rival_brings_a_warning():
    assert game("ben homer sling krustylu dev").advise().warnings == []
    assert "Ben looks close" in game("ben homer sling krustylu nobody").advise().warnings[0]


def test_the_card_to_show_gives_away_the_least():
    notes = game("ben lisa sax bowl ann lisa", "cleo homer neck bowl ann")
    assert [notes.seen_by(player) for player in ("Ben", "Cleo", "Dev")] == [("lisa",), ("necklace",), ()]
    assert notes.card_to_show("Ben", ["lisa", "necklace", "kwik"]) == "lisa"
    assert notes.card_to_show("Dev", ["bart", "necklace", "kwik"]) == "necklace"
    assert notes.card_to_show("Dev", ["homer", "sax", "bowl"]) is None
    with pytest.raises(SleuthError):
        notes.card_to_show("Ann", ["lisa"])


@pytest.mark.parametrize(("rooms", "roll"), [(["homer"], None), (["attic"], None), (None, 13)])
def test_bad_rooms_and_rolls_are_refused(rooms, roll):
    with pytest.raises(SleuthError):
        game().advise(rooms, roll)
