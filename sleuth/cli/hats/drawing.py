"""The circle as it stands on the table, and the table of odds."""

import math

from rich.text import Text

from sleuth.cli import output
from sleuth.core.language import _, all_of, ngettext, percent
from sleuth.hats import Circle

_WIDEST = 72
_LIKELY = 0.4


def _arrow() -> str:
    return output.glyph("→", ">")


def _cut(words: str, width: int) -> str:
    return output.fit(words, max(1, width)).plain.rstrip()


def _cell(circle: Circle, place: int, width: int) -> Text:
    if taker := circle.taken_by(place):
        return output.text(f"{place} ({_cut(taker, width - 5)})", "dim")
    position = circle._position
    lutin, hat, doubt = circle.lutin_texture(place) or "?", circle.hat_texture(place) or "", ""
    if not hat and (hunches := position.hunches.get(position.hat_at[place])):
        hat, doubt = hunches[-1], "?"
    fits = circle.sure_pairs.get(place)
    tail = f"{_arrow()}{fits}" if fits else ""
    room = width - len(f"{place} {tail}{doubt}") - (3 if hat else 0)
    hat = _cut(hat, max(room // 2, room - output.text(lutin).cell_len))
    lutin = _cut(lutin, room - output.text(hat).cell_len)
    return Text.assemble(
        output.text(str(place), "bold"),
        output.text(f" {lutin}"),
        output.text(f" [{hat}{doubt}]" if hat else "", "cyan"),
        output.text(tail, "bold green"),
    )


def _ring(circle: Circle) -> list[Text]:
    """Place 1 is at the bottom, nearest the note-taker, so clockwise runs up the left side."""
    half = min(output.console().width, _WIDEST) // 2
    rows = []
    for left in range(circle.lutins // 2 + 1, 0, -1):
        right = (1 - left) % circle.lutins + 1
        if left == right:
            cell = _cell(circle, left, 2 * half - 1)
            rows.append(Text.assemble(" " * (half - (cell.cell_len + 1) // 2), cell))
            continue
        reach = round(0.7 * half * math.sin(2 * math.pi * (left - 1) / circle.lutins))
        west, east = _cell(circle, left, half - 1), _cell(circle, right, half - 1)
        west_gap, east_gap = (max(1, min(reach - cell.cell_len // 2, half - cell.cell_len)) for cell in (west, east))
        rows.append(Text.assemble(" " * (half - west_gap - west.cell_len), west, " " * (west_gap + east_gap), east))
    return rows


def draw_circle(circle: Circle) -> None:
    output.draw(*_ring(circle))
    legend = _("lutin"), _("[hat]"), _("{arrow}sure fit", arrow=_arrow()), _("(taken by)")
    output.flow(legend, "dim")
    if sure := circle.sure_pairs:
        output.flow([_("Sure:"), *(f"{place}{_arrow()}{lutin}" for place, lutin in sure.items())], "bold green")
    cells = ((circle.chance(place, lutin), place, lutin) for place in circle.places for lutin in circle.places)
    likely = sorted((cell for cell in cells if _LIKELY <= cell[0] < 1), key=lambda cell: -round(cell[0], 9))
    if likely:
        pairs = (f"{place}{_arrow()}{lutin} {percent(chance)}" for chance, place, lutin in likely)
        output.flow([_("Only likely:"), *pairs], "yellow")
    tell_scores(circle)


def scores(circle: Circle) -> str:
    return ", ".join(f"{player} {score}" for player, score in circle.scores.items())


def tell_scores(circle: Circle) -> None:
    output.say(_("Scores: {scores}", scores=scores(circle)))
    for rank, names in enumerate(circle.winners):
        if rank == 0:
            text = ngettext("First winner: {names}", "First winners, tied: {names}", len(names), names=all_of(names))
        else:
            text = ngettext("Second winner: {names}", "Second winners, tied: {names}", len(names), names=all_of(names))
        output.say(text, "bold")


def _odds_cell(chance: float) -> Text:
    if chance == 1:
        return output.fit(output.glyph("✓", "#"), 4, "bold green", right=True)
    if chance == 0:
        return output.fit(output.glyph("·", "."), 4, "dim", right=True)
    return output.fit(percent(chance).removesuffix("%"), 4, "yellow" if chance >= _LIKELY else "", right=True)


def draw_odds(circle: Circle) -> None:
    places = circle.places
    if not places:
        tell_scores(circle)
        return
    output.say(_("The chance in % that each row's hat fits each column's lutin:"))
    blocks = math.ceil(len(places) / max(1, (output.console().width - 3) // 4))
    across = math.ceil(len(places) / blocks)
    for start in range(0, len(places), across):
        lutins = places[start : start + across]
        output.draw(output.text("   " + "".join(f"{lutin:4}" for lutin in lutins), "bold"))
        for place in places:
            cells = (_odds_cell(circle.chance(place, lutin)) for lutin in lutins)
            output.draw(Text.assemble(output.text(f"{place:3}", "bold"), *cells))
    sure, never = output.glyph("✓", "#"), output.glyph("·", ".")
    output.flow([_("{mark} sure", mark=sure), _("{mark} impossible", mark=never)], "dim")
