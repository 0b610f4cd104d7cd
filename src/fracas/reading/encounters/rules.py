"""The rules that an encounter is fought by: its own keys, a file of a table's rules, and the command line."""

from collections.abc import Mapping
from pathlib import Path

from fracas.books.names import fold
from fracas.model.rulings import Rulings, is_switch
from fracas.reading.encounters import files
from fracas.reading.nodes import Keys, Node, compose, plain
from fracas.reading.report import Report
from fracas.reading.values import quoted

_KEYS = Keys("a rules file", ("rules", "rulings"))


def rulings_of(
    given: Mapping[str, Node], folder: Path | None, rules: str | None, switches: Mapping[str, str], report: Report
) -> Rulings:
    """`rules` and `switches` come from the command line, and override the encounter's."""
    before = len(report.problems)
    if rules is not None and "rules" in given and files.is_path(given["rules"]):
        # Another table's rules take the place of the file's, and are not laid over them.
        given = {key: value for key, value in given.items() if key != "rules"}
    rulings = _stated(given, folder, report)
    with report.within(""):
        if rules is not None:
            with report.at(0, "--rules"):
                rulings = _named(rulings, plain(rules), folder and Path(), report)
        for name, setting in switches.items():
            with report.at(0, "--set"):
                rulings = rulings.switched({name: setting})
    if len(report.problems) == before:
        own = rules is None and not switches and "rulings" in given
        with report.at(given["rulings"].line if own else 0):
            rulings.checked()
    return rulings


def read(text: str, report: Report) -> Rulings:
    """A rules file, which has the `rules` and `rulings` of an encounter. A switch may also stand on its own."""
    document = compose(text, report)
    if not isinstance(document.value, dict):
        raise ValueError("This is not a rules file, which has 'rules:', 'rulings:' or both.")
    loose = {name: value for name, value in document.pairs.items() if not _KEYS.find(name) and is_switch(name)}
    given = _KEYS.read(Node({k: v for k, v in document.pairs.items() if k not in loose}, document.line), report)
    if "rules" in given and files.is_path(given["rules"]):
        raise ValueError("A rules file cannot name another. Its 'rules:' is walkthrough, dmg or osric.")
    seen = {fold(name) for name in given["rulings"].pairs} if loose and "rulings" in given else set()
    return _switched(_stated(given, None, report), loose, seen, report)


def written(rulings: Rulings) -> str:
    """The text of a rules file."""
    changes = "".join(f"  {name}: {value}\n" for name, value in rulings.changes().items())
    return f"rules: {rulings.preset}\n" + (f"rulings:\n{changes}" if changes else "")


def _stated(given: Mapping[str, Node], folder: Path | None, report: Report) -> Rulings:
    rulings = Rulings()
    if "rules" in given:
        with report.at(given["rules"].line, "rules"):
            rulings = _named(rulings, given["rules"], folder, report)
    if "rulings" in given:
        with report.at(given["rulings"].line, "rulings"):
            rulings = _switched(rulings, given["rulings"].pairs, set(), report)
    return rulings


def _switched(rulings: Rulings, switches: Mapping[str, Node], seen: set[str], report: Report) -> Rulings:
    for name, value in switches.items():
        with report.at(value.key_line):
            if fold(name) in seen:
                raise ValueError(f"{quoted(name)} is given twice.")
            seen.add(fold(name))
            rulings = rulings.switched({name[:100]: value.text[:100]})
    return rulings


def _named(rulings: Rulings, node: Node, folder: Path | None, report: Report) -> Rulings:
    """These rulings under a preset, or under a file's preset and switches."""
    if not files.is_path(node):
        return rulings.under(node.text[:100])
    path, text = files.named_file(node, folder)
    with report.within(str(path)), report.at(0):
        theirs = read(text, report)
        return rulings.under(theirs.preset).switched(theirs.changes())
    return rulings
