from support import modifiers

TOUCH = ("wait", "", "strike Hero", "20 1")


def sheet(fought):
    return fought.result.fight.figures[0].sheet


def test_a_wight_takes_a_level_and_its_share_of_hit_points(duel):
    fought = duel("wight", TOUCH)
    assert (sheet(fought).level, fought["Hero"]["hp"], fought["Hero"]["max_hp"]) == (4, 47, 48)


def test_the_drained_fight_at_their_new_level(duel):
    blow = ("strike Foe", "1", "strike Hero", "20 1")
    spared, drained = duel("spectre", (*blow[:3], "1")), duel("spectre", blow)
    assert drained.roll("attack", "Hero")["need"] == spared.roll("attack", "Hero")["need"] + 2


def test_the_last_level_leaves_a_normal_man_and_the_next_touch_kills(duel):
    assert sheet(duel("wight", TOUCH, me={"level": 1})).classes == ()
    assert duel("wight", TOUCH, TOUCH, me={"level": 1})["Hero"]["conditions"] == ["dead"]


def test_a_drain_never_takes_the_last_hit_point(duel):
    assert duel("wight", TOUCH, me={"hp": "3/60"})["Hero"]["hp"] == 1


def test_the_highest_class_suffers_first(duel):
    fought = duel("wight", TOUCH, me={"class": "fighter/thief", "level": "3/4"})
    assert sheet(fought).classes == (("fighter", 3), ("thief", 3))


def test_equal_losses_give_the_very_same_sheet(duel):
    assert sheet(duel("wight", TOUCH, TOUCH)) is sheet(duel("spectre", TOUCH))


def test_drained_strength_weakens_blows_and_comes_back(duel):
    foe = {"hd": 3, "attacks": "1d2", "powers": ["drain(strength=1,duration=1r)"]}
    swing = ("strike Foe", "1", "wait", "")
    fought = duel(foe, TOUCH, swing, swing, me={"str": "18/00"})
    assert [modifiers(roll)["STR"] for roll in fought.rolls("attack", "Hero")] == [1, 3]


def test_drained_dexterity_worsens_ac_unless_the_save_is_made(duel):
    claw = "20 1 1 1 1 1"
    assert duel("quasit", ("wait", "10", "strike Hero", claw), me={"dex": 16})["Hero"]["ac"] == 6
    assert duel("quasit", ("wait", "11", "strike Hero", "20 1 1 1"), me={"dex": 16})["Hero"]["ac"] == 5


def test_one_with_no_strength_left_dies(duel):
    foe = {"hd": 3, "attacks": "1d2", "powers": ["drain(strength=5)"]}
    assert duel(foe, TOUCH, TOUCH)["Hero"]["conditions"] == ["dead"]
