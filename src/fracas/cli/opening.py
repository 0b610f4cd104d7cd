"""Opens what `play` or `serve` was pointed at: a saved fight as it was left, or an encounter as a new one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fracas.model.errors import BadInput, Problem

if TYPE_CHECKING:
    from fracas.live.play.live_fight import Rollers
    from fracas.live.storage.open_fight import OpenFight
    from fracas.model.encounter import Encounter

dice_option = click.option(
    "--dice",
    "rollers",
    type=click.Choice(["players", "everyone", "nobody"], case_sensitive=False),
    help="Who rolls real dice. Default: players.",
)
save_dir_option = click.option(
    "--save-dir",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="FRACAS_SAVE_DIR",
    metavar="PATH",
    help="Where fights and parties are kept. Default: your own data folder.",
)


def begun(path: Path, encounter: "Encounter", seed: int | None, rollers: "Rollers | None") -> "OpenFight":
    from fracas.live.play.live_fight import LiveFight
    from fracas.live.storage.open_fight import OpenFight
    from fracas.live.storage.origins import origin

    rollers = rollers or "players"
    return OpenFight.start(path, LiveFight.begin(encounter, seed, rollers, origin(encounter, seed, rollers)))


def resumed(file: str, for_new_fights: Sequence[object]) -> "OpenFight | None":
    """The saved fight in this file, if it is one. `for_new_fights` are the values of options that it cannot take."""
    from fracas.live.storage.open_fight import OpenFight, is_saved_fight

    if not is_saved_fight(Path(file)):
        return None
    if any(option not in (None, ()) for option in for_new_fights):
        cause = "A saved fight keeps its own seed, rules and dice; leave out --seed, --rules, --set and --dice."
        raise BadInput([Problem(cause, file)])
    return OpenFight.open(Path(file))
