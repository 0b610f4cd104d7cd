"""The folder where fights and parties are kept. No name that a user gives is ever part of a path."""

import json
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

from platformdirs import user_data_path

from fracas.books.names import fold
from fracas.live.storage.fight_file import FORMAT, KIND
from fracas.live.storage.open_fight import write_whole
from fracas.reading.encounters.files import MOST_SAVED_BYTES, read_text

PARTY = "fracas party"


class Saved(NamedTuple):
    """What can be said of a file without opening its fight. One that cannot be read has no `kind`."""

    path: Path
    when: datetime
    kind: str = ""
    title: str = ""
    moment: str = ""
    over: bool = False
    origin: str = ""
    party: tuple[dict[str, Any], ...] = ()


class Catalogue:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("fracas", appauthor=False)
        self._known: dict[Path, Saved] = {}

    def new_path(self) -> Path:
        return self.folder / f"fight-{datetime.now():%Y%m%d-%H%M}-{token_hex(3)}.json"

    def paths(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob("*.json") if path.is_file()}

    def saved(self) -> list[Saved]:
        """The latest first."""
        self._known = {path: self._summary(path) for path in self.paths().values()}
        return sorted(self._known.values(), key=lambda saved: saved.when, reverse=True)

    def _summary(self, path: Path) -> Saved:
        when = datetime.fromtimestamp(path.stat().st_mtime)
        if path in self._known and self._known[path].when == when:
            return self._known[path]
        try:
            data = json.loads(read_text(path, MOST_SAVED_BYTES))
            words = [str(data.get(key, "")) for key in ("kind", "title", "moment", "origin")]
            party = tuple(dict(entry) for entry in data["party"])
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return Saved(path, when)
        return Saved(path, when, words[0], words[1], words[2], bool(data.get("over")), words[3], party)

    def unfinished(self, origin: str) -> Saved | None:
        return next((one for one in self.saved() if one.kind == KIND and one.origin == origin and not one.over), None)

    def keep_party(self, title: str, party: list[dict[str, Any]]) -> None:
        """It replaces any party of the same name."""
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / f"party-{sha256(fold(title).encode()).hexdigest()[:12]}.json"
        write_whole(
            path, json.dumps({"kind": PARTY, "format": FORMAT, "title": title, "party": party}, indent=1).encode()
        )
