"""Whether the advice wins, and whether its odds are honest: `python -m tests.benchmarks.advice [SHARE]`.

It takes about half an hour on two cores. A share such as 0.1 plays that part of the games.
"""

import math
import sys
from functools import partial
from statistics import fmean, stdev

from sleuth.arena.clue.match import rotated
from sleuth.arena.runs import play_all, rate

# The opponent, the players, the board, and the number of games.
MATCHES = [
    *((bot, 4, False, 2000) for bot in ("paper", "logic", "bluffer", "sharp")),
    *(("sharp", players, True, 500) for players in (3, 4, 6)),
]


def play(against, players, board, seed):
    """The game of `sleuth arena`, and both odds' log loss at one moment of it before the last entry."""
    outcome, me = rotated("advice", against, players, "simpsons", board, seed)
    notes = outcome.notes(me)
    moment = notes.at(seed * 7919 % len(notes.entries))
    losses = [
        -math.log(next(s.probability for s in moment.solutions(read_table=read) if s.cards == outcome.envelope))
        for read in (False, True)
    ]
    return outcome.winner == me, me in outcome._referee.out, *losses


if __name__ == "__main__":
    share = float(sys.argv[1]) if sys.argv[1:] else 1
    print("| Against | Players | Board | Games | Wins | 95% interval | Wrong | Plain loss | Read loss | Gain |")
    print("|---" * 10 + "|")
    for against, players, board, games in MATCHES:
        results = list(play_all(partial(play, against, players, board), range(round(share * games))))
        won, wrong, plain, read = zip(*results, strict=True)
        wins, gains = rate(sum(won), len(won)), [one - other for one, other in zip(plain, read, strict=True)]
        print(
            f"| `{against}` | {players} | {'yes' if board else 'no'} | {len(won):,} | **{wins.share:.1%}** "
            f"| {wins.low:.1%} to {wins.high:.1%} | {fmean(wrong):.1%} | {fmean(plain):.2f} | {fmean(read):.2f} "
            f"| {fmean(gains):.2f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.2f} |",
            flush=True,
        )
