"""What an entry's classes imply: whether they were taken together or in turn, and a cavalier's orders."""

from fracas.books.abilities import DEEP_RACES
from fracas.books.monsters import monsters
from fracas.model.declarations import CHARGE
from fracas.model.orders import Orders
from fracas.model.sheet import BARD, ClassLevel
from fracas.reading.entries.draft import Draft

_BARDS_PAST = (ClassLevel("fighter", 5), ClassLevel("thief", 5))
_WIDEST_MULTI_CLASS = 2  # Levels apart. Classes that share their experience stay closer than this.


def with_a_bards_past(draft: Draft, classes: tuple[ClassLevel, ...]) -> tuple[ClassLevel, ...]:
    """A bard was a fighter and a thief first (PHB 117)."""
    bard = next((career for career in classes if career.name == BARD), None)
    if bard is None:
        return classes
    if len(classes) == 1:
        draft.assumed.append("Once a fighter 5 and a thief 5, the least for a bard. Write fighter/thief/bard for more.")
    return (*([career for career in classes if career is not bard] or _BARDS_PAST), bard)


def settle_career(draft: Draft) -> None:
    stated, sheet = draft.stated, draft.sheet
    classes: tuple[ClassLevel, ...] = sheet["classes"]
    names, levels = [name for name, _ in classes], [level for _, level in classes]
    if classes and sheet["race"] in DEEP_RACES and draft.creature is None and monsters().find(race := sheet["race"]):
        draft.assumed.append(
            f"A {race} as a character. For a foe's magic resistance and powers, write monster: {race}."
        )
    if names[-1:] == ["cavalier"] and "tactics" not in stated:
        sheet["orders"] = Orders(CHARGE)
    if len(classes) < 2:
        if stated.get("dual_classed") or stated.get("uses_old_class"):
            raise ValueError("A dual-classed human has two classes, the old one first, like fighter/magic-user.")
        return
    human, said = sheet["race"] == "human", "race" in stated or draft.creature is not None
    dual = BARD in names or (human and (said or max(levels) - min(levels) > _WIDEST_MULTI_CLASS))
    sheet["old_class"] = stated.get("uses_old_class", False)
    sheet["dual"] = stated.get("dual_classed", dual or sheet["old_class"])
    if BARD in names:
        return
    if sheet["dual"]:
        alone = levels[-1] <= max(levels[:-1]) and not sheet["old_class"]
        how = f", and so fights as a {names[-1]} alone unless uses_old_class is yes" if alone else ""
        draft.assumed.append(f"Dual-classed: once a {names[0]}, now a {names[-1]}{how} (ruling dual-class).")
    elif human and not said and "dual_classed" not in stated:
        draft.assumed.append("Multi-classed, since no race is given. A human with two classes is dual-classed.")
