"""Reading ticks and crosses off a sheet, whoever filled it in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from sleuth.clue.deduction.odds.puzzle import shortest
from sleuth.clue.model.evidence import Claim, Evidence
from sleuth.clue.model.setup import ENVELOPE, Setup

T = TypeVar("T")


class remembered(Generic[T]):
    """A property that is worked out when first needed, and kept.

    Unlike `functools.cached_property` in Python 3.11, it takes no lock, so slow odds in one thread hold up no other.
    Two threads may both work a value out, and then get the same one.
    """

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out
        self.__doc__ = work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value: T = vars(instance).setdefault(self._work_out.__name__, self._work_out(instance))
        return value


class Ticks(ABC):
    """What is settled about each holder and card."""

    setup: Setup

    @remembered
    @abstractmethod
    def evidence(self) -> Evidence:
        """The facts of the setup and of every entry."""

    @remembered
    @abstractmethod
    def may_hold(self) -> tuple[int, ...]:
        """For each holder, the cards that they are not proved to lack."""

    @remembered
    @abstractmethod
    def holds(self) -> tuple[int, ...]:
        """For each holder, the cards that they are proved to have."""

    def proved(self, card: str, holder: str = ENVELOPE) -> bool | None:
        """True or False if it is proved that the holder has or lacks the card, and otherwise None."""
        row, position = self.setup.holders.index(holder), self.setup.edition.position[card]
        if self.holds[row] >> position & 1:
            return True
        return None if self.may_hold[row] >> position & 1 else False

    def holder(self, card: str) -> str | None:
        """Who is proved to have the card, if anyone is."""
        return next((holder for holder in self.setup.holders if self.proved(card, holder)), None)

    def one_of(self, holder: str) -> list[tuple[str, ...]]:
        """Lists of cards of which the holder is known to have one, though not which. The oldest comes first."""
        row = self.setup.holders.index(holder)
        lists = dict.fromkeys(
            cards & self.may_hold[row]
            for who, claim, cards in self.evidence.facts
            if who == row and claim is Claim.ONE_OF and not cards & self.holds[row]
        )
        telling = shortest(lists)
        return [self.setup.edition.unmask(cards) for cards in lists if cards in telling]

    @property
    def envelope(self) -> tuple[str, ...]:
        """The cards proved to be in the envelope."""
        return self.setup.edition.unmask(self.holds[self.evidence.envelope])

    @property
    def solved(self) -> bool:
        """Whether the whole envelope is proved."""
        return len(self.envelope) == self.setup.capacity[ENVELOPE]


def certain(may_hold: Sequence[int]) -> tuple[int, ...]:
    """For each holder, the cards that nobody else may have."""
    once = twice = 0
    for mask in may_hold:
        once, twice = once | mask, twice | once & mask
    return tuple(mask & ~twice for mask in may_hold)
