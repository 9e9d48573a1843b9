import json
import random

import pytest

from sleuth.hats import Circle
from tests.hats.games import OPENING, game, text
from tests.hats.test_notation import SAMPLE


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.hats"
    path.write_text(text(*OPENING, "Ben tries 2: lutin hard wood"), encoding="utf-8")
    return path


@pytest.fixture
def play(sleuth, file):
    """Pipe lines to the prompt. Returns the lines that follow the first four entries, and the output."""

    def run(*lines, lang="en"):
        done = sleuth("--lang", lang, "hats", "play", file, stdin="".join(f"{line}\n" for line in lines))
        return file.read_text(encoding="utf-8").splitlines()[7:], done

    return run


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (["9 foam silk"], ["Ann lifts 9: lutin foam, hat silk"]),
        (["9 foam silk ?  # cold"], ["Ann lifts 9: lutin foam, hat silk?  # cold"]),
        (["9 foam hard wood"], ["Ann lifts 9: lutin foam, hat hard wood"]),
        (["9 very soft, rather rough"], ["Ann lifts 9: lutin very soft, hat rather rough"]),
        (["9 very soft hat silk"], ["Ann lifts 9: lutin very soft, hat silk"]),
        (["9 - silk"], ["Ann lifts 9: hat silk"]),
        (["5 silk"], ["Ann lifts 5: hat silk"]),
        (["5 felt"], ["Ann lifts 5: lutin felt"]),
        (["9 foam+"], ["Ann lifts 9: lutin foam; takes"]),
        (["9 foam felt", "5", "takes"], ["Ann lifts 9: lutin foam, hat felt", "Ann tries 5", "Ann takes"]),
        (["9 foam felt 5 +"], ["Ann lifts 9: lutin foam, hat felt", "Ann tries 5; takes"]),
        (["x silk"], ["Ben misses: hat silk"]),
        (
            ["b 9 very soft", "1 sand x silk"],
            ["Ben lifts 9: lutin very soft", "Ben tries 1: lutin sand, hat silk; misses"],
        ),
        (["skip", "9"], ["Ben lifts 9"]),
        (["9", "lifts 1"], ["Ann lifts 9", "Ann lifts 1"]),
        (["9 mousse liège rate"], ["Ann lifts 9: lutin mousse, hat liège; misses"]),
        (
            ["Ann lifts 1: lutin wool", "swap 2 4", "mix 1 2"],
            ["Ann lifts 1: lutin wool", "hats swapped 2, 4", "hats mixed 1, 2"],
        ),
        (["9 foam", "undo", "redo", "edit 5 8 foam silk"], ["Ann lifts 8: lutin foam, hat silk"]),
        (["9 1 x", "edit 5 ben 9"], ["Ben lifts 9", "Ben tries 1; misses"]),
        (["9 1", "+", "4", "delete 5"], ["Ben lifts 4"]),
        (["9", "insert 5 takes"], ["Ben takes", "Ann lifts 9"]),
    ],
)
def test_short_steps(play, typed, written):
    lines, done = play(*typed)
    assert (lines, done.err) == (written, "")


@pytest.mark.parametrize(
    ("typed", "mention"),
    [
        ("7", "entry 2"),
        ("9 fur", "entry 1"),
        ("5 silk wool", "entry 3"),
        ("13 fur", "1 to 12"),
        ("9 one two three", "comma"),
        ("ben 9 soft fur", "`Ben lifts 9: lutin soft fur`"),
        ("Ann lifts 9: lutn foam", "lutn"),
        ("1 4 6", "more than one turn"),
        ("9 + x", "both"),
        ("merge fur", "two textures"),
        ("merge fur = felt", "no two are alike"),
        ("hnit", "`hint [PLAYER]`"),
    ],
)
def test_a_refused_line_loses_nothing(play, typed, mention):
    lines, done = play(typed, "1 sand")
    assert lines == ["Ann lifts 1: lutin sand"]
    assert mention in done.err


def test_a_pipe_warns_of_a_look_alike_and_asks_nothing(play):
    lines, done = play("9 foam flet", "merge flet felt")
    assert lines[-1] == "Ann lifts 9: lutin foam, hat flet"
    assert "If you meant felt" in done.out
    assert "Try 5: the hat fits it for sure." in done.out


def test_what_french_prints_can_be_typed_back(sleuth):
    circle = Circle.load(SAMPLE)
    logged = sleuth("--lang", "fr", "hats", "play", SAMPLE, stdin="log\n").out.splitlines()[-len(circle.entries) :]
    assert [circle._transcript.read(line.partition(".")[2]) for line in logged] == list(circle.entries)


def test_a_new_game_on_a_pipe_then_resumed(sleuth):
    first = sleuth("hats", "play", "--lutins", 2, stdin="Ann, Ben\nben\n1 +\n")
    second = sleuth("hats", "play", stdin="yes\n2 +\n")
    assert (first.code, second.code) == (0, 0)
    assert "First winners, tied: Ann and Ben" in second.out


def test_an_impossible_file_can_be_mended(play, file):
    file.write_text(file.read_text(encoding="utf-8") + "Ann lifts 7\n", encoding="utf-8")
    lines, done = play("1 sand", "edit 5 8")
    assert lines == ["Ann lifts 8"]
    assert done.err.count("game.hats:8: Lutin 7 was already taken") == done.err.count("`edit N`") == 2


def test_any_piped_text_leaves_a_sound_game(play, file):
    chance = random.Random(2)
    words = [*map(str, range(14)), *"+x-,;:?#=²\x1b", "fur", "silk", "sikl", "hat", "lutin", "ann", "ben", "[b]"]
    words += ["lifts", "tries", "takes", "passes", "hats", "mixed", "swapped"]
    commands = ["undo", "redo", "edit", "insert", "delete", "merge", "swap", "mix", "skip", "hint", "advise", "odds"]
    lines = [" ".join([chance.choice(words + commands), *chance.choices(words, k=n % 5)]) for n in range(700)]
    _lines, done = play(*lines)
    assert done.code == 0
    assert len(Circle.load(file).entries) > 10


def test_show_add_and_advise(sleuth, file):
    assert sleuth("hats", "add", file, 9, "foam", "felt").out == "5. Ann lifts 9: lutin foam, hat felt\n"
    assert json.loads(sleuth("hats", "show", file, "--json").out) == Circle.load(file).report()
    assert json.loads(sleuth("hats", "show", file, "--json", "--at", 3).out) == game(*OPENING).report()
    advice = json.loads(sleuth("hats", "advise", file, "--json").out)
    assert advice == {"player": "Ann", "step": "try", "place": 5, "claim": False, "chance": 1}
    before = file.read_bytes()
    refused = sleuth("hats", "add", file, "Ann tries 7")
    assert (refused.code, file.read_bytes()) == (1, before)
    assert refused.err.startswith(f"{file}: Lutin 7")


def test_a_clue_file_names_the_right_command(sleuth, file):
    file.write_text("sleuth clue 1\nedition: simpsons\n", encoding="utf-8")
    for command in ("show", "advise", "play"):
        done = sleuth("hats", command, file)
        assert done.code == 1 and "`sleuth show`" in done.err


def test_sure_and_likely_are_shown_apart(sleuth, file):
    file.write_text(text("lutins: 4", "Ann lifts 1: lutin a, hat b", "Ann lifts 2: lutin b", *["Ann lifts 3"] * 9))
    out = sleuth("hats", "show", file, "--odds").out
    assert "Sure:  1→2\n" in out and "Only likely:" in out
    assert "<1" in out and "100" not in out


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
@pytest.mark.parametrize("lutins", [5, 12, 16])
def test_the_circle_fits_a_narrow_plain_screen(sleuth, file, monkeypatch, encoding, lutins):
    monkeypatch.setenv("COLUMNS", "40")
    long = "[bold]très très très très doux 柔らかい"
    file.write_text(
        text(f"lutins: {lutins}", f"Ann lifts 2: lutin {long}, hat x{long}", f"Ann tries 5: lutin x{long}"), "utf-8"
    )
    rows = sleuth("hats", "show", file, encoding=encoding).out.splitlines()[: lutins // 2 + 1]
    places = [[int(word) for word in row.split() if word.isdecimal()] for row in rows]
    clockwise = [row[0] for row in reversed(places)] + [row[1] for row in places if row[1:]]
    assert clockwise == list(range(1, lutins + 1))
    assert max(map(len, rows)) <= 40 and "[bol" in rows[-2]
