"""`sleuth play`, on a pipe and in a pseudo-terminal."""

import pytest

from sleuth import Forgot, Has, Notebook, Refutation
from sleuth.clue.model.edition import editions
from sleuth.play.clue.completion import expect, handle
from tests.clue.games import HEAD, game
from tests.screen import Screen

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


@pytest.mark.parametrize(
    ("typed", "what", "words"),
    [
        ("", "player", ["Ann", "Ben", "Cleo", "Dev"]),
        ("ben homer sl", "weapon or room", ["slingshot"]),
        ("ben homer sling kru", "room", ["krustylu"]),
        ("Ben suggests Homer, Slingshot, Krustylu Studios; ", "refuter", ["Cleo", "Dev", "Ann", "nobody", "unseen"]),
        ("ben homer sling bowl dev h", "Enter, or the card shown", ["homer"]),
        ("ben accuses homer sling bowl w", "verdict", ["wrong"]),
    ],
)
def test_completion_knows_which_word_comes_next(typed, what, words):
    assert expect(typed, game()._setup, ()) == (what, words)


@pytest.mark.parametrize("edition", editions().values(), ids=editions())
def test_a_completed_word_means_its_card(edition):
    assert [edition.find(handle(card, edition)) for card in edition.ids] == list(edition.ids)


def test_a_game_with_a_typo_an_undo_a_late_contradiction_and_a_kill(home):
    with Screen("play") as screen:
        for question, answer in [
            ("Edition?", ""),
            ("Rename which?", ""),
            ("Players", "Ann Ben Cleo Dev"),
            ("Which are you?", "ann"),
            ("pawns", ""),
            ("extra card", "a b"),
            ("Your 5 cards?", "lisa bart neck kwik burns"),
        ]:
            screen.type(answer, question)
        screen.type("ben homer slimg krustylu dev")
        screen.see("Did you mean Slingshot?")
        screen.waiting("> ben homer slimg krustylu dev")
        screen.type("\x7f" * 15 + "ng krus\t dev")
        screen.see("(Cleo passed)")
        screen.see("Cleo to play?")
        screen.type("cleo marge glove bowl dev")
        screen.type("undo")
        screen.see("Removed 2.")
        screen.type("cleo marge donut bowl dev")
        screen.see("2. Cleo suggests Marge, Poisoned Donut")
        screen.kill()
    with Screen("play") as screen:
        screen.type("", "Resume the game of Ann, Ben, Cleo, Dev (2 entries)?")
        screen.type("ann homer sax plant cleo homer")
        screen.see("Could alone be the slip")
        screen.type("edit 1")
        screen.type("\x7f" * len("Dev refutes") + "cleo", "1. Ben suggests")
        screen.see("Proved: Cleo has Homer")
        screen.type("ann krusty glove house nobody")
        screen.see("SOLVED: Krusty, Extend-O-Glove, The Simpson House.")
        screen.type("ann accuses krusty glove house right")
        screen.waiting()
        screen.press("\x04")
        assert screen.exit_code() == 0
    notes = Notebook.load(*home.rglob("*.clue"))
    assert [entry.refutations[0].player for entry in notes.entries[:3]] == ["Cleo", "Dev", "Cleo"]
    assert len(notes.entries) == 5


def test_a_game_by_questions_in_french_on_a_narrow_screen(file):
    with Screen("--lang", "fr", "play", file, columns=40) as screen:
        screen.type("")
        for question, answer in [
            ("tour", "dev"),
            ("faire", ""),
            ("suspect", "1"),
            ("arme", "collier"),
            ("lieu", "bowl"),
        ]:
            screen.type(answer, question)
        screen.type("ann", "réfuté")
        screen.type("collier", "montré")
        screen.see("1. Dev soupçonne Lisa, Collier")
        screen.type("ben homer lance krustylu dev")
        screen.type("cleo a homer")
        screen.see("règle 7")
        screen.type("d")
        screen.see("Cleo a oublié Homer")
        screen.type("cacher")
        screen.see("touche")
        screen.press("x")
        screen.type("ann soupçonne krusty gant hollandais; personne")
        screen.see("RÉSOLU")
        screen.type("quitter")
        assert screen.exit_code() == 0
    entries = Notebook.load(file).entries
    assert (entries[0].refutations, entries[2]) == ((Refutation("Ann", "necklace"),), Forgot("Cleo", "homer"))


def test_an_impossible_file_interrupts_the_first_prompt(file):
    file.write_text(f"{HEAD}{ROUND}\ncleo has homer\n", encoding="utf-8")
    with Screen("play", file) as screen:
        screen.see("Could alone be the slip")
        screen.type("delete 2")
        screen.see("Removed 2.")
    assert len(Notebook.load(file).entries) == 1


def test_a_clashing_turn_is_never_dropped_in_silence_nor_revived_by_undo(file):
    with Screen("play", file, rows=60) as screen:
        for line in (ROUND, "cleo has homer", "dev has marge"):
            screen.type(line)
        screen.see("Dropped: Cleo has Homer")
        for line in ("cleo has sling", "delete 1", "undo"):
            screen.type(line)
        screen.see("Cleo to play?")
    assert [entry.cards[0] for entry in Notebook.load(file).entries] == ["homer", "marge"]
