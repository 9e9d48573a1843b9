import random

import pytest

from sleuth.arena.hats.match import Match
from sleuth.hats import Circle, Claim, Lift, Outcome, Try
from tests.hats.games import game, messy_game
from tests.hats.oracle import Oracle


def step(circle):
    advice = circle.advise()
    return advice.step, advice.place, advice.chance


def test_a_sure_pair_is_lifted_tried_and_claimed():
    circle = game("Ann lifts 3: lutin fur, hat cork", "Ann tries 4", "Ben lifts 7: lutin cork", "Ben tries 1")
    assert step(circle) == ("lift", 3, 1)
    circle.record("Ann lifts 3")
    assert step(circle) == ("try", 7, 1)
    circle.record("Ann tries 7")
    assert step(circle) == ("claim", 7, 1)


def test_only_a_hat_that_may_fit_is_claimed():
    assert step(game("Ann lifts 3: lutin fur, hat fur")) == ("claim", 3, 1)
    assert not game("Ann lifts 3: lutin fur, hat cork").advise().claim
    assert not game("Ann lifts 3").advise().claim
    assert game("Ann lifts 3: lutin fur, hat cork", "Ann tries 4: lutin felt").advise().step == "pass"
    assert game("Ann lifts 3: lutin fur, hat cork?", "Ann tries 4: lutin felt").advise().claim


def test_an_onlooker_is_advised_for_whoever_plays():
    circle = Circle(["Ann", "Ben"])
    circle.record("Ann lifts 1; misses")
    assert circle.advise().player == "Ben"


def test_a_poor_guess_is_sometimes_not_worth_what_it_shows():
    def wasted_tries(seed):
        notes = Match().notes(seed)
        while notes.entries:
            entry = notes.undo()
            if isinstance(entry, Try) and entry.player == notes.me:
                yield notes.advise().chance == 0 and notes.lutin_texture(entry.place) is not None

    assert any(any(wasted_tries(seed)) for seed in range(5))


def test_of_two_sure_pairs_the_one_that_uncovers_nothing_new_is_taken():
    circle = game("Ann lifts 1: hat cork", "Ann lifts 2: lutin fur, hat silk", "Ben lifts 3: lutin cork")
    circle.record("Ben tries 4: lutin silk")
    assert (circle.sure_pairs, step(circle)) == ({1: 3, 2: 4}, ("lift", 2, 1))


def test_a_hat_that_a_keen_rival_tried_in_vain_is_not_tried_on_the_lutins_that_were_known():
    seen = [f"Ann lifts {place}; misses" for place in (1, 2)]
    circle = game("textures: no", "lutins: 5", *seen, "Ben lifts 3", "Ben tries 4", "Ann lifts 3")
    assert circle.chance(3, 1) > circle.chance(3, 5)
    assert step(circle)[:2] == ("try", 5)


def test_with_places_only_a_hat_that_was_narrowed_down_is_lifted():
    tries = [line for place in (1, 2, 3) for line in ("Ann lifts 4", f"Ann tries {place}; misses")]
    circle = game("textures: no", "lutins: 6", "slip: 0%", *tries, "Ben lifts 1; misses")
    assert step(circle)[:2] == ("lift", 4)


def test_a_close_game_leaves_a_sure_pair_until_somebody_else_leads():
    circle = game("advice: close", "Ann lifts 1: lutin fur, hat cork; misses", "Ben lifts 2: lutin cork; misses")
    circle.record("Ann lifts 1")
    assert (circle.advise().holding_back, circle.advise().chance, circle.advise().place != 2) == (True, 0, True)
    circle.record("Ben lifts 3; takes")
    assert (circle.advise().holding_back, step(circle)) == (False, ("lift", 1, 1))


def test_holding_back_shows_the_others_a_new_lutin():
    circle = game("advice: close", "Ann lifts 1: lutin fur, hat cork; misses", "Ben lifts 2: lutin cork; misses")
    circle.record("Ben lifts 3: lutin silk; misses")
    circle.record("Ann lifts 1")
    assert step(circle) == ("try", 4, 0)


def takes_by_following_advice(circle, oracle, owner):
    known = oracle.textures(owner)
    texture = {lutin: known.get(lutin, f"new {lutin}") for lutin in owner}
    circle, first = circle.copy(), circle.advise().place
    lutin = owner[oracle.at[first]]
    circle.record(Lift("Ann", first, lutin=texture[first], hat=texture[lutin]))
    return circle.advise().place == lutin


@pytest.mark.parametrize("seed", range(30))
def test_the_chance_is_that_of_following_the_advice_in_every_pairing(seed):
    chance = random.Random(seed)
    circle = Circle(["Ann", "Ben"], me="Ann", lutins=5)
    for entry, _owner in messy_game(chance, 5, chance.randint(1, 5), hunches=False):
        circle.record(entry)
    if isinstance(last := circle.entries[-1], Try):
        circle.record(Claim(last.player, Outcome.PASSES))
    oracle = Oracle(circle.entries, 5)
    worlds = list(oracle.worlds())
    won = sum(weight for owner, weight in worlds if takes_by_following_advice(circle, oracle, owner))
    expected = won / sum(weight for _owner, weight in worlds)
    assert circle.advise().chance == pytest.approx(float(expected))
    assert (circle.advise().chance == 1) == (expected == 1)


@pytest.mark.parametrize("seed", range(8))
def test_advice_and_hints_are_legal_whatever_the_notes(seed):
    circle = Circle(["Ann", "Ben", "Cleo"], me="Ann" if seed % 2 else None, lutins=4 + seed)
    for entry, _owner in messy_game(random.Random(seed), circle.lutins, 25):
        circle.record(entry)
        advice, hint = circle.advise(), circle.hint()
        assert advice.place in circle.places and 0 <= advice.chance <= 1
        assert advice.step != "try" or advice.place != circle.in_hand
        assert len(hint.places) != 1 and set(hint.places) < set(circle.places) - {circle.in_hand} | {0}


def test_a_hint_ignores_what_only_i_felt():
    def hint(hat):
        return game(f"Ann lifts 9: lutin fur, hat {hat}", "Ann tries 8: lutin felt", "Ben lifts 11: lutin cork").hint()

    assert hint("cork") == hint("silk") == hint("felt?")


def test_a_hint_hides_a_public_pair_among_others():
    circle = game("Ann lifts 9: lutin fur, hat cork", "Ann tries 8: lutin felt; misses", "Ann lifts 11: lutin cork")
    circle.record("Ann tries 12")
    assert 9 in circle.hint().places and len(circle.hint().places) == 3
    circle.record("Ben lifts 9")
    assert 11 in circle.hint().places and len(circle.hint().places) == 3


def test_there_is_no_hint_without_evidence():
    assert game().hint().places == ()
