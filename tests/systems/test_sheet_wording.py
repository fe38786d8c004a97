import re
from html import unescape

import pytest

from delvebook.characters.magic import MagicItem
from delvebook.core.records import Records
from delvebook.exports.printouts import Kind
from delvebook.exports.text.sheet_text import sheet_markdown, sheet_text
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.solstice.tables import SPELLS, Spell
from delvebook.ui.characters.sheet_html import SheetHtml
from tests.support.pdfs import printed
from tests.support.records import BOOK, character


def sheet_of(system="solstice", **order):
    return rule_set(system).sheet(character("Ann", system, **order), Records(), BOOK)


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ({"race": "Human", "character_class": "Barbarian"}, "1 more hit point for each level"),
        ({"race": "Kobold"}, "3 hit points for each hit die"),
        ({"character_class": "Cleric", "alignment": "Chaotic", "level": 2}, "A touch deals 1d6+1 damage."),
    ],
)
def test_the_sheet_states_the_rule(order, said):
    assert said in " ".join(sheet_text(sheet_of(**order)).split())


def test_spells_are_measured_in_feet_and_each_reverse_has_its_own_effect():
    spells = BOOK.rows(SPELLS, Spell)
    assert next(spell.range for spell in spells if spell.name == "Sleep") == "240 ft"
    for spell in spells:
        assert not re.search(r"\d (square )?in\b", f"{spell.range} {spell.effect} {spell.reverse_effect}")
        assert bool(spell.reverse) == bool(spell.reverse_effect)


@pytest.mark.parametrize(
    "shown", [sheet_text, sheet_markdown, lambda sheet: unescape(SheetHtml(sheet, 6).html)]
)
def test_a_searcher_s_supplies_are_on_every_form_of_his_sheet(shown):
    supplies = [
        item for item in rule_set("searchers").hero(character("Ann", "searchers")).kit if item.used_up
    ]
    assert supplies
    assert all(f"{item.name} ×{item.count}" in shown(sheet_of("searchers")) for item in supplies)


@pytest.mark.parametrize("system", ["solstice", "gearing"])
def test_a_convention_pack_does_not_say_that_he_carries_what_is_at_home(system):
    rules, odo = rule_set(system), character("Odo", system)
    hero = rules.inventory.add_magic(
        rules.hero(odo), BOOK, MagicItem(name="Orb", apparent="a ball", identified=True)
    )
    [orb] = [each for each in rules.inventory.belongings(hero, BOOK) if each.magic]
    home = next(place for place, label in orb.moves.items() if "home" in label)
    odo = rules.inventory.move(hero, BOOK, orb.key, home).stored_in(odo)
    text = printed(Kind.PACK, odo).pages[0].extract_text()
    assert [line for line in text.split("\n") if "Orb" in line] == ["At home Orb"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_figure_that_can_be_overridden_gives_the_number_that_it_shows(system, book):
    rules = rule_set(system)
    keyed = [each for each in rules.numbers(rules.hero(character("Ann", system)), book) if each.key]
    assert len(keyed) > 5
    assert [each.label for each in keyed if str(each.number) not in each.value] == []
