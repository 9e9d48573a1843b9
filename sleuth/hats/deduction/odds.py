"""The exact chance that each hat belongs to each lutin."""

import math
import sys
from collections import Counter
from collections.abc import Collection, Sequence

from sleuth.hats.deduction.permanents import log_shares
from sleuth.hats.model import logic
from sleuth.hats.model.position import Position

# Both are indexed by the place of a hat, and then by a lutin.
Weights = dict[int, dict[int, float]]
Fits = dict[int, dict[int, float]]

IMPOSSIBLE = -math.inf
_ALMOST_NEVER, _ALMOST_SURE = sys.float_info.min, math.nextafter(1, 0)


def _wrong_hunches(position: Position, hat: int) -> Counter[int]:
    """For each lutin, how many of the hat's unsure textures were wrong if the hat is that lutin's."""
    wrong: Counter[int] = Counter()
    for texture in position.hunches.get(hat, ()):
        # A hunch that a sure texture settles, either way, weighs the same on every pairing.
        if hat in position.hat_is or any(fact.texture == texture for fact in position.hat_is.values()):
            continue
        if owners := {lutin for lutin, fact in position.lutin_is.items() if fact.texture == texture}:
            wrong.update(position.hat_at.keys() - owners)
        else:
            wrong.update(position.lutin_is.keys())
    return wrong


def weigh(position: Position) -> Weights:
    """The logarithm of each cell's weight, for the places in play. A pairing weighs the product of its cells.

    A cell weighs `slip` for each time that fingers must have erred if that hat is that lutin's.
    """
    log_slip = math.log(position.setup.slip or 1)  # At 0% an error is a fact, which `candidates` has counted.
    masks = logic.candidates(position.facts, position.hats, position.setup.lutins)
    weights = {}
    for place, hat in position.hat_at.items():
        wrong = _wrong_hunches(position, hat)
        weights[place] = row = dict.fromkeys(position.hat_at, IMPOSSIBLE)
        for lutin in row:
            if masks[hat] >> lutin & 1:
                row[lutin] = (position.unclaimed.get((hat, lutin), 0) + wrong.get(lutin, 0)) * log_slip
    return weights


def given_one_of(weights: Weights, places: Collection[int], lutin: int) -> Weights:
    """The weights once it is known that this lutin's hat is at one of these places."""
    return {place: row if place in places else row | {lutin: IMPOSSIBLE} for place, row in weights.items()}


def _chances(log_chances: Sequence[float]) -> list[float]:
    """One hat's chances. It is sure of a lutin only where every other is impossible."""
    if log_chances.count(IMPOSSIBLE) == len(log_chances) - 1:
        return [float(log != IMPOSSIBLE) for log in log_chances]
    return [0.0 if log == IMPOSSIBLE else unproved(math.exp(log)) for log in log_chances]


def solve(weights: Weights) -> Fits:
    """The odds under these weights. A chance is exactly 0 or 1 only where that is proved."""
    rows = log_shares([list(row.values()) for row in weights.values()])
    return {place: dict(zip(weights, _chances(row), strict=True)) for place, row in zip(weights, rows, strict=True)}


def rounded(value: float) -> float:
    """A value to compare choices by. Rounding errors must not break ties, or seeded games would differ by machine."""
    return round(value, 9)


def unproved(chance: float) -> float:
    """A chance that rounding has not turned into a certainty."""
    return min(max(chance, _ALMOST_NEVER), _ALMOST_SURE)


def sure_pairs(fits: Fits) -> dict[int, int]:
    """For each place whose hat is proved to belong to a lutin, that lutin."""
    return {place: lutin for place, row in fits.items() for lutin, chance in row.items() if chance == 1}
