"""The circle as a picture, for Jupyter."""

import math
from collections.abc import Mapping, Sequence
from html import escape

from sleuth.core.language import _
from sleuth.core.names import printable

_WIDTH, _HEIGHT = 560, 400
_ACROSS, _DOWN = 215, 160  # The radii of the ring.
_LINE = 14


def _text(words: str) -> str:
    return escape(printable(words))


def _place(place: int, lutins: int, lines: Sequence[str], *, taken: bool) -> str:
    """Place 1 is at the bottom, nearest the note-taker, and the others follow clockwise."""
    angle = 2 * math.pi * (place - 1) / lutins
    x, y = round(_WIDTH / 2 - _ACROSS * math.sin(angle)), round(_HEIGHT / 2 + _DOWN * math.cos(angle)) - _LINE
    below = "".join(f'<tspan x="{x}" dy="{_LINE}">{_text(line)}</tspan>' for line in lines if line)
    faded = ' opacity="0.5"' if taken else ""
    return f'<text x="{x}" y="{y}"{faded}><tspan font-weight="bold">{place}</tspan>{below}</text>'


def ring(standing: Mapping[int, Sequence[str]], takers: Mapping[int, str], scores: Mapping[str, int]) -> str:
    """HTML with some lines at each place still `standing`, the taker at each other, and the scores."""
    lutins = len(standing) + len(takers)
    places = [_place(place, lutins, lines, taken=False) for place, lines in standing.items()]
    places += [_place(place, lutins, [f"({taker})"], taken=True) for place, taker in takers.items()]
    caption = _("Scores: {scores}", scores=", ".join(f"{player} {score}" for player, score in scores.items()))
    return (
        f'<figure><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" fill="currentColor" font-size="12" '
        f'text-anchor="middle">{"".join(places)}</svg><figcaption>{_text(caption)}</figcaption></figure>'
    )
