"""Clicks that Qt's own widgets would take wrongly, or not at all."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QLabel


class ClickToAct(QObject):
    """The label keeps it alive. Dragging still selects the text."""

    def __init__(self, text: QLabel, act: Callable[[], object]) -> None:
        super().__init__(text)
        self._act = act
        text.setCursor(Qt.CursorShape.PointingHandCursor)
        text.installEventFilter(self)

    def eventFilter(self, text: QObject, event: QEvent) -> bool:
        released = event.type() == QEvent.Type.MouseButtonRelease
        left = isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.LeftButton
        if released and left and isinstance(text, QLabel) and not text.hasSelectedText():
            # Afterwards, since the act may open a dialog or replace the label.
            QTimer.singleShot(0, self._act)
        return False


class SingleClicks(QObject):
    """Keeps the second half of a double click from pressing the button, which keeps it alive."""

    def __init__(self, button: QAbstractButton) -> None:
        super().__init__(button)
        button.installEventFilter(self)

    def eventFilter(self, button: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick
