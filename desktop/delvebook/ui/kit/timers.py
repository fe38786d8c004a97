"""Timers that put work off."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def one_shot_timer(parent: QObject, then: Callable[[], object], milliseconds: int = 0) -> QTimer:
    """A timer that calls `then` once, however often it is started again before its time is up."""
    timer = QTimer(parent)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(then)
    return timer
