"""How a player picks the card to name, of one kind.

First they choose between a card of their own and a probe, which is any other card. Then they pick the card. Each
choice is swayed by cues, such as whether they have probably seen the card. A *manner* is a weight for each cue.

What they do depends on two things that we can't see: their *holding*, which is their cards of this kind, and the
envelope's card. Such a pair is a *case*. The last axis of a cue array runs over the cues, in the order of their names.
"""

from typing import NamedTuple

import numpy as np

from sleuth.clue.deduction.behaviour.turns import TINY, Turns
from sleuth.clue.deduction.odds import Floats

# These four give the cues their shape, and are not fitted: the weights are fitted around them.
_SURE = 0.98  # Nobody is taken to be quite sure to drop a card that they have placed.
_MANY_TIMES = 4  # Naming a card more often than this says no more.
_FEW_RIVALS = 0.1  # Having fewer rival candidates than this says no more.
_STILL_OPEN = 0.01  # The least chance that a card is still a candidate to its asker.

OWN_OR_PROBE_CUES = (
    *("always", "share held", "first turn", "own last time", "own so far", "probes so far"),
    *("envelope exposed", "envelope unrefuted", "envelope named last", "rivals left", "progress"),
)
OWN_CARD_CUES = ("named last", "times named", "just heard")
PROBE_CUES = (
    *("named last", "times named", "just heard", "unrefuted", "passed", "exposed"),
    *("seen", "surely seen", "deduced", "surely deduced", "nobody's", "nobody's late"),
)


class Manners(NamedTuple):
    """Ways of picking a card. The first three are [cue, manner] weights, for the three lists of cues."""

    own_or_probe: Floats
    own_card: Floats
    probe: Floats
    focus: Floats  # [manner]: the chance that a probe ignores the cues, and chases the card most passed on.


class Cases(NamedTuple):
    """Where one kind's cards may be. Each array is [case, card], with 1 where the card is in that place."""

    own: Floats
    envelope: Floats

    @property
    def elsewhere(self) -> Floats:
        """The cards that are neither the player's nor the envelope's."""
        return 1 - self.own - self.envelope


def _stacked(cues: dict[str, Floats], names: tuple[str, ...]) -> Floats:
    stack = np.empty((*np.broadcast_shapes(*(cue.shape for cue in cues.values())), len(names)))
    for index, name in enumerate(names):
        stack[..., index] = cues[name]
    return stack


def _repeats(times: Floats) -> Floats:
    """A count as a cue: each further time adds less."""
    return np.asarray(np.log1p(np.minimum(times, _MANY_TIMES)))


def _surely(chance: Floats) -> Floats:
    """A chance as a cue that grows steeply near certainty."""
    return np.asarray(-np.log1p(-_SURE * chance))


def still_open(turns: Turns) -> Floats:
    """[turn, card]: the chance that a card which is elsewhere is still a candidate, to a player who reasons."""
    return np.asarray(np.maximum((1 - turns.seen) * (1 - turns.deduced), _STILL_OPEN))


def own_or_probe_cues(turns: Turns, cases: Cases) -> Floats:
    """[turn, case, cue]: what draws a player to name a card of their own. Most are signs of having solved the kind."""
    held = np.maximum(cases.own.sum(axis=1), 1)
    own_so_far = turns.times_named @ cases.own.T
    turns_so_far = turns.times_named.sum(axis=1, keepdims=True)
    cues = {
        "always": np.ones(1),
        "share held": np.log(held / (1 - cases.own).sum(axis=1)),
        "first turn": turns_so_far == 0,
        "own last time": turns.named_last @ cases.own.T,
        "own so far": _repeats(own_so_far),
        "probes so far": _repeats(turns_so_far - own_so_far),
        "envelope exposed": turns.exposed @ cases.envelope.T,
        "envelope unrefuted": turns.unrefuted @ cases.envelope.T,
        "envelope named last": turns.named_last @ cases.envelope.T,
        "rivals left": np.log(_FEW_RIVALS + still_open(turns) @ cases.elsewhere.T),
        "progress": turns.progress[:, :1],
    }
    return _stacked(cues, OWN_OR_PROBE_CUES)


def _memory_cues(turns: Turns) -> dict[str, Floats]:
    return {"named last": turns.named_last, "times named": _repeats(turns.times_named), "just heard": turns.just_heard}


def own_card_cues(turns: Turns) -> Floats:
    """[turn, card, cue]: what draws a player to one of their own cards more than to another."""
    return _stacked(_memory_cues(turns), OWN_CARD_CUES)


def probe_cues(turns: Turns, *, in_envelope: bool) -> Floats:
    """[turn, card, cue]: what draws a player to probe a card, supposing that it is in the envelope, or elsewhere.

    A card that no player has can't be seen or traced, and outlasts whatever reasoning the other cues miss.
    """
    seen, deduced, nobodys = turns.seen, turns.deduced, turns.face_down
    if in_envelope:
        seen, deduced, nobodys = np.zeros(1), np.zeros(1), np.ones(1)
    cues = _memory_cues(turns) | {
        "unrefuted": turns.unrefuted,
        "passed": turns.passed,
        "exposed": turns.exposed,
        "seen": seen,
        "surely seen": _surely(seen),
        "deduced": deduced,
        "surely deduced": _surely(deduced),
        "nobody's": nobodys,
        "nobody's late": nobodys * turns.progress,
    }
    return _stacked(cues, PROBE_CUES)


def _named_among(turns: Turns, *places: tuple[Floats, Floats]) -> Floats:
    """[turn, case, manner]: the named card's share of the pull of all the cards in these places, or 0 if in none.

    A place is [case, card], and comes with the cards' [turn, card, manner] pull when they are there.
    """
    named = sum(place @ (pull * turns.named[:, :, None]) for place, pull in places)
    total = sum(place @ pull for place, pull in places)
    return np.asarray(named / (total + TINY))


def chance_of_own(turns: Turns, cases: Cases, manners: Manners) -> Floats:
    """[turn, case, manner]: the chance to name one of one's own cards, and not to probe."""
    odds = np.exp(own_or_probe_cues(turns, cases) @ manners.own_or_probe) * cases.own.any(axis=1, keepdims=True)
    return np.asarray(odds / (1 + odds))


def chance_among_own(turns: Turns, cases: Cases, manners: Manners) -> Floats:
    """[turn, case, manner]: the chance of the card named, for a player who names one of their own."""
    return _named_among(turns, (cases.own, np.exp(own_card_cues(turns) @ manners.own_card)))


def chance_among_probes(turns: Turns, cases: Cases, manners: Manners) -> Floats:
    """[turn, case, manner]: the chance of the card named, for a player who probes by the cues."""
    return _named_among(
        turns,
        (cases.envelope, np.exp(probe_cues(turns, in_envelope=True) @ manners.probe)),
        (cases.elsewhere, np.exp(probe_cues(turns, in_envelope=False) @ manners.probe)),
    )


def chance_when_chasing(turns: Turns, cases: Cases) -> Floats:
    """[turn, case]: the chance of the card named, for a player who names the candidate that most players passed on.

    The card must still be a candidate, every card passed on by more must have stopped being one, and ties are drawn.
    """
    is_open, elsewhere = still_open(turns), cases.elsewhere
    passed_named = (turns.passed * turns.named).sum(axis=1, keepdims=True)
    ahead = turns.passed > passed_named
    level = (turns.passed == passed_named) * (1 - turns.named)

    def candidates_among(cards: Floats) -> Floats:
        return cards @ cases.envelope.T + (cards * is_open) @ elsewhere.T

    envelope_not_ahead = 1 - ahead @ cases.envelope.T
    others_ahead_dropped = np.exp(-(ahead * _surely(is_open)) @ elsewhere.T)
    none_ahead = envelope_not_ahead * others_ahead_dropped
    return np.asarray(candidates_among(turns.named) * none_ahead / (1 + candidates_among(level)))


def likelihood(turns: Turns, cases: Cases, manners: Manners) -> Floats:
    """[case, manner]: the chance that a player names the cards that they did, turn after turn."""
    own = chance_of_own(turns, cases, manners)
    chasing = chance_when_chasing(turns, cases)[:, :, None]
    probing = manners.focus * chasing + (1 - manners.focus) * chance_among_probes(turns, cases, manners)
    each_turn = own * chance_among_own(turns, cases, manners) + (1 - own) * probing
    return np.asarray(each_turn.prod(axis=0))
