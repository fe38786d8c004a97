"""A user who clicks and types at random, in whatever window, dialog or menu is in front of him."""

import random

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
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
    QWizard,
)

from tests.support.dialogs import file_named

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
NOT_FOR_HIM = ("Quit", "New campaign", "Open", "Manual")
LEFT = Qt.MouseButton.LeftButton


class Walker:
    def __init__(self, window, seed, folder, files_to_open):
        self.window, self.chance, self.trail = window, random.Random(seed), []
        self._folder, self._files = folder, files_to_open
        self._steps_left = self._depth = 0
        self._loop = QEventLoop()

    def walk(self, steps):
        self._steps_left = steps
        QTimer.singleShot(0, self._step)
        self._loop.exec()

    def _step(self):
        try:
            front = self._front()
        except Exception:
            import os
            import traceback

            traceback.print_exc()
            os._exit(1)
        self.n = getattr(self, "n", 0) + 1
        if self.n > 5000:
            import os

            print(
                front,
                self._depth,
                self.trail[-5:],
                [(w, w.isVisible()) for w in QApplication.topLevelWidgets() if isinstance(w, QDialog)],
                flush=True,
            )
            os._exit(1)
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
        chance = self.chance
        stays = chance.random() > (0.02 if isinstance(front, QWizard) else 0.08) and self._steps_left > 0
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
            self._use(chance.choice(widgets))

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
                if action.text().replace("&", "").startswith(NOT_FOR_HIM):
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
        name = widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")
        self.trail.append(f"{type(widget.window()).__name__}: {type(widget).__name__} {name} {text!r}")
        if isinstance(widget, QAbstractButton):
            if not name.startswith("Open the sample"):
                QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            widget.insert(text)
            widget.editingFinished.emit()
        elif isinstance(widget, QPlainTextEdit):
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


def _usable(widget, front):
    kinds = QAbstractButton | QLineEdit | QPlainTextEdit | QSpinBox | QComboBox | QTabBar | QAbstractItemView
    return (
        isinstance(widget, kinds)
        and widget.isVisible()
        and widget.isEnabled()
        and widget.window() is front
        and not isinstance(widget, QHeaderView)
        and not isinstance(widget.parent(), QAbstractSpinBox)
        and not (isinstance(widget, QLineEdit | QPlainTextEdit) and widget.isReadOnly())
        and not (isinstance(widget, QTabBar) and not widget.count())
    )
