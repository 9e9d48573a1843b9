"""Makes the README's picture of the phone page from the real thing: `python -m tests.web.picture`."""

import base64
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from tests.web.phone import EXAMPLES, Phone, chromium, serving

FILE = EXAMPLES.parent / "docs" / "phone.png"
SIZE, GAP = (375, 700), 16


def screens(browser, folder):
    """A turn, the sheet, and the hat game in the dark."""
    with serving(shutil.copy(EXAMPLES / "simpsons.clue", Path(folder, "game.clue"))) as server:
        phone = Phone(browser, server.link, SIZE)
        phone.choose("lisa", "slingshot", "burns-manor", "Cleo", "marge", "donut", "power-plant", "Dev")
        phone.choose("homer", "necklace", "kwik-e-mart", "Ann")
        yield phone.page.screenshot()
        phone.tap("Sheet")
        yield phone.page.screenshot()
    with serving(shutil.copy(EXAMPLES / "sunday.hats", Path(folder, "game.hats"))) as server:
        phone = Phone(browser, server.link, SIZE, color_scheme="dark")
        phone.choose(2)
        yield phone.page.screenshot()


def draw():
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, XDG_DATA_HOME=folder),
        chromium() as browser,
    ):
        shots = [base64.b64encode(shot).decode() for shot in screens(browser, folder)]
        page = browser.new_page(viewport={"width": len(shots) * (SIZE[0] + GAP) - GAP, "height": SIZE[1]})
        images = "".join(f'<img style="border-radius: 18px" src="data:image/png;base64,{shot}">' for shot in shots)
        page.set_content(f'<body style="margin: 0; display: flex; gap: {GAP}px">{images}</body>')
        page.screenshot(path=FILE, omit_background=True)


if __name__ == "__main__":
    draw()
