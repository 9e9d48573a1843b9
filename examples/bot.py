"""A short Clue bot. Run this file to seat it against three `logic` bots."""

import sys

from sleuth.arena import Bot, Seat, play_match


class Hunch(Bot):
    """Names the likeliest card of each kind, by what the others have asked and shown."""

    def suggest(self, seat: Seat) -> list[str]:
        notes = seat.notes
        choices = notes.cards("suspect"), notes.cards("weapon"), seat.rooms
        return [max(cards, key=lambda card: notes.odds(card, read_table=True)) for cards in choices]


if __name__ == "__main__":
    score = play_match(Hunch, "logic", games=int(sys.argv[1]) if sys.argv[1:] else 100)
    print(f"Hunch won {score.wins.share:.0%} of {score.games} games ({score.wins.low:.0%} to {score.wins.high:.0%}).")
