"""Taking a file up, saving it, starting again and leaving."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sleuth.core import storage
from sleuth.core.errors import SleuthError
from sleuth.core.game import G
from sleuth.core.language import N_, _
from sleuth.play import shelf
from sleuth.play.commands import Command
from sleuth.play.dialogue import Dialogue
from sleuth.play.game_file import AnyTranscript, GameFile, rescue_path
from sleuth.play.opening import Opened
from sleuth.play.reply import Reply
from sleuth.play.view import Message, Page

if TYPE_CHECKING:
    from sleuth.play.game import Play


def take_up(play: "Play[G]", opened: Opened) -> GameFile[G]:
    """The file of a game just opened, saved if need be, and remembered as the last game."""
    reply = play.reply
    file = GameFile(play.kind, opened.path or shelf.new_path(play.name), opened.transcript, opened.on_disk)
    file.rescue = opened.rescued_from
    if not opened.rescued_from and storage.exists(copy := rescue_path(file.path)):
        _shelve(copy, file, reply, for_good=play.at_screen)
    if opened.differs:
        file.save_anew()
    shelf.remember_game(play.shelf_key, file.path)
    _tell_where(file, reply)
    return file


def _shelve(copy: Path, file: GameFile[G], reply: Reply, *, for_good: bool) -> None:
    """A rescue copy that was turned down becomes a game of its own, so that it is neither lost nor offered again."""
    with suppress(OSError, SleuthError):
        if storage.read(copy, quietly=True) == str(file.transcript):
            copy.unlink()
            return
        if for_good:
            copy = copy.rename(shelf.new_path(file.transcript.notation.game))
        reply.say(_("A copy that sleuth once couldn't save is kept in {path}", path=copy), "warning")


def warn_if_unsaved(file: GameFile[G], reply: Reply) -> None:
    """Say so if the file doesn't hold the game, and where the game then is."""
    if not file.unsaved:
        return
    reply.say(str(file.unsaved), "error")
    if file.rescue:
        reply.say(_("A copy is kept in {path}. `save FILE` goes on in another file.", path=file.rescue), "error")
    else:
        reply.say(_("The game is still in memory. Keep it with `save FILE`."), "error")


def _tell_where(file: GameFile[G], reply: Reply) -> None:
    warn_if_unsaved(file, reply)
    if not file.unsaved:
        reply.say(_("This game is saved in {path}", path=file.path), "quiet")


def typed_path(text: str) -> Path:
    """A path as typed, less any quotes around it. Only `~` and `~/` stand for the home folder: `~a` is a name."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if text == "~" or text.startswith(("~/", f"~{os.sep}")):
        with suppress(RuntimeError):
            return Path(text).expanduser()
    return Path(text)


class Housekeeping:
    """The commands that are about the sitting, and not about the entries."""

    def __init__(self, play: "Play[Any]") -> None:
        self._play = play
        self._warned_of: AnyTranscript | None = None

    def commands(self) -> list[Command]:
        """The commands, in the order of `help`."""
        return [
            Command(N_("rematch"), N_("a new game at the same table"), partial(self._again, rematch=True)),
            Command(
                N_("new game"), N_("a new game with other players, or another box"), partial(self._again, rematch=False)
            ),
            Command(N_("save [FILE]"), N_("save again, or go on in another file"), self._save, anytime=True),
            Command(N_("back"), N_("go back one question"), lambda _rest: self._play.retreat(), anytime=True),
            Command(N_("help"), N_("show this"), self._help, anytime=True),
            Command(N_("quit"), N_("leave; the game is saved"), lambda _rest: self.leave(), anytime=True),
        ]

    def _again(self, _rest: str, *, rematch: bool) -> None:
        play, last = self._play, self._play.file.transcript
        play.file.save()
        if play.file.unsaved and not play.file.rescue:
            raise SleuthError(_("The game is still in memory. Keep it with `save FILE`."))
        questions = partial(play.set_up, last, rematch=rematch)
        play.start(Dialogue(questions, lambda new: play.begin(Opened(None, new)), new_game=True))

    def _save(self, rest: str) -> None:
        play = self._play
        if rest:
            play.file.save_as(typed_path(rest))
            shelf.remember_game(play.shelf_key, play.file.path)
        else:
            self._bring_file_in_step()
        _tell_where(play.file, play.reply)

    def _bring_file_in_step(self) -> None:
        with suppress(SleuthError):  # The save meets the same fault, and reports it.
            self._play.take_in_outside_changes()
        self._play.file.save()

    def _help(self, _rest: str) -> None:
        play = self._play
        commands = [Message(_(command.summary), label=_(command.usage)) for command in play.commands]
        examples = [Message(f"{line}  ({meaning})") for line, meaning in play.examples()] if play.started else []
        play.reply.page = Page("help", _("Help"), (*examples, *commands))

    def leave(self, *, insist: bool = False) -> None:
        """End the sitting. If the game isn't in its file, a person is warned once first."""
        play = self._play
        if play.started:
            play.drop_draft()
            self._bring_file_in_step()
            file = play.file
            if file.unsaved and play.at_screen and not insist and self._warned_of is not file.transcript:
                self._warned_of = file.transcript
                warn_if_unsaved(file, play.reply)
                raise SleuthError(_("The game is not saved. Keep it with `save FILE`, or quit again to leave."))
            warn_if_unsaved(file, play.reply)
        play.closed = True
