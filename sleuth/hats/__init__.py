"""The hat game, Désordre total !: which hat belongs to which lutin, and what to do about it."""

from sleuth.hats.advice import Advice
from sleuth.hats.circle import Circle
from sleuth.hats.entries import Claim, Entry, Lift, Mix, Outcome, Swap, Try
from sleuth.hats.hints import Hint

__all__ = ["Advice", "Circle", "Claim", "Entry", "Hint", "Lift", "Mix", "Outcome", "Swap", "Try"]
