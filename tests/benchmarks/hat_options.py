"""What the hat game's options do to the result. Run it as `python -m tests.benchmarks.hat_options [GAMES]`."""

import statistics
import sys
from dataclasses import replace

from sleuth.arena.hats import Bot, play_match
from sleuth.hats import Circle, Claim


class NotesPlacesOnly(Bot):
    """Follows the advice of notes with no textures, and claims whatever it sees to fit."""

    def __init__(self):
        self.notes = None

    def advised(self, seat):
        if self.notes is None:
            self.notes = Circle(seat.notes.players, me=seat.name, places_only=True)
        for entry in seat.entries[len(self.notes.entries) :]:
            self.notes.record(
                replace(entry, hat=None) if isinstance(entry, Claim) else replace(entry, hat=None, lutin=None)
            )
        return self.notes.advise().place

    lift = advised

    def second(self, seat):
        self.advised(seat)
        supposed = self.notes.copy()
        if not isinstance(supposed.entries[-1], Claim):
            supposed.record(f"{seat.name} passes")
        return supposed.advise().place


def main(games):
    print(f"{'against child':16}{'won':>6}{'tied':>6}{'lost':>6}{'rate':>8}{'mean gap':>10}{'within 2':>10}")
    for name, bot in {"advice": "advice", "close": "close", "places only": NotesPlacesOnly, "random": Bot}.items():
        score = play_match(bot, "child", games=games, jobs=1)
        leads = [2 * result.pairs - sum(result.scores.values()) for result in score.results]
        won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
        gap, near = statistics.mean(map(abs, leads)), sum(abs(lead) <= 2 for lead in leads) / games
        print(f"{name:16}{won:6}{games - won - lost:6}{lost:6}{score.wins.share:8.1%}{gap:10.2f}{near:10.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
