"""One bot against copies of another, over many games of Clue."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from sleuth.arena.clue.bots import BOTS
from sleuth.arena.clue.referee import Referee
from sleuth.arena.clue.seat import Bot
from sleuth.arena.runs import Rate, play_all, rate
from sleuth.clue.model.edition import find_edition
from sleuth.clue.notebook import Notebook
from sleuth.core.errors import SleuthError
from sleuth.core.language import _, any_of
from sleuth.core.names import quote

AnyBot = str | Callable[[], Bot]


@dataclass(frozen=True)
class Outcome:
    """A finished game. Nobody wins one in which all accuse wrongly, or that lasts 200 rounds."""

    players: tuple[str, ...]
    winner: str | None
    envelope: tuple[str, ...]
    _referee: Referee = field(repr=False, compare=False)

    def notes(self, player: str) -> Notebook:
        """The game as this player saw it."""
        return self._referee.seats[player].notes


@dataclass(frozen=True)
class Score:
    """How a bot did: the share of games that it won, and of those in which it accused wrongly."""

    games: int
    wins: Rate
    wrong_accusations: Rate


def _maker(bot: AnyBot) -> Callable[[], Bot]:
    if isinstance(bot, str) and bot not in BOTS:
        raise SleuthError(_("{text} is not a bot. Expected {names}.", text=quote(bot), names=any_of(BOTS)))
    return BOTS[bot] if isinstance(bot, str) else bot


def play_game(bots: Sequence[AnyBot], *, seed: int = 0, edition: str = "simpsons", board: bool = False) -> Outcome:
    """Play one game. Each bot is a built-in one's name or a `Bot` subclass, and the first one starts."""
    referee = Referee([_maker(bot) for bot in bots], find_edition(edition), seed, board=board)
    referee.play()
    return Outcome(referee.setup.players, referee.winner, referee.envelope, referee)


def rotated(bot: AnyBot, against: AnyBot, players: int, edition: str, board: bool, seed: int) -> tuple[Outcome, str]:
    """The game that a match plays for this seed, and the name of the bot's seat in it."""
    seat = seed % max(players, 1)
    bots = [bot if index == seat else against for index in range(players)]
    outcome = play_game(bots, seed=seed, edition=edition, board=board)
    return outcome, outcome.players[seat]


def _result(play: Callable[[int], tuple[Outcome, str]], seed: int) -> tuple[bool, bool]:
    outcome, player = play(seed)
    return outcome.winner == player, player in outcome._referee.out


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

    It uses `jobs` processes, or one for each core, and calls `progress` after each game.
    """
    if games < 1:
        raise SleuthError(_("A match needs at least one game."))
    play = partial(rotated, _maker(bot), _maker(against), players, edition, board)
    wins = wrong = 0
    for won, out in play_all(partial(_result, play), range(seed, seed + games), jobs):
        wins, wrong = wins + won, wrong + out
        if progress:
            progress()
    return Score(games, rate(wins, games), rate(wrong, games))
