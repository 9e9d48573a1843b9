"""What to do next, at whichever step of a turn."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from sleuth.hats.advice.plans import ByPlaces, HoldingBack, Plan, Winning
from sleuth.hats.deduction.odds import rounded
from sleuth.hats.model.position import Look, Position


@dataclass(frozen=True, kw_only=True)
class Advice:
    """The next step for `player`, and the exact `chance` of taking a pair this turn by following the advice.

    `step` is `lift` or `try` the lutin at `place`, or `claim` the hat in hand for it. It is `pass` when
    the second lutin can't fit, and `place` is then the one to lift next turn. `holding_back` says that the step
    is meant to let the others catch up, in a game that is kept close.
    """

    player: str
    step: Literal["lift", "try", "claim", "pass"]
    place: int
    chance: float
    holding_back: bool = field(default=False, repr=False)

    @property
    def claim(self) -> bool:
        """Whether the hat in hand should be claimed now."""
        return self.step == "claim"

    def report(self) -> dict[str, Any]:
        """The dict that `hats advise --json` prints."""
        return {
            "player": self.player,
            "step": self.step,
            "place": self.place,
            "claim": self.claim,
            "chance": self.chance,
        }


def _holds_back(position: Position, player: str) -> bool:
    """In a game that is kept close, a player only tries to win a pair while somebody else has more."""
    scores = position.scores
    return position.setup.keep_close and scores[player] == max(scores.values())


def _plan(position: Position, player: str) -> Plan:
    if _holds_back(position, player):
        return HoldingBack(position, player)
    if position.setup.places_only:
        return ByPlaces(position, player)
    return Winning(position, player)


def _likeliest_at_home(plan: Plan, look: Look) -> bool:
    """Whether the hat just lifted is likelier to fit its own lutin than any one other."""
    row = plan.fits[look.lifted]
    return all(rounded(row[look.lifted]) > rounded(chance) for lutin, chance in row.items() if lutin != look.lifted)


def advise(position: Position, player: str) -> Advice:
    """Advice for a game that isn't over. Out of turn, it is for a turn that begins now."""
    advice = partial(Advice, player=player, holding_back=_holds_back(position, player))
    look = position.open or position.held
    if not look or look.player != player:
        plan = _plan(position.settled(), player)
        place = plan.lift()
        return advice(step="lift", place=place, chance=plan.chance(place))
    plan = _plan(position, player)
    row = plan.fits[look.lifted]
    if look.second and not row[look.lutin]:
        return advice(step="pass", place=_plan(position.settled(), player).lift(), chance=0.0)
    # At the second lutin any chance is worth a claim: a wrong one ends a turn that is over anyway.
    if look.second or len(row) == 1 or (position.open and _likeliest_at_home(plan, look)):
        return advice(step="claim", place=look.lutin, chance=row[look.lutin])
    place = plan.second(look)
    return advice(step="try", place=place, chance=row[place])
