"""Fit the styles that `plausibility` uses to the arena's games: `python -m tests.fitting.slips`.

It is expectation maximisation on the true deals. Style 0 picks at random, and table 0 has no other style.
"""

import json
from pathlib import Path

import numpy as np

from sleuth.arena import play_game
from sleuth.clue.deduction import plausibility
from sleuth.clue.deduction.plausibility import Cues, against_chance, every_pick
from sleuth.clue.notebook import findings_of
from tests.fitting.logit import Choices, improved

BOTS = {"family": 60, "sharp": 30, "logic": 20, "bluffer": 15, "paper": 10}  # The games of each.
FIRST_SEED = 5000
STYLES, TABLES, ROUNDS = 7, 5, 25
LEAST_SHARE = 0.02


def picks_of(bot, seed):
    outcome = play_game([bot] * (3 + seed % 4), seed=seed)
    findings = findings_of(outcome.notes("Ann"))
    deal = {**outcome.hands, "envelope": outcome.envelope}
    hands = np.array([[findings.setup.edition.mask(deal[holder])] for holder in findings.setup.holders])
    return list(every_pick(findings.setup, findings.entries, hands))


def expected(games, appeal, tables):
    """The chance of each style for each run of picks, and the shares of the styles that this gives each table."""
    styles, counts, gain = [], np.zeros_like(tables), 0.0
    for game in games:
        joint = np.array([against_chance(picks, appeal) * tables for picks in game])  # [run, table, style]
        by_table = joint.sum(axis=2).prod(axis=0)
        chances = joint / joint.sum(axis=2, keepdims=True) * (by_table / by_table.sum())[:, None]
        styles.append(chances.sum(axis=1))
        counts += chances.sum(axis=0)
        gain += np.log2(by_table.mean()) / len(games)
    return np.concatenate(styles), counts / counts.sum(axis=1, keepdims=True), gain


def fit(games):
    random = np.random.default_rng(0)
    runs = [picks for game in games for picks in game]
    widest = max(picks.cues.shape[2] for picks in runs)
    cues = np.concatenate([np.pad(run.cues[:, 0], [(0, 0), (0, widest - run.cues.shape[2]), (0, 0)]) for run in runs])
    offered = np.array([np.arange(widest) < run.cues.shape[2] for run in runs for _turn in run.picked])
    series = np.repeat(np.arange(len(runs)), [len(run.picked) for run in runs])
    choices = Choices(cues, offered, np.concatenate([run.picked for run in runs]), series)
    appeal = random.normal(size=(STYLES, len(Cues._fields)))
    tables = random.dirichlet(np.ones(STYLES), TABLES)
    appeal[0], tables[0] = 0, np.eye(STYLES)[0]
    for _round in range(ROUNDS):
        styles, shares, gain = expected(games, appeal, tables)
        tables[1:] = LEAST_SHARE + (1 - STYLES * LEAST_SHARE) * shares[1:]
        for style in range(1, STYLES):
            appeal[style] = improved(appeal[style], choices, styles[series, style])
    print(f"{gain:.1f} bits a game better than chance")
    return {"cues": Cues._fields, "appeal": appeal.round(2).tolist(), "tables": tables.round(3).tolist()}


if __name__ == "__main__":
    found = fit([picks_of(bot, FIRST_SEED + seed) for bot, count in BOTS.items() for seed in range(count)])
    text = json.dumps(found).replace("], [", "],\n  [").replace('], "', '],\n "')
    Path(plausibility.__file__).with_suffix(".json").write_text(text + "\n", encoding="utf-8")
