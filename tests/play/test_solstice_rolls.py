import pytest
from msgspec import Raw
from msgspec.structs import replace

from delvebook.characters.character import Entourage
from delvebook.core.dice import Breakdown
from delvebook.core.errors import Refusal
from delvebook.play import clock, ending
from delvebook.systems.solstice.hero import SpellName
from delvebook.systems.solstice.lineup import Lineup
from tests.support.play import Table, changed, group, offered, solstice


def stylish(points, foes=(), **order):
    house = Entourage(
        id="house", system="solstice", name="House", payload=Raw(b'{"style_points":%d}' % points)
    )
    return Table(replace(solstice(**order), entourage_id="house"), foes=foes, more=[house])


def points(table):
    return Lineup.get(table.records, "house").company.style_points


def test_saves_use_the_sheet_s_target_and_a_monster_s_hit_dice():
    table = Table(solstice(race="Dwarf"), foes=[group(9, hd="4")])
    assert [table.roll("Brokk", "Save vs Wands", die).verdict for die in (10, 11)] == ["Failed", "Saved"]
    assert table.roll("Brokk", "Save vs Wands", 11, modifier=-1).verdict == "Failed"
    assert [table.roll("Orc", "Save vs Poison", die).verdict for die in (10, 11)] == ["Failed", "Saved"]


def test_an_override_is_what_is_rolled_against():
    table = Table(changed(solstice(), overrides={"save:Poison": 3, "task:Search": 5, "fc": 6}))
    assert table.roll("Brokk", "Save vs Poison", 3).verdict == "Saved"
    assert table.roll("Brokk", "Search", 5).verdict == "Succeeds"
    assert table.roll("Brokk", "Sword", 5, 1).verdict == "Hits AC 9 for 1"


@pytest.mark.parametrize(
    ("task", "die", "answers", "verdict"),
    [
        ("Stuck door", 1, {}, "Succeeds"),
        ("Stuck door", 2, {}, "Fails"),
        ("Stuck door", 3, {"helpers": 2}, "Succeeds"),
        ("Locked door", 1, {}, "Fails"),
        ("Search", 6, {"modifier": 9}, "Fails on a 6: the referee may add a mishap"),
        ("Climb", 6, {"chance": 5}, "Fails on a 6: a fall"),
        ("Pilfer", 3, {"chance": 2}, "Succeeds"),
        ("Pilfer", 6, {}, "Fails on a 6: the victim notices"),
        ("Pick lock", 6, {}, "Fails on a 6: no more tries at this lock"),
        ("Disarm trap", 6, {}, "Fails on a 6: the trap goes off"),
        ("Spring trap", 2, {}, "Succeeds"),
        ("Spring trap", 3, {}, "Fails"),
        ("Sneak", 1, {"chance": 2}, "Heard"),
        ("Sneak", 2, {"chance": 2}, "Not heard"),
    ],
)
def test_a_hobbit_s_dungeon_tasks(task, die, answers, verdict):
    assert Table(solstice(race="Hobbit")).roll("Brokk", task, die, **answers).verdict == verdict


def cleric(*gear, **order):
    return Table(solstice(calling="Cleric", alignment="Lawful", gear=gear, **order))


def test_turning_with_each_cross_and_with_holy_water():
    assert cleric("Silver Cross").roll("Brokk", "Turn", 3, 4, 2, 3).verdict == "Turns up to 5 (Skeleton)"
    assert cleric("Wooden Cross").roll("Brokk", "Turn", 3, 4).verdict == "Fails (Skeleton)"
    assert cleric("Silver Cross").roll("Brokk", "Turn", foe="Wight").verdict == "No effect (Wight)"
    table = cleric("Silver Cross", "Holy Water", level=4)
    assert table.roll("Brokk", "Turn", 2, 3, water=1).verdict == "Destroys up to 7 (Skeleton)"
    assert [item.name for item in table.hero("Brokk").items] == ["Silver Cross"]
    with pytest.raises(Refusal, match="needs a cross"):
        cleric("Mace").roll("Brokk", "Turn")


def test_a_shaman_turns_by_hit_dice_and_an_anti_cleric_not_at_all():
    shaman = Table(solstice(calling="Shaman", scores=(12,) * 6, gear=("Totem",), level=4), foes=[group(3)])
    assert shaman.roll("Brokk", "Turn unnatural", 1, 1).verdict == "Banishes up to 2 (1 HD)"
    evil = Table(solstice(calling="Cleric", alignment="Chaotic", gear=("Silver Cross",)))
    assert "turn" not in [check.key for check in evil.checks("Brokk")]


def test_case_34_morale():
    loyal, shaky = (Table(changed(solstice(), loyalty=Breakdown(total))) for total in (15, 5))
    assert loyal.roll("Brokk", "Morale", 2, 2).verdict.startswith("Hesitates")
    assert "no more checks" in loyal.roll("Brokk", "Morale", 6, 6).verdict
    assert shaky.roll("Brokk", "Morale", 1, 2).verdict.startswith("Hostile")


def wound(table, name, points):
    return table.do(lambda at, dice: at.harm(table.who(name), points))


def test_case_20_out_at_0_and_dead_at_minus_2():
    table = Table(solstice())
    assert [wound(table, "Brokk", points).out for points in (6, 1, 1, 1)] == [
        "",
        "unconscious",
        "unconscious",
        "slain",
    ]
    table.roll("aftermath", "Mark Brokk as dead")
    assert table.session.members[0].dead


def after_a_fight():
    party = (
        changed(solstice(), wounds=3),
        solstice("Down"),
        solstice("Gone"),
        changed(solstice("Old"), wounds=2),
    )
    table = Table(*party, foes=[group(1)])
    for name, lost in (("Brokk", 2), ("Down", 8), ("Gone", 9)):
        wound(table, name, lost)
    table.do(lambda at, dice: ending.end_encounter(at, ending.Ending(all_defeated=True)))
    return table


def test_stanching_gives_back_only_what_that_fight_took_from_the_living_once():
    table = after_a_fight()
    table.roll("aftermath", "Stanch", 1, 3, 2)
    assert [each.hp for each in table.session.party] == [4, 2, -2, 5]
    assert [check.label for check in table.checks("aftermath")] == ["Mark Gone as dead"]
    assert table.session.stamina.awake == 2


def test_stanching_gives_1_if_monsters_come_and_nothing_if_the_turn_is_let_pass():
    table = after_a_fight()
    table.roll("aftermath", "Stanch", 6, 4, 4, 5)
    assert ([each.hp for each in table.session.party], len(table.session.monsters)) == ([3, 0, -2, 5], 2)
    table = after_a_fight()
    table.do(clock.pass_turn, 1)
    assert "Stanch wounds" not in [check.label for check in table.checks("aftermath")]


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ((1, 4), "Paralysed until it is dispelled"),
        ((3, 4, 20), "Insane for a month"),
        ((4, 4, *[3] * 10, 20), "30 arcane damage"),
        ((5, 5, 20), "Loses four levels"),
        ((5, 6, 20), "Loses six levels"),
        ((6, 6), "Dies at once"),
    ],
)
def test_touching_an_artifact_where_18_less_3_cannot_be_rolled(faces, verdict):
    assert Table(solstice(alignment="Neutral")).roll("Brokk", "Touch", *faces).verdict == verdict


def test_saving_against_an_artifact_and_touching_one_s_own():
    table = Table(solstice(race="Dwarf", alignment="Lawful"))
    assert table.roll("Brokk", "Touch", side="Law").verdict == "Unharmed"
    assert [table.roll("Brokk", "Touch", 5, 6, die).verdict for die in (16, 17)] == [
        "Loses six levels",
        "Loses one level",
    ]
    table.then(table.roll("Brokk", "Touch", 4, 5, *[1] * 10, 17), "Deal 5")
    assert table.who("Brokk").hp == 2


@pytest.mark.parametrize(("level", "percent"), [(1, 25), (11, 15)])
def test_case_20_dropping_things(level, percent):
    verdicts = [
        Table(solstice(level=level)).roll("Brokk", "Drop", die).verdict for die in (percent, percent + 1)
    ]
    assert verdicts == ["Drops sword", "Drops nothing"]


@pytest.mark.parametrize(
    ("held", "faces", "fate"),
    [
        ("Torch", (2,), "torch (half light)"),
        ("Torch", (1,), "torch (out; two rounds to light)"),
        ("Lantern", (1, 14), "lantern (out; two rounds to light)"),
        ("Lantern", (1, 13), "lantern (broken)"),
        ("Potion", (1, 13), "potion or flask (broken)"),
        ("Potion", (2,), "potion or flask"),
    ],
)
def test_dropped_lights_and_flasks(held, faces, fate):
    assert Table(solstice(gear=())).roll("Brokk", "Drop", 1, *faces, also=held).verdict == f"Drops {fate}"


def test_a_broken_flask_is_struck_off_once_and_a_whole_one_never():
    table = Table(solstice(gear=("Lantern", "Wineskin", "Flask of Oil", "Flask of Oil", "Holy Water")))
    assert offered(table.roll("Brokk", "Drop", 1, 1, 14, also="Potion")) == []
    table.then(table.roll("Brokk", "Drop", 1, 1, 13, also="Potion"), "Strike off", item="Flask")
    assert not any(check.label.startswith("Strike off") for check in table.checks("Brokk"))
    table.roll("Brokk", "Drop", 1, 1, 13, also="Lantern")
    table.do(clock.pass_turn, 1)
    table.roll("aftermath", "Strike off Brokk’s broken lantern")
    left = sorted(item.counted_name for item in table.hero("Brokk").items)
    assert left == ["Flask of Oil", "Holy Water", "Wineskin"]


def test_a_style_point_keeps_the_better_roll_until_none_is_left():
    table = stylish(2)
    worse = table.then(table.roll("Brokk", "Save vs Poison", 13), "Style Point", 2)
    assert (worse.verdict, "the better of 13 and 2" in worse.working, points(table)) == ("Failed", True, 1)
    assert table.then(table.roll("Brokk", "Search", 5), "Style Point", 1).verdict == "Succeeds"
    assert (points(table), offered(table.roll("Brokk", "Search", 5))) == (0, [])


def test_a_style_point_on_a_shot_spends_no_second_arrow_and_another_re_rolls_damage():
    table = stylish(3, gear=("Short Bow", "Arrows"))
    hit = table.then(table.roll("Brokk", "Short Bow", 2), "Style Point", 15, 3)
    assert table.then(hit, "Style Point: re-roll damage", 1).verdict == "Hits AC 9 for 3"
    assert table.then(hit, "Style Point: re-roll damage", 6).verdict == "Hits AC 9 for 6"
    assert (table.hero("Brokk").items[1].count, points(table)) == (11, 0)


def test_the_tenth_style_point_earns_lordship():
    table = stylish(8)
    assert ["Lordship" in table.roll("Brokk", "Award").verdict for _ in range(2)] == [False, True]


def test_a_dropped_shield_and_sword_guard_no_one_until_they_are_picked_up():
    table = Table(solstice(gear=("Leather", "Sword", "Shield")))
    table.roll("Brokk", "Drop", 1, 1)
    assert table.who("Brokk").ac == 7
    table.roll("aftermath", "Pick up sword and shield")
    assert (table.who("Brokk").ac, table.checks("aftermath")) == (5, [])


def test_a_style_point_keeps_hold_of_a_sword_or_a_burning_torch():
    table = stylish(3)
    table.do(lambda at, _: clock.toggle_light(at, "Torch"))
    dropped = table.roll("Brokk", "Drop", 1, 1, 1)
    assert (table.who("Brokk").ac, table.session.delve.clock.lights["Torch"].lit) == (9, False)
    assert table.then(dropped, "Style Point: re-roll sword", 25).verdict == "Still drops sword"
    table.roll("Brokk", "Style Point: re-roll sword", 26)
    table.roll("Brokk", "Style Point: re-roll torch", 26)
    assert (table.who("Brokk").ac, table.session.delve.clock.lights["Torch"].lit, points(table)) == (
        8,
        True,
        0,
    )


@pytest.mark.parametrize(("lost", "first", "second", "hp"), [(6, 2, 3, 5), (6, 2, 1, 4), (3, 1, 3, 7)])
def test_a_style_point_stanches_with_the_better_roll_up_to_what_the_fight_took(lost, first, second, hp):
    table = stylish(1, foes=[group(1)])
    wound(table, "Brokk", lost)
    table.do(lambda at, dice: ending.end_encounter(at, ending.Ending()))
    table.roll("aftermath", "Stanch", 1, first)
    table.roll("aftermath", "Style Point: re-roll stanching", second)
    assert (table.who("Brokk").hp, points(table)) == (hp, 0)


def test_no_torch_comes_off_the_sheet_of_one_who_lies_slain():
    table = Table(solstice("Una", gear=("Torches",)), solstice("Brokk", gear=("Torches",)))
    table.do(lambda at, _: at.harm(table.who("Una"), 30))
    una, brokk = table.hero("Una"), table.hero("Brokk")
    table.do(lambda at, _: clock.toggle_light(at, "Torch"))
    assert (table.who("Una").out, table.session.bearer.name) == ("slain", "Brokk")
    assert (table.hero("Una") == una, table.hero("Brokk") == brokk) == (True, False)


def test_each_of_two_daggers_may_be_dropped():
    table = Table(solstice(gear=("Dagger", "Dagger")))
    table.roll("Brokk", "Dagger", 2, grip="With Dagger")
    table.roll("Brokk", "Drop", 25, 25)
    assert [item.place for item in table.hero("Brokk").items] == ["stowed", "stowed"]


def test_a_fire_ball_burns_each_foe_whom_it_catches_once():
    mage = changed(solstice(calling="Magic User", level=5, gear=()), prepared=(SpellName(3, "Fire Ball"),))
    table = Table(mage, foes=[group(*[20] * 8)])
    outcome = table.roll("Brokk", "Fire Ball", 1, 2, 3, 4, 5)
    for number in range(1, 8):
        outcome = table.then(outcome, f"Deal 15 to Orc {number}")
    assert [each.hp for each in table.session.monsters] == [5] * 7 + [20]
    assert offered(outcome) == ["Deal 15 to Orc 8"]
