"""Fits the reading to simulated games, and writes `fitted.json`:  python -m tests.fitting.fit [--check]

With `--check` it writes nothing, and fails unless it finds the numbers that are in the file.
"""

import json
import re
import sys
from collections import Counter, defaultdict

import numpy as np

from sleuth.arena.clue.people import Personality
from sleuth.clue.deduction.behaviour import fitted, habits
from sleuth.clue.deduction.behaviour.turns import Rounds, kind_spans
from sleuth.clue.deduction.behaviour.weighing import RECENT
from sleuth.clue.model.edition import KINDS
from sleuth.clue.model.entries import Accusation, Suggestion
from tests.fitting.games import games, moments
from tests.fitting.manners import Series, fit_manners

FIRST_SEED = 1_000_000  # Far from the seeds that checks and benchmarks use.
GAMES = {"family": 1500, "sharp": 200, "greedy": 120, "paper": 150, "logic": 100, "bluffer": 100}
READER_GAMES = 150

# What is assumed, since no simulation can tell whom a user will meet.
PEOPLE_PRIOR = 0.8  # That the table is of people. Each program has an equal part of the rest.
LIKE_A_PROGRAM = 0.1  # That one of those people plays as some program does.
ODD_ONE_OUT = 0.03  # That a player among copies of a program plays like a person.
OWN_CARD_ACCUSED = 0.05  # No simulated player accuses a card of their own, but a muddled person may.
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
        return "lingering" if who.lingering > 0.3 and not board else "dice"
    signs = {"favourite": who.favouritism, "random": who.whim, "decoy": 2 * who.decoy, "clinging": who.clinging / 2}
    return max(signs, key=signs.get) if max(signs.values()) > 0.3 else "thorough"


def series_in(game):
    """The opponents' turns at one moment of a game. A late one has more turns to learn from."""
    for seen in list(moments(game, 3, patchy=True))[1 + game.seed % 2 :][:1]:
        setup = seen.setup
        rounds = Rounds(setup, seen.entries, seen.facts, seen.odds.cells)
        for seat, (player, who) in enumerate(game.players.items()):
            if player == setup.me or seat not in rounds.askers:
                continue
            turns = rounds.turns(seat, RECENT)
            places = [
                np.isin([setup.edition.ids], cards).astype(float) for cards in (game.hands[player], game.envelope)
            ]
            for kind, span in zip(KINDS, kind_spans(setup.edition), strict=True):
                case = habits.Cases(*(place[:, span] for place in places))
                manner = first_manner(who, kind, game.board)
                yield Series(style_of(who), kind == "room", manner, turns.of_cards(span), case)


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


def fit_styles(played, manners, mixes):
    """Each style's record."""
    tally = Counter(occasion for game in played for occasion in occasions(game))
    attention = defaultdict(list)
    for who in (who for game in played for who in game.players.values()):
        attention[style_of(who)].append(who.attention if isinstance(who, Personality) else float(who != "paper"))

    def rate(*occasion):
        return (tally[*occasion, True] + 1) / (tally[*occasion, True] + tally[*occasion, False] + 2)

    def record(style):
        kinds = {kind: dict.fromkeys(manners, 0.0) | mixes[style, kind == "room"] for kind in KINDS}
        ratios = {habit: rate(style, habit, True) / rate(style, habit, False) for habit in ("asks again", "hesitates")}
        numbers = ratios | {"attention": float(np.mean(attention[style]))}
        return kinds | {name: float(f"{number:.3g}") for name, number in numbers.items()}

    return {style: record(style) for style in sorted(attention)}


def fit_accused(played):
    """How far a wrong accusation raises its cards: the odds that they were in the envelope, over their plain odds."""
    right, expected = [], []
    for game in played:
        for number, entry in enumerate(game.entries, 1):
            if isinstance(entry, Accusation) and not entry.right:
                seen = game.seen_by(next(name for name in game.players if name != entry.player), game.entries[:number])
                chances = {card: seen.chance(seen.odds, card) for card in entry.cards}
                right += [card in game.envelope for card, chance in chances.items() if 0 < chance < 1]
                expected += [chance for chance in chances.values() if 0 < chance < 1]
    share, plain_share = float(np.mean(right)), float(np.mean(expected))
    return {"envelope": round(share / (1 - share) / (plain_share / (1 - plain_share)), 1), "own": OWN_CARD_ACCUSED}


def companies(played, styles):
    """The sorts of table: people, with the styles in the shares that the games had, or copies of one program."""
    everyone = [who for game in played for who in game.players.values()]
    counts = Counter(style_of(who) for who in everyone if isinstance(who, Personality))
    people = np.array([counts[style] / counts.total() for style in styles])
    programs = {name: np.equal(list(styles), name) for name in styles if name not in counts}
    anyone = (1 - LIKE_A_PROGRAM) * people + LIKE_A_PROGRAM * np.mean(list(programs.values()), axis=0)

    def company(prior, shares, doubt):
        shares = dict(zip(styles, shares.round(5).tolist(), strict=True))
        return {"prior": round(prior, 5), "styles": shares, "doubt": doubt}

    prior = (1 - PEOPLE_PRIOR) / len(programs)
    return {"people": company(PEOPLE_PRIOR, anyone, DOUBT_OF_PEOPLE)} | {
        name: company(prior, (1 - ODD_ONE_OUT) * only + ODD_ONE_OUT * anyone, DOUBT_OF_PROGRAMS)
        for name, only in programs.items()
    }


def fit(counts, reader_games):
    """The contents of `fitted.json`, from so many games among players of each name.

    The `reader` program itself reads the table, so it plays by a first fit to the others and is then added to it.
    """

    def contents():
        styles = fit_styles(played, manners, mixes)
        return {"manners": manners, "styles": styles, "companies": companies(played, styles), "accused": accused}

    played = [game for name, count in counts.items() for game in games(name, FIRST_SEED, count)]
    manners, mixes = fit_manners([one for game in played for one in series_in(game)], known={})
    accused = fit_accused(played)
    readers = games("reader", FIRST_SEED, reader_games, constants=contents())
    manners, more_mixes = fit_manners([one for game in readers for one in series_in(game)], known=manners)
    played, mixes = played + readers, mixes | more_mixes
    return contents()


def as_json(data):
    """JSON with each innermost object on one line."""
    return re.sub(r"\{[^{}]*\}", lambda found: json.dumps(json.loads(found[0])), json.dumps(data, indent=2)) + "\n"


if __name__ == "__main__":
    text = as_json(fit(GAMES, READER_GAMES))
    if "--check" not in sys.argv:
        fitted.FILE.write_text(text, encoding="utf-8")
    elif text != fitted.FILE.read_text(encoding="utf-8"):
        sys.exit(f"The fit differs from {fitted.FILE}.")
