"""Using the rule sets' screens as a user would."""

import pdfplumber
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionViewItem, QWidget

from delvebook.characters.character import Character
from delvebook.core.records import Change
from delvebook.systems import SYSTEMS, rule_set
from delvebook.ui.characters.gear_rows import GearRow
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import answering, click, file_named
from tests.support.window import choose, on_disk


def field(parent, name):
    [found] = [
        w for w in parent.findChildren(QWidget) if w.accessibleName() == name and w.isVisibleTo(parent)
    ]
    return found


def lines(view):
    model = view.model()
    return [
        [model.index(row, col).data() for col in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def pick(parent, list_name, text, column=0):
    """Click the row of a list that begins with `text`."""
    view = field(parent, list_name)
    row = next(row for row, cells in enumerate(lines(view)) if cells[column].startswith(text))
    view.scrollTo(index := view.model().index(row, column))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())


def tick(view, row, column):
    view.scrollTo(index := view.model().index(row, column))
    option = QStyleOptionViewItem()
    option.initFrom(view)
    option.rect, option.features = (
        view.visualRect(index),
        QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator,
    )
    box = view.style().subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, option, view)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=box.center())


def turn_to(owner, title):
    tabs = owner.tabs
    tabs.setCurrentIndex([tabs.tabText(place) for place in range(tabs.count())].index(title))
    QTest.qWait(1)
    return tabs.currentWidget()


def open_wizard(window, system):
    choose(window, "Characters", SYSTEMS[system].name.replace("&", ""), "New character")
    return window.findChild(CharacterWizard)


def after_adventure(window, system, *answers):
    with answering(*answers):
        choose(window, "Characters", SYSTEMS[system].name.replace("&", ""), "After the adventure")


def filled(button, **values):
    """An answer that fills the fields of a small dialog, by name, and presses a button."""

    def answer(dialog):
        for name, value in values.items():
            widget = field(dialog, name.replace("_", " "))
            widget.setValue(value) if isinstance(value, int) else widget.setText(value)
        click(dialog, button)

    return answer


def add(window, *records):
    window.workspace.add(lambda: Change("Add", records))


def saved_heroes(window):
    return [rule_set(each.system).hero(each) for each in on_disk(window).all(Character)]


def pdf_text(path):
    with pdfplumber.open(path) as pdf:
        return [" ".join(page.extract_text(use_text_flow=True).split()) for page in pdf.pages]


def exported(window, path):
    with answering(lambda dialog: click(dialog, "Export PDF…"), file_named(path)):
        choose(window, "File", "Export")
    return pdf_text(path)


def gear_action(window, name, text):
    """Chooses from the menu on the row of gear whose name begins so."""
    tab = turn_to(window.editor, "Gear")
    row = next(
        each for each in tab.findChildren(GearRow) if each.isVisible() and each.line.name.startswith(name)
    )
    row.more.click()
    menu = QApplication.activePopupWidget()
    [action] = [each for each in menu.actions() if each.text() == text]
    menu.hide()
    action.trigger()


def sheet_text(window):
    turn_to(window.editor, "Sheet")
    return window.editor.tab.view.toPlainText()
