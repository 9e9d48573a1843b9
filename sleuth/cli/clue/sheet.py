"""The notebook, drawn like the printed sheet."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from sleuth.cli import output
from sleuth.cli.clue.words import HEADINGS
from sleuth.cli.output import fit, glyph
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.edition import KINDS, Kind
from sleuth.clue.model.setup import ENVELOPE, FACE_DOWN, FACE_UP
from sleuth.core.language import _, ngettext, percent

_GAP = 2
_CHANCE = 5
_BAR = 4
_SHORTEST_NAME = 10
_TALLEST = 16


def show(findings: Findings, *, every_chance: bool = False, read_table: bool = False) -> None:
    _Sheet(findings, every_chance, read_table).draw()


class _Sheet:
    def __init__(self, findings: Findings, every_chance: bool, read_table: bool) -> None:
        self._findings = findings
        self._edition = findings.setup.edition
        self._every_chance = every_chance
        self._read_table = read_table
        self._odds = findings.read_odds if read_table else findings.odds
        piles = {FACE_UP: _("Up"), FACE_DOWN: _("Down")}
        self._names = {holder: piles.get(holder, holder) for holder in findings.setup.holders if holder != ENVELOPE}
        self._lists = {holder: findings.one_of(holder) for holder in self._names}
        self._overlap = False
        self._has, self._lacks, self._unknown = glyph("✓", "Y"), glyph("✗", "x"), glyph("·", ".")

        width, narrowest = output.console().width, 4 if every_chance else 2
        self._two_panels = (width - _GAP) // 2 >= _SHORTEST_NAME + narrowest * len(self._names) + _CHANCE
        panel = (width - _GAP) // 2 if self._two_panels else width
        self._per_block = max(1, min(len(self._names), (panel - _SHORTEST_NAME - _CHANCE) // narrowest))
        longest = max(cell_len(self._edition.short_label(card)) for card in self._edition.ids)
        # Spare room goes first to the cards' names, then to the bar, then to the players' names.
        spare = panel - _CHANCE - narrowest * self._per_block
        least_bar = 0 if every_chance else 1 + _BAR
        self._name_width = max(3, min(max(longest, _SHORTEST_NAME), max(spare - least_bar, min(spare, _SHORTEST_NAME))))
        spare = max(0, spare - self._name_width)
        wanted = min(8, max(map(cell_len, self._names.values()))) + 1
        self._column = narrowest + max(0, min(wanted - narrowest, (spare - least_bar) // self._per_block))
        self._bar = max(0, min(10, spare - (self._column - narrowest) * self._per_block - 1))
        self._labels = self._column_labels()

    def _column_labels(self) -> dict[str, str]:
        """The starts of the names or, where those are alike, seat numbers."""
        for size in (self._column - 1, self._column):
            labels = {holder: output.text(name).plain[:size].strip() for holder, name in self._names.items()}
            if len({label.casefold() for label in labels.values()}) == len(labels) and all(
                cell_len(label) <= size for label in labels.values()
            ):
                return labels
        return {holder: str(seat) for seat, holder in enumerate(self._names, 1)}

    def draw(self) -> None:
        holders = list(self._names)
        for start in range(0, len(holders), self._per_block):
            suspects, weapons, rooms = (self._panel(kind, holders[start : start + self._per_block]) for kind in KINDS)
            rows = [*suspects, *weapons, *rooms]
            if self._two_panels:
                left, right = [*suspects, *weapons], rooms
                # A large deck's weapons run on above the rooms, to keep the sheet short.
                if len(left) > _TALLEST and 0 < (spill := (len(left) - len(right) - 1) // 2) < len(weapons) - 1:
                    left, right = left[:-spill], [weapons[0], *left[-spill:], *rooms]
                pairs = zip_longest(left, right, fillvalue=Text(" " * rooms[0].cell_len))
                rows = [Text(" " * _GAP).join(pair) for pair in pairs]
            for row in rows:
                row.rstrip()
            output.draw(*rows)
        self._legend()
        self._solutions()

    def _panel(self, kind: Kind, holders: Sequence[str]) -> list[Text]:
        odds_width = _CHANCE + (self._bar + 1 if self._bar else 0)
        envelope = _("Envelope") if odds_width > cell_len(_("Envelope")) else _("Env.")
        heading = Text.assemble(
            fit(_(HEADINGS[kind]), self._name_width),
            *(fit(self._labels[holder], self._column, right=True) for holder in holders),
            fit(" " + envelope, odds_width),
            style="bold underline",
        )
        return [heading, *(self._row(card, holders) for card in self._edition.of_kind(kind))]

    def _row(self, card: str, holders: Sequence[str]) -> Text:
        proved, chance = self._findings.proved(card), self._findings.chance(self._odds, card)
        style = {True: "bold green", False: "dim", None: ""}[proved]
        figure = self._lacks if proved is False else percent(chance, proved=bool(proved))
        return Text.assemble(
            fit(self._edition.short_label(card), self._name_width, style),
            *(self._cell(card, holder) for holder in holders),
            fit(figure, _CHANCE, style, right=True),
            Text(" " + output.bar(chance, self._bar) if self._bar else "", "green" if proved else "cyan"),
        )

    def _cell(self, card: str, holder: str) -> Text:
        proved = self._findings.proved(card, holder)
        lists = [number for number, cards in enumerate(self._lists[holder], 1) if card in cards]
        if proved is not None:
            mark, style = (self._has, "bold green") if proved else (self._lacks, "dim")
        elif self._every_chance:
            mark, style = percent(self._findings.chance(self._odds, card, holder)).removesuffix("%"), ""
        elif lists:
            mark, style = str(lists[0]) if len(lists) == 1 and lists[0] < 10 else "+", "bold yellow"
            self._overlap |= mark == "+"
        else:
            mark, style = self._unknown, ""
        return fit(mark, self._column, style, right=True)

    def _legend(self) -> None:
        items = [f"{self._has} {_('has')}", f"{self._lacks} {_('lacks')}"]
        items.append(_("numbers are percentages") if self._every_chance else f"{self._unknown} {_('unknown')}")
        if any(self._lists.values()) and not self._every_chance:
            items.append(_("1 1 has one of these"))
        if self._overlap:
            items.append(_("+ in several such lists"))
        output.flow(items, "dim")
        if cut := [f"{self._labels[h]}={name}" for h, name in self._names.items() if self._labels[h] != name]:
            output.flow(cut, "dim")

    def _solutions(self) -> None:
        findings, counted = self._findings, self._findings.odds
        envelopes = ngettext("{n} possible solution", "{n} possible solutions", len(counted.envelopes))
        if counted.deals is None:
            output.say(
                _(
                    "Estimate, within {margin} points at 95%; {solutions}.",
                    margin=f"{100 * counted.margin:.1f}",
                    solutions=envelopes,
                ),
                "bold",
            )
        else:
            deals = ngettext(
                "{deals} deal left; {solutions}.",
                "{deals} deals left; {solutions}.",
                counted.deals,
                deals=output.amount(counted.deals),
                solutions=envelopes,
            )
            output.say(deals, "bold")
        if self._read_table:
            output.say(_("Estimate: these odds also weigh what people ask and show."), "bold yellow")
        output.columns(
            (
                percent(solution.probability, proved=solution.proved).rjust(4),
                ", ".join(self._edition.labels(solution.cards)),
            )
            for solution in findings.solutions(self._odds, 3)
        )
