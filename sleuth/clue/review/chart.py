"""The odds over a game, as inline SVG: a chart for each kind of card. Its colours are in `CSS`."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from sleuth.clue.model.edition import KINDS, Kind
from sleuth.clue.review.facts import Review
from sleuth.core.language import _, percent

CSS = files("sleuth.clue.review").joinpath("chart.css").read_text(encoding="utf-8")

_WIDTH, _HEIGHT = 360, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 350, 10, 136  # The edges of the plot.
_COLOURS = 8  # Any further lines take the same ones again, dashed.
_MOST_MARKS = 8


def candidates(review: Review, kind: Kind) -> list[str]:
    """The cards of a kind that the deal left open, with those that lasted longest first."""
    cards = [card for card in review.setup.edition.of_kind(kind) if review.odds[card][0]]
    return sorted(cards, key=lambda card: [-chance for chance in reversed(review.odds[card])])


def last_chance(review: Review, card: str) -> str:
    """Where a card's line ends."""
    chance = review.odds[card][-1]
    return percent(chance, proved=chance in (0, 1))


def charts(review: Review) -> str:
    """A `<figure>` for each kind. It has no script and no style of its own, and every name is escaped."""
    return "".join(_figure(review, kind) for kind in KINDS)


def _figure(review: Review, kind: Kind) -> str:
    cards, lines, legend = candidates(review, kind), [], []
    for rank, card in enumerate(cards):
        name = escape(f"{review.setup.edition.label(card)} {last_chance(review, card)}")
        look = f"c{rank % _COLOURS}" + " dashed" * (rank >= _COLOURS) + " proved" * (review.odds[card][-1] == 1)
        lines.append(f'<polyline class="{look}" points="{_points(review.odds[card])}"><title>{name}</title></polyline>')
        legend.append(f'<li class="{look}">{name}</li>')
    heading, entries = escape(review.setup.edition.heading(kind)), len(review.odds[cards[0]]) - 1
    return (
        f'<figure class="odds"><figcaption>{heading}</figcaption>'
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{heading}">'
        f"{_axes(entries)}{''.join(reversed(lines))}</svg><ul>{''.join(legend)}</ul></figure>"
    )


def _x(entry: int, entries: int) -> str:
    return f"{_LEFT + (_RIGHT - _LEFT) * entry / max(entries, 1):.1f}"


def _y(chance: float) -> str:
    return f"{_BOTTOM - (_BOTTOM - _TOP) * chance:.1f}"


def _points(chances: Sequence[float]) -> str:
    if len(chances) == 1:  # Before the first entry, each card is a level line.
        chances = [*chances, *chances]
    return " ".join(f"{_x(entry, len(chances) - 1)},{_y(chance)}" for entry, chance in enumerate(chances))


def _axes(entries: int) -> str:
    levels = (
        f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{_y(chance)}" y2="{_y(chance)}"/>'
        f'<text x="{_LEFT - 4}" y="{_y(chance)}" dy="4" text-anchor="end">{chance:.0%}</text>'
        for chance in (0, 0.5, 1)
    )
    steps = (digit * 10**power for power in range(5) for digit in (1, 2, 5))
    step = next(step for step in steps if entries <= step * _MOST_MARKS)
    marks = (
        f'<text x="{_x(entry, entries)}" y="{_BOTTOM + 15}" text-anchor="middle">{entry}</text>'
        for entry in range(0, entries + 1, step)
    )
    unit = f'<text x="{_RIGHT}" y="{_HEIGHT - 4}" text-anchor="end">{escape(_("entries"))}</text>'
    return "".join([*levels, *marks, unit])
