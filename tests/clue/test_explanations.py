"""Why, and the search for slips."""

import re
from itertools import takewhile
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sleuth
from sleuth import Contradiction, Forgot, Notebook
from sleuth.clue.deduction import cases
from sleuth.clue.deduction.explain import argument_from
from sleuth.clue.notebook import findings_of
from tests.clue.games import HEAD, NAMES, deck, every_deal, game, simulate, small_tables


def entries_named(sentences):
    return {
        int(n) for cited in re.findall(r"\(entr\w+ (.*?)\)", " ".join(sentences)) for n in re.findall(r"\d+", cited)
    }


def every_text(reasons):
    return [text for reason in reasons for text in (reason.text, *every_text(reason.support))]


@given(small_tables(), st.randoms(use_true_random=False))
@settings(max_examples=40)
def test_why_cites_entries_that_prove_the_cell_and_none_is_spare(table, random):
    notes = table.notes
    cells = [
        (card, holder) for card in notes.cards() for holder in notes.holders if notes.proved(card, holder) is not None
    ]
    whys = sorted((notes.why(*cell) for cell in cells), key=lambda why: (-len(why.entries), random.random()))
    for why in whys[:2]:

        def proves(numbers, why=why):
            return all((why.card in deal[why.holder]) is why.proved for deal in every_deal(table, numbers))

        assert proves(why.entries)
        assert not any(proves([other for other in why.entries if other != number]) for number in why.entries)
        assert entries_named(why.steps) == entries_named(every_text(why.outline)) == set(why.entries)


@pytest.mark.parametrize("seed", range(4))
def test_every_stated_conclusion_is_a_proved_cell(seed):
    notes = simulate(seed, "classic", 3 + seed, 22).notes
    for card in notes.cards():
        for step in takewhile(lambda step: not step.startswith("Suppose"), notes.why(card).steps):
            if (found := re.search(r"(?:So|so) (?:the )?(\w+) (has|doesn't have) (.*)\.$", step)) and not (
                found[2] == "has" and " or " in found[3]
            ):
                for name in re.split(", | and | or ", found[3]):
                    assert notes.proved(name, found[1]) is (found[2] == "has"), step


def test_the_last_card_of_three():
    notes = game("ben homer neck krustylu dev", "cleo homer sax burns ann")
    assert notes.why("krustylu").steps == [
        "Dev showed Ben one of Homer, Necklace, Krustylu Studios (entry 1).",
        "Dev passed on Homer (entry 2).",
        "You hold Necklace.",
        "So Dev has Krustylu Studios.",
    ]


def test_a_hand_size_argument():
    notes = game("Dev has Homer, Marge", "Dev has one of Donut, Glove", "Dev has one of Krustylu, Bowl")
    assert notes.why("sax", "Dev").steps[-2:] == [
        "Remember that Dev has 4 cards.",
        "Those are all different cards and leave room for no other, so Dev doesn't have Saxophone.",
    ]


def test_two_players_sharing_two_cards():
    why = game("Dev has one of Homer, Donut", "Cleo has one of Homer, Donut").why("homer")
    assert (why.holder, why.proved, why.entries) == ("envelope", False, [1, 2])
    assert why.steps[-2:] == [
        "Between them, Cleo and Dev need 2 cards out of Homer and Poisoned Donut.",
        "That uses them all up, so the envelope doesn't have Homer.",
    ]


def test_a_supposition_says_so():
    notes = game("Dev has one of Homer, Donut", "Cleo has one of Donut, Glove", "Dev has one of Homer, Glove")
    why = notes.why("homer")
    assert why.proved is True
    assert why.steps[0] == "Suppose that Dev doesn't have Homer."
    assert why.steps[-1] == "So Dev has Homer."


def test_like_facts_share_a_sentence():
    notes = game("ann homer neck burns; nobody refutes")
    assert notes.why("homer").steps == [
        "You don't hold Homer.",
        "Ben, Cleo and Dev passed on Homer (entry 1).",
        "It can be nowhere else, so the envelope has Homer.",
    ]
    notes = game("ben marge donut bowl dev", "ben krusty glove house dev", "Cleo has one of Marge, Glove, Sax")
    assert "Cleo passed on Marge and Extend-O-Glove (entries 1 and 2)." in notes.why("sax").steps


def test_support_is_folded_under_the_main_steps():
    why = game("ben lisa neck bowl cleo", "cleo bart sling bowl dev").why("sling")
    assert [(reason.text, [part.text for part in reason.support]) for reason in why.outline] == [
        ("Dev showed Cleo one of Bart, Slingshot, Barney's Bowl-A-Rama (entry 2).", []),
        (
            "Cleo has Barney's Bowl-A-Rama.",
            ["Cleo showed Ben one of Lisa, Necklace, Barney's Bowl-A-Rama (entry 1).", "You hold Lisa and Necklace."],
        ),
        ("You hold Bart.", []),
        ("So Dev has Slingshot.", []),
    ]


def crossed_lists():
    """Unless Ben has Homer, the other four cards can't meet all five lists."""
    lists = {
        "Ben": ["Homer, Glove, Sax", "Marge, Sling"],
        "Cleo": ["Marge, Sax"],
        "Dev": ["Sax, Sling", "Glove, Marge"],
    }
    return game(*(f"{player} has one of {cards}" for player, both in lists.items() for cards in both))


def test_cases_are_named():
    why = crossed_lists().why("homer", "envelope")
    supposing, fork, *tried, none_left, conclusion = why.outline
    assert (supposing.text, conclusion.text) == (
        "Suppose that the envelope has Homer.",
        "So the envelope doesn't have Homer.",
    )
    holder, cards = re.match(r"(\w+) has one of (.*) \(", fork.text).groups()
    named = [f"The case where {holder} has {card} is impossible." for card in cards.split(", ")]
    assert [case.text for case in tried] == named
    assert all(case.support for case in tried)
    assert none_left.text == "None of those cases is possible."
    assert sum(step.startswith("Try the case where") for step in why.steps) == len(named)


def test_cases_too_many_to_name_are_said_to_be(monkeypatch):
    monkeypatch.setattr(cases, "_MOST_FORKS", 0)
    _supposing, rest, _conclusion = crossed_lists().why("homer", "envelope").outline
    assert "too many to list" in rest.text
    assert entries_named(every_text([rest])) == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_rules_show_from_a_true_supposition_is_true_of_the_deal(seed):
    notes, deal, _ = simulate(seed, players=4 + seed % 3, entries=16, seated=seed % 2, odd=0.2)
    findings, holders, cards = findings_of(notes), list(notes.holders), notes.cards()
    argument = argument_from(findings, range(1, 17))
    for holder in holders:
        argument.suppose((holders.index(holder), cards.index(deal[holder][0])))
        argument.reason()
        assert not argument.clash
        for fork in argument.forks():
            assert any(cards[card] in deal[holders[row]] for row, card in fork.cases)
    for (row, card), step in argument.reasons.items():
        assert (cards[card] in deal[holders[row]]) is (step.has and step.holder == row)


def test_an_open_cell_gets_its_odds():
    why = game().why("homer")
    assert (why.proved, why.entries) == (None, [])
    assert "isn't proved" in why.steps[0]
    assert "25%" in why.steps[0]


def possible(head, lines):
    try:
        Notebook.parse(head + "\n\n" + "\n".join(lines))
    except Contradiction:
        return False
    return True


@pytest.mark.parametrize("seed", range(6))
def test_a_slip_is_among_the_doubtful_entries(seed):
    head, _, body = str(simulate(seed, deck(4, 4, 5), 3, 14).notes).partition("\n\n")
    random, lines = Random(seed), body.splitlines()
    while possible(head, lines):
        lines, slip = body.splitlines(), random.randrange(14)
        lines[slip] = lines[slip].split(";")[0] + f"; {NAMES[(slip + random.choice([1, 2])) % 3]} refutes"
    found = sleuth.check(head + "\n\n" + "\n".join(lines))
    assert slip + 1 in found.doubtful
    assert sorted(found.doubtful) == [n for n in range(1, 15) if possible(head, lines[: n - 1] + lines[n:])]
    assert not possible(head, [lines[n - 1] for n in found.conflict])
    for spare in found.conflict:
        assert possible(head, [lines[n - 1] for n in found.conflict if n != spare])
    for fix in found.setup:
        ((key, value),) = fix.lines.items()
        assert possible(re.sub(f"{key}: .*", f"{key}: {value}", head), lines)


def test_a_sound_game_has_no_findings():
    report = sleuth.check(HEAD + "ben homer sling krustylu dev").report()
    assert report.pop("sound") is True
    assert not any(report.values())


@pytest.mark.parametrize(
    ("entries", "line"),
    [
        (["Cleo has Homer", "ben homer sling krustylu dev"], {"players": "Ann (5), Dev (4), Cleo (4), Ben (5)"}),
        (["Dev has Homer, Marge, Donut, Glove, Bowl"], {"players": "Ann (5), Ben (4), Cleo (4), Dev (5)"}),
        (["Dev has Bart"], {"hand": "Lisa, Homer, Necklace, Kwik-E-Mart, Burns Manor"}),
    ],
)
def test_the_setup_is_suspected_too(entries, line):
    assert line in [fix.lines for fix in sleuth.check(HEAD + "\n".join(entries)).setup]


def test_rule_7_is_offered_for_the_card_held():
    assert sleuth.check(HEAD + "ben homer sling krustylu dev\nCleo has Homer").forgot == [Forgot("Cleo", "homer")]


def test_two_slips_get_the_fewest_entries():
    found = sleuth.check(HEAD + "Ben has Homer\nDev has Homer\nBen has Homer, Donut\nCleo has Lisa")
    assert (found.doubtful, found.fewest) == ([], [2, 4])
