"""What each entry implies. Everything else in the hat game reads the `Position` that results."""

import copy
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from sleuth.core.errors import Contradiction
from sleuth.core.language import _
from sleuth.hats.model import clashes, logic
from sleuth.hats.model.entries import Claim, Entry, Lift, Mix, Outcome, Setup, Swap, Try
from sleuth.hats.model.logic import Fact, Says
from sleuth.hats.model.textures import Textures


class Look(NamedTuple):
    """A hat, lifted at one place, held against a lutin: that place's own, or the turn's second."""

    entry: int
    player: str
    hat: int
    lifted: int
    lutin: int
    outcome: Outcome | None = None

    @property
    def second(self) -> bool:
        """Whether this is the turn's second lutin."""
        return self.lutin != self.lifted


class Position:
    """The table after some entries. Hats are numbered by where they began, and anew once mixed."""

    def __init__(self, setup: Setup, entries: Iterable[Entry] = ()) -> None:
        self.setup = setup
        self.textures = Textures(setup.renames)
        self.hat_at = {place: place for place in range(1, setup.lutins + 1)}  # Only the places still in play.
        self.taken: dict[int, Look] = {}
        self.lutin_is: dict[int, Fact] = {}
        self.hat_is: dict[int, Fact] = {}
        self.claims: dict[tuple[Says, int, int], Fact] = {}
        self.unclaimed: Counter[tuple[int, int]] = Counter()
        self.hunches: dict[int, tuple[str, ...]] = {}
        self.looks: list[Look] = []
        self.open: Look | None = None  # The last entry, while its claim may still follow.
        self.held: Look | None = None  # The lift of a player who may still try a second lutin.
        self._count = 0
        self._newest_hat = setup.lutins
        self._unchecked = False
        for entry in entries:
            self.apply(entry)

    @property
    def facts(self) -> list[Fact]:
        """All the hard evidence."""
        return [*self.lutin_is.values(), *self.hat_is.values(), *self.claims.values()]

    @property
    def hats(self) -> list[int]:
        """The numbers of all the hats, taken or not."""
        return [*self.hat_at.values(), *(look.hat for look in self.taken.values())]

    @property
    def turn(self) -> str:
        """Who should play next, if nobody skips."""
        if self.held:
            return self.held.player
        return self.setup.after(self.looks[-1].player) if self.looks else self.setup.players[0]

    @property
    def scores(self) -> dict[str, int]:
        """How many pairs each player has taken."""
        takers = [look.player for look in self.taken.values()]
        return {player: takers.count(player) for player in self.setup.players}

    def copy(self) -> Self:
        """A position that can go on by itself."""
        twin = copy.copy(self)
        # Whatever the containers hold is immutable.
        vars(twin).update({name: copy.copy(part) for name, part in vars(self).items() if isinstance(part, dict | list)})
        twin.textures = self.textures.copy()
        return twin

    def settled(self) -> Self:
        """The position as it will count once play moves on with no claim."""
        if not self.open:
            return self
        twin = self.copy()
        twin._close(self.open, Outcome.PASSES, self.open.entry)  # noqa: SLF001
        # Where slips are ruled out, a pair that is sure must be claimed first.
        return twin if logic.possible(twin.facts, twin.hats, self.setup.lutins) else self

    def apply(self, entry: Entry) -> None:
        """Take in the next entry. After a `Contradiction` the position is of no further use."""
        self._count += 1
        if isinstance(entry, Claim):
            self._claim(entry)
        else:
            if self.open:
                self._close(self.open, Outcome.PASSES, self.open.entry)
                self._check()  # Before a mix can forget it.
            if isinstance(entry, Swap | Mix):
                self._accident(entry)
            else:
                self._uncover(entry)
        self._check()

    def _check(self) -> None:
        if self._unchecked and not logic.possible(self.facts, self.hats, self.setup.lutins):
            facts = sorted(self.facts, key=lambda fact: fact.entry)
            raise clashes.no_pairing(logic.conflict(facts, self.hats, self.setup.lutins), self.setup.lutins)
        self._unchecked = False

    def _in_play(self, place: int) -> int:
        if look := self.taken.get(place):
            cause = _(
                "Lutin {place} was already taken, by {player} (entry {entry}). Check the place.",
                place=place,
                player=look.player,
                entry=look.entry,
            )
            raise Contradiction(cause, (look.entry, self._count))
        return place

    def _uncover(self, entry: Lift | Try) -> None:
        place = self._in_play(entry.place)
        if isinstance(entry, Lift):
            look = self.held = Look(self._count, entry.player, self.hat_at[place], place, place)
        else:
            look, self.held = self._lift_before(entry)._replace(entry=self._count, lutin=place), None
        self.open = look
        self.looks.append(look)
        if entry.lutin is not None:
            texture = self.textures.learn(entry.lutin)
            self._name(self.lutin_is, place, Fact(Says.LUTIN_IS, self._count, lutin=place, texture=texture))
        self._feel(look, entry)
        if entry.outcome:
            self._close(look, entry.outcome, self._count)

    def _lift_before(self, entry: Try) -> Look:
        if not self.held or self.held.player != entry.player:
            cause = _(
                "{player} has no hat in hand to try on lutin {place}. A turn is one `lifts`, then at most one `tries`, "
                "and a claim ends it.",
                player=entry.player,
                place=entry.place,
            )
            raise self._out_of_step(cause)
        if self.held.lifted == entry.place:
            cause = _(
                "{player} lifted {place} in entry {entry}. The second lutin must be another one.",
                player=entry.player,
                place=entry.place,
                entry=self.held.entry,
            )
            raise Contradiction(cause, (self.held.entry, self._count))
        return self.held

    def _out_of_step(self, cause: str) -> Contradiction:
        if self._count == 1:
            return Contradiction(cause, (1,))
        note = _("See entry {entry}, just before.", entry=self._count - 1)
        return Contradiction(f"{cause} {note}", (self._count - 1, self._count))

    def _claim(self, entry: Claim) -> None:
        if not self.open or self.open.player != entry.player:
            cause = _(
                "{player} has nothing to claim or pass: that follows the same player's `lifts` or `tries`, once. "
                "A skipped turn needs no entry.",
                player=entry.player,
            )
            raise self._out_of_step(cause)
        self._feel(self.open, entry)
        self._close(self.open, entry.outcome, self._count)

    def _feel(self, look: Look, entry: Lift | Try | Claim) -> None:
        if entry.hat is None:
            return
        texture = self.textures.learn(entry.hat)
        if not (entry.unsure and self.setup.slip):
            self._name(self.hat_is, look.hat, Fact(Says.HAT_IS, self._count, look.hat, look.lifted, texture=texture))
        elif texture not in self.hunches.setdefault(look.hat, ()):
            self.hunches[look.hat] += (texture,)

    def _name(self, named: dict[int, Fact], thing: int, fact: Fact) -> None:
        if thing in named:
            if named[thing].texture != fact.texture:
                raise clashes.two_textures(named[thing], fact)
            return
        for other in named.values():
            if other.texture == fact.texture:
                raise clashes.shared_texture(other, fact)
        named[thing] = fact
        self._unchecked = True

    def _close(self, look: Look, outcome: Outcome, entry: int) -> None:
        self.looks[-1] = look._replace(outcome=outcome)
        self.open = None
        if outcome is not Outcome.PASSES:
            self.held = None
        elif self.setup.slip:
            self.unclaimed[look.hat, look.lutin] += 1
            return
        says = Says.FITS if outcome is Outcome.TAKES else Says.DOES_NOT_FIT
        if (says, look.hat, look.lutin) not in self.claims:
            self.claims[says, look.hat, look.lutin] = Fact(says, entry, look.hat, look.lifted, look.lutin)
            self._unchecked = True
        if outcome is Outcome.TAKES:
            self.taken[look.lutin] = look._replace(entry=entry)
            # The second lutin's hat moves onto the first.
            self.hat_at[look.lifted] = self.hat_at[look.lutin]
            del self.hat_at[look.lutin]

    def _accident(self, entry: Swap | Mix) -> None:
        places = (entry.first, entry.second) if isinstance(entry, Swap) else entry.places
        hats = [self.hat_at[self._in_play(place)] for place in places]
        if self.held and self.held.lifted in places:
            self.held = None
        if isinstance(entry, Swap):
            self.hat_at.update(zip(places, reversed(hats), strict=True))
            return
        for place, hat in zip(places, hats, strict=True):
            self._newest_hat += 1
            self.hat_at[place] = self._newest_hat
            self.hat_is.pop(hat, None)
        self.claims = {about: fact for about, fact in self.claims.items() if fact.hat not in hats}
