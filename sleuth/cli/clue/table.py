"""`sleuth play`: Clue's side of the prompt."""

from collections.abc import Sequence
from pathlib import Path

from sleuth.cli import output
from sleuth.cli.clue import guide, news, reports, seating, sheet
from sleuth.cli.clue.interview import Interview
from sleuth.cli.clue.repair import Repair, offer
from sleuth.cli.clue.words import echo
from sleuth.cli.table import shelf
from sleuth.cli.table.companion import Command, Companion
from sleuth.cli.table.keyboard import open_terminal
from sleuth.cli.table.terminal import Expected, completing
from sleuth.clue.model.edition import KINDS
from sleuth.clue.model.entries import Entry, Suggestion
from sleuth.clue.model.evidence import next_player, won
from sleuth.clue.model.setup import ENVELOPE
from sleuth.clue.notation.parser import ClueTranscript
from sleuth.clue.notation.phrases import Phrase
from sleuth.clue.notation.tokens import leading, pieces, tokens
from sleuth.clue.notation.writer import described, written
from sleuth.clue.notebook import Notebook
from sleuth.core.errors import Contradiction, NotationError
from sleuth.core.language import N_, _, percent
from sleuth.core.names import key, roster, whole_number
from sleuth.core.transcript import content, with_comment_of


def play(path: Path | None) -> int:
    terminal = open_terminal()
    session = shelf.open_game(
        Notebook,
        path,
        terminal,
        finished=lambda last: any(map(won, last.entries)),
        set_up=lambda last: seating.new_game(terminal, last),
    )
    return ClueTable(session, terminal).run()


class ClueTable(Companion[Notebook]):
    _repair: Repair | None = None
    _last_line = ""

    @property
    def repair(self) -> Repair | None:
        """The impossible game that waits to be mended, unless the file has moved on since."""
        return self._repair if self._repair and self._repair.saved is self.session.transcript else None

    @property
    def transcript(self) -> ClueTranscript:
        return self.repair.draft if self.repair else self.session.transcript

    def commands(self) -> list[Command]:
        return [
            Command(N_("show"), N_("the notebook"), lambda _rest: self._show(every_chance=False)),
            Command(N_("odds"), N_("every player's odds"), lambda _rest: self._show(every_chance=True)),
            Command(N_("why CARD [HOLDER]"), N_("explain a tick"), self._why),
            Command(N_("advise [ROLL or ROOMS]"), N_("my best move"), self._advise),
            Command(N_("if ENTRY"), N_("what would follow"), self._what_if),
            Command(N_("setup [LINE]"), N_("mend a hand, a size or the seating"), self._setup),
        ]

    def examples(self) -> list[tuple[str, str]]:
        setup = self.transcript.setup
        asker, refuter = (key(player) for player in setup.players[:2])
        cards = [guide.handle(setup.edition.of_kind(kind)[0], setup.edition) for kind in KINDS]
        return [
            (" ".join([asker, *cards, refuter]), _("who asked, 3 cards, who refuted")),
            (" ".join([asker, *cards, refuter, cards[0]]), _("and the card shown")),
            (" ".join([asker, *cards, str(Phrase.NOBODY)]), _("no refuter")),
            (" ".join([asker, str(Phrase.ACCUSES), *cards, str(Phrase.WRONG)]), _("an accusation")),
            (" ".join([asker, str(Phrase.HAS), cards[0]]), _("a card seen some other way")),
        ]

    def describe(self, entry: Entry, transcript: ClueTranscript) -> str:
        return described(entry, transcript.setup)

    def echo(self, entry: Entry, transcript: ClueTranscript) -> str:
        return echo(entry, transcript.setup)

    def status(self) -> str:
        if self.repair:
            return _("Impossible game: mend it as offered above")
        findings = self.session.game._findings
        setup, theory = findings.setup, findings.solutions(findings.odds, 1)[0]
        turn = ""
        if player := next_player(setup, findings.entries):
            turn = _("Your turn?") if player == setup.me else _("{player} to play?", player=player)
        odds = _("SOLVED") if theory.proved else "~" * (not findings.odds.deals) + percent(theory.probability)
        return " | ".join(filter(None, [turn, f"{odds} {', '.join(map(setup.edition.short_label, theory.cards))}"]))

    def expect(self, typed: str) -> Expected:
        return guide.expect(typed, self.transcript.setup, self.transcript.entries)

    def expect_after(self, command: Command, typed: str) -> Expected:
        setup = self.transcript.setup
        edition = setup.edition
        if command.run == self._what_if:
            return self.expect(typed)
        if command.run == self._advise:
            return Expected(_("your roll, or rooms"), guide.card_words(typed, edition, edition.of_kind("room")))
        if command.run == self._why and " " in typed:
            return Expected(_("holder"), completing(typed, [*setup.players, ENVELOPE]))
        if command.run == self._why:
            return Expected(_("card"), guide.card_words(typed, edition, edition.ids))
        return super().expect_after(command, typed)

    # Entries.

    def walk_through(self) -> None:
        repair = self.repair
        if repair and repair.new_entry:
            self.returned, self._repair = self._last_line, None
        elif repair:
            self._repair = offer(repair.saved, repair.draft, interactive=True)
        else:
            self._record(Interview(self.terminal, self.transcript).turn(), "")

    def enter(self, line: str) -> None:
        if self.repair and key(line) in self.repair.mends:
            self.change(self.repair.mends[key(line)])
            return
        transcript = self.session.transcript
        try:
            entry = transcript.read(line)
        except NotationError:
            asked = self.terminal.interactive and Interview(self.terminal, transcript).unanswered(content(line))
            if not asked:
                raise
            entry = asked
        self._record(entry, line)

    def _record(self, entry: Entry, line: str) -> None:
        self.drop_draft()
        transcript = self.session.transcript
        self._last_line = line or described(entry, transcript.setup)
        if isinstance(entry, Suggestion) and transcript.setup.me and any(not shown.card for shown in entry.refutations):
            try:
                after = Notebook._from(transcript.append(entry))
                entry = Interview(self.terminal, transcript).shown_cards(
                    entry, lambda card, player: after.proved(card, player) is not False
                )
            except Contradiction:
                pass  # Recording it starts the repair.
            except (KeyboardInterrupt, EOFError):
                output.say(_("Nothing was recorded."), "yellow")
                raise
        self.record(with_comment_of(line, written(entry, transcript.setup)))

    def announce(self, before: Notebook | None) -> None:
        self._repair = None
        news.tell(before._findings if before else None, self.session.game._findings)

    def impossible(self, draft: ClueTranscript, error: Contradiction) -> None:
        # On a pipe the next line is not an answer to this one, unless the file itself needs mending.
        if not self.terminal.interactive and self.game_if_possible():
            raise error
        self._repair = offer(self.session.transcript, draft, interactive=self.terminal.interactive)

    def drop_draft(self) -> bool:
        if not (repair := self.repair) or repair.draft is repair.saved:
            return False
        self._repair = None
        if repair.new_entry:
            output.say(_("Dropped: {entry}", entry=described(repair.draft.entries[-1], repair.draft.setup)), "yellow")
        else:
            output.say(_("Dropped. The game is as it was."), "yellow")
        return True

    # Commands.

    def _show(self, *, every_chance: bool) -> None:
        sheet.show(self.session.game._findings, every_chance=every_chance)

    def _why(self, rest: str) -> None:
        notes = self.session.game
        if not rest:
            raise NotationError(_("Name a card."))
        typed = tuple(token for token in tokens(rest) if token != ",")
        # The longest start that names a card is the card, unless that leaves a player's whole name inside it.
        cuts = [(text, " ".join(after)) for text, _found, after in leading(typed, notes._setup.edition.lexicon)]
        to_player = [cut for cut in cuts if roster(notes.players).exactly(cut[1])]
        card, holder = (to_player or cuts or [(rest, "")])[-1]
        reports.explanation(notes.why(card, holder or None))

    def _advise(self, rest: str) -> None:
        notes, typed = self.session.game, tokens(rest)
        roll = next((number for token in typed if (number := whole_number(token)) is not None), None)
        names = tuple(token for token in typed if whole_number(token) is None)
        one_name = "," in names or notes._setup.edition.lexicon.find(" ".join(names))
        rooms: Sequence[str] = pieces(names) if one_name else names
        reports.advice(self.session.transcript, notes.advise(rooms or None, roll))

    def _what_if(self, rest: str) -> None:
        notes = self.session.game
        supposed = notes.copy()
        try:
            entry = supposed.record(rest)
        except Contradiction as error:
            output.say(_("That can't happen. {cause}", cause=error.cause), "yellow")
            return
        output.say(_("If {entry}:", entry=echo(entry, notes._setup)), "italic")
        news.tell(notes._findings, supposed._findings)
        output.say(_("Nothing was recorded."), "italic")

    def _setup(self, rest: str) -> None:
        self.change(seating.mend(self.terminal, self.transcript, rest))
