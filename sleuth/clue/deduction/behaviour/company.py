"""What sort of players we are up against. How one of them plays is also a hint about the others."""

from collections.abc import Mapping

import numpy as np

from sleuth.clue.deduction.behaviour.fitted import Companies
from sleuth.clue.deduction.odds import Floats


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum())


class Company:
    """Beliefs about the table. `fits` has, for each seat that is read, the [style] chance of that player's turns."""

    def __init__(self, companies: Companies, fits: Mapping[int, Floats]) -> None:
        self._companies, self._fits = companies, fits

    def sort(self, without: int | None = None) -> Floats:
        """[company]: the chance of each sort of table, given everyone's turns, or everyone's but one seat's."""
        belief = self._companies.prior
        for seat, fit in self._fits.items():
            if seat != without:
                belief = _shares(belief * (self._companies.styles @ fit))
        return belief

    def expected_style(self, seat: int) -> Floats:
        """[style]: the chance of each style for this player, given only the others' turns."""
        return self.sort(without=seat) @ self._companies.styles

    def style(self, seat: int) -> Floats:
        """[style]: the chance of each style for this player, given their own turns too."""
        return _shares(self.expected_style(seat) * self._fits[seat])

    @property
    def doubt(self) -> float:
        """The least part that the plain odds get in the estimate. People have habits that no model has met."""
        return float(self.sort() @ self._companies.doubt)
