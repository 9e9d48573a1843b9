import shutil

import pytest

from tests.web.phone import EXAMPLES


@pytest.fixture
def file(tmp_path):
    """A game of 13 entries, with Ben to play. Ann holds Smithers, Bart, Kwik-E-Mart and The Frying Dutchman."""
    return shutil.copy(EXAMPLES / "simpsons.clue", tmp_path / "game.clue")
