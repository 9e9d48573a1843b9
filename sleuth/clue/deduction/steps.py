"""The steps of an argument, before they are put into words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Rule(Enum):
    """Why a step holds."""

    # What is given.
    ENTRY = auto()
    SETUP = auto()
    HAND_SIZE = auto()
    SUPPOSED = auto()
    # What settles cells.
    LAST_OF_LIST = auto()
    ONE_OF_A_KIND = auto()
    NOWHERE_ELSE = auto()
    HAND_FULL = auto()
    JUST_ENOUGH = auto()
    LISTS_FILL_HAND = auto()
    USED_UP = auto()
    # What leads up to those.
    SHORTER_LIST = auto()
    FEW_PLACES = auto()
    NEEDED_BETWEEN = auto()
    # What can't be.
    OPPOSITES = auto()
    BROKEN_LIST = auto()
    NO_PLACE = auto()
    TOO_MANY = auto()
    TOO_FEW = auto()
    FAILED_CASE = auto()
    NO_CASE_LEFT = auto()


@dataclass(frozen=True, eq=False)
class Step:
    """A statement that a holder `has` or lacks some cards, and the steps that it rests on.

    A list says only that they have one of its cards. A step about several `holders` says how many cards they need.
    """

    rule: Rule
    holder: int = 0
    cards: int = 0
    has: bool = True
    because: Sequence["Use"] = ()
    entry: int | None = None
    holders: tuple[int, ...] = ()
    needed: int = 0


class Use(NamedTuple):
    """A step, and those of its cards that matter to whatever rests on it."""

    step: Step
    cards: int = 0


def merged(uses: Iterable[Use]) -> list[Use]:
    """The uses, with one for each step."""
    cards: dict[Step, int] = {}
    for use in uses:
        cards[use.step] = cards.get(use.step, 0) | use.cards
    return [Use(*pair) for pair in cards.items()]


def leading_to(end: Use) -> dict[Step, int]:
    """The steps behind a conclusion, each after those that it rests on, with the cards that it is needed for."""
    needed: dict[Step, int] = {}

    def visit(use: Use) -> None:
        if use.step not in needed:
            for premise in use.step.because:
                visit(premise)
        needed[use.step] = needed.get(use.step, 0) | use.cards

    visit(end)
    return needed


def cited(end: Step) -> set[int]:
    """The entries that a conclusion rests on."""
    return {step.entry for step in leading_to(Use(end)) if step.entry}
