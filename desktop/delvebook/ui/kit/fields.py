"""Input fields that have a name for screen readers, and are filled without signalling."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QStyleOptionComboBox,
    QWidget,
)

from delvebook.core.limits import Limit
from delvebook.ui.kit.theme import colours
from delvebook.ui.kit.typing import PendingSave
from delvebook.ui.kit.widgets import caption, is_enter

_NUMBER_PAUSE_MS = 800
_ARROW_AND_PADDING = 36


if TYPE_CHECKING:
    _Field = QWidget
    _SpinBox = QAbstractSpinBox
else:
    # PySide allows a class only one base of Qt's.
    _Field = _SpinBox = object


class _Wheelless(_Field):
    """Lets the wheel scroll the page, where Qt's own field would change its value."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Outlined(_SpinBox):
    """As a text field is. Fusion's line is lost on a dark ground, and a style sheet's costs the arrows."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFrame():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(colours().accent if self.hasFocus() else colours().line))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2)


class NumberField(_Wheelless, _Outlined, QSpinBox):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pending = PendingSave(self, self._take_typed)
        self.lineEdit().textEdited.connect(lambda: self._pending.start(_NUMBER_PAUSE_MS))

    def _take_typed(self) -> None:
        """Without keyboard tracking, Qt would wait for Enter."""
        if not self.keyboardTracking() and self.hasAcceptableInput():
            self.interpretText()


class DecimalField(_Wheelless, _Outlined, QDoubleSpinBox):
    """A `NumberField` for fractions."""


class ChoiceField(_Wheelless, QComboBox):
    """A drop-down list."""


class SearchField(QLineEdit):
    """A box that narrows a list. Enter gives `returnPressed`, and never presses a dialog's default button."""

    def __init__(self, name: str, placeholder: str = "Search") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setClearButtonEnabled(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if is_enter(event):
            event.accept()


def text_field(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setCursorPosition(0)
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder)
    return made


def number_field(name: str, least: int, most: int, suffix: str = "", value: int = 0) -> QSpinBox:
    made = NumberField()
    made.setAccessibleName(name)
    made.setRange(least, most)
    made.setSuffix(suffix)
    made.setValue(value)
    return made


def limit_field(name: str, limit: Limit, value: int = 0) -> QSpinBox:
    return number_field(name, limit.low, limit.high, value=value)


def choice_field(name: str, choices: Sequence[str] | Mapping[str, str] = (), chosen: str = "") -> QComboBox:
    """A mapping gives the text for each value, and `chosen` and `currentData` are then values."""
    made = ChoiceField()
    made.setAccessibleName(name)
    if isinstance(choices, Mapping):
        for value, text in choices.items():
            made.addItem(text, value)
        chosen = choices.get(chosen, "")
    else:
        made.addItems(choices)
    made.setCurrentText(chosen)
    return made


def tick_box(text: str, toggled: Callable[[], object] = lambda: None, *, ticked: bool = False) -> QCheckBox:
    made = QCheckBox(caption(text))
    made.setChecked(ticked)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    made.toggled.connect(lambda: toggled())
    return made


def show_value(field: QWidget, value: str | int) -> None:
    """A field that has the value already is left alone, so its cursor stays where it is."""
    with QSignalBlocker(field):
        if isinstance(field, QLineEdit) and field.text() != value:
            field.setText(str(value))
        elif isinstance(field, QSpinBox) and field.value() != value:
            field.setValue(int(value))
        elif isinstance(field, QComboBox):
            field.setCurrentText(str(value))
        elif isinstance(field, QCheckBox):
            field.setChecked(bool(value))


class GrowingText(QPlainTextEdit):
    """As tall as its text, up to a point."""

    def __init__(self, name: str, placeholder: str = "", least_lines: int = 2, text: str = "") -> None:
        super().__init__(text)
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


class RecordChoice(ChoiceField):
    """A choice among records by name, which keeps to the width that it is given."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self._choices: Sequence[tuple[str, str]] = ()
        self.brief = ""
        """What the closed box says if the chosen name is too long for it."""

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        super().initStyleOption(option)
        metrics, room = self.fontMetrics(), self.width() - _ARROW_AND_PADDING
        if metrics.horizontalAdvance(name := self.currentText()) > room:
            shown = metrics.elidedText(self.brief or name, Qt.TextElideMode.ElideRight, room)
            option.currentText = shown  # type: ignore[attr-defined]

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + _ARROW_AND_PADDING)
        super().showPopup()

    def show_choices(self, choices: Sequence[tuple[str, str]], chosen_id: str) -> None:
        with QSignalBlocker(self):
            if choices != self._choices:
                self._choices = choices
                self.clear()
                for record_id, text in choices:
                    self.addItem(text, record_id)
            self.setCurrentIndex(max(0, self.findData(chosen_id)))
