"""Entries, advice and hints as sentences."""

from sleuth.core.language import N_, _, any_of, percent
from sleuth.hats import Advice, Circle, Entry, Hint
from sleuth.hats.model.position import Look
from sleuth.hats.notation.parser import spell


def describe(entry: Entry) -> str:
    return spell(entry, _)


def sure_claim(circle: Circle) -> Look | None:
    """The step just made, if its hat is proved to fit and has yet to be claimed."""
    look = circle._position.open
    return look if look and circle.chance(look.lifted, look.lutin) == 1 else None


def next_step(circle: Circle) -> str:
    if circle.over:
        return _("Game over")
    if look := sure_claim(circle):
        return _("{player} can take {place}", player=look.player, place=look.lutin)
    if circle.in_hand:
        return _("{player} holds hat {place}", player=circle.turn, place=circle.in_hand)
    return _("{player} to lift", player=circle.turn)


def advice_text(advice: Advice, circle: Circle) -> str:
    if advice.step == "pass":
        sentence = N_("Don't claim: it can't fit. Next turn, lift {place}.")
    elif advice.step == "claim" and advice.chance == 1:
        sentence = N_("Claim: the hat fits lutin {place} for sure.")
    elif advice.step == "claim":
        sentence = N_("Claim: {chance} that the hat fits lutin {place}.")
    elif advice.step == "lift" and advice.place in circle.sure_pairs:
        sentence = N_("Lift {place}: its hat fits lutin {lutin} for sure.")
    elif advice.step == "lift":
        sentence = N_("Lift {place}: {chance} to take a pair this turn.")
    elif advice.chance == 1:
        sentence = N_("Try {place}: the hat fits it for sure.")
    elif advice.chance:
        sentence = N_("Try {place}: {chance} that the hat fits it.")
    else:
        sentence = N_("Try {place}, though it can't fit: a new lutin would help the others more than you.")
    chance = percent(advice.chance, proved=advice.chance in (0, 1))
    text = _(sentence, place=advice.place, chance=chance, lutin=circle.sure_pairs.get(advice.place))
    return text if circle.me else _("{label}: {text}", label=advice.player, text=text)


def hint_text(hint: Hint) -> str:
    if hint.places and hint.step == "lift":
        sentence = N_("{player}, how about the hat on lutin {places}?")
    elif hint.places:
        sentence = N_("{player}, feel the hat again. Could it belong to lutin {places}?")
    elif hint.step == "lift":
        sentence = N_("{player}, pick any hat you like, and look well at the lutin under it!")
    else:
        sentence = N_("{player}, feel the hat again. Have you seen a lutin like that?")
    return _(sentence, player=hint.player, places=any_of(hint.places))
