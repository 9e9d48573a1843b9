"""The arena's own Clue players: four opponents, and one that follows sleuth's advice."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from sleuth.arena.clue.seat import Bot, Seat
from sleuth.clue.advice.showing import shown_by_me
from sleuth.clue.deduction import logic
from sleuth.clue.deduction.odds import count
from sleuth.clue.model.edition import KINDS, Kind
from sleuth.clue.model.entries import Suggestion
from sleuth.clue.model.evidence import Evidence, entry_facts


class _Opponent(Bot):
    """Accuses only when sure, shows a card again where it can, and names its own card of a kind that it has solved."""

    @abstractmethod
    def _candidates(self, seat: Seat, kind: Kind) -> Sequence[str]:
        """The cards of a kind that, for all this bot knows, may be in the envelope."""

    def _probe(self, seat: Seat, candidates: Sequence[str], own: Sequence[str]) -> str:
        return seat.random.choice(candidates)

    def suggest(self, seat: Seat) -> Sequence[str]:
        cards = []
        for kind in KINDS:
            candidates = self._candidates(seat, kind)
            own = [card for card in seat._setup.edition.of_kind(kind) if card in seat._setup.hand]
            if kind == "room" and len(seat.rooms) == 1:
                cards.append(seat.rooms[0])
            else:
                solved = len(candidates) == 1
                cards.append(seat.random.choice(own or candidates) if solved else self._probe(seat, candidates, own))
        return cards

    def show(self, seat: Seat, asker: str, cards: Sequence[str]) -> str:
        seen = shown_by_me(seat._setup, seat._entries)
        held = [card for card in cards if card in seat._setup.hand]
        by_anyone = [card for card in held if any(card in shown for shown in seen.values())]
        return seat.random.choice([card for card in held if card in seen[asker]] or by_anyone or held)

    def accuse(self, seat: Seat) -> Sequence[str] | None:
        cards = [card for kind in KINDS for card in self._candidates(seat, kind)]
        return cards if len(cards) == len(KINDS) and seat.may_accuse_in(cards[-1]) else None

    def _worth_a_visit(self, seat: Seat) -> Sequence[str]:
        return self._candidates(seat, "room")


class Paper(_Opponent):
    """Ticks off its hand and the cards shown to it, and learns from its own unrefuted suggestions."""

    def _candidates(self, seat: Seat, kind: Kind) -> Sequence[str]:
        setup = seat._setup
        mine = [entry for entry in seat._entries if isinstance(entry, Suggestion) and entry.player == setup.me]
        ticked = {*setup.hand, *(shown.card for entry in mine for shown in entry.refutations)}
        unticked = [card for card in setup.edition.of_kind(kind) if card not in ticked]
        return [card for card in unticked if any(card in e.cards and not e.refutations for e in mine)] or unticked


class Logic(_Opponent):
    """Knows everything that can be proved, and names candidates at random."""

    _known: tuple[int, tuple[int, ...]] = (-1, ())

    def _may_hold(self, seat: Seat) -> tuple[int, ...]:
        if self._known[0] != len(seat._entries):
            evidence = Evidence.gather(seat._setup, entry_facts(seat._setup, seat._entries))
            odds = count(evidence)
            self._known = len(seat._entries), odds.seen() if odds and odds.deals else logic.may_hold(evidence)
        return self._known[1]

    def _candidates(self, seat: Seat, kind: Kind) -> Sequence[str]:
        edition = seat._setup.edition
        return edition.unmask(self._may_hold(seat)[len(seat._setup.players)] & edition.kind_masks[KINDS.index(kind)])


class Bluffer(Logic):
    """Like `Logic`, but names its own card of a kind 30% of the time."""

    def _probe(self, seat: Seat, candidates: Sequence[str], own: Sequence[str]) -> str:
        return seat.random.choice(own if own and seat.random.random() < 0.3 else candidates)


class Sharp(Logic):
    """Like `Logic`, but names the candidate with the fewest possible holders."""

    def _probe(self, seat: Seat, candidates: Sequence[str], own: Sequence[str]) -> str:
        position = seat._setup.edition.position
        holders = {card: sum(mask >> position[card] & 1 for mask in self._may_hold(seat)) for card in candidates}
        return seat.random.choice([card for card in candidates if holders[card] == min(holders.values())])


class Advised(Bot):
    """Does whatever sleuth advises."""

    def suggest(self, seat: Seat) -> Sequence[str]:
        return seat.notes.advise(rooms=seat.rooms).suggestions[0].cards

    def show(self, seat: Seat, asker: str, cards: Sequence[str]) -> str:
        return seat.notes.card_to_show(asker, cards) or ""

    def accuse(self, seat: Seat) -> Sequence[str] | None:
        # On the board, the notebook knows where the pawn stands.
        return seat.notes.advise(rooms=None if seat._setup.pawns else seat.rooms).accuse

    def shortcut(self, seat: Seat, rooms: Sequence[str]) -> str | None:
        route = seat.notes.advise().route
        return route.room if route and route.how != "roll" and route.room in rooms else None

    def move(self, seat: Seat, roll: int) -> str:
        notes = seat.notes
        route = notes.advise(roll=roll).route
        reachable = [room for room, pips in seat.distances.items() if pips <= roll]
        # The notebook doesn't know where the other pawns stand, so its way in may be blocked.
        if not route or (route.how == "enter" and route.room not in reachable and reachable):
            route = notes.advise(rooms=reachable).route
        return route.room if route else super().move(seat, roll)


BOTS: dict[str, Callable[[], Bot]] = {
    "advice": Advised,
    "paper": Paper,
    "logic": Logic,
    "bluffer": Bluffer,
    "sharp": Sharp,
}
