"""How a value is written as JSON and read back. Each key is spelt out, so that no class is the file format."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from fracas.stored.appendix import Appendix

Json = dict[str, Any]

REQUIRED: Any = object()


class Form(NamedTuple):
    write: Callable[[Any, "Appendix"], Any]
    read: Callable[[Any, "Appendix"], Any]


def converted(write: Callable[[Any], Any], read: Callable[[Any], Any]) -> Form:
    return Form(lambda value, _: write(value), lambda data, _: read(data))


PLAIN = converted(lambda value: value, lambda data: data)
LIST = converted(list, tuple)
SET = converted(sorted, frozenset)


def many(form: Form, gather: Callable[[Iterable[Any]], Any] = tuple) -> Form:
    return Form(
        lambda values, appendix: [form.write(value, appendix) for value in values],
        lambda data, appendix: gather(form.read(part, appendix) for part in data),
    )


def optional(form: Form) -> Form:
    return Form(
        lambda value, appendix: None if value is None else form.write(value, appendix),
        lambda data, appendix: None if data is None else form.read(data, appendix),
    )


def row(make: Callable[..., Any]) -> Form:
    """A short run of plain values, as a list."""
    return converted(list, lambda data: make(*data))


def flags(names: dict[int, str]) -> Form:
    """Bits, by name."""
    bits = {name: bit for bit, name in names.items()}

    def read(data: list[str]) -> int:
        if unknown := [name for name in data if name not in bits]:
            raise ValueError(f"it has '{unknown[0]}', which this release does not know")
        return sum({bits[name] for name in data})

    return converted(lambda value: [name for bit, name in names.items() if value & bit] if value else [], read)


class Key(NamedTuple):
    """`absent` is the JSON that a file means by leaving the key out. `field` is its name in the class, if another."""

    absent: Any = REQUIRED
    form: Form = PLAIN
    field: str = ""


class Shape:
    """An object in a file, and the class that it stands for. A key given as a plain value is `Key(value)`."""

    def __init__(self, kind: type, /, **keys: Any) -> None:
        self.kind = kind
        given = {name: key if isinstance(key, Key) else Key(key) for name, key in keys.items()}
        self.keys = {name: key._replace(field=key.field or name) for name, key in given.items()}
        self.form = Form(self.write, self.read)

    def write(self, value: Any, appendix: "Appendix") -> Json:
        written = {}
        for name, (absent, form, field) in self.keys.items():
            part = getattr(value, field) if form is PLAIN else form.write(getattr(value, field), appendix)
            if part != absent:
                written[name] = part
        return written

    def parts(self, data: Json, appendix: "Appendix") -> dict[str, Any]:
        """The arguments for the class."""
        if unknown := data.keys() - self.keys.keys():
            raise ValueError(f"it has the key '{min(unknown)}', which this release does not know")
        found = {}
        for name, (absent, form, field) in self.keys.items():
            if (part := data.get(name, absent)) is REQUIRED:
                raise ValueError(f"the key '{name}' is missing")
            found[field] = part if form is PLAIN else form.read(part, appendix)
        return found

    def read(self, data: Json, appendix: "Appendix") -> Any:
        return self.kind(**self.parts(data, appendix))
