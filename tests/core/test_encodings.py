"""Files in old encodings: read right where that can be told, with a warning, and never rewritten without a copy."""

import errno
import os

import pytest

from sleuth import FileError, Notebook, SleuthWarning
from sleuth.core.decoding import decoded
from sleuth.hats import Circle

WESTERN = ["Chloé", "Zoë", "François", "Anaïs", "Jérôme", "Jürgen", "Begoña", "João", "Léa # d’où ça", "Gaëlle, Hélène"]
CASES = [
    *((names, encoding) for names in WESTERN for encoding in ("cp1252", "mac-roman")),
    *((names, "cp850") for names in ("Chloé", "Jérôme", "Jürgen", "Gaëlle, Hélène")),
    *((names, "cp1252") for names in ("Émile", "CHLOÉ\xa0; ZOÉ", "Søren", "Žofia", "Þór", "Ann # 5 €", "«Éloïse»")),
    ("Émile", "mac-roman"),
    ("Léa # l’étui", "mac-roman"),
    ("Léa # ma sœur", "iso8859-15"),
    ("Michał, Małgorzata", "cp1250"),
    ("Анна, Борис", "cp1251"),
]


@pytest.mark.parametrize(("names", "encoding"), CASES)
def test_an_old_encoding_is_told_from_the_shape_of_the_words(names, encoding):
    text, guess = decoded(f"sleuth clue 1\rplayers: {names}\r".encode(encoding))
    assert (text, guess.line) == (f"sleuth clue 1\rplayers: {names}\r", 2)


@pytest.mark.parametrize(
    "names", ["Chloé", "Émile, Œdipe", "Michał", "Анна", "美咲", "Ann 🙂", "Chloe\u0301", "Nguyễn"]
)
@pytest.mark.parametrize("between", ["\n", " "])
def test_a_stray_byte_spoils_nothing_else_in_utf8(names, between):
    text, guess = decoded(f"players: {names}{between}".encode() + b"# caf\xe9")
    assert (text, guess.word) == (f"players: {names}{between}# café", "café")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"])
def test_unicode_is_no_guess(encoding):
    assert decoded("players: Chloé, Анна".encode(encoding)) == ("players: Chloé, Анна", None)


@pytest.mark.parametrize(
    ("kind", "setup", "entry"),
    [(Notebook, "edition: classic\n", "Chloé has Rope"), (Circle, "", "Chloé lifts 3")],
    ids=["clue", "hats"],
)
def test_a_guess_is_warned_of_and_its_original_is_kept(tmp_path, kind, setup, entry):
    file = tmp_path / "game"
    file.write_bytes(original := f"players: Chloé, Ben\n{setup}".encode("mac-roman"))
    file.chmod(0o600)
    (tmp_path / "game.original").write_text("an older one")
    with pytest.warns(SleuthWarning, match='game:1: .*"Chloé" is a guess .Mac Roman'):
        game = kind.load(file)
    game.record(entry)
    with pytest.warns(SleuthWarning, match="kept as game.original-2"):
        game.save(file)
    game.save(file)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "game": str(game).encode(),
        "game.original": b"an older one",
        "game.original-2": original,
    }
    assert (tmp_path / "game.original-2").stat().st_mode & 0o777 == 0o600


def test_a_file_is_not_rewritten_if_its_original_cannot_be_kept(tmp_path, monkeypatch):
    file, replace = tmp_path / "game", os.replace
    file.write_bytes(b"# caf\xe9")

    def replace_only_the_game(draft, target):
        if target != file:
            raise OSError(errno.ENOSPC, "")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", replace_only_the_game)
    with pytest.raises(FileError, match="disk is full"):
        Notebook(["Ann", "Ben"]).save(file)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"# caf\xe9"]
