"""Cases 14-22, and the fighting styles and magic around them."""

import pytest
from msgspec.structs import replace

from delvebook.characters.magic import Bane
from delvebook.core.dice import Roller
from delvebook.core.errors import Illegal
from delvebook.systems.solstice import casting, combat, delving, gear, hiring, mortality, overrides
from delvebook.systems.solstice.gear import cautions
from delvebook.systems.solstice.hero import Advance, Item, SpellName
from delvebook.systems.solstice.tables import BOOK_SAVES
from delvebook.systems.solstice.wares import Gear, pack_contents
from tests.support.solstice import BOOK, FM, MU, ac, attack, hero, house, item, load_and_move, profile, saves


def elf(fighter, mage):
    steps = [FM] * (fighter - 1) + [MU] * (mage - 1)
    return replace(
        hero("Elf", FM, MU), advances=tuple(Advance(character_class=each, dice=1) for each in steps)
    )


def placed(someone, **places):
    for name, place in places.items():
        wanted = next(each for each in someone.items if each.ware.name == name.replace("_", " "))
        someone = gear.put(someone, BOOK, wanted.id, place)
    return someone


def test_case_14_magic_armour():
    shields = ["Shield", item("Shield", bonus=1), item("Shield", bonus=2)]
    assert [ac(hero(gear=["Mace", item("Chain Mail", bonus=1), each])) for each in shields] == [3, 3, 2]
    cuirass = item("Chain Mail Cuirass")
    assert (ac(hero(gear=["Mace", cuirass])), cuirass.value, cuirass.weight) == (6, 95, 25)
    assert ac(hero(gear=[cuirass, "Armor Kit"])) == 5
    knight = hero(scores=(10, 10, 10, 10, 15, 10), gear=["Plate Mail", "Shield", "Sword"])
    assert (ac(knight), ac(knight, parry=False)) == (0, 1)


def test_armour_class_shows_its_working():
    assert (
        str(combat.armour_class(profile(hero(gear=["Leather", "Shield", "Sword"]))))
        == "5 = leather 7, shield -1, parry -1"
    )


def test_case_15_fc_and_the_hit_roll():
    standings = [(FM, 3), (FM, 4), (FM, 16), (MU, 5), (MU, 6), ("Cleric", 8), ("Cleric", 9), (FM, 7)]
    heroes = [*(hero("Human", name, level=level) for name, level in standings), elf(4, 5)]
    assert [combat.fighting_capability(profile(each)).total for each in heroes] == [
        1,
        3,
        13,
        1,
        3,
        3,
        6,
        6,
        3,
    ]
    assert [combat.roll_needed(*each) for each in ((6, 3), (1, 9), (1, 2), (1, 0), (1, -1), (13, 9))] == [
        11,
        10,
        17,
        19,
        20,
        2,
    ]
    assert (combat.twenty_doubles(1, 0), combat.twenty_doubles(1, -1)) == (True, False)


def test_case_16_attacks_on_weak_foes():
    assert [combat.attacks_on_weak_foes(profile(hero(level=n))) for n in (1, 3, 4, 7, 12, 14)] == [
        1,
        1,
        2,
        3,
        6,
        6,
    ]


@pytest.mark.parametrize(
    ("hit_dice", "fc", "damage"),
    [
        ("1", 1, "1d6"),
        ("1+1", 2, "1d6"),
        ("3+1", 5, "1d6"),
        ("7+1", 7, "1d6"),
        ("8+1", 9, "2d6"),
        ("16", 11, "3d6"),
    ],
)
def test_case_17_for_a_monster_in_an_entourage(hit_dice, fc, damage):
    monster = hiring.monster_stats(BOOK, hit_dice, 5, "9", "", "", Roller(1))
    assert (monster.fc, monster.damage) == (fc, damage)


def test_case_18_weapons():
    bow = attack(hero(gear=["Long Bow"]), "Long Bow", "shot")
    assert [bow.range_modifier(feet) for feet in (70, 71, 140, 141, 210, 211)] == [1, 0, 0, -1, -1, None]
    sword = attack(hero(gear=[item("Sword", bonus=1, banes=(Bane("Lycanthropes", 2),))]), "Sword +1")
    assert (sword.hit.total, sword.damage.total, sword.banes[0].hit, sword.banes[0].damage) == (1, 0, 0, 2)


def test_case_19_saves_at_higher_level():
    assert saves(hero("Dwarf", FM, level=6, gear=[item("Chain Mail", bonus=1)])) == "8/5/10/11/8"
    assert (saves(elf(4, 3)), saves(elf(2, 5))) == ("11/12/13/14/15", "11/12/13/14/13")
    assert saves(hero(level=20)) == "1/1/1/1/1"


def test_saves_by_the_book_keep_their_bonuses():
    assert saves(hero("Dwarf", FM, level=4), house(BOOK_SAVES)) == "10/7/12/13/10"


def test_case_20_death_fumbles_and_rest():
    assert [profile(hero(level=level)).dead_at.total for level in (1, 2)] == [-2, -3]
    assert [profile(hero(level=level)).drop_percent.total for level in (1, 11)] == [25, 15]
    resting = [profile(hero(level=5)), profile(hero("Human", MU, level=6))]
    assert [(each.daily_healing.total, mortality.healed_by_rest(each, 4)) for each in resting] == [
        (5, 15),
        (3, 9),
    ]
    states = [mortality.condition(profile(mortality.hurt(hero(), wounds))) for wounds in (0, 6, 7, 8, 9)]
    assert states == ["Unhurt", "Wounded", "Unconscious", "Unconscious", "Slain"]


BURDEN = Item(ware=Gear(name="Burden", weight=75))


@pytest.mark.parametrize(
    ("coins", "load", "move", "to_slow"),
    [
        (19, 75, 12, 1),
        (20, 76, 9, 500),
        (519, 100, 9, 1),
        (520, 101, 6, 1000),
        (1519, 150, 6, 1),
        (1520, 151, 3, 1200),
        (2719, 210, 3, 1),
        (2720, 211, 0, None),
    ],
)
def test_case_21_load_boundaries(coins, load, move, to_slow):
    laden = hero(gear=[BURDEN], gp=coins)
    assert (*load_and_move(laden), delving.coins_to_slow(profile(laden))) == (load, move, to_slow)


def test_case_21_a_strong_hobbit_cannot_move():
    assert load_and_move(hero("Hobbit", FM, scores=(18, *[10] * 5), gear=[BURDEN], gp=2120)) == (181, 0)


def test_case_22_pack_and_movement():
    assert sum(each.weight for each in pack_contents(BOOK)) == 40
    assert load_and_move(gear.unpack(hero(gear=["Adventurer's Pack"]), BOOK, 1))[0] == 40
    assert [delving.paces(rate) for rate in (12, 9, 6, 3)] == [
        delving.Paces(60, 240, 480, 2640),
        delving.Paces(45, 180, 360, 1980),
        delving.Paces(30, 120, 240, 1320),
        delving.Paces(15, 60, None, None),
    ]


def test_both_hands_add_damage_and_stow_the_shield():
    man = hero(gear=["Spear", "Shield"])
    assert (attack(man, "Spear").damage_dice, ac(man)) == ("1d6", 8)
    man = placed(man, Spear="both hands")
    assert (attack(man, "Spear").damage_dice, ac(man)) == ("1d6+1", 9)
    assert ac(hero(gear=["Two Handed Sword", "Shield"])) == 9


def test_two_weapons_are_one_attack_and_only_for_fighters():
    man = placed(hero(gear=["Sword", "Shield", "Mace", "Hammer"]), Mace="off hand")
    assert (attack(man, "Sword").hit.total, attack(man, "Sword").damage_dice, ac(man)) == (-1, "1d6+1", 8)
    with pytest.raises(Illegal, match="off hand"):
        placed(man, Hammer="off hand")
    cleric = hero("Human", "Cleric", gear=["Morning Star", "Mace"])
    with pytest.raises(Illegal, match="two weapons"):
        placed(cleric, Mace="off hand")
    with pytest.raises(Illegal, match="one hand only"):
        placed(cleric, Morning_Star="both hands")


def test_magic_weapons_and_the_elf():
    arms = [
        item("Mace", bonus=2),
        item("Long Bow", bonus=1),
        item("Arrows", bonus=1),
        "Light Crossbow",
        "Javelin",
    ]
    man, fae = hero(gear=arms), hero("Elf", FM, MU, gear=arms)
    ways = [
        ("Mace +2", "melee"),
        ("Long Bow +1", "shot"),
        ("Long Bow +1, with Arrows +1", "shot"),
        ("Light Crossbow", "shot"),
        ("Javelin", "melee"),
        ("Javelin", "thrown"),
    ]
    assert [(attack(man, *way).hit.total, attack(man, *way).damage.total) for way in ways] == [
        (2, 2),
        (1, 0),
        (2, 1),
        (0, 1),
        (0, -1),
        (0, 0),
    ]
    assert [attack(fae, *way).damage.total for way in ways] == [3, 1, 2, 1, -1, 0]


def test_protective_magic_counts_only_while_worn_and_a_shield_is_a_footnote():
    man = hero(gear=[item("Garlic", ac_bonus=1, save_bonus=1), item("Shield", bonus=2)])
    assert (ac(man), saves(man), combat.shield_save_bonus(profile(man))) == (6, "14/15/16/17/18", 2)
    man = placed(man, Garlic="worn")
    assert (ac(man), saves(man)) == (5, "13/14/15/16/17")


def test_a_barbarian_is_warned_of_a_fourth_magic_item():
    magic = [item(name, bonus=1) for name in ("Sword", "Shield", "Armor Kit", "Arrows")]
    man = hero("Human", "Barbarian", gear=[*magic, item("Holy Water", consumable=True)])
    assert cautions(profile(man)) == []
    assert cautions(profile(placed(man, Arrows="worn"))) == [
        "A Barbarian may use 3 magic items at once, not 4."
    ]


def test_spell_lists_by_class():
    def known(someone):
        return {casting.as_cast(someone, each).name for each in casting.known_spells(profile(someone), 1)}

    assert {"Sleep", "Charm Person", "Cure Light Wounds"} < known(
        hero("Human", "Shaman", alignment="Chaotic")
    )
    assert {"Cause Light Wounds", "Darkness", "Detect Magic"} < known(
        hero("Human", "Cleric", alignment="Chaotic")
    )
    assert len(known(hero("Human", "Templar"))) == 6
    adept = casting.prepare(hero("Human", "Cleric", level=2), BOOK, SpellName(1, "Light"))
    with pytest.raises(Illegal, match="prepares 1 spell of level 1"):
        casting.prepare(adept, BOOK, SpellName(1, "Light"))


def test_turning_depends_on_level_and_symbol():
    crosses = [[], ["Wooden Cross"], ["Wooden Cross", "Silver Cross"]]
    assert [casting.turning(profile(hero("Human", "Cleric", gear=each))).modifier for each in crosses] == [
        None,
        -1,
        0,
    ]
    shaman = casting.turning(profile(hero("Human", "Shaman", level=12, gear=["Totem"])))
    assert (shaman.needs["1 HD"], shaman.needs["8+"], shaman.modifier) == ("D", "7", 0)
    assert casting.turning(profile(hero("Human", "Templar"))) is None


def test_every_number_can_be_overridden_marked_and_restored():
    plain = hero("Elf", FM, MU, gear=["Sword", "Short Bow"])
    for number in [each for each in overrides.numbers(profile(plain)) if each.key]:
        changed = overrides.overridden(plain, number.key, 23)
        [after] = [each for each in overrides.numbers(profile(changed)) if each.key == number.key]
        assert (after.value, after.overridden) == ("23", True)
        assert overrides.overridden(changed, number.key, None) == plain
    nimble = overrides.overridden(plain, "score:DEX", 15)
    assert (ac(plain), ac(nimble), overrides.overridden(nimble, "score:DEX", None)) == (8, 7, plain)
