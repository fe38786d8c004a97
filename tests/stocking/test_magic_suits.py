from delvebook.core.dice import Roller
from delvebook.stocking.treasure.magic import MagicRoller, item_rows
from delvebook.systems.solstice import combat, gear, magic
from tests.support.solstice import BOOK, hero, profile


def test_every_magic_suit_can_be_worn():
    """T20's five suits have AC 7 to 3, and +1 makes each one better."""
    [row] = [row for row in item_rows("armor", BOOK) if row.name == "Armor +1"]
    worn_as = set()
    for seed in range(60):
        [suit] = MagicRoller(1, BOOK, Roller(seed)).find("armor", row).items
        wearer = gear.put(gear.receive(hero(), magic.item_from(suit, BOOK)), BOOK, 1, "worn")
        worn_as.add(combat.armour_class(profile(magic.identify(wearer, 1))).total)
    assert worn_as == {6, 5, 4, 3, 2}
