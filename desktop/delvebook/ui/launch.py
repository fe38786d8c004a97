"""Starts the window. If it cannot, it says why."""

import os
import sys

NO_DISPLAY = """\
delvebook: there is no display, so the window cannot open.
The batch commands need none: try “delvebook character” or “delvebook stock --rooms 20”, or see --help."""


def launch(arguments: list[str]) -> int:
    needs_display = sys.platform not in ("win32", "darwin")
    if needs_display and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print(NO_DISPLAY, file=sys.stderr)
        return 1
    try:
        from delvebook.ui.shell.application import run
    except ImportError as error:
        print(
            f"delvebook: Qt cannot start: {error}. Install the system package that has it.", file=sys.stderr
        )
        return 1
    return run(arguments)
