"""Settles what a figure wears, and so its armour class and move."""

from fracas.books.abilities import defensive_bonus
from fracas.books.armour import UNARMOURED, Armour, suits
from fracas.books.tags import Origin
from fracas.model.attire import attire_of, working
from fracas.model.sheet import EMPTY_HANDED
from fracas.reading.entries.draft import Draft

NEVER_ARMOURED = frozenset({"monk", "magic-user", "illusionist"})
LEATHER_ONLY = frozenset({"thief", "assassin", "druid", "thief-acrobat"})
_SUIT_FOR_AC = {8: "leather", 7: "studded leather", 6: "scale mail", 5: "chain mail", 4: "banded mail"}
_ENCUMBERED_MOVE = 3


def dress(draft: Draft) -> None:
    stated, creature, sheet = draft.stated, draft.creature, draft.sheet
    named = [suit for kit in draft.kits for suit in kit.suit]
    if any(kit.suit and kit.items for kit in draft.kits):
        named = list(dict.fromkeys(named))  # Armour with powers is listed among the items too.
    worn = [(tag, Origin(item.name)) for item in working(draft.items) for tag in item.powers]
    if not named and (creature is None or creature.wears_armour) and any(tag.name == "base_ac" for tag, _ in worn):
        named = [(UNARMOURED, 0)]
    shields = [plus for kit in draft.kits for plus in kit.shield]
    if len(named) > 1:
        raise ValueError("More than one suit of armour is given.")
    if shields and stated.get("shield", 0) is None:
        raise ValueError("It has a shield in its equipment, but 'shield' says no.")

    shield_named = "shield" in stated or bool(shields)
    shield = (
        (stated.get("shield") or max(shields, default=stated.get("shield"))) if shield_named else _usual_shield(draft)
    )
    sheet["shield"], sheet["shield_plus"] = shield is not None, shield or 0
    sheet["protection"] = stated.get("protection", 0)
    shield_bonus = 0 if shield is None else 1 + shield
    other_bonuses = defensive_bonus(stated.get("dex")) + sheet["protection"]
    usual = named[0] if named else (creature.armour if creature else None, 0)
    attire = attire_of(worn, *usual, shield is not None)
    other_bonuses += attire.ac
    sheet["armour"], sheet["armour_plus"] = named[0] if named else (_usual_suit(draft, shield_bonus + other_bonuses), 0)

    if "ac" in stated or creature is None:
        sheet["stated_ac"] = stated.get("ac")
    elif sheet["armour"] is None:
        sheet["stated_ac"] = min(
            10, min(creature.ac + creature.shield, attire.base_ac) - shield_bonus - other_bonuses - sheet["armour_plus"]
        )
    elif named or (shield_named and shield_bonus != creature.shield):
        sheet["stated_ac"] = None
    else:
        sheet["stated_ac"] = creature.ac - other_bonuses

    if "move" in stated or creature is None:
        sheet["stated_move"] = stated.get("move")
    elif (named and sheet["armour"] and sheet["armour"].move < 12) or stated.get("encumbered"):
        limit = _ENCUMBERED_MOVE if stated.get("encumbered") else sheet["armour"].move
        sheet["stated_move"] = None if creature.move == 12 else min(creature.move, limit)
    else:
        sheet["stated_move"] = creature.move


def _usual_shield(draft: Draft) -> int | None:
    sheet = draft.sheet
    if not (draft.creature and draft.creature.shield) or draft.stated.get("ac") == 10:
        return None
    held = None if sheet["wielding"] == EMPTY_HANDED else sheet["weapons"][sheet["wielding"]]
    if (held and held.hands == 2) or sheet["off_hand"] != EMPTY_HANDED:
        draft.assumed.append("No shield, since both its hands are full.")
        return None
    return 0


def _usual_suit(draft: Draft, bonuses: int) -> Armour | None:
    """The armour of a figure that names none. None is natural hide."""
    creature, ac = draft.creature, draft.stated.get("ac")
    if creature is None:
        if not (draft.is_person or draft.sheet["weapons"] or draft.stated.get("race")):
            return None
        return UNARMOURED if ac is None else _suit_for(draft, ac + bonuses)
    if not creature.wears_armour:
        return None
    if ac is not None and ac != creature.ac:
        return _suit_for(draft, ac + bonuses)
    return creature.armour or _suit_for(draft, creature.ac + creature.shield)


def _suit_for(draft: Draft, ac: int) -> Armour:
    classes = {name for name, _ in draft.sheet["classes"]}
    if ac > 8 or (classes and classes <= NEVER_ARMOURED):
        return UNARMOURED
    light = classes and classes <= NEVER_ARMOURED | LEATHER_ONLY
    suit = suits()["leather" if light else _SUIT_FOR_AC.get(ac, "plate mail")]
    draft.assumed.append(f"Taken to wear {suit.name}, from its AC (ruling armour-groups).")
    return suit
