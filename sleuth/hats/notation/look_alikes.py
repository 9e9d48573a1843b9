"""New textures that look like known ones: a typo would invent a texture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sleuth.core.errors import SleuthError
from sleuth.core.language import _, any_of
from sleuth.core.names import Lexicon, quote
from sleuth.hats.model.entries import Claim, Entry, Lift, Try
from sleuth.hats.model.position import Position
from sleuth.hats.model.textures import ALIKE, likeness, words_of


def new_words(entries: Sequence[Entry], position: Position) -> list[str]:
    """The textures that these entries are the first to name."""
    words = (word for entry in entries for word in words_of(entry))
    return list(dict.fromkeys(word for word in words if not position.textures.find(word)))


def respelt(entries: Sequence[Entry], word: str, meant: str, position: Position) -> tuple[Entry, ...]:
    """The entries with one texture in place of another."""
    result = []
    for entry in entries:
        if isinstance(entry, Lift | Try) and entry.lutin == word:
            entry = replace(entry, lutin=meant)
        if isinstance(entry, Lift | Try | Claim) and entry.hat == word:
            entry = replace(entry, hat=meant)
        # A known lutin's own texture, alone, names the lutin again. It doesn't say that the hat fits.
        if isinstance(entry, Lift | Try) and entry.hat == meant and not (entry.lutin or entry.unsure):
            seen = position.lutin_is.get(entry.place)
            if seen and seen.texture == position.textures.find(meant):
                entry = replace(entry, lutin=meant, hat=None)
        result.append(entry)
    return tuple(result)


def _possible(entries: Sequence[Entry], position: Position) -> bool:
    trial = position.copy()
    try:
        for entry in entries:
            trial.apply(entry)
    except SleuthError:
        return False
    return True


def look_alikes(word: str, entries: Sequence[Entry], position: Position) -> Sequence[str]:
    """The known textures that the word starts, or else resembles and that the game would allow in its stead."""
    known = position.textures.words()
    started = Lexicon({name: [name] for name in known}).starting(word)
    alike = sorted((name for name in known if likeness(word, name) >= ALIKE), key=lambda name: -likeness(word, name))
    allowed = [name for name in started or alike if _possible(respelt(entries, word, name, position), position)]
    # A clear start of a word is asked about even if it clashes: the clash is then the news.
    return allowed or started


def cautions(entries: Sequence[Entry], before: Position) -> Iterator[str]:
    """Where nobody can be asked, a new word stands, with one of these sentences."""
    for word in new_words(entries, before):
        if near := look_alikes(word, entries, before):
            yield _(
                "{word} is a new texture. If you meant {names}, correct the entry or merge the two.",
                word=quote(word),
                names=any_of(near),
            )
