"""Every format, as a spreadsheet saves it."""

import csv
import io
from pathlib import Path

import pytest

from sleuth import Notebook
from sleuth.hats import Circle

ROOT = Path(__file__).parents[2]
SAMPLES = [*ROOT.glob("tests/*/version-*.*"), ROOT / "examples" / "simpsons.clue", ROOT / "examples" / "sunday.hats"]


@pytest.mark.parametrize("sample", sorted(SAMPLES), ids=lambda path: path.name)
def test_a_game_saved_by_a_spreadsheet_is_the_same_game(sample):
    kind, text = Notebook if sample.suffix == ".clue" else Circle, sample.read_text(encoding="utf-8")
    entries = kind.parse(text).entries
    for separator, cut_into_cells, quoting in [
        (",", True, csv.QUOTE_MINIMAL),
        (",", False, csv.QUOTE_MINIMAL),
        (";", True, csv.QUOTE_MINIMAL),
        (";", True, csv.QUOTE_ALL),
        (";", False, csv.QUOTE_ALL),
        ("\t", False, csv.QUOTE_ALL),
    ]:
        rows = [line.split(separator) if cut_into_cells else [line] for line in text.splitlines()]
        width, saved = max(map(len, rows)), io.StringIO()
        padded = (row + [""] * (width - len(row)) for row in rows)
        csv.writer(saved, delimiter=separator, quoting=quoting).writerows(padded)
        game = kind.parse(saved.getvalue())
        assert (game.entries, str(game).splitlines()) == (entries, text.splitlines())


def test_quotes_and_commas_in_an_ordinary_file_stay():
    text = '"Sunday", again,\nsleuth clue 1\nedition: classic  # the old box,\nplayers: Ann, Ben, Cleo,\n'
    assert str(Notebook.parse(text)) == text
