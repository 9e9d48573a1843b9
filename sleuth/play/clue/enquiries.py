"""Clue's own commands: what a player can ask of the notebook, and how much help they want."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from sleuth.clue.deduction import hints
from sleuth.clue.model.reminder import reminder
from sleuth.clue.model.setup import ENVELOPE, pile_word
from sleuth.clue.notation.loose import Sure
from sleuth.clue.notation.tokens import leading, pieces, tokens
from sleuth.clue.notation.two_meanings import clarified
from sleuth.clue.notebook import findings_of
from sleuth.core.errors import Contradiction, NotationError, SleuthError
from sleuth.core.language import N_, _, ngettext
from sleuth.core.names import roster, whole_number
from sleuth.play.clue import completion, news, pages, wording
from sleuth.play.commands import Command
from sleuth.play.completion import Expected, completing
from sleuth.play.settings import Level
from sleuth.play.view import Message, Page

if TYPE_CHECKING:
    from sleuth.play.clue.play import CluePlay


class Enquiries:
    """The commands of one game."""

    def __init__(self, play: "CluePlay") -> None:
        self._play = play
        self._hints_given = 0
        self._cells_told: set[hints.Cell] = set()

    def commands(self) -> list[Command]:
        """The commands, in the order of `help`."""
        play = self._play
        return [
            Command(N_("show"), N_("the notebook"), lambda _rest: self._show(every_chance=False)),
            Command(N_("odds"), N_("every player's odds"), lambda _rest: self._show(every_chance=True)),
            Command(N_("estimate"), N_("switch between exact and estimated odds"), self._switch_odds),
            Command(N_("why CARD [HOLDER]"), N_("explain a tick"), self._why, guide=self._expect_cell),
            Command(N_("advise [ROLL or ROOMS]"), N_("my best move"), self._advise, guide=self._expect_room),
            Command(N_("if ENTRY"), N_("what would follow"), self._what_if, guide=play.expect_entry),
            Command(N_("hint"), N_("a step toward the next deduction"), self._hint),
            Command(N_("rules"), N_("a reminder of the rules"), self._rules),
            Command(N_("setup [LINE]"), N_("mend the setup, or set pawns and house rules"), play.mend_setup),
        ]

    def _open(self, topic: str, title: str, messages: Iterable[Message]) -> None:
        self._play.reply.page = Page(topic, title, tuple(messages))

    def must_be_helping(self) -> None:
        """Refuse what the level of help hides."""
        if not self._play.helping:
            raise SleuthError(_("That is hidden at this level of help. `level` changes it."))

    def _show(self, *, every_chance: bool) -> None:
        if every_chance:
            self.must_be_helping()
        self._play.reply.page = Page("sheet", _("Notebook"), notebook=self._play.sheet(), every_chance=every_chance)

    def _switch_odds(self, _rest: str) -> None:
        play = self._play
        self.must_be_helping()
        play.adopt(replace(play.settings, estimate=not play.settings.estimate))
        if play.settings.estimate:
            play.reply.say(_("Estimate: these odds also weigh what people ask and show."))
        else:
            play.reply.say(_("Plain odds: every deal that fits your notes counts the same."))

    def _why(self, rest: str) -> None:
        play = self._play
        notes, setup = play.file.game, play.findings.setup
        if not rest:
            raise NotationError(_("Name a card."))
        typed = tuple(token for token in tokens(clarified(setup.edition, rest, play.at_screen)) if token != ",")
        if len(typed) > 1 and roster(notes.players).exactly(typed[0]) and not setup.edition.lexicon.find(typed[0]):
            typed = (*typed[1:], typed[0])
        # The longest start that names a card is the card, unless that leaves a player's whole name inside it.
        cuts = [(text, " ".join(after)) for text, _found, after in leading(typed, setup.edition.lexicon)]
        to_player = [cut for cut in cuts if roster(notes.players).exactly(cut[1])]
        card, holder = (to_player or cuts or [(rest, "")])[-1]
        why = notes.why(card, holder or None)
        if play.ticks(notes).proved(why.card, why.holder) is None:
            self.must_be_helping()
        self._open("why", setup.edition.label(why.card), pages.explanation(why))

    def _expect_cell(self, typed: str) -> Expected:
        setup = self._play.transcript.setup
        if " " in typed:
            return Expected(_("holder"), completing(typed, [*setup.players, pile_word(ENVELOPE)]))
        return Expected(_("card"), completion.card_words(typed, setup.edition, setup.edition.ids))

    def _advise(self, rest: str) -> None:
        play, typed = self._play, tokens(rest)
        self.must_be_helping()
        roll = next((number for token in typed if (number := whole_number(token)) is not None), None)
        names = tuple(token for token in typed if whole_number(token) is None)
        one_name = "," in names or play.findings.setup.edition.lexicon.find(" ".join(names))
        rooms: Sequence[str] = pieces(names) if one_name else names
        advised = play.file.game.advise(rooms or None, roll) if typed else play.advice()
        self._open("advice", _("Advice"), pages.advice(play.findings, advised))

    def _expect_room(self, typed: str) -> Expected:
        edition = self._play.transcript.setup.edition
        return Expected(_("your roll, or rooms"), completion.card_words(typed, edition, edition.of_kind("room")))

    def _what_if(self, rest: str) -> None:
        play = self._play
        self.must_be_helping()
        before, supposed = play.findings, play.file.game.copy()
        outcome = play.understand(rest, play.file.transcript)
        try:
            entry = supposed.record(outcome.entry if isinstance(outcome, Sure) else rest)
        except Contradiction as error:
            self._open("if", rest, [Message(_("That can't happen. {cause}", cause=error.cause), "warning")])
            return
        after = findings_of(supposed)
        opening = Message(_("If {entry}:", entry=wording.echo(entry, before.setup, before.entries)))
        closing = Message(_("Nothing was recorded."), "quiet")
        self._open("if", _("What if"), [opening, *news.difference(before, after), *news.solved(after), closing])

    def _rules(self, _rest: str) -> None:
        self._open("rules", _("Rules"), (Message(rule, label="·") for rule in reminder(self._play.transcript.setup)))

    # Hints.

    def _to_deduce(self) -> list[hints.Cell]:
        return [cell for cell in hints.beyond_paper(self._play.findings) if cell not in self._cells_told]

    def nudge(self) -> Message | None:
        """At the level of hints, word that there is something to deduce."""
        if self._play.settings.level is not Level.HINTS or not (cells := self._to_deduce()):
            return None
        text = ngettext(
            "There is {n} thing to deduce. `hint` helps.", "There are {n} things to deduce. `hint` helps.", len(cells)
        )
        return Message(text, "good")

    def forget_hint(self) -> None:
        """Start the next hint from its first step."""
        self._hints_given = 0

    def _hint(self, _rest: str) -> None:
        if self._play.settings.level is Level.NOTES:
            self.must_be_helping()
        if not (cells := self._to_deduce()):
            self._play.reply.say(_("There is nothing more to deduce yet."))
            return
        hint = hints.hint(self._play.findings, cells[0])
        steps = [Message(hint.where), Message(hint.first_step), Message(hint.answer, "good")]
        self._hints_given += 1
        said = steps[: self._hints_given]
        if len(said) < len(steps):
            said.append(Message(_("`hint` again says more."), "quiet"))
        else:
            said += pages.explanation(hint.explanation)
            self._cells_told.add(cells[0])
            self.forget_hint()
        self._open("hint", _("Hint"), said)
