"""The suggestion to make in each room, and what each room is worth."""

from dataclasses import dataclass

from sleuth.clue.deduction.findings import Findings
from sleuth.clue.model.edition import KINDS, Kind
from sleuth.core.language import _, all_of, any_of, percent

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
    if chances[likeliest] <= _SETTLED:
        return likeliest
    setup = findings.setup
    harmless = [*(card for card in chances if card in setup.hand), likeliest]
    # Naming my own pawn drags no rival into a room.
    my_pawn = dict(zip(setup.players, setup.pawns, strict=False)).get(setup.me or "")
    return my_pawn if my_pawn in harmless and my_pawn else harmless[0]


def room_worth(findings: Findings, *, must_walk: bool) -> dict[str, float]:
    """What a visit to each room is worth, roughly. If I `must_walk` to the scene to accuse, it never loses its pull."""
    setup, chances = findings.setup, _chances(findings, "room")
    top = max(chances.values())
    opponents = [player for player in setup.players if player != setup.me]

    def worth(room: str) -> float:
        blocked = sum(findings.chance(findings.read_odds, room, player) for player in opponents)
        # Once the room is settled, an own one serves as well for asking, and gives less away.
        tested = chances[room] / top if must_walk or top <= _SETTLED else 0.01 * (room in setup.hand)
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
