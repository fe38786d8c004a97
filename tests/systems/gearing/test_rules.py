from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.editing import Editing
from delvebook.characters.haul import Haul, Slain, Treasure
from delvebook.characters.hero import LedgerEntry
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.operations.gear import add_magic
from delvebook.systems.gearing import creation, experience, gear, numbers, operations, sheets, tables
from delvebook.systems.gearing.creation import Draft
from delvebook.systems.gearing.delve import Delve, Funeral, Member, settle
from delvebook.systems.gearing.plugin import RULES
from delvebook.systems.requests import CharacterRequest
from tests.support.batch import batch, batch_json, refusal
from tests.support.records import bought

BOOK = Rulebook()


def ruled(option):
    return Rulebook(HouseRules(settings={option.key: True}))


def character(*gear_names, level=1, silver=0, xp=None, **fields):
    made = RULES.make(CharacterRequest(level=level, gear=gear_names, gold=silver), BOOK, Roller(1))
    hero = RULES.hero(made)
    return RULES.with_hero(
        made,
        replace(
            hero, ledger=(LedgerEntry(text="Given", xp=hero.xp if xp is None else xp, sp=silver),), **fields
        ),
    )


def adventurer(*gear_names, **named):
    return RULES.hero(character(*gear_names, **named))


def ware(name):
    return tables.find_ware(name, BOOK)


def settled(records, **delve):
    records.apply(Change("", settle(Delve(**delve), records, BOOK).changed))
    return [RULES.hero(each) for each in records.all(Character)]


def party_of(records):
    return tuple(Member(each.id) for each in records.all(Character) if not each.dead)


def test_case_48_creation():
    made = RULES.make(
        CharacterRequest(abilities=(12, 9, 14), gear=("Light Armour", "Shield")),
        BOOK,
        Roller(typed=(3, 4, 5, 4)),
    )
    facts, hero = RULES.facts(made, BOOK), RULES.hero(made)
    assert [facts[key] for key in ("gold", "hp", "attack_bonus", "ac", "item_slots")] == [120, 6, 2, 6, 6]
    assert facts["abilities"] == {"str": 12, "dex": 9, "con": 14}
    assert (numbers.dodge_modifier(hero, BOOK), numbers.save_number(hero, "dodge", BOOK)) == (2, 14)
    assert facts["saves"] == {"physique": 13, "dodge": 13, "warding": 17}
    assert numbers.highest_pass(hero, "STR", BOOK) == 11
    assert [numbers.roll_damage(ware(name), Roller(typed=(2, 5))) for name in ("Dagger", "Greatsword")] == [
        2,
        5,
    ]


def test_ties_may_pass():
    hero, book = adventurer("Light Armour", scores=(12, 9, 14)), ruled(tables.TIES_PASS)
    assert [numbers.save_target(hero, save, book).total for save in numbers.SAVES] == [12, 12, 16]
    assert numbers.highest_pass(hero, "STR", book) == 12


@pytest.mark.parametrize(
    ("worn", "ac", "dodge"),
    [((), 9, 11), (("Shield",), 8, 11), (("Medium",), 5, 15), (("Heavy", "Shield"), 2, 17)],
)
def test_armour_sets_ac_slots_and_dodge(worn, ac, dodge):
    hero = adventurer(*worn)
    assert (numbers.armour_class(hero, BOOK).total, numbers.save_target(hero, "dodge", BOOK).total) == (
        ac,
        dodge,
    )
    assert [number for number, _ in sheets.slot_grid(hero, BOOK).rows] == [str(n) for n in range(1, ac + 1)]
    assert gear.slots_used(hero) == 0


def test_case_49_a_room_is_explored_once():
    assert [experience.exploration_xp(rooms) for rooms in (3, 5)] == [60, 150]
    records = Records.of(character(), character(hireling=True))
    assert [hero.xp for hero in settled(records, party=party_of(records), room_ids=tuple("abcde"))] == [
        150,
        0,
    ]
    assert [hero.xp for hero in settled(records, party=party_of(records), room_ids=tuple("abcdefg"))] == [
        180,
        0,
    ]
    assert settled(records, party=party_of(records), other_rooms=2, hexes=3)[0].xp == 180 + 30 + 60


HAUL = Haul(slain=(Slain("The wyrm", 1, 200),), treasure=(Treasure("Hoard", sp=1_000),))


def test_case_50_a_delves_xp():
    records = Records.of(character(), character(), character(oath="Revenge"), character(hireling=True))
    heroes = settled(records, party=party_of(records), haul=HAUL, other_rooms=5)
    assert [(hero.xp, hero.coin) for hero in heroes] == [(635, 285), (635, 285), (492, 285), (142, 142)]


def test_an_oath_kept_on_the_delve_ends_the_halving_and_hirelings_may_go_unpaid():
    records = Records.of(sworn := character(oath="Revenge"), hireling := character(hireling=True))
    party = (Member(sworn.id, kept_oath=True), Member(hireling.id))
    heroes = settled(records, party=party, haul=HAUL, hirelings_share_coin=False)
    assert [(hero.xp, hero.coin, hero.oath) for hero in heroes] == [
        (666 + 200 + 1_000, 1_000, ""),
        (333, 0, ""),
    ]


def test_case_51_oaths():
    assert experience.fulfil_oath(adventurer(level=3, oath="x"), BOOK).xp == 4_000 + 4_000
    kept = replace(experience.fulfil_oath(adventurer(oath="x"), BOOK), oath="Another")
    assert kept.xp == 1_000
    with pytest.raises(Refusal, match="one a level"):
        experience.fulfil_oath(kept, BOOK)
    nightly = ruled(tables.OATH_A_NIGHT)
    with pytest.raises(Refusal, match="one a game night"):
        experience.fulfil_oath(kept, nightly)
    last_week = replace(kept.oaths_kept[0], day=date.today() - timedelta(7))
    assert experience.fulfil_oath(replace(kept, oaths_kept=(last_week,)), nightly).xp == 2_000


def test_case_51_funerals():
    dead, first, second = (
        replace(character(xp=900), dead=True),
        character(silver=700, oath="x"),
        character(silver=700),
    )
    records = Records.of(dead, first, second)
    mourner = settled(records, party=party_of(records), funerals=(Funeral(dead.id, first.id, 600),))[1]
    assert (mourner.xp, mourner.coin) == (600, 100)
    with pytest.raises(Refusal, match="Only 300 XP"):
        settled(records, party=party_of(records), funerals=(Funeral(dead.id, second.id, 301),))
    with pytest.raises(Refusal, match="200 sp more than is in the purse"):
        settled(records, party=party_of(records), funerals=(Funeral(dead.id, first.id, 300),))
    assert (
        settled(records, party=party_of(records), funerals=(Funeral(dead.id, second.id, 300),))[2].xp == 300
    )


def test_a_funeral_that_is_struck_out_can_be_held_again():
    records = Records.of(dead := replace(character(xp=500), dead=True), mourner := character(silver=500))
    for _ in range(2):
        hero = settled(records, party=party_of(records), funerals=(Funeral(dead.id, mourner.id, 500),))[1]
        assert (hero.xp, hero.coin) == (500, 0)
        records.apply(
            Change("Strike out", [RULES.with_hero(mourner, replace(hero, ledger=hero.ledger[:-1]))])
        )


def test_case_51_a_good_death():
    records = Records.of(sung := character(), unsung := character())
    settled(records, party=(Member(sung.id, died_well=True), Member(unsung.id, died=True)), haul=HAUL)
    *dead, heir = records.all(Character)
    assert [(each.dead, RULES.hero(each).xp) for each in dead] == [(True, 0), (True, 0)]
    facts = RULES.facts(heir, BOOK)
    assert (facts["classes"][0]["level"], facts["classes"][0]["xp"], facts["attack_bonus"]) == (2, 2_000, 3)
    assert RULES.hero(operations.replacement(dead[1], BOOK, Roller(1))).level == 1


def test_the_higher_hit_point_total_stands():
    hero = RULES.hero(RULES.make(CharacterRequest(abilities=(9, 9, 9)), BOOK, Roller(typed=(3, 3, 3, 6))))
    with pytest.raises(Refusal, match="2,000 more"):
        experience.advance(hero, BOOK, Roller(1))
    hero = experience.advance(
        replace(hero, ledger=(LedgerEntry(text="Given", xp=4_000, sp=0),)), BOOK, Roller(typed=(2, 3))
    )
    assert numbers.hit_points(hero).total == 8
    hero = experience.advance(hero, BOOK, Roller(typed=(4, 4, 3)))
    assert (numbers.hit_points(hero).total, experience.levels_due(hero, BOOK)) == (11, 0)


def test_levels_past_the_printed_table():
    assert tables.rank(7, BOOK) == tables.Rank(7, 64_000, 3, 4, 8, 8, 10, 12)
    assert tables.rank(9, BOOK) == tables.Rank(9, 256_000, 3, 6, 10, 6, 8, 10)
    assert numbers.save_target(adventurer(level=36), "dodge", BOOK).total == 1


def test_large_things_bundles_and_beasts():
    hero = gear.acquire(adventurer("Heavy", "Greatsword", "Tent"), ware("Arrow"), 21)
    assert (gear.slots_used(hero), gear.overload(hero, BOOK)) == (6, "3 items over the limit of item slots.")
    assert sheets.slot_grid(hero, BOOK).footnote == "Over the limit: Tent, Arrow ×21."
    tent = hero.possessions[2]
    with pytest.raises(Refusal, match="no beast of burden"):
        gear.move(hero, tent, "packed")
    hero = gear.move(gear.acquire(gear.acquire(hero, ware("Mule")), ware("Pony")), tent, "packed")
    assert (gear.slots_used(hero), gear.pack_used(hero), gear.pack_room(hero)) == (4, 2, 44)


def test_a_shield_is_slung_beside_a_two_handed_weapon_and_can_be_broken_otherwise():
    slung = adventurer("Light", "Shield", "Polearm", "Sword")
    assert (numbers.armour_class(slung, BOOK).total, gear.slots_used(slung)) == (7, 4)
    with pytest.raises(Refusal, match="no shield"):
        gear.sacrifice_shield(slung)
    ready = gear.take_in_hand(slung, slung.possessions[-1])
    assert [numbers.armour_class(hero, BOOK).total for hero in (ready, gear.sacrifice_shield(ready))] == [
        6,
        7,
    ]


def test_changing_armour_leaves_one_suit_worn():
    hero = bought("gearing", adventurer("Light", silver=75), ware("Medium Armour"))
    hero = gear.move(hero, hero.possessions[-1], "worn")
    assert (hero.coin, hero.armour.name, gear.slots_used(hero)) == (0, "Medium Armour", 2)
    with pytest.raises(Refusal, match="costs 1 sp, and there is only 0 sp"):
        bought("gearing", hero, ware("Sack"))


@pytest.mark.parametrize("pips", range(3, 19))
def test_a_sensible_kit_is_armed_lit_affordable_and_within_the_limit(pips):
    for seed in range(12):
        draft = creation.sensible_kit(Draft(seed=seed, typed={creation.SILVER: pips}), BOOK)
        hero = creation.hero_so_far(draft, BOOK)
        assert hero.in_hand
        assert ware("6 Torches") in draft.basket
        assert hero.coin + sum(each.thing.cost * each.count for each in hero.possessions) == pips * 10
        assert not gear.overload(hero, BOOK)
        assert creation.sensible_kit(draft, BOOK) == draft


def test_the_command_takes_the_names_that_people_type():
    [made] = batch_json(
        *("character", "--system", "gearing", "--abilities", "12,9,14", "--level", 3, "--gold", 7),
        *("--gear", "light armor,SHIELD,battle axe,Oil, pint,hemp rope,Arrow,Arrow"),
    )
    assert made["gear"] == [
        "Light Armour",
        "Shield",
        "Battle-Axe",
        "Oil (pint)",
        "Hemp Rope (50 feet)",
        "Arrow",
        "Arrow",
    ]
    assert [made[key] for key in ("ac", "item_slots", "attack_bonus", "gold")] == [6, 6, 4, 7]
    assert made["saves"] == {"physique": 11, "dodge": 11, "warding": 15}
    assert "over the limit" in batch("character", "--system", "gearing", "--gear", "Heavy,Tent,Polearm").err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--race", "Elf"), "no races. Leave out --race"),
        (("--class", "Fighter"), "no classes"),
        (("--alignment", "Lawful"), "no alignments"),
        (("--henchman",), "Leave out --henchman"),
        (("--abilities", "9,9,9,9,9,9"), "three scores, not 6"),
        (("--abilities", "9,19,9"), "from 3 to 18, not 19"),
        (("--gear", "Chain Mail"), "no Gearing gear called “Chain Mail”"),
    ],
)
def test_the_command_refuses(options, words):
    assert words in refusal("character", "--system", "gearing", *options)


@pytest.mark.parametrize(("daggers", "told"), [(9, False), (10, True)])
def test_the_report_says_who_ends_a_delve_over_his_item_slots(daggers, told):
    records = Records.of(character(*["Dagger"] * daggers))
    report = settle(Delve(party=party_of(records), other_rooms=1), records, BOOK).report
    assert ("1 item over the limit" in str(report)) == told


def test_magic_arms_are_used_as_plain_ones_and_their_plus_counts_once_identified():
    hero, stock = adventurer("Sword"), RULES.inventory
    for base, plus, place in (("Chain Mail", 2, "worn"), ("Shield", 1, "worn"), ("Hammer", 1, "hand")):
        find = MagicItem(name=f"{base} +{plus}", apparent=f"a fine {base}", base=base, bonus=plus)
        hero = stock.add_magic(hero, BOOK, find)
        assert place in stock.belongings(hero, BOOK)[-1].moves
        hero = stock.move(hero, BOOK, len(hero.possessions) - 1, place)

    def figures(hero):
        return (
            numbers.armour_class(hero, BOOK).total,
            numbers.item_slots(hero, BOOK).total,
            numbers.roll_to_hit(hero, 5, BOOK) - numbers.roll_to_hit(hero, 5, BOOK, hero.in_hand),
            numbers.damage_in_words(hero, hero.in_hand),
        )

    assert (hero.in_hand.name, figures(hero)) == ("a fine Hammer", (4, 4, 0, "1d6"))
    known = hero.with_magic([replace(each, identified=True) for each in hero.magic])
    assert (known.in_hand.name, figures(known)) == ("Hammer +1", (2, 4, 1, "1d6 +1"))
    before, after = (numbers.save_target(each, "warding", BOOK).total for each in (hero, known))
    assert before - after == 2
    assert [each.name for each in gear.sacrifice_shield(known).magic] == ["Hammer +1", "Chain Mail +2"]


def test_the_caption_of_a_save_counts_magic_armour():
    made = character()
    suit = MagicItem(name="Lamellar +1", apparent="a suit", base="Bronze Lamellar", bonus=1, identified=True)
    records = Records.of(made)
    records.apply(add_magic(Editing(records, BOOK, made.id, Roller(1)), [suit]))
    hero = RULES.hero(records.get(Character, made.id))
    [found] = [each for each in RULES.inventory.belongings(hero, BOOK) if each.magic]
    worn = RULES.inventory.move(hero, BOOK, found.key, "worn", False).stored_in(made)
    assert "d20+1 over 12" in repr(sheets.sheet(worn, records, BOOK))
