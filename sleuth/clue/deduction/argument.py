"""Reasoning as a person would, one small step at a time. It tells a proof; CP-SAT decides what is true."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from sleuth.clue.model.edition import KINDS
from sleuth.clue.model.entries import Accusation, Entry, Forgot, Suggestion
from sleuth.clue.model.evidence import Claim, Fact, bits, setup_facts
from sleuth.clue.model.setup import ENVELOPE, FACE_UP, Setup, holder_label
from sleuth.core.language import N_, _, all_of, any_of, ngettext, none_of

_ONE_IN_ENVELOPE = {
    "suspect": N_("The envelope has exactly one suspect."),
    "weapon": N_("The envelope has exactly one weapon."),
    "room": N_("The envelope has exactly one room."),
}


@dataclass(frozen=True, eq=False)
class Step:
    """`say` is given the cards for which the argument needs this step, and names only those."""

    say: Callable[[int], str]
    because: Sequence["Use"] = ()
    entry: int | None = None


class Use(NamedTuple):
    step: Step
    cards: int = 0


class _Need(NamedTuple):
    """The holder has at least `wanted` of these cards, none of which is placed yet."""

    holder: int
    cards: int
    wanted: int
    because: list[Use]


class Argument:
    def __init__(self, setup: Setup, entries: Sequence[Entry], facts: Mapping[int, Sequence[Fact]]) -> None:
        self._setup = setup
        self._sizes = list(setup.capacity.values())
        self._every = (1 << len(setup.edition.cards)) - 1
        self._has = [0] * len(self._sizes)
        self._lacks = [0] * len(self._sizes)
        self._clauses: dict[Fact, Step] = {}
        self.reasons: dict[tuple[int, int], Step] = {}
        self.givens: list[Use] = []
        self.clash: Step | None = None
        self._from_setup()
        for number, group in sorted(facts.items()):
            for fact in group:
                step = Step(self._saying(entries[number - 1], number, fact), entry=number)
                self.givens.append(Use(step, fact.cards))
                self.assume(fact, step)

    # Words.

    def _who(self, holder: int) -> str:
        return holder_label(self._setup.holders[holder])

    def _names(self, cards: int) -> list[str]:
        return self._setup.edition.labels(self._setup.edition.unmask(cards))

    def statement(self, holder: int, cards: int, *, has: bool) -> str:
        if has:
            return _("{holder} has {cards}", holder=self._who(holder), cards=all_of(self._names(cards)))
        return ngettext(
            "{holder} doesn't have {cards}",
            "{holder} doesn't have {cards}",
            cards.bit_count(),
            holder=self._who(holder),
            cards=none_of(self._names(cards)),
        )

    def _saying(self, entry: Entry, number: int, fact: Fact) -> Callable[[int], str]:
        def say(used: int) -> str:
            who, every = self._who(fact.holder), self._names(fact.cards)
            cards = _("one of {cards}", cards=", ".join(every)) if every[1:] else every[0]
            if isinstance(entry, Suggestion) and fact.claim is Claim.NONE_OF:
                text = _("{holder} passed on {cards}", holder=who, cards=all_of(self._names(used)))
            elif isinstance(entry, Suggestion):
                text = _("{holder} showed {asker} {cards}", holder=who, asker=entry.player, cards=cards)
            elif isinstance(entry, Accusation) and not entry.right:
                text = _("{player} accused {cards}, and was wrong", player=entry.player, cards=all_of(every))
            elif isinstance(entry, Accusation):
                text = _("{player} accused {cards}, and was right", player=entry.player, cards=every[0])
            elif isinstance(entry, Forgot):
                text = _("{holder} was found to have {cards}", holder=who, cards=every[0])
            elif fact.claim is Claim.NONE_OF:
                text = self.statement(fact.holder, used, has=False)
            else:
                text = _("{holder} has {cards}", holder=who, cards=cards)
            # A player's name keeps its own case.
            text = text if text.startswith(self._setup.players) else text[0].upper() + text[1:]
            return _("{fact} (entry {number}).", fact=text, number=number)

        return say

    def _from_setup(self) -> None:
        holders, edition = self._setup.holders, self._setup.edition
        mine = Step(lambda used: _("You hold {cards}.", cards=all_of(self._names(used))))
        not_mine = Step(lambda used: _("You don't hold {cards}.", cards=any_of(self._names(used))))
        face_up = Step(lambda used: _("Face up: {cards}.", cards=all_of(self._names(used))))
        not_face_up = Step(lambda used: _("Not face up: {cards}.", cards=all_of(self._names(used))))
        for fact in setup_facts(self._setup):
            if holders[fact.holder] == ENVELOPE:
                self.assume(fact, _fixed(_(_ONE_IN_ENVELOPE[KINDS[edition.kind_masks.index(fact.cards)]])))
            else:
                self.assume(fact, face_up if holders[fact.holder] == FACE_UP else mine)
        for holder, step in ((self._setup.me, not_mine), (FACE_UP, not_face_up)):
            if holder in holders:
                row = holders.index(holder)
                self._learn(row, self._open(row), step, has=False)

    # What is known.

    def assume(self, fact: Fact, step: Step) -> None:
        if fact.claim is Claim.NONE_OF or (fact.claim is Claim.ONE_OF and fact.cards.bit_count() == 1):
            self._learn(fact.holder, fact.cards, step, has=fact.claim is Claim.ONE_OF)
        if fact.claim is not Claim.NONE_OF:
            self._clauses.setdefault(fact, step)

    def _learn(self, holder: int, cards: int, step: Step, *, has: bool) -> None:
        known, contrary = (self._has, self._lacks) if has else (self._lacks, self._has)
        for card in bits(cards & contrary[holder]):
            self._impossible(_("These can't both be true."), [*self._uses(holder, 1 << card), Use(step, 1 << card)])
        new = cards & self._open(holder)
        known[holder] |= new
        self.reasons |= {(holder, card): step for card in bits(new)}
        for other in range(len(self._sizes)) if has else ():
            if other != holder:
                self._learn(other, new, step, has=False)

    def _open(self, holder: int) -> int:
        return self._every & ~(self._has[holder] | self._lacks[holder])

    def _uses(self, holder: int, cards: int) -> list[Use]:
        return [Use(self.reasons[holder, card], 1 << card) for card in bits(cards)]

    def _impossible(self, sentence: str, because: Sequence[Use]) -> None:
        self.clash = self.clash or _fixed(sentence, because)

    def _conclude(self, holder: int, cards: int, sentence: str, because: Sequence[Use], *, has: bool) -> None:
        """`sentence` ends in the conclusion, which is put after it."""
        if cards:
            step = Step(lambda used: f"{sentence} {self.statement(holder, used, has=has)}.", because)
            self._learn(holder, cards, step, has=has)

    # The rules, from the plainest.

    def reason(self, goal: tuple[int, int] | None = None, *, deeply: bool = True) -> None:
        """Go on until the cell is settled, or a clash is found, or no rule applies."""
        rules = [self._clauses_left, self._last_holder, self._hand_sizes]
        rules += [self._full_of_clauses, self._shared_cards] if deeply else []
        while not self.clash and goal not in self.reasons:
            known = len(self.reasons)
            for rule in rules:
                rule()
                if len(self.reasons) > known or self.clash:
                    break
            else:
                return

    def _clauses_left(self) -> None:
        for (holder, claim, cards), step in self._clauses.items():
            has = claim is Claim.ONE_OF
            met, unmet = (self._has, self._lacks) if has else (self._lacks, self._has)
            left = cards & self._open(holder)
            if cards & met[holder]:
                if self._setup.holders[holder] == ENVELOPE and cards in self._setup.edition.kind_masks and has:
                    self._one_of_a_kind(holder, cards, step)
            elif left.bit_count() <= 1:
                because = [Use(step, cards), *self._uses(holder, cards & unmet[holder])]
                self._conclude(holder, left, _("So"), because, has=has)
                if not left:
                    self._impossible(_("These can't all be true."), because)

    def _one_of_a_kind(self, holder: int, kind: int, step: Step) -> None:
        because = [Use(step), *self._uses(holder, kind & self._has[holder])]
        if (kind & self._has[holder]).bit_count() > 1:
            self._impossible(_("These can't all be true."), because)
        self._conclude(holder, kind & self._open(holder), _("So"), because, has=False)

    def _last_holder(self) -> None:
        for card in bits(self._every):
            may = [holder for holder, lacks in enumerate(self._lacks) if not lacks >> card & 1]
            if len(may) <= 1 and not any(has >> card & 1 for has in self._has):
                because = [
                    use for row in range(len(self._sizes)) if row not in may for use in self._uses(row, 1 << card)
                ]
                for holder in may:
                    self._conclude(holder, 1 << card, _("It can be nowhere else, so"), because, has=True)
                if not may:
                    self._impossible(_("That leaves nowhere for {card}.", card=self._names(1 << card)[0]), because)

    def _size(self, holder: int) -> Use:
        size, who = self._sizes[holder], self._who(holder)
        return Use(
            _fixed(
                ngettext(
                    "Remember that {holder} has {n} card.", "Remember that {holder} has {n} cards.", size, holder=who
                )
            )
        )

    def _hand_sizes(self) -> None:
        for holder, size in enumerate(self._sizes):
            has, left = self._has[holder], self._open(holder)
            if has.bit_count() > size or (has.bit_count() == size and left):
                because = [*self._uses(holder, has), self._size(holder)]
                if has.bit_count() > size:
                    self._impossible(_("That is too many cards."), because)
                self._conclude(holder, left, _("That is all of them, so"), because, has=False)
            elif (has | left).bit_count() < size or ((has | left).bit_count() == size and left):
                because = [*self._uses(holder, self._lacks[holder]), self._size(holder)]
                if (has | left).bit_count() < size:
                    self._impossible(_("That leaves too few cards."), because)
                self._conclude(holder, left, _("Only just enough cards are left, so"), because, has=True)

    def _needs(self) -> Iterator[_Need]:
        for (holder, claim, cards), step in self._clauses.items():
            if claim is Claim.ONE_OF and not cards & self._has[holder]:
                because = [Use(step, cards), *self._uses(holder, cards & self._lacks[holder])]
                yield _Need(holder, cards & self._open(holder), 1, because)

    def _full_of_clauses(self) -> None:
        """Lists with no card in common each take a place in the hand."""
        every_need = list(self._needs())
        for holder, size in enumerate(self._sizes):
            room = size - self._has[holder].bit_count()
            needs = [need for need in every_need if need.holder == holder][:12]
            for group in (*combinations(needs, room + 1), *combinations(needs, room)):
                cards = _union(group)
                if not group or cards.bit_count() < sum(need.cards.bit_count() for need in group):
                    continue
                because = [*(use for need in group for use in need.because), *self._uses(holder, self._has[holder])]
                because.append(self._size(holder))
                if len(group) > room:
                    self._impossible(_("That is too many cards."), because)
                elif self._open(holder) & ~cards:
                    sentence = _("Those are all different cards and leave room for no other, so")
                    self._conclude(holder, self._open(holder) & ~cards, sentence, because, has=False)
                    return

    def _shared_cards(self) -> None:
        """Holders who need as many cards as they have to choose from take them all."""
        needs = sorted(self._needs(), key=lambda need: need.cards.bit_count())[:16]
        for holder, size in enumerate(self._sizes):
            if room := size - self._has[holder].bit_count():
                because = [*self._uses(holder, self._every & ~self._open(holder)), self._size(holder)]
                needs.append(_Need(holder, self._open(holder), room, because))
        for group in (group for count in (2, 3, 4) for group in combinations(needs, count)):
            holders, cards, wanted = {need.holder for need in group}, _union(group), sum(need.wanted for need in group)
            if len(holders) < len(group) or cards.bit_count() > wanted:
                continue
            sentence = _(
                "Between them, {holders} need {n} cards out of {cards}.",
                holders=all_of(map(self._who, sorted(holders))),
                n=wanted,
                cards=all_of(self._names(cards)),
            )
            because = [Use(_fixed(sentence, [use for need in group for use in need.because]))]
            if cards.bit_count() < wanted:
                self._impossible(_("That leaves too few cards."), because)
                return
            others = [row for row in range(len(self._sizes)) if row not in holders and cards & self._open(row)]
            for row in others:
                self._conclude(row, cards & self._open(row), _("That uses them all up, so"), because, has=False)
            if others:
                return


def _fixed(sentence: str, because: Sequence[Use] = ()) -> Step:
    return Step(lambda _used: sentence, because)


def _union(needs: Iterable[_Need]) -> int:
    return reduce(or_, (need.cards for need in needs), 0)


def leading_to(ends: Iterable[Use]) -> dict[Step, int]:
    """The steps behind some conclusions, each after those that it rests on, with the cards that it is needed for."""
    needed: dict[Step, int] = {}

    def visit(use: Use) -> None:
        for reason in () if use.step in needed else use.step.because:
            visit(reason)
        needed[use.step] = needed.get(use.step, 0) | use.cards

    for end in ends:
        visit(end)
    return needed


def sentences(ends: Sequence[Use]) -> list[str]:
    """The argument in words. Each conclusion comes right after the plain facts that it needs, even if told before."""
    told = []
    for step, cards in leading_to(ends).items():
        if step.because:
            facts = leading_to(use for use in step.because if not use.step.because)
            told += [*(fact.say(used) for fact, used in facts.items()), step.say(cards)]
    return told or [step.say(cards) for step, cards in ends]
