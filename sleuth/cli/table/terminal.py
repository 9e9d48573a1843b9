"""Where the prompt's lines come from: a keyboard or a pipe."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from sleuth.cli import output
from sleuth.core import limits, storage
from sleuth.core.errors import NotationError, SleuthError
from sleuth.core.language import _, any_of
from sleuth.core.names import Lexicon, ambiguous, key, quote, whole_number
from sleuth.core.transcript import valid_line

T = TypeVar("T")


class Expected(NamedTuple):
    """What fits at the cursor: in a few words, and as replacements for the word being typed."""

    what: str
    words: Sequence[str] = ()


Guide = Callable[[str], Expected]


def last_word(typed: str) -> str:
    return typed[max(typed.rfind(mark) for mark in " ,;:") + 1 :]


def completing(typed: str, words: Sequence[str]) -> list[str]:
    """Those of the words that go on from the one being typed."""
    return [word for word in dict.fromkeys(words) if key(word).startswith(key(last_word(typed)))]


def among(words: Sequence[str], what: str = "") -> Guide:
    return lambda typed: Expected(what, completing(typed, words))


class Woken(Exception):
    """The prompt ended by itself, as there is something to show."""


class Terminal(ABC):
    """Questions raise `KeyboardInterrupt` on Ctrl-C, and `EOFError` on Ctrl-D or at the end of a pipe."""

    # Only a person is asked unforeseen questions: on a pipe, one would swallow the next entry.
    interactive: bool

    @abstractmethod
    def line(
        self, question: str, default: str = "", guide: Guide | None = None, status: Callable[[], str] | None = None
    ) -> str:
        """One line. A keyboard starts it as `default`, and shows the guide and status in its toolbar."""

    def wake(self, *, urgent: bool) -> None:  # noqa: B027
        """From another thread: redraw the toolbar or, if urgent and nothing is typed, raise `Woken`."""

    def hide(self) -> None:  # noqa: B027
        """Blank the screen until a key is pressed."""

    def ask(self, question: str, read: Callable[[str], T], default: str = "", guide: Guide | None = None) -> T:
        """Ask until `read` accepts the answer. A refused answer comes back for editing, unless it is one word."""
        while True:
            try:
                default = self.line(f"{question} ", default, guide)
                return read(valid_line(default).strip())
            except SleuthError as error:
                output.refuse(error.cause, wrap=True)
                default = default if " " in default.strip() else ""

    def confirm(self, question: str, *, default: bool = True) -> bool:
        def read(answer: str) -> bool:
            if not key(answer):
                return default
            for meaning, spellings in ((True, ("yes", "oui")), (False, ("no", "non"))):
                if any(spelling.startswith(key(answer)) for spelling in spellings):
                    return meaning
            raise NotationError(_("Answer yes or no."))

        return self.ask(f"{question} {_('[Y/n]') if default else _('[y/N]')}", read)

    def choose(self, question: str, choices: Sequence[str | Sequence[str]], default: int | None = None) -> int:
        """The index of a choice, picked by its number or the start of its name. A list is one choice's names."""
        names = [[choice] if isinstance(choice, str) else choice for choice in choices]
        options = [first for first, *_others in names]
        lexicon = Lexicon(dict(enumerate(names)))

        def read(answer: str) -> int:
            if not answer and default is not None:
                return default
            if (picked := whole_number(answer)) and picked <= len(options):
                return picked - 1
            found = lexicon.find(answer)
            if len(found) > 1:
                raise ambiguous(answer, (options[index] for index in found))
            if not found:
                raise NotationError(_("Expected {names}, not {text}.", names=any_of(options), text=quote(answer)))
            return found[0]

        output.flow(f"{n} {option}" for n, option in enumerate(options, 1))
        hint = "" if default is None else f" [{options[default]}]"
        return self.ask(question + hint, read, guide=among(options))


class Pipe(Terminal):
    interactive = False

    def line(
        self, question: str, default: str = "", guide: Guide | None = None, status: Callable[[], str] | None = None
    ) -> str:
        if status is None:
            output.say(question.rstrip())
        most = 4 * limits.LINE_CHARACTERS + 2
        data = rest = sys.stdin.buffer.readline(most) if sys.stdin else b""
        if not data:
            raise EOFError
        # The rest of an overlong line is dropped piece by piece, and never held whole.
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(most)
        if b"\0" in data:
            raise NotationError(_("This line holds bytes that are not text. Retype it."))
        return storage.decode(data).rstrip("\r\n")
