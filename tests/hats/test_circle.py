from pathlib import Path
from xml.etree import ElementTree

import pytest

from sleuth.core.errors import Contradiction, NotationError, SleuthError
from sleuth.hats import Circle, Claim, Lift, Mix, Outcome, Swap, Try
from tests.hats.games import OPENING, game


def test_a_new_game_is_written_with_its_setup():
    circle = Circle(["Ann", "Ben"], me="ben", lutins=6, slip=0.075)
    assert str(circle) == "sleuth hats 1\nplayers: Ann, Ben\nme: Ben\nlutins: 6\nslip: 7.5%\n"


@pytest.mark.parametrize(
    "setup",
    [{"players": ["Ann"]}, {"players": list("ABCDE")}, {"me": "Zed"}, {"lutins": 17}, {"slip": 2}, {"slip": -0.1}],
)
def test_a_setup_out_of_bounds_is_refused(setup):
    with pytest.raises(NotationError):
        Circle(**{"players": ["Ann", "Ben"]} | setup)


@pytest.mark.parametrize(
    "entry",
    [None, Lift("Ann", 0), Lift("Ann", 1, lutin="fur; takes"), Lift("Ann", 1, outcome="wins"), Claim("Ann", None)],
)
def test_a_bad_object_is_refused(entry):
    with pytest.raises(NotationError):
        game().record(entry)


def test_the_second_lutins_hat_moves_onto_the_first():
    circle = game("Ann lifts 7: lutin cork, hat silk", "Ann lifts 3: lutin fur, hat cork", "Ann tries 7; takes")
    assert (circle.hat_texture(3), circle.hat_texture(7)) == ("silk", None)
    assert (circle.taken_by(3), circle.taken_by(7)) == (None, "Ann")


def test_the_turn_always_passes():
    circle = Circle(["Ann", "Ben", "Cleo"])
    states = []
    for line in ("Ann lifts 1", "Ann takes", "Cleo lifts 2", "Cleo passes", "Cleo tries 3", "Ann lifts 2; misses"):
        circle.record(line)
        states.append((circle.turn, circle.in_hand))
    assert states == [("Ann", 1), ("Ben", None), ("Cleo", 2), ("Cleo", 2), ("Ann", None), ("Ben", None)]


@pytest.mark.parametrize(
    ("takers", "winners"),
    [
        ("AAABBC", (("A",), ("B",))),
        ("AABBC", (("A", "B"), ("C",))),
        ("BBAC", (("B",), ("A", "C"))),
        ("ABC", (("A", "B", "C"),)),
    ],
)
def test_winners(takers, winners):
    circle = Circle(list("ABC"), lutins=len(takers))
    for place, player in enumerate(takers, 1):
        assert circle.winners == ()
        circle.record(Lift(player, place, outcome=Outcome.TAKES))
    assert (circle.winners, circle.turn, circle.report()["fits"]) == (winners, None, {})
    with pytest.raises(SleuthError, match="over"):
        circle.advise()


def test_refusals_and_copies_change_nothing():
    circle = game(*OPENING)
    before = str(circle), circle.report()
    with pytest.raises(Contradiction):
        circle.record("Ben tries 2: lutin wool, hat silk; takes")
    circle.copy().record(Try("Ben", 2, lutin="sand", hat="wood", unsure=True, outcome=Outcome.MISSES))
    circle.record("Ben passes")
    circle.undo()
    assert (str(circle), circle.report()) == before
    assert circle.textures == ("fur", "cork", "felt")


def test_merging_two_words():
    circle = game("Ann lifts 1: lutin fur, hat rough", "Ann tries 2: lutin sandpaper")
    for old, new in (("fur", "sandpaper"), ("fur", "FUR"), ("silk", "wool")):
        with pytest.raises(SleuthError):
            circle.merge(old, new)
    circle.merge("rough", "sandpaper")
    assert (circle.sure_pairs, circle.hat_texture(1)) == ({1: 2}, "sandpaper")
    assert "rename: rough = sandpaper\n" in str(circle)


@pytest.mark.parametrize(
    ("mistake", "mention"),
    [
        (lambda: Circle(["Ann", "Ben"], slip="zzz"), "from 0 to 1"),
        (lambda: Circle(["Ann", "Ben"], slip=None), "from 0 to 1"),
        (lambda: Circle(["Ann", "Ben"], slip=float("nan")), "from 0 to 1"),
        (lambda: Circle(["Ann", "Ben"], lutins="many"), "2 to 16"),
        (lambda: Circle(["Ann", "Ben"], hints={"Ben": "easy"}), "`side`"),
        (lambda: Circle(["Ann", "Ben"], hints="two"), "'Ben': 'two'"),
        (lambda: Lift("Ann", 8, lutin=[None]), "A texture is a word"),
        (lambda: Claim("Ann", Outcome.MISSES, hat=3), "A texture is a word"),
        (lambda: game().record(Mix(3)), "places"),
        (lambda: game().record(Swap("1, 2", "")), "place"),
        (lambda: game().merge("fur", 3), "A texture is a word"),
        (lambda: game().chance("fur", 3), "1 to 12"),
        (lambda: game().hint(level="four"), "`two`"),
        (lambda: game().at(1), "no entry 1"),
    ],
)
def test_an_ordinary_mistake_gets_a_message(mistake, mention):
    with pytest.raises(SleuthError, match=mention):
        mistake()


def test_an_earlier_moment_is_a_game_of_its_own():
    circle = game(*OPENING)
    earlier = circle.at(1)
    assert earlier.report() == game(OPENING[0]).report()
    earlier.record("Ann misses")
    assert circle.entries == game(*OPENING).entries


def test_the_picture_shows_each_place_and_keeps_text_as_text():
    circle = Circle(["<b>Ann", "B&n"], lutins=3)
    for line in ("<b>Ann lifts 1; takes", "B&n lifts 2: lutin <script>, hat </svg>"):
        circle.record(line)
    figure = ElementTree.fromstring(circle._repr_html_())
    assert [list(place.itertext()) for place in figure.iter("text")] == [
        ["2", "<script>", "[</svg>]→3"],
        ["3", "</svg>", "[<script>]→2"],
        ["1", "(<b>Ann)"],
    ]
    assert figure.findtext("figcaption") == "Scores: <b>Ann 1, B&n 0"


def test_only_the_options_make_a_file_version_2():
    circle = game(*OPENING)
    plain = str(circle)
    circle.configure(places_only=True, hints={"b": "deux"})
    circle.configure(hints={"Ann": "side"})
    assert str(circle).startswith(
        "sleuth hats 2\nplayers: Ann, Ben\nme: Ann\ntextures: no\nhints: Ben = two, Ann = side"
    )
    circle.configure(places_only=False, hints={"Ann": None, "Ben": None})
    assert str(circle) == plain


def test_version_2_keeps_its_meaning():
    sample = Path(__file__).with_name("version-2.hats")
    circle = Circle.load(sample)
    assert (circle.places_only, circle.keep_close, circle.hints) == (True, True, {"Zoé": "side", "Léo": "two"})
    assert (circle.scores, circle.chance(2, 3)) == ({"Papa": 1, "Zoé": 0, "Léo": 0}, 0)
    assert str(circle) == sample.read_text(encoding="utf-8")
