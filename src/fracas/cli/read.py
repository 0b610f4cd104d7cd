"""`fracas read`: stat blocks to encounter entries."""

import textwrap
from typing import BinaryIO

import click
import yaml

from fracas.cli.output import complain, harmless, say, say_json
from fracas.model.errors import BadInput, Problem
from fracas.reading.text import statblocks


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--format", "form", type=click.Choice(["yaml", "json"]), default="yaml", show_default=True)
def read(file: BinaryIO, form: str) -> None:
    """Turn stat blocks into encounter entries.

    Reads FILE, or what you paste or pipe in. Text that was not understood is listed as unread.
    """
    source = getattr(file, "name", "<stdin>")
    source = "" if source == "<stdin>" else str(source)
    if file.isatty():
        click.echo("Paste the stat blocks, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    try:
        blocks = _blocks(file)
    except BadInput as bad:
        raise BadInput(problem._replace(file=source) for problem in bad.problems) from None
    if form == "json":
        say_json({"entries": [{"name": each.name, **each.stated, "unread": list(each.unread)} for each in blocks]})
        return
    say("\n".join(map(_entry, blocks)))
    for block in blocks:
        if block.unread:
            complain("warning", Problem(f"{block.name}: unread: {'; '.join(block.unread)}", source, block.line))


def _blocks(file: BinaryIO) -> list[statblocks.Block]:
    data = file.read(statblocks.MOST_CHARACTERS + 1)
    if len(data) > statblocks.MOST_CHARACTERS:
        raise BadInput("The text is longer than 1 MB, the limit for stat blocks. Give only this fight's part.")
    try:
        blocks = statblocks.read(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadInput("This is not UTF-8 text. Save it as plain text with the UTF-8 encoding.") from None
    if not blocks:
        raise BadInput(
            "No stat block was found. One needs a creature from the bestiary ('3 bandits'), a class "
            "('Berrin, a 2nd level cleric'), or figures ('Guard: AC 5; HD 1; hp 6; D 1-8')."
        )
    return blocks


class _Dumper(yaml.SafeDumper):
    """Encounter files read every value as text, so `6` and `yes` need no quotes."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


def _entry(block: statblocks.Block) -> str:
    # Lists of plain values go on one line, but each field gets its own.
    fields = (
        yaml.dump({key: value}, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=110,
                  default_flow_style=False if isinstance(value, str) else None)
        for key, value in block.mapping.items()
    )  # fmt: skip
    notes = (f"# unread: {line}\n" for text in block.unread for line in textwrap.wrap(harmless(text), 100))
    return "- " + textwrap.indent("".join((*fields, *notes)), "  ").strip()
