"""Fitting the weights of cues to choices among options: a conditional logit, by Newton's method."""

from typing import NamedTuple

import numpy as np

RIDGE = 0.5  # Draws toward 0 the weight of a cue that the choices hardly test.
LONGEST_STEP = 1.5
NEGLIGIBLE = 0.01


class Choices(NamedTuple):
    """Choices, each among a few options."""

    cues: np.ndarray  # [choice, option, cue]
    offered: np.ndarray  # [choice, option]
    taken: np.ndarray  # [choice]: an option.
    series: np.ndarray  # [choice]: which series of turns it belongs to.

    def part(self, rows):
        return Choices(*(array[rows] for array in self))

    def chances(self, weights):
        """[choice, option]: each option's chance, which is in proportion to exp(cues @ weights)."""
        scores = self.cues.reshape(-1, len(weights)) @ weights.astype(self.cues.dtype)
        pull = np.exp(scores.reshape(self.offered.shape), dtype=float) * self.offered
        return pull / pull.sum(axis=1, keepdims=True)

    def chance_of_taken(self, weights):
        """[choice]: the chance of what was chosen."""
        return self.chances(weights)[np.arange(len(self.taken)), self.taken]


def improved(weights, choices, counts):
    """The weights after one step toward the likeliest ones. Each choice counts as much as `counts` says."""
    rows = np.flatnonzero(counts > NEGLIGIBLE)
    choices, counts = choices.part(rows), counts[rows]
    chances = choices.chances(weights)
    expected = np.einsum("no,noc->nc", chances, choices.cues)
    slope = counts @ (choices.cues[np.arange(len(rows)), choices.taken] - expected) - RIDGE * weights
    spread = (choices.cues - expected[:, None]) * np.sqrt(counts[:, None] * chances)[:, :, None]
    spread = spread.reshape(-1, len(weights))
    step = np.linalg.solve(spread.T @ spread + RIDGE * np.eye(len(weights)), slope)
    return weights + step / max(1, np.abs(step).max() / LONGEST_STEP)
