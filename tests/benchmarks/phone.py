"""How quick and how light the phone page is: `python -m tests.benchmarks.phone`.

Whole games of 21 cards are tapped into a real `sleuth serve` on loopback, with the requests that the page makes.
"""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import httpx2

from sleuth import Notebook
from tests.clue.games import simulate
from tests.web.client import Page

PLAYERS, GAMES, TURNS = (3, 4, 5, 6), 3, 25


@contextmanager
def served(folder):
    """A client that has been let in by a server of its own, whose games folder is in this one."""
    command = [sys.executable, "-m", "sleuth", "serve", "--port", "0", "--no-browser"]
    environment = os.environ | {"XDG_DATA_HOME": folder}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line.strip() for line in server.stdout if line.startswith("http"))
            origin = link.partition("/?")[0]
            with httpx2.Client(base_url=origin, follow_redirects=True, trust_env=False, timeout=60) as client:
                client.get(link)
                yield client
        finally:
            server.terminate()


def timed(work, *args):
    start = perf_counter()
    work(*args)
    return 1000 * (perf_counter() - start)


def tap_in(page, notes, taps, odds):
    """Tap a game's rounds, and note how long each tap took, and then each round's odds and advice."""
    for entry in notes.entries:
        (shown,) = entry.refutations or [None]
        for value in (*entry.cards, shown.player if shown else ":nobody"):
            taps.append(timed(page.tap, "choose", value))
        if "topic-shown" in page.html:
            taps.append(timed(page.tap, "choose", shown.card))
        odds.append(timed(page.look))


def first_load(client, address):
    """The bytes of a page and of every file that it needs, as they are sent, with their headers."""
    sizes, wanted = {}, [address]
    while wanted:
        if (path := wanted.pop()) not in sizes:
            answer = client.get(path)
            headers = sum(len(b"%s: %s\r\n" % header) for header in answer.headers.raw)
            sizes[path] = headers + answer.num_bytes_downloaded
            wanted += re.findall(r'"(/static/[^"]+)"', answer.text)
            wanted += [f"/static/{name}" for name in re.findall(r'from "\./([^"]+)"', answer.text)]
    return sum(sizes.values())


def spread(times):
    return f"{median(times):.0f} | {quantiles(times, n=20)[-1]:.0f}"


def main():
    print("| Players | Taps | A tap, median ms | 95th | Its odds, median ms | 95th | First load, kB |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder, served(folder) as client:
        for players in PLAYERS:
            taps, odds, loads = [], [], []
            for seed in range(GAMES):
                notes, path = simulate(seed, players=players, entries=TURNS).notes, Path(folder, "sleuth")
                path /= f"{players}-{seed}.clue"
                path.write_text(str(notes.at(0)), encoding="utf-8")
                page = Page(client, f"/games/{path.name}")
                tap_in(page, notes, taps, odds)
                assert Notebook.load(path).entries == notes.entries
                loads.append(first_load(client, page.address))
            print(f"| {players} | {len(taps)} | {spread(taps)} | {spread(odds)} | {max(loads) / 1000:.0f} |")


if __name__ == "__main__":
    main()
