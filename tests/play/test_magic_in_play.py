import pytest
from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.play.log import RollLog
from delvebook.stocking.treasure.magic import MagicRoller, item_rows
from delvebook.systems.solstice import gear, magic
from delvebook.systems.solstice.plugin import RULES
from tests.support.play import Table, changed, group, solstice
from tests.support.records import BOOK


def owner_of(kind, name, place="stowed", identified=True, faces=None, calling="Fighting Man"):
    row = next(row for row in item_rows(kind, BOOK) if row.name == name)
    found = MagicRoller(1, BOOK, Roller(1, typed=faces)).find(kind, row).items[0]
    owner = solstice(gear=(), calling=calling)
    hero = gear.receive(RULES.hero(owner), magic.item_from(replace(found, identified=identified), BOOK))
    return RULES.with_hero(owner, gear.put(hero, BOOK, hero.items[-1].id, place))


FOES = [group(30, name="Troll"), group(30, name="Wight", kind="undead"), group(30, name="Treant"), group(30)]


@pytest.mark.parametrize(("alignment_roll", "damage"), [(1, [5, 6, 3, 3]), (100, [3, 3, 6, 3])])
def test_a_flaming_sword_s_bonuses_reach_the_attack(alignment_roll, damage):
    table = Table(owner_of("sword", "Flaming Sword +1", "in hand", faces=[3, alignment_roll]), foes=FOES)
    names = ["Troll", "Wight", "Treant", "Orc"]
    assert [table.roll("Brokk", "Flaming", 15, 3, target=name).verdict for name in names] == [
        f"Hits {name} for {points}" for name, points in zip(names, damage, strict=True)
    ]


@pytest.mark.parametrize(
    ("kind", "name", "place", "key", "faces"),
    [
        ("sword", "Flaming Sword +1", "in hand", "hit:1:melee", (15, 3)),
        ("sword", "Cursed Sword -2", "in hand", "hit:1:melee", (2,)),
        ("weapon", "Mace +2", "in hand", "hit:1:melee", (15, 3)),
        ("ring", "Ring of Protection", "worn", "save:Poison", (9,)),
        ("armor", "Shield +2", "off hand", "save:Breath", (9,)),
    ],
)
def test_the_working_of_an_unidentified_item_is_that_of_a_plain_one(kind, name, place, key, faces):
    def rolled(owner):
        table = Table(owner, foes=FOES[1:2])
        [check] = [each for each in table.checks("Brokk") if each.key == key]
        outcome = table.roll("Brokk", check.label, *faces)
        return outcome, (check.asks, check.value, RollLog.of(table.records).entries[-1].working)

    owner = owner_of(kind, name, place, identified=False)
    (secret, shown), (plain, shown_if_plain) = rolled(owner), rolled(RULES.players_copy(owner))
    assert (secret.working, shown) == (plain.working, shown_if_plain)
    assert secret.referee_working not in ("", secret.working)


@pytest.mark.parametrize(
    ("kind", "name", "element", "needs"),
    [
        ("staff", "Staff of Power", "Fire", 10),
        ("armor", "Shield +3", "Acid", 10),
        ("staff", "Staff of Wizardry", "Fire", 12),
        ("ring", "Ring of Protection", "Fire", 12),
        ("weapon", "Mace +2", "Lightning", 12),
        ("armor", "Armor +1", "Fire", 14),
        ("wand", "Wand of Fire Balls", "Fire", 14),
        ("wand", "Wand of Fire Balls", "Lightning", 16),
        ("wand", "Wand of Lightning Bolts", "Fire", 16),
    ],
)
def test_an_item_saves_on_the_1974_table(kind, name, element, needs):
    table = Table(owner_of(kind, name))
    assert table.roll("Brokk", "Magic item", needs, element=element).verdict.endswith("survives")
    assert table.roll("Brokk", "Magic item", needs - 1, element=element).verdict.endswith("destroyed")


def test_an_item_that_is_not_listed_is_destroyed_unless_it_is_an_artifact():
    table = Table(owner_of("misc", "Bag of Holding"))
    assert table.roll("Brokk", "Magic item", 5, artifact=1).verdict == "Bag of Holding survives"
    table.then(table.roll("Brokk", "Magic item"), "Take it off")
    assert table.hero("Brokk").items == ()


@pytest.mark.parametrize(
    ("sword", "alignment_roll", "damage"),
    [
        ("Sword +1, +2 vs. Magic Users and Enchanted Monsters", 1, [5, 3, 3]),
        ("Sword +1, +3 vs. Trolls", 100, [3, 6, 3]),
    ],
)
def test_a_sword_against_a_class_knows_its_foe_by_any_title(sword, alignment_roll, damage):
    classes = {"Wizard": "Magic User", "Evil Priest": "Cleric", "Bandit": ""}
    foes = [group(30, name=name, kind="men", character_class=each, level=4) for name, each in classes.items()]
    table = Table(owner_of("sword", sword, "in hand", faces=[3, alignment_roll]), foes=foes)
    assert [table.roll("Brokk", "Sword", 15, 3, target=name).verdict for name in classes] == [
        f"Hits {name} for {points}" for name, points in zip(classes, damage, strict=True)
    ]


def test_the_best_war_hammer_flies_far_comes_back_and_deals_two_dice_for_a_dwarf_alone():
    man = owner_of("weapon", "War Hammer +3", "in hand")
    foes = [group(30), group(30, name="Hill Giant", kind="giants")]
    table, throw = Table(changed(man, race="Dwarf"), foes=foes), "War Hammer +3, thrown"
    assert table.roll("Brokk", throw, 11, 2, 4, range="Long, to 60").verdict == "Hits Orc for 6"
    assert table.roll("Brokk", throw, 10, 2, 4, target="Hill").verdict == "Hits Hill Giant for 9"
    assert table.hero("Brokk").items[0].place == "in hand"
    table = Table(man, foes=foes)
    assert table.roll("Brokk", throw, 11, 2, range="Long, to 30").verdict == "Hits Orc for 5"
    assert table.hero("Brokk").items[0].place == "stowed"


@pytest.mark.parametrize("as_held", [lambda owner: owner, RULES.players_copy])
def test_plain_arrows_go_first_and_unidentified_ones_are_not_gathered_in_any_copy(as_held):
    bow, arrows = RULES.hero(archer := solstice(gear=("Short Bow", "Arrows"))).items
    odd = replace(arrows, label="black arrows", magic=MagicItem(name="Arrows +1", bonus=1))
    table = Table(as_held(changed(archer, items=(bow, odd, replace(arrows, id=9, count=2)))))
    for change, counts in ((-1, [1, 12, 1]), (1, [1, 12, 3])):
        tallied = RULES.upkeep.with_supply(table.hero("Brokk"), BOOK, "Arrows", change)
        assert [item.count for item in tallied.items] == counts
    for _ in range(4):
        table.roll("Brokk", "Short Bow", 2)
    assert [item.count for item in table.hero("Brokk").items] == [1, 10]
    assert table.roll("Brokk", "Gather").verdict == "Brokk recovers 1 of 2 arrows"


def test_an_unidentified_staff_can_be_tried_in_a_player_s_copy_and_it_costs_a_charge():
    true = RULES.hero(owner_of("staff", "Staff of Commanding", identified=False, calling="Cleric"))
    [staff] = RULES.inventory.belongings(true.as_players_know(), BOOK)
    assert staff.usable
    tried = RULES.inventory.use(true.as_players_know(), BOOK, staff.key)
    assert tried.with_secrets_of(true, ()).items[0].magic.charges == true.items[0].magic.charges - 1
