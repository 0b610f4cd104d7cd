"""Gathers everything that is wrong with a file, so that one run shows it all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from fracas.model.errors import BadInput, Problem

MOST_PROBLEMS = 100
MOST_DECLARATIONS = 50_000


class Report:
    def __init__(self, file: str = "") -> None:
        self.file = file
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._declarations = 0

    def error(self, cause: str, line: int = 0) -> None:
        self.problems.append(Problem(cause, self.file, line))
        if len(self.problems) >= MOST_PROBLEMS:
            self.stop(f"That makes {MOST_PROBLEMS} problems, so the rest was not read.")

    def warn(self, cause: str, line: int = 0) -> None:
        self.warnings.append(Problem(cause, self.file, line))

    def count_declarations(self, more: int, line: int) -> None:
        """One line can declare for a whole army, so the size of a file does not bound the work."""
        self._declarations += more
        if self._declarations > MOST_DECLARATIONS:
            self.stop(f"The script makes more than {MOST_DECLARATIONS:,} declarations.", line)

    def stop(self, cause: str, line: int = 0) -> NoReturn:
        """Give up, with what has been found so far."""
        raise BadInput([*self.problems, Problem(cause, self.file, line)])

    @contextmanager
    def at(self, line: int, about: str = "") -> Iterator[None]:
        """Record a ValueError as a problem on this line, and carry on after the block."""
        try:
            yield
        except ValueError as error:
            self.error(f"{about}: {error}" if about else str(error), line)

    @contextmanager
    def relaying(self, line: int = 0) -> Iterator[None]:
        """Record the problems of a reader that saw only text: all on this line if given, or else on their own."""
        try:
            yield
        except BadInput as bad:
            for problem in bad.problems:
                self.error(problem.cause, line or problem.line)

    @contextmanager
    def within(self, file: str) -> Iterator[None]:
        """Lay problems at the door of another file, such as a roster."""
        outer, self.file = self.file, file
        try:
            yield
        finally:
            self.file = outer

    def settle(self) -> None:
        """Raise all the problems, file by file and line by line, if there are any."""
        if self.problems:
            raise BadInput(sorted(self.problems, key=lambda problem: (problem.file, problem.line)))
