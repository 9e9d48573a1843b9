"""Simulated typists, and lines of nonsense."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sleuth import NotationError
from sleuth.clue.model.edition import editions
from sleuth.clue.notation.loose import Amendment, Likely, Sure, cards_in, read_loosely, understand
from sleuth.clue.notation.loose.vocabulary import vocabularies
from sleuth.clue.notation.parser import NOTATION
from sleuth.core.language import languages, speaking
from tests.clue.loose.typists import Typist, gist, verdicts


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("box", ["classic", "simpsons"])
def test_an_entry_in_words_is_read_right(box, language):
    counts = Counter(verdicts(range(10), box, language, slips=0))
    assert counts["wrong"] == 0
    assert counts["recorded"] >= 0.95 * counts.total()


@pytest.mark.parametrize("slips", [1, 3])
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("box", ["classic", "simpsons"])
def test_a_mistyped_entry_is_read_right_or_not_recorded(box, language, slips):
    counts = Counter(verdicts(range(10), box, language, slips))
    assert counts["wrong"] == 0
    assert counts["recorded"] + counts["guessed"] > counts.total() / 2


def test_every_box_is_understood():
    counts = Counter(verdict for seed, box in enumerate(editions()) for verdict in verdicts([seed], box, "en", slips=0))
    assert counts["wrong"] == 0
    assert counts["recorded"] >= 0.95 * counts.total()


def test_a_line_cut_short_is_never_a_different_suggestion():
    for seed in range(40):
        typist = Typist(seed, editions()["classic"], "en")
        entry = typist.entry()
        words = typist.words_for(entry).split()
        for end in range(1, len(words)):
            with suppress(NotationError):
                got = understand(" ".join(words[:end]), typist.setup, [])
                if isinstance(got, Sure) and hasattr(got.entry, "refutations"):
                    assert gist(got.entry, typist.setup)[:2] == gist(entry, typist.setup)[:2], words[:end]


def comes_to_something_recordable(line, typist):
    """Whatever the line, it is refused, or every entry offered for it can be written down and read back."""
    setup, earlier = typist.setup, [typist.entry()]
    with suppress(NotationError):
        cards_in(line, setup.edition)
    with suppress(NotationError):
        read_loosely(line, setup, earlier, NotationError("Refused."))
    try:
        got = understand(line, setup, earlier)
    except NotationError:
        return True
    offered = got.entries if isinstance(got, Likely) else [got.entry] if isinstance(got, Sure | Amendment) else []
    return all(NOTATION.read_entry(NOTATION.write_entry(entry, setup), setup) == entry for entry in offered)


@given(st.text(max_size=60))
def test_any_text_is_survived(line):
    assert comes_to_something_recordable(line, Typist(0, editions()["classic"], "en"))


def salad(seed):
    """A table, and a line of its names and of words with every role, in any order."""
    random = Random(seed)
    box = random.choice(["classic", "simpsons", "master-detective"])
    typist, vocabulary = Typist(seed, editions()[box], "en"), random.choice(vocabularies())
    by_meaning = {}
    for phrase, meanings in vocabulary.phrases.items():
        by_meaning.setdefault(meanings[0], []).append(phrase)
    words = typist.words_for(typist.entry()).split() if seed % 2 else []
    for _word in range(random.randint(1, 7)):
        pool = random.choice(
            [typist.setup.players, typist.setup.edition.ids, *random.sample([*by_meaning.values()], 2)]
        )
        words.insert(random.randint(0, len(words)), random.choice(pool))
    return " ".join(words), typist


def test_a_salad_of_known_words_is_survived():
    for seed in range(300):
        line, typist = salad(seed)
        with speaking(languages()[seed % len(languages())]):
            assert comes_to_something_recordable(line, typist), line
