"""One bot against copies of another, with its seat moving round from game to game."""

import random
from dataclasses import dataclass, field
from typing import NamedTuple

from sleuth.arena.hats.bots import BOTS
from sleuth.arena.hats.referee import Event, Player, Referee
from sleuth.hats import Circle
from sleuth.hats.model.entries import USUAL_LUTINS

NAMES = ("Ann", "Ben", "Cleo", "Dev")


class Result(NamedTuple):
    share: float  # Of first place: 1 for a win, and a half for a tie between two.
    pairs: int
    turns: int


@dataclass
class _Watched:
    """A player, and all that the player was shown."""

    player: Player
    events: list[Event] = field(default_factory=list)

    def see(self, event: Event) -> None:
        self.events.append(event)
        self.player.see(event)

    def lift(self) -> int:
        return self.player.lift()

    def claims(self) -> bool:
        return self.player.claims()

    def second(self) -> int:
        return self.player.second()


@dataclass(frozen=True)
class Match:
    bot: str = "advice"
    against: str = "memory"
    players: int = 2
    lutins: int = USUAL_LUTINS

    def _run(self, seed: int) -> tuple[str, Referee, list[Event]]:
        names = NAMES[: self.players]
        me = names[seed % self.players]
        seats = {
            name: _Watched(
                BOTS[self.bot if name == me else self.against](
                    name, names, self.lutins, random.Random(f"{seed} {name}")
                )
            )
            for name in names
        }
        referee = Referee(seats, self.lutins, random.Random(seed))
        referee.play()
        return me, referee, seats[me].events

    def play(self, seed: int) -> Result:
        me, referee, _events = self._run(seed)
        scores = list(referee.scores.values())
        pairs = referee.scores[me]
        return Result(1 / scores.count(pairs) if pairs == max(scores) else 0.0, pairs, referee.turns)

    def notes(self, seed: int) -> Circle:
        """The game of this seed, as the bot saw it."""
        me, _referee, events = self._run(seed)
        circle = Circle(NAMES[: self.players], me=me, lutins=self.lutins)
        for event in events:
            circle.record(event)
        return circle
