"""The common layout of a tab of the living sheet, and of a wizard page's lines of text."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QToolButton, QWidget

from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import Item, action, card, column, label, row, tool_button


def lay_out(tab: QWidget, *items: Item) -> None:
    layout = column(*items)
    layout.setContentsMargins(0, GAP, 0, 0)
    tab.setLayout(layout)


def section(title: str, *items: Item) -> QFrame:
    return card(label(title, "strong"), *items)


def suggest_button(parent: QWidget, what: str, suggest: Callable[[], object]) -> QToolButton:
    return tool_button(action(parent, f"Suggest {what}", suggest, icon_name="dice-5"))


def captioned(field: QLineEdit, *beside: QWidget) -> QLayout:
    return column(label(field.accessibleName(), "caption"), row((field, 1), *beside, gap=2), gap=2)
