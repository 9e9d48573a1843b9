"""Players who are kept out of the fit, to check the reading on habits that it has never met."""

from sleuth.arena.clue.bots import Paper
from sleuth.clue.model.edition import KINDS
from sleuth.clue.model.entries import Suggestion


def _suggestions(seat):
    return [entry for entry in seat.notes.entries if isinstance(entry, Suggestion)]


def _in_a_legal_room(seat, cards):
    if cards[-1] in seat.rooms:
        return cards
    return [*cards[:-1], seat.rooms[0]]


class Aimless(Paper):
    """Names any three cards."""

    def suggest(self, seat):
        return _in_a_legal_room(seat, [seat.random.choice(seat.notes.cards(kind)) for kind in KINDS])


class Theorist(Paper):
    """Starts from any three cards, even its own, and changes only the one that it is shown."""

    def suggest(self, seat):
        mine = [entry for entry in _suggestions(seat) if entry.player == seat.notes.me]
        if not mine:
            return Aimless().suggest(seat)
        fresh = super().suggest(seat)
        if not mine[-1].refutations:
            return fresh
        shown = mine[-1].refutations[0].card
        cards = [new if old == shown else old for old, new in zip(mine[-1].cards, fresh, strict=True)]
        return _in_a_legal_room(seat, cards)


class Parrot(Paper):
    """Repeats the last suggestion that anyone made, with one card changed."""

    def suggest(self, seat):
        fresh, heard = super().suggest(seat), _suggestions(seat)
        if not heard:
            return fresh
        cards, changed = list(heard[-1].cards), seat.random.randrange(len(KINDS))
        cards[changed] = fresh[changed]
        return _in_a_legal_room(seat, cards)


class Rota(Paper):
    """Goes round the cards that it has not ticked off, in the sheet's order."""

    turns = 0

    def suggest(self, seat):
        self.turns += 1
        return super().suggest(seat)

    def _probe(self, seat, candidates, own):
        return candidates[self.turns % len(candidates)]


class Liar(Paper):
    """Names one and the same card of its own, in each kind, more often than not."""

    def _probe(self, seat, candidates, own):
        if own and seat.random.random() < 0.6:
            return own[0]
        return seat.random.choice(candidates)


STRANGERS = {"aimless": Aimless, "theorist": Theorist, "parrot": Parrot, "rota": Rota, "liar": Liar}
