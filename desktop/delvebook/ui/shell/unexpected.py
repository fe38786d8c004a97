"""An error that nothing else caught is logged and explained, and the window stays open."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QWidget

from delvebook import __version__
from delvebook.core.errors import Refusal
from delvebook.core.folders import data_folder
from delvebook.ui.kit.dialogs import tell
from delvebook.ui.kit.jobs import Cancelled


def log_path() -> Path:
    return data_folder() / "errors.log"


def report_unexpected_errors(window: QWidget, redraw: Callable[[], None]) -> None:
    reporting = False

    def report(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        nonlocal reporting
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        if not isinstance(error, Refusal | Cancelled):
            _log(error)
        # One dialog at a time: an error in painting would otherwise open them without end.
        if reporting or isinstance(error, Cancelled):
            return
        reporting = True
        try:
            tell(window, str(error) if isinstance(error, Refusal) else _explanation(error))
            # Whatever was left half drawn, the screen again shows what the file holds.
            with suppress(Exception):
                redraw()
        finally:
            reporting = False

    sys.excepthook = report


def _explanation(error: BaseException) -> str:
    return (
        "Something went wrong inside Delvebook, and the last action may not have finished. "
        f"Your earlier work is unharmed.\n\n{type(error).__name__}: {error}\n\n"
        f"The details are in {log_path()}"
    )


def _log(error: BaseException) -> None:
    with suppress(OSError):
        handler = RotatingFileHandler(log_path(), maxBytes=1_000_000, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter(f"%(asctime)s Delvebook {__version__} on {sys.platform}"))
        handler.emit(logging.makeLogRecord({"exc_info": (type(error), error, error.__traceback__)}))
        handler.close()
