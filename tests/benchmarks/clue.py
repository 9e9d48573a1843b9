"""How long Clue's work takes: `python -m tests.benchmarks.clue`.

Each table runs in a process of its own, so that its peak memory is its own.
"""

import resource
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from statistics import median, quantiles
from time import perf_counter, process_time

import sleuth
from sleuth import Notebook
from sleuth.arena import play_game
from sleuth.clue.deduction import logic
from sleuth.clue.model.edition import editions
from sleuth.clue.model.evidence import Claim, Fact
from sleuth.clue.notebook import findings_of
from tests.clue.games import deck, simulate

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
            analysis = timed(getattr, findings_of(notes), "odds")
            entries.append(recording + analysis)
            if len(notes.entries) % 5 == seed:  # The plain way is too slow to run at every entry.
                ratios.append(timed(one_query_per_cell, findings_of(notes).evidence) / analysis)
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


def explanations():
    """Every tick, and every cross that no tick implies, at the end of games in which little is ever shown."""
    main_steps, times, unlisted = [], [], 0
    for seed in range(60):
        notes = simulate(seed, players=4 + seed % 3, entries=22, seated=seed % 2).notes
        for card in notes.cards():
            crossed = [holder for holder in notes.holders if notes.proved(card, holder) is False]
            for holder in [notes.holder(card)] if notes.holder(card) else crossed:
                start = process_time()
                why = notes.why(card, holder)
                times.append(process_time() - start)
                main_steps.append(len(why.outline))
                unlisted += any("too many to list" in step for step in why.steps)
    print("\n| Cells | Main steps: median | 99th percentile | Most | Cases left unnamed | Slowest |")
    steps = f"{median(main_steps):.0f} | {quantiles(main_steps, n=100)[-1]:.0f} | {max(main_steps)}"
    print(f"|---|---|---|---|---|---|\n| {len(times)} | {steps} | {unlisted} | {max(times):.2f} s |")


def shipped_boxes():
    """Up to 21 cards are always counted exactly, so only the larger boxes are tried."""
    print("\n| Box | Positions | Estimated | Slowest |\n|---|---|---|---|")
    for name in (name for name, edition in editions().items() if len(edition.cards) > 21):
        times, estimates = [], 0
        for players, seated, seed in product(range(3, 11), (True, False), range(3)):
            notes = simulate(seed, name, players, ENTRIES, seated=seated).notes
            for count in range(ENTRIES + 1):
                start = process_time()
                estimates += notes.at(count).deals is None
                times.append(process_time() - start)
        print(f"| `{name}` | {len(times)} | {estimates} | {max(times):.2f} s |", flush=True)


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


if __name__ == "__main__":
    print("| Table | Median | Worst | Peak memory | Ratio | Estimated |\n|---|---|---|---|---|---|", flush=True)
    every_ratio = []
    for table in TABLES:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            every_ratio += pool.submit(measure, *table).result()
    print(f"\nMedian ratio over all tables: {median(every_ratio):.0f}")
    long_games()
    explanations()
    shipped_boxes()
    advice()
