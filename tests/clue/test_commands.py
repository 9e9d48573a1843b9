"""The commands, and the screens that they draw."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from sleuth import Notebook
from tests.clue.games import HEAD, deck, simulate

EXAMPLES = Path(__file__).parents[2] / "examples"
SIMPSONS = EXAMPLES / "simpsons.clue"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.clue"
    path.write_text(HEAD + "ben homer sling krustylu dev  # sly\n", encoding="utf-8")
    return path


def test_json_is_the_report_in_every_language(sleuth):
    assert json.loads(sleuth("show", SIMPSONS, "--json").out) == Notebook.load(SIMPSONS).report()
    for args in (["show"], ["why", "simpson-house"], ["advise"], ["check"]):
        english, french = (sleuth("--lang", code, args[0], SIMPSONS, *args[1:], "--json") for code in ("en", "fr"))
        assert english == french


def test_at_shows_an_earlier_notebook(sleuth, file):
    assert json.loads(sleuth("show", file, "--at", 0, "--json").out) == Notebook.parse(HEAD).report()
    done = sleuth("show", file, "--at", 2)
    assert (done.code, done.err) == (1, f"{file}: There is no entry 2: the game has 1 entry.\n")


@pytest.mark.parametrize("options", [[], ["--odds"], ["--read-table"]])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_six_players_fit_the_screen_with_two_rows_to_spare(sleuth, tmp_path, options, language):
    simulate(3, players=6, entries=9).notes.save(tmp_path / "six.clue")
    rows = sleuth("--lang", language, "show", tmp_path / "six.clue", *options).out.splitlines()
    assert len(rows) <= 22
    assert max(map(cell_len, rows)) <= 80


@pytest.mark.parametrize("options", [[], ["--odds"]])
@pytest.mark.parametrize(("edition", "players"), [("simpsons", 6), ("master-detective", 10), (deck(2, 2, 3), 2)])
def test_the_grid_fits_40_columns(sleuth, tmp_path, monkeypatch, options, edition, players):
    notes = simulate(3, edition, players, 14, down=1).notes
    notes.save(tmp_path / "game.clue")
    monkeypatch.setenv("COLUMNS", "40")
    grid = sleuth("show", tmp_path / "game.clue", *options).out.split("✓ has")[0]
    assert max(map(cell_len, grid.splitlines())) <= 40
    assert grid.count("✓") == sum(notes.holder(card) not in (None, "envelope") for card in notes.cards())


def test_the_sheet_marks_a_list_and_hedges_what_is_not_proved(sleuth, file):
    rows = {row.split()[0]: row.split()[1:6] for row in sleuth("show", file).out.splitlines()}
    assert rows["Homer"][:4] == rows["Slingshot"][:4] == ["✗", "·", "✗", "1"]
    assert rows["Lisa"] == ["✓", "✗", "✗", "✗", "✗"]
    assert "100%" not in rows
    assert "0%" not in rows


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("command", ["show", "review", "advise"])
def test_a_plain_stream_gets_plain_marks(sleuth, encoding, command):
    done = sleuth("--lang", "fr", command, SIMPSONS, encoding=encoding)
    assert (done.code, done.err) == (0, "")
    assert "?" not in done.out


def test_names_are_text_and_never_markup(sleuth, tmp_path):
    Notebook(["[bold]A", "[/b]", "{0} %s"]).save(tmp_path / "game.clue")
    assert "[bold]A has Homer" in sleuth("add", tmp_path / "game.clue", "[bold]A has homer").out
    assert "{0} %s" in sleuth("show", tmp_path / "game.clue").out
    assert "\\x1b[2J" in sleuth("add", tmp_path / "game.clue", "\x1b[2J has homer").err


def test_add_writes_the_long_form_and_says_what_it_proved(sleuth, file):
    before = file.read_text(encoding="utf-8")
    done = sleuth("--lang", "fr", "add", file, "ann", "marge", "gant", "bowling", "cleo", "gant")
    line = "Ann suggests Marge, Extend-O-Glove, Barney's Bowl-A-Rama; Cleo shows Extend-O-Glove\n"
    assert file.read_text(encoding="utf-8") == before + line
    assert "Cleo a Gant de boxe sur ressort" in done.out


@pytest.mark.parametrize("entry", ["Cleo has Homer", "ben homer", ""])
def test_a_refused_add_changes_nothing(sleuth, file, entry):
    before = file.read_bytes()
    done = sleuth("add", file, entry)
    assert (done.code, done.out, file.read_bytes(), list(file.parent.iterdir())) == (1, "", before, [file])
    assert done.err.startswith(f"{file}: ")


def test_check_exits_1_only_for_an_impossible_game(sleuth, file):
    assert sleuth("check", file).code == 0
    file.write_text(file.read_text(encoding="utf-8") + "Cleo has Homer\n", encoding="utf-8")
    done = sleuth("check", file, "--json")
    assert (done.code, json.loads(done.out)["conflict"]) == (1, [1, 2])
    assert done.err.startswith(f"{file}:8: ")
    assert "Cleo forgot Homer" in sleuth("check", file).out


def test_review_names_the_first_entry_that_proves_each_card(sleuth):
    notes, out = Notebook.load(EXAMPLES / "finished.clue"), sleuth("review", EXAMPLES / "finished.clue").out
    for card in notes.solutions()[0].cards:
        first = next(count for count in range(len(notes.entries) + 1) if notes.at(count).proved(card))
        assert f"{notes.card(card).name} was first provable at entry {first}." in out


def test_wrong_usage_exits_2(sleuth):
    assert [sleuth(*args).code for args in (["show"], ["--lang", "xx", "editions"], ["shwo"])] == [2, 2, 2]


def imported_by(*args):
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "sleuth", *args], capture_output=True, text=True)
    assert done.returncode == 0
    return {row.split("|")[-1].strip().split(".")[0] for row in done.stderr.splitlines()}


def test_help_waits_for_neither_the_solver_nor_numpy():
    modules = imported_by("--help")
    assert "typer" in modules
    assert not {"ortools", "numpy"} & modules
