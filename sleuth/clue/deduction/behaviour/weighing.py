"""Reading the table: odds that also weigh how likely each deal is to have led people to ask and show what they did."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sleuth.clue.deduction.behaviour import habits
from sleuth.clue.deduction.behaviour.habits import Turn
from sleuth.clue.deduction.odds import Floats, Masks, Odds, simplify, weighted
from sleuth.clue.model.entries import Accusation, Entry, Forgot, Suggestion
from sleuth.clue.model.evidence import Evidence, Fact, bits
from sleuth.clue.model.setup import Setup

_PLAIN = 0.005  # The plain odds' part in the estimate, so that no possible deal gets nothing.
_RECENT = 16  # How many of a player's suggestions and refutations are read.
_LARGEST_KIND = 14  # A kind with more cards has too many holdings to weigh.
_ALIKE = 0.5  # How far the rest of the table's style is taken for a player's own.
_DICE = 0.2  # The chance that a player's rooms are the dice's choice, and say nothing.
_SHOWN = 0.45  # How far a refuted suggestion crosses its cards off, between them, for the asker.
_FADING = 0.985  # How far a candidate outlasts each entry, for an asker who reasons.
_ASKED_AGAIN = 0.01  # The chance that a player names again a card that they were shown.
_ENVELOPE = 0.8  # Evidence on the envelope is damped, since each hand is read apart from the others.


def read_table(setup: Setup, entries: Sequence[Entry], facts: Sequence[Sequence[Fact]], plain: Odds) -> Odds:
    read = weighted(Evidence.gather(setup, facts), _Table(setup, entries, facts, plain).weigh) or plain
    # A sample that rests on few deals is trusted less.
    kept = min(1, _PLAIN + 2 * read.margin)
    envelopes = {
        cards: kept * share + (1 - kept) * read.envelopes.get(cards, 0) for cards, share in plain.envelopes.items()
    }
    return Odds(kept * plain.cells + (1 - kept) * read.cells, envelopes, None)


def _rows(masks: Masks, cards: Sequence[int]) -> Floats:
    """A row for each mask, with 1 for each of these cards that is in it."""
    return np.asarray(masks[:, None] >> np.array(cards) & 1, dtype=float)


@lru_cache(maxsize=256)
def _may_hold(public: Evidence) -> Floats:
    """Who may have each card, by plain reasoning on what everyone saw."""
    puzzle = simplify(public)
    assert puzzle is not None, "less evidence can't be impossible"
    return _rows(np.array([hand.allowed | hand.placed for hand in puzzle.hands]), range(public.cards))


class _Kind(NamedTuple):
    """What a player's questions say of one kind. `holding` is each hand's column in the others.

    `lacked[card, holding]` is 1 where the card could be the envelope's, and `lift[style, card, holding]` is how much
    likelier the questions would then be.
    """

    holding: Masks
    lacked: Floats
    lift: Floats


class _Table:
    def __init__(self, setup: Setup, entries: Sequence[Entry], facts: Sequence[Sequence[Fact]], plain: Odds) -> None:
        self._setup = setup
        self._position = setup.edition.position
        self._envelope = len(setup.players)
        self._in_envelope = plain.cells[self._envelope]
        self._kinds = [list(bits(mask)) for mask in setup.edition.kind_masks]
        self._rounds = [(n, entry) for n, entry in enumerate(entries) if isinstance(entry, Suggestion)]
        self._start = Evidence.gather(replace(setup, me=None, hand=()))
        # What everyone saw: not the cards shown, nor what I learnt on the side.
        self._public = [
            [fact._replace(cards=setup.edition.mask(entry.cards)) for fact in group]
            if isinstance(entry, Suggestion)
            else group
            if isinstance(entry, Accusation | Forgot)
            else ()
            for entry, group in zip(entries, facts, strict=True)
        ]

    def weigh(self, hands: Sequence[Masks]) -> list[Floats]:
        """A weight for each of each holder's possible hands."""
        setup = self._setup
        weights, favour = [np.ones(len(row)) for row in hands], np.ones(len(self._position))
        asked = {seat: self._asking(seat, hands[seat]) for seat, name in enumerate(setup.players) if name != setup.me}
        fits = {seat: by_style.mean(axis=1) for seat, (by_style, _kinds) in asked.items()}
        for seat, (by_style, kinds) in asked.items():
            others = [fit / fit.max() + 1e-3 for other, fit in fits.items() if other != seat]
            table = habits.PRIORS * np.prod(others, axis=0)
            styles = (1 - _ALIKE) * habits.PRIORS + _ALIKE * table / table.sum()
            belief = styles[:, None] * by_style * self._showing(setup.players[seat], hands[seat])
            belief /= belief.max()
            weights[seat] = belief.sum(axis=0)
            for cards, (holding, lacked, lift) in zip(self._kinds, kinds, strict=True):
                support = np.stack([np.bincount(holding, row, lacked.shape[1]) for row in belief])[:, None] * lacked
                favour[cards] *= ((support * lift).sum(axis=(0, 2)) + 1e-300) / (support.sum(axis=(0, 2)) + 1e-300)
        weights[self._envelope] = np.exp(_rows(hands[self._envelope], range(len(favour))) @ np.log(favour) * _ENVELOPE)
        return weights

    def _asking(self, seat: int, hands: Masks) -> tuple[Floats, list[_Kind]]:
        """How likely a player's questions are, by style and hand, and what they say of each kind."""
        by_style, kinds = np.ones((len(habits.STYLES), len(hands))), []
        for cards, mask, turns in zip(self._kinds, self._setup.edition.kind_masks, self._turns(seat), strict=True):
            readable = len(cards) <= _LARGEST_KIND
            holdings, holding = np.unique(hands & mask * readable, return_inverse=True)
            own = _rows(holdings, cards)
            chance, lacked = habits.likelihood(turns if readable else (), own), (1 - own).T
            if cards is self._kinds[-1]:
                chance = _DICE + (1 - _DICE) * chance
            envelope = lacked * self._in_envelope[cards, None] + 1e-12
            overall = (chance * envelope).sum(axis=1) / envelope.sum(axis=0)
            by_style *= overall[:, holding]
            kinds.append(_Kind(holding, lacked, chance / overall[:, None]))
        return by_style, kinds

    def _turns(self, seat: int) -> list[list[Turn]]:
        """A player's suggestions kind by kind, each with what they could know by then."""
        setup = self._setup
        others = [row for row in range(len(setup.holders)) if row not in (seat, self._envelope)]
        unseen, unrefuted = np.ones(len(self._position)), np.zeros(len(self._position))
        turns: list[list[Turn]] = [[] for _kind in self._kinds]
        for n, entry in [pair for pair in self._rounds if pair[1].player == setup.players[seat]][-_RECENT:]:
            may = _may_hold(self._start.plus(*self._public[:n]))
            heat = len(others) - may[others].sum(axis=0)
            exposed = heat == len(others)
            unseen_by = np.stack([unseen, unseen * may[self._envelope] * ~exposed * _FADING**n])
            exposed_to = np.stack([unrefuted, exposed])
            named = [self._position[card] for card in entry.cards]
            for cards, card, so_far in zip(self._kinds, named, turns, strict=True):
                so_far.append(Turn(card - cards[0], heat[cards], unseen_by[:, cards], exposed_to[:, cards]))
            unseen[named] = 1
            if not (entry.refutations or entry.unseen):
                unrefuted[named] = 1
            for shown in entry.refutations:
                if shown.card:
                    unseen[self._position[shown.card]] = 0
                else:
                    could = may[setup.holders.index(shown.player), named] * [c not in setup.hand for c in entry.cards]
                    unseen[named] *= 1 - _SHOWN * could / max(could.sum(), 1)
        return turns

    def _showing(self, player: str, hands: Masks) -> Floats:
        """How likely each hand is to have picked the cards that the player showed."""
        weights = np.ones(len(hands))
        shows = [
            (n, entry, shown) for n, entry in self._rounds for shown in entry.refutations if shown.player == player
        ]
        for n, entry, shown in shows[-_RECENT:]:
            held = _rows(hands, [self._position[card] for card in entry.cards])
            weights /= np.maximum(held.sum(axis=1), 1)
            if not shown.card:
                asker = entry.player if entry.player != self._setup.me else None
                later = {card for m, again in self._rounds if m > n and again.player == asker for card in again.cards}
                weights *= held @ [_ASKED_AGAIN if card in later else 1.0 for card in entry.cards]
        return weights
