"""`sleuth review`, and the chart of the odds for a terminal. Imports wait, so that `--help` is quick."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from sleuth.cli import output
from sleuth.cli.shared import Json, print_json, progress_if_slow
from sleuth.core import storage
from sleuth.core.errors import located
from sleuth.core.language import N_, _

if TYPE_CHECKING:
    from sleuth.clue.review.facts import Review

_NAME_WIDTH = 18
_CHANCE_WIDTH = 5
_MOST_STRETCH = 3


def review(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", readable=False, help=N_("The game file, if not the last game."))
    ] = None,
    as_json: Json = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", readable=False, help=N_("Write a page to share, with a chart."))
    ] = None,
) -> None:
    """Tell the story of a game."""
    from sleuth.cli.pages import print_page
    from sleuth.clue.review.page import page
    from sleuth.play.clue.review import last_game, page_of, review_file

    path = file or last_game()

    def reviewed() -> "Review":
        with progress_if_slow():
            return review_file(path)

    if html:
        _must_be_replaceable(html)
        storage.write(html, page(reviewed()))
    if as_json:
        print_json(lambda: reviewed().report())
    elif html:
        output.say(_("The review is in {path}", path=html))
    else:
        print_page(page_of(reviewed()))


def _must_be_replaceable(path: Path) -> None:
    """Only an earlier review is written over: the name may be a game's, by a slip."""
    from sleuth.clue.review.page import SIGNATURE

    with located(path=path):
        found = storage.read(path) if storage.exists(path) else ""
    if found.strip() and SIGNATURE not in found:
        storage.must_be_new(path)


def chart_lines(reviewed: "Review", width: int) -> list[Text]:
    """A row for each card that the deal left open, with its odds as the height of a bar after each entry."""
    from sleuth.cli.messages import wrapped
    from sleuth.clue.model.edition import KINDS
    from sleuth.clue.review.chart import candidates, last_chance
    from sleuth.clue.review.story import chart_note

    edition, name_width = reviewed.setup.edition, min(_NAME_WIDTH, width // 3)
    last = len(reviewed.odds[edition.ids[0]]) - 1
    moments = _spread(last, max(2, width - name_width - 1 - _CHANCE_WIDTH))
    axis = "0" + str(last).rjust(len(moments) - 1) if last else "0"
    rows = wrapped(output.text(_("The odds over the game"), "bold"), width)
    rows += wrapped(output.text(f"{chart_note(reviewed)} {_('A blank means ruled out.')}", "dim"), width)
    for kind in KINDS:
        rows.append(Text.assemble(output.fit(edition.heading(kind), name_width + 1), axis, style="underline"))
        for card in candidates(reviewed, kind):
            odds = reviewed.odds[card]
            bars = _bars([odds[moment] for moment in moments]), "green" if odds[-1] == 1 else "cyan"
            chance = output.fit(last_chance(reviewed, card), _CHANCE_WIDTH, right=True)
            rows.append(Text.assemble(output.fit(edition.short_label(card), name_width), " ", bars, chance))
    return rows


def _spread(last: int, most_columns: int) -> list[int]:
    """For each column, after how many entries it stands: from none to the last, evenly."""
    if stretch := min(_MOST_STRETCH, most_columns // (last + 1)):
        return [moment for moment in range(last + 1) for _column in range(stretch)]
    return [last * column // (most_columns - 1) for column in range(most_columns)]


def _bars(chances: Sequence[float]) -> str:
    """Only a proof gives the full bar, or none."""
    heights = output.glyph("▁▂▃▄▅▆▇█", "_.-=+*%#")
    return "".join(heights[int(chance * (len(heights) - 1))] if chance else " " for chance in chances)
