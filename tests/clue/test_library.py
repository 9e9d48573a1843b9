"""What a bot's author meets first: the names, the sheet in Jupyter, and the messages for mistakes."""

import doctest
import inspect
import pydoc
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import sleuth.arena
from sleuth import Leaves, Notebook, SleuthError

PLAYERS = ["Ann", "Ben", "Cleo"]


@pytest.fixture
def notes():
    hand = ["lisa", "bart", "necklace", "donut", "kwik-e-mart", "burns-manor"]
    notes = Notebook(PLAYERS, me="Ann", hand=hand, pawns=["homer", "lisa", "bart"], rules=["one-die"])
    notes.record("Ben suggests Homer, Necklace, Krustylu; Cleo refutes")
    return notes


@pytest.mark.parametrize("package", [sleuth, sleuth.arena])
def test_every_public_name_is_listed_and_described(package):
    assert [name for name in dir(package) if not name.startswith("_")] == sorted(package.__all__)
    manual = pydoc.render_doc(package, renderer=pydoc.plaintext)
    for name in package.__all__:
        assert re.search(rf"^    (class )?{name}\b", manual, re.MULTILINE), name
        if inspect.isclass(thing := getattr(package, name)):
            members = [value for key, value in vars(thing).items() if not key.startswith("_")]
            assert all(member.__doc__ for member in members if isinstance(member, property) or callable(member)), name


def test_listing_the_names_loads_nothing_heavy():
    program = "import sys, sleuth.arena; dir(sleuth), dir(sleuth.arena), sleuth.__version__; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "sleuth.arena" in loaded
    assert not {"numpy", "ortools", "joblib"} & set(loaded)


def test_the_setup_and_the_turn(notes):
    assert (notes.edition, notes.rules) == ("simpsons", {"one-die"})
    assert notes.pawns == {"Ann": "homer", "Ben": "lisa", "Cleo": "bart"}
    assert (notes.at(0).turn, notes.turn, Notebook(PLAYERS).turn) == ("Ben", "Cleo", None)
    notes.record(Leaves("Cleo"))
    assert notes.turn == "Ann"


def test_the_newer_setup_keys():
    text = str(Notebook(PLAYERS, edition="classic", unread="cleo", names="fr"))
    assert {"sleuth clue 2", "unread: Cleo", "names: fr"} <= set(text.splitlines())


def test_one_of_leaves_out_what_the_holder_lacks(notes):
    assert (notes.one_of("cleo"), notes.one_of("Ben")) == ([("homer", "krustylu")], [])


@pytest.mark.parametrize("read_table", [False, True])
def test_all_odds_are_each_cells_and_a_copy(notes, read_table):
    notes.all_odds(read_table=read_table).fill(0)
    cells = [[notes.odds(card, holder, read_table=read_table) for card in notes.cards()] for holder in notes.holders]
    assert notes.all_odds(read_table=read_table).tolist() == cells
    assert sum(map(sum, cells)) == pytest.approx(21)


def test_the_sheet_in_jupyter(notes):
    html = notes._repr_html_()
    assert "<tr><td>Lisa</td><td>✓</td><td>✗</td><td>✗</td><td>✗</td></tr>" in html
    assert f"<td>Homer</td><td>✗</td><td>·</td><td>·</td><td>{notes.odds('homer'):.0%}</td>" in html
    assert "Cleo has Homer or Krustylu Studios." in html


def test_names_stay_text_in_jupyter():
    notes = Notebook(["<i>Al", "B&b"], edition=[["<u>x", "y"], ["a", "b"], ["c", "d", "e"]])
    notes.record("<i>Al has one of <u>x, a")
    assert set(re.findall(r"<(\w+)", notes._repr_html_())) == {"div", "table", "tbody", "tr", "th", "td", "p"}
    assert "B&amp;b" in notes._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"pawns": None}, "`pawns` is a list of names, not None"),
        ({"hand": [1, 2], "me": "Ann"}, r"`hand` is a list of names, not \[1, 2\]"),
        ({"players": 4}, "`players` is a list of names, not 4"),
        ({"players": {"Ann": "9", "Ben": 9}}, "is a number of cards, not '9'"),
        ({"face_down": None}, "`face_down` is a number of cards"),
        ({"edition": None}, "`edition` is an id, or three lists"),
        ({"edition": ["a", "b", "c"]}, "`edition` is an id, or three lists"),
        ({"unread": ["Zoe"]}, "is not a player"),
    ],
)
def test_a_mistaken_setup_is_explained(arguments, message):
    with pytest.raises(SleuthError, match=message):
        Notebook(**{"players": PLAYERS} | arguments)


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("proved", ("homer", None), "Expected a holder"),
        ("advise", (None, 7), "One die makes 1 to 6, not 7"),
        ("advise", (None, "3"), "not '3'"),
        ("advise", (3,), "`rooms` is a list of names"),
        ("card_to_show", ("Ben", None), "`cards` is a list of names"),
        ("cards", ("rooms",), "A kind is"),
        ("delete", ("3",), "number"),
        ("at", (None,), "number"),
    ],
)
def test_a_mistaken_call_is_explained(notes, method, arguments, message):
    with pytest.raises(SleuthError, match=message):
        getattr(notes, method)(*arguments)


SOURCES = sorted(Path(sleuth.__file__).parent.rglob("*.py"))
WITH_EXAMPLES = [path for path in SOURCES if ">>> " in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_examples_in_the_docstrings(path):
    name = ".".join(path.relative_to(Path(sleuth.__file__).parents[1]).with_suffix("").parts)
    results = doctest.testmod(import_module(name.removesuffix(".__init__")), optionflags=doctest.ELLIPSIS)
    assert (results.failed, results.attempted > 0) == (0, True)
