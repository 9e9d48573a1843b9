"""The rules of the hat game, kept apart from the code that deduces, so that each checks the other."""

import random
from collections.abc import Mapping
from typing import Protocol

from sleuth.hats.model.entries import Claim, Lift, Outcome, Try

TEXTURES = (
    *("fur", "cork", "felt", "wood", "silk", "foam", "sand", "wool"),
    *("metal", "rubber", "velvet", "leather", "lace", "straw", "glass", "paper"),
)

Event = Lift | Try | Claim


class Player(Protocol):
    def see(self, event: Event) -> None:
        """Learn what has just happened, as far as this player could know it."""

    def lift(self) -> int: ...

    def claims(self) -> bool: ...

    def second(self) -> int: ...


class IllegalMove(Exception):
    """A bot broke the rules."""


class Referee:
    def __init__(self, players: Mapping[str, Player], lutins: int, chance: random.Random) -> None:
        self._players = players
        self.lutins = dict(enumerate(chance.sample(TEXTURES[:lutins], lutins), 1))
        self.hats = dict(enumerate(chance.sample(TEXTURES[:lutins], lutins), 1))
        self.scores = dict.fromkeys(players, 0)
        self.turns = 0

    def play(self) -> None:
        while self.lutins:
            self.turn()

    def turn(self) -> None:
        name = list(self._players)[self.turns % len(self._players)]
        self.turns += 1
        player = self._players[name]
        first = place = self._standing(player.lift())
        hat = self.hats[first]
        for other, watcher in self._players.items():
            watcher.see(Lift(name, first, lutin=self.lutins[first], hat=hat if other == name else None))
        if not player.claims():
            place = self._standing(player.second())
            if place == first:
                raise IllegalMove(f"{name} uncovered lutin {place} twice")
            self._tell(Try(name, place, lutin=self.lutins[place]))
            if not player.claims():
                self._tell(Claim(name, Outcome.PASSES))
                return
        right = hat == self.lutins[place]
        if right:
            self.scores[name] += 1
            self.hats[first] = self.hats[place]
            del self.hats[place], self.lutins[place]
        self._tell(Claim(name, Outcome.TAKES if right else Outcome.MISSES, hat=hat))

    def _standing(self, place: int) -> int:
        if place not in self.lutins:
            raise IllegalMove(f"there is no lutin at {place}")
        return place

    def _tell(self, event: Event) -> None:
        for player in self._players.values():
            player.see(event)
