"""The notebook on paper, and hints at what it leaves out."""

import pytest

from sleuth.clue.deduction.hints import Cell, beyond_paper, hint
from sleuth.clue.deduction.paper import Paper
from sleuth.clue.notebook import findings_of
from tests.clue.games import game, simulate


def paper_of(notes):
    return Paper(findings_of(notes).setup, notes.entries)


def test_paper_has_what_was_seen_and_no_more():
    notes = game("ben homer neck krustylu dev", "cleo homer sax burns ann", "ann marge donut bowl ben donut")
    paper = paper_of(notes)
    assert [paper.holder(card) for card in ("lisa", "donut", "krustylu")] == ["Ann", "Ben", None]
    assert [paper.proved(*cell) for cell in (("homer", "Cleo"), ("donut", "Dev"), ("marge", "Ann"))] == [False] * 3
    assert paper.one_of("Dev") == [("krustylu",)]
    assert notes.holder("krustylu") == "Dev"


def test_a_hint_gives_more_away_at_each_step():
    findings = findings_of(game("ben homer neck krustylu dev", "cleo homer sax burns ann"))
    assert beyond_paper(findings) == [Cell("krustylu", "Dev")]
    given = hint(findings, Cell("krustylu", "Dev"))
    assert given.where == "Look again at entry 1."
    assert given.first_step == "Dev showed Ben one of Homer, Necklace, Krustylu Studios (entry 1)."
    assert given.answer == "Dev has Krustylu Studios."


def test_a_full_hand_is_one_deduction():
    findings = findings_of(game("Dev has Homer, Donut, Glove, Bowl"))
    (cell,) = beyond_paper(findings)
    given = hint(findings, cell)
    assert given.where == "Count the cards that Dev must have."
    assert given.answer.startswith("Dev doesn't have Krusty, ")


def test_the_easiest_comes_first():
    findings = findings_of(game("Ben lacks Homer", "Cleo lacks Homer", "Dev lacks Homer", "ben lisa neck bowl cleo"))
    assert beyond_paper(findings) == [Cell("bowl-a-rama", "Cleo"), Cell("homer", "envelope")]
    assert hint(findings, Cell("homer", "envelope")).where == "Look at the suspects: who could have each?"


def test_there_is_nothing_to_deduce_from_what_is_plain():
    assert beyond_paper(findings_of(game("ann marge donut bowl cleo donut", "ben homer sling krustylu dev"))) == []


@pytest.mark.parametrize("seed", range(4))
def test_paper_is_never_wrong_and_hints_cover_every_tick_that_it_lacks(seed):
    notes = simulate(seed, players=3 + seed, entries=20, up=seed % 2, odd=0.2).notes
    paper, cells = paper_of(notes), beyond_paper(findings_of(notes))
    for card in notes.cards():
        for holder in notes.holders:
            written, proved = paper.proved(card, holder), notes.proved(card, holder)
            assert written in (None, proved)
            if proved or written is not None:
                assert (Cell(card, holder) in cells) is (written is None)
    assert all(hint(findings_of(notes), cell).explanation.proved is not None for cell in cells)
