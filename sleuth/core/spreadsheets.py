"""A game that went through a spreadsheet, which pads short rows and puts quotes around cells."""

import csv
import re

_EMPTY_CELL = r'(?:([,;\t])(?:"")?)'
_PADDED = re.compile(rf'(?:sleuth (?:clue|hats) [0-9]+|edition:[^,;"#]*)(?=[,;]){_EMPTY_CELL}+', re.IGNORECASE)
_QUOTED = re.compile(rf'"(?:sleuth (?:clue|hats) |players:)[^"]*"{_EMPTY_CELL}*', re.IGNORECASE)


def as_typed(lines: list[str]) -> list[str]:
    """The lines without a spreadsheet's marks, if their setup shows any. Otherwise they stay as they are."""
    marks = [found[1] or "" for line in lines if (found := _PADDED.fullmatch(line) or _QUOTED.fullmatch(line))]
    if not marks:
        return lines
    separator = max(marks) or ","
    try:
        return [separator.join(next(csv.reader([line], delimiter=separator), ())).rstrip(separator) for line in lines]
    except csv.Error:
        return lines
