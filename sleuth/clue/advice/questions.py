"""The suggestion to make in each room, and what each room is worth.

Rules of thumb give a first question. Once the end is in sight, those that differ from it by a card are played out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from sleuth.clue.advice.rivals import Race
from sleuth.clue.advice.trials import Lesson, Trio, winning_chances
from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.edition import KINDS, Kind
from sleuth.clue.model.evidence import answerers, departed
from sleuth.core.language import _, all_of, any_of, percent

# Past this chance, asking about a kind again would teach less than keeping it out of the way.
_SETTLED = 0.97
# Beside 1 for testing the likeliest room: any suggestion, and one that no opponent can answer with the room.
_ANY_ROOM, _CLEAR_ROOM = 0.15, 0.25
_OWN_ROOM = 0.01  # It serves as well as the settled one for asking, and gives less away.
# The end is in sight once my best guess, or a rival's next turn, has this chance.
_IN_SIGHT = 0.1
# To replace the first question, another must raise my chance to win by this factor. Less may be the sample's luck.
_CLEAR_GAIN = 1.03
_DIGITS = 9  # Chances are compared to so many places, so that rounding never breaks a tie.


@dataclass(frozen=True)
class Question:
    """A suspect, a weapon and a room to suggest, and the `reason` in a sentence or two."""

    cards: tuple[str, ...]
    reason: str


class Enquiry:
    """What is left for me to find out, and the rules of thumb for asking."""

    def __init__(self, findings: Findings) -> None:
        self._findings, self._setup = findings, findings.setup
        self._answerers = answerers(self._setup.me or "", self._setup, departed(findings.entries))
        self._chance = {
            card: round(findings.chance(findings.read_odds, card), _DIGITS) for card in self._setup.edition.ids
        }

    @cached_property
    def _unplaced(self) -> set[str]:
        """The cards that an opponent may or may not be able to show."""
        cards = self._setup.edition.ids
        return {card for card in cards for player in self._answerers if self._findings.proved(card, player) is None}

    @cached_property
    def testable(self) -> set[str]:
        """The cards that may be in the envelope, and that an opponent might yet show."""
        return {card for card in self._unplaced if self._findings.proved(card) is None}

    @property
    def stuck(self) -> bool:
        """Whether the case is open and no answer can tell me more: the rest is hidden where nobody refutes from."""
        return not self._findings.solved and not self._unplaced

    def _ranked(self, kind: Kind) -> list[str]:
        return sorted(self._setup.edition.of_kind(kind), key=lambda card: -self._chance[card])

    def tests(self, kind: Kind) -> list[str]:
        """The cards of a kind that are worth testing, likeliest first."""
        return [card for card in self._ranked(kind) if card in self.testable]

    def _settled(self, kind: Kind) -> bool:
        return self._chance[self._ranked(kind)[0]] > _SETTLED or not self.tests(kind)

    @cached_property
    def open_kinds(self) -> list[Kind]:
        """The kinds to test: those not settled. If all are but the case is unproved, the least sure that can be."""
        unproved = sorted(
            (kind for kind in KINDS if self.tests(kind)), key=lambda kind: self._chance[self._ranked(kind)[0]]
        )
        return [kind for kind in KINDS if not self._settled(kind)] or unproved[:1]

    def _shown_chance(self, card: str) -> float:
        """The chance that some opponent could show the card."""
        return sum(self._findings.chance(self._findings.read_odds, card, player) for player in self._answerers)

    def cover(self, kind: Kind) -> str:
        """A card that nobody will show, so that the others are answered. My own give least away."""
        setup = self._setup
        my_pawn = dict(zip(setup.players, setup.pawns, strict=False)).get(setup.me or "")
        safest = min(self._ranked(kind), key=lambda card: round(self._shown_chance(card), _DIGITS))
        known = [card for card in setup.edition.of_kind(kind) if card in setup.hand or card in setup.face_up]
        harmless = [*sorted(known, key=lambda card: card not in setup.hand), safest]
        # Naming my own pawn drags no rival into a room.
        return my_pawn if my_pawn and my_pawn in harmless else harmless[0]

    def decoy(self, kind: Kind) -> list[str]:
        """A card of the last player to answer, if I know one. With it, the round never goes unrefuted."""
        cards = self._setup.edition.of_kind(kind)
        return [card for player in self._answerers[-1:] for card in cards if self._findings.proved(card, player)][:1]

    def first_question(self, room: str) -> Trio:
        """The likeliest card of each open kind, and a cover for the others."""
        pair = [self.tests(kind)[0] if kind in self.open_kinds else self.cover(kind) for kind in KINDS[:-1]]
        return self._made_to_test((*pair, room))

    def _made_to_test(self, trio: Trio) -> Trio:
        """The question itself if it tests a card, and otherwise the one for that room whose answer is least known."""
        if self._findings.solved or self.testable.intersection(trio):
            return trio
        pairs = [
            [cover, *(self.tests(kind)[:1] or [card for card in self._ranked(kind) if card in self._unplaced][:2])]
            for cover, kind in zip(trio, KINDS[:-1], strict=False)
        ]
        questions = [(*pair, trio[-1]) for pair in product(*pairs)]
        surprise = Lesson.of_asking(self._findings, questions).surprise.round(_DIGITS)
        return max(questions, key=lambda other: (self.worth_asking(other), surprise[questions.index(other)]))

    def worth_asking(self, trio: Trio) -> int:
        """2 for a question that tests a card, 1 for one that may place another card, and otherwise 0."""
        return 2 if self.testable.intersection(trio) else int(bool(self._unplaced.intersection(trio)))

    def room_worth(self, *, must_walk: bool) -> dict[str, float]:
        """What a visit to each room is worth, roughly. The scene keeps its pull if I `must_walk` there to accuse."""
        rooms = self._setup.edition.of_kind("room")
        wanted = rooms if must_walk else self.tests("room") if "room" in self.open_kinds else []
        top = max((self._chance[room] for room in wanted), default=0)

        def worth(room: str) -> float:
            pull = (
                (self._chance[room] / top if top else 1) if room in wanted else _OWN_ROOM * (room in self._setup.hand)
            )
            return round(_ANY_ROOM + _CLEAR_ROOM * (1 - self._shown_chance(room)) + pull, _DIGITS)

        return {room: worth(room) for room in rooms}

    def purpose(self, trio: Trio) -> str:
        """What a question is for, in a sentence."""
        label = self._setup.edition.short_label
        odds = self._findings.read_odds
        tested = [
            f"{label(card)} ({percent(self._findings.chance(odds, card))})" for card in trio if card in self.testable
        ]
        own = [label(card) for card in trio if card in self._setup.hand]
        if tested and own:
            return _(
                "It tests {cards}, by the estimated odds; nobody else can show {own}.",
                cards=all_of(tested),
                own=any_of(own),
            )
        if tested:
            return _("It tests {cards}, by the estimated odds.", cards=all_of(tested))
        if not self._findings.solved and (placed := [label(card) for card in trio if card in self._unplaced]):
            return _("It may tell who has {cards}.", cards=all_of(placed))
        return _("It gives little away.")


def best_questions(enquiry: Enquiry, race: Race, rooms: Sequence[str]) -> list[Question]:
    """A question for each room, best first. `race` is the game as it will stand after my turn."""
    findings = race.findings
    trios = [enquiry.first_question(room) for room in rooms]
    in_sight = max([*findings.read_odds.envelopes.values(), *race.next_turn.values()]) >= _IN_SIGHT
    if not (trios and race.rivals and in_sight):
        return [Question(trio, enquiry.purpose(trio)) for trio in trios]
    best = _tried(enquiry, race, [_variations(enquiry, race, trios[0], rooms)], overheard=True)
    others = [[trio, *_drags(race, trio)] for trio in trios if trio[-1] != best[0][-1]]
    return [
        Question(trio, " ".join([enquiry.purpose(trio), *drag_note(race, trio)]))
        for trio in (*best, *_tried(enquiry, race, others, overheard=False))
    ]


def _tried(enquiry: Enquiry, race: Race, choices: Sequence[Sequence[Trio]], *, overheard: bool) -> list[Trio]:
    """The best of each list of questions. The first of a list stays unless another is clearly better."""
    if not race.findings.solved:
        choices = [
            [trio for trio in trios if enquiry.worth_asking(trio) >= enquiry.worth_asking(trios[0])]
            for trios in choices
        ]
    if not (rivalling := [trio for trios in choices if len(trios) > 1 for trio in trios]):
        return [trios[0] for trios in choices]
    chance = dict(zip(rivalling, winning_chances(race, rivalling, overheard=overheard).round(_DIGITS), strict=True))
    return [
        max(trios, key=lambda trio: chance.get(trio, 0) * (_CLEAR_GAIN if trio == trios[0] else 1)) for trios in choices
    ]


def _variations(enquiry: Enquiry, race: Race, trio: Trio, rooms: Sequence[str]) -> list[Trio]:
    """The question, then those that differ from it by one card. On a board, the route has chosen the room."""
    found = [trio, *_drags(race, trio)]
    for place, kind in enumerate(KINDS[:-1] if race.walking else KINDS):
        cards = [*enquiry.tests(kind)[:2], enquiry.cover(kind), *enquiry.decoy(kind)]
        found += [(*trio[:place], card, *trio[place + 1 :]) for card in cards]
    return [other for other in dict.fromkeys(found) if other[-1] in rooms]


def _drags(race: Race, trio: Trio) -> list[Trio]:
    """The question with other suspects: the pawn of each rival, and one that moves no rival."""
    setup = race.findings.setup
    if not (race.walking and setup.pawns):
        return []
    theirs = [setup.pawns[setup.players.index(rival)] for rival in race.rivals]
    idle = [card for card in setup.edition.of_kind("suspect") if card not in theirs]
    harmless = max(idle, key=lambda card: card in setup.hand or race.findings.chance(race.findings.read_odds, card))
    return [(suspect, *trio[1:]) for suspect in (harmless, *theirs) if suspect != trio[0]]


def drag_note(race: Race, trio: Trio) -> list[str]:
    """A sentence, if the question pulls a rival who is close away from the likely scene."""
    if rival := race.hindered_by(trio[0], trio[-1]):
        return [_("It pulls {player}, who looks close, away from the room that they need.", player=rival)]
    return []
