"""The corrected lines that are offered for a slip."""

import json
from itertools import islice, product
from random import Random

import numpy as np
import pytest

import sleuth
from sleuth import Contradiction, Notebook
from sleuth.clue.deduction import corrections, plausibility
from sleuth.clue.deduction.mistypings import meanings
from sleuth.clue.notation.writer import written
from sleuth.clue.notebook import findings_of
from sleuth.core.game import transcript_of
from sleuth.core.language import speaking
from tests.benchmarks.slips import late_clashes
from tests.clue.games import HEAD, KINDS, deck, game, simulate


def offered(*entries, head=HEAD):
    return sleuth.check(head + "\n".join(entries)).corrections


def test_a_wrong_refuter():
    best = offered(
        "cleo homer sling krustylu dev", "ben homer sling krustylu cleo", "Cleo lacks Homer, Sling, Krustylu"
    )
    assert (best[0].entry, best[0].question) == (2, "Entry 2: was it Dev who refuted?")
    assert best[0].line == "Ben suggests Homer, Slingshot, Krustylu Studios; Dev refutes"


def test_a_wrong_card():
    found = offered("Ben has Homer", "Ben has Homer, Donut", "ann marge sling krustylu ben marge", "Dev has Marge")
    assert (3, "Ann suggests Homer, Slingshot, Krustylu Studios; Ben shows Homer") in [(c.entry, c.line) for c in found]


@pytest.mark.parametrize("ending", ["ben refutes", "nobody refutes"])
def test_my_own_refutation_left_out(ending):
    best = offered(f"dev lisa sling krustylu; {ending}")[0]
    assert best.line == "Dev suggests Lisa, Slingshot, Krustylu Studios; Ann shows Lisa"
    assert best.question == "Entry 1: did you show Lisa?"


def test_where_everyone_refutes_mine_is_added_to_the_others():
    best = offered("dev lisa sling krustylu; ben refutes", head=HEAD.replace("me:", "rules: everyone-refutes\nme:"))[0]
    assert best.line.endswith("; Ann shows Lisa; Ben refutes")


def test_the_line_is_for_the_file_and_the_question_for_the_player():
    with speaking("fr"):
        best = offered("dev lisa sling krustylu ben")[0]
    assert best.line.startswith("Dev suggests Lisa")
    assert best.question.replace("\xa0", " ") == "Entrée 1 : avez-vous montré Lisa ?"


def test_two_slips_have_no_correction():
    assert offered("Ben has Lisa", "Cleo has Bart") == []


def test_check_prints_them(sleuth, tmp_path):
    (tmp_path / "slip.clue").write_text(HEAD + "dev lisa sling krustylu ben\n", encoding="utf-8")
    best = json.loads(sleuth("check", tmp_path / "slip.clue", "--json").out)["corrections"][0]
    assert (best["entry"], best["line"][-14:]) == (1, "Ann shows Lisa")
    assert 0.5 < best["probability"] < 1


@pytest.mark.parametrize("seed", range(3))
def test_every_meaning_can_be_written_and_read_back(seed):
    notes = simulate(seed, players=4, entries=16, everyone=seed == 1, down=2, odd=0.5).notes
    setup, transcript = findings_of(notes).setup, transcript_of(notes)
    for number, entry in enumerate(notes.entries, 1):
        for meant in meanings(entry, setup):
            assert transcript.edit(number, written(meant.entry, setup)).entries[number - 1] == meant.entry != entry


def slipped_games():
    for seed in range(12):
        yield from late_clashes(simulate(seed, deck(4, 4, 5), 4, 14).notes, Random(seed), overheard=False)


def test_each_line_mends_the_game_and_is_as_likely_as_its_slip_times_its_deals(monkeypatch):
    monkeypatch.setattr(plausibility, "of_suggestions", lambda *_args: np.ones(1))
    for text, _number, _line in islice(slipped_games(), 3):
        with pytest.raises(Contradiction):
            Notebook.parse(text)
        head, _, body = text.partition("\n\n")
        found, lines, weights = sleuth.check(text).corrections, body.splitlines(), []
        for one in found[:4]:
            mended = Notebook.parse("\n".join([head, "", *lines[: one.entry - 1], one.line, *lines[one.entry :]]))
            typed = transcript_of(mended).edit(one.entry, lines[one.entry - 1]).entries[one.entry - 1]
            chance = next(m.chance for m in meanings(typed, findings_of(mended).setup) if m.entry == one.mended)
            weights.append(chance * mended.deals)
        chances = np.array([one.probability for one in found])
        assert chances[:4] / chances[0] == pytest.approx(np.array(weights) / weights[0], rel=0.25)
        assert list(chances) == sorted(chances, reverse=True)
        assert chances.sum() < 1


def test_a_card_that_the_asker_keeps_naming_is_the_likeliest_meant():
    # Rounds whose ends were unseen imply nothing, so as many deals fit with the Rod as with the Glove.
    rounds = [f"ben {suspect} rod bowl; unseen" for suspect in ("homer", "marge", "krusty")]
    found = offered(*rounds, "ben lisa sax burns; ann skipped; nobody refutes", "Cleo has Sax")
    weapons = [one for one in found if one.entry == 4 and "not Sax" in one.question]
    assert "Plutonium Rod" in weapons[0].line
    assert weapons[0].probability > 3 * next((one.probability for one in weapons if "Glove" in one.line), 0)


def test_a_slip_is_less_likely_in_my_own_round():
    notes = game("ann homer sling krustylu dev", "ben homer sling krustylu dev")
    mine, overheard = (
        next(meant.chance for meant in meanings(entry, findings_of(notes).setup) if "not Homer" in meant.question)
        for entry in notes.entries
    )
    assert mine == pytest.approx(overheard / 5)


def test_the_chances_of_a_players_possible_picks_add_up_to_one():
    notes = game("ben homer sling krustylu dev", "cleo marge sling burns ann", "ben homer donut bowl cleo")
    findings, edition = findings_of(notes), findings_of(notes).setup.edition
    hands = corrections.draw(findings.evidence, 50).resampled(5)
    before = plausibility.of_suggestions(findings.setup, notes.entries, hands)
    last = notes.entries[-1]
    after = [
        plausibility.of_suggestions(findings.setup, [*notes.entries, type(last)("Ben", cards, [])], hands)
        for cards in product(*map(edition.of_kind, KINDS))
    ]
    assert np.mean(after, axis=0) == pytest.approx(before)
