"""What the other players' choices suggest. It steers the advice, and never touches the odds.

A rival is either *keen*, and recalls every lutin uncovered, or *forgetful*, and recalls only the *recent* ones.
A lutin in play that was uncovered longer ago is *old*.
"""

import math
from collections import deque
from typing import NamedTuple

from sleuth.hats.deduction.odds import Weights
from sleuth.hats.model.entries import Outcome
from sleuth.hats.model.position import Position

_RECENT = 4  # Even a forgetful player recalls this many of the last lutins uncovered.
_LAPSE = 0.03  # How often a player overlooks a lutin that the player does recall.
_PRIOR = 1.0  # In log odds: until shown otherwise, a rival probably remembers everything.
_SUREST = 6.0  # In log odds: a player can still change.


class Reading(NamedTuple):
    """The chance that a rival is keen, and the weights of the hats with the rivals' choices counted in."""

    keen: float
    weights: Weights


class _Search(NamedTuple):
    """A rival's last try with some hat, and the lutins that had been uncovered by then."""

    rival: str
    old: set[int]
    recent: set[int]


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _sign_of_keenness(*, took: bool, old: bool, unseen: int, olds: int) -> float:
    """How much likelier the outcome of a try is from a keen player than from a forgetful one, in log odds.

    The lutin tried is `old`, or else one of the `unseen`. To a forgetful player the `olds` are as good as unseen.
    """
    forgetful_luck = 1 / (unseen + olds)
    if old and took:
        return math.log(1 / forgetful_luck)
    if old:
        return math.log(_LAPSE)
    keen_luck = 1 / unseen
    if took:
        return math.log(keen_luck / forgetful_luck)
    return math.log(max(1 - keen_luck, _LAPSE) / max(1 - forgetful_luck, _LAPSE))


def _watch(position: Position, player: str) -> tuple[dict[str, float], dict[int, _Search]]:
    """Go through the game for the chance that each rival is keen, and the last search with each hat."""
    log_odds = {rival: _PRIOR for rival in position.setup.players if rival != player}
    unseen, seen = set(range(1, position.setup.lutins + 1)), set[int]()
    recent: deque[int] = deque(maxlen=_RECENT)
    searches = {}
    for look in position.looks:
        took = look.outcome is Outcome.TAKES
        if look.second and look.player != player:
            old = seen.difference(recent)
            if look.lutin not in recent:
                sign = _sign_of_keenness(took=took, old=look.lutin in old, unseen=len(unseen), olds=len(old))
                log_odds[look.player] = max(-_SUREST, min(_SUREST, log_odds[look.player] + sign))
            searches[look.hat] = _Search(look.player, old, set(recent))
        recent.append(look.lutin)
        unseen.discard(look.lutin)
        seen.add(look.lutin)
        if took:
            seen.remove(look.lutin)
    return {rival: _chance(odds) for rival, odds in log_odds.items()}, searches


def read_rivals(position: Position, player: str, weights: Weights) -> Reading:
    """A rival who tried in vain would have gone to the hat's own lutin, had the rival recalled it."""
    keen, searches = _watch(position, player)
    read = {place: dict(row) for place, row in weights.items()}
    for place, hat in position.hat_at.items():
        if search := searches.get(hat):
            overlooked = dict.fromkeys(search.old, max(_LAPSE, 1 - keen[search.rival]))
            overlooked |= dict.fromkeys(search.recent, _LAPSE)
            for lutin in overlooked.keys() & position.hat_at.keys():
                read[place][lutin] += math.log(overlooked[lutin])
    return Reading(sum(keen.values()) / len(keen), read)
