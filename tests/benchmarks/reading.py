"""What the table reading gains, and whether its chances are honest: `python -m tests.benchmarks.reading [SHARE]`.

It takes about seven minutes on one core. A share such as 0.1 plays that part of the games.
"""

import sys
from itertools import pairwise
from math import log2
from statistics import fmean, quantiles, stdev
from time import process_time
from typing import NamedTuple

from sleuth.clue.model.entries import Suggestion
from tests.fitting.games import play
from tests.fitting.strangers import STRANGERS

PLAYERS = 4
EVERY = 3  # One round in so many is scored. It shares no factor with PLAYERS, so every seat's rounds are.
PROGRAMS = ("paper", "logic", "bluffer", "sharp", "reader")
GAMES = {"family": 1000, "child": 100} | dict.fromkeys([*PROGRAMS, *STRANGERS], 100)
GROUPS = {"Family": ["family"], "Left out of the fit": list(STRANGERS), "Programs": PROGRAMS}
BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.9, 1)
SURE = 0.8


class Moment(NamedTuple):
    """One look at the notes. `cards` and `best` are claims: a stated chance, and whether it came true."""

    gain: float
    cards: list
    best: list
    seconds: float


def judged(seen, envelope):
    """How the estimate did, on what was still unproved."""
    plain, start = seen.odds, process_time()
    read = seen.read_odds
    seconds = process_time() - start
    gain = sum(log2(seen.chance(read, card) / seen.chance(plain, card)) for card in envelope)
    unproved = [card for card in seen.setup.edition.ids if seen.proved(card) is None]
    best = seen.solutions(read, 1)[0]
    return Moment(
        gain,
        [(seen.chance(read, card), card in envelope) for card in unproved],
        [] if best.proved else [(best.probability, best.cards == envelope)],
        seconds,
    )


def moments(against, seed):
    """Moments of one game, as seen by a player who follows the estimate, among opponents of one name."""
    seat = seed % PLAYERS
    game = play(["reader" if n == seat else against for n in range(PLAYERS)], seed, board=False)
    ends = [n for n, entry in enumerate(game.entries, 1) if isinstance(entry, Suggestion)]
    me = list(game.players)[seat]
    return [judged(game.seen_by(me, game.entries[:end]), game.envelope) for end in ends[seed % EVERY :: EVERY]]


def calibration(claims, low, high):
    """A cell: the mean stated chance of the claims in a band, how many came true, and their number."""
    band = [claim for claim in claims if low <= claim[0] < high]
    if not band:
        return "none"
    stated, true = map(fmean, zip(*band, strict=True))
    return f"{stated:.0%} → {true:.0%} ({len(band):,})"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def main(share):
    results = {}
    heading("Against", "In the fit", "Games", "Gain in bits", "Worst moment")
    for against, count in GAMES.items():
        played = [found for seed in range(round(share * count)) if (found := moments(against, seed))]
        results[against] = [moment for game in played for moment in game]
        gains = [fmean(moment.gain for moment in game) for game in played]
        gain = f"{fmean(gains):+.2f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.2f}"
        worst = min(moment.gain for moment in results[against])
        row(f"`{against}`", "no" if against in STRANGERS else "yes", f"{len(played):,}", gain, f"{worst:+.1f}")
    pooled = [[moment for name in names for moment in results[name]] for names in GROUPS.values()]
    for field, title in (("cards", "A card's stated chance"), ("best", "The best guess's stated chance")):
        heading(title, *GROUPS)
        claims = [[claim for moment in group for claim in getattr(moment, field)] for group in pooled]
        for low, high in (*pairwise(BANDS), (SURE, 1)):
            row(f"{low:.0%} to {high:.0%}", *(calibration(group, low, high) for group in claims))
    times = quantiles([1000 * moment.seconds for group in pooled for moment in group], n=20)
    print(f"\nA reading takes {times[9]:.0f} ms of CPU at the median, and {times[-1]:.0f} ms at the 95th percentile.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 1)
