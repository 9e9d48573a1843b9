"""The strict notation of an entry, as files hold it."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from sleuth.core.errors import NotationError
from sleuth.core.language import N_, _
from sleuth.core.names import find_player, key, quote, roster, whole_number
from sleuth.hats.model.entries import Claim, Entry, Lift, Mix, Outcome, Setup, Swap, Try
from sleuth.hats.model.textures import valid_texture, words_of
from sleuth.hats.notation.keywords import ACCIDENTS, AND, HATS, LABELS, OUTCOMES, STEPS

_TOKEN = re.compile(r"[,;:]|[^\s,;:]+")
_MARKS = (",", ";", ":")
_VERBS = {Lift: N_("lifts"), Try: N_("tries")}
_ACCIDENTS = {Swap: N_("hats swapped"), Mix: N_("hats mixed")}
_HAT = N_("hat")
_ENDINGS = {Outcome.TAKES: N_("takes"), Outcome.MISSES: N_("misses"), Outcome.PASSES: N_("passes")}


class Details(NamedTuple):
    """What follows the place."""

    lutin: str | None = None
    hat: str | None = None
    unsure: bool = False
    outcome: Outcome | None = None


def read_place(text: str, setup: Setup) -> int:
    """The place that a text names, whether or not it is still in play."""
    place = whole_number(text)
    if place is None or not 1 <= place <= setup.lutins:
        found = quote(text) if text else _("nothing")
        raise NotationError(_("Expected a place from 1 to {n}, and found {found}.", n=setup.lutins, found=found))
    return place


def read_felt(text: str) -> tuple[str, bool]:
    """A hat's texture, and whether it is marked unsure."""
    return valid_texture(text.rstrip("? ")), text.endswith("?")


def read_seen(text: str) -> str:
    """A lutin's texture, which is never unsure."""
    if text.endswith("?"):
        raise NotationError(
            _("Only a hat can be unsure, not the lutin {text}. Look again, or leave its texture out.", text=quote(text))
        )
    return valid_texture(text)


def _phrases(tokens: list[str]) -> Iterator[list[str]]:
    """The words between punctuation, cut also where a comma or a semicolon was plainly left out."""
    groups = [part.split() for part in re.split("[,;:]", " ".join(tokens)) if part.split()]
    heads = {LABELS.get(key(group[0])) for group in groups}
    has_outcome = any(len(group) == 1 and key(group[0]) in OUTCOMES for group in groups)
    for group in groups:
        ending = []
        if len(group) > 2 and not has_outcome and key(group[-1]) in OUTCOMES:
            ending = [group.pop()]
        missing = (n for n in range(2, len(group) - 1) if LABELS.get(key(group[n])) in {"lutin", "hat"} - heads)
        cut = next(missing, len(group))
        yield from filter(None, (group[:cut], group[cut:], ending))


def read_details(text: str) -> Details:
    """The labelled textures and the outcome in a text, in any order."""
    found: dict[str, str] = {}
    for first, *rest in _phrases(_TOKEN.findall(text)):
        if key(first) in LABELS:
            label, value = LABELS[key(first)], " ".join(rest)
        elif key(first) in OUTCOMES and not rest:
            label, value = "outcome", first
        else:
            raise NotationError(
                _(
                    "Expected `lutin TEXTURE`, `hat TEXTURE`, `takes`, `misses` or `passes`, and found {text}.",
                    text=quote(" ".join((first, *rest))),
                )
            )
        if label in found:
            raise NotationError(
                _(
                    "This entry says both {first} and {second}. Keep one.",
                    first=quote(found[label]),
                    second=quote(value),
                )
            )
        found[label] = value
        if label != "outcome" and not value:
            valid_texture(value)
    hat, unsure = read_felt(found["hat"]) if "hat" in found else (None, False)
    lutin = read_seen(found["lutin"]) if "lutin" in found else None
    return Details(lutin, hat, unsure, OUTCOMES.get(key(found.get("outcome", ""))))


def read_accident(kind: type[Swap | Mix], text: str, setup: Setup) -> Swap | Mix:
    """The swap or the mix of the places that a text lists."""
    numbers = [token for token in _TOKEN.findall(text) if token not in _MARKS and key(token) not in AND]
    places = tuple(read_place(number, setup) for number in numbers)
    if twice := [place for place in places if places.count(place) > 1]:
        raise NotationError(_("Place {place} is named twice. Name different places.", place=twice[0]))
    if kind is Swap and len(places) != 2:
        raise NotationError(_("A swap takes 2 places, not {n}. For more, use `hats mixed 3, 7, 9`.", n=len(places)))
    if len(places) < 2:
        raise NotationError(_("Name at least 2 places, as in `hats mixed 3, 7, 9`."))
    return Swap(*places) if kind is Swap else Mix(places)


def _verb_at(tokens: list[str], setup: Setup) -> int | None:
    """Where the verb is. A name may itself hold a verb, so the longest whole name decides."""
    head = tokens[: next((n for n, token in enumerate(tokens) if token in _MARKS), None)]
    verbs = [n for n, token in enumerate(head) if n and (key(token) in STEPS or key(token) in OUTCOMES)]
    whole = [n for n in verbs if roster(setup.players).exactly(" ".join(head[:n]))]
    return whole[-1] if whole else next(iter(verbs), None)


def read_entry(text: str, setup: Setup) -> Entry:
    """The entry that a line of a file stands for."""
    tokens = _TOKEN.findall(text)
    at = _verb_at(tokens, setup)
    if at is None:
        if len(tokens) > 1 and key(tokens[0]) in HATS and key(tokens[1]) in ACCIDENTS:
            return read_accident(ACCIDENTS[key(tokens[1])], " ".join(tokens[2:]), setup)
        raise NotationError(
            _(
                "{text} is not an entry. Expected a player and `lifts`, `tries`, `takes`, `misses` or `passes`, "
                "as in `{player} lifts 3: lutin fur`, or else `hats swapped` or `hats mixed`.",
                text=quote(text),
                player=setup.players[0],
            )
        )
    player, verb, rest = find_player(" ".join(tokens[:at]), setup.players), key(tokens[at]), tokens[at + 1 :]
    if verb in STEPS:
        place = read_place("".join(rest[:1]), setup)
        return STEPS[verb](player, place, **read_details(" ".join(rest[1:]))._asdict())
    details = read_details(" ".join((tokens[at], ";", *rest)))
    if details.lutin:
        raise NotationError(_("A claim can name only the hat. The lutin's texture goes with `lifts` or `tries`."))
    return Claim(player, OUTCOMES[verb], hat=details.hat, unsure=details.unsure)


def spell(entry: Entry, say: Callable[[str], str] = str) -> str:
    """The long form of an entry, with its keywords put through `say`."""
    if isinstance(entry, Swap):
        return f"{say(_ACCIDENTS[Swap])} {entry.first}, {entry.second}"
    if isinstance(entry, Mix):
        return f"{say(_ACCIDENTS[Mix])} {', '.join(map(str, entry.places))}"
    textures = [] if entry.hat is None else [f"{say(_HAT)} {entry.hat}{'?' if entry.unsure else ''}"]
    ending = say(_ENDINGS[entry.outcome]) if entry.outcome else ""
    if isinstance(entry, Claim):
        head, ending = f"{entry.player} {ending}", ""
    else:
        head = f"{entry.player} {say(_VERBS[Lift if isinstance(entry, Lift) else Try])} {entry.place}"
        textures[:0] = [] if entry.lutin is None else [f"lutin {entry.lutin}"]
    if textures:
        head = say(N_("{label}: {text}")).format(label=head, text=", ".join(textures))
    return say(N_("{one}; {next}")).format(one=head, next=ending) if ending else head


def check_object(entry: object, setup: Setup) -> None:
    """No field of an object may smuggle in notation of its own."""
    if not isinstance(entry, Entry):
        raise NotationError(_("Expected an entry of the hat game, and found {found}.", found=quote(repr(entry))))
    if isinstance(entry, Mix) and not isinstance(entry.places, Collection):
        raise NotationError(_("Name at least 2 places, as in `hats mixed 3, 7, 9`."))
    if isinstance(entry, Swap | Mix):
        for place in (entry.first, entry.second) if isinstance(entry, Swap) else entry.places:
            read_place(str(place), setup)
        return
    find_player(str(entry.player), setup.players)
    if entry.outcome not in (*Outcome, *([] if isinstance(entry, Claim) else [None])):
        raise NotationError(_("Expected takes, misses or passes, and found {found}.", found=quote(str(entry.outcome))))
    for texture in words_of(entry):
        valid_texture(texture)
    if not isinstance(entry, Claim):
        read_place(str(entry.place), setup)
