"""The slowest games within the limits: `python -m tests.benchmarks.stalls [FILE...]`.

With no file, it searches games of 60 entries on the largest deck. Passes make a game easy to count, so in these the
next player nearly always refutes. The slowest are then timed from a cold start, against an ordinary game.
"""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

from sleuth import HasOneOf, Notebook, Refutation, Suggestion
from sleuth.clue.deduction import history
from sleuth.clue.notebook import findings_of
from tests.clue.games import KINDS, deck, simulate

PLAYERS, ENTRIES = (2, 3, 4, 5, 7, 10), (20, 40, 60)


def tangled(seed, players, entries, *, lists):
    """An onlooker's game in which nobody passes. With `lists`, its entries are `has one of` any three cards."""
    notes, deal, _ = simulate(seed, deck(12, 12, 12), players, 0, seated=False)
    random, names = Random(seed), notes.players
    for turn in range(entries):
        asker, refuter = names[turn % players], names[(turn + 1) % players]
        cards = []
        while not set(cards) & set(deal[refuter]):
            cards = random.sample(notes.cards(), 3) if lists else [random.choice(notes.cards(kind)) for kind in KINDS]
        notes.record(HasOneOf(refuter, cards) if lists else Suggestion(asker, cards, [Refutation(refuter)]))
    return str(notes)


def seconds(work, text):
    start = process_time()
    work(Notebook.parse(text))
    return process_time() - start


def search(seed=0):
    """The games with the slowest odds and the slowest history."""
    shapes = list(product(PLAYERS, ENTRIES, (False, True)))
    games = {shape: tangled(seed, *shape[:2], lists=shape[2]) for shape in shapes}
    to_show = max(shapes, key=lambda shape: seconds(Notebook.report, games[shape]))
    longest = [shape for shape in shapes if shape[1] == max(ENTRIES)]
    to_review = max(
        longest, key=lambda shape: seconds(lambda notes: history.positions(findings_of(notes)), games[shape])
    )
    return {f"{shape[0]} players, {shape[1]} entries": games[shape] for shape in (to_show, to_review)}


def cold(command, path):
    def once():
        start = perf_counter()
        subprocess.run([sys.executable, "-m", "sleuth", command, path], capture_output=True, check=True)
        return perf_counter() - start

    return median(once() for _run in range(3))


if __name__ == "__main__":
    texts = {Path(name).name: Path(name).read_text(encoding="utf-8") for name in sys.argv[1:]} or search()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.clue")
        simulate(0).notes.save(path)
        usual = cold("show", path)
        print(f"A usual `show` takes {usual:.2f} s.\n\n| Game | `show` | `review` |\n|---|---|---|")
        for name, text in texts.items():
            path.write_text(text, encoding="utf-8")
            times = [cold(command, path) for command in ("show", "review")]
            print(f"| {name} | " + " | ".join(f"{time:.1f} s, {time / usual:.1f} times" for time in times) + " |")
