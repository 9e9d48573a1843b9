"""A sitting at either game: the screen that suits the terminal, and how it ends."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
    with _closing(play):
        _run(play, plain=plain)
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


def _run(play: Play[Any], *, plain: bool) -> None:
    if play.at_screen:
        sys.unraisablehook = _unless_ctrl_c
    if not play.at_screen or os.environ.get("TERM") in ("dumb", "unknown"):
        PlainPrompt(play, Stream(prompting=play.at_screen)).run()
    elif plain:
        from sleuth.cli.keyboard import Keyboard

        PlainPrompt(play, Keyboard(play.expect)).run()
    else:
        from sleuth.cli.screen.app import Screen

        Screen(play).run()
        if play.closed and play.started and not play.file.unsaved:
            output.say(_("This game is saved in {path}", path=play.file.path))


@contextmanager
def _closing(play: Play[Any]) -> Iterator[None]:
    """However the block ends, by a hang-up too, the game's file gets a last look."""

    def leave(number: int, _frame: object) -> None:
        raise SystemExit(128 + number)

    endings = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = {ending: signal.signal(ending, leave) for ending in endings}
    try:
        yield
    finally:
        # A closing terminal may hang up twice.
        for ending in endings:
            signal.signal(ending, signal.SIG_IGN)
        if not play.closed:
            play.close()
        for ending, handler in before.items():
            signal.signal(ending, handler)


def _unless_ctrl_c(event: "sys.UnraisableHookArgs") -> None:
    """A Ctrl-C that lands inside the garbage collector can't be caught, and Python would print a traceback."""
    if event.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(event)
