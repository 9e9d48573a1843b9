"""The short form of a step, such as `3 fur cork`, which leans on whose turn it is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from sleuth.core.errors import Contradiction, NotationError
from sleuth.core.language import _, any_of
from sleuth.core.names import closest, find_player, key, quote, roster
from sleuth.core.transcript import content, with_comment_of
from sleuth.hats import Circle, Claim, Entry, Lift, Outcome, Try
from sleuth.hats.notation.keywords import LABELS, OUTCOMES, STEPS
from sleuth.hats.notation.parser import Details, read_details, read_felt, read_place, read_seen, spell

# Chooses between readings of a step. The flag says that the first is the usual one.
Pick = Callable[[Sequence[Entry], bool], Entry]

CLAIMS = OUTCOMES | {"+": Outcome.TAKES, "x": Outcome.MISSES}
_TOKEN = re.compile(r"[,+]|[^\s,;:+]+")
_GAP = "-"  # Stands for a texture that wasn't noted.


def unasked(readings: Sequence[Entry], usual: bool) -> Entry:
    """The choice where nobody can be asked."""
    if usual:
        return readings[0]
    forms = any_of(f"`{spell(reading, _)}`" for reading in readings[:3])
    raise NotationError(_("That could be {forms}. Type it so, or put a comma between two textures.", forms=forms))


def tokens_of(line: str) -> list[str]:
    return _TOKEN.findall(line.replace(" ?", "?"))


def read_line(line: str, circle: Circle, player: str | None = None, pick: Pick = unasked) -> list[Entry]:
    """The entries that a line stands for: a full entry, a claim, a step, or both steps of a turn."""
    try:
        return [circle._transcript.read(line)]
    except NotationError:
        tokens = tokens_of(content(line))
        start = _start(tokens, circle.players)
        # A full entry with a slip in it must not pass for a short one.
        if start is None or (":" in content(line) and start):
            raise
    head, body = tokens[:start], tokens[start:]
    kind = STEPS[key(head.pop())] if head and key(head[-1]) in STEPS else None
    player = find_player(" ".join(head), circle.players) if head else player
    cuts = [n for n, token in enumerate(body) if token.isdecimal()]
    if not cuts:
        return [_claim(body, circle, player)]
    player = player or circle._position.turn
    kind = kind or (Try if circle.in_hand and player == circle.turn else Lift)
    if cuts[0] or len(cuts) > (2 if kind is Lift else 1):
        raise NotationError(_("That is more than one turn. Type one step at a time, as in `3 fur cork`."))
    entries: list[Entry] = []
    for (at, end), step in zip(pairwise([*cuts, len(body)]), (kind, Try), strict=False):
        bare = step(player, read_place(body[at], circle._transcript.setup))
        entries.append(_step(bare, body[at + 1 : end], circle, pick))
    return entries


def _start(tokens: list[str], players: tuple[str, ...]) -> int | None:
    """Where the place or the claim is, after any player and verb. A player's name may hold a number."""
    starts = [n for n, token in enumerate(tokens) if token.isdecimal() or key(token) in CLAIMS]
    for start in [0] if tokens and tokens[0].isdecimal() else reversed(starts):
        name = tokens[: start - 1] if start and key(tokens[start - 1]) in STEPS else tokens[:start]
        if not name or roster(players).find(" ".join(name)):
            return start
    return None


def _claim(words: list[str], circle: Circle, player: str | None) -> Claim:
    look = circle._position.open
    if look is None:
        raise Contradiction(_("No hat is waiting for a claim. Give the place first, as in `3 fur takes`."))
    felt = [word for word in words[1:] if word != ","]
    if felt and LABELS.get(key(felt[0])) == "hat":
        felt = felt[1:]
    hat, unsure = read_felt(" ".join(felt)) if felt else (None, False)
    return Claim(player or look.player, CLAIMS[key(words[0])], hat=hat, unsure=unsure)


def _step(bare: Lift | Try, words: list[str], circle: Circle, pick: Pick) -> Entry:
    claims = [n for n, word in enumerate(words) if key(word) in CLAIMS]
    if len(claims) > 1:
        first, second = (quote(words[n]) for n in claims[:2])
        raise NotationError(_("This entry says both {first} and {second}. Keep one.", first=first, second=second))
    if not claims and len(words) > 1 and key(words[0]) not in LABELS:
        _refuse_mistyped_claim(words[-1], circle)
    if claims:
        bare = replace(bare, outcome=CLAIMS[key(words[claims[0]])])
        before, after = words[: claims[0]], words[claims[0] + 1 :]
        while before[-1:] == [","]:
            before.pop()
        words = [*before, ",", *after] if after else before  # What follows a claim is the hat that it showed.

    def filled(details: Details) -> Entry:
        return replace(bare, lutin=details.lutin, hat=details.hat, unsure=details.unsure)

    text = " ".join(words)
    if words and key(words[0]) in LABELS:
        return filled(read_details(text))
    if any(LABELS.get(key(word)) == "hat" for word in words[:-1]) and not circle._position.textures.find(text):
        return filled(read_details(text if words[0] in (",", _GAP) else f"lutin {text}"))
    if "," in words:
        lutin, _comma, hat = text.partition(",")
        return filled(_details(lutin, hat))
    readings, usual = _readings(bare, words, circle)
    return filled(readings[0]) if len(readings) == 1 else pick([filled(reading) for reading in readings], usual)


def _refuse_mistyped_claim(word: str, circle: Circle) -> None:
    if not circle._position.textures.find(word) and (near := closest(word, ("takes", "misses", "prend"), 0.8)):
        raise NotationError(
            _(
                "Is {word} meant to be `{claim}`? If it is a texture, put `lutin` after the place.",
                word=quote(word),
                claim=near[0],
            )
        )


def _details(lutin: str, hat: str) -> Details:
    lutin, hat = lutin.strip(), hat.strip()
    felt = (None, False) if hat in ("", _GAP) else read_felt(hat)
    return Details(None if lutin in ("", _GAP) else read_seen(lutin), *felt)


def _readings(bare: Lift | Try, words: list[str], circle: Circle) -> tuple[list[Details], bool]:
    """The ways to share words with no comma between lutin and hat, and whether the first is the usual one."""
    position = circle._position

    def known(part: str) -> str | None:
        return position.textures.find(part.rstrip("?"))

    text = " ".join(words)
    seen = position.lutin_is.get(bare.place)
    mine = bare.player == circle.me
    hat_expected = (mine and isinstance(bare, Lift)) or bare.outcome is Outcome.MISSES
    if _GAP in words[:1] + words[-1:] and len(words) > 1:
        return [_details("", text[1:]) if words[0] == _GAP else _details(text[:-1], "")], True
    if len(words) < 2 or known(text):
        # A lutin that is already known needn't be named again.
        is_hat = seen and text and (text.endswith("?") or (hat_expected and known(text) != seen.texture))
        return [_details("", text) if is_hat else _details(text, "")], True

    def evidence(lutin: str, hat: str) -> int:
        settled = key(lutin) == key(hat) or bool(seen and known(lutin) == seen.texture)
        return 2 * settled + bool(known(lutin)) + bool(known(hat))

    splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    most = max(evidence(*split) for split in splits)
    best = [_details(*split) for split in splits if evidence(*split) == most]
    if text.endswith("?") or most > 1 or (hat_expected and len(words) == 2) or (most and (hat_expected or mine)):
        return best, False
    whole = _details(text, "")
    if hat_expected or most:
        return [*best, whole], False
    # Another player's hat is secret, so the words are the lutin's. Two may yet be my step, typed out of turn.
    return [whole, *best] if len(words) == 2 else [whole], True


def with_comment(entry: Entry, line: str) -> str:
    """The entry's long form, with any comment of the line that it was read from."""
    return with_comment_of(line, spell(entry))
