"""U3: a bow needs both hands, so there is no shield while it is in use."""

from delvebook.systems.searchers import numbers
from delvebook.systems.searchers.plugin import RULES
from tests.support.records import BOOK, character


def test_a_bow_can_be_wielded_and_slings_the_shield_until_it_is_dropped():
    hero, inventory = RULES.hero(character(gear=("Sword", "Bow", "Shield"))), RULES.inventory
    [bow] = [each for each in inventory.belongings(hero, BOOK) if each.name == "Bow"]
    archer = inventory.move(hero, BOOK, bow.key, bow.quick_move[0])
    assert archer.in_hand.name == "Bow"
    assert numbers.armour_class(archer, BOOK).total == numbers.armour_class(hero, BOOK).total + 1
    assert inventory.remove(archer, 0, 1).shield_up
