"""What the three rule sets' wizards and living sheets have in common."""

import msgspec
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QWidget,
)

from delvebook.characters.character import Character
from delvebook.systems import SYSTEMS, rule_set
from tests.support.dialogs import answering, click, file_named
from tests.support.records import character
from tests.support.screens import add, field, lines, pdf_text, pick, turn_to
from tests.support.solstice_window import filling
from tests.support.window import on_disk

every_system = pytest.mark.parametrize("system", SYSTEMS)
CASTERS = {"solstice": {"character_class": "Magic User"}, "searchers": {"character_class": "Wizard"}}


def titles(window):
    tabs = window.editor.tabs
    return [tabs.tabText(place) for place in range(tabs.count()) if tabs.isTabVisible(place)]


@every_system
def test_found_magic_is_secret_until_the_referee_identifies_it(window, system):
    add(window, made := character("Ann", system, gear=(), **CASTERS.get(system, {})))
    rules, book = rule_set(system), window.workspace.book

    def saved():
        return on_disk(window).get(Character, made.id)

    def handed_out():
        sheet = rules.sheet(saved(), on_disk(window), book)
        return msgspec.json.encode([rules.players_copy(saved()), sheet, rules.facts(saved(), book)]).decode()

    gear = turn_to(window.editor, "Gear")
    with answering(filling("Add", Kind="Wand", Item="Wand of Fear", It_seems_to_be="an ash wand")):
        click(gear, "Magic item…")
    assert ("an ash wand" in handed_out(), "Fear" in handed_out(), "cone" in handed_out()) == (
        True,
        False,
        False,
    )

    def charges():
        [secret] = rules.secrets(saved(), book)["unidentified"]
        return int(secret["notes"].rpartition("Charges: ")[2].rstrip("."))

    before = charges()
    click(gear, "Use one an ash wand")
    assert charges() == before - 1
    referee = turn_to(window.editor, "Referee")
    assert lines(field(referee, "Unidentified magic"))[0][:2] == ["an ash wand", "Wand of Fear"]
    pick(referee, "Unidentified magic", "an ash wand")
    click(referee, "Identify")
    turn_to(window.editor, "Sheet")
    assert "Wand of Fear" in window.editor.tab.view.toPlainText()
    assert rules.secrets(saved(), book) == {}


@pytest.mark.parametrize("system", ["searchers", "gearing"])
def test_from_a_death_to_the_replacements_pdf_in_three_clicks(window, tmp_path, system):
    add(window, character("Ann", system))
    with answering(lambda dialog: click(dialog, "Replace and export PDF"), file_named(tmp_path / "new.pdf")):
        click(window.editor, "Died…")
    ann, newcomer = on_disk(window).all(Character)
    assert (ann.dead, newcomer.dead) == (True, False)
    assert newcomer.name in pdf_text(tmp_path / "new.pdf")[0]


@pytest.mark.parametrize(("system", "fighter"), [("solstice", "Fighting Man"), ("searchers", "Fighter")])
def test_only_a_caster_has_a_spells_tab(window, system, fighter):
    add(window, character("Ann", system, **CASTERS[system]))
    assert titles(window)[:5] == ["Play", "Gear", "Spells", "Experience", "Details"]
    turn_to(window.editor, "Spells")
    add(window, character("Bea", system, race="Dwarf", character_class=fighter))
    assert ("Spells" in titles(window), window.editor.tabs.currentIndex()) == (False, 0)


@every_system
def test_every_tab_fits_and_names_its_controls(window, system):
    add(window, character("Ann", system, **CASTERS.get(system, {})))
    for title in titles(window):
        for each in turn_to(window.editor, title).findChildren(QWidget):
            if isinstance(each, QAbstractButton) and each.focusPolicy() != Qt.FocusPolicy.NoFocus:
                assert each.text() or each.accessibleName() or not each.isVisible(), title
            elif isinstance(each, QLineEdit | QAbstractSpinBox | QComboBox | QAbstractItemView):
                inner = isinstance(each.parent(), QAbstractSpinBox | QComboBox | QAbstractItemView)
                assert inner or each.accessibleName() or each.window() is not window, title
    click(turn_to(window.editor, "Gear"), "Shop")
    least = window.editor.minimumSizeHint()
    assert (least.width() <= 700, least.height() <= 640) == (True, True)


@every_system
def test_one_who_died_in_a_fight_can_be_replaced_from_his_sheet(window, system, tmp_path):
    add(window, replace(character("Ann", system), dead=True))
    with answering(lambda dialog: click(dialog, "Replace and export PDF"), file_named(tmp_path / "new.pdf")):
        click(window.editor, "Replace…")
    ann, newcomer = on_disk(window).all(Character)
    assert (ann.dead, newcomer.dead, newcomer.system) == (True, False, system)
    assert newcomer.name.split()[0].casefold() in " ".join(pdf_text(tmp_path / "new.pdf")).casefold()
