import pytest
from msgspec.structs import replace

from delvebook.characters.magic import Bane, MagicItem
from delvebook.core.errors import Refusal
from delvebook.play import clock
from delvebook.systems.solstice.plugin import RULES
from tests.support.play import Table, changed, group, offered, solstice
from tests.support.records import BOOK


def enchanted(who, **magic):
    items = RULES.hero(who).items
    return changed(who, items=(replace(items[0], magic=MagicItem(identified=True, **magic)), *items[1:]))


def test_case_15_a_seventh_level_fighting_man_who_rolls_11_hits_ac_3():
    table = Table(solstice(level=7))
    hit = table.roll("Brokk", "Sword", 11, 4, ac=3)
    assert (hit.verdict, "hits AC 3 or worse" in hit.working) == ("Hits AC 3 for 4", True)
    assert table.roll("Brokk", "Sword", 11, ac=2).verdict == "Misses AC 2"


def test_case_15_a_natural_20_doubles_the_dice_unless_it_was_needed():
    table = Table(solstice(gear=("Two Handed Sword",)))
    assert table.roll("Brokk", "Two", 20, 3, 4, ac=0).verdict == "Hits AC 0 for 8"
    assert table.roll("Brokk", "Two", 20, 3, ac=-1).verdict == "Hits AC -1 for 4"
    assert table.roll("Brokk", "Two", 20, 3, ac=-9).verdict == "Hits AC -9 for 4"
    assert table.roll("Brokk", "Two", 1, modifier=20).verdict == "Misses AC 9"


@pytest.mark.parametrize(
    ("answers", "needed"),
    [
        ({"range": "Short, to 70"}, 9),
        ({"range": "Medium, to 140"}, 10),
        ({"range": "Long, to 210"}, 11),
        ({"cover": "Slight"}, 12),
        ({"cover": "Partial"}, 14),
        ({"blind": 1}, 14),
        ({"fatigue": "Taxed"}, 11),
        ({"fatigue": "Heavily"}, 13),
        ({"range": "Long", "cover": "Slight", "modifier": 1}, 12),
    ],
)
def test_case_18_range_and_the_other_penalties(answers, needed):
    table = Table(solstice(gear=("Long Bow",)))
    assert table.roll("Brokk", "Long Bow", needed - 1, **answers).verdict.startswith("Misses")
    assert table.roll("Brokk", "Long Bow", needed, 5, **answers).verdict.startswith("Hits")


def test_full_cover_cannot_be_hit_and_costs_no_arrow():
    table = Table(solstice(gear=("Long Bow", "Arrows")))
    with pytest.raises(Refusal, match="full cover"):
        table.roll("Brokk", "Long Bow", cover="Full")
    table.do(lambda at, dice: None)
    assert table.hero("Brokk").items[1].count == 12


def test_the_clock_taxes_blows_but_a_hit_does_at_least_1():
    table = Table(solstice())
    for _ in range(6):
        table.do(clock.pass_turn, 1)
    assert table.roll("Brokk", "Sword", 10).verdict == "Misses AC 9"
    assert [table.roll("Brokk", "Sword", 11, die).verdict for die in (4, 1)] == [
        "Hits AC 9 for 3",
        "Hits AC 9 for 1",
    ]


def test_fighting_styles_change_the_blow_and_stay_on_the_sheet():
    table = Table(solstice(gear=("Battle Axe", "Shield", "Dagger")))
    assert (table.roll("Brokk", "Battle", 10, 3).verdict, table.who("Brokk").ac) == ("Hits AC 9 for 3", 8)
    assert table.roll("Brokk", "Battle", 10, 3, grip="Both hands").verdict == "Hits AC 9 for 4"
    assert table.who("Brokk").ac == 9
    assert table.roll("Brokk", "Battle", 10, grip="With Dagger").verdict == "Misses AC 9"
    assert table.roll("Brokk", "Battle", 11, 3).verdict == "Hits AC 9 for 4"
    assert table.roll("Brokk", "Battle", 10, 3, grip="In one hand").verdict == "Hits AC 9 for 3"


def test_a_two_handed_sword_that_is_drawn_costs_the_shield_and_the_parry():
    table = Table(solstice(gear=("Sword", "Shield", "Two Handed Sword")))
    assert table.who("Brokk").ac == 7
    assert (table.roll("Brokk", "Two Handed", 10, 3).verdict, table.who("Brokk").ac) == ("Hits AC 9 for 4", 9)


def test_a_cleric_is_offered_neither_two_weapons_nor_a_two_handed_morning_star():
    table = Table(solstice(calling="Cleric", gear=("Morning Star", "Mace")))
    [star] = [each for each in table.checks("Brokk") if each.label == "Morning Star"]
    assert not [option for ask in star.asks for option in ask.options if option.startswith(("With", "Both"))]


def test_set_spears_and_daggers_against_shields():
    table = Table(solstice(gear=("Spear", "Shield", "Dagger")))
    assert table.roll("Brokk", "Spear", 15, 3, 4, charge=1).verdict == "Hits AC 9 for 7"
    assert table.roll("Brokk", "Dagger", 15, 3, shield=1).verdict == "Hits AC 9 for 2"


def test_damage_carries_over_only_to_a_foe_of_no_better_ac():
    table = Table(
        solstice(), foes=[group(1, 2), group(4, name="Hobgoblin", ac="5"), group(5, name="Rat", ac="7")]
    )
    first = table.then(table.roll("Brokk", "Sword", 13, 6), "Deal 6 to Orc 1")
    [carry] = first.sequels()
    assert carry.asks[0].options == ("Orc 2 (2 hp)", "Rat (5 hp)")
    last = table.then(table.then(first, "Carry 5 over", next="Orc 2"), "Carry 3 over to Rat")
    assert ([each.hp for each in table.session.monsters], offered(last)) == ([0, 0, 4, 2], [])


def test_a_cleric_and_an_arrow_carry_nothing_over():
    for who, weapon in (
        (solstice(calling="Cleric", gear=("Mace",)), "Mace"),
        (solstice(gear=("Sling",)), "Sling"),
    ):
        table = Table(who, foes=[group(1, 1)])
        assert offered(table.then(table.roll("Brokk", weapon, 19, 6), "Deal")) == []


def test_case_16_a_seventh_level_fighting_man_strikes_orcs_three_times_and_carries_nothing():
    table = Table(solstice(level=7), foes=[group(1, 1, 1, 1)])
    first = table.then(table.roll("Brokk", "Sword", 15, 6), "Deal")
    assert offered(first) == ["Attack 2: Sword"]
    third = table.then(table.then(first, "Attack 2", 2), "Attack 3", 15, 6)
    assert offered(table.then(third, "Deal 6 to Orc 2")) == []


def test_one_foe_over_1_hd_ends_the_extra_attacks():
    table = Table(solstice(level=7), foes=[group(3), group(5, name="Hobgoblin", hd="1+1")])
    assert offered(table.roll("Brokk", "Sword", 2)) == []


def test_a_hobbit_who_stands_still_slings_twice():
    table = Table(solstice(race="Hobbit", gear=("Sling", "Stones")))
    assert offered(table.then(table.roll("Brokk", "Sling", 2, many=1), "Attack 2", 2)) == []
    assert table.hero("Brokk").items[1].count == 10


def test_case_18_a_sword_s_second_figure_is_damage_against_its_foe():
    sword = enchanted(
        solstice(), name="Sword +1, +2 vs. Lycanthropes", bonus=1, banes=(Bane("Lycanthropes", 2),)
    )
    table = Table(sword, foes=[group(9, name="Werewolf", kind="lycanthropes"), group(9)])
    assert table.roll("Brokk", "Sword", 12, 3, target="Werewolf").verdict == "Hits Werewolf for 5"
    assert table.roll("Brokk", "Sword", 11, target="Werewolf").verdict == "Misses Werewolf"
    assert table.roll("Brokk", "Sword", 12, 3, target="Orc").verdict == "Hits Orc for 3"


def test_an_elf_against_orcs_goblins_and_ogres():
    elf = enchanted(solstice(race="Elf"), name="Sword +1", bonus=1)
    table = Table(elf, foes=[group(9, name=name) for name in ("Orc", "Goblin", "Hobgoblin", "Ogre")])
    for foe, needed in (("Orc", 11), ("Goblin", 10), ("Hobgoblin", 12)):
        assert table.roll("Brokk", "Sword", needed - 1, target=foe).verdict == f"Misses {foe}"
        assert table.roll("Brokk", "Sword", needed, 3, target=foe).verdict == f"Hits {foe} for 4"
    assert table.roll("Brokk", "Sword", 12, 3, 4, target="Ogre").verdict == "Hits Ogre for 8"
    assert Table(solstice(race="Elf")).roll("Brokk", "Sword", 9, foe="Goblin").verdict == "Misses AC 9"


def test_a_templar_and_the_undead():
    templar = solstice(calling="Templar", scores=(12,) * 6, gear=("Chain Mail", "Shield", "Sword"))
    table = Table(templar, foes=[group(9, name="Zombie", kind="undead")])
    assert table.roll("Brokk", "Sword", 11, 2).verdict == "Hits Zombie for 2"
    assert table.roll("Zombie", "Attack", 17).verdict == "Misses Brokk"
    assert table.roll("Zombie", "Attack", 18, 2).verdict == "Hits Brokk for 2"
    assert table.roll("Zombie", "Attack", 17, 2, flail=1).verdict == "Hits Brokk for 2"
    assert table.roll("Zombie", "Attack", 19, turned=1).verdict == "Misses Brokk"


def test_giants_do_half_to_a_dwarf_and_a_giant_rat_is_no_giant():
    foes = [group(40, name="Fire Giant", hd="11+3", book_damage="2d6+2"), group(3, name="Giant Rat")]
    table = Table(solstice(race="Dwarf"), solstice("Pip", "Hobbit", gear=()), foes=foes)
    assert table.roll("Fire Giant", "Attack", 10, 4, 5).verdict == "Hits Brokk for 5"
    assert table.roll("Fire Giant", "Attack", 20, 1, 1, 1, 1, target="Pip").verdict == "Hits Pip for 6"
    assert "Against AC 7" in table.roll("Fire Giant", "Attack", 1, target="Pip").working
    assert table.roll("Giant Rat", "Attack", 19, 5).verdict == "Hits Brokk for 5"


@pytest.mark.parametrize(
    ("monster", "faces", "verdict"),
    [
        ({"hd": "1/2"}, (), "Hits Brokk for 1"),
        ({"damage": "2-12"}, (3, 4), "Hits Brokk for 7"),
        ({"damage": "1d8 + poison"}, (8,), "Hits Brokk for 8"),
        ({"damage": "paralysis"}, (), "Hits Brokk: paralysis"),
    ],
)
def test_monster_damage_as_a_referee_writes_it(monster, faces, verdict):
    assert Table(solstice(), foes=[group(2, **monster)]).roll("Orc", "Attack", 19, *faces).verdict == verdict


def test_arrows_are_spent_and_every_second_one_is_gathered():
    table = Table(solstice(gear=("Short Bow", "Arrows")))
    for _ in range(5):
        table.roll("Brokk", "Short Bow", 2)
    assert table.hero("Brokk").items[1].count == 7
    table.roll("aftermath", "Gather")
    assert (table.hero("Brokk").items[1].count, table.checks("aftermath")) == (9, [])


def test_an_unidentified_weapon_s_bonus_counts_but_is_not_listed():
    items = RULES.hero(fighter := solstice()).items
    table = Table(changed(fighter, items=(replace(items[0], magic=MagicItem(name="Sword +2", bonus=2)),)))
    check = table.checks("Brokk")[0]
    assert (check.label, check.value, check.figure.value) == ("Sword", "+0", "+0")
    assert table.roll("Brokk", "Sword", 8, 3).verdict == "Hits AC 9 for 3"


def test_a_thrown_weapon_is_out_of_reach_until_it_is_picked_up():
    table = Table(solstice(gear=("Javelin",) * 2))
    for javelin in table.hero("Brokk").items:
        [throw] = [each for each in table.checks("Brokk") if each.key == f"hit:{javelin.id}:thrown"]
        table.do(lambda at, dice, throw=throw: throw.roll(dice), 2)
    with pytest.raises(Refusal, match="no javelin to hand"):
        table.roll("Brokk", "Javelin, thrown", 2)
    table.roll("aftermath", "Pick up javelin")
    assert sorted(item.place for item in table.hero("Brokk").items) == ["in hand", "stowed"]
    assert table.roll("Brokk", "Javelin, thrown", 2).verdict == "Misses AC 9"


def test_unidentified_arrows_are_shot_as_what_they_truly_are():
    bow, arrows = RULES.hero(archer := solstice(gear=("Short Bow", "Arrows"))).items
    table = Table(changed(archer, items=(bow, replace(arrows, magic=MagicItem(name="Arrows +1", bonus=1)))))
    assert table.roll("Brokk", "Short Bow", 9, 3).verdict == "Hits AC 9 for 4"
    assert table.hero("Brokk").items[1].count == 11


def test_cases_5_and_10_the_play_tab_has_the_second_ac():
    templar = solstice(calling="Templar", scores=(12,) * 6, gear=("Chain Mail", "Shield", "Sword"))
    hobbit = solstice(race="Hobbit", gear=("Leather", "Sword"))
    assert [
        [(each.label, each.value) for each in RULES.upkeep.vitals(RULES.hero(who), BOOK)[:2]]
        for who in (templar, hobbit)
    ] == [[("AC", "3"), ("Vs undead", "1")], [("AC", "5"), ("Vs giants", "4")]]
