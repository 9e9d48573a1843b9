"""Why a cell is ticked, and why a game is impossible."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sleuth.clue.deduction import logic
from sleuth.clue.deduction.argument import Argument, Step, Use, leading_to, sentences
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.evidence import Claim, Evidence, Fact
from sleuth.clue.model.setup import ENVELOPE, holder_label
from sleuth.clue.notation.writer import described
from sleuth.core.errors import Contradiction
from sleuth.core.language import _, cite, percent

_FEW_STEPS = 8


@dataclass(frozen=True)
class Explanation:
    """`entries` prove the cell together with the setup, and none is spare. If `proved` is None, there are none."""

    card: str
    holder: str
    proved: bool | None
    entries: list[int]
    steps: list[str]

    def report(self) -> dict[str, Any]:
        """The dict that `why --json` prints."""
        return dict(vars(self))


def _argument(findings: Findings, entries: Sequence[int]) -> Argument:
    return Argument(findings.setup, findings.entries, {number: findings.facts[number - 1] for number in entries})


def _cited(end: Step) -> set[int]:
    return {step.entry for step in leading_to([Use(end)]) if step.entry}


def why(findings: Findings, card: str, holder: str | None) -> Explanation:
    """Explain a cell. With no holder, that is the card's proved holder or else the envelope."""
    holder = holder or findings.holder(card) or ENVELOPE
    if (has := findings.proved(card, holder)) is None:
        return Explanation(card, holder, None, [], _not_proved(findings, card, holder))
    row, position = cell = findings.setup.holders.index(holder), findings.setup.edition.position[card]
    opposite = Fact(row, Claim.NONE_OF if has else Claim.ONE_OF, 1 << position)
    groups = logic.distinct(findings.facts)
    # Of the many proofs, start from the one that plain steps reach first.
    plain = _argument(findings, list(groups))
    plain.reason(cell, deeply=False)
    start = _cited(plain.reasons[cell]) if cell in plain.reasons else set(groups)
    model = logic.Model(Evidence.gather(findings.setup, [[opposite]]), {number: groups[number] for number in start})
    entries = model.conflict(start)
    assert entries is not None, "a proved cell has a proof"
    return Explanation(card, holder, has, entries, _steps(_argument(findings, entries), opposite, entries))


def _steps(argument: Argument, opposite: Fact, entries: Sequence[int]) -> list[str]:
    holder, has, card = opposite.holder, opposite.claim is Claim.NONE_OF, opposite.cards
    cell = holder, card.bit_length() - 1
    conclusion = f"{_('So')} {argument.statement(holder, card, has=has)}."
    argument.reason(cell)
    if cell in argument.reasons:
        step = argument.reasons[cell]
        steps = sentences([Use(step, card)])
        already_said = (not step.entry and has) or argument.statement(holder, card, has=has) in steps[-1]
        return steps if already_said else [*steps, conclusion]
    opening = _(
        "Only trying out the cases settles this, from {entries}.", entries=cite(entries) if entries else _("the setup")
    )
    supposing = _("Suppose that {claim}.", claim=argument.statement(holder, card, has=not has))
    supposition = Step(lambda _used: supposing)
    argument.assume(opposite, supposition)
    argument.reason()
    if argument.clash:
        steps = [step for step in sentences([Use(argument.clash)]) if step != supposing]
        return [opening, supposing, *steps, conclusion]
    every_case = _("Then every way to share out the other cards breaks one of those facts.")
    return [opening, *sentences(argument.givens), supposing, every_case, conclusion]


def _not_proved(findings: Findings, card: str, holder: str) -> list[str]:
    def chance(name: str) -> str:
        return percent(findings.chance(findings.odds, card, name))

    label = findings.setup.edition.label(card)
    others = [name for name in findings.setup.holders if name != holder and findings.proved(card, name) is None]
    estimate = [] if findings.odds.deals else [_("These odds are an estimate.")]
    return [
        _(
            "It isn't proved whether {holder} has {card}: the odds are {odds}.",
            holder=holder_label(holder),
            card=label,
            odds=chance(holder),
        ),
        _("Otherwise: {odds}.", odds=", ".join(f"{holder_label(name)} {chance(name)}" for name in others)),
        *estimate,
    ]


def conflict(findings: Findings) -> list[int]:
    """Entries of an impossible game that can't all be true, none spare. The last is the first that made it so."""
    start = Evidence.gather(findings.setup)
    groups = logic.distinct(findings.facts[: logic.first_impossible(start, findings.facts)])
    plain = _argument(findings, list(groups))
    plain.reason(deeply=False)
    doubted = _cited(plain.clash) if plain.clash else set(groups)
    entries = logic.Model(start, {number: groups[number] for number in doubted}).conflict(doubted)
    assert entries is not None, "an impossible game has a conflict"
    return entries


def clash(findings: Findings, entries: Sequence[int]) -> list[str]:
    """How a conflict's entries clash, where a few plain steps show it."""
    argument = _argument(findings, entries)
    argument.reason()
    steps = sentences([Use(argument.clash)]) if argument.clash else []
    return steps if len(steps) <= _FEW_STEPS else []


def contradiction(findings: Findings) -> Contradiction:
    entries = conflict(findings)
    if not entries:
        opening = _("The setup is impossible.")
    else:
        earlier = cite(entries[:-1]) if entries[:-1] else _("the setup")
        opening = _("Entry {number} clashes with {earlier}.", number=entries[-1], earlier=earlier)
    listing = [f"  {number}. {described(findings.entries[number - 1], findings.setup)}" for number in entries]
    return Contradiction("\n".join([" ".join([opening, *clash(findings, entries)]), *listing]), entries)
