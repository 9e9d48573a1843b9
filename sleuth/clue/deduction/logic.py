"""The authority: a CP-SAT model with one Boolean for each card and holder."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from sleuth.clue.deduction import progress, swaps
from sleuth.clue.deduction.odds.puzzle import Puzzle, simplify, union
from sleuth.clue.deduction.swaps import Deal
from sleuth.clue.model.evidence import Claim, Evidence, Fact, bits
from sleuth.core.errors import SleuthError
from sleuth.core.language import _

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import Constraint

SECONDS = 30.0

# The linearization level and the most conflicts of each search, in the order tried. Clause learning alone is quickest,
# but stalls on arguments about hand sizes, which the linear relaxation settles.
_SEARCHES = (0, 2000), (2, 2**62)

Groups = Mapping[int, Sequence[Fact]]  # The facts of some entries, by entry number.


class Model:
    """The evidence as hard constraints, and entries that each solve may take or leave."""

    def __init__(self, evidence: Evidence, entries: Groups | None = None) -> None:
        # The import takes half a second, which the prompt spends behind its first line.
        from ortools.sat.python import cp_model

        self._model = model = cp_model.CpModel()
        self._has = [[model.new_bool_var("") for _card in range(evidence.cards)] for _size in evidence.sizes]
        for holders in zip(*self._has, strict=True):
            model.add_exactly_one(holders)
        for hand, size in zip(self._has, evidence.sizes, strict=True):
            model.add(cp_model.LinearExpr.sum(hand) == size)
        for fact in evidence.facts:
            self._constrain(fact)
        self._believed = {}
        for number, facts in (entries or {}).items():
            self._believed[number] = literal = model.new_bool_var("")
            for fact in facts:
                self._constrain(fact).only_enforce_if(literal)
        self._solver = solver = cp_model.CpSolver()
        # One worker and no presolve are faster at this size, repeatable, and keep cores sound.
        solver.parameters.num_workers = 1
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
        # Otherwise the first Ctrl-C after a solve kills the process.
        solver.parameters.catch_sigint_signal = False
        solver.parameters.max_time_in_seconds = SECONDS

    def _constrain(self, fact: Fact) -> "Constraint":
        cells = [self._has[fact.holder][card] for card in bits(fact.cards)]
        if fact.claim is Claim.ONE_OF:
            return self._model.add_bool_or(cells)
        absent = [~cell for cell in cells]
        return self._model.add_bool_and(absent) if fact.claim is Claim.NONE_OF else self._model.add_bool_or(absent)

    def require_beyond(self, seen: Sequence[int]) -> None:
        """Ask for a deal in which some holder has a card outside their mask."""
        self._model.add_bool_or(
            [
                cell
                for hand, mask in zip(self._has, seen, strict=True)
                for card, cell in enumerate(hand)
                if not mask >> card & 1
            ]
        )

    def possible(self, entries: Iterable[int] = ()) -> bool:
        """Whether some deal fits the evidence and these entries."""
        self._model.clear_assumptions()
        self._model.add_assumptions([self._believed[number] for number in entries])
        for linearization, conflicts in _SEARCHES:
            self._solver.parameters.linearization_level = linearization
            self._solver.parameters.max_number_of_conflicts = conflicts
            status = self._solver.status_name(self._solver.solve(self._model))
            # A merely FEASIBLE answer comes from a search that was cut short.
            if status in ("OPTIMAL", "INFEASIBLE"):
                return bool(status == "OPTIMAL")
        raise SleuthError(_("The solver ran out of time, so nothing is proved. Try again."))

    def deal(self, entries: Iterable[int] = ()) -> Deal | None:
        """Some deal that fits the evidence and these entries, if any does."""
        if not self.possible(entries):
            return None
        value = self._solver.boolean_value
        return tuple(sum(value(cell) << card for card, cell in enumerate(hand)) for hand in self._has)

    def conflict(self, entries: Collection[int]) -> list[int] | None:
        """Some of these entries that can't all be true, none of them spare, or None if all can."""
        if self.possible(entries):
            return None
        needed: list[int] = []
        doubted = self.to_blame(entries)
        while doubted:
            entry = doubted.pop()
            if self.possible([*needed, *doubted]):
                needed.append(entry)
            else:
                doubted = self.to_blame(doubted)
        return sorted(needed)

    def to_blame(self, entries: Iterable[int]) -> list[int]:
        """Those of the entries that the last failed solve used. Some may be spare."""
        used = set(self._solver.sufficient_assumptions_for_infeasibility())
        return sorted(number for number in entries if self._believed[number].index in used)

    def fewest_to_drop(self) -> list[int]:
        """A smallest set of entries without which the rest can all be true. The model is spent afterwards."""
        self._model.maximize(sum(self._believed.values()))
        if not self.possible():
            return []
        return [number for number, literal in self._believed.items() if not self._solver.boolean_value(literal)]


def possible(evidence: Evidence) -> bool:
    """Whether some deal fits the evidence."""
    return Model(evidence).possible()


def may_hold(evidence: Evidence, seen: Sequence[int] | None = None) -> tuple[int, ...]:
    """For each holder, the cards that they have in some deal. That they lack the others is proved.

    `seen` are cells already found in some deal. If they are all there, a single solve proves the rest.
    """
    masks = list(seen or [0] * len(evidence.sizes))

    def unseen(_deal: Deal, holder: int, _card: int) -> int:
        return ~masks[holder]

    model = Model(evidence)
    while True:
        model.require_beyond(masks)
        if (deal := model.deal()) is None:
            return tuple(masks)
        for found in swaps.explore(_puzzle(evidence), deal, unseen):
            masks = [mask | hand for mask, hand in zip(masks, found, strict=True)]


def other_envelopes(evidence: Evidence, seen: Iterable[int], candidates: Iterable[int]) -> list[int]:
    """Those of the candidate envelopes that are possible, and not among those seen."""
    row, puzzle = evidence.envelope, _puzzle(evidence)
    undecided = set(candidates).difference(seen)
    to_decide = len(undecided)
    found = []
    # Each card's being in the envelope is an entry of its own, so that a refusal names the cards to blame.
    model = Model(evidence, {card: [Fact(row, Claim.ONE_OF, 1 << card)] for card in range(evidence.cards)})

    def leads_to_undecided(deal: Deal, holder: int, card: int) -> int:
        if holder != row:
            return 0
        kept = deal[row] & ~(1 << card)
        return union(1 << other for other in range(evidence.cards) if kept | 1 << other in undecided)

    while undecided:
        progress.report(to_decide - len(undecided), to_decide)
        cards = list(bits(min(undecided)))
        if (deal := model.deal(cards)) is None:
            blamed = union(1 << card for card in model.to_blame(cards))
            undecided -= {envelope for envelope in undecided if envelope & blamed == blamed}
            continue
        for other in swaps.explore(puzzle, deal, leads_to_undecided):
            if other[row] in undecided:
                undecided.remove(other[row])
                found.append(other[row])
    return found


def _puzzle(evidence: Evidence) -> Puzzle:
    puzzle = simplify(evidence)
    assert puzzle is not None, "evidence that has a deal is not plainly impossible"
    return puzzle


def first_impossible(start: Evidence, facts: Sequence[Sequence[Fact]]) -> int:
    """The number of the entry that makes the evidence impossible, or 0 if it is so from the start."""
    return bisect_left(range(len(facts) + 1), True, key=lambda count: not possible(start.plus(*facts[:count])))


def distinct(facts: Sequence[Sequence[Fact]]) -> dict[int, Sequence[Fact]]:
    """The entries' facts by number, without entries that say nothing or repeat an earlier one."""
    first: dict[Sequence[Fact], int] = {}
    for number, group in enumerate(facts, 1):
        first.setdefault(group, number)
    return {number: group for group, number in first.items() if group}
