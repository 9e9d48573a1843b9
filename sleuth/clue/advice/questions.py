"""The suggestion to make in each room.

Rules of thumb give a first question. Once the end is in sight, those that differ from it by a card are played out,
to find one that drags a rival away, or that keeps the solution from the table.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sleuth.clue.advice.enquiry import DIGITS, Enquiry
from sleuth.clue.advice.rivals import Race
from sleuth.clue.advice.trials import Trio, winning_chances
from sleuth.clue.model.edition import KINDS
from sleuth.core.language import _

# The end is in sight once my best guess has the first chance, or a rival has the second to win on their next turn.
_MY_END, _THEIR_END = 0.1, 0.25
# To replace the first question, another must raise my chance to win by this factor. Less may be the sample's luck.
_CLEAR_GAIN = 1.05


@dataclass(frozen=True)
class Question:
    """A suspect, a weapon and a room to suggest, and the `reason` in a sentence or two."""

    cards: tuple[str, ...]
    reason: str


def best_questions(enquiry: Enquiry, race: Race, rooms: Sequence[str]) -> list[Question]:
    """A question for each room, best first. `race` is the game as it will stand after my turn."""
    trios = [enquiry.first_question(room) for room in rooms]
    if not (trios and race.rivals and _end_in_sight(race)):
        return [Question(trio, enquiry.purpose(trio)) for trio in trios]
    best = _tried(enquiry, race, [_variations(enquiry, race, trios[0], rooms)], overheard=True)
    # There is no time to try everything in the other rooms, but the drag is quick to try.
    others = [[trio, *_drags(enquiry, race, trio)] for trio in trios if trio[-1] != best[0][-1]]
    return [
        Question(trio, " ".join([enquiry.purpose(trio), *drag_note(race, trio)]))
        for trio in (*best, *_tried(enquiry, race, others, overheard=False))
    ]


def _end_in_sight(race: Race) -> bool:
    return max(race.findings.read_odds.envelopes.values()) >= _MY_END or max(race.next_turn.values()) >= _THEIR_END


def _tried(enquiry: Enquiry, race: Race, choices: Sequence[Sequence[Trio]], *, overheard: bool) -> list[Trio]:
    """The best of each list of questions. The first of a list stays unless another is clearly better."""
    allowed = [
        [trio for trio in trios if enquiry.usefulness(trio) >= enquiry.usefulness(trios[0])] for trios in choices
    ]
    if not (contested := [trio for trios in allowed if len(trios) > 1 for trio in trios]):
        return [trios[0] for trios in allowed]
    chance = dict.fromkeys((trios[0] for trios in allowed), 0.0)
    chance.update(zip(contested, winning_chances(race, contested, overheard=overheard).round(DIGITS), strict=True))
    for first, *_others in allowed:
        chance[first] *= _CLEAR_GAIN
    return [max(trios, key=chance.__getitem__) for trios in allowed]


def _variations(enquiry: Enquiry, race: Race, trio: Trio, rooms: Sequence[str]) -> list[Trio]:
    """The question, then those that differ from it by one card. On a board, the route has chosen the room."""
    found = [trio, *_drags(enquiry, race, trio)]
    for place, kind in enumerate(KINDS[:-1] if race.walking else KINDS):
        cards = [*enquiry.tests(kind)[:2], enquiry.cover(kind), *enquiry.decoys(kind)]
        found += [(*trio[:place], card, *trio[place + 1 :]) for card in cards]
    return [other for other in dict.fromkeys(found) if other[-1] in rooms]


def _drags(enquiry: Enquiry, race: Race, trio: Trio) -> list[Trio]:
    """The question with other suspects: one that moves no rival, and the pawn of each rival."""
    setup = race.findings.setup
    if not (race.walking and setup.pawns):
        return []
    theirs = [setup.pawns[setup.players.index(rival)] for rival in race.rivals]
    harmless = enquiry.cover("suspect", avoiding=theirs)
    return [(suspect, *trio[1:]) for suspect in (harmless, *theirs) if suspect != trio[0]]


def drag_note(race: Race, trio: Trio) -> list[str]:
    """A sentence, if the question pulls a rival who is close away from the likely scene."""
    if rival := race.hindered_by(trio[0], trio[-1]):
        return [_("It pulls {player}, who looks close, away from the room that they need.", player=rival)]
    return []
