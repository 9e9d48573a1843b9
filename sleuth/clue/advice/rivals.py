"""How close each rival is, and how long the game is likely to last. All of it is an estimate."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sleuth.clue.advice.deals import likely_deals, members
from sleuth.clue.advice.knowledge import Grasp, Views, views_of
from sleuth.clue.advice.pace import Pace, pace, sorts_of
from sleuth.clue.advice.travel import ROUNDS, arrivals
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.deduction.odds import Floats, Masks, draw
from sleuth.clue.model.board import Whereabouts, whereabouts
from sleuth.clue.model.evidence import out_of_game
from sleuth.clue.model.setup import ACCUSE_ANYWHERE

DEALS = 96  # On how many deals the rivals' notes are worked out.
_HINDSIGHT_TRIES = 200
_CLEAR_FALL = 0.05  # A drag is worth a word if it takes this much off a rival's chance.
_NEVER_SURE = 0.001


def unsure(chance: float | Floats) -> float:
    """An estimate, kept off 0 and 1, which only a proof may reach."""
    return float(np.clip(chance, _NEVER_SURE, 1 - _NEVER_SURE))


class _Way(NamedTuple):
    """From one place, by [turn, deal]: the chance to have got to the scene, and 1 where accusing needs no move."""

    arrives: Floats
    on_the_spot: Floats


class Race:
    """The rivals who are still in, on a sample of deals.

    `walking` is whether the pawns need the dice to get to a room, and `first` is the player who moves next.
    """

    def __init__(self, findings: Findings, *, walking: bool, first: str | None, numbers: Pace | None = None) -> None:
        setup, out = findings.setup, out_of_game(findings.entries)
        self.findings, self.walking, self.pace = findings, walking, numbers or pace()
        self.rivals = [player for player in setup.players if player != setup.me and player not in out]
        first = first or setup.me or setup.players[0]
        self._order = [player for player in (first, *setup.after(first)) if player not in out]
        self._ways: dict[Whereabouts, _Way] = {}

    def starting_with(self, first: str) -> "Race":
        """The same race if this player moved next. What the rivals know is not worked out again."""
        race = Race(self.findings, walking=self.walking, first=first, numbers=self.pace)
        race.hands, race.views, race.grasp, race.pawns = self.hands, self.views, self.grasp, self.pawns
        return race

    @cached_property
    def hands(self) -> Masks:
        """[holder, deal]: deals that are all as likely."""
        return likely_deals(self.findings).resampled(DEALS)

    @cached_property
    def views(self) -> Views:
        """[rival, deal]: what each knows."""
        return views_of(self.findings, self.rivals, self.hands)

    @cached_property
    def grasp(self) -> Grasp:
        """[rival, deal]: how near each is to the envelope."""
        return self.views.grasp()

    @cached_property
    def scenes(self) -> Masks:
        """[deal]: the envelope's room, as its number among the rooms."""
        edition = self.findings.setup.edition
        envelopes = members(self.hands[self.findings.evidence.envelope], len(edition.ids))
        return np.asarray(envelopes[:, -len(edition.of_kind("room")) :].argmax(axis=1))

    @cached_property
    def pawns(self) -> list[Whereabouts]:
        """Where each rival's pawn stands."""
        return [whereabouts(self.findings.setup, self.findings.entries, rival) for rival in self.rivals]

    @cached_property
    def sorts(self) -> Floats:
        """[sort, rival]: the chance that the rival is of that sort."""
        return sorts_of(self.findings, self.rivals)

    @property
    def rounds_until(self) -> Floats:
        """[turn, rival, 1]: how many rounds go by before that turn of theirs, if the next is turn 0."""
        seats = np.array([self._order.index(rival) for rival in self.rivals], dtype=float)
        return np.asarray(np.arange(ROUNDS)[:, None, None] + seats[:, None] / max(len(self._order), 1))

    def readiness(self, grasp: Grasp) -> Floats:
        """[..., turn, rival, deal]: the chance that they would win on that turn, with every room open to them."""
        by_turn = Grasp(*(np.expand_dims(part, -3) for part in grasp))
        by_sort = [sort.readiness(by_turn, self.rounds_until) for sort in self.pace.sorts.values()]
        return np.asarray(sum(ready * share[:, None] for ready, share in zip(by_sort, self.sorts, strict=True)))

    def _way(self, pawn: Whereabouts) -> _Way:
        if pawn not in self._ways:
            setup = self.findings.setup
            on_the_spot = np.full((ROUNDS, len(self.scenes)), float(ACCUSE_ANYWHERE in setup.rules))
            on_the_spot[0, np.array([room == pawn.place for room in setup.edition.of_kind("room")])[self.scenes]] = 1
            self._ways[pawn] = _Way(arrivals(setup, pawn)[:, self.scenes], on_the_spot)
        return self._ways[pawn]

    def access(self, pawn: Whereabouts) -> Floats:
        """[turn, deal]: the chance that a pawn can ask at the scene on that turn."""
        if not self.walking:
            return np.ones((ROUNDS, len(self.scenes)))
        return self.pace.on_course * self._way(pawn).arrives

    def threat(self, readiness: Floats, pawn: Whereabouts) -> Floats:
        """[..., turn, deal]: the chance that a rival this ready wins on that turn, from where their pawn stands."""
        if not self.walking:
            return readiness
        # One who is not sure may head for another room, and can't accuse without asking first.
        sure, way = readiness**2, self._way(pawn)
        arrives = (self.pace.on_course + (1 - self.pace.on_course) * sure) * way.arrives
        return np.asarray(readiness * (arrives + (1 - arrives) * sure * way.on_the_spot))

    def threats(self, readiness: Floats) -> Floats:
        """[..., turn, rival, deal]: each rival's `threat`, from where they stand now."""
        threats = np.empty_like(readiness)
        for row, pawn in enumerate(self.pawns):
            threats[..., row, :] = self.threat(readiness[..., row, :], pawn)
        return threats

    @cached_property
    def readiness_now(self) -> Floats:
        """[turn, rival, deal]: the readiness as the game stands."""
        return self.readiness(self.grasp)

    @cached_property
    def threats_now(self) -> Floats:
        """[turn, rival, deal]: the threats as the game stands."""
        return self.threats(self.readiness_now)

    @cached_property
    def next_turn(self) -> dict[str, float]:
        """Each rival's chance to win on their next turn, if the game lasts until then."""
        return {
            rival: unsure(chance) for rival, chance in zip(self.rivals, self.threats_now[0].mean(axis=-1), strict=True)
        }

    def dragged(self, suspect: str, room: str) -> int | None:
        """The row of the rival whose pawn moves if this suspect is named in this room."""
        setup = self.findings.setup
        owner = dict(zip(setup.pawns, setup.players, strict=False)).get(suspect)
        rows = (row for row, rival in enumerate(self.rivals) if rival == owner and self.pawns[row].place != room)
        return next(rows, None)

    def hindered_by(self, suspect: str, room: str) -> str | None:
        """The rival whose chance on their next turn falls clearly if this suspect is named in this room."""
        if (row := self.dragged(suspect, room)) is None:
            return None
        after = self.threat(self.readiness_now[:, row], Whereabouts(room, dragged=True))
        return self.rivals[row] if (self.threats_now[0, row] - after[0]).mean() >= _CLEAR_FALL else None

    def lasting(self, threats: Floats) -> Floats:
        """[..., turn, deal]: the chance that no rival has won by that turn of mine."""
        mine = self._order.index(self.findings.setup.me or "")
        ahead_of_me = np.array([self._order.index(rival) < mine for rival in self.rivals], dtype=bool)
        after_turn = np.cumprod(1 - threats, axis=-3)
        before_turn = np.concatenate([np.ones_like(after_turn[..., :1, :, :]), after_turn[..., :-1, :, :]], axis=-3)
        return np.asarray(np.where(ahead_of_me[:, None], after_turn, before_turn).prod(axis=-2))


@dataclass(frozen=True)
class Closeness:
    """What careful notes would have told a player.

    `envelopes` is about how many were still open to them, `guess` is the chance that a guess of theirs was right,
    and `solved` the chance that they could prove it.
    """

    envelopes: int
    guess: float
    solved: float


def closeness(findings: Findings, hindsight: Findings | None = None) -> dict[str, Closeness]:
    """How close each other player was at this point, on deals that fit what was known then or with `hindsight`."""
    setup = findings.setup
    players = [player for player in setup.players if player != setup.me]
    # A pass that hindsight takes back is no part of either's facts, so its deals fit both.
    deals = draw((hindsight or findings).evidence, _HINDSIGHT_TRIES) or likely_deals(hindsight or findings)
    views = views_of(findings, players, deals.resampled(DEALS))
    return {
        player: Closeness(round(float(np.median(envelopes))), float(guess.mean()), float((envelopes == 1).mean()))
        for player, envelopes, guess in zip(players, views.envelopes(), views.grasp().careful, strict=True)
    }
