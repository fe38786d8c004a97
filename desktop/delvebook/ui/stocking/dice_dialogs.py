"""Showing the dice that were rolled."""

from collections.abc import Iterable

from PySide6.QtWidgets import QDialog, QWidget

from delvebook.core.dice import Roll
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row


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
    dialog.exec()
    dialog.deleteLater()
