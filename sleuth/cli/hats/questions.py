"""Setting a game up, and going through a turn, by questions."""

from collections.abc import Callable
from dataclasses import replace

from sleuth.cli.hats.steps import CLAIMS
from sleuth.cli.table.session import AnyTranscript
from sleuth.cli.table.terminal import Terminal, among
from sleuth.core.errors import NotationError
from sleuth.core.language import _, any_of
from sleuth.core.names import find_player, key, quote, roster, valid_players
from sleuth.core.transcript import listed
from sleuth.hats import Circle, Claim, Entry, Lift, Outcome, Try
from sleuth.hats.model.entries import MOST_PLAYERS
from sleuth.hats.model.position import Look
from sleuth.hats.notation.parser import read_felt, read_place, read_seen


def _value(answer: str, name: str) -> str:
    """The answer, which may be typed as the setup line would be."""
    label, colon, value = answer.partition(":")
    return value.strip() if colon and key(label) == name else answer


def set_up(terminal: Terminal, last: AnyTranscript | None, lutins: int) -> AnyTranscript:
    players = terminal.ask(
        _("Who plays, in order, with commas?"),
        lambda answer: valid_players(listed(_value(answer, "players")), MOST_PLAYERS),
        ", ".join(last.setup.players) if last else "",
    )

    def read_me(answer: str) -> str | None:
        name = _value(answer, "me")
        watching = not name or (key(name) in ("nobody", "personne") and not roster(players).exactly(name))
        return None if watching else find_player(name, players)

    usual = last.setup.me if last and last.setup.me in players else ""
    me = terminal.ask(_("Which one are you? (empty if you watch)"), read_me, usual, among(players))
    return Circle(players, me=me, lutins=lutins)._transcript


class Interview:
    """Asks for what is left of a turn. Each step is recorded at once, so that advice can come between."""

    def __init__(self, terminal: Terminal, current: Callable[[], Circle], record: Callable[[Entry], None]) -> None:
        self._terminal = terminal
        self._current = current
        self._record = record

    def run(self, player: str | None) -> None:
        position = self._current()._position
        if (player or not (position.open or position.held)) and not self._uncover(Lift, player or position.turn):
            return
        if (look := self._current()._position.open) and not look.second:
            self._claim(look)
        if (held := self._current()._position.held) and not self._uncover(Try, held.player):
            return
        if look := self._current()._position.open:
            self._claim(look)

    def _uncover(self, kind: type[Lift | Try], player: str) -> bool:
        """Ask for one step, and say whether there was one."""
        circle = self._current()
        position = circle._position
        free = [place for place in circle.places if kind is Lift or place != circle.in_hand]

        def read(answer: str) -> int | str | None:
            if not answer:
                return None
            if not answer.isdecimal() and roster(circle.players).find(answer):
                return find_player(answer, circle.players)
            if (place := read_place(answer, position.setup)) not in free:
                raise NotationError(_("Expected {names}, not {text}.", names=any_of(free), text=quote(answer)))
            return place

        question = _("{player} lifts which place?") if kind is Lift else _("{player} tries which place?")
        guide = among([str(place) for place in free], _("place, or who plays instead"))
        place = self._terminal.ask(question.format(player=player), read, guide=guide)
        if place is None:
            return False
        if isinstance(place, str):
            self.run(place)
            return False
        entry = kind(player, place)
        if place not in position.lutin_is:
            lutin = self._terminal.ask(
                _("The lutin's texture?"), lambda answer: answer and read_seen(answer), guide=among(circle.textures)
            )
            entry = replace(entry, lutin=lutin or None)
        if kind is Lift and player == circle.me:
            hat, unsure = self._hat(position.hat_at[place])
            entry = replace(entry, hat=hat, unsure=unsure)
        self._record(entry)
        return True

    def _hat(self, hat: int) -> tuple[str | None, bool]:
        circle = self._current()
        if hat in circle._position.hat_is:
            return None, False
        return self._terminal.ask(
            _("The hat's texture?"),
            lambda answer: read_felt(answer) if answer else (None, False),
            guide=among(circle.textures, _("add ? if unsure")),
        )

    def _claim(self, look: Look) -> None:
        usual = Outcome.TAKES if self._current().chance(look.lifted, look.lutin) == 1 else Outcome.PASSES
        names = {Outcome.TAKES: _("takes"), Outcome.MISSES: _("misses"), Outcome.PASSES: _("passes")}

        def read(answer: str) -> Outcome:
            found = {outcome for outcome, name in names.items() if key(name).startswith(key(answer))}
            if key(answer) in CLAIMS:
                return CLAIMS[key(answer)]
            if answer and len(found) != 1:
                raise NotationError(
                    _("Expected {names}, not {text}.", names=any_of(names.values()), text=quote(answer))
                )
            return found.pop() if answer else usual

        question = _("{player} takes, misses or passes? [{usual}]", player=look.player, usual=names[usual])
        outcome = self._terminal.ask(question, read, guide=among(list(names.values())))
        hat, unsure = self._hat(look.hat) if outcome is Outcome.MISSES else (None, False)
        if outcome is not Outcome.PASSES or look.second:
            self._record(Claim(look.player, outcome, hat=hat, unsure=unsure))
