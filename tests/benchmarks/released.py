"""Release 1.0 as an opponent. It runs from its own commit in another process, and takes its seat through a pipe."""

import atexit
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

from sleuth.arena import Bot

COMMIT = "742c01f"

# What the other process runs: 1.0's own `advice` bot, on the notes that it is sent.
SEAT = """
import json, sys
from functools import lru_cache
from types import SimpleNamespace

import sleuth
from sleuth.arena.bots import Advised

assert sleuth.__file__.startswith(sys.argv[1]), sleuth.__file__
parsed = lru_cache(16)(sleuth.Notebook.parse)
for line in sys.stdin:
    method, text, rooms, distances, arguments = json.loads(line)
    notes = parsed(text)
    seat = SimpleNamespace(notes=notes, rooms=rooms, distances=distances, _setup=notes._setup)
    print(json.dumps(getattr(Advised(), method)(seat, *arguments)), flush=True)
"""


@cache
def _process():
    """The release, unpacked from this repository's history. It shares only the third-party packages."""
    folder = tempfile.TemporaryDirectory()
    archive = subprocess.check_output(["git", "archive", COMMIT, "sleuth"], cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder.name, filter="data")
    home = str(Path(folder.name).resolve())
    process = subprocess.Popen(
        [sys.executable, "-c", SEAT, home],
        cwd=home,
        env=os.environ | {"PYTHONPATH": home},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(folder.cleanup)
    atexit.register(process.communicate)
    return process


def _ask(method, seat, *arguments):
    process = _process()
    message = [method, str(seat.notes), seat.rooms, dict(seat.distances), arguments]
    print(json.dumps(message), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


class Released(Bot):
    """Does whatever 1.0 advises."""

    def suggest(self, seat):
        return _ask("suggest", seat)

    def show(self, seat, asker, cards):
        return _ask("show", seat, asker, cards)

    def accuse(self, seat):
        return _ask("accuse", seat)

    def shortcut(self, seat, rooms):
        return _ask("shortcut", seat, rooms)

    def move(self, seat, roll):
        return _ask("move", seat, roll)
