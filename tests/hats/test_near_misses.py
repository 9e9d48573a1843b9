"""Typos that could pass for something else."""

from sleuth.hats import Circle


def test_a_mistyped_claim_does_not_become_a_texture(sleuth, tmp_path):
    Circle(["Ann", "Ben"], me="Ann").save(tmp_path / "game")
    done = sleuth("hats", "add", tmp_path / "game", "ben 2 silk tkaes")
    assert (done.code, "lutin silk; takes`" in done.err) == (1, True)
    assert sleuth("hats", "add", tmp_path / "game", "ben 2 lutin corn lakes").code == 0


def test_the_start_of_a_texture_wins_over_a_mere_likeness(sleuth, tmp_path):
    Circle(["Ann", "Ben"], me="Ann").save(tmp_path / "game")
    done = sleuth("hats", "play", tmp_path / "game", stdin="3 laine liège\n7 bois\nann 8 velours lieg\n")
    assert "If you meant liège," in done.out
