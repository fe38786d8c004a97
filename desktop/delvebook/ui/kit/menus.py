"""Menus, and buttons that drop one down."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QMenu, QWidget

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
