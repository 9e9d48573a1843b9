"""How long a cold `review` takes beside a usual cold `show`: `python -m tests.benchmarks.review [FILE...]`.

It times the files named, and the slowest games of 60 entries that a short search finds. Times are CPU seconds.
"""

import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import median
from time import process_time

from tests.clue.games import deck, simulate

USUAL = Path(__file__).parents[2] / "examples" / "simpsons.clue"
DECKS = {"21 cards": "simpsons", "30 cards": "master-detective", "36 cards": deck(12, 12, 12)}
PLAYERS = (2, 4, 6, 10)
ENTRIES, SLOWEST = 60, 3


def cold(*arguments, runs=3):
    def once():
        before = os.times()
        subprocess.run([sys.executable, "-m", "sleuth", *map(str, arguments)], capture_output=True, check=True)
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system

    return median(once() for _run in range(runs))


def slowest_games():
    found = []
    for seed, (cards, players, seated) in enumerate(product(DECKS, PLAYERS, (True, False))):
        notes = simulate(seed, DECKS[cards], players, ENTRIES, seated=seated).notes
        start = process_time()
        notes.review()
        name = f"{cards}, {players} players, {'a player' if seated else 'an onlooker'}"
        found.append((process_time() - start, name, str(notes)))
    return [(name, text) for _seconds, name, text in sorted(found, reverse=True)[:SLOWEST]]


def main():
    show = cold("show", USUAL, runs=5)
    print(f"A usual `show`: {show:.2f} s\n\n| Game | `review` | Times a usual `show` |\n|---|---|---|")
    games = [(Path(name).name, Path(name).read_text(encoding="utf-8")) for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        for name, text in games + slowest_games():
            (path := Path(folder, "game.clue")).write_text(text, encoding="utf-8")
            seconds = cold("review", path)
            print(f"| {name} | {seconds:.2f} s | {seconds / show:.1f} |", flush=True)


if __name__ == "__main__":
    main()
