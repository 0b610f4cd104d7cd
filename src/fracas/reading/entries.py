"""Entries from pasted text or from a form, and back again. Nothing here reads a file."""

import re
from collections.abc import Mapping

from fracas.model.encounter import Entry
from fracas.reading.assembly import assemble
from fracas.reading.files import listed
from fracas.reading.muster import Muster
from fracas.reading.nodes import compose, plain, too_long
from fracas.reading.report import Report

__all__ = ["assemble", "from_mapping", "from_text"]

# A stat block may start `Name: Bob`; only YAML has that key in lower case, or brackets or quotes round an entry.
_YAML = re.compile(r"\A\s*[{\[]|^[ \t]*(?:- +[{'\"|>]|(?:- +)?(?:name|monster): )", re.MULTILINE)


def from_text(text: str) -> list[Entry]:
    """Bestiary lines, stat blocks or YAML entries. Raises BadInput with every problem and its line.

    >>> [sheet.name for entry in from_text("2 orcs and an ogre") for sheet in entry.sheets]
    ['Orc 1', 'Orc 2', 'Ogre']
    """
    muster = Muster(Report(), loose=True)
    if too_long(text):
        muster.report.stop("This is over 1 MB, the limit for pasted text.")
    found = pasted(text, muster)
    muster.report.settle()
    return found


def from_mapping(mapping: Mapping[str, object]) -> Entry:
    """One entry, from the keys of an encounter file as plain Python values. Raises BadInput."""
    muster = Muster(Report(), loose=True)
    found: list[Entry] = []
    with muster.report.at(0):
        found = muster.mapping(plain(mapping))
    muster.report.settle()
    return found[0]


def pasted(text: str, muster: Muster) -> list[Entry]:
    return listed(compose(text, muster.report), muster) if _YAML.search(text) else muster.text(text)
