"""New textures that look like known ones: a typo would invent a texture."""

from collections.abc import Sequence
from dataclasses import replace

from sleuth.cli import output
from sleuth.core.errors import SleuthError
from sleuth.core.language import _, any_of
from sleuth.core.names import Lexicon, closest, key, quote
from sleuth.hats import Circle, Claim, Entry, Lift, Try
from sleuth.hats.model.textures import words_of

_LIKENESS = 0.65  # One wrong letter in three.


def new_words(entries: Sequence[Entry], circle: Circle) -> list[str]:
    known = circle._position.textures
    return list(dict.fromkeys(word for entry in entries for word in words_of(entry) if not known.find(word)))


def respelt(entries: Sequence[Entry], word: str, meant: str, circle: Circle) -> list[Entry]:
    result = []
    for entry in entries:
        if isinstance(entry, Lift | Try) and entry.lutin == word:
            entry = replace(entry, lutin=meant)
        if isinstance(entry, Lift | Try | Claim) and entry.hat == word:
            entry = replace(entry, hat=meant)
        # A known lutin's own texture, alone, names the lutin again. It doesn't say that the hat fits.
        if isinstance(entry, Lift | Try) and entry.hat == meant and not (entry.lutin or entry.unsure):
            seen = circle._position.lutin_is.get(entry.place)
            if seen and seen.texture == circle._position.textures.find(meant):
                entry = replace(entry, lutin=meant, hat=None)
        result.append(entry)
    return result


def _possible(entries: Sequence[Entry], circle: Circle) -> bool:
    trial = circle.copy()
    try:
        for entry in entries:
            trial.record(entry)
    except SleuthError:
        return False
    return True


def look_alikes(word: str, entries: Sequence[Entry], circle: Circle) -> Sequence[str]:
    """The known textures that the word starts, or else resembles and that the game would allow in its stead."""
    known = circle._position.textures.words()
    started = Lexicon({name: [name] for name in known}).starting(word)
    shuffled = [name for name in known if sorted(key(name)) == sorted(key(word))]
    near = dict.fromkeys(started or [*shuffled, *closest(word, known, _LIKENESS)])
    allowed = [name for name in near if _possible(respelt(entries, word, name, circle), circle)]
    # A clear start of a word is asked about even if it clashes: the clash is then the news.
    return allowed or started


def warn(entries: Sequence[Entry], before: Circle) -> None:
    """Where nobody can be asked, a new word stands, with a warning."""
    for word in new_words(entries, before):
        if near := look_alikes(word, entries, before):
            text = _(
                "{word} is a new texture. If you meant {names}, correct the entry or merge the two.",
                word=quote(word),
                names=any_of(near),
            )
            output.say(text, "yellow")
