"""Fits the reading to simulated games, and writes `fitted.json`:  python -m tests.fitting.fit

The manners are a mixture, fitted by expectation and maximisation to the cards named, given the true deal.
"""

import json
import re
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from sleuth.arena.clue.people import Personality
from sleuth.clue.deduction.behaviour import fitted, habits
from sleuth.clue.deduction.behaviour.turns import Rounds
from sleuth.clue.deduction.behaviour.weighing import RECENT
from sleuth.clue.model.edition import KINDS
from sleuth.clue.model.entries import Accusation, Suggestion
from tests.fitting.games import cached, games, moments
from tests.fitting.logit import Choices, improved

FIRST_SEED = 1_000_000  # Far from the seeds that checks and benchmarks use.
GAMES = {"family": 1500, "sharp": 200, "greedy": 150, "paper": 150, "logic": 100, "bluffer": 100}
PROGRAMS = tuple(name for name in GAMES if name != "family")
STYLES = ("child", "casual", "casual bluffer", "attentive", "attentive bluffer", *PROGRAMS)
MANNERS = ("random", "favourite", "decoy", "clinging", "thorough", "dice", "walking", *PROGRAMS)
CUES = {"own or probe": habits.OWN_OR_PROBE_CUES, "own card": habits.OWN_CARD_CUES, "probe": habits.PROBE_CUES}
FIRST_STEPS, STEPS = 6, 20
MOST_CARDS = 9

# What is assumed, since no simulation can tell whom a user will meet.
PEOPLE_PRIOR = 0.9  # That the table is of people. Each program has an equal part of the rest.
LIKE_A_PROGRAM = 0.1  # That one of those people plays as some program does.
ODD_ONE_OUT = 0.03  # That a player among copies of a program plays like a person.
OWN_CARD_ACCUSED = 0.05  # No simulated player accuses a card of their own, but a hand can be mistyped.
DOUBT_OF_PEOPLE, DOUBT_OF_PROGRAMS = 1 / 8, 1 / 200


def style_of(who):
    """The style of a program, or of a personality."""
    if not isinstance(who, Personality):
        return who
    if who.whim > 1 / 3:
        return "child"
    style = "attentive" if who.attention else "casual"
    return f"{style} bluffer" if who.decoy + who.isolating > 0.15 else style


def first_manner(who, kind, board):
    """The manner that a series of turns starts the fit in, which gives each manner its name."""
    if not isinstance(who, Personality):
        return "walking" if kind == "room" and board else who
    if kind == "room":
        return "dice"
    signs = {"favourite": who.favouritism, "random": who.whim, "decoy": 2 * who.decoy, "clinging": who.clinging / 2}
    return max(signs, key=signs.get) if max(signs.values()) > 0.3 else "thorough"


class Series(NamedTuple):
    """One player's turns for one kind, as someone else saw them, with the true case."""

    style: str
    kind: str
    manner: str
    turns: tuple
    case: habits.Cases


@cached
def positions(name):
    """For each game of the fit, one moment and its plain odds."""
    played = games(name, FIRST_SEED, GAMES[name])
    return [(game, seen.setup, seen.entries, seen.facts, seen.odds.cells) for game in played for seen in late(game)]


def late(game):
    """One moment of a game. Late ones have more turns to learn from."""
    return list(moments(game, 3, patchy=True))[1 + game.seed % 2 :][:1]


def all_series():
    for name in GAMES:
        for game, setup, entries, facts, plain in positions(name):
            rounds, ids = Rounds(setup, entries, facts, plain), setup.edition.ids
            for seat, (player, who) in enumerate(game.players.items()):
                if player == setup.me or seat not in rounds.askers:
                    continue
                turns = rounds.turns(seat, RECENT)
                for kind in KINDS:
                    cards = setup.edition.of_kind(kind)
                    span = slice(ids.index(cards[0]), ids.index(cards[-1]) + 1)
                    places = [[[card in place for card in cards]] for place in (game.hands[player], game.envelope)]
                    case = habits.Cases(*np.array(places, dtype=float))
                    yield Series(style_of(who), kind, first_manner(who, kind, game.board), turns.of_cards(span), case)


def choices_in(series):
    """The three sorts of choice that were made, and the chance of each probe for a player who chases."""
    rows, chasing = defaultdict(list), []

    def add(sort, number, cues, offered, taken, made):
        options = 2 if sort == "own or probe" else MOST_CARDS
        wide = np.zeros((made.sum(), options, cues.shape[2]), dtype=np.float32)
        wide[:, : len(offered)] = cues[made]
        on_offer = np.zeros(wide.shape[:2], dtype=bool)
        on_offer[:, : len(offered)] = offered
        rows[sort].append(Choices(wide, on_offer, taken[made], np.full(len(wide), number)))

    for number, (_style, _kind, _manner, turns, case) in enumerate(series):
        named, own = turns.named.argmax(axis=1), case.own[0] > 0
        if own.any():
            cues = habits.own_or_probe_cues(turns, case)
            both = np.concatenate([np.zeros_like(cues), cues], axis=1)
            add("own or probe", number, both, [True, True], own[named].astype(int), np.ones(len(named), dtype=bool))
            add("own card", number, habits.own_card_cues(turns), own, named, own[named])
        there, elsewhere = (habits.probe_cues(turns, in_envelope=place) for place in (True, False))
        add("probe", number, np.where(case.envelope[0, :, None], there, elsewhere), ~own, named, ~own[named])
        chasing.append(habits.chance_when_chasing(turns, case)[~own[named], 0])
    joined = {sort: Choices(*map(np.concatenate, zip(*parts, strict=True))) for sort, parts in rows.items()}
    return joined, np.concatenate(chasing)


class Manner:
    """One manner's weights, while they are fitted."""

    def __init__(self, choices, chasing):
        self.choices, self.chasing = choices, chasing
        self.weights = {sort: np.zeros(len(names)) for sort, names in CUES.items()}
        self.focus = 0.2

    def _probes(self):
        """[probe]: the chance of chasing and naming that card, and the chance of naming it in either way."""
        chased = self.focus * self.chasing
        return chased, chased + (1 - self.focus) * self.choices["probe"].chance_of_taken(self.weights["probe"])

    def log_likelihood(self, count):
        """[series]: the log of its chance in this manner."""
        chances = {sort: self.choices[sort].chance_of_taken(self.weights[sort]) for sort in CUES if sort != "probe"}
        chances["probe"] = self._probes()[1]
        return sum(np.bincount(self.choices[sort].series, np.log(chances[sort]), count) for sort in CUES)

    def improve(self, share):
        """Fit better the series of which this manner has a share."""
        counts = {sort: share[self.choices[sort].series] for sort in CUES}
        chased, either = self._probes()
        self.focus = np.average(chased / either, weights=counts["probe"])
        counts["probe"] = counts["probe"] * (1 - chased / either)
        self.weights = {sort: improved(self.weights[sort], self.choices[sort], counts[sort]) for sort in CUES}

    def record(self):
        weights = {sort: dict(zip(CUES[sort], self.weights[sort].round(2).tolist(), strict=True)) for sort in CUES}
        return weights | {"focus": round(self.focus, 3)}


def fit_manners(series):
    """The manners, and for each style and kind the chance of each manner."""
    choices, chasing = choices_in(series)
    manners = [Manner(choices, chasing) for _name in MANNERS]
    groups = [(style, is_room) for style in STYLES for is_room in (False, True)]
    group = np.array([groups.index((one.style, one.kind == "room")) for one in series])
    shares = np.eye(len(MANNERS))[[MANNERS.index(one.manner) for one in series]]  # [series, manner]
    for step in range(FIRST_STEPS + STEPS):
        for manner, share in zip(manners, shares.T, strict=True):
            manner.improve(share)
        # Half a series in each manner keeps every one possible.
        counts = np.eye(len(groups))[group].T @ shares + 0.5
        mix = counts / counts.sum(axis=1, keepdims=True)
        if step >= FIRST_STEPS:
            joint = mix[group] * np.exp([manner.log_likelihood(len(series)) for manner in manners]).T
            shares = joint / joint.sum(axis=1, keepdims=True)
            print(f"step {step}: {np.log2(joint.sum(axis=1)).mean():.4f} bits a series", flush=True)
    mixes = {key: dict(zip(MANNERS, row.round(5).tolist(), strict=True)) for key, row in zip(groups, mix, strict=True)}
    return {name: manner.record() for name, manner in zip(MANNERS, manners, strict=True)}, mixes


def occasions(game):
    """Each occasion to ask again or hesitate: the style, the habit, whether there was cause not to, and if they did."""
    rounds = [entry for entry in game.entries if isinstance(entry, Suggestion)]
    for number, entry in enumerate(rounds):
        style = style_of(game.players[entry.player])
        if not entry.refutations:
            yield style, "hesitates", tuple(entry.cards) == game.envelope, number + 1 < len(rounds)
            continue
        later = [other for other in rounds[number + 1 :] if other.player == entry.player][:3]
        for card in entry.cards:
            if later and card not in (*game.hands[entry.player], *game.envelope):
                yield style, "asks again", card == entry.refutations[0].card, any(card in e.cards for e in later)


def fit_styles(mixes):
    """Each style's record, and its share of the people."""
    played = [game for name, count in GAMES.items() for game in games(name, FIRST_SEED, count)]
    tally = Counter(occasion for game in played for occasion in occasions(game))
    attention = defaultdict(list)
    for who in (who for game in played for who in game.players.values()):
        attention[style_of(who)].append(who.attention if isinstance(who, Personality) else float(who != "paper"))

    def rate(*occasion):
        return (tally[*occasion, True] + 1) / (tally[*occasion, True] + tally[*occasion, False] + 2)

    styles = {
        style: {kind: mixes[style, kind == "room"] for kind in KINDS}
        | {
            habit: round(rate(style, habit, True) / rate(style, habit, False), 3)
            for habit in ("asks again", "hesitates")
        }
        | {"attention": round(np.mean(attention[style]), 2)}
        for style in STYLES
    }
    people = np.array([len(attention[style]) * (style not in PROGRAMS) for style in STYLES])
    return styles, people / people.sum()


def fit_accused():
    """How far a wrong accusation raises its cards: the odds that they were in the envelope, over their plain odds."""
    right, expected = [], []
    for game in games("family", FIRST_SEED, GAMES["family"]):
        for number, entry in enumerate(game.entries):
            if isinstance(entry, Accusation) and not entry.right:
                seen = game.seen_by(
                    next(name for name in game.players if name != entry.player), game.entries[: number + 1]
                )
                chances = {card: seen.chance(seen.odds, card) for card in entry.cards}
                right += [card in game.envelope for card, chance in chances.items() if 0 < chance < 1]
                expected += [chance for chance in chances.values() if 0 < chance < 1]
    share, plain_share = np.mean(right), np.mean(expected)
    return {"envelope": round(share / (1 - share) / (plain_share / (1 - plain_share)), 1), "own": OWN_CARD_ACCUSED}


def companies(people):
    """The sorts of table, given each style's share of the people."""

    def company(prior, styles, doubt):
        return {
            "prior": round(prior, 3),
            "styles": dict(zip(STYLES, styles.round(5).tolist(), strict=True)),
            "doubt": doubt,
        }

    only = {name: np.equal(STYLES, name) for name in PROGRAMS}
    anyone = (1 - LIKE_A_PROGRAM) * people + LIKE_A_PROGRAM * np.mean(list(only.values()), axis=0)
    prior = (1 - PEOPLE_PRIOR) / len(PROGRAMS)
    return {"people": company(PEOPLE_PRIOR, anyone, DOUBT_OF_PEOPLE)} | {
        name: company(prior, (1 - ODD_ONE_OUT) * only[name] + ODD_ONE_OUT * anyone, DOUBT_OF_PROGRAMS)
        for name in PROGRAMS
    }


def as_json(data):
    """JSON with each innermost object on one line."""
    return re.sub(r"\{[^{}]*\}", lambda found: json.dumps(json.loads(found[0])), json.dumps(data, indent=2)) + "\n"


def main():
    manners, mixes = fit_manners(list(all_series()))
    styles, people = fit_styles(mixes)
    data = {"manners": manners, "styles": styles, "companies": companies(people), "accused": fit_accused()}
    fitted.FILE.write_text(as_json(data), encoding="utf-8")


if __name__ == "__main__":
    main()
