"""Saves what is being typed when the system logs out, or tells the program to end."""

import signal
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def save_before_leaving(app: QApplication, save: Callable[[], None]) -> None:
    def leave() -> None:
        save()
        # Unlike closing the window, this ends open dialogs too, and asks nothing.
        app.exit()

    app.commitDataRequest.connect(lambda: save(), Qt.ConnectionType.DirectConnection)
    for number in _SIGNALS:
        # Python runs a handler between any two lines, perhaps of an edit, so the work waits for Qt's loop.
        # The garbage collector's timer sees to it that Python runs often.
        signal.signal(number, lambda *_: QTimer.singleShot(0, leave))
