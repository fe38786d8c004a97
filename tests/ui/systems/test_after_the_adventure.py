"""What the three rule sets' after-adventure screens have in common."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from delvebook.characters.adventure import in_progress
from delvebook.characters.character import Character
from delvebook.core.dice import Roller
from delvebook.core.records import Change
from delvebook.core.rulebook import Rulebook
from delvebook.play.delve import Delve
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.requests import CharacterRequest
from tests.support.dialogs import click, find_button
from tests.support.screens import add, after_adventure, field, pick, saved_heroes
from tests.support.solstice import hero
from tests.support.solstice_window import adopt, filling, select
from tests.support.window import choose, on_disk

BOOK = Rulebook()
every_system = pytest.mark.parametrize("system", SYSTEMS)


def add_pair(window, system):
    fighter = {"character_class": "Fighting Man"} if system == "solstice" else {}
    orders = [CharacterRequest(name=name, gold=0, **fighter) for name in ("Ann", "Bea")]
    add(window, *[rule_set(system).make(order, BOOK, Roller(1)) for order in orders])


def facts(window):
    return [rule_set(each.system).facts(each, BOOK) for each in on_disk(window).all(Character)]


@every_system
def test_what_is_typed_is_on_disk_at_once_and_comes_back_on_undo(window, system):
    add_pair(window, system)

    def begin(dialog):
        dialog.name.setText("The Warrens")
        list(dialog.party.items.values())[1].setCheckState(0, Qt.CheckState.Unchecked)
        click(dialog, "Treasure…")
        kept = in_progress(on_disk(window), type(dialog.adventure)())
        assert (kept.name, len(kept.party), kept.haul.in_silver) == ("The Warrens", 1, 500)
        dialog.reject()

    def showing(name, button):
        def look(dialog):
            assert dialog.name.text() == name
            click(dialog, button)

        return look

    after_adventure(window, system, begin, filling("Add", Silver=500))
    after_adventure(window, system, showing("The Warrens", "Apply"))
    assert [each.funds for each in saved_heroes(window)] == [500 if system == "gearing" else 50, 0]
    after_adventure(window, system, showing("", "Close"))
    choose(window, "Edit", "Undo")
    after_adventure(window, system, showing("The Warrens", "Close"))


@every_system
def test_a_gem_is_kept_as_part_of_a_share(window, system):
    add_pair(window, system)
    coin = "Silver" if system == "gearing" else "Gold, or its value"

    def share_out(dialog):
        click(dialog, "Treasure…")
        pick(dialog, "Haul", "Ruby")
        select(field(dialog, "Goes to"), "Bea, as part of a share")
        assert "Bea cannot keep the Ruby" in dialog.message_label.text()
        assert not find_button(dialog, "Apply").isEnabled()
        click(dialog, "Treasure…")
        assert "kept by Bea" in dialog.preview.toPlainText()
        click(dialog, "Apply")

    ruby, coins = filling("Add", What="Ruby", It_is="A gem", **{coin: 100}), filling("Add", **{coin: 500})
    after_adventure(window, system, share_out, ruby, coins)
    ann, bea = facts(window)
    assert tuple(each.funds for each in saved_heroes(window)) == (300, 200)
    assert ann["classes"] == bea["classes"]
    assert bea["gear"][-1].startswith("Ruby")


def test_the_party_in_play_is_ticked_and_its_slain_are_marked_dead(window):
    *_, follower, _ = adopt(window, hero(), followers=[hero(), hero()])
    entourage = window.workspace.selected_id
    slain = rule_set("solstice").new_character("Cal", replace(hero(), wounds=50))
    window.workspace.edit(lambda: Change("Set out", [slain, Delve(party=(follower, slain.id))]))
    window.workspace.select(entourage)

    def look(dialog):
        assert [(each.id, each.died) for each in dialog.party.party] == [(follower, False), (slain.id, True)]
        dialog.party.items[slain.id].setCheckState(1, Qt.CheckState.Unchecked)
        dialog.revise()
        assert "Cal has wounds enough to be dead" in dialog.preview.toPlainText()
        dialog.reject()

    after_adventure(window, "solstice", look)
