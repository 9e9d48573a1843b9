"""The games that are open on the page."""

from threading import Lock
from typing import Any

from sleuth.core.language import language
from sleuth.play import shelf
from sleuth.play.clue.practice import PracticePlay
from sleuth.play.game import Play
from sleuth.play.view import Message
from sleuth.web.games import PLAYS, Games, play_for
from sleuth.web.sitting import Sitting

# The names of games that are still being set up.
_NEW: dict[str, type[Play[Any]]] = {f"new-{game}": play for game, play in (PLAYS | {"practice": PracticePlay}).items()}


class Desk:
    """A game is open only once, so every page that shows it shows the same. Hold the `lock` to use any."""

    def __init__(self, games: Games) -> None:
        self.games = games
        self.lock = Lock()
        self._open: dict[str, Sitting] = {}

    def find(self, name: str, version: str = "") -> Sitting | None:
        """The game of this name, opened if need be. A bad file raises a `SleuthError`.

        A page that gives the `version` it shows keeps its game, even if a setup or a rematch has renamed it.
        """
        for sitting in self._open.values():
            if version.startswith(sitting.id):
                return sitting
        if name not in self._open:
            if name in _NEW:
                self._open[name] = Sitting(_NEW[name](lang=language(), offer_last=False), shelf.folder() / name)
            elif path := self.games.path_of(name):
                self._open[name] = Sitting(play_for(path)(path, lang=language()), path)
        return self._open.get(name)

    def name_of(self, sitting: Sitting) -> str:
        """A game's name, which follows its file."""
        name = next(name for name, other in self._open.items() if other is sitting)
        if sitting.path and (new_name := self.games.name_of(sitting.path)) != name:
            self._open[new_name] = self._open.pop(name)
            return new_name
        return name

    def close(self) -> list[Message]:
        """Save whatever can be, and say what couldn't."""
        with self.lock:
            plays = [sitting.play for sitting in self._open.values()]
            for play in plays:
                play.speak(language())
            views = [play.close() for play in plays]
        return [message for view in views if view.unsaved for message in view.messages if message.tone == "error"]
