"""Starts the window. It paints first, and only then loads the campaign and its libraries."""

import gc
import os
import sys
from pathlib import Path

NO_DISPLAY = """\
delvebook: there is no display, so the window cannot open.
The batch commands need none: try “delvebook character” or “delvebook stock --rooms 20”, or see --help."""


def launch(arguments: list[str]) -> int:
    needs_display = sys.platform not in ("win32", "darwin")
    if needs_display and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print(NO_DISPLAY, file=sys.stderr)
        return 1
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        print(
            f"delvebook: Qt cannot start: {error}. Install the system package that has it.", file=sys.stderr
        )
        return 1
    from delvebook.ui.kit.garbage import collect_on_this_thread
    from delvebook.ui.kit.theme import follow_system_theme
    from delvebook.ui.shell.leaving import save_before_leaving
    from delvebook.ui.shell.warm_up import WarmUp
    from delvebook.ui.shell.window import MainWindow

    app = QApplication(["delvebook"])
    app.setApplicationName("Delvebook")
    app.setDesktopFileName("delvebook")
    collect_on_this_thread(app)
    follow_system_theme(app)
    window = MainWindow()

    def start() -> None:
        window.start(Path(arguments[0]) if arguments else None)
        # What is loaded by now lives until the end, and the collector's pauses grow with what it must walk.
        gc.freeze()
        WarmUp(window)

    window.first_painted.connect(start)
    save_before_leaving(app, window.save_typing)
    window.show()
    status = app.exec()
    window.end_session()
    return status
