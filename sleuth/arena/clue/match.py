"""Whole games of Clue between bots: one game, or a match of many."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral

from sleuth.arena.clue.decision import IllegalAnswer
from sleuth.arena.clue.referee import Referee
from sleuth.arena.clue.roster import AnyBot, maker
from sleuth.arena.clue.seat import Bot
from sleuth.arena.runs import Rate, play_all, rate
from sleuth.clue.notebook import Notebook
from sleuth.core.errors import SleuthError
from sleuth.core.language import _
from sleuth.core.names import quote


@dataclass(frozen=True)
class Outcome:
    """A finished game. Nobody wins one in which all accuse wrongly, or that lasts 200 rounds."""

    players: tuple[str, ...]
    winner: str | None
    envelope: tuple[str, ...]
    _referee: Referee = field(repr=False, compare=False)

    @property
    def hands(self) -> Mapping[str, tuple[str, ...]]:
        """Each player's cards."""
        return dict(self._referee.hands)

    @property
    def out(self) -> tuple[str, ...]:
        """The players who accused wrongly."""
        return tuple(player for player in self.players if player in self._referee.out)

    def notes(self, player: str) -> Notebook:
        """The game as this player saw it."""
        return self._referee.seat(player).notes


@dataclass(frozen=True)
class Result:
    """One game of a match. The bot sat as `player`, and `play_game` plays the game again from its `seed`."""

    seed: int
    player: str
    winner: str | None
    accused_wrongly: bool

    @property
    def won(self) -> bool:
        """Whether the bot won."""
        return self.winner == self.player


@dataclass(frozen=True)
class Score:
    """How a bot did: the share of games that it won, and of those in which it accused wrongly.

    `results` has each game's `Result`, in the order of the seeds.
    """

    games: int
    wins: Rate
    wrong_accusations: Rate
    results: tuple[Result, ...] = field(default=(), repr=False, compare=False)


def let_answer(bot: Bot, referee: Referee) -> None:
    """Have a bot take the decision that is due."""
    assert referee.due
    answer = referee.due.put_to(bot, referee.seat(referee.due.player))
    try:
        referee.answer(answer)
    except IllegalAnswer as error:
        raise SleuthError(
            _(
                "The bot {bot} broke a rule: it chose {answer}, where it may choose {options}.",
                bot=type(bot).__name__,
                answer=error.answer,
                options=error.options,
            )
        ) from None


def play_game(bots: Sequence[AnyBot], *, seed: int = 0, edition: str = "simpsons", board: bool = False) -> Outcome:
    """Play one game. Each bot is a built-in one's name or a `Bot` subclass, and the first one starts.

    >>> outcome = play_game(["sharp", "paper", "logic"], seed=1)
    >>> outcome.notes(outcome.winner).entries[-1].cards == outcome.envelope
    True
    """
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise SleuthError(_('Expected a list with a bot for each seat, such as ["advice", "sharp", "paper"].'))
    makers = [maker(bot) for bot in bots]
    referee = Referee(len(makers), seed=seed, edition=edition, board=board)
    seated = {player: make() for player, make in zip(referee.players, makers, strict=True)}
    while referee.due:
        let_answer(seated[referee.due.player], referee)
    return Outcome(referee.players, referee.winner, referee.envelope, referee)


def rotated(bot: AnyBot, against: AnyBot, players: int, edition: str, board: bool, seed: int) -> tuple[Outcome, str]:
    """The game that a match plays for this seed, and the name of the bot's seat in it."""
    seat = seed % max(players, 1)
    bots = [bot if index == seat else against for index in range(players)]
    outcome = play_game(bots, seed=seed, edition=edition, board=board)
    return outcome, outcome.players[seat]


def _result(play: Callable[[int], tuple[Outcome, str]], seed: int) -> Result:
    outcome, player = play(seed)
    return Result(seed, player, outcome.winner, player in outcome.out)


def play_match(
    bot: AnyBot,
    against: AnyBot = "sharp",
    *,
    games: int = 100,
    players: int = 4,
    seed: int = 0,
    edition: str = "simpsons",
    board: bool = False,
    jobs: int | None = None,
    progress: Callable[[], object] | None = None,
) -> Score:
    """Play a game for each seed from `seed` on, with the bot in each seat in turn.

    It runs on joblib, in `jobs` processes or one for each core, and calls `progress` after each game.

    >>> score = play_match("sharp", "paper", games=4, jobs=1)
    >>> [(result.player, result.won) for result in score.results]
    [('Ann', True), ('Ben', True), ('Cleo', False), ('Dev', True)]
    """
    for name, value in {"games": games, "players": players, "seed": seed, "jobs": jobs or 0}.items():
        if not isinstance(value, Integral):
            raise SleuthError(_("`{name}` is a whole number, not {text}.", name=name, text=quote(repr(value))))
    if games < 1:
        raise SleuthError(_("A match needs at least one game."))
    play = partial(rotated, maker(bot), maker(against), players, edition, board)
    results = []
    for result in play_all(partial(_result, play), range(seed, seed + games), jobs):
        results.append(result)
        if progress:
            progress()
    wins, wrong = sum(result.won for result in results), sum(result.accused_wrongly for result in results)
    return Score(games, rate(wins, games), rate(wrong, games), tuple(results))
