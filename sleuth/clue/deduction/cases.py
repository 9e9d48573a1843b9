"""Showing that something can't be by trying the cases, where plain steps stall."""

from typing import NamedTuple

from sleuth.clue.deduction.argument import Argument, Fork, Place
from sleuth.clue.deduction.steps import Rule, Step, Use, leading_to

# Nobody would follow a proof with more forks than this, or a fork with more cases.
_MOST_FORKS = 10
_WIDEST_FORK = 4


class _Case(NamedTuple):
    """A supposition, and the argument that it leads to."""

    supposed: Use
    argument: Argument

    @classmethod
    def tried(cls, argument: Argument, place: Place) -> "_Case":
        branch = argument.branch()
        supposed = branch.suppose(place)
        branch.reason()
        return cls(supposed, branch)


def dead_end(argument: Argument) -> Step | None:
    """The step that shows an impossible argument to be so, or None if that takes too many cases."""
    forks_left = _MOST_FORKS

    def refuted(argument: Argument) -> Step | None:
        nonlocal forks_left
        argument.reason()
        if argument.clash or not forks_left:
            return argument.clash
        forks_left -= 1
        if (fork := _best_fork(argument)) is None:
            return None
        failures = []
        for place in fork.cases:
            case = _Case.tried(argument, place)
            if (clash := refuted(case.argument)) is None:
                return None
            if case.supposed.step not in leading_to(Use(clash)):
                return clash
            failures.append(Use(Step(Rule.FAILED_CASE, because=[case.supposed, Use(clash)])))
        return Step(Rule.NO_CASE_LEFT, because=[fork.because, *failures])

    return refuted(argument)


def _best_fork(argument: Argument) -> Fork | None:
    """The fork that leaves the fewest cases open, then settles the most in those, then is the shortest to tell."""
    forks = [fork for fork in argument.forks() if len(fork.cases) <= _WIDEST_FORK]
    places = {place for fork in forks for place in fork.cases}
    outcomes = {place: _Case.tried(argument, place).argument for place in places}

    def cost(fork: Fork) -> tuple[int, int, int]:
        tried = [outcomes[place] for place in fork.cases]
        settled_in_open = [len(case.reasons) for case in tried if not case.clash]
        length = sum(len(leading_to(end)) for end in [fork.because, *(Use(c.clash) for c in tried if c.clash)])
        return len(settled_in_open), -sum(settled_in_open), length

    return min(forks, key=cost, default=None)
