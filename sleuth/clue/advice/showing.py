"""What I have shown of my hand, and which card to show next."""

from collections.abc import Sequence

from sleuth.clue.model.entries import Entry, Suggestion
from sleuth.clue.model.setup import Setup
from sleuth.core.language import _, all_of


def shown_by_me(setup: Setup, entries: Sequence[Entry]) -> dict[str, tuple[str, ...]]:
    """The cards of my hand that each other player has been shown."""
    seen: dict[str, set[str]] = {player: set() for player in setup.players if player != setup.me}
    for entry in (entry for entry in entries if isinstance(entry, Suggestion)):
        for shown in entry.refutations:
            cards = [shown.card] if shown.card else [card for card in entry.cards if card in setup.hand]
            if shown.player == setup.me and len(cards) == 1:
                seen[entry.player].update(cards)
    return {player: setup.edition.in_order(cards) for player, cards in seen.items()}


def card_to_show(setup: Setup, entries: Sequence[Entry], asker: str, named: Sequence[str]) -> tuple[str, str] | None:
    """The card that gives away the least, and why. None if I hold none of those named."""
    if not (held := [card for card in named if card in setup.hand]):
        return None
    seen = shown_by_me(setup, entries)
    viewers = {card: [player for player, cards in seen.items() if card in cards] for card in held}

    def unseen_of_its_kind(card: str) -> int:
        return len(set(setup.edition.of_kind(setup.edition.kind(card))) - set(seen[asker]))

    card = max(held, key=lambda card: (asker in viewers[card], len(viewers[card]), unseen_of_its_kind(card)))
    if len(held) == 1:
        return card, _("it is the only one that you hold")
    if viewers[card]:
        return card, _("already seen by {players}", players=asker if asker in viewers[card] else all_of(viewers[card]))
    return card, _("it narrows the search the least")
