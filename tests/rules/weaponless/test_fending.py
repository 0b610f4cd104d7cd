import pytest
from brawling import SWORD, attack, brawl, man, turn, wounds
from support import modifiers

NO_ADJUSTMENT = {"weapon-vs-armour": "off"}
CHAIN = {"armour": "chain mail"}


@pytest.mark.parametrize("mode", ["pummel", "grapple", "overbear"])
@pytest.mark.parametrize(("face", "fended"), [(15, False), (16, True)])
def test_a_fend_is_a_normal_attack_roll_that_cancels_every_attack_and_does_no_damage(mode, face, fended):
    fought = brawl(turn(f"{mode} Zed", "1 100 1 100", "parry", f"{face}"), al=CHAIN, zed=SWORD, rulings=NO_ADJUSTMENT)
    assert [roll["need"] for roll in fought.rolls("fend-off")] == [16]
    assert bool(fought.rolls("variable")) != fended
    assert wounds(fought, "Al") == []


def test_the_defenders_strength_and_magic_help_him_to_fend():
    fought = attack("pummel Zed", zed={"weapon": "long sword +2", "str": 17}, rulings=NO_ADJUSTMENT)
    assert fought.roll("fend-off")["need"] == 11 - 2 - 1


def test_the_real_blow_is_the_defenders_own_attack_taken_early():
    fought = brawl(turn("overbear Zed", "", "strike Al", "20 20 5"), zed=SWORD)
    assert wounds(fought, "Al") == [(5, 0)]
    assert len(fought.rolls("attack", "Zed")) == 1
    assert fought.order() == ["Al"]


def test_there_is_no_real_blow_for_one_who_has_already_struck():
    fought = brawl(turn("overbear Zed", "", "strike Al", "1 20", initiative=(1, 6)), zed=SWORD)
    assert [roll["roll"] for roll in fought.of("roll", who="Zed")] == ["attack", "fend-off"]


@pytest.mark.parametrize("declaration", ["wait", "brace", "parry"])
def test_there_is_no_real_blow_for_one_who_declared_no_attack(declaration):
    fought = brawl(turn("overbear Zed", "", declaration, "20"), zed=SWORD)
    assert [roll["roll"] for roll in fought.of("roll", who="Zed")] == ["fend-off"]


def test_after_a_failed_fend_the_defender_keeps_his_attack():
    fought = brawl(turn("overbear Zed", "1 100", "strike Al", "1 1 20 5"), al=CHAIN, zed=SWORD)
    assert wounds(fought, "Al") == [(5, 0)]


def test_a_fighter_with_two_routines_still_has_two_blows_in_all():
    fighter = {"class": "fighter", "level": 13} | SWORD
    script = turn("overbear Zed", "", "strike Al", "20 20 1 20 1")
    fought = brawl(script, al={"class": "fighter"}, zed=fighter)
    assert fought.roll("fend-off")["success"]
    assert len(fought.rolls("attack", "Zed")) == 2


def test_each_attacker_is_fended_but_there_is_only_one_real_blow():
    script = turn("overbear Zed", "", "strike Al", "20 1 20", Bo=("grapple Zed", ""))
    fought = brawl(script, zed=SWORD, friends=[man("Bo")])
    assert [roll["target"] for roll in fought.rolls("fend-off")] == ["Al", "Bo"]
    assert len(fought.rolls("attack", "Zed")) == 1


def test_a_thiefs_real_blow_is_no_backstab():
    script = turn("overbear Zed", "", "backstab Bo", "20 20 3", Bo=("wait", ""))
    fought = brawl(script, zed={"class": "thief"} | SWORD, friends=[man("Bo")])
    assert "backstab" not in modifiers(fought.roll("attack", "Zed"))
    assert wounds(fought, "Al") == [(3, 0)]


@pytest.mark.parametrize(
    ("zed", "rider", "fends"),
    [
        (SWORD, "", True),
        (SWORD, ", from the flank", True),
        (SWORD, ", from behind", False),
        (SWORD | {"conditions": ["stunned"]}, "", False),
        (SWORD | {"conditions": ["paralysed"]}, "", False),
        ({"weapon": "dagger", "conditions": ["grappled"]}, "", False),
        (SWORD | {"conditions": ["kneeling"]}, "", True),
        (SWORD | {"conditions": ["prone"]}, "", False),
        ({"weapon": "dagger", "conditions": ["prone"]}, "", True),
        ({"weapon": "short bow"}, "", False),
        ({"weapons": ["dagger"]}, "", False),
        ({"monster": "wolf"}, "", False),
        ({"class": "monk"}, "", False),
    ],
)
def test_fending_needs_a_melee_weapon_in_hand_and_the_freedom_to_use_it(zed, rider, fends):
    fought = attack(f"grapple Zed{rider}", zed=zed, foes=[man("Yan", tactics="wait")])
    assert bool(fought.rolls("fend-off")) == fends
    assert fought.rolls("chance", "Al")


def test_nobody_fends_off_the_foe_who_has_him_down():
    down = turn("overbear Zed", "1 1 70", zed_dice="1 1", Bo=("wait", ""))
    fought = brawl(down, turn("pummel Zed", Bo=("pummel Zed", "")), zed=SWORD, friends=[man("Bo")])
    assert [roll["target"] for roll in fought.rolls("fend-off", round=2)] == ["Bo"]


def test_one_just_forced_to_his_knees_may_fend_off_another_but_has_lost_his_blow():
    script = turn("overbear Zed", "1 1 70", "strike Al", "1 1 20", Bo=("pummel Zed", ""))
    fought = brawl(script, al={"dex": 14}, zed=SWORD | {"dex": 10}, friends=[man("Bo", dex=6)])
    assert [roll["success"] for roll in fought.rolls("fend-off")] == [False, True]
    assert fought.rolls("attack") == []


def test_a_repeated_overbear_cannot_be_fended():
    fought = attack("overbear Zed", "1 1 50 1 1 70", "1 1 1", zed=SWORD)
    assert (len(fought.rolls("fend-off")), len(fought.rolls("chance"))) == (1, 2)


def test_a_counter_cannot_be_fended():
    fought = attack("overbear Zed", "1 1 10", al=SWORD)
    assert fought.rolls("chance", "Zed")
    assert fought.rolls("fend-off") == []


@pytest.mark.parametrize(
    ("lost", "feet", "declared", "fends"),
    [
        (1, "melee", ["overbear Zed"], False),
        (1, 20, ["charge Zed and overbear"], False),
        (1, 30, ["charge Zed and overbear"], True),
        (2, 30, ["charge Zed and overbear", "wait"], False),
        (2, 55, ["charge Zed and overbear"] * 2, True),
        (3, 55, ["charge Zed and overbear"] * 2 + ["wait"], False),
        (2, 30, ["close Zed", "overbear Zed"], False),
    ],
)
def test_the_surprised_cannot_fend_unless_it_took_the_whole_surprise_to_reach_them(lost, feet, declared, fends):
    script = turn(al_dice="1 1 70", zed_dice="1 1") | {"segments": [{"declare": {"Al": one}} for one in declared]}
    fought = brawl(script, zed=SWORD, surprise={"Them": lost}, distance=feet)
    assert fought.rolls("chance", "Al", round=0)
    assert bool(fought.rolls("fend-off", round=0)) == fends
