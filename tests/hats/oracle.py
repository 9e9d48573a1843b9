"""The rules written again as plainly as possible: every pairing is tried, in exact fractions."""

from fractions import Fraction
from itertools import permutations

from sleuth.hats import Claim, Lift, Mix, Swap, Try


class Oracle:
    def __init__(self, entries, lutins, slip=Fraction(1, 20)):
        self.lutins, self.slip = lutins, slip
        self.at = {place: place for place in range(1, lutins + 1)}
        self.seen, self.felt, self.hunches = set(), set(), set()
        self.right, self.wrong, self.unclaimed = [], [], []
        lifted = waiting = None
        for entry in entries:
            if waiting and not isinstance(entry, Claim):
                self.unclaimed.append(waiting)
                waiting = None
            if isinstance(entry, Swap):
                self.at[entry.first], self.at[entry.second] = self.at[entry.second], self.at[entry.first]
                continue
            if isinstance(entry, Mix):
                self._forget({self.at[place] for place in entry.places})
                continue
            if isinstance(entry, Lift):
                lifted = entry.place
            if isinstance(entry, Lift | Try):
                waiting = self.at[lifted], entry.place
                self.seen |= {(entry.place, entry.lutin)} if entry.lutin else set()
            if entry.hat:
                (self.hunches if entry.unsure and slip else self.felt).add((self.at[lifted], entry.hat))
            if entry.outcome:
                {"takes": self.right, "misses": self.wrong, "passes": self.unclaimed}[entry.outcome].append(waiting)
                if entry.outcome == "takes":
                    self.at[lifted] = self.at[waiting[1]]
                    del self.at[waiting[1]]
                waiting = None

    def _forget(self, hats):
        for name in ("felt", "hunches", "wrong", "unclaimed"):
            notes = getattr(self, name)
            setattr(self, name, type(notes)(note for note in notes if note[0] not in hats))

    def textures(self, owner, *more):
        """Each lutin's texture under a pairing, or None if that gives one two, or two the same."""
        pairs = self.seen | {(owner[hat], texture) for hat, texture in (*self.felt, *more)}
        return dict(pairs) if len(pairs) == len(dict(pairs)) == len({texture for _, texture in pairs}) else None

    def worlds(self):
        for order in permutations(range(1, self.lutins + 1)):
            owner = dict(enumerate(order, 1))
            if any(owner[hat] != lutin for hat, lutin in self.right):
                continue
            if any(owner[hat] == lutin for hat, lutin in self.wrong) or self.textures(owner) is None:
                continue
            slips = sum(owner[hat] == lutin for hat, lutin in self.unclaimed)
            slips += sum(self.textures(owner, hunch) is None for hunch in self.hunches)
            if weight := self.slip**slips:
                yield owner, weight

    def fits(self):
        """The odds, or None for an impossible game."""
        worlds = list(self.worlds())
        if not (total := sum(weight for _, weight in worlds)):
            return None
        return {
            (place, lutin): sum(weight for owner, weight in worlds if owner[hat] == lutin) / total
            for place, hat in self.at.items()
            for lutin in self.at
        }
