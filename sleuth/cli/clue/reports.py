"""Explanations, diagnoses and advice on the screen."""

from collections.abc import Iterable

from sleuth.cli import output
from sleuth.cli.clue.words import labelled
from sleuth.clue.advice.adviser import Advice
from sleuth.clue.advice.showing import shown_by_me
from sleuth.clue.deduction.explain import Explanation
from sleuth.clue.deduction.slips import Diagnosis
from sleuth.clue.model.setup import Setup
from sleuth.clue.notation.parser import ClueTranscript
from sleuth.clue.notation.writer import described
from sleuth.core.language import _, any_of, cite, percent


def explanation(why: Explanation) -> None:
    output.columns((output.glyph("·", "-"), step) for step in why.steps)


def _entries(transcript: ClueTranscript, numbers: Iterable[int]) -> None:
    output.columns((f"{n}.", described(transcript.entries[n - 1], transcript.setup)) for n in numbers)


def clash(transcript: ClueTranscript, diagnosis: Diagnosis) -> None:
    """What clashes, and which entries may be the slip."""
    output.say(
        _("These can't all be true with the setup:") if diagnosis.conflict else _("The setup is impossible."),
        "bold red",
    )
    _entries(transcript, diagnosis.conflict)
    # On a narrow screen, the steps would push the entries off it.
    if diagnosis.steps and output.console().width >= 60:
        output.say(" ".join(diagnosis.steps), "dim")
    labelled(_("Could alone be the slip, likeliest first"), map(str, diagnosis.doubtful), "bold")
    if diagnosis.fewest:
        output.say(
            _("No one entry explains it. The fewest that would: {entries}.", entries=cite(diagnosis.fewest)), "bold"
        )
        _entries(transcript, (n for n in diagnosis.fewest if n not in diagnosis.conflict))


def other_causes(setup: Setup, diagnosis: Diagnosis) -> None:
    causes = [fix.description for fix in diagnosis.setup if fix.kind in ("seating", "sizes")]
    causes += [f"`{described(entry, setup)}`" for entry in diagnosis.forgot]
    cards = [fix.description for fix in diagnosis.setup if fix.kind not in ("seating", "sizes")]
    causes += cards[:3] + ([_("Another card in place of these")] if cards[3:] else [])
    if causes:
        output.say(_("Any one of these would also mend it:"), "bold")
        output.columns(("-", cause) for cause in causes)


def advice(transcript: ClueTranscript, advised: Advice) -> None:
    edition = transcript.setup.edition
    for warning in advised.warnings:
        output.say(warning, "yellow")
    output.say(advised.reason, "bold reverse" if advised.accuse else "")
    if advised.route:
        output.say(advised.route.reason, "bold")
    if advised.solution.proved:
        return
    if advised.suggestions:
        heading_for = advised.route and advised.route.room
        first, *others = sorted(advised.suggestions, key=lambda question: question.cards[-1] != heading_for)
        output.say(_("Suggest {cards}.", cards=", ".join(edition.labels(first.cards))), "bold")
        output.say(first.reason)
        rooms: dict[str, list[str]] = {}
        for question in others:
            *pair, room = map(edition.short_label, question.cards)
            rooms.setdefault(", ".join(pair), []).append(room)
        for names, places in rooms.items():
            output.say(_("In {rooms}: {cards}", rooms=any_of(places), cards=names))
    chances = sorted(((chance, room) for room, chance in advised.reach.items() if chance), key=lambda pair: -pair[0])
    reach = (f"{edition.short_label(room)} {percent(chance, proved=True)}" for chance, room in chances)
    # Once the dice are thrown, the suggestions above already list the rooms in reach.
    if advised.route and advised.route.how not in ("enter", "toward"):
        labelled(_("In reach of the dice"), reach, "dim")
    seen = shown_by_me(transcript.setup, transcript.entries)
    views = [f"{player} ({', '.join(map(edition.short_label, cards))})" for player, cards in seen.items() if cards]
    labelled(_("Seen of your hand"), views, "dim")
