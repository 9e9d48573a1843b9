"""`sleuth play`, on a pipe."""

import pytest

from sleuth import Has, Notebook
from tests.clue.games import HEAD

ROUND = "ben homer sling krustylu dev"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.clue"
    path.write_text(HEAD, encoding="utf-8")
    return path


@pytest.fixture
def play(sleuth, file):
    """Pipe lines to the prompt, and return what it printed and the game that it left."""

    def run(*lines):
        done = sleuth("play", file, stdin="\n".join(lines))
        assert done.code == 0
        return done.out + done.err, Notebook.load(file)

    return run


def test_an_entry_is_echoed_with_its_passes_and_what_it_proved(play):
    said, notes = play(ROUND, "ann marge glove bowl ben glove")
    assert "1. Ben suggests Homer, Slingshot, Krustylu Studios; Dev refutes (Cleo passed)" in said
    assert "Proved: Ben has Extend-O-Glove" in said
    assert len(notes.entries) == 2


def test_every_change_can_be_undone_and_redone(play, file):
    changes = [
        ROUND,
        "insert 1 dev has marge",
        "edit 1 ben has marge",
        "delete 2",
        "setup pawns: lisa, bart, homer, marge",
    ]
    assert play(*changes, *["undo"] * 5)[1].entries == ()
    assert file.read_text(encoding="utf-8") == HEAD
    notes = play(*changes, *["annuler"] * 5, *["redo"] * 5)[1]
    assert notes.entries == (Has("Ben", ["marge"]),)
    assert "pawns: lisa" in str(notes)


def test_undo_reaches_entries_from_before_a_resume(play):
    play(ROUND, "dev has marge")
    assert len(play("undo", "undo", "redo")[1].entries) == 1


def test_on_a_pipe_a_refused_line_never_swallows_the_next(play):
    said, notes = play(
        ROUND, "cleo has homer", "ben homer sling krustylu", "", "dev lisa neck bowl ann", "dev has marge"
    )
    assert "Entry 2 clashes with entry 1" in said
    assert "Who refuted" in said
    assert len(notes.entries) == 3


def test_the_only_possible_card_is_filled_in(play):
    notes = play("dev lisa sax bowl ann", "ann bart neck bowl cleo", "ann homer sax krustylu ben")[1]
    assert [entry.refutations[0].card for entry in notes.entries] == ["lisa", "bowl-a-rama", None]


def test_if_records_nothing(play):
    said, notes = play("if dev has homer", "if dev has lisa")
    assert "Proved: Dev has Homer" in said
    assert "That can't happen" in said
    assert notes.entries == ()


def test_a_solved_case_is_announced_with_the_room_to_stand_in(play):
    said = play("ann homer sling krustylu nobody")[0]
    assert "SOLVED: Homer, Slingshot, Krustylu Studios.\nYou must stand in Krustylu Studios to accuse." in said


def test_questions_at_the_prompt(play):
    said = play(
        "dev has simpson house", "why simpson house ben", "advise bowl krustylu", "advise 7", "odds", "log", "help"
    )[0]
    assert "So Ben doesn't have The Simpson House." in said
    assert "Suggest " in said
    assert "numbers are percentages" in said


def test_players_may_be_named_like_commands(play, file):
    Notebook(["Undo", "Quit", "Why"]).save(file.with_name("new.clue"))
    file.with_name("new.clue").replace(file)
    said, notes = play(
        "quit homer sling krustylu undo", "why has lisa", "undo has bart", "undo", "why lisa", "quit", "why has sax"
    )
    assert [entry.cards for entry in notes.entries] == [("homer", "slingshot", "krustylu"), ("lisa",)]
    assert "Why has Lisa (entry 2)." in said


@pytest.mark.parametrize(
    ("answer", "mended"),
    [
        ("a", "# set aside: cleo has homer"),
        ("b", "players: Ann (5), Dev (4), Cleo (4), Ben (5)"),
        ("edit 2 ben has homer", "Ben has Homer"),
        ("cleo forgot homer", "Cleo forgot Homer"),
    ],
)
def test_an_impossible_file_opens_into_the_repair(play, file, answer, mended):
    file.write_text(f"{HEAD}{ROUND}\ncleo has homer\n", encoding="utf-8")
    said, notes = play("show", answer)
    assert "Could alone be the slip" in said
    assert mended in str(notes)


def test_a_new_game_is_set_up_by_questions_and_the_table_is_remembered(sleuth, home):
    answers = ["", "burns", "Chez Burns", "", "Ann Ben Cleo Dev", "a", "", "ben", "ben dev", "lisa bart sax chez"]
    done = sleuth("play", stdin="\n".join(answers))
    (first,) = home.rglob("*.clue")
    assert str(first) in done.out
    assert "Name 2 different players" in done.err
    assert Notebook.load(first).holders == {"Ann": 4, "Ben": 5, "Cleo": 4, "Dev": 5, "envelope": 3}
    sleuth("play", stdin="no\nyes\nlisa bart homer marge\nface up\ndonut glove\nhomer marge sax bowl\n")
    (second,) = set(home.rglob("*.clue")) - {first}
    notes = Notebook.load(second)
    assert (notes.holder("donut"), notes.card("burns").name, notes.me) == ("face-up", "Chez Burns", "Ann")


def test_a_setup_cut_short_leaves_no_file(sleuth, home):
    done = sleuth("play", stdin="classic\nAnn Ben\n")
    assert (done.code, list(home.rglob("*.clue"))) == (1, [])
