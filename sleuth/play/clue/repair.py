"""An impossible game: what clashes, and the ways out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase

from sleuth.clue.deduction.slips import Diagnosis, diagnose
from sleuth.clue.model.entries import Suggestion
from sleuth.clue.model.setup import Setup
from sleuth.clue.notation.parser import ClueTranscript
from sleuth.clue.notation.writer import described
from sleuth.core.language import _, all_of, cite, language, ngettext
from sleuth.play.clue.wording import brief_round, listing
from sleuth.play.dialogue import Flow, Option, choose
from sleuth.play.view import Message, Question

_MOST_OF_A_KIND = 2
_MOST_CORRECTIONS = 3
_MOST_KEYS = 7

RETYPE, DROP, MEND_SETUP, PEEK = "retype", "drop", "setup", "peek"

# A mended game, or one of the words above.
WayOut = ClueTranscript | str


@dataclass(frozen=True)
class Repair:
    """`draft` is the impossible game, made from the `saved` one. Its words are in the language that it was made in."""

    saved: ClueTranscript
    draft: ClueTranscript
    language: str = field(default_factory=language)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        """What is wrong with the draft."""
        return diagnose(self.draft)

    @property
    def new_entry(self) -> bool:
        """Whether the draft is the saved game and one more entry."""
        return self.draft.entries[:-1] == self.saved.entries and len(self.draft.entries) > len(self.saved.entries)

    def ways_out(self, *, at_screen: bool, veiled: bool) -> Flow[WayOut]:
        """The question that offers them, likeliest first. A screen has a digit for each."""
        corrections, mends = self._corrections, self._mends
        options: list[Option[WayOut]] = [
            Option(mended, what, key=str(n)) for n, (what, mended) in enumerate(corrections, 1)
        ]
        if not at_screen:
            # Scripts know these by their letters.
            options += [
                Option(mended, what, key=key) for key, (what, mended) in zip(ascii_lowercase, mends, strict=False)
            ]
            notes = (*clash(self.draft, self.diagnosis),)
            return choose(
                Question("clash", _("Pick one, or use `edit N`, `delete N` or `setup`."), notes=notes), options
            )
        by_hand = self._by_hand()
        options += [Option(mended, what) for what, mended in mends[: _MOST_KEYS - len(options) - len(by_hand)]]
        if veiled:
            options = [Option(PEEK, _("Show the likely causes, which may name my cards"), value=PEEK)]
        headline = _("The entries in this file can't all be true.") if self.draft is self.saved else self._not_saved()
        notes = (Message(headline, "error"), *(() if veiled else self._entries_in_question()))
        proof = tuple(clash(self.draft, self.diagnosis))
        return choose(
            Question("clash", _("What went wrong?"), notes=notes, proof=proof, one_key=True), options + by_hand
        )

    def _entries_in_question(self) -> Iterator[Message]:
        """Those that a correction is offered for, since its question gives only their numbers."""
        setup, entries = self.draft.setup, self.draft.entries
        for number in sorted({correction.entry for correction in self.diagnosis.corrections[:_MOST_CORRECTIONS]}):
            entry = entries[number - 1]
            text = (
                brief_round(entry, setup, entries[: number - 1])
                if isinstance(entry, Suggestion)
                else described(entry, setup)
            )
            yield Message(text, "quiet", f"{number}.")

    def _not_saved(self) -> str:
        others = [n for n in self.diagnosis.conflict if not (self.new_entry and n == len(self.draft.entries))]
        if not others:
            return _("That clashes with the setup, so it isn't saved yet.")
        return ngettext(
            "That clashes with entry {numbers}, so it isn't saved yet.",
            "That clashes with entries {numbers}, so it isn't saved yet.",
            len(others),
            numbers=all_of(others),
        )

    def _by_hand(self) -> list[Option[WayOut]]:
        options: list[Option[WayOut]] = []
        if self.new_entry:
            options.append(Option(RETYPE, _("Retype this entry"), value=RETYPE, default=True))
        if any(fix.kind == "hand" for fix in self.diagnosis.setup):
            options.append(Option(MEND_SETUP, _("Check your hand: a wrong card would explain it"), value=MEND_SETUP))
        if self.draft is not self.saved:
            options.append(Option(DROP, _("Drop this change"), value=DROP))
        return options

    @cached_property
    def _corrections(self) -> list[tuple[str, ClueTranscript]]:
        return [
            (correction.question, self.draft.edit(correction.entry, correction.mended))
            for correction in self.diagnosis.corrections[:_MOST_CORRECTIONS]
        ]

    @cached_property
    def _mends(self) -> list[tuple[str, ClueTranscript]]:
        draft, diagnosis, mends = self.draft, self.diagnosis, []
        if diagnosis.doubtful:
            what = _(
                "{setting_aside}: safe if there was just one slip", setting_aside=_setting_aside(diagnosis.doubtful)
            )
            mends.append((what, draft.set_aside(diagnosis.doubtful)))
        elif diagnosis.fewest:
            what = _("{setting_aside}: a guess", setting_aside=_setting_aside(diagnosis.fewest))
            mends.append((what, draft.set_aside(diagnosis.fewest)))
        for kind in ("seating", "sizes", "hand", "face up"):
            fixes = [fix for fix in diagnosis.setup if fix.kind == kind]
            # Where many cards would do, only a look at the hand can tell which.
            if kind in ("seating", "sizes") or len(fixes) <= _MOST_OF_A_KIND:
                for fix in fixes[:_MOST_OF_A_KIND]:
                    mends.append((fix.description, draft.with_setup({key: [text] for key, text in fix.lines.items()})))
        # Rule 7 is recorded before the entry that exposed it.
        at = len(draft.entries) + (0 if self.new_entry else 1)
        for entry in diagnosis.forgot[: 2 * _MOST_OF_A_KIND]:
            mends.append(
                (_("Rule 7: {entry}, and is out", entry=described(entry, draft.setup)), draft.insert(at, entry))
            )
        return mends


def _setting_aside(numbers: Sequence[int]) -> str:
    return ngettext(
        "Set aside entry {numbers}", "Set aside entries {numbers}", len(numbers), numbers=all_of(sorted(numbers))
    )


def _entries(transcript: ClueTranscript, numbers: Iterable[int]) -> list[Message]:
    return [Message(described(transcript.entries[n - 1], transcript.setup), label=f"{n}.") for n in numbers]


def clash(transcript: ClueTranscript, diagnosis: Diagnosis) -> list[Message]:
    """What clashes, and which entries may be the slip."""
    opening = _("These can't all be true with the setup:") if diagnosis.conflict else _("The setup is impossible.")
    said = [Message(opening, "strong"), *_entries(transcript, diagnosis.conflict)]
    if diagnosis.steps:
        said.append(Message(" ".join(diagnosis.steps), "quiet"))
    said += listing(_("Could alone be the slip, likeliest first"), map(str, diagnosis.doubtful), "strong")
    if diagnosis.fewest:
        fewest = _("No one entry explains it. The fewest that would: {entries}.", entries=cite(diagnosis.fewest))
        said.append(Message(fewest, "strong"))
        said += _entries(transcript, (n for n in diagnosis.fewest if n not in diagnosis.conflict))
    return said


def causes(setup: Setup, diagnosis: Diagnosis) -> list[Message]:
    """The single changes that would mend the game, in words."""
    found = [correction.question for correction in diagnosis.corrections[:_MOST_CORRECTIONS]]
    found += [fix.description for fix in diagnosis.setup if fix.kind in ("seating", "sizes")]
    found += [f"`{described(entry, setup)}`" for entry in diagnosis.forgot]
    cards = [fix.description for fix in diagnosis.setup if fix.kind not in ("seating", "sizes")]
    found += cards[:3] + ([_("Another card in place of these")] if cards[3:] else [])
    if not found:
        return []
    return [Message(_("Any one of these would also mend it:"), "strong"), *(Message(text, label="-") for text in found)]
