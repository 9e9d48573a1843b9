"""The `sleuth hats` commands. Each imports the game when it runs, so that `--help` stays quick."""

from enum import StrEnum
from typing import Annotated

import typer

from sleuth.cli import output, shared
from sleuth.cli.shared import EntryWords, File, Games, Jobs, Json, OptionalFile, SaveAs, Seed
from sleuth.core import limits, storage
from sleuth.core.errors import located
from sleuth.core.language import N_, _, ngettext, number

app = typer.Typer(
    help=N_("The hat game, Désordre total !"),
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Lutins = Annotated[int, typer.Option(min=2, max=limits.LUTINS, help=N_("How many lutins a new game has."))]


class Bot(StrEnum):
    ADVICE = "advice"
    MEMORY = "memory"
    CHILD = "child"


@app.command(help=N_("Follow a hat game at the table: start or resume one."))
def play(file: OptionalFile = None, lutins: Lutins = 12) -> None:
    from sleuth.cli.hats.prompt import HatCompanion, finished
    from sleuth.cli.hats.questions import set_up
    from sleuth.cli.table import shelf
    from sleuth.cli.table.keyboard import open_terminal
    from sleuth.hats import Circle

    terminal = open_terminal()
    session = shelf.open_game(
        Circle, file, terminal, finished=finished, set_up=lambda last: set_up(terminal, last, lutins)
    )
    companion = HatCompanion(session, terminal)
    companion.greet()
    raise typer.Exit(companion.run())


@app.command(help=N_("Draw the circle, with the sure pairs and the scores."))
def show(
    file: File,
    at: Annotated[int | None, typer.Option(min=0, metavar="N", help=N_("As it stood after entry N."))] = None,
    odds: Annotated[bool, typer.Option("--odds", help=N_("Add every hat's chances."))] = False,
    json: Json = False,
) -> None:
    from sleuth.cli.hats import drawing, wording
    from sleuth.core.transcript import Transcript
    from sleuth.hats import Circle

    with located(path=file):
        transcript = Transcript.parse(Circle._notation, storage.read(file))
        circle = Circle._from(transcript if at is None else transcript.prefix(at))
    if json:
        shared.print_json(circle.report)
        return
    drawing.draw_circle(circle)
    if not circle.over:
        output.say(wording.next_step(circle))
        if odds:
            drawing.draw_odds(circle)


@app.command(help=N_("Record one entry, or a short step such as: 3 fur cork"))
def add(file: File, entry: EntryWords) -> None:
    from sleuth.cli.hats import drawing, steps, typos, wording
    from sleuth.core.transcript import valid_line
    from sleuth.hats import Circle

    # A short step leans on whose turn it is, so it is read under the lock.
    with located(path=file), storage.locked(file):
        before = Circle.load(file)
        line = valid_line(" ".join(entry))
        *first, last = entries = steps.read_line(line, before)
        after = before.copy()
        for step in (*first, steps.with_comment(last, line)):
            after.record(step)
        after.save(file)
    output.columns((f"{n}.", wording.describe(new)) for n, new in enumerate(entries, len(before.entries) + 1))
    typos.warn(entries, before)
    if after.scores != before.scores:
        drawing.tell_scores(after)


@app.command(help=N_("Say which lutin to lift or try, and whether to claim."))
def advise(file: File, json: Json = False) -> None:
    from sleuth.cli.hats import wording
    from sleuth.hats import Circle

    circle = Circle.load(file)
    with located(path=file):
        advice = circle.advise()
    if json:
        shared.print_json(advice.report)
    else:
        output.say(wording.advice_text(advice, circle))


@app.command(help=N_("Play seeded hat games between bots, and count the wins."))
def arena(
    bot: Annotated[Bot, typer.Option(help=N_("The bot whose wins are counted."))] = Bot.ADVICE,
    against: Annotated[Bot, typer.Option(help=N_("The bot in every other seat."))] = Bot.MEMORY,
    players: Annotated[int, typer.Option(min=2, max=4, help=N_("How many players."))] = 2,
    lutins: Lutins = 12,
    games: Games = 200,
    seed: Seed = 0,
    jobs: Jobs = None,
    save: SaveAs = None,
    json: Json = False,
) -> None:
    from sleuth.arena.hats.match import Match
    from sleuth.arena.runs import play_all, rate

    match = Match(bot.value, against.value, players, lutins)
    if save:
        storage.must_be_new(save)
        match.notes(seed).save(save)
    results = []
    with shared.progress_bar(games) as advance:
        for result in play_all(match.play, range(seed, seed + games), jobs):
            results.append(result)
            advance()
    wins = rate(sum(result.share for result in results), games)
    shares = [result.share for result in results]
    counts = {"won": shares.count(1), "tied": sum(0 < share < 1 for share in shares), "lost": shares.count(0)}
    pairs = sum(result.pairs for result in results) / games
    if json:
        setting = {"bot": match.bot, "against": match.against, "players": players, "lutins": lutins, "seed": seed}
        figures = {"games": games, **counts, "rate": wins.share, "interval": [wins.low, wins.high], "pairs": pairs}
        output.print_json(setting | figures)
        return
    output.say(
        ngettext(
            "{bot} against {against}, {players} players, {n} game from seed {seed}",
            "{bot} against {against}, {players} players, {n} games from seed {seed}",
            games,
            bot=match.bot,
            against=match.against,
            players=players,
            seed=seed,
        )
    )
    output.say(_("Won {won}, tied {tied}, lost {lost}", **{name: number(n) for name, n in counts.items()}))
    output.say(_("Win rate, with ties shared: {rate}", rate=shared.rate_text(wins)), "bold")
    output.say(_("Pairs a game: {pairs}", pairs=round(pairs, 2)))
