"""A saved fight's text. docs/saved-fights.md describes it."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any

from fracas.live.play.live_fight import LiveFight
from fracas.live.play.record import Chapter, Record, Told
from fracas.live.storage.codec import Codec
from fracas.narration.passages import Line, Passage
from fracas.party import survivors

KIND = "fracas fight"
FORMAT = 1
_PACKED_ABOVE = 24_000  # Characters. A battle's rounds are compressed, so that its file stays quick to write.
_MOST_UNPACKED = 2**26


class Newer(Exception):
    """The file is of a later format than this release reads."""


def _text(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


class Piece:
    """Part of the document, with its share of the checksum."""

    def __init__(self, data: Any) -> None:
        self.text = _text(data).encode()
        self.check = zlib.crc32(self.text)


class Scribe:
    """Writes one fight again and again, and encodes each sheet and each finished round only once."""

    def __init__(self) -> None:
        self.codec = Codec()
        self._sheets: list[Piece] = []
        self._rounds: dict[Chapter, Piece] = {}
        self._start: tuple[object, Any] = (None, None)

    def write(self, live: LiveFight, revision: str) -> bytes:
        record, codec = live.record, self.codec
        self._rounds = {chapter: self._rounds.get(chapter) or self._round(chapter) for chapter in record.chapters}
        if self._start[0] is not record.start:
            self._start = record.start, codec.write(record.start)
        setup = Piece(codec.write(record.setup))
        now = Piece({"start": self._start[1], "steps": codec.write(record.steps), "question": live.replay.spot})
        self._sheets += (Piece(codec.in_full(sheet)) for sheet in codec.sheets[len(self._sheets) :])
        head = {
            "kind": KIND,
            "format": FORMAT,
            "revision": revision,
            "title": record.setup.title,
            "moment": live.moment,
            "over": live.question.kind == "over",
            "origin": record.setup.origin,
            "check": sum(piece.check for piece in (setup, now, *self._sheets, *self._rounds.values())),
        }
        parts = (
            _text(head)[:-1].encode(),
            b'"party":' + _text(survivors.carried(live.fight)).encode(),
            b'"setup":' + setup.text,
            b'"sheets":[\n' + b",\n".join(piece.text for piece in self._sheets) + b"]",
            b'"rounds":[\n' + b",\n".join(piece.text for piece in self._rounds.values()) + b"]",
            b'"now":' + now.text + b"}\n",
        )
        return b",\n".join(parts)

    def _round(self, chapter: Chapter) -> Piece:
        piece = Piece(
            {
                "start": self._start[1] if self._start[0] is chapter.start else self.codec.write(chapter.start),
                "steps": self.codec.write(chapter.steps),
                "passages": [self._passage(passage) for passage in chapter.passages],
                "told": chapter.told,
                "facts": chapter.facts,
            }
        )
        if len(piece.text) > _PACKED_ABOVE:
            return Piece({"packed": b64encode(zlib.compress(piece.text, 3)).decode()})
        return piece

    def _passage(self, passage: Passage) -> dict[str, Any]:
        parts = {"text": passage.text, "why": passage.why, "lines": passage.lines, "brief": passage.brief}
        parts["roster"] = self.codec.write(passage.roster)
        return {"kind": passage.kind, "round": passage.round} | {key: part for key, part in parts.items() if part}

    def read(self, data: dict[str, Any]) -> tuple[LiveFight, str]:
        """The fight, and anything that the referee should be told about it."""
        if data["format"] > FORMAT:
            raise Newer
        codec, now = self.codec, data["now"]
        self._sheets = [Piece(sheet) for sheet in data["sheets"]]
        rounds = [Piece(one) for one in data["rounds"]]
        if sum(piece.check for piece in (Piece(data["setup"]), Piece(now), *self._sheets, *rounds)) != data["check"]:
            raise ValueError("its checksum is wrong")
        for sheet in data["sheets"]:
            codec.number(codec.read(sheet))
        self._rounds = dict(zip(map(self._chapter, data["rounds"]), rounds, strict=True))
        record = Record(
            codec.read(data["setup"]), tuple(self._rounds), codec.read(now["start"]), codec.read(now["steps"])
        )
        return LiveFight.resume(record, codec.read(now["question"]))

    def _chapter(self, data: dict[str, Any]) -> Chapter:
        if "packed" in data:
            data = json.loads(zlib.decompressobj().decompress(b64decode(data["packed"]), _MOST_UNPACKED))
        read = self.codec.read
        passages = tuple(
            Passage(
                one["kind"],
                one["round"],
                one.get("text", ""),
                one.get("why", ""),
                [Line(*line) for line in one.get("lines", ())],
                one.get("brief", ""),
                read(one.get("roster", [])),
            )
            for one in data["passages"]
        )
        told = tuple(Told(*line) for line in data["told"])
        return Chapter(read(data["start"]), read(data["steps"]), passages, told, data["facts"])
