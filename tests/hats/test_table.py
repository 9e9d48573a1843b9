"""The prompt in a real terminal."""

from sleuth.hats import Circle
from tests.hats.games import OPENING, text
from tests.screen import Screen


def test_a_whole_game(tmp_path):
    path = tmp_path / "game.hats"
    with Screen("hats", "play", path, "--lutins", 5) as screen:
        screen.type("Ann, Ben", at="Who plays")
        screen.type("ann", at="Which one")
        screen.see("Ann to lift | Ann 0, Ben 0")
        screen.type("1 fur cork")
        screen.type("3 crok")
        screen.type("", at='Do you mean "cork"')
        screen.see("Claim: the hat fits lutin 3 for sure.")
        screen.type("+")
        screen.see("3 (Ann)")

        screen.type("")
        screen.type("2", at="Ben lifts which place")
        screen.type("felt", at="lutin's texture")
        screen.type("", at="takes, misses or passes")
        screen.type("4", at="Ben tries which place")
        screen.type("wood", at="lutin's texture")
        screen.type("m", at="takes, misses or passes")
        screen.waiting("hat's texture")
        screen.press("fu\t")
        screen.type("", at="? fur ")
        screen.see("Lift 2: its hat fits lutin 1 for sure.")

        screen.type("3")
        screen.see("Lutin 3 was already taken, by Ann (entry 3)")
        screen.waiting("> 3")
        screen.type("\x7f2 1")
        screen.type("5 silk +")
        screen.type("", at="Did Ann take lutin 1")
        screen.type("2 wood 4 +")
        screen.type("hint")
        screen.see("Ben, pick any hat")
        screen.type("2 +")
        screen.see("First winner: Ann Second winner: Ben")
        screen.type("quit")
        assert screen.exit_code() == 0
    assert Circle.load(path).scores == {"Ann": 3, "Ben": 2}


def test_questions_on_a_narrow_screen(tmp_path):
    path = tmp_path / "game.hats"
    path.write_text(text(*OPENING), encoding="utf-8")
    with Screen("hats", "play", path, columns=40) as screen:
        screen.see("Ben holds hat 5")
        screen.type("2 soft fur")
        screen.type("2", at="Which do you mean")
        screen.type("9 foam fell")
        screen.see('Do you mean "felt"?')
        screen.type("n", at="")
        screen.see("hat fell")
    assert path.read_text(encoding="utf-8").endswith("Ben tries 2: lutin soft fur\nAnn lifts 9: lutin foam, hat fell\n")
