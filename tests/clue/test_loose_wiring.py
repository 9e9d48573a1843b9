"""What becomes of a loose line where nobody can be asked: in `record`, in `add`, and in a file."""

import pytest

from sleuth import NotationError, Notebook
from tests.clue.games import HEAD, game

ROUND = "Ben suggests Homer, Slingshot, Krustylu Studios; Dev refutes"
SURE = "Ben asked about Homer with the slingshot at Krustylu, and Dev showed a card"
LIKELY = "ben homer sling krustylu qwzx dev"


def test_a_sure_line_is_recorded_in_the_long_form_with_its_comment():
    notes = game()
    notes.record(f"{SURE}  # at last")
    assert str(notes) == f"{HEAD}{ROUND}  # at last\n"


def test_a_doubtful_line_is_refused_with_guesses_that_can_be_recorded():
    notes = game()
    with pytest.raises(NotationError) as refusal:
        notes.record(LIKELY)
    assert (refusal.value.guesses[0], notes.entries) == (ROUND, ())
    for guess in refusal.value.guesses:
        notes.copy().record(guess)


def test_a_guess_that_clashes_is_not_offered():
    with pytest.raises(NotationError) as refusal:
        game("Dev lacks Homer, Slingshot, Krustylu").record(LIKELY)
    assert refusal.value.guesses == ()


def test_the_asker_is_never_supplied():
    notes = game(ROUND)
    with pytest.raises(NotationError):
        notes.record("marge glove bowling dev")
    assert len(notes.entries) == 1


@pytest.mark.parametrize("line", [SURE, LIKELY, "Ben: Homer, Slingshot, Krustylu -> Dev"])
def test_a_file_is_refused_at_its_loose_line_with_the_guess(line):
    with pytest.raises(NotationError, match="a file is read strictly") as refusal:
        game("Cleo has Marge", line)
    assert (refusal.value.line, refusal.value.guesses[0]) == (8, ROUND)


def test_add_records_a_sure_line_and_warns_on_standard_error(sleuth, tmp_path):
    (file := tmp_path / "game.clue").write_text(HEAD.replace("Cleo", "Mel"), encoding="utf-8")
    assert sleuth("add", file, SURE).err == ""
    assert sleuth("add", file, LIKELY).code == 1
    done = sleuth("add", file, "me has marge")
    assert (done.code, '"me" was read as Mel' in done.err) == (0, True)
    assert str(Notebook.load(file)).endswith(f"{ROUND}\nMel has Marge\n")
