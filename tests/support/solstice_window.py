"""Driving the Solstice screens."""

from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QSpinBox, QWidget

from delvebook.characters.character import Character, Entourage
from delvebook.core.records import Change
from delvebook.systems.solstice.plugin import RULES
from delvebook.ui.kit.focus import laid_out
from tests.support.dialogs import click, find_button
from tests.support.solstice import Table


def add(window, someone, name="Ivo"):
    character = RULES.new_character(name, someone)
    window.workspace.add(lambda: Change("Add", [character]))
    return character.id


def adopt(window, primary, followers=(), henchmen=()):
    """Puts an entourage in the window's campaign, and opens it."""
    table = Table()
    ids = table.found(primary, followers, henchmen)
    window.workspace.add(
        lambda: Change("Add", [*table.records.all(Entourage), *table.records.all(Character)])
    )
    return ids


def tab(window, title):
    tabs = window.editor.tabs
    tabs.setCurrentIndex([tabs.tabText(place) for place in range(tabs.count())].index(title))
    QApplication.processEvents()
    page = tabs.currentWidget()
    return page if hasattr(page, "refusal_bar") else laid_out(page.layout())[0]


def cells(rows):
    items = map(rows.topLevelItem, range(rows.topLevelItemCount()))
    return [[item.text(place) for place in range(rows.columnCount())] for item in items]


def pick(rows, text):
    """Chooses the first row whose first cell, or failing that any cell, is the text."""
    found = cells(rows)
    matches = [row for row in found if row[0] == text] or [row for row in found if text in row]
    rows.setCurrentItem(rows.topLevelItem(found.index(matches[0])))


def select(combo, text):
    """As a user does, which also signals `activated`."""
    combo.setCurrentIndex([combo.itemText(place) for place in range(combo.count())].index(text))
    combo.activated.emit(combo.currentIndex())
    combo.textActivated.emit(text)


def filling(verb, *ticks, **values):
    """An answer for a dialog. Fields go by their accessible names, with underscores for spaces."""

    def answer(dialog):
        for text in ticks:
            find_button(dialog, text).click()
        for name, value in values.items():
            [field] = [
                each
                for each in dialog.findChildren(QWidget)
                if each.accessibleName() == name.replace("_", " ")
            ]
            if isinstance(field, QSpinBox):
                field.setValue(value)
            elif isinstance(field, QComboBox):
                field.setCurrentText(value)
            elif isinstance(field, QLineEdit):
                field.setText(value)
        click(dialog, verb)
        assert not dialog.isVisible(), "the dialog did not accept that"

    return answer
