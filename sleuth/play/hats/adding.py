"""Adding one line to a hat game's file, with nobody to ask."""

from pathlib import Path

from sleuth.core import storage
from sleuth.core.errors import NotationError, located
from sleuth.core.language import _
from sleuth.core.transcript import content, valid_line
from sleuth.hats import Circle
from sleuth.hats.circle import position_of
from sleuth.hats.notation import lines, look_alikes
from sleuth.play.hats import wording
from sleuth.play.hats.ring import scores_text
from sleuth.play.view import Message


def add_line(path: Path, line: str) -> list[Message]:
    """Record a full entry, or a short or loose step, and say what was understood. A refusal changes nothing."""
    # A short step leans on whose turn it is, so it is read under the lock.
    with located(path=path), storage.locked(path):
        before = Circle.load(path)
        if not (text := content(valid_line(line))):
            raise NotationError(_("The entry is empty. Type what happened."))
        reading = lines.as_scripted(text, position_of(before))
        after = before.copy()
        for entry in lines.written(reading, line):
            after.record(entry)
        after.save(path)
    numbered = enumerate(reading, len(before.entries) + 1)
    messages = [Message(wording.describe(entry), label=f"{number}.") for number, entry in numbered]
    messages += [Message(caution, "warning") for caution in look_alikes.cautions(reading, position_of(before))]
    if after.scores != before.scores:
        messages += [Message(scores_text(after.scores)), *wording.winners(after)]
    return messages
