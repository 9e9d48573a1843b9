"""One game that is open on the page, in however many browsers."""

import secrets
from collections import deque
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sleuth.core.errors import SleuthError
from sleuth.core.language import _, languages
from sleuth.play import shelf
from sleuth.play.commands import Command, Commands
from sleuth.play.game import Play
from sleuth.play.view import Depth, Message, View
from sleuth.web.taps import Action, Tap, Trail

_REMEMBERED_TAPS = 200
_ENQUIRIES = ("why", "advise", "odds", "rules", "review", "help")


def stamp_of(view: View) -> str:
    """What a tap must carry to be taken. It differs whenever the same tap would do something else."""
    settings = view.settings
    return f"{view.stamp}/{settings.level}-{settings.discreet:d}{settings.estimate:d}"


class Sitting:
    """It takes each tap once, and only from a page that shows the game as it is."""

    def __init__(self, play: Play[Any], place: Path) -> None:
        """`place` is the game's file or, until it has one, any path that stands for it."""
        self.play = play
        self.id = secrets.token_hex(6)
        play.commands = Commands([_confined(command) for command in play.commands])
        self._changes = 0
        self._view = play.view(Depth.TICKS)
        self._trail = Trail(shelf.kept_for(place, "taps"))
        self._taken = deque([self._trail.last_change, *(tap.id for tap in self._trail.taps)], _REMEMBERED_TAPS)
        self._retrace()

    @property
    def version(self) -> str:
        """It changes whenever there is something new to draw."""
        return f"{self.id}.{self._changes}"

    @property
    def path(self) -> Path | None:
        """The game's file, once it is set up."""
        return self._view.path

    @property
    def commands(self) -> set[str]:
        """The English names of the commands that are worth a button."""
        names = {command.english_name for command in self.play.commands}
        return names if self.play.overwritten else names - {"restore"}

    def _retrace(self) -> None:
        for tap in self._trail.taps:
            if tap.stamp == stamp_of(self._view) and tap.language in languages():
                self.play.speak(tap.language)
                self._view = self._apply(tap)

    def follow_file(self) -> None:
        """Take in whatever the terminal or an editor has written."""
        if view := self.play.refresh():
            self._view = view
            self._changes += 1

    def look(self, language: str, depth: Depth) -> View:
        """The game now, worked out at least this far."""
        if self._view.language != language or self._view.depth < depth:
            self.play.speak(language)
            self._view = self.play.view(depth)
        return self._view

    def take(self, tap: Tap) -> View:
        """Act on a tap. The odds that it changes are left for the next look, so that it is confirmed at once."""
        self.follow_file()
        before = self.look(tap.language, Depth.TICKS)
        if (tap.id and tap.id in self._taken) or (tap.action is Action.CLOSE and not before.page):
            return before
        if tap.stamp != stamp_of(before) and not _only_looks(tap):
            return self._too_late(tap)
        self._taken.append(tap.id)
        self._changes += 1
        after = self._view = self._apply(tap)
        if after.changed or after.path != before.path:
            self._trail.begin_after(tap)
            if after.path and after.path != before.path:
                self._trail = Trail(shelf.kept_for(after.path, "taps"))
            return after
        if after.stamp != before.stamp or tap.action is Action.ROLL:
            self._trail.add(tap)
        return self.look(tap.language, before.depth)

    def _too_late(self, tap: Tap) -> View:
        view = self.look(tap.language, Depth.WHOLE)
        if tap.action is Action.ADVANCE:  # Another page was quicker, and nobody tapped.
            return view
        notice = Message(_("The game had moved on, so that did nothing. This is how it stands now."), "warning")
        retype = tap.value if tap.action is Action.SEND else ""
        return replace(view, messages=(notice, *view.messages), refused=True, retype=retype, hide=False)

    def _apply(self, tap: Tap) -> View:
        play = self.play
        match tap.action:
            case Action.CHOOSE:
                return play.choose(tap.value)
            case Action.SEND | Action.ROLL:
                return play.send(tap.value)
            case Action.COMMAND:
                name, _space, arguments = tap.value.partition(" ")
                return play.command(name, arguments)
            case Action.BACK | Action.CLOSE:
                return play.back()
            case Action.ADVANCE:
                return play.advance()


def _only_looks(tap: Tap) -> bool:
    """Whether a tap is harmless from a stale page, as when a bot plays just before it."""
    return tap.action is Action.CLOSE or (tap.action is Action.COMMAND and tap.value.partition(" ")[0] in _ENQUIRIES)


def _confined(command: Command) -> Command:
    """A command as the page has it. Typed lines can run any, and must neither name a file nor stop the game."""
    match command.english_name:
        case "save":
            return replace(command, run=partial(_save_in_place, command))
        case "quit":
            return replace(command, run=_stay)
    return command


def _save_in_place(save: Command, path: str) -> None:
    if path:
        raise SleuthError(_("The page can't write to another file. Download the game to keep a copy."))
    save.run("")


def _stay(_rest: str) -> None:
    raise SleuthError(_("To leave, just close the page."))
