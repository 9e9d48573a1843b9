"""A game in progress, and what may befall its file."""

import pytest

from sleuth.play.clue.play import CluePlay
from sleuth.play.hats.play import HatPlay
from tests.play.table import saved, sent, texts
from tests.test_nothing_lost import CLUE, HATS


@pytest.fixture(params=[(CluePlay, CLUE), (HatPlay, HATS)], ids=["clue", "hats"])
def table(request, tmp_path):
    """A game with one entry, and more entries to add."""
    play_of, kind = request.param
    (tmp_path / "game").write_text(kind.head, encoding="utf-8")
    play = play_of(tmp_path / "game")
    sent(play, kind.entries[0])
    return play, kind.entries


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_text("")], ids=["gone", "empty"])
@pytest.mark.parametrize("command", ["save", "quit"])
def test_a_deleted_or_emptied_file_is_written_back(table, harm, command):
    play, entries = table
    harm(play.file.path)
    assert "deleted or emptied" in play.refresh().unsaved
    assert not sent(play, command).unsaved
    assert saved(play) == entries[:1]


def test_after_a_failed_save_and_a_hang_up_the_rescue_copy_is_offered(table):
    play, entries = table
    play.file.path.chmod(0o444)
    view = sent(play, entries[1], "save")
    assert "permission is denied" in view.unsaved
    assert not any("is saved" in text for text in texts(view.messages))
    assert play.send("quit").refused
    play.file.path.chmod(0o644)
    again = type(play)(play.file.path)
    assert again.view().question.topic == "rescue"
    sent(again, "")
    assert saved(again) == entries[:2]
    assert type(play)(play.file.path).started


def test_a_rescue_copy_that_is_turned_down_is_kept_as_a_game(table, home):
    play, entries = table
    play.file.path.chmod(0o444)
    sent(play, entries[1])
    again = type(play)(play.file.path)
    sent(again, "no")
    assert saved(again) == entries[:1]
    (kept,) = (home / "sleuth").glob(f"*.{play.name}")
    assert entries[1] in kept.read_text(encoding="utf-8")


def test_entries_that_a_stale_copy_dropped_are_brought_back(table):
    play, entries = table
    stale = play.file.path.read_text(encoding="utf-8")
    sent(play, entries[1], entries[2])
    play.file.path.write_text(f"{stale}{entries[3]}\n", encoding="utf-8")
    assert "`restore`" in play.refresh().messages[-1].text
    sent(play, "restore")
    assert saved(play) == entries[:4]


def test_an_editors_save_is_taken_in_and_never_undone(table):
    play, entries = table
    path = play.file.path
    path.write_text(f"{path.read_text(encoding='utf-8')}# tea\n{entries[1]}\n", encoding="utf-8")
    assert play.send("undo").refused
    sent(play, entries[2])
    path.write_text("half an edi", encoding="utf-8")
    assert "Mend the file" in play.send(entries[3]).messages[0].text
    sent(play, f"save {path}2")
    assert path.read_text(encoding="utf-8") == "half an edi"
    assert saved(play) == [entries[0], "# tea", *entries[1:3]]


@pytest.mark.parametrize("name", ["two  spaces", "~game", "l'autre"])
def test_save_takes_a_path_as_it_is_typed(table, name, tmp_path, monkeypatch):
    play, entries = table
    monkeypatch.chdir(tmp_path)
    sent(play, f"save {name}")
    assert entries[0] in (tmp_path / name).read_text(encoding="utf-8")
