"""The ways out of an impossible game."""

from dataclasses import dataclass
from string import ascii_lowercase

from sleuth.cli import output
from sleuth.cli.clue import reports
from sleuth.clue.deduction.slips import Diagnosis, diagnose
from sleuth.clue.notation.parser import ClueTranscript
from sleuth.clue.notation.writer import described
from sleuth.core.language import _, cite

_MOST_OF_A_KIND = 2


@dataclass(frozen=True)
class Repair:
    """`draft` is the impossible game, made from the `saved` one. `mends` are ready-made games, by their letter."""

    saved: ClueTranscript
    draft: ClueTranscript
    mends: dict[str, ClueTranscript]

    @property
    def new_entry(self) -> bool:
        """Whether the draft is the saved game and one more entry."""
        return self.draft.entries[:-1] == self.saved.entries and len(self.draft.entries) > len(self.saved.entries)


def offer(saved: ClueTranscript, draft: ClueTranscript, *, interactive: bool) -> Repair:
    diagnosis = diagnose(draft)
    reports.clash(draft, diagnosis)
    mends = dict(zip(ascii_lowercase, _mends(saved, draft, diagnosis), strict=False))
    repair = Repair(saved, draft, {letter: mended for letter, (_what, mended) in mends.items()})
    if draft is not saved:
        output.say(_("Nothing is saved until it is mended. `undo` drops the change."), "bold")
    rows = [(_("Enter"), _("retype this line"))] if interactive and repair.new_entry else []
    rows += [(letter, what) for letter, (what, _mended) in mends.items()]
    rows += [(_("edit N"), _("retype entry N")), (_("delete N"), _("remove entry N"))]
    wrong_card = any(fix.kind == "hand" for fix in diagnosis.setup)
    rows.append(
        (
            _("setup [LINE]").split()[0],
            _("check your hand: a wrong card would explain it") if wrong_card else _("mend the setup"),
        )
    )
    output.columns(rows)
    return repair


def _mends(saved: ClueTranscript, draft: ClueTranscript, diagnosis: Diagnosis) -> list[tuple[str, ClueTranscript]]:
    mends = []
    if diagnosis.doubtful:
        what = _("set aside {entries}: safe if there was just one slip", entries=cite(diagnosis.doubtful))
        mends.append((what, draft.set_aside(diagnosis.doubtful)))
    elif diagnosis.fewest:
        mends.append(
            (_("set aside {entries}: a guess", entries=cite(diagnosis.fewest)), draft.set_aside(diagnosis.fewest))
        )
    for kind in ("seating", "sizes", "hand", "face up"):
        fixes = [fix for fix in diagnosis.setup if fix.kind == kind]
        # Where many cards would do, only a look at the hand can tell which.
        for fix in fixes[:_MOST_OF_A_KIND] if kind in ("seating", "sizes") or len(fixes) <= _MOST_OF_A_KIND else ():
            mends.append((fix.description, draft.with_setup({name: [value] for name, value in fix.lines.items()})))
    # Rule 7 is recorded before the entry that exposed it.
    at = (
        len(saved.entries) + 1 if draft.entries[:-1] == saved.entries and draft is not saved else len(draft.entries) + 1
    )
    for entry in diagnosis.forgot[: 2 * _MOST_OF_A_KIND]:
        mends.append((_("rule 7: {entry}, and is out", entry=described(entry, draft.setup)), draft.insert(at, entry)))
    return mends
