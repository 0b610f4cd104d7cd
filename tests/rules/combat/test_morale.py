import pytest
from cast import beast, clash, deeds, man, turn
from support import modifiers

ON = {"morale": "on"}
REST = turn({"Red": "wait", "Blue": "wait"})


def orc(name="Bo", **keys):
    return beast(name, **{"hd": 1, "int": 8, "hp": 8, "move": 12, **keys})


def cut(damage, foe=None, roll=1, *later, rulings=ON):
    script = turn({"Al": "strike Bo", "Bo": "parry"}, Al=f"20 {damage}", Bo=roll)
    return clash(man("Al"), foe or orc(), script, *later, rulings=rulings)


def kill(victim, band, *later):
    script = turn({"Al": f"strike {victim}", "Blue": "wait"}, Al="20 8", Bo=1)
    return clash(man("Al"), band, script, *later, rulings=ON)


@pytest.mark.parametrize(
    ("keys", "score"),
    [({"hd": "1-1"}, 50), ({"hd": 1}, 50), ({"hd": "4+1"}, 66), ({"hd": 8}, 85), ({"morale": 70}, 70)],
)
def test_the_score_goes_by_hit_dice(keys, score):
    assert modifiers(cut(2, orc(**keys)).roll("morale"))["score"] == score


def test_a_henchmans_score_is_his_loyalty_whatever_his_level():
    party = [man("Al"), man("Hench", level=5, hp="5/10", player=False)]
    assert modifiers(clash(party, orc(), REST, rulings=ON).roll("morale", "Hench"))["score"] == 50


@pytest.mark.parametrize(("damage", "needs"), [(1, []), (2, [45]), (3, [45]), (4, [35])])
def test_wounds_of_a_quarter_and_a_half_bring_a_check(damage, needs):
    assert [roll["need"] for roll in cut(damage).rolls("morale")] == needs


@pytest.mark.parametrize("keys", [{"player": True}, {"leader": True}, {"powers": ["fearless"]}, {"int": 1}])
def test_players_leaders_the_fearless_and_the_witless_never_check(keys):
    assert not cut(4, orc(**keys)).rolls("morale")


def test_morale_can_be_switched_off():
    assert not cut(4, rulings={"morale": "off"}).rolls("morale")


def test_each_trigger_brings_one_check():
    again = turn({"Al": "strike Bo", "Bo": "parry"}, Al="20 2", Bo=1)
    fought = cut(2, None, 1, REST, again, REST)
    assert [(roll["round"], roll["need"]) for roll in fought.rolls("morale")] == [(1, 45), (3, 35)]


@pytest.mark.parametrize(("others", "needs"), [(3, []), (2, [25]), (0, [15])])
def test_losing_a_quarter_or_half_of_the_group_brings_a_check(others, needs):
    band = [orc(), orc("Cy"), *[orc("Di")] * others]
    assert [roll["need"] for roll in kill("Cy", band).rolls("morale", "Bo")] == needs


def test_a_dead_leader_is_the_only_trigger_counted():
    roll = kill("Cy", [orc(), orc("Cy", leader=True)]).roll("morale", "Bo")
    assert sorted(modifiers(roll).values()) == [-30, -10, -10, 50]


def test_an_unconscious_leader_adds_ten():
    band = [orc(), orc("Di", count=4), orc("Cy", leader=True, conditions=["unconscious"])]
    assert clash(man("Al"), band, REST, rulings=ON).roll("morale", "Bo")["need"] == 40


def test_tallies_count_only_since_the_last_check():
    wound = turn({"Al": "strike Bo", "Blue": "wait"}, Al="20 4")
    fought = kill("Cy", [orc(), orc("Cy"), orc("Di", count=2, leader=True)], wound)
    assert [roll["need"] for roll in fought.rolls("morale", "Bo")] == [25, 35]


def test_slaying_an_enemy_without_loss_is_worth_thirty():
    script = turn({"Red": "wait", "Bo": "strike Ann"}, Bo="20 4")
    fought = clash([man("Al"), beast("Ann", hp=1)], orc(hp="6/8"), script, rulings=ON)
    assert fought.roll("morale", "Bo")["need"] == 75


@pytest.mark.parametrize(("gone", "change"), [("Ann", 5), ("Cy", -15)])
def test_those_who_have_fled_count_too(gone, change):
    script = turn({"Red": "wait", "Blue": "wait", gone: "flee"})
    fought = clash([man("Al"), man("Ann")], [orc(hp="6/8"), orc("Cy"), orc("Di", count=3)], script, rulings=ON)
    assert fought.roll("morale", "Bo")["need"] == 45 + change


@pytest.mark.parametrize(("count", "need"), [(2, 50), (3, 30)])
def test_a_plainly_stronger_force_brings_a_check_every_round(count, need):
    script = turn({"Red": "strike Bo", "Bo": "parry"}, Bo=1, **{"Al 1": "20 1", "Al 2": "20 1"})
    fought = clash(man("Al", count=count), orc(hp=90), script, script, rulings=ON)
    assert [roll["need"] for roll in fought.rolls("morale")] == [need, need]


@pytest.mark.parametrize(
    ("excesses", "course", "ends"),
    [
        ((0,), ["strike", "strike"], []),
        ((1, 15), ["fall back", "strike"], []),
        ((16, 30), ["fall back", "flee"], ["fled"]),
        ((31, 50), ["flee"], ["fled"]),
        ((51, 55), ["flee"], ["fled"]),  # It is as fast as its foe, and so can get away.
    ],
)
def test_the_excess_decides_the_next_declarations(excesses, course, ends):
    for excess in excesses:
        fought = cut(2, None, 45 + excess, *[turn(Al="1 1", Bo=1)] * 2)
        assert (deeds(fought, "Bo")[1:], fought["Bo"]["conditions"]) == (course, ends)


@pytest.mark.parametrize(("excess", "blows"), [(15, 1), (16, 0)])
def test_only_a_fighting_withdrawal_strikes_at_a_follower(excess, blows):
    assert len(cut(2, None, 45 + excess, turn(Al=1)).rolls("attack", "Bo")) == blows


def test_a_broken_figure_cannot_be_told_to_fight_on():
    fought = cut(2, None, 90, turn({"Bo": "strike Al"}, Al="1 1"))
    assert fought.of("refused")[0]["reason"] == "Bo has no choice but to flee"


def _breaks(foe, hero=None, **keys):
    """The row that the worst possible roll gives a badly wounded foe."""
    foe = {"name": "It", "morale": 20, "hp": "4/40", "tactics": "wait"} | foe
    script = turn({"Ann": "strike It" if not keys else "wait"}, It=100, **({} if keys else {"Ann": 1}))
    rolls = clash(hero or man("Ann"), foe, script, rulings={"morale": "on"}, **keys).rolls("morale")
    return rolls[0]["row"] if rolls else None


def test_only_the_intelligent_surrender_and_only_if_they_cannot_get_away():
    assert _breaks({"monster": "orc"}) == "surrenders"  # It moves 9", and Ann 12".
    assert _breaks({"monster": "orc"}, man("Ann", armour="plate mail")) == "flees in panic"
    assert _breaks({"monster": "hill giant"}, distance=100) == "flees in panic"
    assert _breaks({"monster": "wolf", "move": 3}) == "flees in panic"


@pytest.mark.parametrize(
    ("monster", "row"), [("wight", None), ("lich", None), ("white dragon", "withdraws"), ("vrock", "withdraws")]
)
def test_the_undead_never_check_and_the_great_withdraw(monster, row):
    assert _breaks({"monster": monster, "powers": "none"}) == row


def test_the_log_says_whether_its_own_blood_or_its_band_is_half_lost():
    wounded = clash(
        man("Ann"), {"monster": "orc", "hp": "4/8"}, turn({"Red": "wait", "Blue": "wait"}), rulings={"morale": "on"}
    )
    assert modifiers(wounded.roll("morale"))["half its own hit points lost"] == -15
    band = clash(
        man("Ann"), {"monster": "orc", "hp": 1, "count": 2}, turn({"Blue": "wait"}, Ann=20), rulings={"morale": "on"}
    )
    assert modifiers(band.roll("morale"))["half its band lost"] == -15


@pytest.mark.parametrize("aid", ["bind Amber", "wait"])
def test_binding_a_fallen_foe_does_not_change_morale(aid):
    party = [man("Amber", "thief", hp=1), man("Alex", "cleric"), man("Alice")]
    first = turn({"Red": "wait", "Blue": "wait", "Orc 1": "strike Amber"}, 1, 6, **{"Orc 1": "20 1"})
    second = turn({"Alex": aid, "Alice": "strike Orc 4", "Blue": "wait"}, 6, 1, Alice="20 1")
    fought = clash(party, {"monster": "orc", "count": 4, "hp": 1}, first, second, rulings={"morale": "on"})
    # 50, less 5 for a quarter lost, plus 10 for a foe felled, less 10 for a friend.
    assert fought.roll("morale")["need"] == 45
