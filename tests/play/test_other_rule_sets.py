import pytest
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.details import Detail
from delvebook.dungeon.level import Room
from delvebook.play import clock, fights
from delvebook.systems.gearing.hero import Adventurer
from delvebook.systems.gearing.numbers import roll_to_hit
from delvebook.systems.searchers import combat
from delvebook.systems.searchers.hero import DayRoll
from tests.support.play import Table, changed, group, offered
from tests.support.records import BOOK, character


def searcher(calling, *gear, level=1, race="Man", name="Odo"):
    made = character(
        name, "searchers", race=race, character_class=calling, level=level, gear=gear or ("Dagger",)
    )
    return changed(made, today=DayRoll((6,)))


def adventurer(*gear):
    return character("Hrolf", "gearing", abilities=(12, 9, 14), gear=gear)


def test_case_45_like_dice_with_a_natural_20_surprise_and_a_trap():
    assert (
        Table(searcher("Fighter", "Sword", level=5)).roll("Odo", "Sword", 20, 5, 5, 2).verdict
        == "Hits AC 9 for 12"
    )
    thief = Table(searcher("Thief", "Sword", level=3), depth=7)
    assert thief.roll("Odo", "Sword", 15, 3, 3, 3, 4, 4, by_surprise=1).verdict == "Hits AC 9 for 9"
    assert thief.roll("Odo", "Trap", 2, 2, 2, 5, 5, 6, 1).verdict == "10 damage"


def test_case_46_the_elf_s_bow_needs_15_and_runs_out_on_a_1():
    table, shot = (
        Table(searcher("Thief", "Bow", level=3, race="Elf")),
        {"ac": 5, "long_range": 1, "shielded_foe": 1},
    )
    assert table.roll("Odo", "Bow", 14, **shot).verdict == "Misses AC 5"
    assert table.roll("Odo", "Bow", 15, 4, 6, **shot).verdict == "Hits AC 5 for 6"
    assert table.roll("Odo", "Bow", 1).verdict == "Misses AC 9, and is out of arrows"


def test_case_46_the_flail_is_slow_and_strikes_twice_only_at_2_hd():
    fighter = searcher("Fighter", "Flail", level=4)
    table = Table(fighter, foes=[group(9, hd="2", ac="5")])
    assert table.next_round(6, 3, 4).steps == ("On 4: Odo and Orc", "On 1: Odo")
    second = table.then(
        table.roll("Odo", "Flail", 9, shielded_foe=1), "Second attack", 10, 1, 2, shielded_foe=1
    )
    assert offered(table.then(second, "Deal 4 to Orc")) == []
    table = Table(fighter, foes=[group(9, hd="3")])
    assert (table.next_round(6, 5).steps, offered(table.roll("Odo", "Flail", 2))) == (
        ("On 5: Orc", "On 4: Odo"),
        [],
    )


def test_a_searchers_monster_attacks_saves_and_wounds_by_its_hit_dice():
    table = Table(searcher("Wizard"), foes=[group(9, hd="3")])
    assert table.roll("Orc", "Attack", 7).verdict == "Misses Odo"
    assert table.roll("Orc", "Attack", 8, 2, 2, 3).verdict == "Hits Odo for 4"
    assert table.roll("Orc", "Attack", 20, 2, 2, 3, 3).verdict == "Hits Odo for 6"
    assert [table.roll("Orc", "Save", die).verdict for die in (16, 17)] == ["Failed", "Saved"]


def test_searchers_surprise_on_5_and_thieves_on_4():
    party = searcher("Thief"), searcher("Fighter", name="Maud")
    opening = Table(*party, foes=[group(3)]).open(4, 4, 1, 3, 3)
    assert (opening.party_surprised, opening.monsters_surprised, "Only Odo" in opening.remark) == (
        False,
        True,
        True,
    )
    opening = Table(party[1], foes=[group(3)]).open(5, 4, 1, 3, 3)
    assert (opening.party_surprised, opening.monsters_surprised) == (True, False)


@pytest.mark.parametrize(
    ("faces", "answers", "verdict"),
    [
        ((4, 1), {}, "The monsters flee"),
        ((3, 1), {}, "Both sides hold"),
        ((3, 1), {"dice0": 7}, "The monsters flee"),
        ((4, 1), {"magic1": 1}, "Both sides hold"),
        ((4, 1), {"lost": "Party"}, "Monsters doubled, but did not lose the round: no flight"),
        ((1, 1), {"lost": "Party"}, "The party’s followers flee"),
    ],
)
def test_searchers_morale_against_the_more_numerous(faces, answers, verdict):
    assert (
        Table(searcher("Thief"), foes=[group(3, 3)]).roll("encounter", "Morale", *faces, **answers).verdict
        == verdict
    )


def test_feats_add_race_and_class():
    table = Table(searcher("Thief", race="Elf"))
    for feat, knacks, needed in (
        ("Any other", {}, 5),
        ("Feat of sub", {}, 4),
        ("Feat of sub", {"Perception": 1}, 3),
    ):
        verdicts = [table.roll("Odo", feat, die, **knacks).verdict for die in (needed - 1, needed)]
        assert verdicts == ["Fails", "Succeeds"]


def test_case_47_casting_costs_2_hp_and_one_save_on_14():
    table = Table(searcher("Wizard", level=2, race="Elf"))
    assert table.roll("Odo", "Cast", 1, 2, 14, level=2).verdict == "Cast, for 2 hp"
    assert table.roll("Odo", "Cast", 1, 2, 13, 4, 4, level=2, effect="Its damage").verdict.endswith(
        "year; does 8 damage"
    )
    assert (table.who("Odo").hp, table.hero("Odo").years_aged) == (2, 1)
    assert "asleep for a full day" in table.roll("Odo", "Cast", 1, 2, 20, level=2).verdict
    assert table.checks("aftermath") == []


def test_scrolls():
    thief, wizard = Table(searcher("Thief")), Table(searcher("Wizard"))
    assert ["works" in thief.roll("Odo", "Read", die).verdict for die in (1, 4, 5)] == [False, False, True]
    assert ["works" in wizard.roll("Odo", "Read", die).verdict for die in (1, 3, 4)] == [False, False, True]
    assert "works" in wizard.roll("Odo", "Read", known=1).verdict
    assert (thief.hero("Odo").years_aged, wizard.hero("Odo").years_aged) == (1, 0)


def test_a_turn_restores_those_above_0_and_a_night_those_who_saved():
    party = [
        changed(searcher("Thief", name=name), wounds=lost)
        for name, lost in (("Odo", 5), ("Out", 6), ("Gone", 6))
    ]
    table = Table(*party)
    table.roll("aftermath", "Save or die: Out", 17)
    table.roll("aftermath", "Save or die: Gone", 16)
    table.do(lambda at, dice: clock.pass_turn(at, dice, resting=True), 1)
    assert [(each.hp, each.out) for each in table.session.party] == [(6, ""), (0, "down"), (0, "dead")]
    table.do(clock.camp, 2, 5)
    assert [each.hp for each in table.session.party] == [2, 5, 0]


def test_case_48_tests_saves_and_damage():
    table = Table(adventurer("Light Armour", "Shield", "Dagger", "Greatsword"))
    assert [table.roll("Hrolf", "Dodge", die).verdict for die in (12, 13)] == ["Failed", "Saved"]
    assert [table.roll("Hrolf", "Test STR", 4, 4, die).verdict for die in (4, 3)] == ["Fails", "Passes"]
    assert table.roll("Hrolf", "Test STR", 6, 5, difficulty="Easy").verdict == "Passes"
    assert table.roll("Hrolf", "Test STR", 3, 3, 3, 3, difficulty="Hard").verdict == "Fails"
    assert table.roll("Hrolf", "Test STR", 3, 3, 3, difficulty="Hard", dice=-1).verdict == "Passes"
    assert table.roll("Hrolf", "Dagger", 8).verdict == "Misses AC 9"
    assert table.roll("Hrolf", "Dagger", 9, 2, 5).verdict == "Hits AC 9 for 2"
    assert table.roll("Hrolf", "Greatsword", 9, 2, 5).verdict == "Hits AC 9 for 5"


def test_a_riposte_needs_the_weapon_and_a_score_under_7():
    table = Table(adventurer("Sword"), foes=[group(5, 5)])
    assert offered(table.roll("Orc 2", "Attack", 6)) == []
    table.then(table.then(table.roll("Orc 2", "Attack", 5), "Hrolf ripostes", 12, 3), "Deal 3 to Orc 2")
    assert table.who("Orc 2").hp == 2
    assert offered(Table(adventurer("Dagger"), foes=[group(5)]).roll("Orc", "Attack", 1)) == []


@pytest.mark.parametrize(
    ("weapon", "special", "needs"),
    [
        ("Poleaxe", {}, 11),
        ("Mace", {"special": 0}, 16),
        ("Mace", {"special": 1}, 14),
        ("Crossbow", {"special": 1}, 9),
    ],
)
def test_a_weapon_s_special_counts_against_ac_2(weapon, special, needs):
    table = Table(adventurer(weapon, "Arrow", "Arrow"))
    assert table.roll("Hrolf", weapon, needs - 1, ac=2, **special).verdict.startswith("Misses")
    damage = (3, 3) if weapon == "Poleaxe" else (3,)
    assert table.roll("Hrolf", weapon, needs, *damage, ac=2, **special).verdict.endswith("for 3")


@pytest.mark.parametrize(
    ("weapon", "special", "dice", "points"),
    [
        ("Two-Handed Axe", {}, (5, 2), 5),
        ("Two-Handed Axe", {}, (6, 2, 3), 9),
        ("Two-Handed Axe", {}, (2, 6, 6, 1), 13),
        ("Greatsword", {}, (6, 2), 6),
        ("Dagger", {"special": 0}, (5, 2), 2),
        ("Dagger", {"special": 1}, (5, 2), 5),
    ],
)
def test_a_weapon_s_special_counts_for_damage(weapon, special, dice, points):
    table = Table(adventurer(weapon))
    assert table.roll("Hrolf", weapon, 19, *dice, ac=9, **special).verdict.endswith(f"for {points}")


def test_a_weapon_from_format_1_has_its_special():
    hrolf = adventurer("Two-Handed Axe")
    hero = Adventurer.of(hrolf)
    axe = replace(hero.possessions[0], thing=replace(hero.weapons[0], adds_on_six=False, foes_bonus=0))
    table = Table(replace(hero, possessions=(axe,)).stored_in(hrolf), foes=[group(5)])
    assert table.roll("Hrolf", "Two-Handed Axe", 19, 6, 2, 3).verdict.endswith("for 9")
    assert table.roll("Orc", "Attack", 9, 2).verdict == "Hits Hrolf for 2"


def test_foes_add_1_to_hit_whoever_swings_a_two_handed_axe():
    # 9, with 1 for the orc's hit die and AC 9, is one short of 20.
    axe, sword = (Table(adventurer(name), foes=[group(5)]) for name in ("Two-Handed Axe", "Greatsword"))
    assert axe.roll("Orc", "Attack", 9, 2).verdict == "Hits Hrolf for 2"
    assert sword.roll("Orc", "Attack", 9).verdict.startswith("Misses")


def test_a_shield_is_sacrificed_before_damage_is_rolled():
    table = Table(adventurer("Sword", "Shield"), foes=[group(5)])
    hit = table.roll("Orc", "Attack", 11)
    assert table.then(hit, "Roll damage", 2).verdict == "Hits Hrolf for 2"
    table.then(hit, "Sacrifice")
    assert (table.hero("Hrolf").shield, table.hero("Hrolf").wounds, table.who("Hrolf").ac) == (None, 0, 9)
    assert table.roll("Orc", "Attack", 10, 2).verdict == "Hits Hrolf for 2"


def test_gearing_reaction_with_reputation():
    table = Table(adventurer())
    results = [table.roll("encounter", "Reaction", 3, 3, modifier=by).verdict for by in (-4, 0, 4)]
    assert results == ["Hostile", "Indifferent", "Positive"]


def test_gearing_s_bundle_of_torches_is_used_one_at_a_time():
    table = Table(adventurer("6 Torches"))
    for _ in range(2):
        table.do(lambda at, dice: (clock.toggle_light(at, "Torch"), clock.start_afresh(at)))
    assert [(each.thing.name, each.count) for each in table.hero("Hrolf").possessions] == [("Torch", 4)]


def test_solstice_s_weariness_does_not_leak_into_other_rule_sets():
    for who in (adventurer(), searcher("Thief")):
        at = Table(who).session
        weary = replace(at.stamina, awake=100, since_break=100)
        assert (at.rules.fatigue(weary), at.rules.reminder(weary)) == (None, "")


@pytest.mark.parametrize("level", [1, 4, 8])
def test_a_roll_hits_on_just_the_number_that_the_sheet_gives(level):
    fighter, hrolf = (
        searcher("Fighter", "Sword", level=level),
        character("Hrolf", "gearing", level=level, gear=("Sword",)),
    )
    searchers, gearing = Table(fighter), Table(hrolf)
    odo = searchers.hero("Odo")
    for ac in (2, 5):
        for table, name, needs, damage in (
            (searchers, "Odo", combat.attack(odo, odo.weapons[0], BOOK).needs(ac), (1, 1)),
            (gearing, "Hrolf", roll_to_hit(gearing.hero("Hrolf"), ac, BOOK), (1,)),
        ):
            assert table.roll(name, "Sword", needs - 1, ac=ac).verdict.startswith("Misses")
            assert table.roll(name, "Sword", needs, *damage, ac=ac).verdict.startswith("Hits")


def test_a_searcher_who_is_out_of_arrows_cannot_shoot_until_he_restocks():
    table = Table(searcher("Fighter", "Bow"))
    table.roll("Odo", "Bow", 1)
    with pytest.raises(Refusal, match="out of arrows"):
        table.roll("Odo", "Bow", 2)
    table.roll("Odo", "Restock arrows")
    assert table.roll("Odo", "Bow", 2).verdict == "Misses AC 9"


def test_healing_counts_from_0_after_the_maximum_has_been_lowered():
    table = Table(changed(searcher("Thief"), wounds=9))
    assert table.do(lambda at, _: at.harm(table.who("Odo"), -2)).hp == 2


def test_the_rule_set_cannot_change_under_monsters_that_are_already_rolled():
    thief, other = searcher("Thief"), adventurer("Sword")
    table = Table(thief, foes=[group(3)], more=[other])
    with pytest.raises(Refusal, match="End the encounter first"):
        table.do(lambda at, _: at.choose_party([other]))
    assert table.session.members == [thief]


def test_a_trap_names_the_save_of_each_rule_set():
    table = Table(adventurer(), details=(Detail(kind="trap", answer="It takes {dodge}."),))
    assert fights.trap_save(table.session, [(table.records.get(Room, "den/1"), 0)]) == "dodge"
