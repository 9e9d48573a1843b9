"""Short headings that tell the players apart."""

from collections.abc import Iterator, Sequence
from itertools import count

from rich.cells import cell_len, set_cell_size

from sleuth.cli import output
from sleuth.core.names import key


def headings(names: Sequence[str], width: int) -> list[str]:
    """The start of each name or, where two start alike, a later letter too: `Sm` and `Sr` for Sam and Sarah."""
    names = [output.safe(name) for name in names]
    starts = [key(_start(name, width)) for name in names]
    taken = {start for start in starts if starts.count(start) == 1}
    chosen = []
    for name, start in zip(names, starts, strict=True):
        heading = _start(name, width)
        if starts.count(start) > 1:
            alike = [other for other, its in zip(names, starts, strict=True) if its == start and other is not name]
            heading = next(one for one in _candidates(name, alike, width) if key(one) not in taken)
            taken.add(key(heading))
        chosen.append(heading)
    return chosen


def _start(name: str, width: int) -> str:
    return set_cell_size(name, max(0, width)).strip()


def _candidates(name: str, alike: Sequence[str], width: int) -> Iterator[str]:
    """Headings for a name, best first. A letter is best where none of the names `alike` has the same."""
    if cell_len(name) <= width:
        yield name
    later = [at for at in range(len(_start(name, width)), len(name)) if name[at].isalnum()]
    for at in sorted(later, key=lambda at: sum(key(other[at : at + 1]) == key(name[at]) for other in alike)):
        yield _start(name, width - cell_len(name[at])) + name[at]
    yield _start(name, width)
    for number in map(str, count(2)):
        yield _start(name, width - len(number)) + number
