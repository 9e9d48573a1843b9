"""The rules of the hat game, kept apart from the code that deduces, so that each checks the other."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from sleuth.arena.hats.seat import Bot, Seat
from sleuth.core.errors import SleuthError
from sleuth.core.language import _, any_of
from sleuth.core.names import find_player, quote
from sleuth.hats import Circle, Claim, Lift, Outcome, Try
from sleuth.hats.model.entries import USUAL_LUTINS

TEXTURES = (
    *("fur", "cork", "felt", "wood", "silk", "foam", "sand", "wool"),
    *("metal", "rubber", "velvet", "leather", "lace", "straw", "glass", "paper"),
)


@dataclass(frozen=True)
class Decision:
    """What `player` must decide now. Its `kind` is the name of the `Bot` method that would answer it.

    - `lift`, `second`: a place among the `options`.
    - `claim`: True or False, for the lutin just uncovered.
    """

    player: str
    kind: Literal["lift", "claim", "second"]
    options: tuple[int, ...]

    def put_to(self, bot: Bot, seat: Seat) -> int:
        """What a bot in the player's seat answers."""
        questions = {"lift": bot.lift, "claim": bot.claim, "second": bot.second}
        return questions[self.kind](seat)


class Referee:
    """One game, stepped from outside: `due` is the decision that it waits for, and `answer` takes it.

    `players` are names, in the order of play. `scores` counts their pairs, and `turns` the turns finished.

    >>> referee = Referee(["Ann", "Ben"], lutins=4, seed=2)
    >>> referee.answer(1)
    >>> referee.due.kind, referee.seat("Ann").hat == referee.seat("Ann").lutin
    ('claim', False)
    >>> referee.answer(False)
    >>> referee.due
    Decision(player='Ann', kind='second', options=(2, 3, 4))
    >>> while due := referee.due:
    ...     referee.answer(due.put_to(Bot(), referee.seat(due.player)))
    >>> sum(referee.scores.values())
    4
    """

    def __init__(self, players: Iterable[str], *, seed: int = 0, lutins: int = USUAL_LUTINS) -> None:
        checked = Circle(players, lutins=lutins)
        self.players, lutins = checked.players, checked.lutins
        self.turns = 0
        chance = random.Random(seed)
        self._lutins = dict(enumerate(chance.sample(TEXTURES[:lutins], lutins), 1))
        self._hats = dict(enumerate(chance.sample(TEXTURES[:lutins], lutins), 1))
        self._seats = {name: Seat(name, self.players, lutins, seed) for name in self.players}
        self.scores = dict.fromkeys(self.players, 0)
        self._lifted = self._uncovered = 0
        self._due: Decision | None = Decision(self.players[0], "lift", tuple(self._lutins))

    @property
    def due(self) -> Decision | None:
        """The decision that the game waits for, or None once it is over."""
        return self._due

    def seat(self, player: str) -> Seat:
        """All that this player can see. Changing it changes nothing in the game."""
        return self._seats[find_player(player, self.players)]

    def answer(self, answer: int) -> None:
        """Take the decision that is due. An answer that breaks a rule raises a `SleuthError` and changes nothing."""
        if (due := self._due) is None:
            raise SleuthError(_("The game is over: every lutin is taken."))
        if answer not in due.options or (isinstance(answer, bool) and due.kind != "claim"):
            raise SleuthError(_("Expected {names}, not {text}.", names=any_of(due.options), text=quote(repr(answer))))
        if due.kind != "claim":
            self._due = self._uncover(due, int(answer))
        elif answer:
            self._due = self._claim(due.player)
        else:
            self._due = self._decline(due.player)

    def _uncover(self, due: Decision, place: int) -> Decision:
        self._uncovered = place
        if due.kind == "lift":
            self._lifted = place
            self._seats[due.player].hat = self._hats[place]
            self._tell(Lift(due.player, place, lutin=self._lutins[place]))
        else:
            self._tell(Try(due.player, place, lutin=self._lutins[place]))
        return Decision(due.player, "claim", (True, False))

    def _claim(self, player: str) -> Decision | None:
        hat = self._hats[self._lifted]
        if hat != self._lutins[self._uncovered]:
            return self._end_turn(Claim(player, Outcome.MISSES, hat=hat))
        self.scores[player] += 1
        self._hats[self._lifted] = self._hats[self._uncovered]
        del self._hats[self._uncovered], self._lutins[self._uncovered]
        return self._end_turn(Claim(player, Outcome.TAKES, hat=hat))

    def _decline(self, player: str) -> Decision | None:
        others = tuple(place for place in self._lutins if place != self._lifted)
        if others and self._uncovered == self._lifted:
            return Decision(player, "second", others)
        return self._end_turn(Claim(player, Outcome.PASSES))

    def _end_turn(self, ending: Claim) -> Decision | None:
        self._tell(ending)
        self._seats[ending.player].hat = None
        self.turns += 1
        if not self._lutins:
            return None
        following = self.players[(self.players.index(ending.player) + 1) % len(self.players)]
        return Decision(following, "lift", tuple(self._lutins))

    def _tell(self, entry: Lift | Try | Claim) -> None:
        """Show an entry to every seat. Only the player who lifts a hat feels it."""
        for name, seat in self._seats.items():
            seat.places = tuple(self._lutins)
            if isinstance(entry, Lift | Try):
                seat.lutin = entry.lutin
            if isinstance(entry, Lift) and name == entry.player:
                seat.entries += (replace(entry, hat=self._hats[entry.place]),)
            else:
                seat.entries += (entry,)
