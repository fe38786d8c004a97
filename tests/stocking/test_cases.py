"""Worked examples, with the dice given."""

import pytest
from msgspec.structs import replace

from delvebook.core.dice.real import RealDice
from delvebook.dungeon.level import Mode
from delvebook.dungeon.monster import Coins, Monster
from delvebook.dungeon.room_list import added
from delvebook.dungeon.trove import Trove
from delvebook.stocking.monsters.bestiary import bestiary
from delvebook.stocking.monsters.groups import GroupRoller
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.steps import Stocker, asking, monster_rolls, treasure_rolls
from delvebook.stocking.treasure.magic import MagicRoller
from delvebook.stocking.treasure.rolling import roll_gem, roll_magic_quantity, roll_trove
from delvebook.views.contents import trove_view
from tests.support.records import BOOK
from tests.support.stocking import a_level, house_book, using

SOLSTICE = RoomText("solstice", BOOK)
# Beyond the case's own dice: the jewel is 50 then 2 (2,000 gp), the potion 41 (Healing), the wand 36 (Fear).
CASE_37 = [3, 2, 4, 2, 6, 20, 65, 5, 50, 90, 50, 2, 1, 72, 2, 35, 76, 2, 2, 41, 56, 3, 40, 3, 36]


def trove(depth, faces, book=BOOK):
    return using(faces, lambda roller: roll_trove(depth, book, roller))


@pytest.mark.parametrize(
    ("name", "hd", "fc", "damage", "xp"),
    [
        ("", "1/2", 1, "1", 50),
        ("", "1", 1, "1d6", 100),
        ("", "1+1", 2, "1d6", 100),
        ("", "3+1", 5, "1d6", 300),
        ("", "7+1", 7, "1d6", 700),
        ("", "8+1", 9, "2d6", 800),
        ("", "16", 11, "3d6", 1600),
        ("", "1-1", 1, "1", 100),
        ("", "1 hp", 1, "1", 10),
        ("", "12+2", 11, "2d6", 1200),
        ("", "30", 11, "3d6", 3000),
        ("cloud giant", "12+2", 11, "3d6", 1200),
        ("fire giant", "11+3", 11, "2d6+2", 1100),
        ("giant rat", "1/2", 1, "1", 50),
    ],
)
def test_case_17_monster_figures(name, hd, fc, damage, xp):
    monster = bestiary(BOOK)[name].at_depth(1) if name else Monster(name="Thing", hd=hd)
    stats = SOLSTICE.stats(monster)
    assert (stats.hd, stats.attack, stats.damage, stats.xp) == (hd, str(fc), damage, str(xp))


def test_case_36_eight_rooms_at_depth_4():
    table = [Monster(name=f"Entry {number}") for number in range(1, 11)]
    table[3] = Monster(name="Gnoll", hd="2", number="1d4", coins="1d6 gp")
    level = a_level(4, table=tuple(table), special=Monster(name="The special", hd="1 hp"))
    modes = ["recurring", "random", "random", "random", "random", "placed-treasure", "exempt", "no-monster"]
    rooms = [replace(room, mode=Mode(mode)) for room, mode in zip(added(level, [], 8), modes, strict=True)]
    placed = Trove(depth=4, coins=Coins(gp=77))
    rooms[5] = replace(rooms[5], trove=placed)
    dice = [
        [],
        [5, 1, 6, 1, 4, 3, 2],
        [2, 7, 4, 3, 3, 4, 6, 6, 1, 2, 2, 5, 6, 4],
        [1, 20, 3, *CASE_37],
        [3, 2],
        [6],
        [],
        [1, 2, 5, 3, 2, 10, 9],
    ]
    stocked = Stocker(level, BOOK, asking(RealDice(face for faces in dice for face in faces))).stock(rooms)
    one, two, three, four, five, six, seven, eight = stocked

    for room, faces in zip(stocked, dice, strict=True):
        assert [face for roll in monster_rolls(room) + treasure_rolls(room) for face in roll.faces] == faces
    assert [(room.monsters, room.trove) for room in (one, five, seven)] == [((), None)] * 3
    assert (seven, bool(five.features)) == (rooms[6], True)
    assert (two.protection.kind, two.trove.coins) == ("locked and trapped", Coins(1000))
    assert trove_view(two.trove, SOLSTICE).total == "Worth 100 gp, 50 lb, 100 XP"
    [gnolls] = three.monsters
    assert (gnolls.hp, gnolls.coins, three.trove) == ((7, 12, 3), Coins(gp=13), None)
    assert (SOLSTICE.stats(gnolls.monster).attack, SOLSTICE.group_xp(gnolls)) == ("3", 600)
    assert (four.monsters[0].monster.name, four.protection, four.trove.coins) == (
        "The special",
        None,
        Coins(3000, 800),
    )
    assert (six.monsters, six.trove) == ((), placed)
    assert (eight.protection.kind, eight.trove.coins) == ("hidden", Coins(5000, 400))
    assert trove_view(eight.trove, SOLSTICE).total == "Worth 900 gp, 270 lb, 900 XP"


def test_case_37_a_full_trove():
    found = trove(4, CASE_37)
    potions, wand = found.magic
    assert found.coins == Coins(3000, 800)
    assert [gem.value for gem in found.gems] == [100, 500, 10, 100, 750]
    assert [jewel.value for jewel in found.jewelry] == [2000]
    assert (potions.type, potions.names) == ("potions", ["Potion of Healing"] * 3)
    assert (wand.type, wand.names, wand.items[0].charges) == ("wand", ["Wand of Fear"], 32)
    assert SOLSTICE.value(found) == 2560 + 2000
    assert SOLSTICE.weight_lb(replace(found, magic=())) == 191
    assert SOLSTICE.magic_xp(found) == 950


def test_case_38_a_first_level_trove():
    found = trove(1, [4, 3, 5, 2, 2])
    assert (found.coins, found.gems, found.magic, SOLSTICE.value(found)) == (Coins(400, 50), (), (), 90)


@pytest.mark.parametrize(
    ("depth", "sp"), [(3, 100), (7, 2000), (8, 5000), (12, 5000), (13, 10_000), (100, 10_000)]
)
def test_case_38_silver_bands(depth, sp):
    assert trove(depth, [1, 6, 6, 10]).coins == Coins(sp)


@pytest.mark.parametrize(("depth", "gp"), [(9, 1000), (10, 2000), (13, 5000)])
def test_case_38_gold_bands(depth, gp):
    assert trove(depth, [1, 1, 1, 6, 10]).coins.gp == gp


@pytest.mark.parametrize(("count", "gems", "jewels"), [(6, 6, 0), (11, 10, 1), (12, 10, 2)])
def test_case_38_counting_gems_on_the_d12(count, gems, jewels):
    found = trove(8, [1, 6, 1, count, *[50] * gems, *[50, 1] * jewels, 10])
    assert (len(found.gems), len(found.jewelry)) == (gems, jewels)


@pytest.mark.parametrize(
    ("depth", "faces", "gp"),
    [
        (1, [8], 10),
        (1, [9], 50),
        (1, [98], 750),
        (1, [99, 84], 1000),
        (1, [100, 85], 5000),
        (15, [1], 50),
        (15, [89], 750),
        (8, [92, 100], 10_000),
        (9, [91, 100, 5], 10_000),
        (9, [91, 100, 100], 100_000),
        (10, [90, 99, 90], 10_000),
        (10, [90, 99, 91], 25_000),
        (10, [90, 99, 98], 50_000),
        (10, [90, 99, 100], 500_000),
    ],
)
def test_cases_39_and_40_gem_values(depth, faces, gp):
    assert using(faces, lambda roller: roll_gem(depth, BOOK, roller)).value == gp


@pytest.mark.parametrize(
    ("depth", "faces", "dice", "count"),
    [
        (1, [74], "d100+1", 1),
        (1, [75, 3], "1d3", 3),
        (1, [97, 4], "1d4", 4),
        (1, [99, 99, 4], "1d4", 4),
        (1, [99, 100, 4], "1d4+1", 5),
        (10, [90, 98, 4], "1d4+1", 5),
        (10, [90, 99, 6], "1d6+1", 7),
    ],
)
def test_case_41_magic_quantity(depth, faces, dice, count):
    assert using(faces, lambda roller: (roll_magic_quantity(depth, BOOK, roller), roller.log[-1].dice)) == (
        count,
        dice,
    )


def test_case_42_magic_types_at_depth_12():
    def find(*faces):
        return using(faces, lambda roller: MagicRoller(12, BOOK, roller).find())

    assert find(89, 25).type == "misc"
    sword = find(95, 1, 1, 1, 1, 4, 1)
    assert (sword.type, sword.items[0].mind.intelligence) == ("sword", 7)
    staff = find(50, 5, 95, 7, 91)
    assert (staff.type, staff.names, staff.items[0].charges) == ("staff", ["Staff of Striking"], 134)
    assert len(find(1, 90, 6, 1, 41).items) == 7


def test_options_change_the_silver_rate_and_value_gems_together():
    book = house_book({"stocking.silver-to-gold": 20, "stocking.gems-alike": True})
    found = trove(1, [4, 6, 1, 3, 70, 2], book)
    assert [gem.value for gem in found.gems] == [500] * 3
    assert RoomText("solstice", book).value(found) == 400 // 20 + 1500


@pytest.mark.parametrize(
    ("name", "faces", "hd", "hp", "detail"),
    [
        ("red dragon", [1, 2, 99, 99], "9", (18,), "young, small, does not talk, awake"),
        ("red dragon", [5, 4, 99, 1], "10", (40,), "adult, does not talk, asleep"),
        ("red dragon", [9, 6, 1, 99, 99], "11", (66,), "very old, very large, talks, awake"),
        ("hydra", [3], "7", (42,), "7 heads of 6 hp"),
        ("centipede", [], "1 hp", (1,), ""),
        ("goblin", [1], "1-1", (1,), ""),
        ("kobold", [3], "1/2", (3,), ""),
    ],
)
def test_monsters_with_odd_hit_dice(name, faces, hd, hp, detail):
    monster = replace(bestiary(BOOK)[name].at_depth(1), number="1", coins="")
    [group] = using(faces, lambda roller: GroupRoller(a_level(), BOOK).groups(monster, roller))
    assert (group.monster.hd, group.hp, group.detail) == (hd, hp, detail)
