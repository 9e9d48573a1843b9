"""The hat game, Désordre total !: which hat belongs to which lutin, and what to do about it."""

from sleuth.hats.advice.adviser import Advice
from sleuth.hats.advice.hints import Hint
from sleuth.hats.circle import Circle
from sleuth.hats.model.entries import Claim, Entry, Lift, Mix, Outcome, Swap, Try

__all__ = ["Advice", "Circle", "Claim", "Entry", "Hint", "Lift", "Mix", "Outcome", "Swap", "Try"]
