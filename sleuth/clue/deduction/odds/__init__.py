"""Counting the deals that fit some evidence.

Cards whose holder is obvious are placed first (`puzzle`). The rest are counted over subsets (`subsets`) or card
by card (`dealing`), whichever is cheaper. Only a large deck that is too tangled for both is sampled (`sampling`).
"""

from sleuth.clue.deduction.odds.counting import count, weighted
from sleuth.clue.deduction.odds.puzzle import Floats, Masks, Odds, simplify

__all__ = ["Floats", "Masks", "Odds", "count", "simplify", "weighted"]
