"""Sleuth in a real pseudo-terminal, and the screen as a player would see it."""

import os
import signal
import sys
import time

import pexpect
import pyte

PATIENCE = 40


class Screen:
    def __init__(self, *args, columns=80, rows=24, cwd=None, **variables):
        self.screen = pyte.Screen(columns, rows)
        self.feed = pyte.ByteStream(self.screen).feed
        env = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        command = ["-m", "sleuth", *map(str, args)]
        self.child = pexpect.spawn(
            sys.executable,
            command,
            env=env | {"TERM": "xterm-256color"} | variables,
            dimensions=(rows, columns),
            cwd=cwd,
        )
        self.child.delaybeforesend = None
        # A prompt asks the terminal where the cursor is.
        self.screen.write_process_input = self.child.send

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    @property
    def line(self):
        """The cursor's row, up to the cursor."""
        return self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]

    def rows(self, start, stop):
        """Some rows alone, which is far quicker than the whole text."""
        cells, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(cells[row][column].data for column in columns) for row in range(start, stop)]

    def read(self, seconds=0.02):
        """Take in what the program has drawn, and say whether there was anything."""
        try:
            self.feed(self.child.read_nonblocking(65536, seconds))
        except pexpect.TIMEOUT:
            return False
        except pexpect.EOF:
            time.sleep(seconds)
            return False
        return True

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while self.read() or not condition():
            assert time.monotonic() < deadline, f"still waiting, and the screen shows:\n{self.text}"

    def see(self, words):
        """Wait until the screen shows these words, however they are wrapped."""
        self.until(lambda: " ".join(words.split()) in " ".join(self.text.split()))

    def waiting(self, prompt="▸"):
        """Wait until the program reads keys, with this text at its prompt."""
        self.until(lambda: prompt in self.line and not self.child.getecho())

    def press(self, keys):
        self.child.send(keys)

    def type(self, line, question=None):
        """Type a line on the full screen, once any question given is asked."""
        if question:
            self.see(question)
        self.waiting()
        self.press(line + "\r")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def kill(self):
        self.child.kill(signal.SIGKILL)
        self.child.wait()

    def exit_code(self):
        self.until(lambda: not self.child.isalive())
        return self.child.exitstatus
