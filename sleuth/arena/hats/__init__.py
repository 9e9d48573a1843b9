"""Seat a bot of your own, or a person, at a refereed hat game."""

from sleuth.arena.hats.match import Result, Score, play_game, play_match
from sleuth.arena.hats.referee import Decision, Referee
from sleuth.arena.hats.seat import Bot, Seat

__all__ = ["Bot", "Decision", "Referee", "Result", "Score", "Seat", "play_game", "play_match"]
