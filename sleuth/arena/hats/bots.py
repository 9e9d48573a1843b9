"""The built-in players. They use only what any bot may."""

from collections.abc import Callable

from sleuth.arena.hats.seat import Bot, Seat
from sleuth.hats import Advice, Claim


class Remembering(Bot):
    """Lifts at random, and recalls the lutins of the last few `sightings`, or of all, but never a hat."""

    sightings: int | None = None

    def second(self, seat: Seat) -> int:
        """The hat's own lutin if it is recalled, and otherwise one that isn't recalled."""
        seen = [(entry.place, entry.lutin) for entry in seat.entries if not isinstance(entry, Claim)]
        recalled = dict(seen[-self.sightings :] if self.sightings else seen)
        right = [place for place in seat.places if recalled.get(place) == seat.hat]
        return seat.random.choice(right or [place for place in seat.places if place not in recalled])


class Child(Remembering):
    """Recalls only the last four sightings of a lutin."""

    sightings = 4


class Advised(Bot):
    """Does what its notes advise."""

    _advice: Advice

    def lift(self, seat: Seat) -> int:
        """The advised lift."""
        return seat.notes.advise().place

    def claim(self, seat: Seat) -> bool:
        """Whether a claim is advised. If it isn't, the same advice names the second lutin."""
        self._advice = seat.notes.advise()
        return self._advice.claim

    def second(self, seat: Seat) -> int:
        """The advised second lutin."""
        return self._advice.place


class Close(Advised):
    """Follows the advice of a game that is kept close."""

    def lift(self, seat: Seat) -> int:
        """The advised lift, with the option set."""
        if not seat.notes.keep_close:
            seat.notes.configure(keep_close=True)
        return super().lift(seat)


BOTS: dict[str, Callable[[], Bot]] = {"advice": Advised, "close": Close, "memory": Remembering, "child": Child}
