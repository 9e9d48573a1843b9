"""Seat a bot of your own at a refereed game of Clue."""

from typing import TYPE_CHECKING

from sleuth.core import lazy

if TYPE_CHECKING:
    from sleuth.arena.clue.match import Outcome, Score, play_game, play_match
    from sleuth.arena.clue.seat import Bot, Seat
else:
    __getattr__ = lazy.exports(
        __name__, {"clue.match": ["Outcome", "Score", "play_game", "play_match"], "clue.seat": ["Bot", "Seat"]}
    )

__all__ = ["Bot", "Outcome", "Score", "Seat", "play_game", "play_match"]
