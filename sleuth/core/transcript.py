"""The text of a game file and what it says, for either game.

A transcript is well formed, but may describe an impossible game: a `Game` judges that.
It never changes, and a changed copy keeps every other line as its author wrote it.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from sleuth.core import limits, storage
from sleuth.core.errors import NotationError, SleuthError, located
from sleuth.core.language import _, any_of, ngettext, number
from sleuth.core.names import closest, key, quote, tidy, whole_number

S = TypeVar("S")
E = TypeVar("E")

VERSION = 1
_NEWLINE = re.compile(r"\r\n|\n|\r")
_VERSION_LINE = re.compile(r"sleuth (clue|hats)(?: v?([0-9]\S*))?", re.IGNORECASE)


class Field(NamedTuple):
    """The value of a setup line, and the line's number."""

    value: str
    line: int


Fields = Mapping[str, Sequence[Field]]


class Notation(ABC, Generic[S, E]):
    """How one game's setup and entries are read and written."""

    game: ClassVar[str]
    keys: ClassVar[tuple[str, ...]]
    repeatable: ClassVar[tuple[str, ...]] = ("rename",)

    @abstractmethod
    def read_setup(self, fields: Fields) -> S: ...

    @abstractmethod
    def read_entry(self, text: str, setup: S) -> E: ...

    @abstractmethod
    def write_entry(self, entry: E, setup: S) -> str:
        """The long form, in English. An object that is no entry of this game is refused."""

    def may_precede_colon(self, text: str) -> bool:
        """Whether an entry can start with this text and a colon. If not, the text is a misspelt key."""
        return False


def content(line: str) -> str:
    """A line without its comment, spare spaces and closing full stop."""
    return tidy(line.partition("#")[0]).removesuffix(".").rstrip()


def _comment(line: str) -> str:
    _text, mark, comment = line.partition("#")
    return f"  #{comment.rstrip()}" if mark else ""


def with_comment_of(typed: str, line: str) -> str:
    return line + _comment(typed)


def valid_line(line: str) -> str:
    """The line, provided that a game file can hold it."""
    if len(line) > limits.LINE_CHARACTERS:
        raise NotationError(_("This line is too long: the limit is {n} characters.", n=number(limits.LINE_CHARACTERS)))
    if _NEWLINE.search(line):
        raise NotationError(_("An entry is a single line. Record the lines one at a time."))
    if re.search(r"[\0\ud800-\udfff]", line):
        raise NotationError(_("This line holds bytes that are not text. Retype it."))
    return line


def _wrong_game(game: str) -> NotationError:
    if game == "hats":
        return NotationError(_("This is a hat game. Use `sleuth hats show` or `sleuth hats play`."))
    return NotationError(_("This is a Clue game. Use `sleuth show` or `sleuth play`, without `hats`."))


def _body_start(texts: Sequence[str], game: str) -> int:
    """The index of the first line after the version line."""
    for index, text in enumerate(texts):
        if not (found := _VERSION_LINE.fullmatch(text)):
            continue
        with located(line=index + 1):
            if found[1].lower() != game:
                raise _wrong_game(found[1].lower())
            version = whole_number(found[2] or "")
            if version and version > VERSION:
                raise NotationError(
                    _(
                        "This game is in format {found}, and this sleuth reads format {known}. Please upgrade sleuth.",
                        found=version,
                        known=VERSION,
                    )
                )
            if version:
                return index + 1
            if found[2]:
                raise NotationError(_("The version line should read `{line}`.", line=f"sleuth {game} {VERSION}"))
    # With no version line, the other game shows in its setup or its verbs.
    names_edition = any(key(text.partition(":")[0]) == "edition" for text in texts)
    if game == "hats" and names_edition:
        raise _wrong_game("clue")
    if game == "clue" and not names_edition and any(re.search(r" lifts \d", text.lower()) for text in texts):
        raise _wrong_game("hats")
    return 0


def unknown_key(name: str, keys: Sequence[str]) -> NotationError:
    expected = any_of(f"`{known}:`" for known in closest(name, keys)[:1] or keys)
    return NotationError(_("{name} is not a setup key. Expected {keys}.", name=quote(name), keys=expected))


def _too_many_entries() -> NotationError:
    return NotationError(_("This game is too long: the limit is {n} entries.", n=number(limits.ENTRIES)))


@dataclass(frozen=True)
class Transcript(Generic[S, E]):
    notation: Notation[S, E]
    lines: tuple[str, ...]
    newline: str
    fields: Fields
    setup: S
    entries: tuple[E, ...]
    entry_lines: tuple[int, ...]

    @classmethod
    def parse(cls, notation: Notation[S, E], text: str) -> Self:
        if len(text) > limits.FILE_BYTES:
            raise storage.too_large()
        lines = _NEWLINE.split(text.removeprefix("\ufeff"))
        if not lines[-1]:
            lines.pop()
        texts = [content(line) for line in lines]
        start = _body_start(texts, notation.game)
        fields: dict[str, list[Field]] = {}
        title, entry_lines = [], []
        for line, text_of_line in enumerate(texts, 1):
            with located(line=line):
                valid_line(lines[line - 1])
                if line <= start or not text_of_line:
                    continue
                name, colon, value = text_of_line.partition(":")
                if colon and key(name) in notation.keys:
                    _add_field(fields, key(name), Field(value.strip(), line), notation)
                elif colon and not (fields and notation.may_precede_colon(name)):
                    raise unknown_key(name, notation.keys)
                elif fields:
                    entry_lines.append(line)
                    if len(entry_lines) > limits.ENTRIES:
                        raise _too_many_entries()
                else:
                    title.append(line)
        if not fields:
            raise NotationError(_("There is no game here: expected setup lines, such as `players: Ann, Ben, Cleo`."))
        _refuse_forgotten_colons(notation, fields, {line: texts[line - 1] for line in title})
        setup = notation.read_setup(fields)
        for line in title:
            if ";" in texts[line - 1] or _is_entry(notation, texts[line - 1], setup):
                raise NotationError(_("This looks like an entry, not a title. Move it below the setup."), line=line)
        entries = []
        for line in entry_lines:
            with located(line=line):
                entries.append(notation.read_entry(texts[line - 1], setup))
        newline = "\r\n" if "\r\n" in text else "\n"
        return cls(notation, tuple(lines), newline, fields, setup, tuple(entries), tuple(entry_lines))

    @classmethod
    def start(cls, notation: Notation[S, E], setup: Iterable[tuple[str, str]]) -> Self:
        """A game with these setup keys and values, and no entries."""
        lines = [f"sleuth {notation.game} {VERSION}", *(valid_line(f"{name}: {value}") for name, value in setup)]
        return cls._from_unseen_lines(notation, lines, "\n")

    @classmethod
    def _from_unseen_lines(cls, notation: Notation[S, E], lines: Iterable[str], newline: str) -> Self:
        try:
            return cls.parse(notation, "".join(line + newline for line in lines))._within_limits()
        except SleuthError as error:
            # The numbers of lines that nobody has seen would only puzzle.
            error.line = error._other_side = None
            raise

    def __str__(self) -> str:
        return "".join(line + self.newline for line in self.lines)

    def read(self, entry: str | E) -> E:
        """The entry that a text or an object stands for, as the file would give it back."""
        if not isinstance(entry, str):
            return self.notation.read_entry(self.notation.write_entry(entry, self.setup), self.setup)
        if not (text := content(valid_line(entry.strip("\r\n")))):
            raise NotationError(_("The entry is empty. Type what happened."))
        return self.notation.read_entry(text, self.setup)

    def _line_for(self, given: str | E) -> tuple[E, str]:
        entry = self.read(given)
        line = self.notation.write_entry(entry, self.setup)
        if self.read(line) != entry:
            raise NotationError(_("{line} would be misread, as a name looks like a verb. Rename it.", line=quote(line)))
        return entry, valid_line(with_comment_of(given, line) if isinstance(given, str) else line)

    def line_of(self, entry: int) -> int:
        """The line of the file that holds this entry. Both are numbered from 1."""
        if not 1 <= entry <= len(self.entries):
            raise SleuthError(
                ngettext(
                    "There is no entry {entry}: the game has {n} entry.",
                    "There is no entry {entry}: the game has {n} entries.",
                    len(self.entries),
                    entry=entry,
                )
            )
        return self.entry_lines[entry - 1]

    def append(self, entry: str | E) -> Self:
        parsed, line = self._line_for(entry)
        gap = [] if self.entries or not self.lines[-1].strip() else [""]
        return self._splice(len(self.lines) + 1, 0, [*gap, line], len(self.entries), 0, [parsed])

    def insert(self, before: int, entry: str | E) -> Self:
        if before == len(self.entries) + 1:
            return self.append(entry)
        parsed, line = self._line_for(entry)
        return self._splice(self.line_of(before), 0, [line], before - 1, 0, [parsed])

    def edit(self, which: int, entry: str | E) -> Self:
        at = self.line_of(which)
        parsed, line = self._line_for(entry)
        line = line if "#" in line else valid_line(with_comment_of(self.lines[at - 1], line))
        return self._splice(at, 1, [line], which - 1, 1, [parsed])

    def delete(self, which: int) -> Self:
        at = self.line_of(which)
        comment = _comment(self.lines[at - 1]).strip()
        return self._splice(at, 1, [comment] if comment else [], which - 1, 1, [])

    def prefix(self, count: int) -> Self:
        """The game with only its first entries."""
        if count:
            self.line_of(count)
        dropped = set(self.entry_lines[count:])
        kept = (line for index, line in enumerate(self.lines, 1) if index not in dropped)
        return self._from_unseen_lines(self.notation, kept, self.newline)

    def set_aside(self, entries: Iterable[int]) -> Self:
        """Turn entries into comments."""
        result = self
        for which in sorted(set(entries), reverse=True):
            at = self.line_of(which)
            comment = f"# set aside: {self.lines[at - 1].strip()}"[: limits.LINE_CHARACTERS]
            result = result._splice(at, 1, [comment], which - 1, 1, [])
        return result

    def with_setup(self, changes: Mapping[str, Sequence[str]]) -> Self:
        """Give these setup keys new values, one a line. A key with no values is removed."""
        rows = [[line] for line in self.lines]
        last = max(field.line for fields in self.fields.values() for field in fields)
        added = []
        for name, values in changes.items():
            new = [valid_line(f"{name}: {value}") for value in values]
            for field in self.fields.get(name, ()):
                kept = ((new.pop(0) if new else "") + _comment(self.lines[field.line - 1])).strip()
                rows[field.line - 1] = [kept] if kept else []
            added += new
        rows[last - 1] += added
        return self._from_unseen_lines(self.notation, (line for row in rows for line in row), self.newline)

    def _splice(self, at: int, cut: int, lines: list[str], index: int, dropped: int, entries: list[E]) -> Self:
        """Put `lines` for the `cut` lines at line `at`. The last of them holds the new entry, if there is one."""
        shift = len(lines) - cut
        return replace(
            self,
            lines=(*self.lines[: at - 1], *lines, *self.lines[at - 1 + cut :]),
            fields={
                name: [Field(value, line + shift * (line >= at)) for value, line in fields]
                for name, fields in self.fields.items()
            },
            entries=(*self.entries[:index], *entries, *self.entries[index + dropped :]),
            entry_lines=(
                *self.entry_lines[:index],
                *(at + len(lines) - 1 for _entry in entries),
                *(line + shift for line in self.entry_lines[index + dropped :]),
            ),
        )._within_limits()

    def _within_limits(self) -> Self:
        """What is saved must open again."""
        if len(self.entries) > limits.ENTRIES:
            raise _too_many_entries()
        if len(str(self).encode()) > limits.FILE_BYTES:
            raise storage.too_large()
        return self


def _add_field(fields: dict[str, list[Field]], name: str, field: Field, notation: Notation[S, E]) -> None:
    if name in fields and name not in notation.repeatable:
        earlier = fields[name][0]
        raise NotationError(
            _(
                "`{key}:` is given twice: line {line} already says {value}. Keep one of them.",
                key=name,
                line=earlier.line,
                value=quote(earlier.value),
            )
        )
    fields.setdefault(name, []).append(field)


def _refuse_forgotten_colons(notation: Notation[S, E], fields: Fields, title: Mapping[int, str]) -> None:
    """Lines that would make a sound setup if they had a colon are no title."""
    meant = {
        name: [Field(text[len(name) :].strip(), line)]
        for line, text in title.items()
        for name in notation.keys
        if text.lower().startswith(f"{name} ") and (name not in fields or name in notation.repeatable)
    }
    if not meant:
        return
    try:
        notation.read_setup({**fields, **meant})
    except SleuthError:
        return
    for name, (field,) in meant.items():
        raise NotationError(_("A colon is missing: write `{key}:`.", key=name), line=field.line)


def _is_entry(notation: Notation[S, E], text: str, setup: S) -> bool:
    try:
        notation.read_entry(text, setup)
    except NotationError:
        return False
    return True


def required(fields: Fields, name: str, example: str) -> Field:
    if name not in fields:
        raise NotationError(
            _("The setup has no `{key}:` line. Add one, such as `{key}: {value}`.", key=name, value=example)
        )
    return fields[name][0]


def listed(value: str) -> list[str]:
    """The items of a comma-separated value."""
    return [item.strip() for item in value.split(",") if item.strip()]


def renaming(value: str) -> tuple[str, str]:
    """The two sides of a `rename:` line."""
    old, equals, new = value.partition("=")
    if not (equals and old.strip() and new.strip()):
        raise NotationError(_("Expected `rename: old name = new name`, not {value}.", value=quote(value)))
    return old.strip(), new.strip()
