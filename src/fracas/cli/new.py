"""`fracas new`: a starter encounter to edit."""

from pathlib import Path

import click

from fracas.cli.output import for_the_shell, say
from fracas.model.errors import BadInput, Problem

STARTER = """\
# An encounter for fracas. Lines that start with # are notes. Indent with spaces, never tabs.
#   fracas check FILE    shows how everyone was read
#   fracas run FILE      fights it out, and explains every roll
name: Trouble on the road

surprise: roll      # or none, or the segments that a side loses: {Party: 2}
distance: 60        # feet, or melee; leave it out to have it rolled
place: outdoors     # or indoors
# rules: osric      # or dmg, or a file of your table's own rules
# rulings: {morale: off, weapon-vs-armour: off}     # `fracas show rulings` lists them

sides:
  # Figures with a class on the first side are player characters.
  Party:
    - name: Brenna
      class: fighter
      level: 3
      hp: 22        # 15/22 when wounded; leave it out to have it rolled
      str: 17
      dex: 13
      weapon: long sword
      weapons: [dagger]
      armour: chain mail
      shield: yes
      items: [potion of healing]
    # The same keys fit on one line, in braces.
    - {name: Osric, class: cleric, level: 2, hp: 11, weapon: mace, armour: scale mail, spells: [cure light wounds]}
    - {name: Wren, class: magic-user, level: 2, hp: 6, dex: 16, weapon: dagger, spells: [sleep, magic missile]}

  Raiders:
    # A name from the bestiary is enough; `fracas show monsters` lists them.
    - 3 bandits
    - 2 goblins with short bows
    # Or start from the bestiary and change what you like.
    - {name: Grukk, monster: hobgoblin, hp: 9, leader: yes}
    # Or paste a stat block, in single quotes.
    - 'Mastiff: AC 6; MV 12"; HD 2+2; hp 10; #AT 1; D 2-8'

# Without a script, everyone does the sensible thing and fracas rolls the dice.
# To say who does what, or to use dice from your table, take the # off these lines.
# rounds:
#   - declare:
#       Brenna: close Grukk
#       Wren: cast sleep at Bandits
#     dice:
#       Party: 5
"""


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def new(file: Path) -> None:
    """Write a commented starter encounter to FILE, which must not exist."""
    try:
        _create(file)
    except FileExistsError:
        raise BadInput(
            [Problem("This already exists, and was left as it is. Choose another name.", str(file))]
        ) from None
    except OSError as error:
        raise BadInput([Problem(f"This cannot be written: {error.strerror}.", str(file))]) from None
    say(f"Wrote {file}. Edit it, then try: fracas run {for_the_shell(file)}")


def _create(file: Path) -> None:
    """Whole, or not at all."""
    file.touch(exist_ok=False)
    try:
        file.write_text(STARTER, encoding="utf-8")
    except BaseException:
        file.unlink()
        raise
