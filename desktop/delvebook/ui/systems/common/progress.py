"""How far it is to the next level."""

from PySide6.QtWidgets import QProgressBar, QWidget

from delvebook.ui.kit.widgets import STRETCH, column, label, row


class Progress(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name, self.xp, self._bar = label(role="strong"), label(role="muted"), QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setFixedHeight(8)
        self.setLayout(column(row(self._name, STRETCH, self.xp), self._bar, gap=4))

    def show_progress(self, name: str, xp: int, least: int, goal: int | None, aside: str = "") -> None:
        """`least` is the XP of the present level. At the cap there is no `goal`."""
        self._name.setText(name)
        self.xp.setText(f"{xp:,} XP {'at the cap' if goal is None else f'of {goal:,}'}{aside}")
        step = (goal or 0) - least
        self._bar.setValue(max(0, min(100, 100 * (xp - least) // step)) if step > 0 else 100)
        self._bar.setAccessibleName(f"Progress as {name}")
