"""From a file's bytes to its text.

Unicode is read for sure. Anything else is a guess, since old encodings leave no mark. A game has only a few
accents, too few for a detector that counts letters, so each reading is judged by the shape of the words that it gives.
"""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from sleuth.core.errors import FileError
from sleuth.core.language import _

# The mark of UTF-32 begins with that of UTF-16, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_USUAL_ENCODING = "cp1252"
# The likeliest comes first, and wins a tie.
_OLD_ENCODINGS = {
    _USUAL_ENCODING: "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
    "iso8859-15": "ISO 8859-15",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
}
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_MOST_WORDS_JUDGED, _MOST_BYTES_JUDGED = 200, 120

_COMMON_LETTERS = "àáâãäåçèéêëíîïñóôõöøœßúûü"
_LETTERS_OF_NO_WORD = "ƒˆˇ"
_APOSTROPHE_AND_SPACE = "’\xa0"
_OPENING_MARKS, _CLOSING_MARKS = "«“‘¿¡„", "»”…°"
# How much each of these counts against a reading.
_UNUSUAL, _ODD, _ABSURD = 1, 3, 6


class Guess(NamedTuple):
    """The encoding that was assumed, and the first word that rests on it, with its line."""

    encoding: str
    word: str
    line: int


class Decoded(NamedTuple):
    """A text, and the guess that it rests on, if any."""

    text: str
    guess: Guess | None = None


def decoded(data: bytes) -> Decoded:
    """The text of these bytes. Raises a `FileError` if they are not text.

    >>> decoded("Chloé".encode("mac-roman"))
    Decoded(text='Chloé', guess=Guess(encoding='Mac Roman', word='Chloé', line=1))
    """
    for encoding in _unicode_encodings(data):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return Decoded(text)
    if b"\0" in data or any(data.startswith(mark) for mark, _encoding in _MARKS):
        raise FileError(_("This is a binary file, not a game. A game is saved as plain text."))
    return _guessed(data.removeprefix(codecs.BOM_UTF8))


def _unicode_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a byte order mark, the wide encodings show as zeros, and the order as where those fall.
    for offset, order in enumerate(("be", "le")):
        if data[offset::2].count(0) > len(data) // 4:
            return f"utf-16-{order}", "utf-32-le", "utf-32-be"
    return ("utf-8-sig",)


class _Reading(NamedTuple):
    """An old encoding: for all the bytes or, `within_utf8`, only for those that make no sense as UTF-8."""

    encoding: str
    within_utf8: bool

    def of(self, data: bytes) -> str:
        if not self.within_utf8:
            return data.decode(self.encoding, "replace")
        return _STRAY_BYTES.sub(
            lambda stray: stray[0].encode(errors="surrogateescape").decode(self.encoding, "replace"),
            data.decode(errors="surrogateescape"),
        )

    def oddity(self, words: Iterable[bytes]) -> int:
        """All that counts against this reading of the words."""
        handicap = 0 if self.encoding == _USUAL_ENCODING else _UNUSUAL
        return handicap + sum(sum(_oddities(self.of(word[:_MOST_BYTES_JUDGED]))) for word in words)


def _guessed(data: bytes) -> Decoded:
    accented = [word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()]
    unsure = [word for word in accented if not _is_utf8(word)]
    judged = {*accented[:_MOST_WORDS_JUDGED], *unsure[:_MOST_WORDS_JUDGED]}
    readings = (_Reading(encoding, within_utf8) for within_utf8 in (True, False) for encoding in _OLD_ENCODINGS)
    best = min(readings, key=lambda reading: reading.oddity(judged))
    first = next(word for word in _WORD.finditer(data) if word[0] == unsure[0])
    line = len(data[: first.end()].splitlines())
    return Decoded(best.of(data), Guess(_OLD_ENCODINGS[best.encoding], best.of(first[0]), line))


def _is_utf8(word: bytes) -> bool:
    return not _STRAY_BYTES.search(word.decode(errors="surrogateescape"))


def _oddities(word: str) -> Iterator[int]:
    """What counts against a word being one that somebody wrote."""
    for before, character, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
        if not character.isascii():
            judge = _letter_oddity if character.isalpha() else _sign_oddity
            yield judge(before, character, after)
    if len({_script(letter) for letter in word if letter.isalpha()}) > 1:
        yield _ABSURD


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _letter_oddity(before: str, letter: str, after: str) -> int:
    is_stray_capital = letter.isupper() and (before.islower() or (before.isalpha() and after.islower()))
    is_stray_small_letter = letter.islower() and after.isupper()
    oddity = _ABSURD if is_stray_capital or is_stray_small_letter or letter in _LETTERS_OF_NO_WORD else 0
    if _script(letter) != "LATIN":
        return oddity + _UNUSUAL * (not before.isalpha())
    if letter.lower() not in _COMMON_LETTERS:
        oddity += _UNUSUAL
    if before.isalpha() and not before.isascii():
        oddity += _UNUSUAL
    return oddity


def _sign_oddity(before: str, sign: str, after: str) -> int:
    if sign == "\N{REPLACEMENT CHARACTER}" or unicodedata.category(sign) == "Cc":
        return 2 * _ABSURD
    if unicodedata.combining(sign):
        return 0 if before.isalpha() else _ABSURD
    if sign in _APOSTROPHE_AND_SPACE:
        return 0
    touches_a_word = (before.isalpha() and sign not in _CLOSING_MARKS) or (
        after.isalpha() and sign not in _OPENING_MARKS
    )
    return _ODD if touches_a_word else _UNUSUAL
