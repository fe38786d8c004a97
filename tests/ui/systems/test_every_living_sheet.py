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
from tests.support.dialogs import answering, click, double_click, file_named, find_button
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


def find_magic(window, kind, item, look):
    with answering(filling("Add", Kind=kind, Item=item, It_seems_to_be=look)):
        click(turn_to(window.editor, "Gear"), "Magic item…")


@every_system
@pytest.mark.parametrize("tab", ["Play", "Gear"])
def test_a_double_click_drinks_one_potion_and_not_the_one_that_takes_its_place(window, system, tab):
    add(window, made := character("Ann", system, gear=()))
    find_magic(window, "Potions", "Potion of Growth", "a red potion")
    find_magic(window, "Potions", "Potion of Poison", "a tan potion")
    shown = turn_to(window.editor, tab)
    double_click(find_button(shown, "Use one a red potion" if tab == "Gear" else "a red potion"))
    left = rule_set(system).secrets(on_disk(window).get(Character, made.id), window.workspace.book)
    assert ("Growth" in str(left), "Poison" in str(left)) == (False, True)


@every_system
def test_no_button_uses_up_a_ring(window, system):
    add(window, character("Ann", system, gear=()))
    find_magic(window, "Ring", "Ring of Invisibility", "a plain band")
    names = [each.accessibleName() for each in window.editor.tab.findChildren(QAbstractButton)]
    assert ("More for a plain band" in names, "Use one a plain band" in names) == (True, False)


def test_each_spells_text_is_shown_whole_on_gaining_a_level(window, qtbot):
    add(window, character("Ann", "solstice", race="Human", gold=500, **CASTERS["solstice"]))
    with answering(filling("Gain it", XP_earned=4_000)):
        click(turn_to(window.editor, "Experience"), "Gain XP…")
    spare = []

    def measure(dialog):
        qtbot.wait(1)
        spells = field(dialog, "Spells")
        for place in range(spells.topLevelItemCount()):
            cell = spells.visualRect(index := spells.model().index(place, 2))
            needed = spells.fontMetrics().boundingRect(cell, Qt.TextFlag.TextWordWrap, index.data())
            spare.append((cell.height() - needed.height(), needed.height() > spells.fontMetrics().height()))
        click(dialog, "Done")

    with answering(measure):
        click(window.editor.tab, "Train for 25 gp")
    assert any(wrapped for _, wrapped in spare)
    assert min(room for room, _ in spare) >= 0


def test_a_level_that_the_referee_allows_shows_what_changed(window):
    add(window, character("Ann", "solstice", race="Human", **CASTERS["solstice"]))
    click(levels := turn_to(window.editor, "Experience"), "Train early…")
    shown = []
    with answering(lambda dialog: (shown.append(dialog.windowTitle()), click(dialog, "Done"))):
        click(levels, "The referee allows it")
    assert shown == ["Ann is now Magic User 2"]
