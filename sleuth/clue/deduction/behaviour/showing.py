"""What a refutation says beyond its fact. A refuter who holds several of the cards is taken to show any of them."""

import numpy as np

from sleuth.clue.deduction.behaviour.turns import Show
from sleuth.clue.deduction.odds import Floats, Masks


def chance_to_show(show: Show, hands: Masks) -> Floats:
    """[hand, card named]: the chance that a refuter with that hand shows that card."""
    held = hands[:, None] >> np.array(show.cards) & 1
    return np.asarray(held / np.maximum(held.sum(axis=1, keepdims=True), 1))


def chance_of_card_seen(show: Show, hands: Masks) -> Floats:
    """[hand]: the chance of the card that we saw. It is highest for a hand that had no choice."""
    return np.asarray(chance_to_show(show, hands) @ [card == show.card for card in show.cards])


def chance_of_asking_again(show: Show, hands: Masks, asked_again: Floats, asks_again: float) -> Floats:
    """[hand]: how well the refuter's hand explains that the asker named some of the cards again later.

    `asked_again` is [card], with 1 for those. Having been shown a card makes that only `asks_again` times as likely.
    """
    return chance_to_show(show, hands) @ np.where(asked_again[list(show.cards)], asks_again, 1)


def counted_twice(was_shown: Floats, asked_again: Floats, asks_again: float) -> Floats:
    """[card]: the average of `chance_of_asking_again`, over deals in which the card is elsewhere for the asker.

    The asker's own turns already count that much against the card's being elsewhere, through the cue `seen`.
    """
    return 1 - (1 - asks_again) * asked_again * was_shown
