"""Each candidate's odds over a game."""

from rich.text import Text

from sleuth.cli import output
from sleuth.cli.output import fit, glyph
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.edition import KINDS
from sleuth.clue.review import timeline
from sleuth.core.language import _, percent


def show(findings: Findings) -> None:
    edition, width = findings.setup.edition, output.console().width
    name_width = min(18, width // 3)
    room = max(2, width - name_width - 6)
    history = timeline.history(findings, room)
    stretch = min(3, room // len(history))
    levels = glyph("▁▂▃▄▅▆▇█", "_.-=+*%#")

    def level(moment: Findings, card: str) -> str:
        if (proved := moment.proved(card)) is not None:
            return levels[-1] if proved else " "
        return levels[int(moment.chance(moment.odds, card) * (len(levels) - 1))]

    last = str(len(findings.entries))
    for kind in KINDS:
        axis = "0" + last.rjust(stretch * len(history) - 1) if findings.entries else "0"
        output.draw(Text.assemble(fit(edition.heading(kind), name_width + 1), axis, style="bold underline"))
        for card in (card for card in edition.of_kind(kind) if history[0].proved(card) is not False):
            proved = findings.proved(card)
            output.draw(
                Text.assemble(
                    fit(edition.short_label(card), name_width),
                    " ",
                    ("".join(level(moment, card) * stretch for moment in history), "green" if proved else "cyan"),
                    fit(percent(findings.chance(findings.odds, card), proved=proved is not None), 5, right=True),
                )
            )
    output.say(_("Envelope odds after each entry. A blank means ruled out."), "dim")
    if any(moment.odds.deals is None for moment in history):
        output.say(_("These odds are an estimate."), "dim")
    provable = {edition.kind(card): (card, count) for card, count in timeline.first_provable(findings).items()}
    for kind in KINDS:
        if kind not in provable:
            output.say(_("{label}: {text}", label=edition.heading(kind), text=_("not provable yet")))
        elif provable[kind][1]:
            card, count = provable[kind]
            output.say(_("{card} was first provable at entry {number}.", card=edition.label(card), number=count))
        else:
            output.say(_("{card} was provable from the deal.", card=edition.label(provable[kind][0])))
