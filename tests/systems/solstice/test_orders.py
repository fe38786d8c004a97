import pytest

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice.gear import cautions
from delvebook.systems.solstice.making.orders import made_to_order
from delvebook.systems.solstice.pages import blocks
from tests.support.batch import batch_json
from tests.support.solstice import BOOK, FM, MU, hero, profile


def test_a_class_that_is_asked_for_by_name_is_held_to_its_cap():
    with pytest.raises(Refusal, match="An Elf stops at Fighting Man 4"):
        made_to_order(CharacterRequest(race="Elf", character_class=FM, level=5), BOOK, Roller(1))
    for named in (MU, f"{FM}/{MU}", None):
        _, elf = made_to_order(CharacterRequest(race="Elf", character_class=named, level=5), BOOK, Roller(1))
        assert elf.race_and_class == "Elf Fighting Man 4 / Magic User 5"


def test_gear_goes_by_its_1974_names_and_those_in_the_pack():
    typed = ("Quiver of 20 Arrows", "6 Torches", "12 Iron Spikes", "Vial of Holy Water", "Grappling Hook")
    _, made = made_to_order(CharacterRequest(gear=typed), BOOK, Roller(1))
    assert [item.counted_name for item in made.items] == [
        "Quiver",
        "Arrows ×20",
        "Torches ×6",
        "Iron Spikes ×12",
        "Holy Water",
        "Grappling Hook",
    ]


def test_a_shield_that_is_stowed_for_both_hands_is_warned_of():
    assert cautions(profile(hero(gear=["Sword", "Shield"]))) == []
    [warning] = cautions(profile(hero(gear=["Two Handed Sword", "Shield"])))
    assert "the shield is stowed" in warning


def test_negative_pips_are_put_in_words():
    [shown] = [
        each
        for each in blocks.combat_figures(profile(hero("Human", MU, level=20))).figures
        if each.label == "Hit dice"
    ]
    assert (shown.value, shown.note) == ("12", "minus 3 hp")


def test_a_1974_name_may_hold_a_comma():
    typed = "Rope, 50 feet,Wine,Sword,Iron Rations, 1 week,Leather Armour,Adventurer’s Pack"
    [made] = batch_json("character", "--class", FM, "--gear", typed)
    assert set(made["gear"]) == {
        "50 ft Rope",
        "Quart of Wine",
        "Sword",
        "Iron Rations",
        "Leather",
        "Adventurer's Pack",
    }
