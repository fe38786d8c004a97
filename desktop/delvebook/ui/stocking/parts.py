"""Small pieces that the workbench's screens share."""

import re
from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QFormLayout,
    QLabel,
    QLayout,
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from delvebook.stocking.phrasing import Line
from delvebook.systems import SYSTEMS
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.kit.glossary import explain
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import Item, button, label, tooltip

_AMOUNT = re.compile(r"(\d(?= (?:[sg]p|XP|lb|ft))|\b(?:hp|HD|AC|FC)(?= \d)) ")
_TERM = re.compile(r"\b(?:HD|AC|FC|XP|INT|hp)\b")
SYSTEM_NAMES = {system.id: f"{system.name} ({system.author})" for system in SYSTEMS.values()}


def lines_label(lines: Iterable[Line] = ()) -> QLabel:
    made = label(wrap=True)
    made.setTextFormat(Qt.TextFormat.RichText)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    # One long word must not widen the whole editor.
    made.setMinimumWidth(1)
    show_lines(made, lines)
    return made


def show_lines(shown_in: QLabel, lines: Iterable[Line]) -> None:
    def html(line: Line) -> str:
        text = _AMOUNT.sub(r"\1&nbsp;", escape(line.text))
        lead = f"<b>{escape(line.lead)}{':' if line.text else ''}</b> " if line.lead else ""
        return f"<p style='margin: 0 0 2px 0'>{lead}{text}</p>".replace("\n", "<br>")

    lines = list(lines)
    shown_in.setText("".join(map(html, lines)))
    terms = dict.fromkeys(word for line in lines for word in _TERM.findall(line.text))
    shown_in.setToolTip(tooltip(explain(" ".join(terms))))


def small_button(name: str, icon_name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setAutoRaise(True)
    made.setIcon(icon(icon_name))
    made.setToolTip(name)
    made.setAccessibleName(name)
    made.clicked.connect(lambda: clicked())
    return made


def lock_button(name: str, clicked: Callable[[], object], locked: bool = False) -> QToolButton:
    made = small_button(name, "lock-open", clicked)
    made.setCheckable(True)
    show_lock(made, locked)
    return made


def show_lock(shown_in: QToolButton | QAction, locked: bool) -> None:
    shown_in.setChecked(locked)
    shown_in.setIcon(icon("lock", "accent") if locked else icon("lock-open", "muted"))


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


def refill(layout: QLayout, widgets: Iterable[QWidget]) -> None:
    while item := layout.takeAt(0):
        if old := item.widget():
            old.hide()
            old.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)
        widget.show()
    if holder := layout.parentWidget():
        tab_as_laid_out(holder)


def tab_as_laid_out(holder: QWidget) -> None:
    """Qt puts a widget that is added late at the end of the window's tab order."""
    for before, after in pairwise(_tab_stops(holder.layout())):
        QWidget.setTabOrder(before, after)


def _tab_stops(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        widget = item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        else:
            yield from _tab_stops(widget.layout() if widget else item.layout())


class GrowingText(QPlainTextEdit):
    """As tall as its text, up to a point."""

    def __init__(self, name: str, placeholder: str = "", least_lines: int = 2) -> None:
        super().__init__()
        self._least_lines = least_lines
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        # A plain text document measures its height in lines.
        lines = min(max(self._least_lines, round(self.document().size().height())), 12)
        edges = 2 * (round(self.document().documentMargin()) + self.frameWidth()) + 2
        return QSize(200, lines * self.fontMetrics().lineSpacing() + edges)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    made = QFormLayout()
    made.setHorizontalSpacing(GAP + 4)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        made.addRow(name, field)
        if caption := made.labelForField(field):
            caption.setToolTip(explain(name))
    return made


def ask(
    parent: QWidget,
    title: str,
    verb: str,
    *body: Item,
    take: Callable[[], object] = lambda: None,
    width: int = 460,
) -> bool:
    """The dialog stays open, saying why, for as long as `take` refuses what is in it."""

    def confirm() -> bool:
        take()
        return True

    def select_number() -> None:
        # So that typing replaces it, as it does when Tab arrives there.
        if isinstance(field := next(_tab_stops(dialog.layout())), QAbstractSpinBox):
            field.setFocus()
            field.selectAll()

    dialog = FormDialog(parent, title)
    QTimer.singleShot(0, dialog, select_number)
    dialog.setMinimumWidth(width)
    return dialog.ask(verb, confirm, *body)
