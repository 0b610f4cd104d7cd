"""Results to standard output; warnings and errors to standard error."""

import json
import re
from typing import Any

import click

FORMAT = 1
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def say(text: str) -> None:
    click.echo(harmless(text))


def say_json(document: dict[str, Any]) -> None:
    click.echo(json.dumps({"format": FORMAT, **document}, indent=2))


def complain(level: str, message: object) -> None:
    click.echo(harmless(f"{level}: {message}"), err=True)
