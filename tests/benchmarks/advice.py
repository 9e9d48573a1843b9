"""Whether the advice wins, and whether `rivals` is honest: `python -m tests.benchmarks.advice [SHARE] [ROW…]`.

It takes about fifty minutes on two cores. A share such as 0.1 plays that part of the games, and rows are named as
in `MATCHES`. Release 1.0 is taken from this repository's history, so it needs Git and a whole clone.
"""

import argparse
from functools import partial
from itertools import pairwise
from statistics import fmean

from sleuth.arena import Referee
from sleuth.arena.clue.bots import Advised
from sleuth.arena.clue.match import let_answer
from sleuth.arena.clue.roster import maker
from sleuth.arena.runs import play_all, rate
from tests.benchmarks.released import Released

# The opponent, the players, the board, and the number of games.
MATCHES = {
    "1.0": (Released, 4, False, 2000),
    **{bot: (bot, 4, False, 2000) for bot in ("sharp", "family")},
    **{bot: (bot, 4, False, 500) for bot in ("paper", "logic", "bluffer")},
    **{f"sharp-board-{players}": ("sharp", players, True, 1000) for players in (3, 4, 6)},
    "family-board-4": ("family", 4, True, 500),
}
BANDS = (0, 0.05, 0.15, 0.3, 0.5, 1)


class Forecasting(Advised):
    """Follows the advice, and keeps what it last said of the rivals."""

    def accuse(self, seat):
        notes = seat.notes
        self.advice = notes.advise(rooms=None if notes.pawns else seat.rooms)
        return self.advice.accuse


def play(against, players, board, seed):
    """The game of `sleuth arena`: whether the advice won, gambled and was wrong, and each forecast with its outcome.

    A forecast is the chance given to the next player at the end of a turn in which the advice asked a question.
    """
    referee, advised = Referee(players, seed=seed, board=board), Forecasting()
    me, left = (referee.players[seat % players] for seat in (seed, seed + 1))
    bots = {player: advised if player == me else maker(against)() for player in referee.players}
    forecasts, gambled = {}, False
    while due := referee.due:
        turn = referee._turns
        let_answer(bots[due.player], referee)
        if (due.player, due.kind) == (me, "accuse"):
            gambled |= advised.advice.gamble is not None
            if referee._turns > turn and left in advised.advice.rivals:
                forecasts[turn + 1] = advised.advice.rivals[left]
    scored = [(chance, referee.winner == left and turn == referee._turns) for turn, chance in forecasts.items()]
    return referee.winner == me, gambled, me in referee.out, scored


def row(name, results):
    against, players, board, _games = MATCHES[name]
    won, gambled, wrong, _scored = zip(*results, strict=True)
    wins, who = rate(sum(won), len(won)), f"`{against}`" if isinstance(against, str) else "Release 1.0"
    return (
        f"| {who} | {players} | {'yes' if board else 'no'} | {len(won):,} | **{wins.share:.1%}** "
        f"| {wins.low:.1%} to {wins.high:.1%} | {fmean(gambled):.1%} | {fmean(wrong):.1%} |"
    )


def calibration(forecasts):
    yield "| Stated chance to win next turn | Forecasts | Mean stated | Happened |\n|---|---|---|---|"
    for low, high in pairwise(BANDS):
        if band := [pair for pair in forecasts if low <= pair[0] < high]:
            stated, happened = map(fmean, zip(*band, strict=True))
            yield f"| {low:.0%} to {high:.0%} | {len(band):,} | {stated:.1%} | {happened:.1%} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", nargs="?", type=float, default=1)
    parser.add_argument("rows", nargs="*", default=list(MATCHES))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    options, forecasts = parser.parse_args(), []
    print("| Against | Players | Board | Games | Wins | 95% interval | Gambles | Wrong |\n" + "|---" * 8 + "|")
    for name in options.rows:
        *table, games = MATCHES[name]
        seeds = range(options.seed, options.seed + max(1, round(options.share * games)))
        results = list(play_all(partial(play, *table), seeds, options.jobs))
        forecasts += [pair for *_outcome, scored in results for pair in scored]
        print(row(name, results), flush=True)
    print("", *calibration(forecasts), sep="\n")


if __name__ == "__main__":
    main()
