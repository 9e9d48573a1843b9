"""The referee of a Clue game: it alone knows the deal, and it holds the bots to the rule sheet."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from sleuth.arena.clue.seat import Bot, Seat
from sleuth.clue.model.board import Place, board_of, passage
from sleuth.clue.model.edition import KINDS, Edition
from sleuth.clue.model.entries import Accusation, Entry, Move, Refutation, Suggestion
from sleuth.clue.model.setup import ACCUSE_ANYWHERE, EVERYONE_REFUTES, Setup
from sleuth.core.errors import SleuthError
from sleuth.core.language import _, any_of
from sleuth.core.names import quote, valid_players

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Joe")
MOST_ROUNDS = 200


class Referee:
    """One game. The players sit in the order of `bots`, and the first has the pawn that starts."""

    def __init__(self, bots: Sequence[Callable[[], Bot]], edition: Edition, seed: int, *, board: bool) -> None:
        # The dice have a stream of their own, so that a seed's deal and rolls don't depend on the bots.
        shuffle, self._dice = Random(f"deal {seed}"), Random(f"dice {seed}")
        players = valid_players(NAMES[: len(bots)] if len(bots) <= len(NAMES) else map(str, range(len(bots))))
        self.board = board_of(edition) if board else None
        suspects = edition.of_kind("suspect")
        if board and not self.board:
            raise SleuthError(_("Sleuth has no map of this edition's board. Play without one."))
        if board and len(players) > len(suspects):
            raise SleuthError(_("This board has pawns for {n} players at most.", n=len(suspects)))
        self.envelope = tuple(shuffle.choice(edition.of_kind(kind)) for kind in KINDS)
        deck = [card for card in edition.ids if card not in self.envelope]
        shuffle.shuffle(deck)
        first_dealt = shuffle.randrange(len(players))
        self.hands = {
            player: edition.in_order(deck[(seat - first_dealt) % len(players) :: len(players)])
            for seat, player in enumerate(players)
        }
        # Suspects are listed clockwise from the one that starts.
        pawns = edition.in_order(shuffle.sample(suspects, len(players))) if board else ()
        sizes = tuple(map(len, self.hands.values()))
        self.setup = Setup(edition, players, sizes, pawns=pawns, rules=frozenset(edition.rules))
        self.places: dict[str, Place] = dict(self.board.starts) if self.board else {}
        self.dragged: set[str] = set()
        self.out: set[str] = set()
        self.winner: str | None = None
        self.bots = {player: make() for player, make in zip(players, bots, strict=True)}
        self.seats = {
            player: Seat(replace(self.setup, me=player, hand=hand), Random(f"{player} {seed}"))
            for player, hand in self.hands.items()
        }

    def play(self) -> None:
        for _round in range(MOST_ROUNDS):
            for player in self.setup.players:
                if player not in self.out:
                    self.turn(player)
                if self.winner or len(self.out) == len(self.seats):
                    return

    def turn(self, player: str) -> None:
        if self._accuse(player):
            return
        if not self.board:
            self._suggest(player)
        elif (room := self._move(player)) and not self._suggest(player):
            self._tell(Move(player, room))
        self._accuse(player)

    def _pawn(self, player: str) -> str:
        return self.setup.pawns[self.setup.players.index(player)]

    def _seat(self, player: str) -> Seat:
        """The player's seat, with what they can see of the board."""
        seat = self.seats[player]
        if self.board:
            place = self.places[self._pawn(player)]
            seat.rooms = (place,) if isinstance(place, str) else ()
            seat.distances = self.board.distances(place, self._occupied(player))
        return seat

    def _occupied(self, player: str) -> set[Place]:
        return {
            place for pawn, place in self.places.items() if pawn != self._pawn(player) and not isinstance(place, str)
        }

    def _tell(self, entry: Entry) -> None:
        for seat in self.seats.values():
            seat._see(entry)

    def _allowed(self, player: str, answer: object, options: Sequence[str]) -> str:
        if not isinstance(answer, str) or answer not in options:
            raise SleuthError(
                _(
                    "The bot {bot} broke a rule: it chose {answer}, where it may choose {options}.",
                    bot=type(self.bots[player]).__name__,
                    answer=quote(str(answer)),
                    options=any_of(options) or _("nothing"),
                )
            )
        return answer

    def _three(self, player: str, cards: Sequence[str], rooms: Sequence[str]) -> tuple[str, ...]:
        edition = self.setup.edition
        if len(cards) != len(KINDS):
            raise SleuthError(_("Expected a suspect, a weapon and a room, not {n} cards.", n=len(cards)))
        ordered = sorted((self._allowed(player, card, edition.ids) for card in cards), key=edition.position.__getitem__)
        options = (edition.of_kind("suspect"), edition.of_kind("weapon"), rooms)
        return tuple(self._allowed(player, card, among) for card, among in zip(ordered, options, strict=True))

    def _move(self, player: str) -> str | None:
        """Move the player's pawn, and return the room in which it may suggest."""
        assert self.board
        bot, seat, pawn = self.bots[player], self._seat(player), self._pawn(player)
        place = self.places[pawn]
        stay = seat.rooms if pawn in self.dragged else ()
        self.dragged.discard(pawn)
        shortcuts = (*stay, *filter(None, [passage(self.setup.edition, place)]))
        if shortcuts and (room := bot.shortcut(seat, shortcuts)) is not None:
            self.places[pawn] = self._allowed(player, room, shortcuts)
            return room
        roll = self._dice.randint(1, 6) + self._dice.randint(1, 6)
        room = self._allowed(player, bot.move(seat, roll), self.board.rooms)
        if not (path := self.board.walk(place, room, roll, self._occupied(player))):
            return None
        self.places[pawn] = path[-1]
        if path[-1] == room:
            return room
        self._tell(Move(player, room, len(path)))
        return None

    def _suggest(self, player: str) -> bool:
        seat = self._seat(player)
        if (named := self.bots[player].suggest(seat)) is None:
            return False
        suspect, _weapon, room = cards = self._three(player, named, seat.rooms)
        if self.board and self.places[suspect] != room:
            self.places[suspect] = room
            self.dragged.add(suspect)
        shown = []
        for other in self.setup.after(player):
            if held := [card for card in cards if card in self.hands[other]]:
                card = self.bots[other].show(self._seat(other), player, cards) if held[1:] else held[0]
                shown.append(Refutation(other, self._allowed(other, card, held)))
                if EVERYONE_REFUTES not in self.setup.rules:
                    break
        for viewer, view in self.seats.items():
            seen = [answer if viewer in (player, answer.player) else Refutation(answer.player) for answer in shown]
            view._see(Suggestion(player, cards, seen))
        return True

    def _accuse(self, player: str) -> bool:
        seat = self._seat(player)
        rooms = self.setup.edition.of_kind("room") if ACCUSE_ANYWHERE in self.setup.rules else seat.rooms
        if not rooms or (named := self.bots[player].accuse(seat)) is None:
            return False
        cards = self._three(player, named, rooms)
        self._tell(Accusation(player, cards, cards == self.envelope))
        if cards == self.envelope:
            self.winner = player
        else:
            self.out.add(player)
        return True
