"""How natural a game's suggestions are, given a deal. It tells between corrections that fit about as many deals.

The table reading weighs deals within one game. This compares different games, so it needs whole probabilities: a
player picks each card in proportion to its appeal, and each of a few styles finds different things appealing.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from sleuth.clue.deduction.behaviour.turns import kind_spans
from sleuth.clue.deduction.odds import Floats, Masks
from sleuth.clue.deduction.odds.puzzle import unpacked
from sleuth.clue.model.entries import Entry, Suggestion
from sleuth.clue.model.evidence import passers
from sleuth.clue.model.setup import ENVELOPE, Setup

_RECENT_ROUNDS = 60  # This bounds the work.
_LATE = 25  # After about so many rounds, a player has worked much of the deal out.


class Cues(NamedTuple):
    """What a card is to a player as they come to ask. Each is by [deal, card], or by [card] if the deal has no say."""

    own: Floats
    own_late: Floats
    in_envelope_late: Floats
    seen: Floats
    named_before: Floats
    named_last_turn: Floats
    share_passed: Floats
    never_refuted: Floats
    overheard: Floats


class Styles(NamedTuple):
    """`appeal[style, cue]` is the log of what a cue multiplies a card's appeal by.

    `tables[table, style]` is the share of each style at a sort of table. All the sorts are equally likely.
    """

    appeal: Floats
    tables: Floats


class Picks(NamedTuple):
    """A player's choices of one kind: the `cues[turn, deal, card, cue]`, and the card `picked` at each turn."""

    cues: Floats
    picked: list[int]


@cache
def _fitted() -> Styles:
    parts = json.loads(files(__package__).joinpath("plausibility.json").read_text(encoding="utf-8"))
    return Styles(np.array(parts["appeal"]), np.array(parts["tables"]))


def of_suggestions(setup: Setup, entries: Sequence[Entry], hands: Masks) -> Floats:
    """For each deal in `hands[holder, deal]`, how many times likelier the cards named are than by chance alone."""
    styles = _fitted()
    by_table = np.ones((hands.shape[1], len(styles.tables)))
    for picks in every_pick(setup, entries, hands):
        by_table *= against_chance(picks, styles.appeal) @ styles.tables.T
    return np.asarray(by_table.mean(axis=1))


def against_chance(picks: Picks, log_appeal: Floats) -> Floats:
    """[deal, style]: how many times likelier these picks are than by chance alone."""
    *shape, cues = picks.cues.shape
    appeal = np.exp(picks.cues.reshape(-1, cues) @ log_appeal.T).reshape(*shape, -1)
    of_picked = appeal[np.arange(len(picks.picked)), :, picks.picked]
    return np.asarray((of_picked / appeal.mean(axis=2)).prod(axis=0))


def every_pick(setup: Setup, entries: Sequence[Entry], hands: Masks) -> Iterator[Picks]:
    """Each player's choices of each kind, but for the players who are not to be read."""
    rounds = [entry for entry in entries if isinstance(entry, Suggestion)][-_RECENT_ROUNDS:]
    deck = len(setup.edition.cards)
    held = {holder: unpacked(row, deck).astype(float) for holder, row in zip(setup.holders, hands, strict=True)}
    for player in setup.players:
        named = [setup.edition.mask(entry.cards) for entry in rounds if entry.player == player]
        if named and player not in setup.unread:
            cues = np.array(
                [np.stack(np.broadcast_arrays(*turn), axis=-1) for turn in _cues(setup, rounds, player, held)]
            )
            for kind, span in zip(setup.edition.kind_masks, kind_spans(setup.edition), strict=True):
                yield Picks(cues[:, :, span], [(cards & kind).bit_length() - 1 - span.start for cards in named])


def _cues(setup: Setup, rounds: Sequence[Suggestion], player: str, held: Mapping[str, Floats]) -> Iterator[Cues]:
    """The cues at each of a player's turns. `held[holder][deal, card]` is 1 if the holder has the card."""
    deck = len(setup.edition.cards)
    seen, passed = np.zeros(held[player].shape), np.zeros((len(setup.players), deck))
    named, last, unrefuted, overheard = np.zeros((4, deck))
    for number, entry in enumerate(rounds):
        cards = np.zeros(deck)
        cards[[setup.edition.position[card] for card in entry.cards]] = 1
        if entry.player == player:
            own, late = held[player], min(1, number / _LATE)
            share_passed = passed.sum(axis=0) / (len(setup.players) - 1)
            yield Cues(own, own * late, held[ENVELOPE] * late, seen, named, last, share_passed, unrefuted, overheard)
            named, last = np.maximum(named, cards), cards
            for shown in entry.refutations:
                seen = seen + (1 - seen) * _chance_shown(setup, shown.card, held[shown.player] * cards)
        elif entry.refutations:
            overheard = np.maximum(overheard, cards)
        if not (entry.refutations or entry.unseen):
            unrefuted = np.maximum(unrefuted, cards)
        others = [setup.players.index(other) for other in passers(entry, setup) if other != player]
        passed[others] = np.maximum(passed[others], cards)


def _chance_shown(setup: Setup, card: str | None, could_show: Floats) -> Floats:
    """[deal, card]: the chance that each card was the one shown. If unknown, it is any that could be."""
    if card:
        return np.asarray(np.arange(could_show.shape[1]) == setup.edition.position[card], dtype=float)
    return np.asarray(could_show / np.maximum(could_show.sum(axis=1, keepdims=True), 1))
