"""Limits, odd files and fuzzing: any input gives a game or a `SleuthError`."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sleuth as library
from sleuth import Notebook, SleuthError
from sleuth.play.clue.completion import expect
from tests.clue.games import HEAD, NAMES, deck, game
from tests.test_nothing_lost import file, kind  # noqa: F401

SAMPLE = (Path(__file__).parent / "clue" / "version-1.clue").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("#" * 1001, "1,000 characters"),
        (("#" * 999 + "\n") * 1000, "1 MB"),
        ("{entry}\n" * 5001, "5,000 entries"),
        ("\0\1\2", "binary"),
    ],
    ids=["line", "file", "entries", "binary"],
)
def test_a_limit_is_refused_briefly(sleuth, kind, file, more, cause):  # noqa: F811
    file.write_text(kind.head + more.format(entry=kind.entries[0]), encoding="utf-8")
    done = sleuth(*kind.command, "show", file)
    assert done.code == 1
    assert cause in done.err
    assert len(done.err) < len(str(file)) + 100


def test_a_game_is_never_grown_past_what_would_open_again():
    notes = game(*["Ben has Homer"] * 5000)
    with pytest.raises(SleuthError, match="5,000 entries"):
        notes.record("Ben has Homer")


def test_too_many_players_or_cards():
    with pytest.raises(SleuthError, match="2 to 10 players, not 11"):
        Notebook([*NAMES, "Kim"])
    with pytest.raises(SleuthError, match="limit is 36"):
        Notebook(NAMES[:2], edition=deck(12, 12, 13))


@pytest.mark.parametrize(
    ("path", "cause"),
    [("missing", "no such file"), (".", "a folder"), ("/dev/zero", "1 MB"), ("x" * 5000, "be read")],
    ids=["missing", "folder", "endless", "long name"],
)
def test_what_is_no_game_file_gets_a_plain_message(sleuth, kind, path, cause):  # noqa: F811
    for args in (["show", path], ["add", path, "x"]):
        done = sleuth(*kind.command, *args)
        assert (done.code, cause in done.err) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.filterwarnings("ignore:.*is a guess")
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "game").write_bytes(SAMPLE.replace("\n", newline).encode(encoding))
    assert Notebook.load(tmp_path / "game").entries == Notebook.parse(SAMPLE).entries


WORDS = [
    *re.findall(r"[\w'-]+|\S", SAMPLE),
    "a",
    "s",
    "no",
    "\x1b[2J",
    "\u202e",
    "\0",
    "²",
    "9" * 30,
    "{0}",
    "[/]",
    "?",
]
COMMANDS = ["show", "odds", "why", "advise", "if", "setup", "log", "undo", "redo", "edit", "delete", "insert", "hide"]
COMMANDS += ["help", "a", "b", "c", "1", "2", "3", "hand:", "players:"]


def lines(words):
    return st.lists(st.sampled_from(words) | st.text(max_size=3), max_size=8).map(" ".join)


@st.composite
def damaged(draw):
    parts = re.split(r"(\W)", SAMPLE)
    for _change in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(parts) - 1))
        parts[at : at + draw(st.integers(0, 4))] = [draw(st.sampled_from(WORDS) | st.text(max_size=3))]
    return "".join(parts)


@given(damaged())
@settings(max_examples=5 * settings().max_examples)
def test_a_damaged_file_gives_a_game_or_a_refusal(text):
    with suppress(SleuthError):
        if library.check(text).sound:
            notes = Notebook.parse(text)
            assert Notebook.parse(str(notes)).entries == notes.entries


@given(st.sampled_from(["", "ben ", "ben homer sling ", "ben homer sling krustylu ", "ben suggests "]), lines(WORDS))
@settings(max_examples=10 * settings().max_examples)
def test_any_line_gives_an_entry_or_a_refusal(start, rest):
    notes = game()
    assert expect(start + rest, notes._setup, ()).what
    try:
        entry = notes.record(start + rest)
    except SleuthError:
        assert str(notes) == HEAD
    else:
        assert Notebook.parse(str(notes)).entries == (entry,)


ENTRIES = st.sampled_from([*SAMPLE.split("\n\n")[-1].splitlines(), "Ben has Lisa", "Ben has Homer"])
PROMPT_LINES = st.tuples(st.sampled_from(COMMANDS), lines(WORDS + COMMANDS) | ENTRIES | st.just("")).map(" ".join)


@given(st.lists((PROMPT_LINES | ENTRIES).map(str.encode) | st.binary(max_size=9), max_size=12), st.booleans())
@settings(max_examples=settings().max_examples // 2)
def test_nothing_piped_to_the_prompt_crashes_it(sleuth, tmp_path, typed, impossible):
    text = SAMPLE + "Ben has Lisa\n" * impossible
    (tmp_path / "game").write_text(text, encoding="utf-8")
    done = sleuth("play", tmp_path / "game", stdin=b"\n".join([*typed, b"x" * 9000]))
    assert done.code == 0
    assert "\x1b" not in done.out + done.err
    after = (tmp_path / "game").read_text(encoding="utf-8")
    assert after == text or library.check(after).sound
