"""Ticks and odds against brute force, a real deal, and each other."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sleuth import Contradiction, Notebook, SleuthError
from sleuth.clue.deduction import logic
from sleuth.clue.deduction.odds import by_card, by_hand, by_subset, counting, machines, sampling, simplify
from tests.clue.games import HEAD, KINDS, NAMES, deck, every_deal, game, simulate, small_tables


@given(small_tables())
def test_ticks_and_odds_are_those_of_brute_force(table):
    notes, deals = table.notes, list(every_deal(table))
    assert notes.deals == len(deals)
    for card in notes.cards():
        for holder in notes.holders:
            count = sum(card in deal[holder] for deal in deals)
            assert notes.odds(card, holder) == pytest.approx(count / len(deals), abs=1e-12)
            assert notes.proved(card, holder) is {0: False, len(deals): True}.get(count)
    envelopes = Counter(frozenset(deal["envelope"]) for deal in deals)
    found = {frozenset(solution.cards): solution.probability * len(deals) for solution in notes.solutions()}
    assert found == pytest.approx(dict(envelopes))


@given(small_tables())
def test_cp_sat_alone_finds_the_counted_cells(table):
    evidence = table.notes._findings.evidence
    assert logic.may_hold(evidence) == counting.count(evidence).seen()


@given(small_tables())
@settings(max_examples=30)
def test_cp_sat_alone_finds_the_counted_envelopes(table):
    findings = table.notes._findings
    every = [findings.setup.edition.mask(cards) for cards in product(*map(table.notes.cards, KINDS))]
    assert sorted(logic.other_envelopes(findings.evidence, [], every)) == sorted(findings.odds.envelopes)


def test_the_first_rounds_of_ten_at_master_detective_are_exact():
    notes = simulate(0, "master-detective", 10, 3, seated=False).notes
    assert all(notes.at(count).deals for count in range(4))


def by_dealing(puzzle):
    dealer = machines.Dealer.of(puzzle)
    return by_card.count(puzzle, dealer.order, by_card.plan(dealer, 10**8))


def sampled(puzzle, seed=0):
    full = counting.FULL
    return sampling.Sampler(puzzle, machines.Dealer.of(puzzle), seed).estimate(full.margin, full.tries, full.batches)


@given(st.integers(0, 10**6), st.integers(2, 6), st.integers(0, 20), st.booleans())
@settings(max_examples=40)
def test_the_exact_counters_agree(seed, players, entries, everyone):
    puzzle = simplify(simulate(seed, "classic", players, entries, everyone=everyone, odd=0.3).notes._findings.evidence)
    if not puzzle.free:
        return
    one = by_subset.count(puzzle)
    for other in (by_dealing(puzzle), by_hand.count(puzzle, by_hand.plan(puzzle, 10**8))):
        assert one.deals == other.deals
        assert np.allclose(one.cells, other.cells, rtol=0, atol=1e-12)
        assert dict(one.envelopes) == pytest.approx(dict(other.envelopes), abs=1e-12)


@given(
    st.integers(0, 10**6),
    st.sampled_from(["simpsons", "orchid", "master-detective"]),
    st.integers(2, 10),
    st.integers(3, 30),
    st.booleans(),
)
@settings(max_examples=30)
def test_the_true_deal_is_never_ruled_out(seed, edition, players, entries, seated):
    notes, deal, _ = simulate(seed, edition, players, entries, seated=seated, down=seed % 3, up=seed % 2, odd=0.2)
    for holder, cards in deal.items():
        for card in cards:
            assert notes.proved(card, holder) is not False
            assert notes.odds(card, holder) > 0
            assert notes.holder(card) in (None, holder)
    assert tuple(deal["envelope"]) in [solution.cards for solution in notes.solutions()]


def test_counts_beyond_64_bits_are_whole():
    notes = Notebook(dict(zip(NAMES, [5, 5, 5, 6, 6, 6], strict=False)), edition=deck(12, 12, 12))
    assert notes.deals == 12**3 * math.factorial(33) // (120**3 * 720**3) > 2**64


def test_ten_onlookers_hands_are_counted_exactly_on_21_cards():
    puzzle = simplify(Notebook(dict(zip(NAMES, [2] * 8 + [1] * 2, strict=True)))._findings.evidence)
    assert by_subset.count(puzzle).deals == 324 * math.factorial(18) // 2**8


@pytest.mark.parametrize(("players", "entries"), [(6, 4), (8, 7)])
def test_an_estimate_keeps_its_margin_against_the_exact_count(players, entries):
    puzzle = simplify(simulate(players, "master-detective", players, entries).notes._findings.evidence)
    exact, errors = by_dealing(puzzle), []
    open_cells = (exact.cells > 0) & (exact.cells < 1 - 1e-9)
    for seed in range(8):
        estimate = sampled(puzzle, seed)
        assert estimate.margin <= 0.01
        assert np.mean(np.abs(estimate.cells - exact.cells)[open_cells] <= estimate.margin) >= 0.95
        errors.append((estimate.cells - exact.cells)[open_cells])
    # Bias would not shrink with averaging.
    assert np.abs(np.mean(errors, axis=0)).max() < 0.006


def test_an_estimate_says_so_is_repeatable_and_keeps_its_proofs(monkeypatch):
    text = str(simulate(1, "master-detective", 6, 3).notes)
    exact = Notebook.parse(text).report()
    monkeypatch.setattr(counting, "FULL", counting.FULL._replace(edges=0))
    monkeypatch.setattr(counting, "_FEW_NAMED", 0)
    report = Notebook.parse(text).report()
    assert (report["exact"], report["deals"]) == (False, None)
    assert 0 < report["margin"] <= 0.01
    assert report == Notebook.parse(text).report()
    assert report["proved"] == exact["proved"]
    assert {tuple(s["cards"]) for s in report["solutions"]} == {tuple(s["cards"]) for s in exact["solutions"]}
    for card, row in report["odds"].items():
        assert {h: {0: False, 1: True}.get(chance) for h, chance in row.items()} == report["proved"][card]


def test_clauses_that_a_machine_leaves_out_still_bind_the_estimate(monkeypatch):
    puzzle = simplify(simulate(2, "master-detective", 4, 5, seated=False).notes._findings.evidence)
    exact = by_dealing(puzzle)
    monkeypatch.setattr(machines, "_MOST_CLAUSES", 1)
    assert not machines.Dealer.of(puzzle).whole
    estimate = sampled(puzzle)
    assert np.abs(estimate.cells - exact.cells).max() <= 2 * estimate.margin


def test_too_few_cards_for_five_hands_is_proved_impossible():
    notes = Notebook(dict(zip(NAMES, [3] * 7 + [4] * 3, strict=True)), edition=deck(12, 12, 12))
    elsewhere = ", ".join(notes.cards()[14:])
    for player in NAMES[:4]:
        notes.record(f"{player} lacks {elsewhere}")
    with pytest.raises(Contradiction):
        notes.record(f"Eli lacks {elsewhere}")


def test_a_solver_time_out_is_an_error_and_never_a_tick(monkeypatch):
    notes = game("ben homer sling krustylu dev")
    monkeypatch.setattr(logic, "SECONDS", 0.0)
    with pytest.raises(SleuthError, match="out of time"):
        notes.proved("homer", "Cleo")
    with pytest.raises(SleuthError, match="out of time"):
        notes.record("Dev has Homer")
    assert len(notes.entries) == 1


def test_forgot_cancels_earlier_passes_in_every_prefix_but_never_a_lacks():
    notes = game("ben homer sling krustylu dev", "Cleo lacks Marge", "Cleo has Homer", "Cleo forgot Homer")
    assert notes.at(1).proved("slingshot", "Cleo") is None
    assert notes.proved("marge", "Cleo") is False
    with pytest.raises(Contradiction):
        notes.undo()
    assert len(notes.entries) == 4
    notes.record("ben krusty sling krustylu dev")
    assert notes.proved("slingshot", "Cleo") is False


def test_an_impossible_file_cites_the_line_that_made_it_so():
    with pytest.raises(Contradiction) as refusal:
        game("ben homer sling krustylu dev", "Dev has Marge", "Cleo has Homer", "Ben has Donut")
    assert (refusal.value.line, refusal.value.entries) == (9, (1, 3))
    assert "Cleo passed on Homer (entry 1)" in refusal.value.cause


def test_a_hand_with_every_suspect_is_impossible():
    head = HEAD.replace("(5), Ben (5)", "(6), Ben (4)").replace(
        "Necklace, Kwik-E-Mart, Burns Manor", "Homer, Marge, Krusty, Smithers"
    )
    with pytest.raises(Contradiction, match="line 5: The setup is impossible"):
        game(head=head)
