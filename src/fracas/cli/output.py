"""Results to standard output; warnings and errors to standard error."""

import io
import json
import re
import shlex
import sys
from typing import Any

import click

FORMAT = 1
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def speak_utf8() -> None:
    """What goes to a file or a pipe is UTF-8, as fracas reads it. A terminal gets what it can show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def for_the_shell(path: object) -> str:
    """As it must be typed in a command on this system. No name on Windows has a double quote in it."""
    if sys.platform == "win32":
        return str(path) if re.fullmatch(r"[\w.:\\/-]+", str(path)) else f'"{path}"'
    return shlex.quote(str(path))


def harmless(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def say(text: str) -> None:
    click.echo(harmless(text))


def say_json(document: dict[str, Any]) -> None:
    click.echo(json.dumps({"format": FORMAT, **document}, indent=2))


def complain(level: str, message: object) -> None:
    click.echo(harmless(f"{level}: {message}"), err=True)
