"""What a change proved."""

from sleuth.cli import output
from sleuth.cli.clue.words import labelled
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.evidence import out_of_game, won
from sleuth.clue.model.setup import ACCUSE_ANYWHERE, ENVELOPE, holder_label
from sleuth.core.language import _, all_of, ngettext, none_of


def tell(before: Findings | None, after: Findings) -> None:
    if before is not None:
        _difference(before, after)
    if after.solved:
        _solved(after)


def _difference(before: Findings, after: Findings) -> None:
    edition, holders = after.setup.edition, after.setup.holders

    def newly(holder: str, proved: bool) -> list[str]:
        return [
            card
            for card in edition.ids
            if after.proved(card, holder) is proved
            and (holder not in before.setup.holders or before.proved(card, holder) is not proved)
            # That others lack a card goes without saying once its holder is known.
            and (proved or after.holder(card) is None)
        ]

    others = [holder for holder in holders if holder != ENVELOPE]
    has = [
        _("{holder} has {cards}", holder=holder_label(holder), cards=all_of(edition.labels(cards)))
        for holder in others
        if (cards := newly(holder, True))
    ]
    lacks = [
        ngettext(
            "{holder} doesn't have {cards}",
            "{holder} doesn't have {cards}",
            len(cards),
            holder=holder_label(holder),
            cards=none_of(map(edition.short_label, cards)),
        )
        for holder in others
        if (cards := newly(holder, False))
    ]
    inside, outside = edition.labels(newly(ENVELOPE, True)), edition.labels(newly(ENVELOPE, False))
    doubted = [card for card in edition.ids if before.holder(card) and not after.holder(card)]
    labelled(_("Proved"), ["; ".join(has)], "green")
    labelled(_("In the envelope"), inside, "bold green")
    labelled(_("Not in the envelope"), outside, "green")
    labelled(_("Crossed off"), ["; ".join(lacks)], "dim")
    labelled(_("No longer placed"), edition.labels(doubted), "yellow")
    if not (has or lacks or inside or outside or doubted):
        output.say(_("Nothing new is proved."), "dim")


def _solved(findings: Findings) -> None:
    setup = findings.setup
    names = setup.edition.labels(findings.envelope)
    output.say(_("SOLVED: {cards}.", cards=", ".join(names)), "bold reverse")
    if any(map(won, findings.entries)):
        output.say(_("The game is over."))
    elif setup.me and setup.me not in out_of_game(findings.entries) and ACCUSE_ANYWHERE not in setup.rules:
        output.say(_("You must stand in {room} to accuse.", room=names[-1]), "bold")
