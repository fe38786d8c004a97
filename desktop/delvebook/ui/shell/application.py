"""The Qt application: it paints the window first, and saves all typing when it is told to end."""

import gc
import signal
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from delvebook.ui.kit.garbage import collect_on_this_thread
from delvebook.ui.kit.theme import QT_ARGUMENTS, follow_system_theme
from delvebook.ui.shell.window import MainWindow

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Application(QApplication):
    file_opened = Signal(object)
    """macOS tells a running program of a double-clicked file, where other systems give it as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit([Path(event.file())])
            return True
        return super().event(event)


def run(arguments: list[str]) -> int:
    app = Application(QT_ARGUMENTS)
    app.setApplicationName("Delvebook")
    app.setDesktopFileName("delvebook")
    collect_on_this_thread(app)
    follow_system_theme(app)
    window = MainWindow()

    def start() -> None:
        from delvebook.ui.shell.warm_up import WarmUp

        window.start(None)
        # What is loaded by now lives until the end, and the collector's pauses grow with what it must walk.
        gc.freeze()
        WarmUp(window)

    window.open_files(list(map(Path, arguments)))
    app.file_opened.connect(window.open_files)
    window.first_painted.connect(start)
    _save_before_leaving(app, window.save_typing)
    window.show()
    status = app.exec()
    window.end_session()
    return status


def _save_before_leaving(app: QApplication, save: Callable[[], None]) -> None:
    def leave() -> None:
        save()
        # Unlike closing the window, this ends open dialogs too, and asks nothing.
        app.exit()

    app.commitDataRequest.connect(lambda: save(), Qt.ConnectionType.DirectConnection)
    for number in _SIGNALS:
        # Python runs a handler between any two lines, perhaps of an edit, so the work waits for Qt's loop.
        # The garbage collector's timer sees to it that Python runs often.
        signal.signal(number, lambda *_: QTimer.singleShot(0, leave))
