"""The commands that choose how much a screen shows."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sleuth.core.language import N_, _, in_every_language
from sleuth.play.commands import Command
from sleuth.play.completion import Expected, among
from sleuth.play.dialogue import Dialogue, Flow, Option, choose
from sleuth.play.settings import Level
from sleuth.play.view import Question

if TYPE_CHECKING:
    from sleuth.play.game import Play

_LEVELS = {
    Level.NOTES: (N_("Notes"), N_("only what you saw, like paper")),
    Level.HINTS: (N_("Hints"), N_("a nudge when there is something to deduce")),
    Level.FULL: (N_("Full"), N_("every deduction, the odds and advice")),
}


class Showing:
    """The level of help, and the secrets that are kept from the neighbours."""

    def __init__(self, play: "Play[Any]") -> None:
        self._play = play

    def commands(self) -> list[Command]:
        """The commands, in the order of `help`."""
        return [
            Command(N_("level [LEVEL]"), N_("how much help: notes, hints or full"), self._level, guide=_expect_level),
            Command(N_("hide"), N_("blank the screen"), self._hide, anytime=True),
            Command(N_("discreet"), N_("keep my secrets off the screen, or stop"), self._discreet, anytime=True),
            Command(N_("peek"), N_("show my secrets, or veil them again"), self._peek, anytime=True),
        ]

    def _level(self, rest: str) -> None:
        play = self._play

        def option(level: Level) -> Option[Level]:
            name, gives = _LEVELS[level]
            label, in_use = f"{_(name)} ({_(gives)})", level is play.settings.level
            return Option(level, label, names=in_every_language(name), value=level, default=in_use)

        def flow() -> Flow[Level]:
            return choose(Question("level", _("How much help?")), list(map(option, _LEVELS)))

        def adopt(level: Level) -> None:
            play.adopt(replace(play.settings, level=level))
            play.reply.say(_("Help: {level}.", level=_(_LEVELS[level][1])))

        dialogue = Dialogue(flow, adopt)
        if dialogue.ask and (rest or not play.at_screen):
            dialogue.answer(dialogue.ask.read(rest))
        play.start(dialogue)

    def _hide(self, _rest: str) -> None:
        self._play.reply.hide = True

    def _discreet(self, _rest: str) -> None:
        play = self._play
        play.adopt(replace(play.settings, discreet=not play.settings.discreet))
        if play.settings.discreet:
            play.reply.say(_("Discreet: only what everyone saw is shown. `peek` shows the rest."))
        else:
            play.reply.say(_("Everything is shown."))

    def _peek(self, _rest: str) -> None:
        self._play.peeking = not self._play.peeking
        self._play.ask_again()


def _expect_level(typed: str) -> Expected:
    return among([_(name).lower() for name, _gives in _LEVELS.values()])(typed)
