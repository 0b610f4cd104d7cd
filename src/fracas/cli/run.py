"""`fracas run`: resolve an encounter and explain it."""

import click

from fracas import resolve
from fracas.cli.options import seed_option, takes_encounter
from fracas.cli.output import complain, say, say_json
from fracas.model.encounter import Encounter
from fracas.narration.formats import FORMATS


@click.command()
@takes_encounter
@seed_option
@click.option("--rounds", type=click.IntRange(min=0), metavar="N", help="Stop after N rounds.")
@click.option("--format", type=click.Choice([*FORMATS, "json"], case_sensitive=False), default="text")
@click.option("--brief", is_flag=True, help="One line an act.")
@click.option(
    "--for",
    "reader",
    type=click.Choice(["referee", "players"], case_sensitive=False),
    default="referee",
    help="For the players, the referee's secrets are left out.",
)
def run(encounter: Encounter, seed: int | None, rounds: int | None, format: str, brief: bool, reader: str) -> None:
    """Resolve the encounter in FILE, and explain every roll."""
    result = resolve.run(encounter, seed, rounds)
    if format == "json":
        say_json(result.data_for_players() if reader == "players" else result.data())
    else:
        say((result.for_players(format) if reader == "players" else result.text(format, brief)).rstrip("\n"))
    for warning in result.warnings:
        complain("warning", warning)
