"""What the other players' choices suggest. It steers the advice, and never touches the odds."""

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
    keen: float  # The chance that a rival remembers every lutin.
    weights: Weights


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _keenness(*, took: bool, old: bool, unseen: int, olds: int) -> float:
    """How much likelier a second lutin and its outcome are from a keen player than a forgetful one, in log odds."""
    blind_luck = 1 / (unseen + olds)
    if old:
        return -math.log(blind_luck) if took else math.log(_LAPSE)
    return math.log(1 / unseen / blind_luck if took else max(1 - 1 / unseen, _LAPSE) / max(1 - blind_luck, _LAPSE))


def read_rivals(position: Position, player: str, weights: Weights) -> Reading:
    """A rival who tried in vain would have gone to the hat's own lutin, had the rival recalled it."""
    log_odds = {rival: _PRIOR for rival in position.setup.players if rival != player}
    unseen, seen = set(range(1, position.setup.lutins + 1)), set[int]()
    recent: deque[int] = deque(maxlen=_RECENT)
    passed_over: dict[int, tuple[str, set[int], set[int]]] = {}
    for look in position.looks:
        took = look.outcome is Outcome.TAKES
        if look.second and look.player != player:
            old = seen.difference(recent)
            if look.lutin not in recent:
                change = _keenness(took=took, old=look.lutin in old, unseen=len(unseen), olds=len(old))
                log_odds[look.player] = max(-_SUREST, min(_SUREST, log_odds[look.player] + change))
            passed_over[look.hat] = look.player, old, set(recent)
        recent.append(look.lutin)
        unseen.discard(look.lutin)
        (seen.discard if took else seen.add)(look.lutin)
    read = {place: dict(row) for place, row in weights.items()}
    for place, hat in position.hat_at.items():
        if hat in passed_over:
            rival, old, fresh = passed_over[hat]
            overlooked = max(_LAPSE, 1 - _chance(log_odds[rival]))
            for lutin in (old | fresh) & position.hat_at.keys():
                read[place][lutin] += math.log(_LAPSE if lutin in fresh else overlooked)
    return Reading(sum(map(_chance, log_odds.values())) / len(log_odds), read)
