"""Everything that sleuth raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike, fspath


class SleuthError(ValueError):
    """A refusal. It reads `FILE:LINE: cause`, with as much of the place as is known."""

    def __init__(self, cause: str, *, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.path: str | None = None
        self._other_side: tuple[int, str] | None = None

    def _disagreeing_with(self, line: int, note: str) -> "SleuthError":
        """Cite a second line, where two lines disagree and either may be the wrong one."""
        self._other_side = line, note
        return self

    def _cite(self, line: int | None, text: str) -> str:
        if self.path is None:
            return text if line is None else f"line {line}: {text}"
        return f"{self.path}: {text}" if line is None else f"{self.path}:{line}: {text}"

    def __str__(self) -> str:
        first = self._cite(self.line, self.cause)
        return f"{first}\n{self._cite(*self._other_side)}" if self._other_side else first


class NotationError(SleuthError):
    """The input is malformed or ambiguous."""


class Contradiction(SleuthError):
    """The input is well formed, but no real game could have produced it.

    `entries` are the numbers of entries that can't all be true.
    """

    def __init__(self, cause: str, entries: Iterable[int] = (), *, line: int | None = None) -> None:
        super().__init__(cause, line=line)
        self.entries = tuple(entries)


class FileError(SleuthError):
    """A game file can't be read or written."""


@contextmanager
def located(*, path: str | PathLike[str] | None = None, line: int | None = None) -> Iterator[None]:
    """Give a refusal raised inside the block the file or line that it lacks."""
    try:
        yield
    except SleuthError as error:
        if error.path is None and path is not None:
            error.path = fspath(path)
        if error.line is None:
            error.line = line
        raise
