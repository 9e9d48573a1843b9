"""How natural a game's suggestions are, given a deal. It tells between corrections that fit about as many deals.

The table reading weighs deals within one game. This compares different games, so it needs whole probabilities: a
player picks each card in proportion to its appeal, and each of a few styles finds different things appealing.
"""

from collections.abc import Sequence

import numpy as np

from sleuth.clue.deduction.odds import Floats, Masks
from sleuth.clue.deduction.odds.puzzle import unpacked
from sleuth.clue.model.entries import Entry, Suggestion
from sleuth.clue.model.evidence import passers
from sleuth.clue.model.setup import Setup

# [style, cue]: how many times more appealing a card is if the asker holds it, was shown it, has named it before, and
# for each player who has passed on it. The styles are at random, careful, bluffing, persistent and chasing.
_APPEAL = np.array(
    [
        [1.0, 1.0, 1.0, 1.0],
        [0.15, 0.05, 1.0, 1.0],
        [1.0, 0.1, 1.5, 1.2],
        [0.5, 0.1, 4.0, 1.3],
        [0.3, 0.02, 1.5, 4.0],
    ]
)
# [table, style]: the share of each style at a table that asks at random, at a mixed one, and at a keen one.
_TABLES = np.array([[1, 0, 0, 0, 0], [0.15, 0.3, 0.25, 0.2, 0.1], [0.02, 0.1, 0.08, 0.1, 0.7]])
_RECENT_ROUNDS = 80  # This bounds the work.


def of_suggestions(setup: Setup, entries: Sequence[Entry], hands: Masks) -> Floats:
    """For each deal in `hands[holder, deal]`, how many times likelier the cards named are than by chance alone."""
    rounds = [entry for entry in entries if isinstance(entry, Suggestion)][-_RECENT_ROUNDS:]
    by_table = np.ones((hands.shape[1], len(_TABLES)))
    for player in setup.players:
        if player not in setup.unread and any(entry.player == player for entry in rounds):
            appeal = np.exp(_cues(setup, rounds, player, hands) @ np.log(_APPEAL).T)
            named = [entry.cards for entry in rounds if entry.player == player]
            for kind in setup.edition.kind_masks:
                by_table *= _against_chance(appeal, kind, [setup.edition.mask(cards) for cards in named]) @ _TABLES.T
    return np.asarray(by_table.mean(axis=1))


def _against_chance(appeal: Floats, kind: int, named: Sequence[int]) -> Floats:
    """[deal, style]: how much likelier than by chance a player's picks of one kind are.

    `appeal` is by [turn, deal, card, style], and `named` has the three cards of each turn.
    """
    picked = [(cards & kind).bit_length() - 1 for cards in named]
    of_kind = slice(kind.bit_length() - kind.bit_count(), kind.bit_length())
    return np.asarray((appeal[np.arange(len(named)), :, picked] / appeal[:, :, of_kind].mean(axis=2)).prod(axis=0))


def _cues(setup: Setup, rounds: Sequence[Suggestion], player: str, hands: Masks) -> Floats:
    """[turn, deal, card, cue]: what each card was to the player as they came to ask."""
    deck = len(setup.edition.cards)
    held = {holder: unpacked(row, deck) for holder, row in zip(setup.holders, hands, strict=True)}
    seen, named = np.zeros(held[player].shape), np.zeros(deck)
    passed = np.zeros((len(setup.players), deck))
    turns = []
    for entry in rounds:
        cards = [setup.edition.position[card] for card in entry.cards]
        if entry.player == player:
            turns.append(np.stack(np.broadcast_arrays(held[player], seen, named, passed.sum(axis=0)), axis=-1))
            named[cards] = 1
            for shown in entry.refutations:
                among = [setup.edition.position[shown.card]] if shown.card else cards
                could_show = held[shown.player][:, among]
                chance_shown = could_show / np.maximum(could_show.sum(axis=1, keepdims=True), 1)
                seen[:, among] += (1 - seen[:, among]) * chance_shown
        for other in passers(entry, setup):
            passed[setup.players.index(other), cards] = other != player
    return np.array(turns)
