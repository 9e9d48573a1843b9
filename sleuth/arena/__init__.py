"""Seat a bot of your own at a refereed game of Clue."""

from typing import TYPE_CHECKING

from sleuth import lazy

if TYPE_CHECKING:
    from sleuth.arena.match import Outcome, Score, play_game, play_match
    from sleuth.arena.seat import Bot, Seat
else:
    __getattr__ = lazy.exports(
        __name__, {"match": ["Outcome", "Score", "play_game", "play_match"], "seat": ["Bot", "Seat"]}
    )

__all__ = ["Bot", "Outcome", "Score", "Seat", "play_game", "play_match"]
