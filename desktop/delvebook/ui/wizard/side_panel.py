"""Beside each wizard page: how far along it is, and the character so far."""

from PySide6.QtWidgets import QProgressBar, QWidget

from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.kit.widgets import column, label


class SidePanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary = SheetView(headed=True)
        self._step = label(role="muted")
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setFixedHeight(6)
        self._bar.setAccessibleName("Progress")
        self.setFixedWidth(292)
        layout = column(self._step, self._bar, (self.summary, 1))
        layout.setContentsMargins(0, 4, 8, 0)
        self.setLayout(layout)

    def show_progress(self, steps: list[str], current: int) -> None:
        following = f" · next: {steps[current + 1]}" if current + 1 < len(steps) else ""
        self._step.setText(f"Step {current + 1} of {len(steps)}{following}")
        self._bar.setRange(0, len(steps))
        self._bar.setValue(current + 1)
