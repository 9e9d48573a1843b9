"""The exact chance that each hat belongs to each lutin."""

import math
import sys

from sleuth.hats.deduction.permanents import log_shares
from sleuth.hats.model import logic
from sleuth.hats.model.position import Position

# Both are indexed by the place of a hat, and then by a lutin.
Weights = dict[int, dict[int, float]]
Fits = dict[int, dict[int, float]]

IMPOSSIBLE = -math.inf
_ALMOST_NEVER, _ALMOST_SURE = sys.float_info.min, math.nextafter(1, 0)


def weigh(position: Position) -> Weights:
    """The logarithm of each cell's weight, for the places in play. A pairing weighs the product of its cells."""
    slip = math.log(position.setup.slip or 1)  # At 0%, nothing is soft.
    places = list(position.hat_at)
    masks = logic.candidates(position.facts, position.hats, position.setup.lutins)
    lutin_of = {fact.texture: lutin for lutin, fact in position.lutin_is.items()}
    felt = {fact.texture for fact in position.hat_is.values()}
    weights = {}
    for place, hat in position.hat_at.items():
        slips = {lutin: position.unclaimed[hat, lutin] for lutin in places}
        for texture in position.hunches.get(hat, ()):
            # A hunch that a sure texture settles, either way, weighs the same on every pairing.
            if hat not in position.hat_is and texture not in felt:
                for lutin in places:
                    slips[lutin] += lutin != lutin_of[texture] if texture in lutin_of else lutin in position.lutin_is
        weights[place] = {lutin: slips[lutin] * slip if masks[hat] >> lutin & 1 else IMPOSSIBLE for lutin in places}
    return weights


def solve(weights: Weights) -> Fits:
    """The odds under these weights. A chance is exactly 0 or 1 only where that is proved."""
    fits = {}
    for place, shares in zip(weights, log_shares([list(row.values()) for row in weights.values()]), strict=True):
        alone = shares.count(IMPOSSIBLE) == len(shares) - 1
        fits[place] = {
            lutin: 0.0 if share == IMPOSSIBLE else 1.0 if alone else unproved(math.exp(share))
            for lutin, share in zip(weights, shares, strict=True)
        }
    return fits


def unproved(chance: float) -> float:
    """A chance that rounding has not turned into a certainty."""
    return min(max(chance, _ALMOST_NEVER), _ALMOST_SURE)


def sure_pairs(fits: Fits) -> dict[int, int]:
    return {place: lutin for place, row in fits.items() for lutin, chance in row.items() if chance == 1}
