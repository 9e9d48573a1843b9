"""The share of all pairings, by weight, in which each row goes with each column.

A pairing that gives column c to row r gives some set S of columns to the r rows above, and the rest to the rows
below. So the cell's share is its own weight, times the sum over S of the two parts' permanents, over the permanent of
the whole. A set of columns is written as a bit mask.

Weights stay logarithms throughout, so thousands of slips can't underflow: only the impossible is `-inf`.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class _Layer(NamedTuple):
    """All the subsets of k columns. The last two arrays have a row for each of a subset's k members."""

    subsets: Indices
    members: Indices
    without_member: Indices


@cache
def _layers(size: int) -> list[_Layer]:
    """The layers of 1 to `size` columns."""
    subsets = np.arange(1 << size)
    has = (subsets[:, None] >> np.arange(size) & 1).astype(bool)
    counts = has.sum(axis=1)
    layers = []
    for count in range(1, size + 1):
        chosen = subsets[counts == count]
        members = np.ascontiguousarray(np.nonzero(has[chosen])[1].reshape(-1, count).T)
        layers.append(_Layer(chosen, members, chosen ^ (1 << members)))
    return layers


def _log_sum(terms: Floats) -> Floats:
    """Each column's sum, where terms and sums are logarithms. The largest term is factored out first."""
    top = terms.max(axis=0)
    top[np.isinf(top)] = 0
    total: Floats = top + np.log(np.exp(terms - top).sum(axis=0))
    return total


def _permanents(weights: Floats) -> Floats:
    """For each subset of columns, the weight of all ways to give it to that many of the first rows."""
    sums = np.zeros(1 << len(weights))
    for row, layer in zip(weights, _layers(len(weights)), strict=True):
        sums[layer.subsets] = _log_sum(sums[layer.without_member] + row[layer.members])
    return sums


def _other_rows(layer: _Layer, above: Floats, below: Floats, size: int) -> Floats:
    """For each column, the weight of all ways to pair the other rows once this layer's row has taken it."""
    left_for_below = ((1 << size) - 1) ^ layer.subsets
    by_column_and_subset = np.full((size, len(layer.subsets)), -np.inf)
    by_column_and_subset[layer.members, np.arange(len(layer.subsets))] = (
        above[layer.without_member] + below[left_for_below]
    )
    return _log_sum(by_column_and_subset.T)


def log_shares(log_weights: Sequence[Sequence[float]]) -> list[list[float]]:
    """The logarithm of each cell's share. At least one pairing must be possible."""
    size = len(log_weights)
    if not size:
        return []
    weights = np.array(log_weights, dtype=np.float64)
    with np.errstate(divide="ignore", under="ignore"):
        above, below = _permanents(weights), _permanents(weights[::-1])
        others = np.array([_other_rows(layer, above, below, size) for layer in _layers(size)])
    all_pairings = above[-1]
    shares: list[list[float]] = (others + weights - all_pairings).tolist()
    return shares
