"""Changing an earlier step, which the rest of its turn leans on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sleuth.core.errors import Contradiction, NotationError
from sleuth.core.game import judged
from sleuth.core.language import _
from sleuth.core.transcript import content
from sleuth.hats import Circle, Claim, Entry, Lift, Try
from sleuth.hats.notation import lines
from sleuth.hats.notation.short import Readings
from sleuth.play.dialogue import Flow, ask
from sleuth.play.editing import Editing
from sleuth.play.hats.setup_questions import HatTranscript
from sleuth.play.hats.turn_questions import TurnQuestions

if TYPE_CHECKING:
    from sleuth.play.hats.play import HatPlay


def _rest_of_turn(entries: Sequence[Entry], number: int) -> dict[int, Try | Claim]:
    """The later entries that make no sense without this one, by their numbers."""
    later = {}
    for n, follower in enumerate(entries[number:] if isinstance(entries[number - 1], Lift | Try) else (), number + 1):
        if isinstance(follower, Lift):
            break
        if isinstance(follower, Try | Claim):
            later[n] = follower
    return later


class HatEditing(Editing):
    """`edit`, `insert` and `delete` for the hat game."""

    play: "HatPlay"

    def entry_at(self, number: int, given: str, old: Any) -> Flow[Any]:
        """A short or loose step will do here too. It is read in the game as it stood before this entry."""
        play = self.play
        try:
            before = judged(Circle, play.transcript.prefix(number - 1))
        except Contradiction:
            return (yield from super().entry_at(number, given, old))

        def read(text: str) -> tuple[str, Readings]:
            readings = play.understand(content(text), before, getattr(old, "player", None))
            if len(readings.options[0]) > 1:
                raise NotationError(_("That is two steps. Give one, as in `3 fur cork`."))
            return text, readings

        while True:
            text, readings = (
                read(given) if given else (yield from ask(self.retyping(number, old), read, play.expect_entry))
            )
            reading = (yield from TurnQuestions(before).settled(readings)) if play.at_screen else readings.options[0]
            if reading:
                return lines.written(reading, text)[0]
            given = ""

    def edited(self, transcript: HatTranscript, number: int, entry: Any) -> HatTranscript:
        """Naming another player for a lift gives that player the whole turn."""
        draft = transcript.edit(number, entry)
        if isinstance(new := draft.entries[number - 1], Lift) and isinstance(transcript.entries[number - 1], Lift):
            for later, follower in _rest_of_turn(transcript.entries, number).items():
                if follower.player != new.player:
                    draft = draft.edit(later, replace(follower, player=new.player))
        return draft

    def without(self, transcript: HatTranscript, number: int) -> HatTranscript:
        """A step takes the rest of its turn with it."""
        for which in reversed([number, *_rest_of_turn(transcript.entries, number)]):
            transcript = transcript.delete(which)
        return transcript
