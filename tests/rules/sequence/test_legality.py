import pytest
from cast import beast, clash, deeds, mage, man, turn

BOW = man("Al", weapon="long bow", weapons=["dagger"])
THIEF = man("Al", "thief")


@pytest.mark.parametrize(
    ("figure", "deed", "feet", "reason"),
    [
        (man("Al"), "strike Bo", 11, "Bo is 11 ft away"),
        (man("Al"), "strike", 50, "no foe is within reach"),
        (man("Al", conditions=["stunned"]), "strike Bo", 0, "Al is stunned"),
        (man("Al", conditions=["prone"]), "strike Bo", 0, "cannot swing a long sword"),
        (man("Al", conditions=["prone"]), "flee", 0, "must stand up first"),
        (man("Al", conditions=["leg held"]), "fall back", 0, "cannot move away"),
        (man("Al", move=0), "close Bo", 50, "cannot move"),
        (man("Al", weapon="none"), "strike Bo", 0, "no melee weapon in hand"),
        (man("Al", weapons=["mace"]), "strike Bo with mace", 0, "must first draw"),
        (man("Al", weapons=["mace"]), "strike Bo with long sword and mace", 0, "a dagger or a hand axe"),
        (man("Al", weapon="pike", weapons=["dagger"]), "strike Bo with pike and dagger", 0, "takes both hands"),
        (man("Al", encumbered=True), "charge Bo", 30, "too heavily laden"),
        (man("Al"), "set long sword", 50, "only a spear or pole arm"),
        (man("Al"), "backstab Bo", 0, "only a thief or an assassin"),
        (THIEF | {"weapon": "mace"}, "backstab Bo", 0, "a club, a dagger or a sword"),
        (BOW, "shoot Bo", 211, "out of range"),
        (BOW, "charge Bo", 50, "no melee weapon in hand"),
        (man("Al"), "throw oil at Bo", 31, "out of range"),
        (man("Al"), "shoot Bo", 50, "no weapon to shoot"),
        (man("Al", weapons=["long bow"]), "shoot Bo", 50, "must first draw the long bow"),
        (mage("Al", "light"), "cast dig", 0, "not memorised"),
        (mage("Al", "light", conditions=["prone"]), "cast light", 0, "off their feet"),
        (mage("Al", "light", conditions=["silenced"]), "cast light", 0, "silenced"),
        (man("Al", "paladin", 2), "turn undead", 0, "only a cleric"),
        (man("Al", "cleric"), "turn undead", 0, "no undead"),
        (man("Al"), "stand", 0, "already standing"),
        (man("Al"), "pick up", 0, "dropped nothing"),
        (man("Al"), "bind", 0, "nobody is dying"),
    ],
)
def test_an_impossible_declaration_is_refused_with_the_reason(figure, deed, feet, reason):
    fought = clash(figure, beast("Bo"), turn({"Al": deed, "Bo": "wait"}), distance=feet)
    assert reason in fought.of("refused", who="Al")[0]["reason"]


@pytest.mark.parametrize(
    ("figure", "deed", "reason"),
    [
        (BOW, "shoot Bo", "is engaged, and cannot shoot"),
        (man("Al"), "charge Bo", "must first fall back or flee"),
        (THIEF, "backstab Bo", "cannot be taken unawares"),
    ],
)
def test_some_things_cannot_be_done_once_engaged(figure, deed, reason):
    fought = clash(figure, beast("Bo"), turn({"Al": "wait"}), turn({"Al": deed}))
    assert reason in fought.of("refused", round=2)[0]["reason"]


@pytest.mark.parametrize(("declare", "who"), [({"Ann": "strike Bo"}, "Ann"), ({"Al": "strike Cy"}, "Al")])
def test_a_rear_rank_neither_strikes_nor_is_struck(declare, who):
    fought = clash([man("Al"), man("Ann")], [beast("Bo"), beast("Cy")], turn(declare), width=3)
    assert "rank" in fought.of("refused", who=who)[0]["reason"]


def test_the_refused_figure_follows_its_tactics_and_the_script_gets_a_warning():
    fought = clash(man("Al"), beast("Bo"), turn({"Al": "stand"}))
    assert deeds(fought, "Al") == ["strike"]
    assert "'stand' was refused" in str(fought.result.warnings[0])


def test_a_dagger_can_be_used_from_the_ground():
    fought = clash(man("Al", weapon="dagger", conditions=["prone"]), beast("Bo"), turn({"Al": "strike Bo"}))
    assert fought.rolls("attack", "Al")


@pytest.mark.parametrize(
    ("figure", "deed", "weapon"),
    [
        (man("Al", weapons=["mace"]), "draw mace", "footman's mace"),
        (man("Al", conditions=["prone"]), "stand", "long sword"),
    ],
)
def test_changing_weapon_or_standing_takes_the_round(figure, deed, weapon):
    fought = clash(figure, beast("Bo"), turn({"Al": deed}))
    assert (fought.rolls("attack", "Al"), fought["Al"]["weapon"], fought["Al"]["conditions"]) == ([], weapon, [])
