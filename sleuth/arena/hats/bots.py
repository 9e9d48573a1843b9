"""Players for the arena. Each knows only what the referee shows it."""

import random
from collections import deque
from collections.abc import Callable, Sequence

from sleuth.arena.hats.referee import Event, Player
from sleuth.hats import Advice, Circle, Claim, Lift, Outcome

CHILD_SIGHTINGS = 4


class Remembering:
    """Lifts at random, and recalls the lutins of the last few sightings, or of all, but never a hat.

    It tries the hat's own lutin if it recalls it, and otherwise one that it doesn't recall.
    """

    def __init__(self, lutins: int, chance: random.Random, sightings: int | None = None) -> None:
        self._chance = chance
        self._places = list(range(1, lutins + 1))
        self._seen: deque[tuple[int, str | None]] = deque(maxlen=sightings)
        self._hat: str | None = None

    def see(self, event: Event) -> None:
        if isinstance(event, Claim):
            if event.outcome is Outcome.TAKES:
                self._places.remove(self._seen[-1][0])
            return
        self._seen.append((event.place, event.lutin))
        if isinstance(event, Lift):
            self._hat = event.hat

    def lift(self) -> int:
        return self._chance.choice(self._places)

    def claims(self) -> bool:
        return self._seen[-1][1] == self._hat

    def second(self) -> int:
        recalled = dict(self._seen)
        right = [place for place in self._places if recalled.get(place) == self._hat]
        return self._chance.choice(right or [place for place in self._places if place not in recalled])


class Advised:
    """Keeps a `Circle` and does what it advises."""

    def __init__(self, name: str, players: Sequence[str], lutins: int) -> None:
        self.circle = Circle(players, me=name, lutins=lutins)
        self._advice: Advice | None = None

    def see(self, event: Event) -> None:
        self.circle.record(event)
        self._advice = None

    def _advised(self) -> Advice:
        self._advice = self._advice or self.circle.advise()
        return self._advice

    def lift(self) -> int:
        return self._advised().place

    def claims(self) -> bool:
        return self._advised().claim

    def second(self) -> int:
        return self._advised().place


BOTS: dict[str, Callable[[str, Sequence[str], int, random.Random], Player]] = {
    "advice": lambda name, players, lutins, _chance: Advised(name, players, lutins),
    "memory": lambda _name, _players, lutins, chance: Remembering(lutins, chance),
    "child": lambda _name, _players, lutins, chance: Remembering(lutins, chance, CHILD_SIGHTINGS),
}
