"""Small turns of phrase."""

from collections.abc import Sequence

from fracas.model.rule import Rule

MOST_NAMED = 6


class Count(int):
    """A number that takes a noun as its format: `f"{Count(2):round}"` is `2 rounds`."""

    def __format__(self, noun: str) -> str:
        number = f"{int(self):,}"
        return f"{number} {noun}{'' if self == 1 else 's'}" if noun else number


def listed(names: Sequence[str], most: int = MOST_NAMED) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1} others"
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def cited(text: str, source: str) -> str:
    return f"{text} ({source})" if source else text


def fill(rule: Rule, number: int = 0, **blanks: object) -> str:
    """A rule's sentence. It gets a capital unless it starts with a name, which is left as its owner wrote it."""
    template = rule.name[:1].upper() + rule.name[1:]
    if template.startswith("{what}"):
        blanks["what"] = capital(str(blanks["what"]))
    return template.format(number=Count(number), **blanks)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def possessive(name: str) -> str:
    return name + ("'" if name.endswith("s") and not name.endswith(("ss", "us", "is")) else "'s")
