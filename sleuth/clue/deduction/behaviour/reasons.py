"""A sentence on why the estimate of an envelope's card is far from its plain odds."""

from collections.abc import Iterator

import numpy as np

from sleuth.clue.deduction.behaviour.turns import kind_spans
from sleuth.clue.deduction.behaviour.weighing import Reading
from sleuth.clue.deduction.odds import Floats, Odds
from sleuth.clue.model.setup import ENVELOPE
from sleuth.core.language import _, ngettext, percent

SHARP = 0.2  # Two chances this far apart disagree sharply.
_NOTABLE = 0.05  # A smaller change in a chance is not given as a reason.


def disagreement(reading: Reading, estimate: Odds) -> str | None:
    """Both chances of the card on which they differ most, and the reason. None unless they differ sharply."""
    setup, envelope = reading.setup, reading.setup.holders.index(ENVELOPE)
    shift = estimate.cells - reading.plain.cells
    # With two candidates left, one rises as far as the other falls. The one that rises is of more use.
    card = int((np.abs(shift[envelope]) + 1e-6 * (shift[envelope] > 0)).argmax())
    if abs(shift[envelope, card]) < SHARP:
        return None
    reasons = _Reasons(reading, shift)
    found = reasons.for_rise(card) if shift[envelope, card] > 0 else reasons.for_fall(card)
    return _(
        "{card} is an estimated {estimate}, against {plain} by the plain odds: {reason}.",
        card=setup.edition.label(setup.edition.ids[card]),
        estimate=percent(estimate.cells[envelope, card]),
        plain=percent(reading.plain.cells[envelope, card]),
        reason=next(found, _("many small signs add up")),
    )


class _Reasons:
    """Things that players did which point the way that a card's chance moved, the most telling first.

    `shift` is [holder, card]: the estimate less the plain odds. Cards are positions, and players are seats.
    """

    def __init__(self, reading: Reading, shift: Floats) -> None:
        self._reading, self._setup, self._rounds, self._shift = reading, reading.setup, reading.rounds, shift
        self._in_envelope = shift[self._setup.holders.index(ENVELOPE)]

    def _label(self, card: int) -> str:
        return self._setup.edition.label(self._setup.edition.ids[card])

    def _times(self, seat: int, card: int) -> int:
        return int(self._rounds.named[self._rounds.askers == seat, card].sum())

    def _accusers(self, card: int) -> list[str]:
        return [entry.player for entry in self._reading.accusations if self._setup.edition.ids[card] in entry.cards]

    def _asked(self, seat: int, card: int) -> str:
        times, player, label = self._times(seat, card), self._setup.players[seat], self._label(card)
        if times == 2:
            return _("{player} has asked for {card} twice", player=player, card=label)
        return ngettext(
            "{player} has asked for {card}", "{player} has asked for {card} {n} times", times, player=player, card=label
        )

    def for_rise(self, card: int) -> Iterator[str]:
        """Why the card is likelier in the envelope: someone is after it, or a rival of its kind seems to be held."""
        for player in self._accusers(card):
            yield _("{player} named {card} in an accusation", player=player, card=self._label(card))
        # Someone who may hold the card is less likely to, for having asked. Someone who can't must still be after it.
        askers = [seat for seat in self._reading.seats if self._times(seat, card) and self._shift[seat, card] <= 0]
        askers.sort(key=lambda seat: (round(self._shift[seat, card], 2), -self._times(seat, card)))
        for seat in askers:
            if self._shift[seat, card] < -_NOTABLE or self._times(seat, card) > 1:
                yield self._asked(seat, card)
        span = next(span for span in kind_spans(self._setup.edition) if card < span.stop)
        for rival in sorted(range(span.start, span.stop), key=lambda rival: self._in_envelope[rival]):
            if self._in_envelope[rival] < -_NOTABLE:
                yield from self.for_fall(rival)
        yield from (self._asked(seat, card) for seat in askers)

    def for_fall(self, card: int) -> Iterator[str]:
        """Why the card is less likely in the envelope: someone seems to hold it, or to have been shown it."""
        holder = int(self._shift[:, card].argmax())
        if holder in self._reading.seats and self._times(holder, card):
            yield _("{asked}, and may hold that card", asked=self._asked(holder, card))
        for show in reversed(self._rounds.shows):
            if show.refuter == holder and show.asker in self._reading.seats and card in show.cards:
                asked_since = show.asker in self._rounds.askers[show.round + 1 :]
                if asked_since and not self._rounds.asked_again(show)[card]:
                    yield _(
                        "{player} has not asked for {card} since {refuter} refuted",
                        player=self._setup.players[show.asker],
                        card=self._label(card),
                        refuter=self._setup.players[holder],
                    )
        for entry in self._rounds.not_followed_up():
            read = self._setup.players.index(entry.player) in self._reading.seats
            if read and self._setup.edition.ids[card] in entry.cards:
                yield _(
                    "{player} asked for {card} and was not refuted, yet play went on",
                    player=entry.player,
                    card=self._label(card),
                )
        silent = [seat for seat in self._reading.seats if seat in self._rounds.askers and not self._times(seat, card)]
        if silent:
            player = self._setup.players[max(silent, key=lambda seat: self._shift[seat, card])]
            yield _("{player} has never asked for {card}", player=player, card=self._label(card))
