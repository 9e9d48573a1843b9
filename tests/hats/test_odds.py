import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sleuth.core.errors import Contradiction
from sleuth.hats import Circle, Claim, Lift, Mix, Outcome, Swap, Try
from tests.hats.games import game, messy_game
from tests.hats.oracle import Oracle


def agree(circle, expected):
    assert {(place, lutin) for place in circle.places for lutin in circle.places} == expected.keys()
    for cell, share in expected.items():
        assert circle.chance(*cell) == pytest.approx(float(share), abs=1e-12)
        assert (circle.chance(*cell) in (0, 1)) == (share in (0, 1))


def any_next_entry(draw, circle):
    """An entry that keeps to the order of a turn, but may be untrue."""
    place = st.sampled_from(circle.places)
    texture = st.none() | st.sampled_from("abcdef")
    hat = draw(texture)
    felt = {"hat": hat, "unsure": bool(hat) and draw(st.booleans())}
    last = circle.entries[-1] if circle.entries else None
    kinds = [Lift, *([Swap, Mix] if len(circle.places) > 1 else [])]
    kinds += [Try] * 3 if circle.in_hand and len(circle.places) > 1 else []
    kinds += [Claim] * 2 if isinstance(last, Lift | Try) and not last.outcome else []
    kind = draw(st.sampled_from(kinds))
    if kind is Claim:
        return Claim("Ann", draw(st.sampled_from(Outcome)), **felt)
    if kind in (Swap, Mix):
        places = draw(st.lists(place, min_size=2, max_size=2 if kind is Swap else 3, unique=True))
        return Swap(*places) if kind is Swap else Mix(tuple(places))
    at = draw(place.filter(lambda at: kind is Lift or at != circle.in_hand))
    return kind("Ann", at, lutin=draw(texture), outcome=draw(st.none() | st.sampled_from(Outcome)), **felt)


@given(st.data(), st.integers(2, 5), st.sampled_from([0, 5, 50]), st.integers(4, 16))
def test_odds_and_refusals_match_brute_force(data, lutins, slip, length):
    circle = Circle(["Ann", "Ben"], lutins=lutins, slip=slip / 100)

    def oracle(*more):
        return Oracle([*circle.entries, *more], lutins, Fraction(slip, 100)).fits()

    for _ in range(length):
        if circle.over:
            break
        entry = any_next_entry(data.draw, circle)
        expected = oracle(entry)
        # What a mix forgets must have been possible first.
        if expected is None or (isinstance(entry, Mix) and oracle(Swap(*entry.places[:2])) is None):
            with pytest.raises(Contradiction):
                circle.record(entry)
        else:
            circle.record(entry)
            agree(circle, expected)
    agree(Circle.parse(str(circle)), oracle())


@pytest.mark.parametrize(("lutins", "games"), [(6, 10), (12, 4), (16, 1)])
def test_the_truth_is_never_ruled_out(lutins, games):
    for seed in range(games):
        circle = Circle(["Ann", "Ben"], me="Ann", lutins=lutins)
        for entry, owner in messy_game(random.Random(seed), lutins, 200 // lutins):
            circle.record(entry)
            assert all(circle.chance(place, lutin) > 0 for place, lutin in owner.items())
            assert circle.sure_pairs.items() <= owner.items()


def test_thousands_of_slips_prove_nothing():
    circle = game(*["Ben lifts 1", "Ben tries 2"] * 2500)
    assert 0 < circle.chance(1, 1) < 1e-300
    assert circle.chance(1, 3) == pytest.approx(1 / 10)
    assert circle.advise().chance > 0


def test_odds_hold_where_every_pairing_has_thousands_of_slips():
    circle = game("lutins: 2", *["Ben lifts 1", "Ben tries 2"] * 2499, "Ben lifts 1; passes")
    assert circle.chance(1, 1) == pytest.approx(1 / 21, abs=1e-9)


def test_the_overwhelmingly_likely_is_not_sure():
    circle = game("lutins: 2", *["Ben lifts 1"] * 400)
    assert 0.999 < circle.chance(1, 2) < 1
    assert not circle.sure_pairs


def test_an_unsure_texture_counts_once_however_often_it_is_written():
    once = game("Ben lifts 2: lutin wood", "Ann lifts 9: hat wood?", "Ann tries 1")
    twice = game("Ben lifts 2: lutin wood", "Ann lifts 9: hat wood?", "Ann tries 1: hat wood?")
    assert once.report()["fits"] == twice.report()["fits"]


def test_textures_follow_by_elimination():
    circle = game("lutins: 3", "Ann lifts 1: lutin fur, hat cork", "Ann tries 2: lutin felt", "Ben lifts 2; misses")
    circle.record("Ben lifts 1; misses")
    assert circle.sure_pairs == {1: 3, 2: 1, 3: 2}
    assert circle.lutin_texture(3) == "cork"
    assert [circle.hat_texture(place) for place in (1, 2, 3)] == ["cork", "fur", "felt"]
