import pytest

WAIT = ("wait", "", "wait", "")
FRIEND = {"name": "Friend", "class": "fighter", "level": 9, "hp": 90, "tactics": "wait"}


def test_a_weak_poison_adds_to_the_save_and_kills_on_a_failure(duel):
    assert duel("giant centipede", ("wait", "7", "strike Hero", "20"))["Hero"]["conditions"] == []
    fought = duel("giant centipede", ("wait", "6", "strike Hero", "20"), WAIT, friends=[FRIEND])
    assert (fought.roll("save")["need"], fought["Hero"]["conditions"]) == (7, ["dead"])


def test_only_the_sting_is_poisonous_and_a_wasps_paralyses(duel):
    fought = duel("giant wasp", ("wait", "10", "strike Hero", "20 1 1 20 1"))
    assert (len(fought.rolls("save")), fought["Hero"]["conditions"]) == (1, ["paralysed"])


def test_one_who_faints_comes_round_on_the_ground(duel):
    sting = ("wait", "1", "strike Hero", "20 1 1 1")
    foe = {"monster": "erinyes", "powers": ["none", "poison(effect=faint,duration=1d6r)"]}
    assert duel(foe, sting, friends=[FRIEND])["Hero"]["conditions"] == ["unconscious"]
    assert duel(foe, sting, ("", "", "wait", ""), friends=[FRIEND])["Hero"]["conditions"] == ["prone"]


def test_an_ant_stings_only_after_its_bite_and_a_save_lessens_the_sting(duel):
    assert len(duel("warrior ant", ("wait", "", "strike Hero", "1")).rolls("attack")) == 1
    assert duel("warrior ant", ("wait", "10", "strike Hero", "20 1 1 20 4 4 4"))["Hero"]["hp"] == 46
    assert duel("warrior ant", ("wait", "11", "strike Hero", "20 1 1 20 4 4 4 3"))["Hero"]["hp"] == 55


def test_a_ghoul_paralyses_a_man_for_turns_but_not_an_elf(duel):
    fought = duel({"monster": "ghoul", "tactics": "take prisoners"}, ("wait", "10", "strike Hero", "1 1 20 1 2 2 2"))
    assert fought["Hero"]["conditions"] == ["paralysed"]
    assert "Hero, paralysis: it lasts 61 more rounds" in fought.prose
    assert duel("ghoul", ("wait", "", "strike Hero", "1 1 20 1"), me={"race": "elf"}).rolls("save") == []


def test_a_cockatrice_petrifies(duel):
    assert duel("cockatrice", ("wait", "11", "strike Hero", "20 1"))["Hero"]["conditions"] == ["petrified"]


@pytest.mark.parametrize(("race", "dice", "after"), [("elf", "90", []), ("half-elf", "31 1", ["charmed"])])
def test_elves_may_resist_a_charming_touch(duel, race, dice, after):
    foe = {"hd": 3, "attacks": "1d2", "powers": ["charm_touch"]}
    assert duel(foe, ("wait", dice, "strike Hero", "20 1"), me={"race": race})["Hero"]["conditions"] == after


def test_a_ghost_ages_its_victim_and_at_last_kills(duel):
    ghost, touch = {"monster": "ghost", "powers": ["none", "age(years=1d4x10)"]}, ("wait", "", "strike Hero", "20 4")
    assert "Hero ages 40 years" in duel(ghost, touch).prose
    assert duel(ghost, *[touch] * 3)["Hero"]["conditions"] == []
    assert duel(ghost, *[touch] * 4)["Hero"]["conditions"] == ["dead"]


@pytest.mark.parametrize(
    ("its", "mine", "caught"), [("5", "10 20 8", True), ("5", "11 20 8", False), ("6", "20 8", False)]
)
def test_a_rats_disease_is_reported_after_the_fight(duel, its, mine, caught):
    fought = duel("giant rat", ("strike Foe", mine, "strike Hero", f"20 1 {its}"), rulings={"sweep": "off"})
    assert ("Hero, disease: caught from the giant rat" in fought.prose) == caught


@pytest.mark.parametrize(("hp", "infected"), [(16, True), (17, False)])
def test_losing_half_ones_hit_points_to_a_werewolf_infects(duel, hp, infected):
    me = {"hp": hp, "weapon": "long sword +1"}
    fought = duel({"monster": "werewolf", "hp": 2}, ("strike Foe", "20 8", "strike Hero", "20 4 4"), me=me)
    assert ("Hero, lycanthropy" in fought.prose) == infected
