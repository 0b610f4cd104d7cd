"""Adds what can now be saved to saved-classes.json. Run it before a release; it never takes anything out."""

import json
import re
from pathlib import Path

from fracas.live.storage import codec
from fracas.model import conditions, marks
from fracas.model.effects import Effect

RECORD = Path(__file__).with_name("saved-classes.json")
ROOTS = ("Setup", "Position", "Step", "Status")


def saved_classes():
    """Every effect, and whatever the roots and the effects have fields of."""
    known = list(codec.classes().values())
    found = [kind for kind in known if issubclass(kind, Effect) or kind.__name__ in ROOTS]
    for kind in found:
        notes = [vars(base).get("__annotations__", {}) for base in kind.__mro__]
        words = set(
            re.findall(r"\w+", str([note[name] for note in notes for name in note.keys() & codec.fields_of(kind)]))
        )
        found += [other for other in known if other.__name__ in words and other not in found]
    return found


def defaults(kind):
    """A file leaves defaults out, so they are part of the format. An effect's name is only its wording."""
    return {
        name: "required" if default is codec.REQUIRED else codec.Codec().write(default) if name != "name" else ""
        for name, default in codec.fields_of(kind).items()
    }


def bits():
    modules = {"conditions": conditions, "marks": marks}
    return {
        f"{label}.{name}": value
        for label, module in modules.items()
        for name, value in vars(module).items()
        if isinstance(value, int) and value.bit_count() == 1
    }


if __name__ == "__main__":
    record = json.loads(RECORD.read_text()) if RECORD.exists() else {"bits": {}}
    record["bits"] = bits() | record["bits"]
    for kind in saved_classes():
        record[codec.name_of(kind)] = defaults(kind) | record.get(codec.name_of(kind), {})
    lines = (f"{json.dumps(name)}: {json.dumps(fields)}" for name, fields in sorted(record.items()))
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
