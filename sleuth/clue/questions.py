"""The suggestion to make in each room, and what each room is worth."""

from dataclasses import dataclass

from sleuth.clue.edition import KINDS, Kind
from sleuth.clue.findings import Findings
from sleuth.i18n import _, all_of, any_of, percent

# Past this chance, asking about a kind again would teach less than keeping it out of the way.
_SETTLED = 0.97
# Beside 1 for testing the likeliest room: any suggestion, and one that no opponent can answer with the room.
_ANY_ROOM, _CLEAR_ROOM = 0.15, 0.25


@dataclass(frozen=True)
class Question:
    """A suspect, a weapon and a room to suggest."""

    cards: tuple[str, ...]
    reason: str


def _chances(findings: Findings, kind: Kind) -> dict[str, float]:
    return {card: findings.chance(findings.read_odds, card) for card in findings.setup.edition.of_kind(kind)}


def _best(findings: Findings, kind: Kind) -> str:
    chances = _chances(findings, kind)
    likeliest = max(chances, key=lambda card: round(chances[card], 9))
    own = [card for card in chances if card in findings.setup.hand]
    return own[0] if own and chances[likeliest] > _SETTLED else likeliest


def room_worth(findings: Findings) -> dict[str, float]:
    """How much a suggestion in each room would teach, roughly."""
    setup, chances = findings.setup, _chances(findings, "room")
    top = max(chances.values())
    opponents = [player for player in setup.players if player != setup.me]

    def worth(room: str) -> float:
        blocked = sum(findings.chance(findings.read_odds, room, player) for player in opponents)
        # An own room serves as well as the envelope's, and gives less away.
        tested = chances[room] / top if top <= _SETTLED else 0.01 * (room in setup.hand)
        return round(_ANY_ROOM + _CLEAR_ROOM * (1 - blocked) + tested, 9)

    return {room: worth(room) for room in chances}


def best_questions(findings: Findings, rooms: list[str]) -> list[Question]:
    pair = [_best(findings, kind) for kind in KINDS[:-1]]
    return [Question((*pair, room), _reason(findings, [*pair, room])) for room in rooms]


def _reason(findings: Findings, cards: list[str]) -> str:
    label = findings.setup.edition.short_label
    tested = [
        f"{label(card)} ({percent(findings.chance(findings.read_odds, card))})"
        for card in cards
        if findings.proved(card) is None
    ]
    own = [label(card) for card in cards if card in findings.setup.hand]
    if not tested:
        return _("It gives little away.")
    if own:
        return _(
            "It tests {cards}, by the estimated odds; nobody else can show {own}.",
            cards=all_of(tested),
            own=any_of(own),
        )
    return _("It tests {cards}, by the estimated odds.", cards=all_of(tested))
