"""The review as a page, and the end of a game: what to do next, and noting the hands."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sleuth.clue.deduction.paper import Paper
from sleuth.clue.model.entries import Has
from sleuth.clue.notebook import Notebook, findings_of
from sleuth.clue.review import story
from sleuth.clue.review.facts import Review, review
from sleuth.core.errors import SleuthError, located
from sleuth.core.game import transcript_of
from sleuth.core.language import N_, _
from sleuth.play import shelf
from sleuth.play.clue.card_questions import some_cards
from sleuth.play.clue.practice_game import SHELF_KEY, shown_deal
from sleuth.play.commands import Command
from sleuth.play.dialogue import Dialogue, Flow, Option, choose
from sleuth.play.view import Message, Page, Question

if TYPE_CHECKING:
    from sleuth.play.clue.play import CluePlay


def page_of(reviewed: Review) -> Page:
    """A review for either screen, which draws its chart after the sentences."""
    said = [Message(story.headline(reviewed), "urgent")]
    for section in story.sections(reviewed):
        said.append(Message(section.title, "strong"))
        for item in section.items:
            said.append(Message(item.text, item.tone, item.label))
            if item.note:
                said.append(Message(item.note, "quiet", " " * bool(item.label)))
    return Page("review", _("Review"), tuple(said), review=reviewed)


def last_game() -> Path:
    """The file of the game that was played last, at a table or in practice."""
    played = {}
    for key in ("clue", SHELF_KEY):
        with suppress(OSError, ValueError):
            if path := shelf.last_game(key):
                played[path] = path.stat().st_mtime_ns
    if not played:
        raise SleuthError(_("There is no last game to review. Name its file, or try `sleuth practice`."))
    return max(played, key=played.__getitem__)


def review_file(path: Path) -> Review:
    """The review of a saved game, with every hand if it was a practice that is over."""
    with located(path=path):
        notes = Notebook.load(path)
        return review(findings_of(notes), shown_deal(path, transcript_of(notes)))


class Reviewing:
    """The commands for looking back over one game."""

    def __init__(self, play: "CluePlay") -> None:
        self._play = play
        self._reviewed: tuple[object, Page] | None = None

    def commands(self) -> list[Command]:
        """The commands, in the order of `help`."""
        return [
            Command(N_("review"), N_("the story of the game"), lambda _rest: self.show()),
            Command(N_("hands"), N_("note everyone's cards at the end, to catch slips"), self._ask_for_hands),
        ]

    def show(self) -> None:
        """Open the review."""
        play = self._play
        play.enquiries.must_be_helping()
        asked = play.findings, play.language
        if not self._reviewed or self._reviewed[0] != asked:
            self._reviewed = asked, page_of(review(play.findings, play.shown_deal()))
        play.reply.page = self._reviewed[1]

    def what_next(self) -> Dialogue[str]:
        """The question that follows the end of a game. Its answers are commands."""
        options = [
            Option("review", _("Review the game"), value="review"),
            Option("rematch", _("Rematch"), value="rematch"),
        ]
        if not self._play.shown_deal() and self._hands_to_note():
            options.append(Option("hands", _("Note the hands"), value="hands"))
        question = Question("ending", _("What next?"), one_key=True)
        return Dialogue(partial(choose, question, options), self._play.run, pressing=True)

    def _hands_to_note(self) -> list[str]:
        """The players whose whole hand I haven't seen. One that was only deduced may rest on a slip."""
        setup = self._play.transcript.setup
        seen = Paper(setup, self._play.transcript.entries)
        return [
            player
            for player in setup.players
            if sum(bool(seen.proved(card, player)) for card in setup.edition.ids) < setup.capacity[player]
        ]

    def _ask_for_hands(self, _rest: str) -> None:
        if not self._play.at_screen:
            raise SleuthError(_("Give each hand as an entry, as in `Ben has Homer, Marge, Poisoned Donut`."))
        if not self._hands_to_note():
            raise SleuthError(_("Every hand is noted already."))
        self._play.start(Dialogue(self._hands, self._note_hands))

    def _hands(self) -> Flow[list[Has]]:
        setup, hands = self._play.transcript.setup, list[Has]()
        skip: Option[tuple[str, ...]] = Option((), _("not noted"), value=":none", default=True)
        for player in self._hands_to_note():
            question = Question("cards", _("The cards of {player}?", player=player), most=setup.capacity[player])
            if cards := (yield from some_cards(question, setup.edition, [skip])):
                hands.append(Has(player, cards))
        return hands

    def _note_hands(self, hands: list[Has]) -> None:
        play = self._play
        if not hands:
            play.reply.say(_("Nothing was recorded."), "warning")
            return
        play.record(*hands)
        # Hands that clash with an entry have started the repair, which looks for the slip.
        if not play.repair:
            play.reply.say(_("These cards agree with every entry."), "good")
