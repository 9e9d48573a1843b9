"""What a player may know, and the choices that a bot has to make."""

import random
from collections.abc import Sequence

from sleuth.hats import Circle, Claim, Lift, Try


class Seat:
    """One player's view of a game. The referee keeps it up to date, and never reads it back.

    `places` are those in play, and `entries` all that this player has seen or felt. `hat` is the texture of the hat
    in this player's hand, or None, and `lutin` that of the lutin uncovered last. `random` is seeded by the game.
    """

    def __init__(self, name: str, players: Sequence[str], lutins: int, seed: int) -> None:
        self.name = name
        self.places: tuple[int, ...] = tuple(range(1, lutins + 1))
        self.entries: tuple[Lift | Try | Claim, ...] = ()
        self.hat: str | None = None
        self.lutin: str | None = None
        self.random = random.Random(f"{seed} {name}")
        self._players = tuple(players)
        self._lutins = lutins
        self._notes: Circle | None = None
        self._noted = 0

    @property
    def notes(self) -> Circle:
        """The entries as a `Circle`, with its odds and advice. Ask "what if" of a `copy()`."""
        if self._notes is None:
            self._notes = Circle(self._players, me=self.name, lutins=self._lutins)
        for entry in self.entries[self._noted :]:
            self._notes.record(entry)
            self._noted += 1
        return self._notes


class Bot:
    """A player that chooses at random and claims what fits. Override any of its three choices.

    >>> from sleuth.arena.hats import Bot, play_game
    >>> class Careful(Bot):
    ...     def second(self, seat):
    ...         return seat.notes.advise().place
    >>> sum(play_game([Careful, Bot], seed=1).scores.values())
    12
    """

    def lift(self, seat: Seat) -> int:
        """The place whose hat to lift."""
        return seat.random.choice(seat.places)

    def claim(self, seat: Seat) -> bool:
        """Whether to claim the hat in hand for the lutin just uncovered."""
        return seat.hat == seat.lutin

    def second(self, seat: Seat) -> int:
        """The second lutin to uncover, where the first was not claimed."""
        lifted = next(entry.place for entry in reversed(seat.entries) if isinstance(entry, Lift))
        return seat.random.choice([place for place in seat.places if place != lifted])
