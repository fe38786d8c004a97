from collections import Counter

import pytest
from msgspec.structs import replace

from delvebook.characters.adventure import Participant
from delvebook.characters.haul import Haul, Loot, Slain, Treasure
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.searchers import adventure, combat, creation, gear, numbers, sheets, tables
from delvebook.systems.searchers.combat import Situation
from delvebook.systems.searchers.creation import Draft, Outfit
from delvebook.systems.searchers.hero import at_level, level_at, xp_for
from delvebook.systems.searchers.plugin import RULES
from tests.support.batch import batch, batch_json, refusal

BOOK = Rulebook()


def drafted(race, calling, level=1, armour="", weaponry=(), hp=(), book=BOOK):
    draft = Draft(seed=1, race=race, calling=calling, level=level, typed_hp=hp).wearing(Outfit(armour))
    for name in weaponry:
        draft = creation.take(draft, name, book)
    return draft


def searcher(*arguments, **named):
    return creation.hero_so_far(drafted(*arguments, **named), BOOK)


def attack(hero, weapon, **situation):
    return combat.attack(hero, tables.weapon_named(weapon, BOOK), BOOK, Situation(**situation))


@pytest.mark.parametrize(("race", "save"), [("Man", 16), ("Elf", 15)])
def test_case_43_the_stat_line(race, save):
    draft = drafted(race, "Thief", 2, weaponry=("Sword", "Dagger"), hp=(2, 4))
    odo = creation.hero_so_far(draft, BOOK)
    line = sheets.stat_line("Odo the Lucky", odo, BOOK)
    assert line == 'Odo the Lucky (T2 AC7 MV10" HD2d6 hp6 brigandine, sword, dagger)'
    assert [attack(odo, weapon).bonus.total for weapon in ("Sword", "Dagger")] == [2, 2]
    assert numbers.save_target(odo, BOOK).total == save
    with pytest.raises(Refusal, match="Shield costs 1 die of weaponry, and this thief has none left"):
        creation.take(draft, "Shield", BOOK)


def test_case_44_a_dwarf_fighter_and_hit_dice():
    dwarf = searcher("Dwarf", "Fighter", 1, "Plate", ("Axe", "Shield", "Spear", "Helm"), hp=(4,))
    assert sheets.stat_line("D", dwarf, BOOK) == 'D (F1 AC3 MV5" HD1d6+2 hp6 plate, helm, shield, axe, spear)'
    assert [attack(dwarf, weapon).bonus.total for weapon in ("Axe", "Spear")] == [2, 1]
    veteran = at_level(dwarf, 8)
    assert str(numbers.hit_dice(veteran, BOOK)) == "6d6+16"
    assert numbers.hit_points(veteran).total == 6, "a new level rolls nothing by itself"
    assert numbers.hit_points(numbers.new_day(veteran, BOOK, Roller(typed=range(1, 7)))).total == 37
    assert str(numbers.hit_dice(searcher("Elf", "Wizard", 7), BOOK)) == "5d6+4"


@pytest.mark.parametrize(
    ("faces", "damage"),
    [((4, 6), 6), ((4, 4), 8), ((3, 3, 5), 6), ((2, 2, 5), 5), ((2, 2, 2, 5, 5, 6, 1), 10)],
)
def test_case_45_like_dice_are_summed(faces, damage):
    assert combat.like_dice(faces) == damage


def test_case_45_class_extras():
    critical = attack(searcher("Man", "Fighter", 5), "Sword", natural_20=True)
    assert (critical.dice, combat.like_dice((5, 5, 2)) + critical.damage_bonus) == (3, 12)
    backstab = attack(searcher("Man", "Thief", 3), "Sword", by_surprise=True)
    assert (backstab.dice, combat.like_dice((3, 3, 3, 4, 4)) + backstab.damage_bonus) == (5, 9)


def test_class_extras_are_for_melee_alone():
    assert attack(searcher("Man", "Fighter", 5), "Spear", thrown=True).damage == "2d6"
    assert attack(searcher("Man", "Thief", 3), "Bow", by_surprise=True).damage == "2d6"


def test_case_46_attacks():
    shot = attack(searcher("Elf", "Thief", 3), "Bow", long_range=True, shielded_foe=True)
    assert (shot.bonus.total, shot.needs(5)) == (0, 15)
    fighter = searcher("Man", "Fighter", 4)
    swing = attack(fighter, "Flail", shielded_foe=True)
    assert (swing.bonus.total, swing.needs(5), swing.initiative) == (5, 10, -2)
    assert 2 <= combat.second_attack_up_to(fighter) < 3
    assert attack(searcher("Man", "Wizard"), "Staff").needs(9) == 11


def test_weapons_count_only_under_their_own_names():
    thief = searcher("Dwarf", "Thief", 5)
    bonuses = {
        name: attack(thief, name).bonus.total for name in ("Great sword", "Crossbow", "Pole axe", "Axe")
    }
    assert bonuses == {"Great sword": 2, "Crossbow": 2, "Pole axe": 2, "Axe": 3}
    assert attack(thief, "Pole axe", in_dungeon=True).bonus.total == 1


def test_case_47_saves_spells_and_xp():
    wizard = searcher("Elf", "Wizard", 2, hp=(3, 3))
    assert (numbers.save_bonus(wizard, BOOK), numbers.save_target(wizard, BOOK).total) == (6, 14)
    assert [xp_for(level) for level in range(2, 7)] == [1_000, 3_000, 6_000, 10_000, 15_000]
    assert numbers.spell_limit(wizard).total == 3
    for save, aged in ((13, 1), (14, 0)):
        roller = Roller(typed=(1, 2, save))
        after = combat.after_casting(wizard, combat.cast(wizard, 2, BOOK, roller))
        assert (numbers.hit_points_left(after), after.years_aged, len(roller.log)) == (4, aged, 2)
    with pytest.raises(Refusal, match="cannot cast at level 3"):
        combat.cast(wizard, 3, BOOK, Roller(1))


def test_case_47_shares_go_to_those_who_came_back():
    *three, dead = [RULES.make(CharacterRequest(), BOOK, Roller(seed)) for seed in range(4)]
    ring = Loot(MagicItem(name="Ring of Weakness", apparent="a plain ring"), taker_id=three[0].id)
    haul = Haul(slain=(Slain("Troll", 1, 700),), treasure=(Treasure("Chest", 2_400, 1_000),), magic=(ring,))
    party = tuple(Participant(each.id, died=each is dead) for each in (*three, dead))
    settled = adventure.settle(adventure.Expedition(party=party, haul=haul), Records.of(*three, dead))
    heroes = [RULES.hero(each) for each in settled.changed]
    assert [(hero.xp, hero.coin, hero.level) for hero in heroes] == [(1_066, 833, 2)] * 3 + [(0, 0, 1)]
    assert [each.dead for each in settled.changed] == [False, False, False, True]
    assert heroes[0].finds[-1].known_name == "a plain ring"
    assert "Weakness" not in repr(settled)


def test_a_level_comes_exactly_at_its_threshold():
    for level in range(2, 37):
        assert (level_at(xp_for(level) - 1), level_at(xp_for(level))) == (level - 1, level)
    assert level_at(10**9) == 36


def test_armour_class_and_move_by_race():
    seen = {
        (race, suit): (numbers.armour_class(hero, BOOK).total, numbers.move(hero, BOOK).total)
        for race in ("Dwarf", "Elf")
        for suit in ("Brigandine", "Mail", "Plate")
        for hero in [searcher(race, "Fighter", 1, suit)]
    }
    assert list(seen.values()) == [(7, 9), (6, 7), (5, 5), (7, 10), (6, 8), (5, 6)]


def test_a_shield_counts_only_with_a_hand_free():
    hero = searcher("Man", "Fighter", 1, "Mail", ("Great sword", "Dagger", "Shield"))
    assert numbers.armour_class(hero, BOOK).total == 6
    assert numbers.armour_class(gear.take_in_hand(hero, hero.weapons[1]), BOOK).total == 5


def test_the_cheap_bow_option():
    cheap = Rulebook(HouseRules(settings={tables.CHEAP_BOW.key: True}))
    assert [creation.cost_of(name, book) for book in (BOOK, cheap) for name in ("Spear", "Bow")] == [
        1,
        2,
        2,
        1,
    ]
    with pytest.raises(Refusal):
        drafted("Elf", "Wizard", weaponry=("Spear",), book=cheap)


def test_rolled_characters_are_legal_and_all_nine_pairings_come_up():
    pairings = Counter()
    for seed in range(300):
        hero = RULES.hero(RULES.make(CharacterRequest(), BOOK, Roller(seed)))
        pairings[hero.race, hero.calling] += 1
        budget = {"Fighter": 5, "Thief": 3, "Wizard": 1}[hero.calling]
        assert sum(creation.cost_of(name, BOOK) for name in hero.arms) == budget
        suits = {"Fighter": {"Brigandine", "Mail", "Plate"}, "Thief": {"Brigandine"}, "Wizard": {None}}
        assert (hero.armour and hero.armour.name) in suits[hero.calling]
        assert hero.in_hand
        assert hero.shield == hero.shield_up
        assert len(set(hero.spells)) == 2 * (hero.calling == "Wizard")
    assert len(pairings) == 9


def test_finishing_keeps_what_was_decided():
    draft = replace(
        drafted("Elf", "Wizard", 2, weaponry=("Sling",), hp=(6, 1)),
        spells=("Mine",),
        name="Sael",
        appellation="the Sly",
    )
    [made] = RULES.finish(draft, Records(), BOOK).put
    hero = RULES.hero(made)
    assert (made.name, hero.arms, hero.today.faces, hero.spells[0], len(hero.spells)) == (
        *("Sael the Sly", ["Sling"], (6, 1), "Mine", 3),
    )


def test_the_command_makes_case_43():
    [odo] = batch_json(
        *(
            "character",
            "--system",
            "searchers",
            "--name",
            "Odo the Lucky",
            "--race",
            "man",
            "--class",
            "THIEF",
        ),
        *("--level", 2, "--gear", "brigandine,Sword,dagger", "--gold", 12),
    )
    assert odo["stat_line"] == f'Odo the Lucky (T2 AC7 MV10" HD2d6 hp{odo["hp"]} brigandine, sword, dagger)'
    assert (odo["saves"], odo["gear"], odo["gold"]) == ({"all": 16}, ["Brigandine", "Sword", "Dagger"], 12)
    assert odo["classes"] == [{"name": "Thief", "level": 2, "xp": 1_000, "xp_bonus_percent": 0}]
    assert not {"abilities", "fc", "load_lb"} & odo.keys()


def test_named_gear_is_free_but_more_than_the_budget_is_remarked_on():
    ran = batch(
        "character", "--system", "searchers", "--class", "wizard", "--gear", "Plate Armour,great-sword"
    )
    assert ran.code == 0
    assert "plate, great sword)" in ran.out
    assert "3 dice of weaponry, and a new wizard has 1" in ran.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--abilities", "9,9,9,9,9,9"), "no ability scores. Leave out --abilities"),
        (("--alignment", "Lawful"), "no alignments"),
        (("--henchman",), "Leave out --henchman"),
        (("--race", "Hobbit"), "Choose Dwarf, Elf or Man"),
        (("--class", "Cleric"), "Choose Fighter, Thief or Wizard"),
        (("--gear", "Swrod"), "Did you mean Sword"),
        (("--gear", "Mail,Plate"), "cannot be worn together"),
        (("--gear", "Helm,Helm"), "One helm"),
    ],
)
def test_the_command_refuses(options, words):
    assert words in refusal("character", "--system", "searchers", *options)


def test_armour_that_a_class_cannot_start_with_is_warned_of():
    for calling, warnings in (("Wizard", ["A new wizard cannot start with plate."]), ("Fighter", [])):
        made = RULES.make(CharacterRequest(character_class=calling, gear=("Plate",)), BOOK, Roller(1))
        assert RULES.warnings(made, BOOK) == warnings


def using(hero, *finds):
    inventory = RULES.inventory
    for find in finds:
        hero = inventory.add_magic(hero, BOOK, find)
        [row] = [each for each in inventory.belongings(hero, BOOK) if each.magic == find]
        hero = inventory.move(hero, BOOK, row.key, row.quick_move[0])
    return hero


def magic(base, plus, identified=True):
    return MagicItem(
        name=f"{base} {plus:+}", apparent=f"an old {base}", base=base, bonus=plus, identified=identified
    )


@pytest.mark.parametrize(
    ("find", "bonus", "damage"),
    [
        (magic("Sword", 2), 3, "2d6"),
        (magic("Sword", -2), -1, "2d6"),
        (magic("Sword", 2, identified=False), 1, "2d6"),
        (magic("Hand Axe", 1), 3, "2d6+1"),
        (magic("Hammer", 3), 4, "2d6+3"),
        (magic("Long Bow", 1), 2, "2d6"),
    ],
)
def test_u18_a_magic_weapon_is_the_nearest_plain_one_with_its_plus(find, bonus, damage):
    hero = using(searcher("Dwarf", "Fighter", weaponry=("Dagger",)), find)
    blow = combat.attack(hero, hero.weapons[0], BOOK)
    assert (blow.bonus.total, blow.damage, hero.arms[-2:]) == (bonus, damage, [find.known_name, "Dagger"])


def test_u18_the_better_plus_of_suit_and_shield_counts_and_what_is_taken_off_is_kept():
    plain = searcher("Man", "Fighter", armour="Plate", weaponry=("Shield",))
    suit, shield = magic("Chain Mail", 1), magic("Shield", 2)
    hero = using(plain, suit, shield)
    assert (numbers.armour_class(hero, BOOK).total, numbers.save_target(hero, BOOK).total) == (
        6 - 1 - 2,
        20 - 1 - 2 - 1,
    )
    assert [item.name for item in hero.kit[-2:]] == ["Plate (spare)", "Shield (spare)"]
    again = gear.acquire(gear.acquire(hero, plain.armour), tables.Guard("Shield"))
    assert (again.finds, numbers.armour_class(again, BOOK).total) == ((suit, shield), 5 - 1)


def test_magic_in_use_keeps_its_secret_there_and_back_and_is_handed_over_whole():
    finds = [magic(base, 3, identified=False) for base in ("Spear", "Plate Mail", "Shield")]
    hero = using(searcher("Man", "Fighter"), *finds)
    known = hero.as_players_know()
    assert "+3" not in repr(known)
    assert known.with_secrets_of(hero, []) == hero
    giver, taker = RULES.inventory.hand_over(
        RULES.inventory.identify(hero, 0), searcher("Elf", "Thief"), 0, 1, "giver"
    )
    assert (giver.magic, taker.finds) == (finds[1:], (replace(finds[0], identified=True),))
