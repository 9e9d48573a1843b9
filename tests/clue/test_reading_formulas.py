"""Each quantity of the table reading, against a plain loop on a tiny deck."""

from itertools import combinations, product
from math import exp, prod

import numpy as np
import pytest
from pytest import approx

from sleuth.clue.deduction.behaviour import habits, showing
from sleuth.clue.deduction.behaviour.asking import Asking, possible_holdings
from sleuth.clue.deduction.behaviour.company import Company
from sleuth.clue.deduction.behaviour.fitted import Companies, fitted
from sleuth.clue.deduction.behaviour.habits import Cases, Manners
from sleuth.clue.deduction.behaviour.turns import Show, Turns
from sleuth.clue.deduction.behaviour.weighing import LEAST_KEPT, Reading, guarding_doubt
from sleuth.clue.notebook import findings_of
from tests.clue.games import HEAD, deck, game, simulate

CARDS, TURNS, MANNERS, STYLES = range(4), range(3), range(2), range(3)
RANDOM = np.random.default_rng(0)
SOME_TURNS = Turns(*RANDOM.random((len(Turns._fields), 3, 4)))._replace(
    named=np.eye(4)[[2, 0, 2]], times_named=np.array([[0, 0, 0, 0], [0, 0, 1, 0], [1, 0, 1, 0]], dtype=float)
)
SOME_MANNERS = Manners(
    *(
        RANDOM.normal(size=(len(cues), 2))
        for cues in (habits.OWN_OR_PROBE_CUES, habits.OWN_CARD_CUES, habits.PROBE_CUES)
    ),
    focus=np.array([0.0, 0.4]),
)
MANNER_OF = RANDOM.dirichlet(np.ones(2), size=3).T
HELD, IN_ENVELOPE = np.array([0.5, 0.2, 0.3, 0.6]), np.array([0.1, 0.4, 0.3, 0.2])
HOLDINGS = [own for size in range(3) for own in combinations(CARDS, size)]
EVERY_CASE = [(own, envelope) for own in HOLDINGS for envelope in CARDS if envelope not in own]


def one_case(own, envelope):
    return Cases(np.isin([CARDS], own).astype(float), np.eye(4)[[envelope]])


def mask(cards):
    return sum(1 << card for card in cards)


def pull(cues, weights):
    return exp(sum(cue * weight for cue, weight in zip(cues, weights, strict=True)))


def chance_of_turn(turn, own, envelope, manner):
    """The chance of the card named, told as a story: own or probe, then chase or pick."""
    case, named = one_case(own, envelope), SOME_TURNS.named[turn].argmax()
    odds = pull(habits.own_or_probe_cues(SOME_TURNS, case)[turn, 0], SOME_MANNERS.own_or_probe[:, manner]) if own else 0
    if named in own:
        pulls = {c: pull(habits.own_card_cues(SOME_TURNS)[turn, c], SOME_MANNERS.own_card[:, manner]) for c in own}
        return odds / (1 + odds) * pulls[named] / sum(pulls.values())
    pulls = {
        card: pull(
            habits.probe_cues(SOME_TURNS, in_envelope=card == envelope)[turn, card], SOME_MANNERS.probe[:, manner]
        )
        for card in CARDS
        if card not in own
    }
    focus, chasing = SOME_MANNERS.focus[manner], habits.chance_when_chasing(SOME_TURNS, case)[turn, 0]
    return (focus * chasing + (1 - focus) * pulls[named] / sum(pulls.values())) / (1 + odds)


def chance_of_turns(own, envelope, style):
    by_manner = [prod(chance_of_turn(turn, own, envelope, manner) for turn in TURNS) for manner in MANNERS]
    return by_manner @ MANNER_OF[:, style]


@pytest.mark.parametrize(("own", "envelope"), EVERY_CASE[::3])
def test_likelihood(own, envelope):
    looped = [prod(chance_of_turn(turn, own, envelope, manner) for turn in TURNS) for manner in MANNERS]
    assert habits.likelihood(SOME_TURNS, one_case(own, envelope), SOME_MANNERS)[0] == approx(looped)


def test_the_chances_of_the_cards_that_could_be_named_add_up_to_one():
    first = Turns(*(array[:1] for array in SOME_TURNS))
    for case in EVERY_CASE:
        each = [habits.likelihood(first._replace(named=np.eye(4)[[c]]), one_case(*case), SOME_MANNERS) for c in CARDS]
        assert sum(each)[0, 0] == approx(1)


def test_chasing_names_the_open_card_most_passed_on():
    passed = np.array([[0.5, 1, 0.5, 0]])
    for (own, envelope), seen, named in product(EVERY_CASE, ((), (1,), (0, 1)), CARDS):
        turns = Turns(*np.zeros((len(Turns._fields), 1, 4)))
        turns = turns._replace(named=np.eye(4)[[named]], passed=passed, seen=np.isin([CARDS], seen).astype(float))
        candidates = [card for card in CARDS if card == envelope or card not in (*own, *seen)]
        top = [card for card in candidates if passed[0, card] == passed[0, candidates].max()]
        expected = (named in top) / len(top)
        assert habits.chance_when_chasing(turns, one_case(own, envelope))[0, 0] == approx(expected, abs=0.03)


def test_possible_holdings():
    assert possible_holdings(np.array([0.5, 1, 0, 0.2, 0.2]), space=1).tolist() == [0b10, 0b11, 0b1010, 0b10010]
    assert possible_holdings(np.full(20, 0.5), space=10) is None


def test_asking_averages_over_the_envelope_and_the_holding():
    asking = Asking(slice(0, 4), SOME_TURNS, possible_holdings(HELD, 2), HELD, IN_ENVELOPE, SOME_MANNERS, MANNER_OF)
    prior = {own: prod(HELD[card] if card in own else 1 - HELD[card] for card in CARDS) for own in HOLDINGS}
    table = {case: np.array([chance_of_turns(*case, style) for style in STYLES]) for case in EVERY_CASE}
    by_holding = {}
    for own in HOLDINGS:
        others = [card for card in CARDS if card not in own]
        by_holding[own] = np.average([table[own, card] for card in others], axis=0, weights=IN_ENVELOPE[others])
        assert asking.by_hand(np.array([mask(own) | 1 << 9]))[0] == approx(by_holding[own])
    assert asking.by_style == approx(sum(prior[own] * by_holding[own] for own in HOLDINGS) / sum(prior.values()))
    style = np.array([0.2, 0.5, 0.3])
    for card in CARDS:
        lacking = [own for own in HOLDINGS if card not in own]
        given_card = sum(prior[own] * table[own, card] @ style for own in lacking)
        given_lack = sum(prior[own] * by_holding[own] @ style for own in lacking)
        assert asking.envelope_lift(style)[card] == approx(given_card / given_lack)


def test_company_is_bayes_rule_over_the_table_and_every_style():
    styles = np.array([[0.7, 0.2, 0.1], [0.1, 0.1, 0.8]])
    companies = Companies(("people", "program"), np.array([0.8, 0.2]), styles, np.array([0.1, 0.01]))
    fits = {1: np.array([0.1, 0.2, 0.9]), 3: np.array([0.3, 0.1, 0.5])}
    joint = np.zeros((2, 3, 3))
    for sort, one, other in product(range(2), STYLES, STYLES):
        chances = [companies.prior[sort], styles[sort, one], fits[1][one], styles[sort, other], fits[3][other]]
        joint[sort, one, other] = prod(chances)
    joint /= joint.sum()
    company = Company(companies, fits)
    assert company.sort() == approx(joint.sum(axis=(1, 2)))
    assert company.style(1) == approx(joint.sum(axis=(0, 2)))
    assert company.doubt == approx(0.1 * joint[0].sum() + 0.01 * joint[1].sum())


def test_showing():
    show, hands = Show(0, asker=0, refuter=1, cards=(0, 2, 3), card=2), np.array([0b0100, 0b0111, 0b1101, 0b0001])
    assert showing.chance_of_card_seen(show, hands) == approx([1, 1 / 2, 1 / 3, 0])
    again = np.array([1.0, 0, 0, 0])
    assert showing.chance_of_asking_again(show, hands, again, 0.1) == approx([1, 1.1 / 2, 2.1 / 3, 0.1])
    assert showing.counted_twice(np.array([0.5, 0, 0.3, 0.2]), again, 0.1) == approx([0.55, 1, 1, 1])


@pytest.mark.parametrize(("ratios", "doubt"), [([0, 0, 0], 0.5), ([0, 1, 1], 0.125), ([0.6, 0.6, 0.6], 0)])
def test_guarding_doubt_is_the_least_that_keeps_an_eighth(ratios, doubt):
    found = guarding_doubt(np.array(ratios))
    assert found == approx(doubt, abs=0.002)
    assert prod(found + (1 - found) * ratio for ratio in ratios) > LEAST_KEPT


def test_turns_say_how_things_stood_before_each_suggestion():
    notes = game(
        "Ben suggests Lisa, Glove, Krustylu; Ann shows Lisa",
        "Cleo suggests Homer, Donut, Bowl; Ben refutes",
        "Ben suggests Homer, Glove, Krustylu; nobody refutes",
        "Ben suggests Marge, Glove, Bowl; Cleo refutes",
    )
    turns = findings_of(notes).reading.rounds.turns(seat=1, most=12)

    def cue(name, card):
        return getattr(turns, name)[:, notes.cards().index(card)].tolist()

    assert cue("times_named", "glove") == [0, 1, 2]
    assert cue("named_last", "lisa") == [0, 1, 0]
    assert cue("just_heard", "homer") == [0, 1, 0]
    assert cue("seen", "lisa") == approx([0, 1, 1])
    assert cue("seen", "glove") == [0, 0, 0]
    assert cue("passed", "glove") == approx([0, 2 / 3, 1])
    assert cue("exposed", "glove") == cue("unrefuted", "homer") == [0, 0, 1]


def test_turns_credit_a_player_with_cards_turned_face_up_and_with_simple_proofs():
    notes = game(
        "Ben suggests Marge, Glove, Bowl; nobody refutes",
        "Dev leaves, showing Krusty",
        "Ann suggests Marge, Glove, Plant; Cleo shows Plant",
        "Ben suggests Homer, Sax, House; Cleo refutes",
        head=HEAD.replace("clue 1", "clue 2"),
    )
    turns = findings_of(notes).reading.rounds.turns(seat=1, most=12)
    assert turns.seen[:, notes.cards().index("krusty")] == approx([0, 1])
    assert turns.deduced[:, notes.cards().index("power-plant")] == approx([0, 1])


def test_asking_again_moves_a_card_between_other_hands_and_is_not_counted_twice():
    notes = game("ben marge glove bowl cleo", "ben homer glove plant dev")
    seen, model = findings_of(notes), fitted()
    # A hand with the Glove, and one with the Donut instead, for each holder.
    hands = [np.array([seen.setup.edition.mask(["marge", weapon]) for weapon in ("glove", "donut")])] * 5

    def for_the_glove(asks_again):
        styles = model.styles._replace(asks_again=np.full_like(model.styles.asks_again, asks_again))
        reading = Reading(seen.setup, seen.entries, seen.facts, seen.odds, model._replace(styles=styles))
        return np.array([glove / donut for glove, donut in reading.weigh(hands)])

    in_cleos_hand = {card: notes.odds(card, "Cleo") for card in ("marge", "glove", "bowl")}
    elsewhere = 1 - notes.odds("glove", "Ben") - notes.odds("glove")
    average = 1 - 0.8 * in_cleos_hand["glove"] / sum(in_cleos_hand.values()) / elsewhere
    assert for_the_glove(0.2) / for_the_glove(1) == approx([1, average, (1 + 0.2) / 2, 1, average])


@pytest.mark.parametrize("seed", range(4))
def test_the_estimate_is_the_weighted_deals_with_a_part_of_the_plain_odds(seed):
    findings = findings_of(simulate(seed, deck(4, 4, 4), players=3, entries=4, odd=0.2).notes)
    setup, reading = findings.setup, findings.reading
    hands = [
        np.array([mask(cards) for cards in combinations(range(12), 3) if not mask(cards) & ~may], dtype=np.int64)
        for may in findings.may_hold
    ]
    weights = [
        dict(zip(row.tolist(), found, strict=True)) for row, found in zip(hands, reading.weigh(hands), strict=True)
    ]
    read = np.zeros((len(setup.holders), 12))
    for deal in deals(findings, weights):
        weight = prod(row[hand] for row, hand in zip(weights, deal, strict=True))
        read += weight * (np.array(deal)[:, None] >> np.arange(12) & 1)
    read /= read[:, 0].sum()
    plain, moved = findings.odds.cells, np.abs(read - findings.odds.cells) > 1e-3
    trust = (findings.read_odds.cells - plain)[moved] / (read - plain)[moved]
    assert trust == approx(trust[0], abs=1e-6)
    assert 0.5 <= trust[0] < 1


def deals(findings, hands, dealt=()):
    """Every deal of these hands that fits the facts."""
    if len(dealt) == len(hands):
        yield dealt
        return
    facts = [(fact.claim.name, fact.cards) for fact in findings.evidence.facts if fact.holder == len(dealt)]
    for hand in hands[len(dealt)]:
        if not hand & sum(dealt) and all(
            {"ONE_OF": hand & cards, "NONE_OF": not hand & cards, "NOT_ALL": cards & ~hand}[claim]
            for claim, cards in facts
        ):
            yield from deals(findings, hands, (*dealt, hand))
