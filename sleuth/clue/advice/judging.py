"""A move of mine beside the advice, judged on what I knew just before it."""

from dataclasses import dataclass

from sleuth.clue.advice.enquiry import Enquiry
from sleuth.clue.advice.questions import best_questions
from sleuth.clue.advice.rivals import Race
from sleuth.clue.advice.showing import choose_card, help_given, shown_by_me
from sleuth.clue.advice.trials import Lesson
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.entries import Suggestion
from sleuth.clue.model.evidence import out_of_game
from sleuth.core.language import _, all_of, percent

# A question is clearly worse if it tells under this share of what the advised one does, and this many bits less.
_POOR_SHARE, _REAL_BITS = 0.6, 0.3
# A card is clearly worse if it raises the asker's chance by this factor over the advised one, and by this much.
_REAL_FACTOR, _REAL_RISE = 1.4, 0.03


@dataclass(frozen=True)
class Judgement:
    """The cards `advised`, and the `reason`. They were `better` than mine only where the difference is real."""

    advised: tuple[str, ...]
    better: bool
    reason: str


def judge_suggestion(before: Findings, entry: Suggestion) -> Judgement | None:
    """My suggestion beside the one advised for the same room. None if it is not mine, or had nothing left to find."""
    setup = before.setup
    if entry.player != setup.me or entry.player in out_of_game(before.entries) or before.solved:
        return None
    mine = tuple(entry.cards)
    race = Race(before, walking=True, first=setup.after(entry.player)[0])
    advised = best_questions(Enquiry(before, walking=True), race, mine[-1:])[0]
    if advised.cards == mine:
        return Judgement(mine, better=False, reason=advised.reason)
    my_bits, advised_bits = Lesson.of_asking(before, [mine, advised.cards]).bits
    if (
        my_bits > _POOR_SHARE * advised_bits
        or advised_bits - my_bits < _REAL_BITS
        or race.hindered_by(mine[0], mine[-1])
    ):
        return Judgement(advised.cards, better=False, reason=_("Yours was about as good."))
    placed = [card for card in mine[:-1] if before.holder(card) in setup.after(entry.player)]
    if placed:
        fault = _("You could already tell who had {cards}.", cards=all_of(setup.edition.labels(placed)))
    else:
        fault = _("Yours was likely to tell you much less.")
    return Judgement(advised.cards, better=True, reason=f"{fault} {advised.reason}")


def judge_shown(before: Findings, entry: Suggestion) -> Judgement | None:
    """The card that I showed beside the advised one. None if I had no choice, or the card was not noted."""
    setup, asker = before.setup, entry.player
    mine = next((shown.card for shown in entry.refutations if shown.player == setup.me), None)
    if (
        not mine
        or len(set(entry.cards) & set(setup.hand)) < 2
        or not (choice := choose_card(before, asker, entry.cards))
    ):
        return None
    card, label = choice[0], setup.edition.label
    if card == mine:
        return Judgement((card,), better=False, reason=_("Show {card}: {reason}.", card=label(card), reason=choice[1]))
    seen = shown_by_me(setup, before.entries)[asker]
    if card in seen and mine not in seen:
        return Judgement(
            (card,), better=True, reason=_("{player} had already seen {card}.", player=asker, card=label(card))
        )
    helps = help_given(before, asker, entry.cards)
    if mine not in helps or helps[mine] < max(_REAL_FACTOR * helps[card], helps[card] + _REAL_RISE):
        return Judgement((card,), better=False, reason=_("Yours was about as good."))
    reason = _(
        "It would have left {player} an estimated {less} to guess the envelope, and not {more}.",
        player=asker,
        less=percent(helps[card]),
        more=percent(helps[mine]),
    )
    return Judgement((card,), better=True, reason=reason)
