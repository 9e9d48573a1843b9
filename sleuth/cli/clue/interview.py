"""Asking for a turn, or for the part of it that a line left out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sleuth.cli import output
from sleuth.cli.clue.guide import cards_guide
from sleuth.cli.table.terminal import Terminal, among
from sleuth.clue.advice.showing import card_to_show
from sleuth.clue.model.edition import KINDS, Kind
from sleuth.clue.model.entries import Accusation, Entry, Has, Refutation, Suggestion
from sleuth.clue.model.evidence import next_player
from sleuth.clue.model.setup import EVERYONE_REFUTES
from sleuth.clue.notation.parser import ClueTranscript
from sleuth.clue.notation.phrases import Phrase
from sleuth.clue.notation.writer import described, written
from sleuth.core.errors import NotationError
from sleuth.core.language import N_, _
from sleuth.core.names import whole_number

_WHICH = {"suspect": N_("Which suspect?"), "weapon": N_("Which weapon?"), "room": N_("Which room?")}


class Interview:
    def __init__(self, terminal: Terminal, transcript: ClueTranscript) -> None:
        self._terminal = terminal
        self._transcript = transcript
        self._setup = transcript.setup
        self._edition = transcript.setup.edition

    def turn(self) -> Entry:
        players, likely = self._setup.players, next_player(self._setup, self._transcript.entries)
        player = players[self._terminal.choose(_("Whose turn?"), players, players.index(likely) if likely else None)]
        actions: dict[str, Callable[[], Entry]] = {
            _("suggest"): lambda: self._answers(
                written(Suggestion(player, self._three(), ()), self._setup).split(";")[0]
            ),
            _("accuse"): lambda: Accusation(
                player, self._three(), self._terminal.confirm(_("Was it right?"), default=False)
            ),
            _("only move"): lambda: self._move(player),
            _("reveal a card"): lambda: Has(player, [self._card(_("Which card?"), self._edition.ids)]),
        }
        return list(actions.values())[self._terminal.choose(_("To do what?"), list(actions), 0)]()

    def _card(self, question: str, cards: Sequence[str], kind: Kind | None = None) -> str:
        """A card by its number in the list, or by any of its names."""

        def read(text: str) -> str:
            if (picked := whole_number(text)) and picked <= len(cards):
                return cards[picked - 1]
            return self._edition.find_of_kind(text, kind) if kind else self._edition.find(text)

        output.flow(f"{n} {self._edition.short_label(card)}" for n, card in enumerate(cards, 1))
        return self._terminal.ask(question, read, guide=cards_guide(self._edition, cards))

    def _of_kind(self, kind: Kind) -> str:
        return self._card(_(_WHICH[kind]), self._edition.of_kind(kind), kind)

    def _three(self) -> list[str]:
        return [self._of_kind(kind) for kind in KINDS]

    def _move(self, player: str) -> Entry:
        room = self._of_kind("room")

        def read(text: str) -> Entry:
            steps = f"moves {text} toward" if text else "moves to"
            return self._transcript.read(f"{player} {steps} {self._edition.written(room)}")

        return self._terminal.ask(_("How many steps toward it? (Enter if they got there)"), read)

    def unanswered(self, line: str) -> Entry | None:
        """Ask who refuted, if that is all that the line lacks."""
        try:
            entry = self._transcript.read(f"{line}; unseen")
        except NotationError:
            return None
        if not isinstance(entry, Suggestion) or entry.refutations:
            return None
        output.say(described(entry, self._setup).split(";")[0])
        return self._answers(line)

    def _answers(self, start: str) -> Entry:
        asked = self._transcript.read(f"{start}; unseen")
        assert isinstance(asked, Suggestion)
        options = [*self._setup.after(asked.player), str(Phrase.NOBODY), str(Phrase.UNSEEN)]
        if self._setup.me in options and (advice := self._advice(asked)):
            output.say(
                _("If it comes to you, show {card}: {reason}.", card=self._edition.label(advice[0]), reason=advice[1]),
                "bold",
            )
        output.flow(f"{n} {option}" for n, option in enumerate(options, 1))

        def read(text: str) -> Entry:
            answers = [
                options[n - 1] if (n := whole_number(word) or 0) in range(1, len(options) + 1) else ""
                for word in text.split()
            ]
            return self._transcript.read(f"{start}; {'; '.join(answers) if all(answers) else text}")

        several = EVERYONE_REFUTES in self._setup.rules
        return self._terminal.ask(
            _("Who refuted? Name them all.") if several else _("Who refuted?"), read, guide=among(options)
        )

    def _advice(self, entry: Suggestion) -> tuple[str, str] | None:
        return card_to_show(self._setup, self._transcript.entries, entry.player, entry.cards)

    def shown_cards(self, entry: Suggestion, may_hold: Callable[[str, str], bool]) -> Suggestion:
        """The round with the cards that I saw or showed: asked for, or filled in where only one is possible."""

        def shown(refutation: Refutation) -> Refutation:
            if refutation.card or self._setup.me not in (entry.player, refutation.player):
                return refutation
            cards = [card for card in entry.cards if may_hold(card, refutation.player)]
            if len(cards) == 1:
                return replace(refutation, card=cards[0])
            if not (cards and self._terminal.interactive):
                return refutation
            if refutation.player == self._setup.me and (advice := self._advice(entry)):
                output.say(_("Show {card}: {reason}.", card=self._edition.label(advice[0]), reason=advice[1]), "bold")
                options, default, question = cards, cards.index(advice[0]), _("Which did you show?")
            else:
                # All three are offered: what I saw is how an earlier slip comes to light.
                options, default = list(entry.cards), len(entry.cards)
                question = _("Which did {player} show?", player=refutation.player)
            names = [[self._edition.short_label(card), *self._edition.spellings(card)] for card in options]
            picked = self._terminal.choose(question, [*names, [_("not noted")]], default)
            return replace(refutation, card=[*options, None][picked])

        return replace(entry, refutations=[shown(refutation) for refutation in entry.refutations])
