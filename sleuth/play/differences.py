"""How the entries of two versions of a game differ."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from sleuth.play.game_file import AnyTranscript


def differences(old: AnyTranscript, new: AnyTranscript) -> Iterator[tuple[range, range]]:
    """Each place where they differ: the numbers of the old entries that went, and of the new ones that came."""
    pairs = enumerate(zip(old.entries, new.entries, strict=False))
    # Most changes are at the end, and comparing is slow.
    same = next((n for n, (one, other) in pairs if one != other), min(len(old.entries), len(new.entries)))
    matcher = SequenceMatcher(None, old.entries[same:], new.entries[same:], autojunk=False)
    first = same + 1
    for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if tag != "equal":
            yield range(first + old_from, first + old_to), range(first + new_from, first + new_to)


def changed_keys(old: AnyTranscript, new: AnyTranscript) -> dict[str, list[str]]:
    """The setup keys whose values differ, with the new ones."""

    def values(transcript: AnyTranscript, name: str) -> list[str]:
        return [field.value for field in transcript.fields.get(name, ())]

    return {name: values(new, name) for name in new.notation.keys if values(new, name) != values(old, name)}


def with_dropped_entries(old: AnyTranscript, new: AnyTranscript) -> AnyTranscript:
    """The new game, with the entries that it dropped from the old one back in their places."""
    for gone, came in reversed(list(differences(old, new))):
        # Where as many came as went, they were corrected, unless both versions simply went on from the same place.
        if len(gone) > len(came) or gone.stop > len(old.entries):
            for number in reversed(gone):
                new = new.insert(came.start, old.lines[old.line_of(number) - 1])
    return new
