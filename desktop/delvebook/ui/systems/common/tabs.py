"""The common layout of a tab of the living sheet, and of a wizard page's lines of text."""

from PySide6.QtWidgets import QFrame, QWidget

from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import Item, card, column, label


def lay_out(tab: QWidget, *items: Item) -> None:
    layout = column(*items)
    layout.setContentsMargins(0, GAP, 0, 0)
    tab.setLayout(layout)


def section(title: str, *items: Item) -> QFrame:
    return card(label(title, "strong"), *items)
