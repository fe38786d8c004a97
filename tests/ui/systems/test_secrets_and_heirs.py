import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from delvebook.characters.character import Character
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Figure
from delvebook.systems.solstice.plugin import RULES
from tests.support.dialogs import answering, click, file_named
from tests.support.play import changed, solstice
from tests.support.records import character
from tests.support.screens import add, turn_to
from tests.support.solstice import hero
from tests.support.solstice_window import adopt
from tests.support.window import on_disk


@pytest.mark.parametrize("system", ["solstice", "searchers", "gearing"])
def test_a_replacement_keeps_the_player(window, tmp_path, system):
    add(window, replace(character("Ann", system), player="Robin"))
    with answering(lambda dialog: click(dialog, "Replace and export PDF"), file_named(tmp_path / "new.pdf")):
        click(window.editor, "Died…")
    assert [(each.dead, each.player) for each in on_disk(window).all(Character)] == [
        (True, "Robin"),
        (False, "Robin"),
    ]


def test_a_roll_from_the_sheet_keeps_a_sword_s_secret_until_the_referee_asks(window):
    [sword] = RULES.hero(owner := solstice()).items
    add(window, changed(owner, items=(replace(sword, magic=MagicItem(name="Sword +1", bonus=1)),)))
    seen = []

    def roll(dialog):
        dialog.roll.click()
        seen.append(dialog.working.text())
        next(box for box in dialog.findChildren(QCheckBox) if "referee" in box.text()).click()
        seen.append(dialog.working.text())
        dialog.accept()

    with answering(roll):
        window.editor.tab.roll_figure(Figure("Sword", "", key="hit:1:melee"))
    assert ["magic +1" in each for each in seen] == [False, True]


@pytest.mark.parametrize("system", ["solstice", "searchers", "gearing"])
def test_the_referee_tab_is_left_when_someone_else_is_chosen(window, system):
    add(window, ann := character("Ann", system))
    add(window, bob := character("Bob", system))
    tabs = window.editor.tabs
    for opened, other, shown in (("Referee", ann, "Play"), ("Gear", bob, "Gear")):
        turn_to(window.editor, opened)
        window.workspace.select(other.id)
        assert tabs.tabText(tabs.currentIndex()) == shown


def test_an_entourage_does_not_open_on_its_referee_tab(window):
    adopt(window, hero())
    tabs, entourage_id = window.editor.tabs, window.editor.record_id
    turn_to(window.editor, "Referee")
    assert tabs.tabText(tabs.currentIndex()) == "Referee"
    add(window, character("Bob", "solstice"))
    window.workspace.select(entourage_id)
    assert tabs.tabText(tabs.currentIndex()) == "Members"
