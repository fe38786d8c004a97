"""A user who clicks and types at random, in whatever window, dialog or menu is in front of him."""

import random
from collections import Counter

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QProgressDialog,
    QSpinBox,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from delvebook.ui.kit.focus import lay_out_now
from delvebook.ui.kit.marked_edit import MarkedEdit
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import file_named
from tests.support.saved_texts import SavedTexts

TEXTS = [
    "",
    "3",
    "12a",
    "2d6",
    "0",
    "-1",
    "Zośka <b>& 王",
    "1. Hall\n2) Crypt\nCold.",
    "1d",
    "Sword",
    "9 9 12 15 2 7",
]
NOT_FOR_HIM = ("Quit", "New campaign", "Open", "Manual", "Text size")
SELECT_ALL = (Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
KEYS = [
    "wet rope",
    "14",
    "quiz",
    [Qt.Key.Key_Home, "-", " ", (Qt.Key.Key_B, Qt.KeyboardModifier.ControlModifier), "k"],
    [SELECT_ALL, "x"],
    [SELECT_ALL, Qt.Key.Key_Backspace],
    [Qt.Key.Key_Backspace] * 3,
    [Qt.Key.Key_Home, Qt.Key.Key_Delete, Qt.Key.Key_Delete],
]
LEFT = Qt.MouseButton.LeftButton


class Walker:
    def __init__(self, window, seed, folder, files_to_open):
        self.window, self.chance, self.trail = window, random.Random(seed), []
        self._folder, self._files = folder, files_to_open
        self._steps_left = self._depth = 0
        self._loop = QEventLoop()
        self.texts = SavedTexts(window.workspace)

    def walk(self, steps):
        self._steps_left = steps
        QTimer.singleShot(0, self._step)
        self._loop.exec()

    def _step(self):
        front = self._front()
        if self._steps_left <= 0 and front is self.window and not self._depth:
            self._loop.quit()
            return
        # Arranged first, since an action may open a dialog and not return until a later step closes it.
        QTimer.singleShot(1, self._step)
        if isinstance(front, QProgressDialog) or (front is self.window and self._depth):
            return
        self._steps_left -= 1
        self._depth += 1
        try:
            self._act(front)
        finally:
            self._depth -= 1

    def _front(self):
        own = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return (
            QApplication.activePopupWidget() or QApplication.activeModalWidget() or (own or [self.window])[-1]
        )

    def _act(self, front):
        # He sees only what is laid out. A tool bar's overflow button that is about to go has an empty menu,
        # and Qt 6.8 waits for ever for that to close.
        lay_out_now()
        chance = self.chance
        stays = (
            chance.random() > (0.02 if isinstance(front, CharacterWizard) else 0.08) and self._steps_left > 0
        )
        if isinstance(front, QFileDialog) and stays:
            self._choose_file(front)
        elif isinstance(front, QMessageBox):
            self.trail.append(front.text())
            self._use(chance.choice(front.buttons()))
        elif isinstance(front, QMenu):
            front.close()
            self._trigger(front.actions())
        elif front is not self.window and (
            not stays or isinstance(front, QPrintDialog) or not isinstance(front, QDialog)
        ):
            self.trail.append(f"close {type(front).__name__}")
            front.close()
        elif front is self.window and chance.random() < 0.2:
            self._use_menus()
        elif front is self.window and chance.random() < 0.1:
            self._use(self.window.session.campaign_list.tree)
        elif widgets := [each for each in front.findChildren(QWidget) if _usable(each, front)]:
            texts = [each for each in widgets if isinstance(each, QLineEdit | QPlainTextEdit | MarkedEdit)]
            luck = chance.random()
            if luck < 0.15 and texts:
                self._type(self._pick(texts))
            else:
                act = self._wheel if luck > 0.95 else self._right_click if luck > 0.9 else self._use
                act(self._pick(widgets))

    def _pick(self, widgets):
        """Each draws its own lot, so one that a background job has yet to enable seldom changes the walk."""
        luck, met = self.chance.random(), Counter()

        def lot(widget):
            met[name := f"{type(widget).__name__} {_name(widget)}"] += 1
            return random.Random(f"{luck} {name} {met[name]}").random()

        return min(widgets, key=lot)

    def _type(self, field):
        """A few runs of typing and deleting, with or without a wait after each."""
        field.setFocus()
        for keys in self.chance.choices(KEYS, k=4):
            self.trail.append(f"type {keys} in {field.accessibleName()}")
            for key in keys:
                if not isValid(field) or not field.isVisible():
                    return
                QTest.keyClick(field, *(key if isinstance(key, tuple) else (key,)))
                self.texts.typed.add(field.text() if isinstance(field, QLineEdit) else field.toPlainText())
            if self.chance.random() < 0.7:
                self.window.save_typing()

    def _wheel(self, widget):
        """Over a widget that does not have the focus, it changes nothing in the campaign."""
        self.trail.append(f"wheel over {type(widget).__name__} {widget.accessibleName()}")
        self.window.save_typing()
        widget.clearFocus()
        before, spot = self.window.workspace.records.rows(), widget.rect().center()
        turn = QPoint(0, self.chance.choice([-120, 120]))
        how = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(
            _surface(widget), QWheelEvent(spot, widget.mapToGlobal(spot), QPoint(), turn, *how)
        )
        assert self.window.workspace.records.rows() == before

    def _right_click(self, widget):
        self.trail.append(f"right-click {type(widget).__name__} {widget.accessibleName()}")
        area = _surface(widget)
        spot = QPoint(area.width() // 2, int(area.height() * self.chance.random() ** 2))
        QTest.mouseClick(area, Qt.MouseButton.RightButton, pos=spot)
        if isValid(area):
            QApplication.sendEvent(
                area, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, area.mapToGlobal(spot))
            )

    def _choose_file(self, dialog):
        saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        path = self._folder / f"Saved {len(self.trail)}" if saving else self.chance.choice(self._files)
        self.trail.append(f"file {path.name}")
        file_named(path)(dialog)

    def _use_menus(self):
        menus = {
            menu.menuAction(): menu for menu in self.window.findChildren(QMenu) + self.window.editor.menus()
        }

        def leaves(actions):
            for action in actions:
                if not action.isEnabled() or action.text().replace("&", "").startswith(NOT_FOR_HIM):
                    continue
                if action in menus:
                    menus[action].aboutToShow.emit()
                    yield from leaves(menus[action].actions())
                else:
                    yield from [action] * (6 if action.text().startswith("Undo") else 1)

        self._trigger(list(leaves(self.window.menuBar().actions())))

    def _trigger(self, actions):
        if usable := [
            each for each in actions if each.isEnabled() and each.isVisible() and not each.isSeparator()
        ]:
            action = self.chance.choice(usable)
            self.trail.append(f"menu {action.text()}")
            action.trigger()

    def _use(self, widget):
        chance, text = self.chance, self.chance.choice(TEXTS)
        name = _name(widget)
        self.trail.append(f"{type(widget.window()).__name__}: {type(widget).__name__} {name} {text!r}")
        if isinstance(widget, QAbstractButton):
            if not name.startswith("Open the sample"):
                QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            widget.insert(text)
            widget.editingFinished.emit()
        elif isinstance(widget, QPlainTextEdit | MarkedEdit):
            widget.insertPlainText(text)
        elif isinstance(widget, QSpinBox):
            widget.setValue(chance.choice([widget.minimum(), widget.value() + 1, 2, 5, 17]))
            widget.editingFinished.emit()
        elif isinstance(widget, QComboBox):
            QTest.keyClick(widget, chance.choice([Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_End]))
        elif isinstance(widget, QTabBar):
            QTest.mouseClick(widget, LEFT, pos=widget.tabRect(chance.randrange(widget.count())).center())
        else:
            self._click_a_row(widget)

    def _click_a_row(self, view):
        area = view.viewport()
        spot = QPoint(
            self.chance.randrange(max(1, area.width())), int(area.height() * self.chance.random() ** 2)
        )
        QTest.mouseClick(area, LEFT, pos=spot)
        if self.chance.random() < 0.2:
            QTest.mouseDClick(area, LEFT, pos=spot)


def _name(widget):
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")


def _surface(widget):
    return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget


def _usable(widget, front):
    kinds = (
        QAbstractButton
        | QLineEdit
        | QPlainTextEdit
        | MarkedEdit
        | QSpinBox
        | QComboBox
        | QTabBar
        | QAbstractItemView
    )
    return (
        isinstance(widget, kinds)
        and widget.isVisible()
        and widget.isEnabled()
        and widget.window() is front
        and not isinstance(widget, QHeaderView)
        and not isinstance(widget.parent(), QAbstractSpinBox)
        and not (isinstance(widget, QLineEdit | QPlainTextEdit | MarkedEdit) and widget.isReadOnly())
        and not (isinstance(widget, QTabBar) and not widget.count())
    )
