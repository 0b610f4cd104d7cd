import pytest
from support import fight, modifiers

WAIT = ("wait", "", "wait", "")
PLATED = {"armour": "plate mail", "ac": 3}
MAGE = {"class": "magic-user", "level": 6, "spells": ["lightning bolt", "fireball"]}


def its(declaration, dice, mine=""):
    return ("wait", mine, declaration, dice)


@pytest.mark.parametrize(("face", "conditions"), [(12, ["stunned"]), (13, [])])
def test_a_mind_blast_stuns_unless_saved_against_as_a_wand(duel, face, conditions):
    assert (
        duel("mind flayer", its("use mind blast at Hero", "", str(face)), distance=50)["Hero"]["conditions"]
        == conditions
    )


def test_a_special_attack_keeps_to_its_range_and_its_pauses(duel):
    assert "the mind blast reaches 60 ft" in duel("mind flayer", its("use mind blast at Hero", ""), distance=70).prose
    slow = its("use slowing at Hero", "", "14")
    assert "cannot use its slowing again yet" in duel("stone golem", slow, its("use slowing at Hero", "")).prose


def test_spittle_needs_a_hit_and_then_poisons(duel):
    fought = duel("giant spitting snake", its("use spittle at Hero", "15", "10"), distance=30)
    assert fought.roll("save")["need"] == 11 and not fought.roll("save")["success"]


def test_a_slugs_first_shot_only_finds_the_range(duel):
    fought = duel("giant slug", its("use acid at Hero", "11"), its("use acid at Hero", "50 2 2 2 2", "1"), distance=60)
    assert ([roll["need"] for roll in fought.rolls("aim")], fought["Hero"]["hp"]) == ([10, 50], 52)


@pytest.mark.parametrize(("strength", "face", "conditions"), [(12, 3, ["entangled"]), (12, 2, []), (17, 3, [])])
def test_a_ropers_strand_holds_until_broken_as_a_door_is_opened(duel, strength, face, conditions):
    fought = duel("roper", its("use strands at Hero", "15", str(face)), me={"str": strength}, distance=40)
    assert (fought["Hero"]["conditions"], "deals half damage" in fought.prose) == (conditions, True)


@pytest.mark.parametrize(("face", "figures"), [(10, 3), (11, 2)])
def test_a_vrock_gates_in_another_one_time_in_ten(duel, face, figures):
    assert len(duel("vrock", its("use gate", str(face))).data["combatants"]) == figures


def test_tactics_gate_once_and_only_when_hard_pressed(duel):
    foe = {"hd": 8, "hp": 40, "attacks": "1", "powers": ["gate(chance=1,creature=manes)"]}
    rounds = [its("", "")] * 3
    assert [len(duel(foe | {"wounds": wounds}, *rounds).rolls("summon")) for wounds in (9, 10)] == [0, 1]


def test_a_clay_golem_hastes_itself(duel):
    assert duel("clay golem", its("use haste", ""))["Foe"]["conditions"] == ["hasted"]


@pytest.mark.parametrize(
    ("golem", "spell", "hp", "conditions"),
    [
        ("flesh golem", "lightning bolt", 26, []),
        ("flesh golem", "fireball", 20, ["slowed"]),
        ("iron golem", "fireball", 32, []),
        ("iron golem", "lightning bolt", 20, ["slowed"]),
    ],
)
def test_golems_are_healed_and_slowed(duel, golem, spell, hp, conditions):
    cast = (f"cast {spell} at Foe", "2 2 2 2 2 2", "wait", "1")
    after = duel({"monster": golem, "hp": 40, "wounds": 20}, cast, me=MAGE, distance=60)["Foe"]
    assert (after["hp"], after["conditions"]) == (hp, conditions)


def test_lightning_makes_a_shambler_grow(duel):
    cast = ("cast lightning bolt at Foe", "2 2 2 2 2 2", "wait", "1 5")
    assert duel({"monster": "shambling mound", "hp": 40}, cast, me=MAGE, distance=60)["Foe"]["hp"] == 45


def test_cold_slows_a_gelatinous_cube_and_does_1d4(duel):
    me = {"class": "magic-user", "level": 9, "spells": ["cone of cold"]}
    cast = ("cast cone of cold at Foe", "4 " * 9, "wait", "1 2 2 3")
    after = duel({"monster": "gelatinous cube", "hp": 20}, cast, me=me, distance=20)["Foe"]
    assert (after["hp"], after["conditions"]) == (17, ["slowed"])


def test_a_spear_does_one_point_to_a_vegepygmy(duel):
    fought = duel({"monster": "vegepygmy", "hp": 9}, ("strike Foe", "19 6", "wait", ""), me={"weapon": "spear"})
    assert fought["Foe"]["hp"] == 8


def test_a_pudding_that_is_struck_has_another_attack(duel):
    fought = duel({"monster": "black pudding", "hp": 40}, ("strike Foe", "19", "wait", ""), its("strike Hero", "1 1"))
    assert (fought["Foe"]["hp"], len(fought.rolls("attack", "Foe"))) == (40, 2)


def test_rust_takes_armour_and_then_the_weapon(duel):
    fought = duel("rust monster", its("strike Hero", "19 19"), me=PLATED)
    first, second = fought.rolls("attack")
    assert first["need"] - second["need"] == 7
    assert "plate mail of Hero is ruined" in fought.prose and "long sword of Hero is ruined" in fought.prose


@pytest.mark.parametrize(("face", "ruined"), [(20, False), (21, True)])
def test_a_magic_weapon_withstands_rust_one_time_in_ten_for_each_plus(duel, face, ruined):
    fought = duel("rust monster", ("strike Foe", f"19 {face} 1", "wait", ""), me={"weapon": "long sword +2"})
    assert ("is ruined" in fought.prose) == ruined


def test_a_vampire_at_no_hit_points_is_mist(duel):
    fought = duel(
        {"monster": "vampire", "hp": 3}, ("strike Foe", "20 20 8", "wait", ""), me={"weapon": "long sword +1"}
    )
    assert (fought["Foe"]["conditions"], "turns to mist" in fought.prose) == (["fled"], True)


@pytest.mark.parametrize(("face", "bonuses"), [(75, {"from behind": 2, "no shield or DEX from behind": 1}), (76, {})])
def test_a_blink_dog_strikes_from_behind_three_times_in_four(duel, face, bonuses):
    fought = duel("blink dog", its("strike Hero", f"{face} 1"), me={"shield": "yes"})
    assert modifiers(fought.roll("attack")) == bonuses


def test_a_carrion_crawlers_body_is_softer_than_its_head(duel):
    fought = duel("carrion crawler", ("strike Foe from the flank", "1", "wait", ""))
    assert modifiers(fought.roll("attack")) == {"at its flank": 4}


def test_a_unicorns_charge_doubles_its_horn(duel):
    assert duel("unicorn", its("charge Hero", "1 1 19 7"), distance=60)["Hero"]["hp"] == 60 - 14


def test_a_trapper_crushes_for_four_and_the_armours_class(duel):
    assert duel("trapper", its("strike Hero", "19"), its("strike Hero", ""), me=PLATED)["Hero"]["hp"] == 60 - 7


@pytest.mark.parametrize(("face", "saves"), [(50, 1), (51, 0)])
def test_yellow_mold_puffs_half_the_time_that_it_is_struck(duel, face, saves):
    assert len(duel("yellow mold", ("strike Foe", "19", "", str(face))).rolls("save")) == saves


def test_a_gas_spore_explodes(duel):
    assert duel("gas spore", ("strike Foe", "19 1 12", "wait", "3 3 3 3 3 3"))["Hero"]["hp"] == 60 - 18


def test_brown_mold_chills_in_every_round(duel):
    assert duel("brown mold", its("", "1 1 1 1"), its("", "2 2 2 2"))["Hero"]["hp"] == 60 - 12


def test_the_swallowed_cut_a_way_out_on_three_in_twenty_or_die_after_six_rounds(hero):
    def after(faces):
        worm = {"name": "Worm", "hd": 15, "attacks": "bite 1", "powers": ["swallow(on=20)"], "tactics": "wait"}
        script = [{"dice": {"Hero": str(face)}} for face in faces]
        script[0] = {"declare": {"Worm": "strike Hero"}, "dice": {"Worm": "20", "Hero": str(faces[0])}}
        party = [hero(tactics="wait"), hero(name="Friend", tactics="wait")]
        return fight({"Party": party, "Foes": [worm]}, *script)["Hero"]["conditions"]

    assert [after([4, 3]), after([4] * 6), after([4] * 7)] == [[], ["swallowed"], ["dead"]]


def test_one_who_has_met_a_gaze_or_knows_of_it_fights_at_minus_four(duel):
    assert modifiers(duel("medusa", ("strike Foe", "12 1", "wait", "")).roll("attack")) == {"eyes averted": -4}
    wary = duel("medusa", ("strike Foe", "1", "wait", ""), me={"powers": ["averts_eyes"]})
    assert (wary.rolls("save"), modifiers(wary.roll("attack"))) == ([], {"eyes averted": -4})


def test_a_daemons_resistance_falls_with_the_level_of_the_spell(duel):
    fought = duel("nycadaemon", ("cast fireball at Foe", "", "wait", "1"), me=MAGE | {"level": 10}, distance=60)
    assert fought.roll("resistance")["need"] == 100 - 10 + 5


@pytest.mark.parametrize(("face", "conditions"), [("13", ["charmed"]), ("14", [])])
def test_a_drow_womans_suggestion_makes_a_foe_stand_aside(duel, hero, face, conditions):
    friends = [hero(name="Friend", tactics="wait")]
    fought = duel({"monster": "drow", "sex": "female"}, its("use suggestion at Hero", "", face), friends=friends)
    assert fought["Hero"]["conditions"] == conditions
