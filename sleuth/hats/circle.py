"""A hat game as one player, or an onlooker, knows it."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from sleuth.core.errors import NotationError, SleuthError, located
from sleuth.core.game import Game
from sleuth.core.language import _, any_of
from sleuth.core.names import find_player, quote, valid_players
from sleuth.core.transcript import Transcript
from sleuth.hats import picture
from sleuth.hats.advice import adviser
from sleuth.hats.advice.adviser import Advice
from sleuth.hats.advice.hints import Hint, hint
from sleuth.hats.deduction import odds
from sleuth.hats.model.entries import MOST_PLAYERS, USUAL_LUTINS, USUAL_SLIP, Entry, HintLevel, Setup, check_textures
from sleuth.hats.model.position import Position
from sleuth.hats.model.textures import valid_texture, vocabulary
from sleuth.hats.notation.file import HatNotation
from sleuth.hats.notation.parser import read_place
from sleuth.hats.notation.setup_lines import option_lines, read_level, write_slip


class Circle(Game[Setup, Entry]):
    """The lutins and their hats. Places are numbered from 1, and a lutin is known by its place.

    A chance is exactly 0 or 1 only where that is proved.

    >>> circle = Circle(["Ann", "Ben"], me="Ann")
    >>> circle.record("Ann lifts 3: lutin fur, hat cork")
    Lift(player='Ann', place=3, lutin='fur', hat='cork', unsure=False, outcome=None)
    >>> _ = circle.record("Ann tries 7: lutin cork")
    >>> circle.sure_pairs
    {3: 7}
    """

    _notation = HatNotation()
    _position: Position
    _solved: odds.Fits | None

    def __init__(
        self,
        players: Iterable[str],
        *,
        me: str | None = None,
        lutins: int = USUAL_LUTINS,
        slip: float = USUAL_SLIP,
        places_only: bool = False,
        keep_close: bool = False,
        hints: Mapping[str, HintLevel] | None = None,
    ) -> None:
        """A new game between these players, in the order of play. Without `me`, the notes are an onlooker's.

        `slip` is the chance that fingers err. The other options are those of `configure`.
        """
        names = valid_players(players, MOST_PLAYERS)
        setup = [("players", ", ".join(names))]
        if me is not None:
            setup.append(("me", find_player(me, names)))
        if lutins != USUAL_LUTINS:
            setup.append(("lutins", str(lutins)))
        if slip != USUAL_SLIP:
            setup.append(("slip", write_slip(slip)))
        options = option_lines(Setup(names), places_only=places_only, keep_close=keep_close, hints=hints)
        setup += [(name, value) for name, values in options.items() for value in values]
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
        """The names, in the order of play."""
        return self._transcript.setup.players

    @property
    def me(self) -> str | None:
        """Who takes the notes. None for an onlooker."""
        return self._transcript.setup.me

    @property
    def lutins(self) -> int:
        """How many lutins the game began with."""
        return self._transcript.setup.lutins

    @property
    def places_only(self) -> bool:
        """Whether the advice expects no textures to be noted."""
        return self._transcript.setup.places_only

    @property
    def keep_close(self) -> bool:
        """Whether the advice keeps the game close instead of winning it."""
        return self._transcript.setup.keep_close

    @property
    def hints(self) -> dict[str, HintLevel]:
        """How plain the hints are, for each player for whom that is set."""
        return dict(self._transcript.setup.hints)

    def configure(
        self,
        *,
        places_only: bool | None = None,
        keep_close: bool | None = None,
        hints: Mapping[str, HintLevel | None] | None = None,
    ) -> None:
        """Change some options, at any point of the game. A level of None unsets that player's hints.

        >>> circle = Circle(["Ann", "Ben"], me="Ann")
        >>> circle.configure(keep_close=True, hints={"Ben": "two"})
        >>> circle.advise().holding_back, circle.hint("Ben").level
        (True, 'two')
        """
        lines = option_lines(self._transcript.setup, places_only=places_only, keep_close=keep_close, hints=hints)
        self._change(self._transcript.with_setup(lines))

    def at(self, number: int) -> Self:
        """A copy with only the first entries.

        >>> circle = Circle(["Ann", "Ben"])
        >>> _ = circle.record("Ann lifts 3; takes")
        >>> circle.at(0).taken_by(3), circle.taken_by(3)
        (None, 'Ann')
        """
        return self._from(self._transcript.prefix(number))

    @property
    def places(self) -> tuple[int, ...]:
        """The places still in play."""
        return tuple(self._position.hat_at)

    @property
    def over(self) -> bool:
        """Whether every lutin is taken."""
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
        """How many pairs each player has taken."""
        return self._position.scores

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
        """The chance that the hat now at one place belongs to the lutin at another, or the same.

        >>> Circle(["Ann", "Ben"], lutins=2).chance(hat=1, lutin=2)
        0.5
        """
        return self._fits.get(self._place(hat), {}).get(self._place(lutin), 0.0)

    def taken_by(self, place: int) -> str | None:
        """Who took the lutin at this place. None while it is in play."""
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

    def advise(self) -> Advice:
        """My next step or, for an onlooker, that of the player whose turn it is.

        >>> circle = Circle(["Ann", "Ben"], me="Ann")
        >>> _ = circle.record("Ann lifts 3: lutin fur, hat fur")
        >>> circle.advise()
        Advice(player='Ann', step='claim', place=3, chance=1.0)
        """
        player, look = self.me, self._position.open
        if player is None and look and self.chance(look.lifted, look.lutin) > 0.5:
            player = look.player  # That turn is not done while a claim is likely.
        return adviser.advise(self._position, player_at(self, player))

    def hint(self, player: str | None = None, *, level: HintLevel | None = None) -> Hint:
        """A nudge for this player, or the one whose turn it is, that uses nothing that others felt in secret.

        The `level` is `side`, `three` or `two`, each within the one before. It defaults to the one set for that
        player. With none, the hint is the best three places of the whole circle.

        >>> circle = Circle(["Ann", "Ben"], me="Ann", lutins=8)
        >>> for line in ("Ann lifts 1: hat cork; misses", "Ben lifts 5: lutin cork; misses", "Ben lifts 1"):
        ...     _ = circle.record(line)
        >>> circle.hint(level="side").places, circle.hint(level="two").places
        ((2, 3, 4, 5), (2, 5))
        """
        player = player_at(self, player)
        level = self.hints.get(player) if level is None else read_level(str(level))
        return hint(self._transcript.setup, self.entries, player, level)

    def _repr_html_(self) -> str:
        def lines(place: int) -> list[str]:
            hat, fits = self.hat_texture(place), self.sure_pairs.get(place)
            return [self.lutin_texture(place) or "?", (f"[{hat}]" if hat else "") + (f"→{fits}" if fits else "")]

        takers = {place: look.player for place, look in self._position.taken.items()}
        return picture.ring({place: lines(place) for place in self.places}, takers, self.scores)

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
    check_textures(old, new)
    old, new = valid_texture(old or ""), valid_texture(new or "")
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


def player_at(circle: Circle, name: str | None) -> str:
    """The player of this name, or else the one whose turn it is, in a game that isn't over."""
    if circle.turn is None:
        raise SleuthError(_("The game is over: every lutin is taken."))
    return circle.turn if name is None else find_player(name, circle.players)
