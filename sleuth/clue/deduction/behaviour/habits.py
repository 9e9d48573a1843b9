"""A model of how an opponent picks the cards that they name.

A player who still seeks a kind names a card that they haven't seen, or bluffs with their own. Once they know
the kind, they name their own card if they have one. The numbers were fitted to games between the arena's bots.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sleuth.clue.deduction.odds import Floats


class Style(NamedTuple):
    prior: float
    reasons: bool  # Learns from the whole table, and not only from their own rounds.
    focus: float  # How often they name the card that most players are known to lack.
    bluff: float  # How often they name their own card of a kind that they still seek.
    whim: float  # How often they name any card at all.


STYLES = (
    Style(0.23, reasons=False, focus=0, bluff=0.005, whim=0.004),
    Style(0.23, reasons=True, focus=0, bluff=0.005, whim=0.004),
    Style(0.23, reasons=True, focus=0.97, bluff=0.005, whim=0.004),
    Style(0.25, reasons=True, focus=0, bluff=0.3, whim=0.004),
    Style(0.02, reasons=True, focus=0, bluff=0.6, whim=0.004),
    Style(0.04, reasons=False, focus=0, bluff=0.15, whim=0.4),
)
PRIORS, _REASONS, _FOCUS, _BLUFF, _WHIM = np.array(STYLES, dtype=float).T
_SURE = 0.98  # Nobody is taken to be quite predictable.
_INSIGHT = 0.002  # The chance each turn to have solved a kind in a way that this model can't see.


class Turn(NamedTuple):
    """One suggestion, for the cards of one kind.

    `heat` is how many other holders are known to lack each card. `unseen` is each card's chance to be still a
    candidate to the asker if someone else has it, and `exposed` is 1 where they know that nobody else has it. Those
    two have a row for an asker who doesn't reason, and a row for one who does.
    """

    named: int
    heat: Floats
    unseen: Floats
    exposed: Floats


def likelihood(turns: Sequence[Turn], own: Floats) -> Floats:
    """How much likelier than random picks these turns are: by style, by the envelope's card, and by holding.

    `own` has a row for each holding, with 1 for the cards of this kind that are in it.
    """
    size, held, lacked = own.shape[1], own.sum(axis=1), (1 - own).T
    view, in_envelope = _REASONS.astype(int), np.eye(size)
    focus, bluff, whim = _FOCUS[:, None, None], _BLUFF[:, None, None] * (held > 0), _WHIM[:, None, None]
    seeking = np.ones((len(STYLES), size, len(own)))
    solved = np.zeros_like(seeking)
    for named, heat, unseen, exposed in turns:
        candidate = np.maximum(unseen[view, None], in_envelope)
        rest_seen = np.exp((np.log1p(-0.999 * candidate) * (1 - in_envelope)) @ lacked)
        solves = np.maximum(_INSIGHT + rest_seen / 2, 0.99 * exposed[view, :, None])
        seeking, solved = seeking * (1 - solves), solved + seeking * solves

        rivals = candidate * (np.arange(size) != named)
        among_all = 1 / (1 + rivals @ lacked)
        none_hotter = np.exp((np.log1p(-_SURE * candidate) * (heat > heat[named])) @ lacked)
        among_hottest = none_hotter / (1 + (rivals * (heat == heat[named])) @ lacked)
        probes = lacked[named] * candidate[..., [named]] * (focus * among_hottest + (1 - focus) * among_all)
        plays_own = own[:, named] / np.maximum(held, 1)
        seeking *= whim + (1 - whim) * size * (bluff * plays_own + (1 - bluff) * probes)
        solved *= whim + (1 - whim) * size * (plays_own + (held == 0) * in_envelope[:, [named]])
    return seeking + solved
