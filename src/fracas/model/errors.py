"""What goes wrong with what a user gave us."""

from collections.abc import Iterable
from typing import NamedTuple


class Problem(NamedTuple):
    """A cause, and the file and line where it lies if those are known."""

    cause: str
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        if self.line and not self.file:
            place = f"line {self.line}"
        return f"{place}: {self.cause}" if place else self.cause


class BadInput(Exception):
    """Input that cannot be used. Commands print every problem and exit with status 2."""

    def __init__(self, problems: str | Iterable[Problem]) -> None:
        self.problems = (Problem(problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
