"""How long Clue's work takes: `python -m tests.benchmarks.clue`.

Each table runs in a process of its own, so that its peak memory is its own.
"""

import os
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import sleuth
from sleuth import Notebook
from sleuth.arena import play_game
from sleuth.clue.deduction import logic
from sleuth.clue.model.evidence import Claim, Fact
from tests.clue.games import deck, simulate
from tests.screen import Screen

# A name, the edition, the players, and whether the notebook is a player's.
TABLES = [
    *((f"{players} players", "simpsons", players, True) for players in (3, 4, 5, 6)),
    ("Onlooker, 6 players", "simpsons", 6, False),
    ("Master Detective, 6 players", "master-detective", 6, True),
    ("Master Detective, 10, onlooker", "master-detective", 10, False),
    ("36 cards, 10 players", deck(12, 12, 12), 10, True),
]
GAMES, ENTRIES = 5, 25


def timed(work, *args):
    start = perf_counter()
    work(*args)
    return perf_counter() - start


def one_query_per_cell(evidence):
    """The plain way to the ticks alone, with the same model and settings: can this holder have this card?"""
    cells = [(holder, card) for holder in range(len(evidence.sizes)) for card in range(evidence.cards)]
    model = logic.Model(
        evidence, {n: [Fact(holder, Claim.ONE_OF, 1 << card)] for n, (holder, card) in enumerate(cells)}
    )
    return [model.possible([n]) for n in range(len(cells))]


def measure(name, edition, players, seated):
    entries, ratios, estimates = [], [], 0
    for seed in range(GAMES):
        whole = simulate(seed, edition, players, ENTRIES, seated=seated).notes
        notes = Notebook.parse(str(whole.at(0)))
        for entry in whole.entries:
            recording = timed(notes.record, entry)
            analysis = timed(getattr, notes._findings, "odds")
            entries.append(recording + analysis)
            if len(notes.entries) % 5 == seed:  # The plain way is too slow to run at every entry.
                ratios.append(timed(one_query_per_cell, notes._findings.evidence) / analysis)
            estimates += notes.deals is None
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    times = f"{1000 * median(entries):.1f} ms | {1000 * max(entries):.0f} ms"
    print(f"| {name} | {times} | {peak:.0f} MB | {median(ratios):.0f} | {estimates} of {len(entries)} |", flush=True)
    return ratios


def long_games():
    print("\n| Median of 9 games | 50 entries | 500 entries | Ratio |\n|---|---|---|---|")
    rows = {"Load, with ticks and odds": [], "Explain a card": [], "Check, with a slip": []}
    for entries in (50, 500):
        runs = []
        for seed in range(9):
            notes, deal, _ = simulate(seed, entries=entries)
            card = next(card for card in deal["envelope"] if notes.proved(card))
            text = str(notes)
            load = timed(lambda text: Notebook.parse(text).report(), text)
            runs.append((load, timed(notes.why, card), timed(sleuth.check, f"{text}envelope lacks {card}")))
        for row, times in zip(rows.values(), zip(*runs, strict=True), strict=True):
            row.append(median(times))
    for name, (short, long) in rows.items():
        print(f"| {name} | {1000 * short:.0f} ms | {1000 * long:.0f} ms | {long / short:.1f} |")


def advice():
    print("\n| Advice | Positions | Median | 95th percentile | Worst |\n|---|---|---|---|---|")
    for name, players, edition in (
        ("4 players", 4, "simpsons"),
        ("6 players", 6, "simpsons"),
        ("Master Detective, 6 players", 6, "master-detective"),
    ):
        times = []
        for seed in range(GAMES):
            notes = play_game(["sharp"] * players, seed=seed, edition=edition, board=edition == "simpsons").notes("Ann")
            times += [timed(notes.at(count).advise) for count in range(len(notes.entries))]
        figures = " | ".join(
            f"{1000 * time:.0f} ms" for time in (median(times), quantiles(times, n=20)[-1], max(times))
        )
        print(f"| {name} | {len(times)} | {figures} |")


def start_up():
    def prompt(path):
        start = perf_counter()
        with Screen("play", path) as screen:
            screen.waiting()
            shown = perf_counter() - start
            screen.see("%")
            return shown, perf_counter() - start

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.clue")
        simulate(0).notes.save(path)
        os.environ["XDG_DATA_HOME"] = folder
        prompts = [prompt(path) for _run in range(9)]
        rows = {
            "The prompt appears": [shown for shown, _ in prompts],
            "The solver is ready behind it": [ready for _, ready in prompts],
        }
        for args in (["--help"], ["show", str(path)]):
            run = [sys.executable, "-m", "sleuth", *args]
            rows[f"`sleuth {args[0]}`"] = [timed(subprocess.check_output, run) for _run in range(9)]
    print("\n| From a cold start | Median of 9 |\n|---|---|")
    for name, times in rows.items():
        print(f"| {name} | {median(times):.2f} s |")


if __name__ == "__main__":
    print("| Table | Median | Worst | Peak memory | Ratio | Estimated |\n|---|---|---|---|---|---|", flush=True)
    every_ratio = []
    for table in TABLES:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            every_ratio += pool.submit(measure, *table).result()
    print(f"\nMedian ratio over all tables: {median(every_ratio):.0f}")
    long_games()
    advice()
    start_up()
