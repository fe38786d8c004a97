"""Menus, and buttons that drop one down."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QMenu, QToolButton, QWidget

from delvebook.ui.kit.widgets import button

# Not the standard key, which on Linux includes Ctrl+D. A Mac's Delete key is Backspace.
DELETE_KEYS = ("Del", "Backspace")


def menu_of(parent: QWidget, title: str, *entries: QAction | QMenu | None) -> QMenu:
    """None is a separator."""
    menu = QMenu(title, parent)
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        else:
            menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)
    return menu


def menu_button(text: str, icon_name: str, menu: QMenu) -> QWidget:
    made = button(text, lambda: None, icon_name)
    made.setMenu(menu)
    made.setProperty("role", "menu")
    return made


def drop_down(from_button: QToolButton, menu: QMenu | None = None) -> None:
    """Makes a click on a small button open the menu, or one of its own actions. It shows no arrow."""
    if menu:
        from_button.setMenu(menu)
    from_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    from_button.setProperty("role", "menu")


def offer_menu_on_rows(view: QAbstractItemView, menu_for: Callable[[QModelIndex], QMenu | None]) -> None:
    """Gives a view a context menu that acts on the row that was clicked, and none beside its rows."""

    def offer(point: QPoint) -> None:
        index = view.indexAt(point)
        if not index.isValid():
            return
        if index.flags() & Qt.ItemFlag.ItemIsSelectable and not view.selectionModel().isSelected(index):
            view.setCurrentIndex(index)
        if menu := menu_for(index):
            menu.popup(view.viewport().mapToGlobal(point))

    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(offer)


def bind_keys(widget: QWidget, command: QAction, *keys: str | QKeySequence.StandardKey) -> QAction:
    """Makes the keys trigger the action, but only while the focus is in that widget.

    Not as the action's own shortcut: a macOS menu takes that from anywhere in the window.
    """
    shortcut = QShortcut(widget)
    shortcut.setKeys(
        [
            each
            for key in keys
            for each in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
        ]
    )
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.activated.connect(command.trigger)
    shortcut.setEnabled(command.isEnabled())
    command.enabledChanged.connect(lambda enabled: shortcut.setEnabled(enabled))
    shown = shortcut.key().toString(QKeySequence.SequenceFormat.NativeText)
    command.setIconText(command.iconText())
    command.setToolTip(f"{command.toolTip()} ({shown})")
    if sys.platform != "darwin":
        command.setText(f"{command.text()}\t{shown}")
    return command
