"""The circle as it stands on the table, and the table of odds."""

import math
from collections.abc import Iterable, Iterator

from rich.text import Text

from sleuth.cli import output
from sleuth.cli.messages import side_by_side, wrapped
from sleuth.core.language import _, percent
from sleuth.play.hats.ring import LIKELY, Ring, Spot, scores_text

_WIDEST = 72
_WIDEST_BARE = 44  # With no textures to write, a wide ring would look flat.
_ROWS_BELOW = 5
_ODDS_COLUMN = 4
_HINTED = "*"


def _arrow() -> str:
    return output.glyph("→", ">")


def _lifted() -> str:
    return output.glyph("↑", "^")


def _advised() -> str:
    return output.glyph("▸", "=")


def _cut(words: str, width: int) -> str:
    return output.fit(words, max(1, width)).plain.rstrip()


def _number(spot: Spot) -> Text:
    mark = _advised() if spot.advised else _HINTED * spot.hinted
    style = "bold reverse" if mark else "bold underline" if spot.changed else "bold"
    return output.text(f"{mark}{spot.place}{_lifted() * spot.lifted}", style)


def _cell(spot: Spot, width: int, *, textures: bool) -> Text:
    if spot.taken_by:
        return output.text(f"{spot.place} ({_cut(spot.taken_by, width - 5)})", "dim")
    number, doubt = _number(spot), "?" * spot.unsure
    tail = f"{_arrow()}{spot.fits}" if spot.fits else ""
    lutin = spot.lutin or "?" * textures
    room = width - number.cell_len - len(f" {tail}{doubt}") - (3 if spot.hat else 0)
    hat = _cut(spot.hat, max(room // 2, room - output.text(lutin).cell_len))
    lutin = _cut(lutin, room - output.text(hat).cell_len)
    return Text.assemble(
        number,
        output.text(lutin and f" {lutin}"),
        output.text(hat and f" [{hat}{doubt}]", "cyan"),
        output.text(tail, "bold green"),
    )


def _round(ring: Ring, width: int) -> Iterator[Text]:
    """Place 1 is at the bottom, nearest the note-taker, so clockwise runs up the left side."""
    half, count = min(width, _WIDEST if ring.textures else _WIDEST_BARE) // 2, len(ring.spots)
    for left in range(count // 2, -1, -1):
        if left == (right := -left % count):
            cell = _cell(ring.spots[left], 2 * half - 1, textures=ring.textures)
            yield Text.assemble(" " * (half - (cell.cell_len + 1) // 2), cell)
            continue
        reach = round(0.7 * half * math.sin(2 * math.pi * left / count))
        west, east = (_cell(ring.spots[at], half - 1, textures=ring.textures) for at in (left, right))
        west_gap, east_gap = (max(1, min(reach - cell.cell_len // 2, half - cell.cell_len)) for cell in (west, east))
        yield Text.assemble(" " * (half - west_gap - west.cell_len), west, " " * (west_gap + east_gap), east)


def _flowing(items: Iterable[str], style: str, width: int) -> list[Text]:
    return side_by_side((output.text(item, style) for item in items), width)


def _legend(ring: Ring) -> Iterator[str]:
    if ring.textures:
        yield from (_("lutin"), _("[hat]"))
    if ring.chances:
        yield _("{arrow}sure fit", arrow=_arrow())
    yield _("(taken by)")
    if ring.mid_turn:
        yield _("{mark}in hand", mark=_lifted())
    if any(spot.advised for spot in ring.spots):
        yield _("{mark}advised", mark=_advised())
    if any(spot.hinted and not spot.advised for spot in ring.spots):
        yield _("{mark}hinted", mark=_HINTED)


def ring_lines(ring: Ring, width: int, height: int | None = None) -> list[Text]:
    """The circle, its legend, the sure and likely pairs, and the scores.

    Given a `height`, it keeps to one size within it: the circle shows the sure pairs too, so lists may be cut.
    """
    circle, legend = list(_round(ring, width)), _flowing(_legend(ring), "dim", width)
    scores = wrapped(output.text(scores_text(ring.scores)), width)
    sure = [f"{spot.place}{_arrow()}{spot.fits}" for spot in ring.spots if spot.fits]
    likely = [f"{pair.hat}{_arrow()}{pair.lutin} {percent(pair.chance, tight=True)}" for pair in ring.likely]
    lists = [
        _flowing([title, *items], style, width)
        for title, items, style in ((_("Sure:"), sure, "bold green"), (_("Only likely:"), likely, "yellow"))
        if items
    ]
    if height is None:
        return [*circle, *legend, *(row for rows in lists for row in rows), *scores]
    room = max(0, min(height - len(circle), _ROWS_BELOW) - len(scores))
    below = [*legend, *(rows[0] for rows in lists), *[Text()] * room]
    return [*circle, *below[:room], *scores]


def _odds_cell(chance: float) -> Text:
    if chance == 1:
        return output.fit(output.glyph("✓", "#"), _ODDS_COLUMN, "bold green", right=True)
    if chance == 0:
        return output.fit(output.glyph("·", "."), _ODDS_COLUMN, "dim", right=True)
    figure = percent(chance, tight=True).removesuffix("%")
    return output.fit(figure, _ODDS_COLUMN, "yellow" if chance >= LIKELY else "", right=True)


def odds_lines(ring: Ring, width: int) -> list[Text]:
    """Every hat's chance on every lutin, in as many blocks as the width needs."""
    places = list(ring.chances)
    rows = wrapped(output.text(_("The chance in % that each row's hat fits each column's lutin:")), width)
    blocks = math.ceil(len(places) / max(1, (width - 3) // _ODDS_COLUMN))
    across = math.ceil(len(places) / blocks)
    for start in range(0, len(places), across):
        lutins = places[start : start + across]
        rows.append(output.text("   " + "".join(f"{lutin:{_ODDS_COLUMN}}" for lutin in lutins), "bold"))
        for place in places:
            cells = (_odds_cell(ring.chances[place][lutin]) for lutin in lutins)
            rows.append(Text.assemble(output.text(f"{place:3}", "bold"), *cells))
    sure, never = output.glyph("✓", "#"), output.glyph("·", ".")
    return [*rows, *_flowing([_("{mark} sure", mark=sure), _("{mark} impossible", mark=never)], "dim", width)]
