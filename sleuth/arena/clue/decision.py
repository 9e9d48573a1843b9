"""A question that the referee puts to a player, and which answers the rules allow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from sleuth.arena.clue.seat import Bot, Seat
from sleuth.clue.model.edition import KINDS, Edition
from sleuth.core.errors import SleuthError
from sleuth.core.language import _, any_of
from sleuth.core.names import quote

Answer = str | Sequence[str] | None


@dataclass(frozen=True)
class Decision:
    """What `player` must decide now. Its `kind` is the name of the `Bot` method that would answer it.

    - `accuse`, `suggest`: a suspect, a weapon and a room among the `options`, or None.
    - `shortcut`: a room among the `options`, by a passage or by staying after a drag, or None to roll.
    - `move`: a room among the `options` to head for, with this `roll`.
    - `show`: a card among the `options`, for the `asker`, who named `cards`.
    """

    player: str
    kind: Literal["accuse", "shortcut", "move", "suggest", "show"]
    options: tuple[str, ...]
    roll: int = 0
    asker: str = ""
    cards: tuple[str, ...] = ()

    def put_to(self, bot: Bot, seat: Seat) -> Answer:
        """What a bot in the player's seat answers."""
        match self.kind:
            case "accuse":
                return bot.accuse(seat)
            case "shortcut":
                return bot.shortcut(seat, self.options)
            case "move":
                return bot.move(seat, self.roll)
            case "suggest":
                return bot.suggest(seat)
            case "show":
                return bot.show(seat, self.asker, self.cards)


class IllegalAnswer(SleuthError):
    """An answer that is not among the options."""

    answer: str
    options: str


def one_among(answer: object, options: Sequence[str]) -> str:
    """The answer, provided that it is one of the options."""
    if isinstance(answer, str) and answer in options:
        return answer
    given, allowed = quote(str(answer)), any_of(options) or _("nothing")
    error = IllegalAnswer(_("{answer} is not allowed now. Choose {options}.", answer=given, options=allowed))
    error.answer, error.options = given, allowed
    raise error


def one_of_each_kind(answer: Answer, edition: Edition, rooms: Sequence[str]) -> tuple[str, ...]:
    """The answer as a suspect, a weapon and one of these rooms, provided that it is that in some order."""
    cards = _listed(answer)
    if len(cards) != len(KINDS):
        raise SleuthError(_("Expected a suspect, a weapon and a room, not {n} cards.", n=len(cards)))
    ordered = sorted((one_among(card, edition.ids) for card in cards), key=edition.position.__getitem__)
    options = (edition.of_kind("suspect"), edition.of_kind("weapon"), rooms)
    return tuple(one_among(card, among) for card, among in zip(ordered, options, strict=True))


def _listed(answer: object) -> list[object]:
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return list(answer)
    return [answer]
