"""Padlocks, which keep the dice off something, and the list of the dice that were rolled."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QToolButton, QWidget

from delvebook.core.dice import Roll
from delvebook.ui.kit.dialogs import run_dialog
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row, show_icon, small_button


def show_dice(parent: QWidget, title: str, rolls: Iterable[Roll]) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("The dice")
    shown = RowList[Roll](
        "Rolls", ("For", "Dice", "Showing", "Total", "Result"), "No dice were rolled for this."
    )
    shown.show_lines(
        Line(roll, (roll.label, roll.dice, " ".join(map(str, roll.faces)), f"{roll.total:,}", roll.outcome))
        for roll in rolls
    )
    close = button("Close", dialog.accept, primary=True)
    dialog.setLayout(column(label(title, "heading"), shown, row(STRETCH, close), margin=MARGIN))
    dialog.resize(680, 440)
    run_dialog(dialog)


def lock_button(name: str, clicked: Callable[[], object], locked: bool = False) -> QToolButton:
    made = small_button(name, "lock-open", clicked)
    made.setCheckable(True)
    show_lock(made, locked)
    return made


def show_lock(shown_in: QToolButton | QAction, locked: bool) -> None:
    shown_in.setChecked(locked)
    show_icon(shown_in, "lock" if locked else "lock-open", "accent" if locked else "muted")
