import re
from pathlib import Path

import fracas
from fracas.books.ruling_texts import rulings
from fracas.model.rulings import SWITCHES


def test_every_ruling_is_complete_and_listed_once():
    assert all(all(ruling) for ruling in rulings().entries)
    assert len({ruling.id for ruling in rulings().entries}) == len(rulings().entries)


def test_every_switch_can_be_looked_up():
    assert [name for name in SWITCHES if not rulings().find(name)] == []


def test_every_ruling_that_the_log_cites_can_be_looked_up():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(fracas.__file__).parent.rglob("*.py"))
    cited = set(re.findall(r'(?:"|, )ruling ([a-z-]+)"', source))
    assert cited
    assert sorted(name for name in cited if not rulings().find(name)) == []
