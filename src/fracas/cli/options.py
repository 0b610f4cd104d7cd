"""The argument and options shared by every command that takes an encounter."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from fracas.cli.output import complain
from fracas.model.encounter import Encounter
from fracas.model.errors import BadInput

file_argument = click.argument("file", metavar="FILE")
rules_option = click.option(
    "--rules", metavar="NAME|FILE", help="walkthrough (the default), dmg, osric, or a file of your own rules."
)
set_option = click.option(
    "--set", "settings", multiple=True, metavar="ID=VALUE", help="Switch a ruling; see `fracas show rulings`."
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="The same seed gives the same dice. Default: a new one."
)


def switches(settings: Sequence[str]) -> dict[str, str]:
    """The values of `--set`, by id."""
    for setting in settings:
        if "=" not in setting:
            raise BadInput(f"--set takes ID=VALUE, like morale=off; not '{setting}'.")
    return {name.strip(): value.strip() for name, _, value in (setting.partition("=") for setting in settings)}


def load_encounter(file: str, rules: str | None = None, settings: Sequence[str] = ()) -> Encounter:
    """Read the encounter, and print its warnings."""
    from fracas.reading.encounters.loading import load

    encounter = load(file, rules, switches(settings))
    for warning in encounter.warnings:
        complain("warning", warning)
    return encounter


def takes_encounter(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE, `--rules` and `--set`, and pass it the loaded `encounter` in their place."""

    @wraps(command)
    def loading(file: str, rules: str | None, settings: Sequence[str], **others: Any) -> None:
        command(encounter=load_encounter(file, rules, settings), **others)

    return file_argument(rules_option(set_option(loading)))
