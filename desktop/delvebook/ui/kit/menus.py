"""Menus, and buttons that drop one down."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from delvebook.ui.kit.widgets import button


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
    made.setStyleSheet(
        "QPushButton { padding-right: 20px; }"
        "QPushButton::menu-indicator { subcontrol-position: right; left: -4px; }"
    )
    return made
