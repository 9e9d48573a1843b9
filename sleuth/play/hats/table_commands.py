"""The hat game's own commands: the circle, advice, hints, accidents and options."""

from functools import partial
from typing import TYPE_CHECKING

from sleuth.core.errors import NotationError, SleuthError
from sleuth.core.language import N_, _
from sleuth.hats import Hint, Mix, Swap
from sleuth.hats.circle import merged, player_at
from sleuth.hats.model.entries import HINT_LEVELS
from sleuth.hats.model.textures import vocabulary
from sleuth.hats.notation.parser import read_accident
from sleuth.play.commands import Command
from sleuth.play.completion import Expected, among, completing
from sleuth.play.dialogue import Dialogue, Flow, Option, ask, choose
from sleuth.play.hats import setup_questions, wording
from sleuth.play.view import Choice, Message, Page, Question

if TYPE_CHECKING:
    from sleuth.play.hats.play import HatPlay


class TableCommands:
    """The commands of one game. `hint` is the last one given since the game changed."""

    def __init__(self, play: "HatPlay") -> None:
        self._play = play
        self.hint: Hint | None = None

    def commands(self) -> list[Command]:
        """The commands, in the order of `help`."""
        return [
            Command(N_("show"), N_("draw the circle"), self._show),
            Command(N_("odds"), N_("every hat's chances"), self._odds),
            Command(N_("advise"), N_("what to do next"), self._advise),
            Command(N_("hint [PLAYER]"), N_("a nudge for a child"), self._hint, guide=self._expect_player),
            Command(N_("skip"), N_("go to the next player"), self._skip),
            Command(N_("swap A B"), N_("two hats changed places"), partial(self._accident, Swap)),
            Command(N_("mix A B..."), N_("hats got mixed up"), partial(self._accident, Mix)),
            Command(N_("merge OLD = NEW"), N_("two words, one texture"), self._merge, guide=self._expect_texture),
            Command(N_("setup [LINE]"), N_("textures, hints and a close game"), self._setup),
            Command(N_("rules"), N_("a reminder of the rules"), self._rules),
        ]

    def _must_be_helping(self) -> None:
        if not self._play.helping:
            raise SleuthError(_("That is hidden at this level of help. `level` changes it."))

    def _show(self, _rest: str) -> None:
        play = self._play
        ring = play.ring(veiled=False)
        play.reply.page = Page("sheet", _("The circle"), tuple(wording.winners(play.circle)), ring)

    def _odds(self, _rest: str) -> None:
        self._must_be_helping()
        if self._play.circle.over:
            self._show("")
        else:
            self._play.reply.page = Page("sheet", _("Odds"), notebook=self._play.ring(veiled=False), every_chance=True)

    def _advise(self, _rest: str) -> None:
        self._must_be_helping()
        circle = self._play.circle
        self._play.reply.say(wording.advice_text(circle.advise(), circle), "strong")

    def _rules(self, _rest: str) -> None:
        self._play.reply.page = Page("rules", _("Rules"), tuple(Message(_(rule), label="·") for rule in wording.RULES))

    def _skip(self, _rest: str) -> None:
        play, circle = self._play, self._play.circle
        play.instead = play.transcript.setup.after(player_at(circle, play.instead))
        self.hint = None
        if play.at_screen:
            play.drop_question()
            return
        play.reply.say(_("{player} to lift", player=play.instead))
        if play.instead == circle.me != circle.turn:
            self._advise("")

    # Hints.

    def _hints_in_steps(self, player: str) -> list[Hint]:
        """A player's hints from their own level on, each plainer than the last."""
        circle = self._play.circle
        start = circle.hints.get(player)
        if not (start or self._play.at_screen):
            return [circle.hint(player)]
        hints = [circle.hint(player, level=level) for level in HINT_LEVELS[HINT_LEVELS.index(start or "side") :]]
        sizes = [len(hint.places) for hint in hints]
        return [hint for n, hint in enumerate(hints) if hint.places and sizes[n] not in sizes[:n]] or hints[:1]

    def _hint(self, rest: str) -> None:
        play = self._play
        player = player_at(play.circle, rest or play.instead)
        hints = self._hints_in_steps(player)
        given = self.hint or play.standing_hint()
        step = min(hints.index(given) + 1, len(hints) - 1) if given in hints else 0
        self.hint = hints[step]
        play.reply.say(wording.hint_text(self.hint), "strong")
        if step + 1 < len(hints):
            play.reply.say(_("Ask again for a plainer hint."), "quiet")

    def _expect_player(self, typed: str) -> Expected:
        return among(self._play.transcript.setup.players, _("hint [PLAYER]"))(typed)

    # Accidents, merges and options.

    def _accident(self, kind: type[Swap | Mix], rest: str) -> None:
        play = self._play
        if rest or not play.at_screen:
            play.record(read_accident(kind, rest, play.transcript.setup))
        else:
            play.start(Dialogue(partial(self._ask_accident, kind), play.record))

    def _ask_accident(self, kind: type[Swap | Mix]) -> Flow[Swap | Mix]:
        circle, setup = self._play.circle, self._play.transcript.setup
        picks = tuple(Choice(str(place), str(place), group="place") for place in circle.places)
        question = Question("accident", _("Which hats?"), picks=picks, least=2, most=2 if kind is Swap else len(picks))
        read = partial(read_accident, kind, setup=setup)
        if kind is Swap:
            return (yield from ask(question, read))
        every: Option[Swap | Mix] = Option(Mix(circle.places), _("All of them"), value="all")
        accident = yield from choose(question, [every], read)
        if not (isinstance(accident, Mix) and len(accident.places) == 2):
            return accident
        options: list[Option[Swap | Mix]] = [
            Option(Swap(*accident.places), _("They changed places"), value="swapped"),
            Option(accident, _("Nobody knows which went where"), value="mixed"),
        ]
        return (yield from choose(Question("swapped", _("What happened?"), one_key=True), options))

    def _merge(self, rest: str) -> None:
        play, transcript = self._play, self._play.transcript

        def read(text: str) -> setup_questions.HatTranscript:
            words = text.replace(",", "=").split("=") if "=" in text or "," in text else text.split()
            if len(words) != 2:
                raise NotationError(_("Name two textures, as in `merge rough = sandpaper`."))
            return merged(transcript, *words)

        picks = tuple(Choice(name, name) for name in self._textures())
        if rest or not play.at_screen or len(picks) < 2:
            play.change(read(rest))
            return
        question = Question("merge", _("Which two words are one texture?"), picks=picks, least=2, most=2)
        play.start(Dialogue(lambda: ask(question, read, self._expect_texture), play.change))

    def _textures(self) -> list[str]:
        return vocabulary(self._play.transcript.setup, self._play.transcript.entries).names()

    def _expect_texture(self, typed: str) -> Expected:
        return Expected(_("merge OLD = NEW"), completing(typed, self._textures()))

    def _setup(self, rest: str) -> None:
        play, transcript = self._play, self._play.transcript
        if rest or not play.at_screen:
            play.change(setup_questions.with_line(transcript, rest))
        else:
            play.start(Dialogue(lambda: setup_questions.with_options(transcript, _("Options"), _("Done")), play.change))
