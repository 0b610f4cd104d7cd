"""`fracas read`: stat blocks to encounter entries."""

import textwrap
from typing import Any, BinaryIO

import click
import yaml

from fracas.cli.output import complain, harmless, say, say_json
from fracas.model.encounter import Entry
from fracas.model.errors import BadInput, Problem
from fracas.reading import combatants
from fracas.reading.nodes import MOST_BYTES
from fracas.reading.text.blocks import Block, Choices


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--format", "form", type=click.Choice(["yaml", "json"]), default="yaml", show_default=True)
@click.option("--one-character", is_flag=True, help="All of the text is one character's sheet.")
def read(file: BinaryIO, form: str, one_character: bool) -> None:
    """Turn stat blocks and character sheets into encounter entries.

    Reads FILE, or what you paste or pipe in. Text that was not understood is listed as unread.
    """
    source = getattr(file, "name", "<stdin>")
    source = "" if source == "<stdin>" else str(source)
    if file.isatty():
        click.echo("Paste the stat blocks, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    try:
        figures = combatants.read_text(_text(file), Choices(one_character=one_character)).figures
    except BadInput as bad:
        raise BadInput(problem._replace(file=source) for problem in bad.problems) from None
    if form == "json":
        say_json({"entries": [_summary(*figure) for figure in figures]})
    else:
        say("\n".join(_entry(block) for block, _ in figures))
    for block, entry in figures:
        name = _name(block, entry)
        warnings = [f"{name}: {doubt.warning}" for doubt in block.doubts]
        warnings += [note.removeprefix("Warning: ") for note in entry.assumed if note.startswith("Warning: ")]
        warnings += [f"{name}: unread: {'; '.join(block.unread)}"] if block.unread and form == "yaml" else []
        for warning in warnings:
            complain("warning", Problem(warning, source, block.line))


def _text(file: BinaryIO) -> str:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadInput("The text is longer than 1 MB, the limit for stat blocks. Give only this fight's part.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("This is not UTF-8 text. Save it as plain text with the UTF-8 encoding.") from None


def _name(block: Block, entry: Entry) -> str:
    return str(block.mapping.get("name") or entry.sheets[0].group or entry.sheets[0].name)


def _stated(block: Block, entry: Entry) -> dict[str, Any]:
    """The same figures for an entry that was given as YAML."""
    sheet = entry.sheets[0]
    classes, levels = [name for name, _ in sheet.classes], [level for _, level in sheet.classes] or [0]
    blows = (blow.damage for blow in sheet.routines[sheet.wielding] if blow.damage)
    figures = {
        "count": str(entry.number) if entry.number else len(entry.sheets),
        "ac": sheet.ac,
        "hd": str(sheet.hit_dice or 0),
        "class": classes[0] if len(classes) == 1 else classes,
        "level": levels[0] if len(levels) == 1 else levels,
        "hp": [one.hp.bonus - one.wounds for one in entry.sheets if one.hp and not one.hp.dice],
        "move": sheet.move,
        "damage": [[damage.least, damage.most] for damage in blows],
    }
    keys = {"damage" if key == "attacks" else key for key in block.mapping}
    return {key: value for key, value in figures.items() if key in keys and value != []}


def _summary(block: Block, entry: Entry) -> dict[str, Any]:
    summary = {
        "name": _name(block, entry),
        **(block.stated or _stated(block, entry)),
        "unread": list(block.unread),
        "entry": block.mapping,
    }
    doubts = [
        {"question": one.question, "readings": one.readings, "taken": one.readings[one.taken]} for one in block.doubts
    ]
    return summary | ({"doubts": doubts} if doubts else {})


class _Dumper(yaml.SafeDumper):
    """Encounter files read every value as text, so `6` and `yes` need no quotes."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


def _entry(block: Block) -> str:
    # Lists of plain values go on one line, but each field gets its own.
    fields = (
        yaml.dump({key: value}, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=110,
                  default_flow_style=False if isinstance(value, str) else None)
        for key, value in block.mapping.items()
    )  # fmt: skip
    remarks = (*(("doubt", doubt.warning) for doubt in block.doubts), *(("unread", text) for text in block.unread))
    notes = (f"# {kind}: {line}\n" for kind, text in remarks for line in textwrap.wrap(harmless(text), 100))
    return "- " + textwrap.indent("".join((*fields, *notes)), "  ").strip()
