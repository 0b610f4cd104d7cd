import pytest

FRIEND = {"name": "Friend", "class": "fighter", "hp": 50, "weapon": "dagger"}


def struck(dice):
    return ("wait", "", "strike Hero", dice)


def test_a_bear_hugs_on_a_claw_roll_of_eighteen(duel):
    assert duel("black bear", struck("17 1 1 20 1"))["Hero"]["hp"] == 58
    assert duel("black bear", struck("18 1 4 4 1 1"))["Hero"]["hp"] == 51


def test_an_owlbear_keeps_its_hug_and_goes_on_biting(duel):
    fought = duel("owlbear", struck("18 1 2 2 1 1"), struck("1 8 8"))
    assert (fought["Hero"]["hp"], fought["Hero"]["conditions"]) == (39, ["grappled"])
    assert len(fought.rolls("attack", round=2)) == 1


def test_a_leopard_rakes_only_if_both_forepaws_hit(duel):
    assert len(duel("leopard", struck("20 1 1 20 1")).rolls("attack")) == 3
    assert duel("leopard", struck("20 1 20 1 1 20 4 20 3"))["Hero"]["hp"] == 51


def test_an_ape_rends_with_no_roll_to_hit(duel):
    assert duel("ape", struck("20 1 20 1 1 6"))["Hero"]["hp"] == 52


def test_a_giant_lizard_does_double_damage_on_a_twenty(duel):
    assert [duel("giant lizard", struck(f"{face} 5"))["Hero"]["hp"] for face in (19, 20)] == [55, 50]


def test_an_anhkhegs_acid_adds_to_its_bite_unless_the_victim_is_immune(duel):
    assert duel("anhkheg", struck("20 1 1 1 4"))["Hero"]["hp"] == 53
    assert duel("anhkheg", struck("20 1 1 1"), me={"powers": ["immune(acid)"]})["Hero"]["hp"] == 57


def test_a_stirge_drinks_without_rolling_and_leaves_when_full(duel):
    fought = duel("stirge", struck("20 1"), *[("wait", "", "", "4")] * 3)
    assert (len(fought.rolls("attack")), fought["Hero"]["hp"], fought["Foe"]["conditions"]) == (1, 47, ["fled"])


def test_a_leech_drains_a_point_a_hit_die(duel):
    assert duel({"monster": "giant leech", "hd": 3}, struck("20 1 100"), struck(""))["Hero"]["hp"] == 56


def test_a_snakes_coils_hold_until_it_dies(duel):
    rounds = struck("1 20 1 1"), struck("1 3 3")
    assert [duel("constrictor", *rounds)["Hero"][key] for key in ("hp", "conditions")] == [52, ["grappled"]]
    snake, stab = {"monster": "constrictor", "hp": 1}, ("strike Foe", "20 1", "strike Hero", "1 20 1 1")
    assert duel(snake, stab, me={"weapon": "dagger"})["Hero"]["conditions"] == []


def test_a_shambler_smothers_one_whom_both_arms_hit(duel):
    assert duel("shambler", struck("20 1 1 1"))["Hero"]["conditions"] == []
    rounds = [struck("20 1 1 20 1 1 1 1"), struck(""), struck("")]
    assert duel("shambler", *rounds[:2])["Hero"]["conditions"] == ["grappled"]
    assert duel("shambler", *rounds)["Hero"]["conditions"] == ["dead"]


@pytest.mark.parametrize(("dice", "after"), [("8 1 1", ["swallowed"]), ("6 1 1 1", [])])
def test_a_purple_worm_swallows_on_four_more_than_it_needs(duel, dice, after):
    fought = duel("purple worm", struck(dice))
    assert (fought.roll("attack")["need"], fought["Hero"]["conditions"]) == (3, after)


@pytest.mark.parametrize(("race", "after"), [("halfling", ["swallowed"]), ("human", [])])
def test_a_frog_swallows_only_the_small(duel, race, after):
    assert duel("giant frog", struck("20 1"), me={"race": race})["Hero"]["conditions"] == after


@pytest.mark.parametrize(("hp", "bites"), [("56/56", [4, 3]), ("41/56", [4, 2]), ("24/56", [3, 0])])
def test_a_hydra_bites_once_for_each_living_head_and_four_at_most_at_one_foe(duel, hp, bites):
    hydra = {"monster": "hydra", "heads": 7, "hp": hp}
    fought = duel(hydra, struck(" ".join("1" * sum(bites))), friends=[FRIEND])
    assert [len(fought.rolls("attack", "Foe", target=name)) for name in ("Hero", "Friend")] == bites


def test_a_mind_flayers_tentacle_kills_in_time_but_leaves_the_victim_free_to_fight(duel):
    rounds = [struck("20 1 1 1 1"), ("strike Foe", "1", "", "")]
    assert duel("mind flayer", rounds[0])["Hero"]["conditions"] == []
    fought = duel("mind flayer", *rounds)
    assert (len(fought.rolls("attack", "Hero")), fought["Hero"]["conditions"]) == (1, ["dead"])


@pytest.mark.parametrize(("result", "free"), [("1", False), ("100", True)])
def test_a_better_grapple_breaks_out_of_the_coils(duel, result, free):
    snake = {"hd": 3, "hp": 30, "attacks": "1d2", "powers": ["constrict(damage=1)"]}
    fought = duel(snake, struck("20 1"), ("grapple Foe", f"6 1 {result}", "wait", ""), me={"armour": "leather"})
    assert ("grappled" not in fought["Hero"]["conditions"]) == free
