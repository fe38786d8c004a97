"""Beside each wizard page: how far along it is, and the character so far."""

from msgspec.structs import replace
from PySide6.QtWidgets import QProgressBar, QWidget

from delvebook.characters.sheet import Sheet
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
        self.setFixedWidth(300)
        layout = column(self._step, self._bar, (self.summary, 1))
        layout.setContentsMargins(4, 8, 12, 0)
        self.setLayout(layout)

    def show_progress(self, steps: list[str], current: int, so_far: Sheet) -> None:
        following = f" · next: {steps[current + 1]}" if current + 1 < len(steps) else ""
        self._step.setText(f"Step {current + 1} of {len(steps)}{following}")
        self._bar.setRange(0, len(steps))
        self._bar.setValue(current + 1)
        subtitle = so_far.subtitle or ("" if so_far.blocks else "takes shape here as you choose.")
        self.summary.show_sheet(replace(so_far, name=so_far.name or "Your character", subtitle=subtitle))
