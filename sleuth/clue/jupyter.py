"""The sheet as an HTML table, which Jupyter shows for a notebook."""

from html import escape

from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.edition import KINDS, Kind
from sleuth.clue.model.setup import ENVELOPE, holder_label
from sleuth.core.language import _, any_of, percent

_MARKS = {True: "✓", False: "✗", None: "·"}


def sheet(findings: Findings) -> str:
    """A row for each card, with its ticks and its chance of being in the envelope, then each "one of" list."""
    setup = findings.setup
    holders = [holder for holder in setup.holders if holder != ENVELOPE]
    notes = [
        _("{player} has {cards}.", player=holder_label(holder), cards=any_of(setup.edition.labels(cards)))
        for holder in holders
        for cards in findings.one_of(holder)
    ]
    if findings.odds.deals is None:
        notes.append(_("These odds are an estimate."))
    table = "".join(_rows(findings, kind, holders) for kind in KINDS)
    return f"<div><table>{table}</table>{''.join(f'<p>{escape(note)}</p>' for note in notes)}</div>"


def _rows(findings: Findings, kind: Kind, holders: list[str]) -> str:
    edition = findings.setup.edition
    titles = {"suspect": _("Suspects"), "weapon": _("Weapons"), "room": _("Rooms")}
    rows = [_row("th", [titles[kind], *map(holder_label, holders), _("Envelope")])]
    for card in edition.of_kind(kind):
        ticks = [_MARKS[findings.proved(card, holder)] for holder in holders]
        proved = findings.proved(card)
        chance = percent(findings.chance(findings.odds, card)) if proved is None else _MARKS[proved]
        rows.append(_row("td", [edition.label(card), *ticks, chance]))
    return f"<tbody>{''.join(rows)}</tbody>"


def _row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
