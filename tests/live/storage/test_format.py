"""Fights saved by any release must open in this one."""

import json
import runpy
import shutil
from pathlib import Path

import pytest
from tabletop import figure, typed

from fracas.live.storage import codec
from fracas.live.storage.open_fight import OpenFight
from fracas.live.views import roster
from fracas.model.effects import Effect

HERE = Path(__file__).parent
RECORDER = runpy.run_path(str(HERE / "record_format.py"))
RECORDED = json.loads((HERE / "saved-classes.json").read_text())
BITS = RECORDED.pop("bits")
ADVICE = "Saved fights need this. See 'Changing the format' in docs/saved-fights.md."


def test_a_fight_of_format_1_opens_whole_and_plays_on(tmp_path):
    open_fight = OpenFight.open(Path(shutil.copy(HERE / "format-1.json", tmp_path)))
    live = open_fight.live
    assert "Result: d100 rolls 86: on hands and knees" in live.export("text")
    assert (live.moment, figure(live, "Ogre").max_hp) == ("Round 3", 60)
    assert "chant +1 to hit, 4 rd" in roster.states(live, figure(live, "Alex"))
    open_fight.keep(typed(live, "."))
    assert typed(OpenFight.open(open_fight.path).live, *["undo round"] * 3).question.title == "Declare for round 1"


def test_no_saved_class_or_field_is_renamed_or_changed_without_a_migration():
    faults = []
    for name, fields in RECORDED.items():
        now = RECORDER["defaults"](codec.class_named(name))
        kept = {codec.RENAMED_FIELDS.get((name, field), field): default for field, default in fields.items()}
        kept.pop(None, None)
        faults += [f"{name}.{field} is gone" for field in kept if field not in now]
        faults += [
            f"{name}.{field} has a new default" for field in kept if kept[field] not in ("required", now.get(field))
        ]
        faults += [f"{name}.{field} needs a default" for field in now if now[field] == "required" and field not in kept]
    assert not faults, ADVICE


def test_every_effect_that_can_be_written_can_be_read_back():
    known = set(codec.classes().values())
    kinds = [Effect]
    for kind in kinds:
        kinds += kind.__subclasses__()
    assert [kind for kind in kinds if kind.__module__.startswith("fracas.") and kind not in known] == []


def test_conditions_and_marks_keep_their_bits():
    now = RECORDER["bits"]()
    assert {name: bit for name, bit in BITS.items() if now.get(name, bit) != bit} == {}, ADVICE


def test_a_migration_is_followed(monkeypatch):
    monkeypatch.setitem(codec.RENAMED_CLASSES, "old.Daze", "state.Stun")
    monkeypatch.setitem(codec.RENAMED_FIELDS, ("old.Daze", "turns"), "rounds")
    monkeypatch.setitem(codec.RENAMED_FIELDS, ("old.Daze", "colour"), None)
    assert codec.Codec().read({"is": "old.Daze", "turns": 2, "colour": "red"}) == codec.class_named("state.Stun")(
        rounds=2
    )


@pytest.mark.parametrize(
    "name", ["os.system", "subprocess.Popen", "pathlib.Path", "open_fight.OpenFight", "fight.Fight"]
)
def test_a_file_can_name_only_our_own_values(name):
    with pytest.raises(ValueError, match="does not know"):
        codec.Codec().read({"is": name})
