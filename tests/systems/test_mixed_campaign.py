import re

import pytest

from delvebook.campaign.campaign import read_campaign
from delvebook.characters.character import Character
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.dungeon import DungeonRules
from delvebook.systems.interface import RuleSet
from delvebook.systems.play import PlayRules
from delvebook_resources import MANUAL
from tests.support.batch import batch, batch_json
from tests.support.screens import pdf_text

OWN_WORDS = {
    "solstice": ("FC", "Stoning", "WIS", "Alignment"),
    "searchers": ("MV", "Initiative", "Other feats"),
    "gearing": ("Physique", "Warding", "Oath"),
}


def assert_only_of(system, text):
    for owner, words in OWN_WORDS.items():
        for word in words:
            assert bool(re.search(rf"\b{word}(?![a-z])", text, re.IGNORECASE)) == (owner == system), word


def test_one_campaign_holds_all_three_and_keeps_them_apart(open_window, tmp_path):
    path = tmp_path / "Mixed.delve"
    made = [batch_json("character", "--system", system, "--seed", 5, "--into", path)[0] for system in SYSTEMS]
    assert batch_json("export", path)["characters"] == made

    window = open_window(path)
    for character in window.workspace.records.all(Character):
        window.workspace.select(character.id)
        assert window.editor.name.text() == character.name
        assert batch("export", path, "--only", character.name, "-o", tmp_path / "One.pdf").code == 0
        [page] = pdf_text(tmp_path / "One.pdf")
        assert_only_of(character.system, page)

    assert batch("export", path, "-o", tmp_path / "All.pdf").code == 0
    everything = " ".join(pdf_text(tmp_path / "All.pdf")).casefold()
    assert all(each["name"].casefold() in everything for each in made)


@pytest.mark.parametrize("changed", SYSTEMS)
def test_one_systems_settings_leave_the_others_alone(tmp_path, changed):
    path = tmp_path / "Mixed.delve"
    for system in SYSTEMS:
        batch("character", "--system", system, "--count", 5, "--seed", 1, "--into", path)
    records = read_campaign(path)
    book = Rulebook(HouseRules(settings={option.key: True for option in rule_set(changed).options}))
    others = [each for each in records.all(Character) if each.system != changed]
    assert len(others) == 10
    for character in others:
        rules = rule_set(character.system)
        assert rules.sheet(character, records, book) == rules.sheet(character, records, Rulebook())


@pytest.mark.parametrize("interface", [RuleSet, DungeonRules, PlayRules])
def test_the_page_on_adding_a_rule_set_lists_what_must_be_written(interface):
    page = (MANUAL / "adding-a-rule-set.md").read_text(encoding="utf-8")
    [row] = [line for line in page.splitlines() if f"a `{interface.__name__}` |" in line]
    assert set(re.findall(r"`(\w+)`", row.split("|")[3])) == interface.__abstractmethods__
