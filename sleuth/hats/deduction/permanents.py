"""The share of all pairings, by weight, in which each row goes with each column.

Weights stay logarithms throughout, so thousands of slips can't underflow: only the impossible is `-inf`.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


@cache
def _layers(size: int) -> list[tuple[Indices, Indices, Indices]]:
    """For each count of columns: the subsets that large, their members, and each subset less each member."""
    subsets = np.arange(1 << size)
    has = (subsets[:, None] >> np.arange(size) & 1).astype(bool)
    counts = has.sum(axis=1)
    layers = []
    for count in range(1, size + 1):
        chosen = subsets[counts == count]
        members = np.ascontiguousarray(np.nonzero(has[chosen])[1].reshape(-1, count).T)
        layers.append((chosen, members, chosen ^ 1 << members))
    return layers


def _log_sum(terms: Floats) -> Floats:
    top = terms.max(axis=0)
    top[np.isinf(top)] = 0
    total: Floats = top + np.log(np.exp(terms - top).sum(axis=0))
    return total


def _permanents(weights: Floats) -> Floats:
    """For each subset of columns, the weight of all ways to give it to that many of the first rows."""
    sums = np.zeros(1 << len(weights))
    for row, (subsets, members, smaller) in zip(weights, _layers(len(weights)), strict=True):
        sums[subsets] = _log_sum(sums[smaller] + row[members])
    return sums


def log_shares(log_weights: Sequence[Sequence[float]]) -> list[list[float]]:
    """The logarithm of each cell's share. At least one pairing must be possible."""
    size = len(log_weights)
    if not size:
        return []
    weights = np.array(log_weights, dtype=np.float64)
    everything = (1 << size) - 1
    shares = np.empty((size, size))
    with np.errstate(divide="ignore", under="ignore"):
        before, after = _permanents(weights), _permanents(weights[::-1])
        for row, (subsets, members, smaller) in enumerate(_layers(size)):
            terms = np.full((size, len(subsets)), -np.inf)
            terms[members, np.arange(len(subsets))] = before[smaller] + after[everything ^ subsets]
            shares[row] = _log_sum(terms.T) + weights[row]
    result: list[list[float]] = (shares - before[everything]).tolist()
    return result
