"""What a Gearing or Searchers sheet says of a weapon or a wound is what the roll does."""

import pytest
from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.dungeon.monster import HYDRA
from delvebook.play import clock, fights
from delvebook.systems.gearing import creation, gear, tables
from delvebook.systems.gearing.dungeon import DUNGEON
from delvebook.systems.gearing.hero import Adventurer
from delvebook.systems.gearing.plugin import RULES
from delvebook.systems.searchers.hero import DayRoll
from tests.support.play import Table, changed, group, offered
from tests.support.records import BOOK, character


def searcher(calling, *gear, level=1):
    made = character("Odo", "searchers", race="Man", character_class=calling, level=level, gear=gear)
    return changed(made, today=DayRoll((6,)))


def adventurer(*gear):
    return character("Hrolf", "gearing", abilities=(12, 9, 14), gear=gear)


def all_attack(table, names, *faces):
    ids = [table.who(name).id for name in names]
    return table.do(lambda at, dice: fights.all_attack(at, ids, (), dice), *faces)


def check(table, name, label):
    return next(each for each in table.checks(name) if each.label == label)


@pytest.mark.parametrize(
    ("weapon", "bought", "kind", "count"),
    [("Crossbow", "Arrow", "Arrows", 1), ("Sling", "5 Sling Bullets", "Sling bullets", 5)],
)
def test_each_shot_spends_a_missile_and_none_is_made_without(weapon, bought, kind, count):
    table = Table(adventurer(weapon, bought))
    for left in reversed(range(count)):
        assert table.roll("Hrolf", weapon, 2).working.endswith(f"{kind} left: {left}.")
    assert RULES.upkeep.supplies(table.hero("Hrolf"), BOOK) == {"Torches": 0, "Rations": 0, kind: 0}
    with pytest.raises(Refusal, match=f"has no {kind.lower()}"):
        table.roll("Hrolf", weapon, 2)


def test_opened_sling_bullets_fill_no_more_slots():
    table = Table(adventurer("Sling", *["5 Sling Bullets"] * 4))
    assert table.roll("Hrolf", "Sling", 2).working.endswith("left: 19.")
    assert gear.slots_used(table.hero("Hrolf")) == 2


def test_a_magic_arrow_adds_1_to_hit_and_to_damage():
    hrolf, find = adventurer("Shortbow"), MagicItem(name="Arrows +1", base="Arrows", bonus=1, quantity=2)
    table = Table(gear.add_find(Adventurer.of(hrolf), replace(find, identified=True)).stored_in(hrolf))
    assert table.roll("Hrolf", "Shortbow", 7).verdict == "Misses AC 9"
    assert table.roll("Hrolf", "Shortbow", 8, 3).verdict == "Hits AC 9 for 4"
    assert table.hero("Hrolf").magic == []


@pytest.mark.parametrize(("weapon", "missile"), [("Crossbow", "Arrow"), ("Sling", "5 Sling Bullets")])
def test_the_sensible_kit_buys_something_to_shoot_once(weapon, missile):
    draft = creation.Draft(seed=1, typed={creation.SILVER: 10}, basket=(tables.find_ware(weapon, BOOK),))
    once = creation.sensible_kit(draft, BOOK)
    first, second = (
        [t for t in d.basket if t.name == missile] for d in (once, creation.sensible_kit(once, BOOK))
    )
    assert first
    assert second == first


def test_each_round_of_aiming_a_longbow_adds_1():
    table = Table(adventurer("Longbow", "Arrow", "Arrow"))
    assert table.roll("Hrolf", "Longbow", 6, aimed=2).verdict == "Misses AC 9"
    assert table.roll("Hrolf", "Longbow", 7, 3, aimed=2).verdict == "Hits AC 9 for 3"


@pytest.mark.parametrize(
    "who", [adventurer("Crossbow", "Arrow", "Arrow"), searcher("Fighter", "Crossbow", level=2)]
)
def test_a_crossbow_shoots_every_other_round_and_only_once(who):
    table = Table(who, foes=[group(5)])
    table.next_round(6, 1)
    assert offered(table.roll(who.name, "Crossbow", 2)) == []
    table.next_round(6, 1)
    assert "reloading" in all_attack(table, [who.name]).working
    assert "reloading" in table.roll(who.name, "Crossbow").verdict
    table.next_round(6, 1)
    assert table.roll(who.name, "Crossbow", 2).verdict == "Misses Orc"


@pytest.mark.parametrize(("weapon", "most"), [("Sword", 1), ("Shortsword", 2)])
def test_ripostes_are_so_many_a_round(weapon, most):
    table = Table(adventurer(weapon), foes=[group(5)])
    for _ in range(2):
        table.next_round(6, 1)
        for _ in range(most):
            table.then(table.roll("Orc", "Attack", 1), "Hrolf ripostes", 2)
        assert offered(table.roll("Orc", "Attack", 1)) == []


def test_each_kill_with_a_greatsword_earns_another_attack():
    table = Table(adventurer("Greatsword"), foes=[group(3, 3, 5)])
    told = all_attack(table, ["Hrolf"], *(19, 3, 1) * 3).verdict
    assert told == "Orc 1 is slain; Orc 2 is slain; Orc 3 takes 3 (2 left)"
    assert offered(table.then(table.roll("Hrolf", "Greatsword", 19, 3, 1), "Deal")) == []


@pytest.mark.parametrize(("thrown", "low", "more"), [(1, 4, 1), (1, 3, 0), (0, 4, 0)])
def test_a_hand_axe_thrown_for_4_earns_another_attack(thrown, low, more):
    assert (
        len(offered(Table(adventurer("Hand-Axe")).roll("Hrolf", "Hand-Axe", 19, low, 6, thrown=thrown)))
        == more
    )


def test_a_gearing_rival_wounds_by_the_size_of_his_weapon():
    points = {"light": 2, "medium": 2, "heavy": 5}
    rivals = [DUNGEON.rival(1, "", BOOK, Roller(seed)) for seed in range(30)]
    by_size = {
        ware.size: rival.damage
        for rival in rivals
        for name in rival.gear
        if isinstance(ware := tables.find_ware(name, BOOK), tables.Weapon)
    }
    assert "heavy" in by_size
    for size, damage in by_size.items():
        table, dice = (
            Table(adventurer("Club"), foes=[group(5, damage=damage)]),
            (2,) if size == "medium" else (2, 5),
        )
        assert table.roll("Orc", "Attack", 19, *dice).verdict == f"Hits Hrolf for {points[size]}"


@pytest.mark.parametrize(("oath", "shown"), [("Slay the wyrm", "Slay the wyrm."), ("Slay it!", "Slay it!")])
def test_an_oath_ends_before_its_note_begins(oath, shown):
    hrolf = changed(adventurer("Club"), oath=oath)
    sections = RULES.sheet(hrolf, Table(hrolf).records, BOOK).sections
    assert [each.notes[0].lead for each in sections if each.title == "Oath"] == [shown]


def test_a_great_sword_hits_on_the_number_shown_beside_it():
    # Level 1, -1 in a dungeon, and AC 9 leave 11 to roll.
    table = Table(searcher("Fighter", "Great sword"))
    assert check(table, "Odo", "Great sword").hits_on(9) == 11
    assert table.roll("Odo", "Great sword", 10).verdict == "Misses AC 9"


def test_a_slow_weapon_in_hand_takes_2_from_initiative():
    flail, sword = (Table(searcher("Fighter", name)) for name in ("Flail", "Sword"))
    assert [each.roll("Odo", "Initiative", 5).verdict for each in (flail, sword)] == [
        "Strikes on 3",
        "Strikes on 5",
    ]
    assert check(flail, "Odo", "Initiative").value == "-2"


def test_a_searcher_attacks_with_the_weapon_in_hand_when_all_attack():
    table = Table(searcher("Fighter", "Crossbow", "Dagger"), foes=[group(9)])
    assert all_attack(table, ["Odo"], 19, 4).verdict == "Orc takes 4 (5 left)"


def test_each_head_of_a_hydra_rolls_initiative():
    table = Table(searcher("Wizard", "Staff"), foes=[group(12, name="Hydra", hd="2", build=HYDRA)])
    assert table.next_round(3, 6, 1).steps == ("On 6: Hydra", "On 3: Odo", "On 1: Hydra")


def test_a_rival_past_his_last_hit_die_saves_by_his_level():
    table = Table(searcher("Wizard", "Staff"), foes=[group(9, hd="5", level=8)])
    assert [table.roll("Orc", "Save", die).verdict for die in (11, 12)] == ["Failed", "Saved"]


def test_a_night_does_not_let_off_the_save_against_death():
    # A Man of level 1 saves on 17.
    table = Table(changed(searcher("Thief", "Dagger"), wounds=6))
    for night in (lambda: table.do(clock.camp, 4), lambda: table.roll("Odo", "New day", 4)):
        with pytest.raises(Refusal, match="must first save or die"):
            night()
    table.roll("Odo", "Save or die", 17)
    table.do(lambda at, _: clock.start_afresh(at))
    table.do(clock.camp, 4)
    assert table.who("Odo").hp == 4


def test_one_who_is_healed_and_felled_again_saves_again():
    table = Table(changed(searcher("Thief", "Dagger"), wounds=6))
    table.roll("Odo", "Save or die", 17)
    for points in (-3, 3):
        table.do(lambda at, _, points=points: at.harm(table.who("Odo"), points))
    assert table.roll("Odo", "Save or die", 16).verdict == "Odo is slain"


def test_a_felled_wizard_cannot_cast_his_way_out_of_the_save():
    with pytest.raises(Refusal, match="cannot cast"):
        Table(changed(searcher("Wizard", "Staff"), wounds=6)).roll("Odo", "Cast", 1, 20)
