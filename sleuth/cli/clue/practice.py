"""`sleuth practice`. Imports wait, so that `--help` is quick."""

from typing import Annotated

import typer

from sleuth.cli.shared import OptionalFile, Plain
from sleuth.core.language import N_


def practice(
    file: OptionalFile = None,
    players: Annotated[int | None, typer.Option(metavar="N", min=2, max=10, help=N_("How many seats."))] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="BOT", help=N_("The other players: child, family, paper, logic, bluffer, sharp or advice.")
        ),
    ] = None,
    edition: Annotated[str | None, typer.Option(help=N_("The edition to play."))] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", min=0, help=N_("The same seed deals the same game."))] = None,
    plain: Plain = False,
) -> None:
    """Play against bots."""
    from sleuth.cli.sitting import sit_down
    from sleuth.play.clue.practice import PracticePlay

    def deal(at_screen: bool) -> PracticePlay:
        return PracticePlay(file, players=players, against=against, edition=edition, seed=seed, at_screen=at_screen)

    raise typer.Exit(sit_down(deal, plain=plain))
