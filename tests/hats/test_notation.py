import random
from fractions import Fraction
from pathlib import Path

import pytest

from sleuth.core.errors import Contradiction, NotationError, SleuthError
from sleuth.hats import Circle, Claim, Lift, Mix, Outcome, Swap, Try
from tests.hats.games import OPENING, game, text
from tests.hats.oracle import Oracle

SAMPLE = Path(__file__).with_name("version-1.hats")


def test_version_1_keeps_its_meaning():
    circle = Circle.load(SAMPLE)
    assert circle.entries == (
        Lift("Ann", 3, lutin="fur", hat="cork"),
        Try("Ann", 7, lutin="Cork", outcome=Outcome.TAKES),
        Lift("Mary Jane", 5, lutin="felt"),
        Try("Mary Jane", 2, lutin="wood", hat="silk", outcome=Outcome.MISSES),
        Lift("Zoé", 1),
        Claim("Zoé", Outcome.PASSES),
        Try("Zoé", 4, outcome=Outcome.PASSES),
        Lift("Ann", 6, hat="hard and smooth", unsure=True),
        Try("Ann", 5),
        Swap(1, 4),
        Lift("Zoé", 2, lutin="wood"),
        Claim("Zoé", Outcome.MISSES, hat="fur"),
        Lift("Mary Jane", 4, lutin="sand"),
        Claim("Mary Jane", Outcome.TAKES),
        Mix((2, 3)),
        Lift("Ann", 3, hat="felt"),
        Try("Ann", 1),
    )
    assert (circle.me, circle.scores) == ("Ann", {"Ann": 1, "Mary Jane": 1, "Zoé": 0})
    assert (circle.places, circle.sure_pairs) == ((1, 2, 3, 5, 6), {3: 5})
    plain = Circle.parse(str(circle).replace("hard and smooth?", "wood?").replace("Cork", "cork"))
    for cell, share in Oracle(plain.entries, 7, Fraction(1, 10)).fits().items():
        assert circle.chance(*cell) == pytest.approx(float(share))
    assert str(circle) == SAMPLE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "ANN LIFTS 3 : Lutin fur , HAT cork ; Misses.",
        "a lifts 3 lutin fur hat cork misses",
        "Ann lifts 3:hat cork,lutin fur,misses",
        "Ann soulève 3\u00a0: lutin fur, chapeau cork\u202f; rate",
    ],
)
def test_spellings_of_one_entry(line):
    circle = game()
    circle.record(line)
    assert str(circle).endswith("\nAnn lifts 3: lutin fur, hat cork; misses\n")


def test_names_may_hold_verbs_and_numbers():
    circle = Circle(["Player 1", "Miss Rose", "Hats", "He Takes"])
    for player in circle.players:
        assert circle.record(Lift(player, 1, lutin="top hat")) == Lift(player, 1, lutin="top hat")
        assert circle.record(f"{player} passes") == Claim(player, Outcome.PASSES)
    assert circle.record("hats swapped 1 and 2") == Swap(1, 2)


def test_textures_match_whole_without_case_or_accents():
    assert game("Ann lifts 1: lutin x, hat Liège", "Ann tries 2: lutin liege").sure_pairs == {1: 2}
    assert game("Ann lifts 1: lutin x, hat lie", "Ann tries 2: lutin liege").chance(1, 2) == 0


def test_renames_chain_and_may_loop():
    circle = game("rename: a = b", "rename: b = c", "rename: c = a", "Ann lifts 1: hat a", "Ann tries 2: lutin c")
    assert (circle.sure_pairs, circle.textures) == ({1: 2}, ("c",))


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ("Ann lifts 13", "1 to 12"),
        ("Ann lifts", "nothing"),
        ("Ann lfits 3: lutin fur", "`lifts`"),
        ("Bob lifts 3", "Ann or Ben"),
        ("Ann lifts 3: fur", "`lutin TEXTURE`"),
        ("Ann lifts 3: lutin", "missing"),
        ("Ann lifts 3: lutin fur?", "Only a hat"),
        ("Ann lifts 3: hat fur, hat cork", "both"),
        ("Ann lifts 3; takes; misses", "both"),
        ("Ann lifts 3: lutin \x1b[2J", "control"),
        ("Ann takes: lutin fur", "only the hat"),
        ("hats swapped 3, 3", "twice"),
        ("hats swapped 3, 4, 5", "not 3"),
        ("hats mixed 3", "at least 2"),
        ("lutins: 17", "2 to 16"),
        ("slip: 5", "5%"),
        ("slip: 101%", "100%"),
        ("slipp: 5%", "`slip:`"),
        ("rename: fur", "old name = new name"),
    ],
)
def test_malformed_lines(line, mention):
    with pytest.raises(NotationError) as refusal:
        game(line)
    assert refusal.value.line == 4
    assert mention in refusal.value.cause


@pytest.mark.parametrize(
    ("lines", "mention", "entries"),
    [
        (["Ann lifts 7"], "already taken", (2, 4)),
        (["hats swapped 7, 1"], "already taken", (2, 4)),
        (["Ben tries 2: lutin fur"], "lutin 3 is fur", (1, 4)),
        (["Ben tries 3: lutin silk"], "is fur", (1, 4)),
        (["Ben tries 1: hat cork"], "lifted at 3 is cork", (1, 4)),
        (["Ann lifts 1: hat silk", "Ann tries 2: hat wool"], "is silk", (4, 5)),
        (["Ben takes: hat silk"], "lutin 5 is felt", (3, 4)),
        (["Ben tries 3: hat fur; misses"], "doesn't fit lutin 3", (1, 4)),
        (["Ben tries 5"], "another one", (3, 4)),
        (["Ann tries 1"], "no hat in hand", (3, 4)),
        (["Ben tries 1", "Ben tries 2"], "no hat in hand", (4, 5)),
        (["Ben misses", "Ben tries 2"], "no hat in hand", (4, 5)),
        (["Ann takes"], "nothing to claim", (3, 4)),
        (["Ben passes", "Ben takes"], "nothing to claim", (4, 5)),
    ],
)
def test_impossible_entries_cite_what_they_clash_with(lines, mention, entries):
    with pytest.raises(Contradiction) as refusal:
        game(*OPENING, *lines)
    assert (refusal.value.line, refusal.value.entries) == (6 + len(lines), entries)
    assert mention in refusal.value.cause
    assert f"entry {entries[0]}" in refusal.value.cause


def test_one_texture_too_many():
    with pytest.raises(Contradiction, match="3 textures for 2 lutins: fur, cork and felt"):
        game("lutins: 2", "Ann lifts 1: lutin fur, hat cork", "Ann tries 2: lutin felt")


def test_any_text_gives_a_game_or_a_refusal():
    chance, sample = random.Random(1), SAMPLE.read_text(encoding="utf-8")
    pieces = [*sample.split(), *",;:#?=.%\n\0\x1b²٣\ud800", "0", "99", "", "9" * 5000]
    outcomes = set()
    for _ in range(400):
        words = (sample if chance.random() < 0.7 else text(*OPENING)).split(" ")
        for _ in range(chance.randint(1, 3)):
            words[chance.randrange(len(words))] = chance.choice(pieces)
        try:
            circle = Circle.parse(" ".join(words))
        except SleuthError as error:
            outcomes.add(type(error))
        else:
            outcomes.add(Circle)
            assert Circle.parse(str(circle)).report() == circle.report()
    assert outcomes == {Circle, NotationError, Contradiction}
