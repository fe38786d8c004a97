"""Starts the window. If it cannot, it says why."""

import builtins
import os
import sys
from importlib import import_module

NO_DISPLAY = """\
delvebook: there is no display, so the window cannot open.
The batch commands need none: try “delvebook character” or “delvebook stock --rooms 20”, or see --help."""


def launch(arguments: list[str]) -> int:
    needs_display = sys.platform not in ("win32", "darwin")
    if needs_display and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print(NO_DISPLAY, file=sys.stderr)
        return 1
    try:
        load_qt()
        from delvebook.ui.shell.application import run
    except ImportError as error:
        print(
            f"delvebook: Qt cannot start: {error}. Install the system package that has it.", file=sys.stderr
        )
        return 1
    return run(arguments)


def load_qt() -> None:
    """PySide would read the source of every later import, for a `__feature__` that nothing here asks for."""
    plain_import = builtins.__import__
    import_module("PySide6.QtWidgets")
    builtins.__import__ = plain_import
