"""No spell is applied without a test of it, and words for the manual."""

import re
from pathlib import Path

from fracas.books.spells import spells, summaries

APPLIED = {spell.name for versions in spells().entries for spell in versions if spell.effect}


def test_every_applied_spell_is_cast_by_a_test_in_this_folder():
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    quoted = set(re.findall(r'"([^"\n]+)"', tests)) | set(re.findall(r'"cast (.+?)(?: at |")', tests))
    named = {versions[0].name for words in quoted if (versions := spells().find(words))}
    assert sorted(APPLIED - named) == []


def test_the_summaries_are_of_just_the_spells_applied():
    assert summaries().keys() == APPLIED
