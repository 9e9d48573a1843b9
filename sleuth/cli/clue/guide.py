"""Which kind of word fits at the cursor. It needs no solver, so it can run at every key."""

from collections.abc import Iterable, Sequence

from sleuth.cli.table.terminal import Expected, Guide, completing, last_word
from sleuth.clue.advice.showing import card_to_show
from sleuth.clue.model.edition import KIND_NAMES, KINDS, Edition
from sleuth.clue.model.entries import Entry
from sleuth.clue.model.setup import ENVELOPE, EVERYONE_REFUTES, FACE_DOWN, Setup
from sleuth.clue.notation.parser import VERBS
from sleuth.clue.notation.phrases import Phrase
from sleuth.clue.notation.tokens import Cards, Tokens, after_phrase, leading, leading_cards, tokens
from sleuth.core.language import _, any_of
from sleuth.core.names import key, roster, words


def handle(card: str, edition: Edition, start: str = "") -> str:
    """A single word that means this card alone: if there is one, a word of its name that begins with `start`."""
    label = words(edition.short_label(card))
    parts = (*label, *words(edition.label(card))) if start else reversed(label)
    likely = sorted(parts, key=lambda word: (not word.startswith(key(start)), len(word) < 4))
    options = [*likely, "-".join(label)]
    if " " not in edition.short_label(card):
        options.insert(0, "-".join(label))
    return next((word for word in options if edition.lexicon.find(word) == (card,)), card)


def card_words(typed: str, edition: Edition, cards: Iterable[str]) -> list[str]:
    start = last_word(typed)
    return [
        handle(card, edition, start) for card in cards if not words(start) or card in edition.lexicon.starting(start)
    ]


def cards_guide(edition: Edition, cards: Sequence[str], what: str = "") -> Guide:
    return lambda typed: Expected(what, card_words(typed, edition, cards))


def expect(typed: str, setup: Setup, entries: Sequence[Entry]) -> Expected:
    edition, started = setup.edition, bool(last_word(typed))
    done = tuple(token for token in tokens(typed.removesuffix(last_word(typed)).replace(";", " ")) if token != ",")
    if not done:
        piles = [pile for pile in (ENVELOPE, FACE_DOWN) if started and pile in setup.holders]
        return Expected(_("player"), completing(typed, [*setup.players, *piles]))
    named = list(leading(done, roster(setup.players)))
    if not named and done[0] not in (ENVELOPE, FACE_DOWN):
        return Expected(_("start with a player"))
    player, rest = (named[-1][1][0], named[-1][2]) if named else (done[0], done[1:])
    verb, rest = next(
        ((verb, after) for verb in VERBS if (after := after_phrase(rest, verb)) is not None), (None, rest)
    )
    if verb in (Phrase.MOVES, Phrase.MOVES_TO):
        return Expected(_("room"), card_words(typed, edition, edition.of_kind("room")))
    if verb not in (None, Phrase.SUGGESTS, Phrase.ACCUSES) or not named:
        return Expected(_("cards"), card_words(typed, edition, edition.ids))
    cards, after = max(leading_cards(rest, edition), key=lambda reading: (len(reading[0]), -len(reading[1])))
    if len(cards) < len(KINDS):
        if after:
            return Expected(_("not a card that fits: {word}", word=after[0]))
        missing = [kind for kind in KINDS if kind not in map(edition.kind, cards)]
        options = card_words(typed, edition, (card for kind in missing for card in edition.of_kind(kind)))
        verbs = completing(typed, list(map(str, VERBS))) if started and not (verb or rest) else []
        return Expected(any_of(_(KIND_NAMES[kind]) for kind in missing), [*options, *verbs])
    if verb is Phrase.ACCUSES:
        return Expected(_("verdict"), completing(typed, [str(Phrase.RIGHT), str(Phrase.WRONG)]))
    return _answer(typed, setup, entries, player, cards, after)


def _answer(typed: str, setup: Setup, entries: Sequence[Entry], asker: str, cards: Cards, done: Tokens) -> Expected:
    others = setup.after(asker)
    if done:
        more = others if EVERYONE_REFUTES in setup.rules else ()
        return Expected(
            _("Enter, or the card shown"), card_words(typed, setup.edition, cards) + completing(typed, more)
        )
    what = _("refuter")
    if setup.me in others and (choice := card_to_show(setup, entries, asker, cards)):
        what = _("you would show {card}; refuter", card=setup.edition.short_label(choice[0]))
    return Expected(what, completing(typed, [*others, str(Phrase.NOBODY), str(Phrase.UNSEEN)]))
