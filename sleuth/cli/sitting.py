"""A sitting at either game: the screen that suits the terminal, and how it ends."""

import os
import sys
from collections.abc import Callable
from typing import Any

from sleuth.cli import output
from sleuth.cli.plain import PlainPrompt, Stream
from sleuth.core.errors import SleuthError
from sleuth.core.language import _
from sleuth.play.game import Play


def sit_down(make: Callable[[bool], Play[Any]], *, plain: bool) -> int:
    """Play until the player leaves, and give the exit code. `make` is told whether a person is at a screen."""
    at_screen = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    play = make(at_screen)
    if at_screen:
        sys.unraisablehook = _unless_ctrl_c
    if not at_screen or os.environ.get("TERM") in ("dumb", "unknown"):
        PlainPrompt(play, Stream(prompting=at_screen)).run()
    elif plain:
        from sleuth.cli.keyboard import Keyboard

        PlainPrompt(play, Keyboard(play.expect)).run()
    else:
        from sleuth.cli.screen.app import Screen

        Screen(play).run()
        if play.started and not play.file.unsaved:
            output.say(_("This game is saved in {path}", path=play.file.path))
    if not play.started:
        raise SleuthError(_("No game was started."))
    if not play.file.unsaved:
        return 0
    if play.file.rescue:
        output.refuse(_("`sleuth play` on the same file offers the copy kept in {path}", path=play.file.rescue))
    output.refuse(_("The game is not saved. Here is its text, to copy into a file:"))
    for line in play.file.transcript.lines:
        output.say(line)
    return 1


def _unless_ctrl_c(event: "sys.UnraisableHookArgs") -> None:
    """A Ctrl-C that lands inside the garbage collector can't be caught, and Python would print a traceback."""
    if event.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(event)
