"""A live fight and its file, kept in step."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from glob import escape
from pathlib import Path
from secrets import token_hex
from time import time

from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Refusal
from fracas.live.storage.fight_file import KIND, Newer, Scribe
from fracas.model.errors import BadInput, Problem
from fracas.reading.encounters.files import MOST_SAVED_BYTES, read_text

_LONGEST_WRITE = 60  # Seconds.
_HEAD = 200  # Bytes at the start of a save, which take in its revision.


def write_whole(path: Path, content: bytes, check: Callable[[], None] = lambda: None) -> None:
    """Whatever happens meanwhile, the file is the old one or the new one. `check` has the last word."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        check()
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _sweep(path: Path) -> None:
    """Remove the drafts of programs that were killed while writing."""
    with suppress(OSError):
        for draft in path.parent.glob(f".{escape(path.name)}.*.tmp"):
            if draft.stat().st_mtime < time() - _LONGEST_WRITE:
                draft.unlink()


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_HEAD)
    except (FileNotFoundError, NotADirectoryError):
        return b""


def is_saved_fight(path: Path) -> bool:
    """Even a damaged one."""
    return path.is_file() and KIND.encode() in _head(path)


class Overtaken(Refusal):
    """Something else has written the file since we did."""


class OpenFight:
    """`revision` is new at every step. `unsaved` is why the last write failed, until one succeeds."""

    def __init__(
        self, path: Path, live: LiveFight, scribe: Scribe, revision: str, head: bytes, notice: str = ""
    ) -> None:
        self.path, self.live, self.revision, self.notice = path, live, revision, notice
        self.unsaved = ""
        self._scribe, self._head = scribe, head

    @classmethod
    def start(cls, path: Path, live: LiveFight) -> "OpenFight":
        """Save a new fight, where there is no file yet. Raises BadInput if that cannot be done."""
        open_fight = cls(path, live, Scribe(), "", b"")
        try:
            if path.exists() and not path.is_file():
                raise Overtaken
            path.parent.mkdir(parents=True, exist_ok=True)
            open_fight.keep(live)
        except Overtaken:
            cause = "This file exists, and a new fight never replaces one. Open it to resume, or choose another name."
            raise BadInput([Problem(cause, str(path))]) from None
        except OSError as error:
            open_fight.unsaved = error.strerror or str(error)
        if open_fight.unsaved:
            raise BadInput([Problem(f"The fight cannot be saved here: {open_fight.unsaved}.", str(path))])
        return open_fight

    @classmethod
    def open(cls, path: Path) -> "OpenFight":
        """Raises BadInput, and leaves the file alone, if it cannot be read."""
        scribe = Scribe()
        try:
            head = _head(path)
            data = json.loads(read_text(path, MOST_SAVED_BYTES))
            live, notice = scribe.read(data)
            _sweep(path)
            return cls(path, live, scribe, str(data["revision"]), head, notice)
        except Newer:
            cause = "This fight was saved by a later release of fracas. Upgrade to open it."
        except json.JSONDecodeError as error:
            cause = f"This saved fight is damaged: it is cut short or garbled at line {error.lineno}."
        except Exception as error:  # A file can be wrong in any way, and none of them is a reason to crash.
            cause = f"This saved fight is damaged, or is not one: {str(error)[:200].rstrip('.')}."
        raise BadInput([Problem(f"{cause} The file has been left as it is.", str(path))])

    def keep(self, live: LiveFight) -> None:
        """Make this the fight, and save it. If the disk fails, play goes on, and the next step tries again."""
        revision = token_hex(8)
        content = self._scribe.write(live, revision)
        try:
            write_whole(self.path, content, self._still_ours)
            self._head, self.unsaved = content[:_HEAD], ""
        except OSError as error:
            self.unsaved = error.strerror or str(error)
        self.live, self.revision = live, revision

    def _still_ours(self) -> None:
        if _head(self.path) not in (self._head, b""):
            raise Overtaken("This fight has moved on in another program, so that was not applied.")

    def caught_up(self) -> "OpenFight":
        """This one or, if another program has taken the fight further, a new one that has its steps."""
        try:
            self._still_ours()
        except Overtaken:
            return OpenFight.open(self.path)
        except OSError:
            pass  # The next write will report it.
        return self

    @property
    def warning(self) -> str:
        if not self.unsaved:
            return ""
        return f"NOT SAVED: {self.unsaved}. You can play on; each step tries again to save the whole fight."
