"""Choosing how to count."""

import numpy as np

from sleuth.clue.deduction.odds import dealing, machines, subsets
from sleuth.clue.deduction.odds.puzzle import Odds, Puzzle, simplify
from sleuth.clue.deduction.odds.sampling import Sampler
from sleuth.clue.model.evidence import Evidence

# These are amounts of work, not of time, so that a game gives the same result on any machine.
_QUICK_SUBSETS = 17
_WEIGHTED_SUBSETS = 19
_MOST_EDGES = 5_000_000


def count(evidence: Evidence) -> Odds | None:
    """The odds, or None if no deal was found."""
    if (puzzle := simplify(evidence)) is None:
        return None
    free = len(puzzle.free)
    if free <= _QUICK_SUBSETS:
        return subsets.count(puzzle)
    order, hands = _machines(puzzle)
    if machines.stuck(hands):
        return None
    small = free <= subsets.MOST_CARDS
    if all(hand.whole for hand in hands) and (steps := dealing.plan(hands, 1 << free if small else _MOST_EDGES)):
        return dealing.count(puzzle, order, steps)
    return subsets.count(puzzle) if small else Sampler(puzzle, order, hands).estimate()


def weighted(evidence: Evidence, weigh: subsets.Weigh) -> Odds | None:
    """The odds when each deal counts as the product of its hands' weights. They are never a proof."""
    if (puzzle := simplify(evidence)) is None:
        return None
    if len(puzzle.free) <= _WEIGHTED_SUBSETS:
        odds = subsets.count(puzzle, weigh)
        # Very uneven weights can drown the alternating sum in rounding. Sampling only adds.
        if odds and np.allclose(odds.cells.sum(axis=0), 1, rtol=0, atol=1e-5):
            return odds
    return Sampler(puzzle, *_machines(puzzle)).estimate(weigh)


def _machines(puzzle: Puzzle) -> tuple[list[int], list[machines.Machine]]:
    order = machines.dealing_order(puzzle)
    return order, [machines.build(hand, order) for hand in puzzle.hands]
