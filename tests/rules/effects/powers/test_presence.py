import pytest
from brawling import SWORD, brawl, turn
from support import fight, modifiers

FRIEND = {"name": "Friend", "class": "fighter", "level": 9, "hp": 90, "tactics": "wait"}
WAIT = ("wait", "", "wait", "")


def saving(face, its_dice=""):
    return ("", face, "wait", its_dice)


def test_each_foe_meets_a_gaze_once_and_one_foe_a_round(duel):
    fought = duel("basilisk", ("wait", "12", "wait", ""), WAIT, WAIT, friends=[FRIEND])
    assert [(save["who"], save["round"]) for save in fought.rolls("save")] == [("Hero", 1), ("Friend", 2)]
    assert duel("basilisk", saving("11"))["Hero"]["conditions"] == ["petrified"]


def test_a_vampire_may_spend_its_action_to_catch_a_wary_eye(duel):
    fought = duel("vampire", ("wait", "16 15", "use gaze at Hero", ""))
    assert ([save["need"] for save in fought.rolls("save")], fought["Hero"]["conditions"]) == ([16, 16], ["charmed"])


def test_the_blind_and_the_distant_are_safe_from_a_gaze(duel):
    assert duel("medusa", WAIT, me={"conditions": ["blind"]}).rolls("save") == []
    assert duel("medusa", WAIT, distance=40).rolls("save") == []


def test_a_jackalweres_gaze_takes_only_the_surprised(duel, hero):
    assert duel("jackalwere", WAIT).rolls("save") == []
    fought = fight({"Party": [hero()], "Foes": ["jackalwere"]}, {"dice": {"Hero": "13"}}, surprise={"Party": 1})
    assert fought.of("changed", who="Hero")[0]["gained"] == ["asleep"]


def test_an_umber_hulks_victim_is_confused_as_by_the_spell(duel):
    fought = duel("umber hulk", ("", "1", "wait", "1 1 1"), ("", "1 50", "wait", ""), me={"tactics": "wait"})
    assert fought["Hero"]["conditions"] == ["confused"]
    assert "stands confused" in fought.prose


def test_a_ghasts_stench_is_saved_against_once_for_the_pack(duel):
    pack = [{"name": "Other", "monster": "ghast", "tactics": "wait"}]
    fought = duel("ghast", ("strike Foe", "10 1", "wait", ""), WAIT, foes=pack)
    assert (len(fought.rolls("save")), modifiers(fought.roll("attack"))) == (1, {"nausea": -2})


def test_a_troglodytes_stench_saps_a_point_of_strength_a_round(duel):
    fought = duel("troglodyte", ("wait", "10", "wait", "2"), WAIT, WAIT, me={"str": 17})
    assert fought.result.fight.figures[0].sheet.strength.score == 15


def test_an_aura_reaches_only_so_far(duel):
    assert duel("mummy", WAIT, distance=70).rolls("save") == []
    assert duel("mummy", saving("11", "2"), distance=60)["Hero"]["conditions"] == ["paralysed"]


@pytest.mark.parametrize(("level", "fled"), [(4, True), (5, False)])
def test_those_under_fifth_level_flee_a_lich_with_no_save(duel, level, fled):
    fought = duel("lich", WAIT, me={"level": level})
    assert (fought.rolls("save"), "fled" in fought["Hero"]["conditions"]) == ([], fled)


def test_the_sight_of_a_ghost_ages_and_routs(duel):
    fought = duel("ghost", saving("13", "1 1"))
    assert "fled" in fought["Hero"]["conditions"]
    assert "Hero, ageing: 10 years older" in fought.prose


def test_a_harpys_song_draws_its_victim_in(duel):
    fought = duel("harpy", saving("13"), saving(""), distance=60)
    assert ("Hero closes with Foe" in fought.prose, fought.rolls("attack")) == (True, [])


def test_a_banshee_wails_only_in_darkness(duel):
    assert duel("banshee", ("wait", "20 13", "", ""), light="darkness")["Hero"]["conditions"] == ["dead"]
    assert "can wail only in darkness" in duel("banshee", ("wait", "20", "use wail", "")).prose


def test_an_ancient_dragon_saves_at_plus_four(duel):
    mage = {"class": "magic-user", "spells": ["fireball"], "weapon": "dagger"}
    fought = duel(
        {"monster": "white dragon", "age": 8}, ("cast fireball at Foe", "", "wait", ""), me=mage, distance=100
    )
    assert modifiers(fought.roll("save", "Foe")) == {"dragon's age": 4}


def test_one_who_is_lured_does_not_strike_at_the_singers_charge():
    script = turn(None, "1", "charge Al")
    fought = brawl(script, al=SWORD, zed={"monster": "harpy"}, distance=40)
    assert fought.rolls("attack", "Zed")
    assert fought.rolls("attack", "Al") == []
