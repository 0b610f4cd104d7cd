"""The fights that this server has open, and which of them the players are watching."""

from threading import RLock
from typing import Any

from flask import abort, current_app, request

from fracas.table.live import LiveFight
from fracas.table.shelf import Shelf
from fracas.table.sitting import Sitting

GIVEN = "given"  # The name of a fight that came from outside the shelf.


class Room:
    """Hold `lock` from looking at a sitting until having changed it."""

    def __init__(self, shelf: Shelf, first: Sitting | None, outside: str) -> None:
        self.shelf, self.outside = shelf, outside
        self.lock = RLock()
        self._open: dict[str, Sitting] = {}
        self.first = self.watched = ""
        if first:
            on_shelf = first.path.resolve() == (shelf.folder / f"{first.path.stem}.json").resolve()
            self.first = self.watched = first.path.stem if on_shelf else GIVEN
            self._open[self.first] = first

    def sitting(self, name: str) -> Sitting:
        """A name is only ever looked up among the files that are there. Raises BadInput for a damaged one."""
        with self.lock:
            if name in self._open:
                self._open[name] = self._open[name].caught_up()
            elif path := self.shelf.paths().get(name):
                self._open[name] = Sitting.open(path)
            else:
                abort(404, "There is no such saved fight.")
            return self._open[name]

    def start(self, live: LiveFight) -> str:
        sitting = Sitting.start(self.shelf.new_path(), live)
        with self.lock:
            self._open[sitting.path.stem] = sitting
        return sitting.path.stem


def room() -> Room:
    found: Room = current_app.extensions["room"]
    return found


def posted() -> dict[str, Any]:
    """Only JSON is taken, which a form on another site cannot send."""
    try:
        data = request.get_json()
    except RecursionError:
        data = None
    if not isinstance(data, dict):
        abort(400, "That request is not understood.")
    return data


def text(data: dict[str, Any], key: str) -> str:
    value = data.get(key, "")
    if not isinstance(value, str):
        abort(400, f"'{key}' must be text.")
    return value
