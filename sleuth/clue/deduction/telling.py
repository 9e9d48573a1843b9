"""Laying an argument out: as a few main steps with their support under them, or as one run of sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sleuth.clue.deduction.odds.puzzle import union
from sleuth.clue.deduction.steps import Rule, Step, Use, leading_to, merged
from sleuth.clue.deduction.wording import Wording
from sleuth.core.language import _

# More conclusions than this, side by side, are folded under those that sum them up.
_MOST_SIDE_BY_SIDE = 3
_NOT_ABOUT_CELLS = Rule.SHORTER_LIST, Rule.FEW_PLACES, Rule.NEEDED_BETWEEN, Rule.FAILED_CASE


@dataclass(frozen=True)
class Reason:
    """A step of an explanation in a sentence, and the smaller steps that `support` it. What is given needs none."""

    text: str
    support: tuple["Reason", ...] = ()

    def report(self) -> dict[str, Any]:
        """The reason as plain data."""
        return {"text": self.text, "support": [reason.report() for reason in self.support]}


def _split(because: Sequence[Use]) -> tuple[list[Use], list[Use]]:
    """A step's premises: those that are given, and those that were concluded."""
    premises = merged(because)
    return [use for use in premises if not use.step.because], [use for use in premises if use.step.because]


def sentences(words: Wording, end: Use) -> list[str]:
    """The whole argument in order. Each conclusion is told once, right after the plain facts that it needs."""
    needed, told = leading_to(end), set[Step]()

    def tell(step: Step) -> Iterator[str]:
        if step in told:
            return
        told.add(step)
        if step.rule is Rule.FAILED_CASE:
            supposed, clash = step.because
            yield _("Try the case where {claim}.", claim=words.claim(supposed))
            yield from tell(clash.step)
            return
        given, concluded = _split(step.because)
        if step.rule is Rule.NO_CASE_LEFT:
            yield from words.facts(given)
            given = []
        for use in concluded:
            yield from tell(use.step)
        yield from words.facts(use for use in given if use.step.rule is not Rule.SUPPOSED)
        yield words.conclusion(Use(step, needed[step]))

    return list(tell(end.step)) if end.step.because else words.facts([end])


def outline(words: Wording, end: Use) -> list[Reason]:
    """The premises of the conclusion, each with its support, and then the conclusion."""
    return _Outliner(words, end).leading_to(end)


class _Outliner:
    """Remembers what has been supported already, so that no support is given twice."""

    def __init__(self, words: Wording, end: Use) -> None:
        self._words = words
        self._order = {step: index for index, step in enumerate(leading_to(end))}
        self._supported: dict[Step, int] = {}

    def leading_to(self, end: Use) -> list[Reason]:
        if not end.step.because:
            return self._facts([end])
        # What is supposed has just been said.
        premises = [use for use in end.step.because if use.step.rule is not Rule.SUPPOSED]
        return [*self._premises(premises), Reason(self._words.conclusion(end))]

    def _facts(self, given: Sequence[Use]) -> list[Reason]:
        return [Reason(text) for text in self._words.facts(given)]

    def _premises(self, because: Sequence[Use]) -> list[Reason]:
        """What a step rests on: any list that it starts from, then other conclusions, then the plain facts."""
        given, concluded = _split(because)
        lists = [use for use in given if use.step.has and use.step.cards.bit_count() > 1]
        # In this order, nothing is first supported deep inside a neighbour.
        concluded.sort(key=lambda use: self._order[use.step])
        groups = _alike(concluded)
        if len(concluded) <= _MOST_SIDE_BY_SIDE or (len(groups) == 1 and not given):
            groups = [[use] for use in concluded]
        reasons = {use: self._reason(use) for use in concluded}
        folded = [self._summed_up(group, [reasons[use] for use in group]) for group in groups]
        return [*self._facts(lists), *folded, *self._facts([use for use in given if use not in lists])]

    def _summed_up(self, group: Sequence[Use], reasons: Sequence[Reason]) -> Reason:
        if len(group) == 1:
            return reasons[0]
        holders, cards = sorted({use.step.holder for use in group}), union(use.cards for use in group)
        claim = self._words.cells(holders, cards, has=group[0].step.has)
        if any(reason.support for reason in reasons):
            return Reason(self._words.sentence(claim), tuple(reasons))
        return self._recalled(claim)

    def _recalled(self, claim: str) -> Reason:
        return Reason(self._words.sentence(_("{claim} (see above)", claim=claim)))

    def _reason(self, use: Use) -> Reason:
        words, step = self._words, use.step
        if step.rule is Rule.FAILED_CASE:
            supposed, clash = step.because
            text = _("The case where {claim} is impossible.", claim=words.claim(supposed))
            return Reason(text, tuple(self.leading_to(clash)))
        if step in self._supported and not use.cards & ~self._supported[step]:
            return self._recalled(words.claim(use))
        self._supported[step] = self._supported.get(step, 0) | use.cards
        cause = [Reason(last)] if (last := words.cause(step)) else []
        return Reason(words.sentence(words.claim(use)), (*self._premises(step.because), *cause))


def _alike(concluded: Sequence[Use]) -> list[list[Use]]:
    """Conclusions that one sentence can sum up: the cards that one holder has or lacks, or who lacks the same cards."""
    by_holder: dict[object, list[Use]] = {}
    for use in concluded:
        step = use.step
        by_holder.setdefault(step if step.rule in _NOT_ABOUT_CELLS else (step.holder, step.has), []).append(use)
    groups: dict[object, list[Use]] = {}
    for likeness, group in by_holder.items():
        lacked = not group[0].step.has and union(use.cards for use in group)
        groups.setdefault(lacked or likeness, []).extend(group)
    return list(groups.values())
