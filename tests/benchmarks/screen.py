"""What a turn costs at the terminal, in keys and in time: `python -m tests.benchmarks.screen`.

The games are between `sharp` bots, with the Simpsons cards. Times are taken from outside, through a pseudo-terminal.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

import pexpect

from sleuth import Refutation, SleuthError, Suggestion
from sleuth.arena import play_game
from sleuth.clue.notation.loose import Sure, understand
from sleuth.core.game import transcript_of
from sleuth.play.clue.completion import handle
from tests.screen import Screen

GAMES, COLD_STARTS = 8, 9
FEWEST_LETTERS = 2
THINKING_SECONDS, QUIET_SECONDS = 0.1, 0.3


def as_typed(entry, setup):
    """The round without a card of mine that sleuth fills in, as the only one that I could have shown."""
    if [shown.player for shown in entry.refutations] == [setup.me] and len(set(entry.cards) & set(setup.hand)) == 1:
        return replace(entry, refutations=[Refutation(setup.me)])
    return entry


def whole_words(entry, setup, turn):
    """The words of a round, with the asker only if it isn't their turn."""
    words = [entry.player.lower()] * (entry.player != turn) + [handle(card, setup.edition) for card in entry.cards]
    for shown in entry.refutations:
        words += [shown.player.lower(), *([handle(shown.card, setup.edition)] if shown.card else [])]
    return words if entry.refutations else [*words, "nobody"]


def short_line(notes, number):
    """An entry with each word cut as short as is still recorded with no question. A card keeps two letters."""
    setup = transcript_of(notes).setup
    before, entry = notes.at(number - 1), as_typed(notes.entries[number - 1], setup)

    def recorded(words):
        try:
            return understand(" ".join(words), setup, before.entries) == Sure(entry)
        except SleuthError:
            return False

    words = whole_words(entry, setup, before.turn)
    assert recorded(words), words
    for at, word in enumerate(words):
        starts = (word[:size] for size in count(1 if word.title() in setup.players else FEWEST_LETTERS))
        words[at] = next(start for start in starts if recorded([*words[:at], start, *words[at + 1 :]]))
    return " ".join(words)


def seconds_to_redraw(screen, line, number):
    """From Enter until the entry is in the log and the odds are back. The advice comes in the same redraw."""
    screen.press(line)
    screen.waiting(line)
    sleep(THINKING_SECONDS)
    start, drawn = perf_counter(), []
    screen.press("\r")
    # The bytes are only timed as they come. Emulating the terminal meanwhile would slow what is measured.
    with suppress(pexpect.TIMEOUT):
        while True:
            data = screen.child.read_nonblocking(65536, QUIET_SECONDS)
            drawn.append((perf_counter() - start, data))
    done = []
    for seconds, data in drawn:
        screen.feed(data)
        logged = any(row.lstrip().startswith(f"{number} ") for row in screen.rows(15, 21))
        done += [seconds] if logged and "odds" in screen.rows(14, 15)[0] else []
    return done[0]


def turns(folder):
    print("| Players | Turns | Keys, median | Keys, most | Redraw, median | 95th percentile | Worst |")
    print("|---|---|---|---|---|---|---|")
    for players in (4, 6):
        keys, times = [], []
        for seed in range(GAMES):
            notes = play_game(["sharp"] * players, seed=seed).notes("Ann")
            path = folder / f"{players}-{seed}.clue"
            notes.at(0).save(path)
            with Screen("play", path) as screen:
                screen.see("Exact odds")
                sleep(5 * THINKING_SECONDS)
                for number, entry in enumerate(notes.entries, 1):
                    if not isinstance(entry, Suggestion):
                        break
                    line = short_line(notes, number)
                    keys.append(len(line) + 1)
                    times.append(1000 * seconds_to_redraw(screen, line, number))
        figures = " | ".join(f"{time:.0f} ms" for time in (median(times), quantiles(times, n=20)[-1], max(times)))
        print(f"| {players} | {len(keys)} | {median(keys):.0f} | {max(keys)} | {figures} |", flush=True)


def cold_starts(folder):
    path = folder / "cold.clue"
    play_game(["sharp"] * 4, seed=0).notes("Ann").at(10).save(path)

    def play():
        start = perf_counter()
        with Screen("play", path) as screen:
            screen.waiting()
            shown = perf_counter() - start
            screen.see("%")
            return shown, perf_counter() - start

    def command(*args):
        start = perf_counter()
        subprocess.check_output([sys.executable, "-m", "sleuth", *args])
        return perf_counter() - start

    prompts, odds = zip(*(play() for _run in range(COLD_STARTS)), strict=True)
    rows = {"The prompt appears": prompts, "The odds and advice are on the screen": odds}
    for args in (["--help"], ["show", path]):
        rows[f"`sleuth {args[0]}`"] = [command(*args) for _run in range(COLD_STARTS)]
    print(f"\n| From a cold start | Median of {COLD_STARTS} |\n|---|---|")
    for name, times in rows.items():
        print(f"| {name} | {median(times):.2f} s |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ.update(XDG_DATA_HOME=name, LANGUAGE="en")
        turns(Path(name))
        cold_starts(Path(name))
