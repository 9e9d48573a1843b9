"""The user's data folder: games that weren't given a name, and what is remembered between games."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

import platformdirs

from sleuth.cli.table.session import AnyTranscript, G, Session
from sleuth.cli.table.terminal import Terminal
from sleuth.core import storage
from sleuth.core.errors import SleuthError
from sleuth.core.language import _, ngettext
from sleuth.core.transcript import Transcript


def _folder() -> Path:
    folder = platformdirs.user_data_path("sleuth")
    with suppress(OSError):  # The first save reports it, and says how to save elsewhere.
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _memory() -> dict[str, str]:
    # These are conveniences: if they are damaged, sleuth asks again.
    with suppress(ValueError, AttributeError):
        stored = json.loads(storage.read(_folder() / "remembered.json"))
        return {name: value for name, value in stored.items() if isinstance(value, str)}
    return {}


def recall(name: str) -> str | None:
    return _memory().get(name)


def remember(name: str, value: str) -> None:
    with suppress(SleuthError):
        storage.write(_folder() / "remembered.json", json.dumps(_memory() | {name: value}, indent=2))


def remember_game(session: Session[G]) -> None:
    remember(f"last {session.kind._notation.game} game", str(storage.real(session.path)))


def _last_game(kind: type[G]) -> tuple[Path, AnyTranscript] | None:
    if name := recall(f"last {kind._notation.game} game"):
        with suppress(SleuthError):
            return Path(name), Transcript.parse(kind._notation, storage.read(name))
    return None


def _new_path(game: str) -> Path:
    paths = (_folder() / f"{date.today()}-{n}.{game}" for n in count(1))
    return next(path for path in paths if not storage.exists(path))


def open_game(
    kind: type[G],
    path: Path | None,
    terminal: Terminal,
    *,
    finished: Callable[[AnyTranscript], bool],
    set_up: Callable[[AnyTranscript | None], AnyTranscript],
) -> Session[G]:
    """Open the file named, or offer the last game, or start a new one. `set_up` is given the last game."""
    if path is not None and storage.exists(path):
        session = Session(kind, path)
    else:
        last = _last_game(kind)
        try:
            if path is None and last and not finished(last[1]) and terminal.confirm(_offer(last[1])):
                session = Session(kind, last[0])
            else:
                new = set_up(last[1] if last else None)
                session = Session(kind, path or _new_path(kind._notation.game), new)
        except (EOFError, KeyboardInterrupt):
            raise SleuthError(_("No game was started.")) from None
    remember_game(session)
    return session


def _offer(last: AnyTranscript) -> str:
    return ngettext(
        "Resume the game of {players} ({n} entry)?",
        "Resume the game of {players} ({n} entries)?",
        len(last.entries),
        players=", ".join(last.setup.players),
    )
