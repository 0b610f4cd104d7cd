"""`fracas odds`: what one figure could do to another."""

import click

from fracas.cli.options import takes_encounter
from fracas.cli.output import say, say_json
from fracas.model.encounter import Encounter
from fracas.model.errors import BadInput
from fracas.odds import comparison, text
from fracas.odds.chain import TooBig


@click.command()
@takes_encounter
@click.argument("attacker")
@click.argument("target")
@click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
def odds(encounter: Encounter, attacker: str, target: str, format: str) -> None:
    """Exact odds of each thing that ATTACKER could do to TARGET this round."""
    try:
        found = comparison.compare(encounter, attacker, target)
    except TooBig:
        raise BadInput("This attack has too many outcomes to work out exactly. Try `fracas simulate`.") from None
    if format == "json":
        say_json(found.data())
    else:
        say("\n".join(text.comparison(found)))
