"""Hit points left, wounds and healing."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.widgets import button, label, row


class HealthPanel(QWidget):
    def __init__(self, hurt: Callable[[int], object]) -> None:
        """`hurt` is given the hit points that are lost: a minus, for healing."""
        super().__init__()
        self.total, self._condition = label(role="figure"), label(role="muted", wrap=True)
        self.amount = number_field("Hit points lost or regained", 1, 999, " hp", 1)
        wound = button("Wound", lambda: hurt(self.amount.value()))
        heal = button("Heal", lambda: hurt(-self.amount.value()))
        self.setLayout(row(self.total, (self._condition, 1), self.amount, wound, heal))

    def show_health(self, left: int, most: int, condition: str) -> None:
        self.total.setText(f"{left} of {most} hp")
        self._condition.setText(condition)
