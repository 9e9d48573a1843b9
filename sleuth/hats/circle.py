"""A hat game as one player, or an onlooker, knows it."""

from collections.abc import Iterable
from typing import Any

from sleuth.core.errors import NotationError, SleuthError, located
from sleuth.core.game import Game
from sleuth.core.language import _, any_of
from sleuth.core.names import find_player, quote, valid_players
from sleuth.core.transcript import Transcript
from sleuth.hats.advice import adviser, hints
from sleuth.hats.advice.adviser import Advice
from sleuth.hats.advice.hints import Hint
from sleuth.hats.deduction import odds
from sleuth.hats.model.entries import MOST_PLAYERS, USUAL_LUTINS, USUAL_SLIP, Entry, Setup
from sleuth.hats.model.position import Position
from sleuth.hats.model.textures import valid_texture, vocabulary
from sleuth.hats.notation.parser import HatNotation, read_place, write_slip


class Circle(Game[Setup, Entry]):
    """The lutins and their hats. Places are numbered from 1, and a lutin is known by its place.

    A chance is exactly 0 or 1 only where that is proved.
    """

    _notation = HatNotation()
    _position: Position
    _solved: odds.Fits | None

    def __init__(
        self, players: Iterable[str], *, me: str | None = None, lutins: int = USUAL_LUTINS, slip: float = USUAL_SLIP
    ) -> None:
        """A new game between these players, in the order of play. Without `me`, the notes are an onlooker's."""
        names = valid_players(players, MOST_PLAYERS)
        setup = [("players", ", ".join(names))]
        if me is not None:
            setup.append(("me", find_player(me, names)))
        if lutins != USUAL_LUTINS:
            setup.append(("lutins", str(lutins)))
        if slip != USUAL_SLIP:
            setup.append(("slip", write_slip(slip)))
        self._begin(Transcript.start(self._notation, setup))

    def _judge(self, transcript: Transcript[Setup, Entry]) -> None:
        old = getattr(self, "_transcript", None)
        if old and old.setup == transcript.setup and old.entries == transcript.entries[: len(old.entries)]:
            position, start = self._position.copy(), len(old.entries)
        else:
            position, start = Position(transcript.setup), 0
        for entry, line in zip(transcript.entries[start:], transcript.entry_lines[start:], strict=True):
            with located(line=line):
                position.apply(entry)
        self._position, self._solved = position, None

    @property
    def _fits(self) -> odds.Fits:
        if self._solved is None:
            self._solved = odds.solve(odds.weigh(self._position))
        return self._solved

    @property
    def players(self) -> tuple[str, ...]:
        return self._transcript.setup.players

    @property
    def me(self) -> str | None:
        return self._transcript.setup.me

    @property
    def lutins(self) -> int:
        """How many lutins the game began with."""
        return self._transcript.setup.lutins

    @property
    def places(self) -> tuple[int, ...]:
        """The places still in play."""
        return tuple(self._position.hat_at)

    @property
    def over(self) -> bool:
        return not self._position.hat_at

    @property
    def turn(self) -> str | None:
        """Who uncovers a lutin next, if nobody skips. None once the game is over."""
        return None if self.over else self._position.turn

    @property
    def in_hand(self) -> int | None:
        """The place of the hat that the player whose turn it is has lifted, and may try on a second lutin."""
        held = self._position.held
        return held.lifted if held else None

    @property
    def scores(self) -> dict[str, int]:
        takers = [look.player for look in self._position.taken.values()]
        return {player: takers.count(player) for player in self.players}

    @property
    def winners(self) -> tuple[tuple[str, ...], ...]:
        """The first winners and then the second, ties included. Empty until the game is over."""
        scores = self.scores
        best = sorted(set(scores.values()), reverse=True)[:2] if self.over else []
        return tuple(tuple(player for player in scores if scores[player] == score) for score in best)

    @property
    def textures(self) -> tuple[str, ...]:
        """The textures named so far, with merged words counted once."""
        return tuple(self._position.textures.names())

    @property
    def sure_pairs(self) -> dict[int, int]:
        """For each place whose hat is proved to belong to a lutin, that lutin."""
        return odds.sure_pairs(self._fits)

    def _place(self, place: int) -> int:
        return read_place(str(place), self._transcript.setup)

    def chance(self, hat: int, lutin: int) -> float:
        """The chance that the hat now at one place belongs to the lutin at another, or the same."""
        return self._fits.get(self._place(hat), {}).get(self._place(lutin), 0.0)

    def taken_by(self, place: int) -> str | None:
        look = self._position.taken.get(self._place(place))
        return look.player if look else None

    def lutin_texture(self, place: int) -> str | None:
        """The lutin's texture, if it was seen or is proved."""
        position, place = self._position, self._place(place)
        if place in position.lutin_is:
            return position.lutin_is[place].texture
        hats = {lutin: position.hat_at[at] for at, lutin in self.sure_pairs.items()}
        hats |= {lutin: look.hat for lutin, look in position.taken.items()}
        fact = position.hat_is.get(hats[place]) if place in hats else None
        return fact.texture if fact else None

    def hat_texture(self, place: int) -> str | None:
        """The texture of the hat now at this place, if it was felt for sure or is proved."""
        position, place = self._position, self._place(place)
        if place not in position.hat_at:
            return None
        fact = position.hat_is.get(position.hat_at[place]) or position.lutin_is.get(self.sure_pairs.get(place, 0))
        return fact.texture if fact else None

    def merge(self, old: str, new: str) -> None:
        """Make two words one texture, which goes by the new word."""
        self._change(merged(self._transcript, old, new))

    def _player(self, name: str | None) -> str:
        if self.over:
            raise SleuthError(_("The game is over: every lutin is taken."))
        return self._position.turn if name is None else find_player(name, self.players)

    def advise(self) -> Advice:
        """My next step or, for an onlooker, that of the player whose turn it is."""
        player, look = self.me, self._position.open
        if player is None and look and self.chance(look.lifted, look.lutin) > 0.5:
            player = look.player  # That turn is not done while a claim is likely.
        return adviser.advise(self._position, self._player(player))

    def hint(self, player: str | None = None) -> Hint:
        """A nudge for this player, or the one whose turn it is, that uses nothing felt in secret."""
        return hints.hint(self._transcript.setup, self.entries, self._player(player))

    def report(self) -> dict[str, Any]:
        """The dict that `hats show --json` prints."""
        everywhere = range(1, self.lutins + 1)
        return {
            "players": list(self.players),
            "me": self.me,
            "turn": self.turn,
            "in_hand": self.in_hand,
            "scores": self.scores,
            "winners": [list(rank) for rank in self.winners],
            "taken": {str(place): self.taken_by(place) for place in everywhere if place not in self.places},
            "lutins": {str(place): self.lutin_texture(place) for place in everywhere},
            "hats": {str(place): self.hat_texture(place) for place in self.places},
            "sure_pairs": {str(place): lutin for place, lutin in self.sure_pairs.items()},
            "fits": {str(at): {str(lutin): fit for lutin, fit in row.items()} for at, row in self._fits.items()},
        }


def merged(transcript: Transcript[Setup, Entry], old: str, new: str) -> Transcript[Setup, Entry]:
    """The game with one more `rename:` line."""
    old, new = valid_texture(old), valid_texture(new)
    textures = vocabulary(transcript.setup, transcript.entries)
    if textures.find(old) is None and textures.find(new) is None:
        known = any_of(textures.names()) or _("nothing")
        raise NotationError(
            _(
                "Neither {old} nor {new} is a texture. So far there is {known}.",
                old=quote(old),
                new=quote(new),
                known=known,
            )
        )
    if textures.find(old) == textures.find(new):
        raise NotationError(_("{old} and {new} are one texture already.", old=quote(old), new=quote(new)))
    renames = [field.value for field in transcript.fields.get("rename", ())]
    return transcript.with_setup({"rename": [*renames, f"{old} = {new}"]})


def position_of(circle: Circle) -> Position:
    """What the entries of a circle imply, for sleuth's own layers."""
    return circle._position  # noqa: SLF001
