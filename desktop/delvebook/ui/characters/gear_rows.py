"""A character's belongings by hand, worn, pack and home, each with its actions on its row."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QToolButton, QWidget

from delvebook.characters.inventory import Group
from delvebook.ui.kit.focus import SingleClicks, drop_focus
from delvebook.ui.kit.row_list import paint_line
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.widgets import (
    STRETCH,
    caption,
    column,
    label,
    panel,
    row,
    scrolling,
    small_button,
    tooltip,
)
from delvebook.ui.play.widgets import Grid

_TITLES: dict[Group, str] = {"hand": "In hand", "worn": "Worn", "pack": "In the pack", "home": "At home"}
Action = tuple[str, Callable[[], object]]


class GearLine(NamedTuple):
    group: Group
    name: str
    notes: str
    bulk: str
    quick: Action | None
    """The action that has a button of its own."""
    actions: Sequence[Action]
    working: str = ""


class _Words(QWidget):
    """A name, and as much of its notes as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.texts = ("", "")

    def paintEvent(self, event: QPaintEvent) -> None:
        name, notes = self.texts
        with QPainter(self) as painter:
            paint_line(painter, self.rect(), name, "", colours().text)
            rest = self.rect().adjusted(self.fontMetrics().horizontalAdvance(name) + 10, 0, 0, 0)
            paint_line(painter, rest, notes, "caption", colours().muted)


class GearRow(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.line: GearLine | None = None
        self._words, self._bulk, self.quick = _Words(), label(role="muted"), QToolButton()
        self.quick.setAutoRaise(True)
        self.quick.setFixedWidth(self.fontMetrics().horizontalAdvance("Leave home"))
        self.quick.clicked.connect(lambda: self.line and self.line.quick and self.line.quick[1]())
        SingleClicks(self.quick)
        self.more = small_button("More", "dots", self._offer_menu)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_menu)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = row((self._words, 1), self._bulk, self.quick, self.more, gap=4)
        layout.setContentsMargins(8, 0, 2, 0)
        self.setLayout(layout)

    def show_line(self, line: GearLine) -> None:
        old, self.line = self.line, line
        verb = line.quick[0] if line.quick else ""
        if old and (*old[:4], old.working) == (*line[:4], line.working) and verb == self.quick.text():
            return
        drop_focus(self.quick)
        self._words.texts = line.name, line.notes
        self._words.setToolTip(tooltip(f"{line.name}\n{line.working or line.notes}".strip()))
        self._words.update()
        self._bulk.setText(line.bulk)
        self.setAccessibleName(line.name)
        self.quick.setText(verb)
        self.quick.setAccessibleName(f"{verb} {line.name}")
        self.quick.setEnabled(bool(verb))
        self.more.setAccessibleName(f"More for {line.name}")

    def _offer_menu(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, act in self.line.actions if self.line else ():
            menu.addAction(caption(text), act)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))


class GearRows(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._groups = {group: Grid(title, GearRow, 999) for group, title in _TITLES.items()}
        area = scrolling(panel(column(*self._groups.values(), STRETCH)))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(area))

    def show_lines(self, lines: Sequence[GearLine]) -> None:
        for group, grid in self._groups.items():
            own = [line for line in lines if line.group == group]
            for cell, line in zip(grid.cells(len(own)), own, strict=True):
                cell.show_line(line)
