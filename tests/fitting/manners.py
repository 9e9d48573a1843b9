"""Fitting the manners: a mixture, by expectation and maximisation on the cards named, given the true deal."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from sleuth.clue.deduction.behaviour import habits
from sleuth.clue.deduction.behaviour.turns import Turns
from tests.fitting.logit import Choices, improved

CUES = {"own or probe": habits.OWN_OR_PROBE_CUES, "own card": habits.OWN_CARD_CUES, "probe": habits.PROBE_CUES}
FIRST_STEPS, STEPS = 6, 14  # In the first ones, each series stays in the manner that it starts in.
MOST_CARDS = 9


class Series(NamedTuple):
    """One player's turns for one kind, as someone else saw them, with the true case and a manner to start in."""

    style: str
    is_room: bool
    manner: str
    turns: Turns
    case: habits.Cases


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

    for number, (*_labels, turns, case) in enumerate(series):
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
    """One manner's weights, while they are fitted. They start from a `record`, if one is given."""

    def __init__(self, choices, chasing, record=None):
        self.choices, self.chasing = choices, chasing
        self.weights = {
            sort: np.array([record[sort][name] if record else 0.0 for name in names]) for sort, names in CUES.items()
        }
        self.focus = record["focus"] if record else 0.2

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
        return weights | {"focus": round(float(self.focus), 3)}


def fit_manners(series, known):
    """The manners' records, and the chance of each manner for each style, in rooms and in the other kinds.

    The records in `known` stay as they are. Each other manner that some series starts in is fitted.
    """
    choices, chasing = choices_in(series)
    names = [*known, *sorted({one.manner for one in series} - set(known))]
    manners = {name: Manner(choices, chasing, known.get(name)) for name in names}
    groups = sorted({(one.style, one.is_room) for one in series})
    group = np.array([groups.index((one.style, one.is_room)) for one in series])
    shares = np.eye(len(names))[[names.index(one.manner) for one in series]]  # [series, manner]
    for step in range(FIRST_STEPS + STEPS):
        for name, share in zip(names, shares.T, strict=True):
            if name not in known:
                manners[name].improve(share)
        # Half a series in each manner keeps every one possible.
        counts = np.eye(len(groups))[group].T @ shares + 0.5
        mix = counts / counts.sum(axis=1, keepdims=True)
        if step >= FIRST_STEPS:
            joint = mix[group] * np.exp([manner.log_likelihood(len(series)) for manner in manners.values()]).T
            shares = joint / joint.sum(axis=1, keepdims=True)
    mixes = {key: dict(zip(names, row.round(5).tolist(), strict=True)) for key, row in zip(groups, mix, strict=True)}
    return {name: manner.record() for name, manner in manners.items()}, mixes
