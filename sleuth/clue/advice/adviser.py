"""The best move now: what to suggest, where to go and whether to accuse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sleuth.clue.advice.questions import Question, best_questions, room_worth
from sleuth.clue.advice.route import Route, choose_route, reach
from sleuth.clue.deduction.findings import Findings, Solution
from sleuth.clue.model.board import Whereabouts, whereabouts
from sleuth.clue.model.entries import Suggestion
from sleuth.clue.model.evidence import out_of_game, won
from sleuth.clue.model.setup import ACCUSE_ANYWHERE, Setup
from sleuth.core.language import _, all_of, percent

# The estimated chance at which accusing beats waiting a round.
_GAMBLE = 0.8
# Where I must walk back to accuse, waiting costs more with each rival beyond two.
_CROWD, _BOLDEST = 0.1, 0.5


@dataclass(frozen=True)
class Advice:
    """The best move now.

    `suggestions` has one question for each room open to me, best first. `solution` is the likeliest envelope by
    the plain odds. `accuse` is three cards if accusing now is legal and advised, and `reason` says why or why not.
    If they aren't proved, `gamble` is their estimated chance. `reach` is the chance to get to each room.
    """

    suggestions: list[Question]
    solution: Solution
    accuse: tuple[str, ...] | None
    gamble: float | None
    reason: str
    route: Route | None
    reach: Mapping[str, float]
    warnings: list[str]

    def report(self) -> dict[str, Any]:
        """The dict that `advise --json` prints."""

        def plain(part: Question | Solution) -> dict[str, Any]:
            return vars(part) | {"cards": list(part.cards)}

        return vars(self) | {
            "suggestions": list(map(plain, self.suggestions)),
            "solution": plain(self.solution),
            "accuse": self.accuse and list(self.accuse),
            "route": self.route and dict(vars(self.route)),
        }


def advise(findings: Findings, rooms: Sequence[str] | None, roll: int | None) -> Advice:
    setup, edition = findings.setup, findings.setup.edition
    pawn = whereabouts(setup, findings.entries, setup.me) if setup.me else Whereabouts(None, dragged=False)
    chances = reach(edition, pawn.place, roll)
    in_reach = [room for room, chance in chances.items() if chance] if rooms is None and roll and chances else rooms
    theory = findings.solutions(findings.read_odds, 1)[0]
    must_walk = ACCUSE_ANYWHERE not in setup.rules and set(rooms or ()) != set(edition.of_kind("room"))
    rivals = len(setup.players) - 1
    bar = max(_BOLDEST, _GAMBLE - _CROWD * max(0, rivals - 2)) if must_walk else _GAMBLE
    ready, scene = theory.proved or theory.probability >= bar, theory.cards[-1]
    here = ACCUSE_ANYWHERE in setup.rules or (rooms is None and scene == pawn.place)
    legal = here or scene in (in_reach or ())
    # A suggestion costs nothing, so a gamble waits for it, unless the pawn must leave the room first.
    must_leave = here and ACCUSE_ANYWHERE not in setup.rules and not pawn.dragged
    last_chance = theory.proved or must_leave or _just_asked(findings) or in_reach == []
    idle = _why_idle(findings)
    accuse = theory.cards if ready and legal and last_chance and not idle else None
    worth, route = room_worth(findings, must_walk=must_walk), None
    if not idle and not (accuse and here):
        final = ready and ACCUSE_ANYWHERE not in setup.rules
        route = choose_route(edition, {scene: 1.0} if final else worth, pawn, rooms, roll, final=final)
    open_rooms = [room for room in worth if in_reach is None or room in in_reach]
    return Advice(
        suggestions=best_questions(findings, sorted(open_rooms, key=lambda room: -worth[room])),
        solution=findings.solutions(findings.odds, 1)[0],
        accuse=accuse,
        gamble=theory.probability if accuse and not theory.proved else None,
        reason=idle or _verdict(setup, theory, ready=ready, legal=legal, now=bool(accuse)),
        route=route,
        reach=chances,
        warnings=[] if idle else _close_rivals(findings),
    )


def _just_asked(findings: Findings) -> bool:
    return any(isinstance(entry, Suggestion) and entry.player == findings.setup.me for entry in findings.entries[-1:])


def _why_idle(findings: Findings) -> str | None:
    if any(map(won, findings.entries)):
        return _("The game is over.")
    if findings.setup.me is None:
        return _("An onlooker can't accuse.")
    return _("You are out, and only refute now.") if findings.setup.me in out_of_game(findings.entries) else None


def _verdict(setup: Setup, theory: Solution, *, ready: bool, legal: bool, now: bool) -> str:
    cards, odds = all_of(setup.edition.labels(theory.cards)), percent(theory.probability)
    if not ready:
        return _("Don't accuse yet: the best guess, {cards}, is an estimated {odds}.", cards=cards, odds=odds)
    if not legal:
        room = setup.edition.label(theory.cards[-1])
        if theory.proved:
            return _("The case is solved, but you must stand in {room} to accuse.", room=room)
        return _(
            "{cards} is an estimated {odds}, but you must stand in {room} to accuse.", cards=cards, odds=odds, room=room
        )
    if not now:
        return _("Suggest first, then ask again: {cards} is an estimated {odds}.", cards=cards, odds=odds)
    if theory.proved:
        return _("Accuse {cards}: it is proved.", cards=cards)
    return _("A gamble: accuse {cards}. It is not proved, but an estimated {odds}.", cards=cards, odds=odds)


def _close_rivals(findings: Findings) -> list[str]:
    """A warning for each opponent who may be about to accuse."""
    setup, warnings = findings.setup, {}
    rivals = set(setup.players) - {setup.me, *out_of_game(findings.entries)}
    for number, entry in enumerate(findings.entries, 1):
        if not isinstance(entry, Suggestion) or entry.player not in rivals:
            continue
        values = {"player": entry.player, "number": number}
        if not entry.refutations and not entry.unseen:
            warnings[entry.player] = _(
                "{player} looks close: nobody refuted their suggestion in entry {number}.", **values
            )
        elif sum(findings.proved(card) is True for card in entry.cards) >= 2:
            warnings[entry.player] = _(
                "{player} looks close: they named two of the envelope's cards in entry {number}.", **values
            )
    return list(warnings.values())
