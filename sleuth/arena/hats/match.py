"""One bot against copies of another, with its seat moving round from game to game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sleuth.arena.hats.bots import BOTS
from sleuth.arena.hats.referee import Referee
from sleuth.arena.hats.seat import Bot
from sleuth.arena.runs import Rate, play_all, rate
from sleuth.core.errors import SleuthError
from sleuth.core.language import _, any_of, number
from sleuth.core.names import quote
from sleuth.hats import Circle
from sleuth.hats.model.entries import MOST_PLAYERS, USUAL_LUTINS

AnyBot = str | Callable[[], Bot]

NAMES = ("Ann", "Ben", "Cleo", "Dev")
_MOST_TURNS = 1_500  # Even players who remember nothing need only about fifty.


@dataclass(frozen=True)
class Result:
    """One game of a match: its `seed`, the `player` that the counted bot was, the `scores` and how many `turns`."""

    seed: int
    player: str
    scores: dict[str, int]
    turns: int

    @property
    def pairs(self) -> int:
        """How many pairs the counted bot took."""
        return self.scores[self.player]

    @property
    def share(self) -> float:
        """The counted bot's share of first place: 1 for a win, and a half for a tie between two."""
        scores = list(self.scores.values())
        return 1 / scores.count(self.pairs) if self.pairs == max(scores) else 0.0


@dataclass(frozen=True)
class Score:
    """How a bot did: the share of the `games` that it won, with ties shared, and each game's result."""

    games: int
    wins: Rate
    results: tuple[Result, ...] = field(repr=False)


def _maker(bot: AnyBot) -> Callable[[], Bot]:
    if isinstance(bot, str):
        if bot not in BOTS:
            raise SleuthError(_("{text} is not a bot. Expected {names}.", text=quote(bot), names=any_of(BOTS)))
        return BOTS[bot]
    if not callable(bot):
        raise SleuthError(_("Pass the bot's class, such as `MyBot` and not `MyBot()`: each game makes its own."))
    return bot


def _names(players: int) -> tuple[str, ...]:
    if not isinstance(players, int) or not 2 <= players <= MOST_PLAYERS:
        raise SleuthError(_("A hat game takes 2 to {most} players, not {n}.", most=MOST_PLAYERS, n=players))
    return NAMES[:players]


def play_game(bots: Sequence[AnyBot], *, seed: int = 0, lutins: int = USUAL_LUTINS) -> Referee:
    """Play one game, and give its referee. Each bot is a built-in one's name or a `Bot` subclass. The first starts.

    >>> game = play_game(["advice", "child"], seed=3)
    >>> game.seat("Ann").notes.scores == game.scores
    True
    """
    names = _names(len(bots))
    seated = {name: _maker(bot)() for name, bot in zip(names, bots, strict=True)}
    referee = Referee(names, lutins=lutins, seed=seed)
    while due := referee.due:
        if referee.turns == _MOST_TURNS:
            raise SleuthError(_("The game is not over after {n} turns. Do the bots ever claim?", n=number(_MOST_TURNS)))
        referee.answer(due.put_to(seated[due.player], referee.seat(due.player)))
    return referee


@dataclass(frozen=True)
class Match:
    """Who plays whom. A seed then settles the deal, the counted bot's seat and every bot's luck."""

    bot: AnyBot = "advice"
    against: AnyBot = "memory"
    players: int = 2
    lutins: int = USUAL_LUTINS

    def _run(self, seed: int) -> tuple[str, Referee]:
        names = _names(self.players)
        counted = names[seed % self.players]
        bots = [self.bot if name == counted else self.against for name in names]
        return counted, play_game(bots, seed=seed, lutins=self.lutins)

    def play(self, seed: int) -> Result:
        """The result of this seed's game."""
        counted, referee = self._run(seed)
        return Result(seed, counted, referee.scores, referee.turns)

    def notes(self, seed: int) -> Circle:
        """This seed's game, as the counted bot saw it."""
        counted, referee = self._run(seed)
        return referee.seat(counted).notes


def play_match(
    bot: AnyBot,
    against: AnyBot = "memory",
    *,
    games: int = 100,
    players: int = 2,
    seed: int = 0,
    lutins: int = USUAL_LUTINS,
    jobs: int | None = None,
    progress: Callable[[], object] | None = None,
) -> Score:
    """Play a game for each seed from `seed` on, with the bot in each seat in turn.

    It uses `jobs` processes, or one for each core, and calls `progress` after each game.

    >>> score = play_match("memory", "child", games=10, jobs=1)
    >>> [result.player for result in score.results[:3]]
    ['Ann', 'Ben', 'Ann']
    """
    if games < 1:
        raise SleuthError(_("A match needs at least one game."))
    match = Match(_maker(bot), _maker(against), players, lutins)
    results = []
    for result in play_all(match.play, range(seed, seed + games), jobs):
        results.append(result)
        if progress:
            progress()
    return Score(games, rate(sum(result.share for result in results), games), tuple(results))
