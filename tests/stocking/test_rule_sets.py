"""The same steps, stated for each rule set (T23)."""

import pytest
from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.dungeon.monster import Coins, Monster
from delvebook.dungeon.room_list import added
from delvebook.dungeon.trove import Find, Protection, Trove, Valuable
from delvebook.stocking.levels import for_system
from delvebook.stocking.monsters.groups import GroupRoller
from delvebook.stocking.monsters.wandering import rival_party
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.steps import Stocker
from delvebook.views.contents import trove_view
from tests.support.records import BOOK
from tests.support.stocking import a_level, using

OGRE = Monster(name="Ogre", hd="4+1", ac="5", move="9", book_damage="1d6+2")
WAND = Find("wand", (MagicItem(name="Wand", apparent="a stick", xp=500),))
TROVE = Trove(depth=7, coins=Coins(3000, 800), gems=(Valuable("opal", 750),), magic=(WAND,))


@pytest.mark.parametrize(
    ("system", "ogre", "total", "trap"),
    [
        (
            "solstice",
            "HD 4+1, AC 5, move 9, FC 6, damage 1d6+2; hp 11. 400 XP.",
            "Worth 1,850 gp, 190 lb, 2,350 XP",
            "4d6, save vs Poison",
        ),
        (
            "searchers",
            "HD 4, AC 5, move 9, attack +4, damage 4 dice; hp 18. 400 XP.",
            "Worth 1,850 gp, 1,850 XP",
            "7 dice, save",
        ),
        (
            "gearing",
            "HD 4+1, AC 5, move 9, attack +4, damage 1d6+2; hp 11.",
            "Worth 1,850 sp, 1,850 XP",
            "4d6, Physique save",
        ),
    ],
)
def test_figures(system, ogre, total, trap):
    room_text = RoomText(system, BOOK)
    [group] = using(
        [1, 2, 3, 4], lambda roller: GroupRoller(a_level(system=system), BOOK).groups(OGRE, roller)
    )
    assert room_text.group_line(group).text == ogre
    assert trove_view(TROVE, room_text).total == total
    assert room_text.protection_detail(Protection("trapped", "{damage}, {poison}"), 7) == trap


def test_gearing_states_treasure_in_silver_and_gives_xp_only_where_it_is_named():
    room_text = RoomText("gearing", BOOK)
    assert list(map(str, trove_view(TROVE, room_text).valuables)) == [
        "Coins: 1,100 sp",
        "Gems: opal (750 sp)",
    ]
    assert room_text.stats(replace(OGRE, xp="200")).xp == "200"


def test_the_least_searchers_monster_still_has_a_die_and_a_bonus():
    assert RoomText("searchers", BOOK).stats(Monster(name="Kobold", hd="1/2"))[3:5] == ("1", "1 die")


def test_changing_the_rule_set_rolls_nothing_and_changes_back():
    level = a_level(3, special=None)
    rooms = [room for room in Stocker(level, BOOK).stock(added(level, [], 60)) if room.monsters]
    searchers, *restated = for_system(level, rooms, "searchers", BOOK)
    from_the_start = Stocker(searchers, BOOK).stock(added(level, [], 60))
    assert [room.monsters for room in restated] == [room.monsters for room in from_the_start if room.monsters]
    assert restated != rooms
    assert for_system(searchers, restated, "solstice", BOOK) == [level, *rooms]


def test_rivals_in_a_room_are_made_again_by_the_new_rules_unless_locked():
    level = a_level(3)
    party = GroupRoller(level, BOOK).groups(rival_party(3), Roller(1))
    free, locked = (
        replace(room, monsters=party, monsters_locked=room.key == "2") for room in added(level, [], 2)
    )
    _, free, locked = for_system(level, [free, locked], "gearing", BOOK)
    assert [(each.level, each.coins) for each in free.monsters] == [
        (each.level, each.coins) for each in party
    ]
    # Gearing's rules have no movement rate.
    assert all(each.monster.move for each in party)
    assert not any(each.monster.move for each in free.monsters)
    assert [each.monster.name for each in locked.monsters] == [each.monster.name for each in party]
