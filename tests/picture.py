"""Makes the README's picture from the real screen: `python -m tests.picture`."""

import io
import os
import re
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from rich.console import Console
from rich.style import Style
from rich.text import Text

from tests.screen import Screen

ROOT = Path(__file__).parents[1]
ROWS = 24
FILE = ROOT / "docs" / "screen.svg"


def _colour(name):
    return {"brown": "yellow"}.get(name, f"#{name}" if re.fullmatch("[0-9a-f]{6}", name) else name)


def draw():
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, XDG_DATA_HOME=folder, LANGUAGE="en"):
        shutil.copy(ROOT / "examples" / "simpsons.clue", folder)
        with Screen("play", "simpsons.clue", cwd=folder, rows=ROWS) as screen:
            for line in ("lisa rod kwik dev", "marge neck kwik ann", "lisa sling plant cleo"):
                screen.type(line)
            screen.see("Your turn.")
            screen.press("bart poi")
            screen.see("weapon or room: poisoned")
            cells = screen.screen.buffer
    console = Console(record=True, width=80, file=io.StringIO(), force_terminal=True)
    for row in range(ROWS):
        text = Text()
        for cell in (cells[row][column] for column in range(80)):
            style = Style(color=_colour(cell.fg), bold=cell.bold, underline=cell.underscore, reverse=cell.reverse)
            text.append(cell.data, style)
        console.print(text)
    # The picture needs nothing from the network.
    svg = console.export_svg(title="sleuth play", unique_id="screen")
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    FILE.write_text(draw(), encoding="utf-8")
