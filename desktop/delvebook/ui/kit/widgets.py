"""Labels, buttons and layouts in the program's one style. Users' text stays plain text in all of them."""

import re
from collections.abc import Callable
from functools import cached_property
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from delvebook.ui.kit.focus import SingleClicks
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.theme import GAP, font_for
from delvebook.ui.kit.typing import flush_edits

_TERMS = {
    "AC": "Armor class. Lower is better: 9 is no armour.",
    "FC": "Fighting capability. Add it to a d20 and take the sum from 20 to find the AC that is hit.",
    "HD": "Hit dice: how many d6 are rolled for hit points.",
    "HP": "Hit points: how much damage can be taken.",
    "XP": "Experience points.",
    "MV": "Movement rate.",
    "GP": "Gold pieces.",
    "SP": "Silver pieces.",
    "LB": "Pounds of weight.",
    "STR": "Strength.",
    "INT": "Intelligence.",
    "WIS": "Wisdom.",
    "CON": "Constitution.",
    "DEX": "Dexterity.",
    "CHA": "Charisma.",
}
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
Button = TypeVar("Button", bound=QAbstractButton)
STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout, alone or with its stretch factor; or STRETCH, for empty space."""


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is one of `font_for`'s, or `muted`, `error` or `warning`."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setText(text)
    if role:
        made.setProperty("role", role)
        made.setFont(font_for(role))
    return made


class RichLabel(QLabel):
    """Wrapped HTML that takes whatever width it is given.

    Qt's own label would set the whole text five times to suggest a size, and twice whenever asked its height.
    """

    def __init__(self) -> None:
        super().__init__()
        self._heights: dict[int, int] = {}
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)

    def setText(self, text: str) -> None:
        if text != self.text():
            self._heights.clear()
            super().setText(text)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._heights.clear()
        super().changeEvent(event)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def heightForWidth(self, width: int) -> int:
        if width <= (least := self.minimumSizeHint()).width():
            # Asked only for a size to suggest, and the text would be set a word to a line.
            return least.height()
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]


class TextPanel(QFrame):
    """Holds wrapped text, in whatever width it is given. Qt would set it all, only to suggest a size."""

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() if self.hasHeightForWidth() else super().sizeHint()


def title_field(name: str) -> QLineEdit:
    """An editor's title, which is typed over to rename it."""
    made = QLineEdit()
    made.setProperty("role", "title")
    made.setFont(font_for("title"))
    made.setAccessibleName(name)
    made.setPlaceholderText(name)
    return made


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it is always given HTML."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def caption(text: str) -> str:
    """Users' text for a menu, tab or button, where a lone & would be taken for a shortcut."""
    return text.replace("&", "&&")


def after_typing(act: Callable[[], object]) -> Callable[[], None]:
    """A slot that first saves what is being typed, and drops the signal's arguments."""

    def slot() -> None:
        flush_edits()
        act()

    return slot


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Button(QPushButton):
    """A button that Enter presses while it has the focus. Qt would press the dialog's default one."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def button(
    text: str, clicked: Callable[[], object], icon_name: str = "", *, primary: bool = False
) -> QPushButton:
    made = _Button(text)
    made.setAutoDefault(False)
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if primary else "text"))
    if primary:
        made.setProperty("role", "primary")
    made.clicked.connect(after_typing(clicked))
    return _guarded(made)


def action(
    parent: QWidget,
    text: str,
    triggered: Callable[[], object],
    shortcut: str | QKeySequence.StandardKey = "",
    icon_name: str = "",
) -> QAction:
    """Its shortcut works while `parent` is visible."""
    made = QAction(text, parent)
    if shortcut:
        made.setShortcuts(
            [QKeySequence(shortcut)] if isinstance(shortcut, str) else QKeySequence.keyBindings(shortcut)
        )
        made.setToolTip(
            f"{made.toolTip()} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})"
        )
    if icon_name:
        made.setIcon(icon(icon_name))
    made.triggered.connect(after_typing(triggered))
    parent.addAction(made)
    return made


def tool_button(default_action: QAction) -> QToolButton:
    made = QToolButton()
    made.setAutoRaise(True)
    made.setDefaultAction(default_action)
    made.setAccessibleName(default_action.iconText())
    return _guarded(made)


def _guarded(made: Button) -> Button:
    """If it removes a thing, a double click would take the next thing too."""
    if made.icon().name() in ("trash", "x"):
        SingleClicks(made)
    return made


def row(*items: Item, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margin, gap)


def column(*items: Item, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin, gap)


def _filled(layout: QBoxLayout, items: tuple[Item, ...], margin: int, gap: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, stretch)
        else:
            layout.addLayout(item, stretch)
    return layout


def with_buttons(text: QWidget | QLayout, *buttons: QWidget) -> QWidget:
    """Some text, with what can be done to it at its top right."""
    layout = row((text, 1), *buttons, gap=0)
    for each in buttons:
        layout.setAlignment(each, Qt.AlignmentFlag.AlignTop)
    made = TextPanel() if isinstance(text, QLayout) else QWidget()
    made.setLayout(layout)
    return made


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def card(*items: Item) -> QFrame:
    made = QFrame()
    made.setProperty("role", "card")
    made.setLayout(column(*items, margin=12))
    return made


def bar_before_painting(area: QAbstractScrollArea) -> None:
    """Has its scroll bar come or go with the layouts. Qt would first paint it all without."""
    area.verticalScrollBar().rangeChanged.connect(lambda: area.viewport().updateGeometry())


class _Scrolling(QScrollArea):
    """Takes its content in once it has a size. Qt would lay it all out twice before that, to no purpose."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setViewport(viewport := QWidget())
        self.setWidget(QWidget())
        content.setParent(viewport)
        bar_before_painting(self)

    def widget(self) -> QWidget:
        return self._content

    @cached_property
    def _first_hint(self) -> QSize:
        return self._content.sizeHint().boundedTo(QSize(36, 24) * self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self._first_hint

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setWidget(self._content)
        self._content.setAutoFillBackground(not self._content.property("role"))
        super().resizeEvent(event)


def scrolling(content: QWidget, name: str = "", *, sideways: bool = True) -> QScrollArea:
    made = _Scrolling(content)
    made.setAccessibleName(name)
    if not sideways:
        made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    fields: list[QAbstractScrollArea] = list(content.findChildren(QAbstractScrollArea))
    if any(each.sizePolicy().verticalPolicy() == QSizePolicy.Policy.Fixed for each in fields):
        # A text field's height follows its width a step late, so the bar could come and go without end.
        # It keeps its room instead, and the style sheet leaves it blank while there is nothing to scroll.
        made.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    return made


class MessageLabel(QLabel):
    """An error or warning beside the field that it concerns. It takes no room while it is empty."""

    def __init__(self, role: str = "error") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("role", role)
        self.hide()

    def say(self, message: str) -> None:
        self.setText(message)
        self.setVisible(bool(message))


def small_button(name: str, icon_name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setAutoRaise(True)
    made.setIcon(icon(icon_name))
    made.setToolTip(name)
    made.setAccessibleName(name)
    made.clicked.connect(after_typing(clicked))
    return _guarded(made)


def show_icon(shown_in: QAbstractButton | QAction, name: str, colour: str) -> None:
    """Qt would lay out the window again, even for the icon that it has already."""
    if shown_in.icon().cacheKey() != (wanted := icon(name, colour)).cacheKey():
        shown_in.setIcon(wanted)


class Gauge(QProgressBar):
    """A thin bar with no words."""

    def __init__(self, name: str, height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTextVisible(False)
        self.setFixedHeight(height)

    def show_share(self, part: int, whole: int) -> None:
        # Qt would paint the whole window at once, while the rest of it is still being filled in.
        self.setUpdatesEnabled(False)
        self.setRange(0, max(1, whole))
        self.setValue(max(0, min(part, self.maximum())))
        self.setUpdatesEnabled(True)


def explain(label: str) -> str:
    """What the abbreviations in a label mean, or nothing if it has none."""
    return "\n".join(
        f"{word}: {_TERMS[word.upper()]}" for word in re.findall(r"\w+", label) if word.upper() in _TERMS
    )
