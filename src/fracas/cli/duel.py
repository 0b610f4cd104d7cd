"""`fracas duel`: the exact result of a small fight."""

import click

from fracas.cli.options import takes_encounter
from fracas.cli.output import say, say_json
from fracas.model.encounter import Encounter
from fracas.model.errors import BadInput
from fracas.odds import duel as exact
from fracas.odds import text
from fracas.odds.chain import TooBig


@click.command()
@takes_encounter
@click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
@click.option(
    "--seconds", type=click.FloatRange(0, 600), default=exact.SECONDS, show_default=True, help="The work budget."
)
def duel(encounter: Encounter, format: str, seconds: float) -> None:
    """Exact odds of the whole fight in FILE, if it is small enough."""
    try:
        found = exact.duel(encounter, seconds)
    except TooBig:
        raise BadInput(
            "This fight can go too many ways to work out exactly. `fracas simulate` will estimate it instead."
        ) from None
    if format == "json":
        say_json(found.data())
    else:
        say("\n".join(text.duel(encounter.name, found)))
