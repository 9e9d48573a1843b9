"""Estimating the odds by importance sampling, where a large deck is too tangled to count.

Each card goes to a holder with about the chance that it should, and each deal is weighted by the inverse of its
chance to be drawn. Every possible deal can be drawn, so the weighted counts are unbiased.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sleuth.clue.deduction.odds.machines import Machine
from sleuth.clue.deduction.odds.puzzle import Floats, Masks, Odds, Puzzle
from sleuth.clue.deduction.odds.subsets import Weigh

MARGIN = 0.01
_BATCH = 8_000
_MOST_BATCHES = 250
_Z95 = 1.959964


def _appetites(machines: Sequence[Machine]) -> list[list[Floats]]:
    """For each holder, step and state, the chance that the holder alone would take the card.

    Each card has a price, tuned until the holders between them want it once.
    """
    cards = len(machines[0].take)
    price = np.ones(cards)
    for _round in range(12):
        appetites, demand = [], np.zeros(cards)
        for machine in machines:
            ways, chances = np.array([0.0, 1.0]), list[Floats]()
            for step in reversed(range(cards)):
                taking = ways[machine.take[step]] * price[step]
                ways = taking + ways[machine.skip[step]]
                chances.insert(0, taking / np.maximum(ways, 1e-300))
            visits = np.array([0.0, 1.0])
            for step, chance in enumerate(chances):
                size = len(machine.take[step + 1]) if step + 1 < cards else 2
                taking = visits * chance
                demand[step] += taking.sum()
                visits = np.bincount(machine.take[step], taking, size) + np.bincount(
                    machine.skip[step], visits - taking, size
                )
            appetites.append(chances)
        price /= np.clip(demand, 0.2, 5) ** 1.5
    return appetites


class Sampler:
    def __init__(self, puzzle: Puzzle, order: Sequence[int], machines: Sequence[Machine], seed: int = 0) -> None:
        self._puzzle = puzzle
        self._order = order
        self._machines = machines
        self._random = np.random.default_rng(seed)
        # A holder who can't skip a card is all but sure to get it.
        self._pulls = [
            [
                np.where((skip == 0) & (chance > 0), 1e9, chance)
                for skip, chance in zip(machine.skip, chances, strict=True)
            ]
            for machine, chances in zip(machines, _appetites(machines), strict=True)
        ]

    def _draw(self, count: int) -> tuple[Masks, Floats]:
        """Up to `count` deals, as the free cards of each holder (a row) in each deal (a column), and their weights."""
        states = np.ones((len(self._machines), count), dtype=np.int64)
        hands, weights = np.zeros_like(states), np.ones(count)
        for step, card in enumerate(self._order):
            takers = [holder for holder, machine in enumerate(self._machines) if machine.take[step].any()]
            pulls = [self._pulls[holder][step][states[holder]] for holder in takers]
            total = sum(pulls, np.full(count, 1e-300))
            mark, passed = self._random.random(count) * total, np.zeros(count)
            gets: dict[int, Masks] = {}
            for holder, pull in zip(takers, pulls, strict=True):
                chosen = np.flatnonzero((passed <= mark) & (mark < (passed := passed + pull)))
                weights[chosen] *= total[chosen] / pull[chosen]
                hands[holder, chosen] |= 1 << card
                gets[holder] = chosen
            for holder, machine in enumerate(self._machines):
                after = machine.skip[step][states[holder]]
                if holder in gets:
                    after[gets[holder]] = machine.take[step][states[holder, gets[holder]]]
                states[holder] = after
        good = states.all(axis=0)
        for hand, machine, row in zip(self._puzzle.hands, self._machines, hands, strict=True):
            if not machine.whole:
                good &= hand.fits(row)
        return hands[:, good], weights[good]

    def estimate(self, weigh: Weigh | None = None) -> Odds | None:
        """Draw until every cell is within the margin at 95%, or the batches are spent. None if no deal is found."""
        puzzle = self._puzzle
        sums, squares, envelopes = puzzle.blank(), puzzle.blank(), Counter[int]()
        total = total_squares = 0.0
        # Weights are scaled to the hands that they are given together, so they can't be summed over batches.
        for size in [2 * _BATCH] if weigh else [_BATCH] * _MOST_BATCHES:
            hands, weights = self._draw(size)
            if weigh and len(weights):
                weights *= np.prod(
                    weigh([row | hand.placed for row, hand in zip(hands, puzzle.hands, strict=True)]), axis=0
                )
            moments = np.stack([weights, weights**2])
            for holder, row in enumerate(hands):
                held = np.unpackbits(row.astype("<i8").view(np.uint8).reshape(-1, 8), 1, puzzle.cards, "little")
                first, second = moments @ held
                sums[holder] += first
                squares[holder] += second
            kinds, which = np.unique(hands[puzzle.envelope], return_inverse=True)
            envelopes.update(dict(zip(kinds.tolist(), np.bincount(which, weights).tolist(), strict=True)))
            total, total_squares = total + moments[0].sum(), total_squares + moments[1].sum()
            if total:
                cells = sums / total
                variance = (squares * (1 - 2 * cells) + total_squares * cells**2).max()
                # The second bound keeps a lucky batch from ending the run.
                margin = float(_Z95 * max(variance, total_squares / 4) ** 0.5 / total)
                if margin <= 0.9 * MARGIN:
                    break
        if not total:
            return None
        return puzzle.odds(cells, {cards: weight / total for cards, weight in envelopes.items()}, None, margin)
