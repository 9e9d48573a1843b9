"""What fits at the cursor in a step or an entry."""

from sleuth.core.language import _
from sleuth.core.names import key, roster, whole_number
from sleuth.hats import Circle
from sleuth.hats.circle import position_of
from sleuth.hats.model.entries import Lift
from sleuth.hats.notation.keywords import HATS, LABELS, STEPS
from sleuth.hats.notation.short import CLAIMS, tokens_of
from sleuth.play.completion import Expected, completing, last_word


def _tip(circle: Circle) -> str:
    """How to go on, for somebody who has read no manual. It fits 40 columns."""
    if circle.over:
        return ""
    last = circle.entries[-1] if circle.entries else None
    if isinstance(last, Lift) and last.player == circle.me and not (last.hat or last.outcome or circle.places_only):
        return _("its textures, as in fur cork")
    if position_of(circle).open:
        return _("next place, or + takes, x misses")
    if circle.places_only:
        return _("a place, or Enter to be asked")
    if circle.turn == circle.me:
        return _("as in 3 fur cork, or Enter to be asked")
    return _("as in 5 felt, or Enter to be asked")


def expect(typed: str, circle: Circle) -> Expected:
    """What may follow a half-typed line."""
    position = position_of(circle)
    done = tokens_of(typed.removesuffix(last_word(typed)))
    places = [str(place) for place in circle.places]
    claims = [_("takes"), _("misses")]
    if not typed.strip():
        return Expected(_tip(circle))
    if not done:
        words = [*places, *(claims if position.open else ()), *circle.players]
        return Expected(_("place, or + takes, x misses") if position.open else _("place"), completing(typed, words))
    first = key(done[0])
    if first in HATS:
        return Expected(_("place"), completing(typed, places) if done[1:] else ())
    if not (first.isdecimal() or first in CLAIMS or first in STEPS or roster(circle.players).find(first)):
        return Expected("")
    numbers = [n for n, token in enumerate(done) if token.isdecimal()]
    after = done[numbers[-1] + 1 :] if numbers else done
    if not numbers and not any(key(word) in CLAIMS for word in done):
        verbs = [] if key(done[-1]) in STEPS else [_("lifts"), _("tries"), *claims]
        return Expected(_("place"), completing(typed, [*places, *verbs]))
    if circle.places_only:
        return Expected(_("place, or + takes, x misses"), completing(typed, claims))
    textures = list(circle.textures)
    seen = position.lutin_is.get(whole_number(done[numbers[-1]]) or 0) if numbers else None
    if not after and seen:
        return Expected(_("{texture}; then the hat", texture=seen.texture), completing(typed, [*textures, *claims]))
    if not after or LABELS.get(key(after[-1])) == "lutin":
        return Expected(_("lutin's texture"), completing(typed, textures))
    return Expected(_("hat's texture, + or x"), completing(typed, [*textures, *claims]))
