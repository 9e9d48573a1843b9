"""Fits the race to simulated games, and writes `pace.json`:  python -m tests.fitting.race [FOLDER]

One seat asks by the rules of thumb and never gambles, so the games don't depend on the numbers being fitted. Each of
its turns is a forecast to score. The games take about five minutes, and are kept in the folder if one is given.
"""

import json
import pickle
import sys
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sleuth.arena import Bot, Referee
from sleuth.arena.clue.match import let_answer
from sleuth.arena.clue.roster import maker
from sleuth.clue.advice import pace
from sleuth.clue.advice.enquiry import Enquiry
from sleuth.clue.advice.knowledge import Grasp
from sleuth.clue.advice.pace import SORTS, Pace, Progress, Sort
from sleuth.clue.advice.rivals import Race
from sleuth.clue.advice.route import Itinerary
from sleuth.clue.advice.showing import habitual_card
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.board import whereabouts
from sleuth.clue.notebook import findings_of
from tests.benchmarks.released import Released

FIRST_SEED = 2_000_000  # Far from the seeds that checks and benchmarks use.
# The opponent, the players, the board, and the number of games.
TABLES = {
    "released": (Released, 4, False, 200),
    "sharp": ("sharp", 4, False, 200),
    "family": ("family", 4, False, 300),
    "logic": ("logic", 4, False, 40),
    "bluffer": ("bluffer", 4, False, 40),
    "sharp-board": ("sharp", 4, True, 120),
    "family-board": ("family", 4, True, 40),
}
TURNS_SCORED = 3
DEALS_KEPT = 32
# Assumed, at the least. Simulated people who are seen to be sure are mostly those who dither, and real ones may not.
ACCUSES_WHEN_SURE = 0.8


class Patient(Bot):
    """Follows the rules of thumb, and accuses only with a proof."""

    def suggest(self, seat):
        enquiry = Enquiry(findings_of(seat.notes), walking=bool(seat.notes.pawns))
        return enquiry.first_question(max(seat.rooms, key=enquiry.room_worth().get))

    def show(self, seat, asker, cards):
        findings = findings_of(seat.notes)
        return habitual_card(findings.setup, findings.entries, asker, cards)[0]

    def _route(self, seat, rooms=None, roll=None):
        findings = findings_of(seat.notes)
        setup, solved = findings.setup, findings.solved
        worth = {findings.envelope[-1]: 1.0} if solved else Enquiry(findings, walking=True).room_worth()
        return Itinerary(setup, worth, final=solved).route(whereabouts(setup, findings.entries, setup.me), rooms, roll)

    def shortcut(self, seat, rooms):
        route = self._route(seat)
        return route.room if route.how != "roll" and route.room in rooms else None

    def move(self, seat, roll):
        route, reachable = self._route(seat, roll=roll), [room for room, pips in seat.distances.items() if pips <= roll]
        blocked = route.how == "enter" and route.room not in reachable and reachable
        return self._route(seat, reachable).room if blocked else route.room


class Position(NamedTuple):
    """The end of a turn of mine. `known` is what a `Race` worked out, and `legal` my best guess that I may accuse."""

    turn: int
    findings: Findings
    known: dict
    guess: float
    legal: float
    legal_is_right: bool

    def race(self, numbers):
        setup = self.findings.setup
        race = Race(self.findings, walking=bool(setup.pawns), first=setup.after(setup.me)[0], numbers=numbers)
        vars(race).update(self.known)
        return race


class Game(NamedTuple):
    me: str
    winner: str
    last_turn: int
    positions: list


def position(referee, me, turn):
    seat = referee.seat(me)
    findings = findings_of(seat.notes)
    race = Race(findings, walking=bool(findings.setup.pawns), first=None)
    known = {
        "grasp": Grasp(*(part[:, :DEALS_KEPT] for part in race.grasp)),
        "scenes": race.scenes[:DEALS_KEPT],
        "pawns": race.pawns,
        "sorts": race.sorts,
    }
    guesses = findings.solutions(findings.read_odds)
    legal = next((guess for guess in guesses if guess.cards[-1] in seat.rooms), None)
    chance, right = (legal.probability, legal.cards == referee.envelope) if legal else (0.0, False)
    bare = Findings(findings.setup, findings.entries, findings.facts)
    return Position(turn, bare, known, guesses[0].probability, chance, right)


def play(against, players, board, seed):
    referee = Referee(players, seed=seed, board=board)
    me, positions = referee.players[seed % players], []
    bots = {player: Patient() if player == me else maker(against)() for player in referee.players}
    while referee.due:
        turn, mine = referee._turns, referee._mover == me
        let_answer(bots[referee.due.player], referee)
        if mine and referee._turns > turn and turn >= players:
            positions.append(position(referee, me, turn))
    return Game(me, referee.winner, referee._turns, positions)


def games(table, folder=None):
    *setting, count = TABLES[table]
    file = folder and Path(folder, f"{table}.pickle")
    if file and file.exists():
        rows = pickle.loads(file.read_bytes())
        return [Game(*game, [Position(*row) for row in positions]) for *game, positions in rows]
    played = [play(*setting, seed) for seed in range(FIRST_SEED, FIRST_SEED + count)]
    if file:
        file.write_bytes(pickle.dumps([(*game, list(map(tuple, positions))) for *game, positions in played]))
    return played


def climbed(loss, start, low, high, sweeps=7):
    """Numbers near `start` that make the loss least, changed one at a time by ever smaller factors."""
    best, least = list(start), loss(list(start))
    for sweep in range(sweeps):
        for index in range(len(best)):
            for factor in (1 + 0.6**sweep, 1 / (1 + 0.6**sweep)):
                trial = [*best[:index], min(high[index], max(low[index], best[index] * factor)), *best[index + 1 :]]
                if (found := loss(trial)) < least:
                    best, least = trial, found
                    break
    return [round(number, 2) for number in best]


def log_loss(chances, happened):
    """The mean log loss of the forecasts whose outcome is known."""
    chances, known = np.clip(chances, 1e-4, 1 - 1e-4), ~np.isnan(happened)
    return -np.log(np.where(happened == 1, chances, 1 - chances))[known].mean()


def wins(game, at, rivals):
    """[turn, rival]: 1 if they won on that turn of theirs, 0 if not, and NaN if the game ended before it."""
    after_me = at.findings.setup.after(game.me)
    seats = np.array([1 + after_me.index(rival) for rival in rivals])
    turns = at.turn + seats + (1 + len(after_me)) * np.arange(TURNS_SCORED)[:, None]
    return np.where(turns > game.last_turn, np.nan, turns == game.last_turn)


def given_no_earlier_win(threats):
    """[turn, rival]: from the threats in each deal, the chance to win on a turn that is reached."""
    threats = threats[:TURNS_SCORED]
    reached = np.concatenate([np.ones_like(threats[:1]), np.cumprod(1 - threats, axis=0)[:-1]])
    return (threats * reached).mean(axis=-1) / reached.mean(axis=-1)


def races(played, numbers):
    """Each position's race, with what the rivals then did."""
    found = [(game, at, at.race(numbers)) for game in played if game.winner for at in game.positions]
    return [(race, wins(game, at, race.rivals)) for game, at, race in found if race.rivals]


def fit_sorts(played):
    """The sorts of rival that best foretell who wins when, with no board."""
    found = races(played, pace.pace())
    grasp = Grasp(*(np.concatenate(parts) for parts in zip(*(race.grasp for race, _won in found), strict=True)))
    rounds = np.concatenate([race.rounds_until[:TURNS_SCORED] for race, _won in found], axis=1)
    shares = np.concatenate([race.sorts for race, _won in found], axis=1)
    happened = np.concatenate([won for _race, won in found], axis=1)
    size = len(Sort._fields)

    def sorts(numbers):
        return [Sort(*numbers[start : start + size]) for start in range(0, len(numbers), size)]

    @lru_cache(maxsize=8)
    def readiness(sort):
        return sort.readiness(grasp, rounds)

    def loss(numbers):
        threats = sum(readiness(sort) * share[:, None] for sort, share in zip(sorts(numbers), shares, strict=True))
        return log_loss(given_no_earlier_win(threats), happened)

    start, low, high = Sort(0.9, 0.6, 0.3, 2.5), Sort(ACCUSES_WHEN_SURE, 0.05, 0.001, 1.2), Sort(0.98, 3, 3, 20)
    fitted = climbed(loss, start * len(SORTS), low * len(SORTS), high * len(SORTS), sweeps=9)
    return dict(zip(SORTS, sorts(fitted), strict=True))


def fit_on_course(played, numbers):
    """The value that best foretells who wins when, on the board."""

    def loss(on_course):
        found = races(played, numbers._replace(on_course=on_course))
        chances = np.concatenate([given_no_earlier_win(race.threats_now) for race, _won in found], axis=1)
        return log_loss(chances, np.concatenate([won for _race, won in found], axis=1))

    return min((0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0), key=loss)


def fit_progress(played):
    """How my best guess moved from the end of one of my turns to the end of the next."""
    steps = []
    for game in played:
        steps += [(now.guess, then.guess) for now, then in pairwise(game.positions)]
        steps += [(last.guess, 1.0) for last in game.positions[-1:] if game.winner == game.me]
    before, after = np.array([step for step in steps if step[0] < 1]).T
    proved = after == 1
    proof, power = climbed(lambda n: log_loss(n[0] * before ** n[1], proved * 1.0), (0.7, 0.5), (0.1, 0.05), (0.98, 3))
    (guess_power,) = climbed(lambda n: ((before ** n[0] - after)[~proved] ** 2).mean(), (0.6,), (0.05,), (1,))
    return Progress(proof, power, guess_power)


def fit(played):
    on_board = [game for table, found in played.items() if TABLES[table][2] for game in found]
    without = [game for table, found in played.items() if not TABLES[table][2] for game in found]
    numbers = Pace(fit_sorts(without), fit_progress(without), fit_progress(on_board), on_course=1)
    return numbers._replace(on_course=fit_on_course(on_board, numbers))


def written(numbers):
    sorts = {name: sort._asdict() for name, sort in numbers.sorts.items()}
    parts = {"sorts": sorts, "roaming": numbers.roaming._asdict(), "walking": numbers.walking._asdict()}
    return json.dumps(parts | {"on_course": numbers.on_course}, indent=2) + "\n"


if __name__ == "__main__":
    pace.FILE.write_text(written(fit({table: games(table, *sys.argv[1:]) for table in TABLES})), encoding="utf-8")
