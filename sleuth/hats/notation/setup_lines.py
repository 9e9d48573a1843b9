"""Reading and writing the setup lines of a `.hats` file."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar

from sleuth.core import limits
from sleuth.core.errors import NotationError, located
from sleuth.core.language import _, any_of
from sleuth.core.names import find_player, key, quote, valid_players, whole_number
from sleuth.core.transcript import Fields, listed, renaming, required
from sleuth.hats.model.entries import HINT_LEVELS, MOST_PLAYERS, USUAL_LUTINS, USUAL_SLIP, HintLevel, Setup
from sleuth.hats.model.textures import valid_texture
from sleuth.hats.notation.keywords import LEVELS

T = TypeVar("T")

FIRST_KEYS = ("players", "me", "lutins", "slip", "rename")
OPTION_KEYS = ("textures", "advice", "hints")  # These came with format 2.


def _read_lutins(text: str) -> int:
    count = whole_number(text)
    if count is None or not 2 <= count <= limits.LUTINS:
        raise NotationError(_("Expected 2 to {most} lutins, and found {found}.", most=limits.LUTINS, found=quote(text)))
    return count


def _read_slip(text: str) -> float:
    found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,30})?) ?%|(0)", text)
    percent = Decimal((found[1] or found[2]).replace(",", ".")) if found else None
    if percent is None or percent > 100:
        raise NotationError(_("Expected a slip from 0% to 100%, such as `5%`, and found {found}.", found=quote(text)))
    return float(percent / 100)


def write_slip(slip: float) -> str:
    """A chance as the `slip:` line gives it."""
    try:
        chance = float(slip)
    except (TypeError, ValueError, OverflowError):
        chance = -1
    if not 0 <= chance <= 1:
        raise NotationError(_("`slip` is a chance from 0 to 1, such as 0.05. Found {found}.", found=quote(repr(slip))))
    return f"{(Decimal(str(chance)) * 100).normalize():f}%"


def _read_rename(text: str) -> tuple[str, str]:
    old, new = renaming(text)
    return valid_texture(old), valid_texture(new)


def _one_of(text: str, meanings: Mapping[str, T]) -> T:
    if key(text) not in meanings:
        names = any_of(f"`{word}`" for word in meanings)
        raise NotationError(_("Expected {names}, not {text}.", names=names, text=quote(text)))
    return meanings[key(text)]


def read_level(text: str) -> HintLevel:
    """How plain a hint is."""
    return LEVELS.get(key(text)) or _one_of(text, {level: level for level in HINT_LEVELS})


def _read_hints(text: str, players: tuple[str, ...]) -> tuple[tuple[str, HintLevel], ...]:
    levels = {}
    for item in listed(text):
        name, equals, level = item.rpartition("=")
        if not equals:
            example = f"hints: {players[-1]} = two"
            raise NotationError(_("Expected {names}, not {text}.", names=f"`{example}`", text=quote(item)))
        levels[find_player(name.strip(), players)] = read_level(level.strip())
    return tuple(levels.items())


def read_setup(fields: Fields) -> Setup:
    """The setup that these lines describe."""

    def values(name: str, read: Callable[[str], T]) -> list[T]:
        found = []
        for value, line in fields.get(name, ()):
            with located(line=line):
                found.append(read(value))
        return found

    def value(name: str, read: Callable[[str], T], usual: T) -> T:
        return next(iter(values(name, read)), usual)

    required(fields, "players", "Ann, Ben")
    (players,) = values("players", lambda text: valid_players(listed(text), MOST_PLAYERS))
    return Setup(
        players,
        me=value("me", lambda text: find_player(text, players), None),
        lutins=value("lutins", _read_lutins, USUAL_LUTINS),
        slip=value("slip", _read_slip, USUAL_SLIP),
        renames=tuple(values("rename", _read_rename)),
        places_only=value("textures", lambda text: _one_of(text, {"yes": False, "no": True}), False),
        keep_close=value("advice", lambda text: _one_of(text, {"win": False, "close": True}), False),
        hints=value("hints", lambda text: _read_hints(text, players), ()),
    )


def option_lines(
    setup: Setup,
    *,
    places_only: bool | None = None,
    keep_close: bool | None = None,
    hints: Mapping[str, str | None] | None = None,
) -> dict[str, list[str]]:
    """The values to give the keys of the options that change. An option that is off has no line."""
    lines: dict[str, list[str]] = {}
    if places_only is not None:
        lines["textures"] = ["no"] if places_only else []
    if keep_close is not None:
        lines["advice"] = ["close"] if keep_close else []
    if hints is not None:
        if not isinstance(hints, Mapping):
            example = repr({setup.players[-1]: "two"})
            raise NotationError(_("Expected {names}, not {text}.", names=f"`{example}`", text=quote(repr(hints))))
        levels: dict[str, str | None] = dict(setup.hints)
        levels |= {find_player(str(name), setup.players): level for name, level in hints.items()}
        items = [f"{name} = {read_level(str(level))}" for name, level in levels.items() if level is not None]
        lines["hints"] = [", ".join(items)] if items else []
    return lines
