"""Filling the slots of a suggestion or an accusation from a line's clauses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from sleuth.clue.model.edition import KINDS
from sleuth.clue.model.entries import Refutation
from sleuth.clue.model.evidence import answerers
from sleuth.clue.model.setup import EVERYONE_REFUTES
from sleuth.clue.notation.loose.cast import Cast
from sleuth.clue.notation.loose.clauses import Clause
from sleuth.clue.notation.loose.labels import GROUPS, Doubt, Doubts, Label, Role
from sleuth.clue.notation.loose.outcomes import Incomplete

_ASKING = (Role.ASK, Role.SAY, Role.TURN, Role.ACCUSE)
_ANSWERING = (Role.SHOW, Role.HAVE, Role.DO, Role.SAY, Role.IS, Role.PASS, None)
_NOT_OF_A_REFUTER = frozenset({Role.FOR, Role.IN, Role.AND, Role.LATER})
_THIRD_PERSON = (Role.HE, Role.HIM)


class Round:
    """What the clauses say, if they are taken to tell of somebody's turn."""

    def __init__(self, clauses: Sequence[Clause], cast: Cast, doubts: Doubts, asker: str | None = None) -> None:
        self._cast = cast
        self._setup = cast.setup
        self._doubts = doubts
        self._askers: list[Label] = []
        self._asker_by_turn = asker
        self._addressed: list[Label] = []
        self._named: list[Label] = []
        self._entered: list[Label] = []
        self._shown: dict[str, Label | None] = {}
        self._passed: dict[str, Label] = {}
        self._skipped: dict[str, Label] = {}
        self._speakers: dict[str, Label] = {}
        self._all_passed: Label | None = None
        self._rest_passed: Label | None = None
        self._unseen: Label | None = None
        self._run_on: list[Label] = []
        self._verdicts: dict[bool, Label] = {}
        self._last_to_answer: list[str] = []
        self._verbs = {clause.does: clause.verb for clause in clauses if clause.verb}
        judged = any(clause.verdicts for clause in clauses)
        self._accusing = Role.ACCUSE in self._verbs or judged
        if self._accusing and any(map(_is_an_answer, clauses)):
            # People also say `accuse` for a suggestion, and `wrong` for one that was refuted.
            self._doubts.add(Doubt.AMBIGUOUS, self._verbs.get(Role.ACCUSE) or _first_verdict(clauses))
            self._accusing = False
        for clause, following in zip_longest(clauses, clauses[1:]):
            if _is_reported(clause) and self._named:
                self._check_the_report(clause, following)
            else:
                self._take(clause)

    def said(self) -> Incomplete:
        """The parts of the turn that are there."""
        player, cards = self._asker(), self._cards()
        if self._accusing:
            return Incomplete(player, cards, accusing=True, right=self._verdict())
        return self._with_answers(Incomplete(player, cards))

    # Sorting the clauses.

    def _check_the_report(self, says: Clause, said: Clause | None) -> None:
        """`Dev says he has one` is an answer. `Dev says I have one`, or a closing `I think`, may be anything."""
        if not said or [subject.role for subject in said.subjects] != [Role.HE] or says.head.role is not Role.PLAYER:
            self._doubts.add(Doubt.NOT_A_FACT, says.verb or says.head)

    def _take(self, clause: Clause) -> None:
        for role in (Role.TOWARD, Role.BUT):
            if role in clause.words:
                self._doubts.add(Doubt.SPARE, clause.words[role])
        if Role.HALF_NOT in clause.words and not clause.denials and not _groups(clause):
            self._doubts.add(Doubt.NEGATION, clause.words[Role.HALF_NOT])
        if clause.does in (Role.MOVE, Role.ROLL) and not clause.denials:
            self._moving(clause)
        elif Role.NUMBER in clause.words:
            self._doubts.add(Doubt.SPARE, clause.words[Role.NUMBER])
            self._take(replace(clause, words={r: word for r, word in clause.words.items() if r is not Role.NUMBER}))
        elif self._is_asking(clause):
            self._asking(clause)
        elif self._accusing:
            self._judging(clause)
        elif clause.does in (Role.SHOWN, Role.SEE) or (clause.agent and clause.subjects):
            self._being_shown(clause)
        elif clause.does in _ANSWERING or clause.does is Role.SKIP:
            self._answering(clause)
        else:
            self._doubts.add(Doubt.TWO_ENTRIES, clause.verb or clause.head)

    def _is_asking(self, clause: Clause) -> bool:
        if clause.does in (Role.ASK, Role.TURN, Role.ACCUSE):
            return True
        if clause.does not in (Role.SAY, Role.IS, None) or clause.denials or _groups(clause):
            return False
        if Role.YES in clause.words or Role.A_CARD in clause.words:
            return False
        if clause.cards:
            return (
                len(clause.cards) > 1
                or not self._named
                or not (clause.subjects or clause.agent or self._last_to_answer)
            )
        # A name alone is the asker at the start of the line, and the refuter after the cards.
        is_first = not (self._named or self._askers or self._shown or self._passed)
        return is_first and bool(clause.subjects) and not clause.words.keys() - {Role.IS} and not clause.objects

    def _asking(self, clause: Clause) -> None:
        askers = [*clause.subjects, *([clause.agent] if clause.agent else [])]
        if not clause.verb and askers and self._askers and not clause.verdicts:
            # `Sam -> Dev: Plum, rope, hall` doesn't say which of them asked.
            self._doubts.add(Doubt.ROLES, askers[0])
            self._refuting(askers, [])
        else:
            self._askers += askers
        if clause.agent and not clause.verb:
            self._doubts.add(Doubt.ROLES, clause.agent)
        self._addressed += clause.objects
        self._named += [*clause.cards, *clause.about]
        self._doubts.add(Doubt.NEGATION, *clause.denials)
        self._doubts.add(Doubt.SPARE, *(clause.words[role] for role in _ANSWER_WORDS if role in clause.words))
        self._note_verdicts(clause)
        if clause.cards and Role.ACCUSE not in self._verbs and False in self._verdicts:
            # In `Sam lost, it was Plum…`, the cards may be the solution.
            self._doubts.add(Doubt.AMBIGUOUS, self._verdicts[False])

    def _moving(self, clause: Clause) -> None:
        self._askers += clause.subjects
        self._doubts.add(Doubt.ROLES, *clause.objects, *([clause.agent] if clause.agent else []))
        if len(clause.cards) > 1:
            self._named += clause.cards
        else:
            self._entered += clause.cards

    def _judging(self, clause: Clause) -> None:
        self._askers += [subject for subject in clause.subjects if subject.role is not Role.ENVELOPE]
        self._doubts.add(Doubt.SPARE, *clause.cards, *clause.about)
        if clause.verdicts:
            self._note_verdicts(clause)
        elif clause.does in (Role.IS, None) and (clause.denials or Role.YES in clause.words):
            self._verdicts[not clause.denials] = clause.labels[-1]
            self._doubts.add(Doubt.NEGATION, *(denial for denial in clause.denials if denial.role is Role.NOTHING))
        elif clause.does in (Role.HAVE, Role.DO) and not self._verdicts and Role.IN not in clause.links:
            self._verdicts[not clause.denials] = clause.labels[-1]
            self._doubts.add(Doubt.AMBIGUOUS, clause.labels[-1])
        elif clause.does not in (Role.SEE, Role.IS, None) or clause.denials or clause.words:
            self._doubts.add(Doubt.SPARE, clause.labels[-1])

    def _note_verdicts(self, clause: Clause) -> None:
        for word in clause.verdicts:
            right = word.role in (Role.RIGHT, Role.WON)
            # `no, wrong` denies nothing, unlike `not wrong`.
            denied = any(denial.role is not Role.NO for denial in clause.denials)
            if clause.denials and right != denied:
                self._doubts.add(Doubt.NEGATION, *(clause.denials if right or denied else ()))
            # Before the cards, `right` is as likely to be a way of starting a sentence.
            if word.role is Role.RIGHT and (not self._named or clause.cards):
                self._doubts.add(Doubt.AMBIGUOUS, word)
            self._verdicts[right != denied] = word

    def _being_shown(self, clause: Clause) -> None:
        self._askers += clause.subjects
        if clause.denials and not clause.agent:
            if any(denial.role is Role.NOT for denial in clause.denials) and clause.does is Role.SEE:
                self._doubts.add(Doubt.NEGATION, *clause.denials)
            self._all_passed = clause.denials[0]
        elif clause.agent or (clause.cards and len(self._last_to_answer) == 1):
            self._answering(replace(clause, subjects=[], verb=None))
        elif Role.A_CARD not in clause.words or not self._shown:
            self._doubts.add(Doubt.ROLES, clause.head)

    # The answers.

    def _answering(self, clause: Clause) -> None:
        people = [*clause.subjects, *([clause.agent] if clause.agent else [])]
        self._named += clause.about
        cards = clause.cards
        if len(cards) > 1 and not self._named:
            self._named, cards = list(cards), []
            to_another = clause.does is Role.SHOW and any(one.role is Role.PLAYER for one in clause.objects)
            if not to_another and Role.ASK not in self._verbs:
                self._doubts.add(Doubt.ROLES, clause.head)
        if clause.does is Role.SHOW or clause.denials or people:
            self._askers += clause.objects
        else:
            self._doubts.add(Doubt.ROLES, *clause.objects)
        if Role.UNSEEN in clause.words and self._did_not_see(clause, people):
            return
        negative = self._is_negative(clause)
        if groups := _groups(clause):
            self._doubts.add(Doubt.SPARE, *cards)
            self._group_answering(clause, groups[0], negative)
        elif _is_reported(clause):
            self._doubts.add(Doubt.ROLES, *people)
        elif not people:
            self._afterthought(clause, cards, negative)
        elif clause.does is Role.SKIP:
            self._skipped |= self._speaking(people)
            self._doubts.add(Doubt.NEGATION, *clause.denials)
        elif clause.is_only_people and Role.TO in clause.before:
            self._addressed += people
        elif negative:
            self._doubts.add(Doubt.NEGATION, *cards)
            self._passed |= self._speaking(people)
            self._run_on += people[:1] if clause.run_on else []
        else:
            self._refuting(people, cards)
            self._check_manner(clause)

    def _check_manner(self, clause: Clause) -> None:
        """Doubt a refuter who comes with no verb, after a word that says something else of them."""
        is_bare = not clause.verb and not clause.words and not clause.cards
        is_left_out = Role.BUT in clause.before and len(self._shown) > 1
        if is_bare and (clause.before & _NOT_OF_A_REFUTER or is_left_out):
            self._doubts.add(Doubt.ROLES, clause.head)
        if clause.does is Role.IS and not clause.cards:
            self._doubts.add(Doubt.ROLES, clause.head)

    def _is_negative(self, clause: Clause) -> bool:
        if clause.does is Role.PASS:
            self._doubts.add(Doubt.NEGATION, *(denial for denial in clause.denials if denial.role is Role.NOT))
            return True
        if clause.denials and Role.YES in clause.words:
            self._doubts.add(Doubt.NEGATION, *clause.denials)
        echoes = Role.ALSO in clause.words and clause.does in (None, Role.DO) and not clause.cards
        if echoes and self._last_to_answer and self._last_to_answer[0] in self._passed:
            return True
        return bool(clause.denials)

    def _did_not_see(self, clause: Clause, people: Sequence[Label]) -> bool:
        """Take in `I didn't see`. Says whether that is all that the clause has to say."""
        is_mine = all(person.role is Role.ME for person in people) and clause.does in (None, Role.IS, Role.HAVE)
        if _groups(clause) or (is_mine and not self._shown):
            self._unseen = clause.words[Role.UNSEEN]
        return is_mine

    def _group_answering(self, clause: Clause, group: Label, negative: bool) -> None:
        self._last_to_answer = []
        if group.role is Role.NOBODY:
            is_a_double_negative = any(denial.role is Role.NOT for denial in clause.denials)
            if clause.does in (Role.PASS, Role.SKIP) or is_a_double_negative:
                self._doubts.add(Doubt.NEGATION, group)
            self._all_passed = group
        elif not negative or clause.does is Role.SKIP:
            self._doubts.add(Doubt.ROLES, group)
        elif group.role is Role.OTHERS:
            self._rest_passed = group
        else:
            self._all_passed = group

    def _afterthought(self, clause: Clause, cards: Sequence[Label], negative: bool) -> None:
        """A clause with no subject: `nothing`, or `and showed the rope` after a name."""
        last = self._last_to_answer
        if negative and not cards:
            if last and last[0] in self._passed:
                return
            if last or clause.does is Role.HAVE:
                self._doubts.add(Doubt.NEGATION, clause.head)
            self._all_passed = clause.head
        elif len(last) == 1 and last[0] in self._shown and not negative:
            self._refuting([Label(Role.PLAYER, last[0], last[0])], cards)
        elif cards or clause.does is not Role.IS:
            self._doubts.add(Doubt.ROLES, clause.head)

    def _speaking(self, people: Sequence[Label]) -> dict[str, Label]:
        found = {player: person for person in people if (player := self._cast.player(person))}
        self._speakers |= found
        self._last_to_answer = list(found)
        return found

    def _refuting(self, people: Sequence[Label], cards: Sequence[Label]) -> None:
        self._doubts.add(Doubt.SPARE, *(cards[1:] if len(people) == 1 else cards))
        for player in self._speaking(people):
            earlier = self._shown.get(player)
            if earlier and cards and earlier.value != cards[0].value:
                self._doubts.add(Doubt.SPARE, cards[0])
            self._shown[player] = cards[0] if cards else earlier
        if self._all_passed and self._last_to_answer and self._is_an_exception(people[0]):
            self._rest_passed, self._all_passed = self._all_passed, None

    def _is_an_exception(self, person: Label) -> bool:
        return any(label is person for label in self._cast.exceptions)

    # Putting it together.

    def _asker(self) -> str | None:
        named = [label for label in self._askers if label.role not in _THIRD_PERSON]
        players = {player: label for label in named if (player := self._cast.player(label))}
        self._doubts.add(Doubt.ROLES, *list(players.values())[1:])
        asker = next(iter(players), self._asker_by_turn)
        if asker and any(label.role is Role.ME or label.role is Role.TO_ME for label in named):
            self._doubts.add(Doubt.AMBIGUOUS, *(label for label in self._askers if label.role is Role.HE))
        return asker

    def _cards(self) -> tuple[str, ...]:
        edition = self._setup.edition
        by_kind: dict[str, str] = {}
        for card in self._named:
            if edition.kind(card.value) in by_kind:
                self._doubts.add(Doubt.TWO_OF_A_KIND, card)
            by_kind.setdefault(edition.kind(card.value), card.value)
        for room in self._entered:
            if edition.kind(room.value) != KINDS[-1] or by_kind.setdefault(KINDS[-1], room.value) != room.value:
                self._doubts.add(Doubt.SPARE, room)
        for shown in filter(None, self._shown.values()):
            # A card that was shown must have been named, so it can stand in for one that is missing.
            by_kind.setdefault(edition.kind(shown.value), shown.value)
            if all(card.value != shown.value for card in (*self._named, *self._entered)):
                self._doubts.add(Doubt.NOT_NAMED, shown)
        return edition.in_order(by_kind.values())

    def _verdict(self) -> bool | None:
        if len(self._verdicts) > 1:
            self._doubts.add(Doubt.AMBIGUOUS, *self._verdicts.values())
        final = any(word.role in (Role.WON, Role.LOST) for word in self._verdicts.values())
        if Role.ACCUSE not in self._verbs and not final:
            self._doubts.add(Doubt.AMBIGUOUS, *self._verdicts.values())
        self._doubts.add(Doubt.ROLES, *self._addressed)
        return next(reversed(self._verdicts), None)

    def _with_answers(self, asked: Incomplete) -> Incomplete:
        self._check_those_addressed()
        self._drop_impossible_answers(asked.player)
        order = answerers(asked.player, self._setup, self._cast.gone) if asked.player else self._setup.players
        several = EVERYONE_REFUTES in self._setup.rules
        refuters = list(self._shown)
        if not several:
            self._doubts.add(Doubt.ROLES, *(self._speakers[player] for player in refuters[1:]))
            refuters = refuters[-1:]
        if several or not refuters:
            self._doubts.add(Doubt.ROLES, *self._run_on)
        elif asked.player and refuters[0] in order:
            later = order[order.index(refuters[0]) + 1 :]
            self._doubts.add(Doubt.OUT_OF_TURN, *(self._passed[player] for player in later if player in self._passed))
        if refuters and self._all_passed:
            self._doubts.add(Doubt.SPARE, self._all_passed)
        if self._rest_passed and not self._speakers:
            self._all_passed = self._rest_passed
        all_answered = asked.player and set(order) <= {*self._passed, *self._skipped}
        ended = refuters or self._all_passed or self._rest_passed or all_answered
        if ended and self._unseen and not refuters:
            self._doubts.add(Doubt.SPARE, self._unseen)
        shown = {player: card.value for player, card in self._shown.items() if card and card.value in asked.cards}
        seats = self._setup.after(asked.player) if asked.player else order
        return replace(
            asked,
            refutations=tuple(Refutation(p, shown.get(p)) for p in seats if p in refuters) if ended else None,
            passed=tuple(player for player in seats if player in self._passed),
            skipped=tuple(player for player in seats if player in self._skipped),
            unseen=bool(self._unseen) and not ended,
        )

    def _check_those_addressed(self) -> None:
        """Somebody who was asked, and of whom no more is said, may be the one who showed a card."""
        for label in self._addressed:
            if self._cast.is_one_player(label) and self._cast.player(label) not in self._speakers:
                self._doubts.add(Doubt.ROLES, label)
                if not (self._speakers or self._all_passed):
                    self._refuting([label], [])

    def _drop_impossible_answers(self, asker: str | None) -> None:
        if asker in self._speakers:
            self._doubts.add(Doubt.OWN_SUGGESTION, self._speakers[asker])
            if asker in self._passed and not self._shown:
                self._all_passed = self._passed[asker]
            for answers in (self._shown, self._passed, self._skipped):
                answers.pop(asker, None)
        for player, label in self._speakers.items():
            if sum(player in answers for answers in (self._shown, self._passed, self._skipped)) > 1:
                self._doubts.add(Doubt.ROLES, label)
                self._skipped.pop(player, None)
                if player in self._shown:
                    self._passed.pop(player, None)


_ANSWER_WORDS = (Role.YES, Role.A_CARD, Role.UNSEEN)


def _is_reported(clause: Clause) -> bool:
    """Whether the clause only says that somebody spoke."""
    return clause.does is Role.SAY and not (clause.cards or clause.denials or clause.words or _groups(clause))


def _groups(clause: Clause) -> list[Label]:
    return [label for label in (*clause.subjects, clause.agent) if label and label.role in GROUPS]


def _is_an_answer(clause: Clause) -> bool:
    return clause.does in (Role.SHOW, Role.SHOWN, Role.PASS) or bool(_groups(clause))


def _first_verdict(clauses: Sequence[Clause]) -> Label:
    return next(word for clause in clauses for word in clause.verdicts)
