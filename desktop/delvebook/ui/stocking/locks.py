"""Padlocks, which keep the dice off a level, a room or a part of one."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton

from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.widgets import small_button


def lock_button(name: str, clicked: Callable[[], object], locked: bool = False) -> QToolButton:
    made = small_button(name, "lock-open", clicked)
    made.setCheckable(True)
    show_lock(made, locked)
    return made


def show_lock(shown_in: QToolButton | QAction, locked: bool) -> None:
    shown_in.setChecked(locked)
    shown_in.setIcon(icon("lock", "accent") if locked else icon("lock-open", "muted"))
