"""One number's working, and the referee's word against it."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from delvebook.characters.sheet import Figure
from delvebook.ui.kit.fields import NumberField
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, row


class OverrideDialog(QDialog):
    def __init__(
        self, parent: QWidget, figure: Figure, override: Callable[[int | None, MessageLabel], bool]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(figure.label)
        self.setMinimumWidth(380)
        self._override, self._message_label = override, MessageLabel()
        self.number = NumberField()
        self.number.setAccessibleName("The referee’s number")
        self.number.setRange(-99, 99_999_999)
        shown = re.search(r"-?\d+", figure.value.replace(",", "").replace("−", "-"))
        self.number.setValue(int(shown[0]) if shown else 0)
        by_the_rules = button("Use the rules", lambda: self._set(None))
        by_the_rules.setEnabled(figure.overridden)
        confirm = button("Override", lambda: self._set(self.number.value()), primary=True)
        self.setLayout(
            column(
                label(f"{figure.label} {figure.value}", "heading"),
                label(figure.working, "muted", wrap=True),
                row(label("The referee’s number"), self.number, STRETCH),
                self._message_label,
                row(by_the_rules, STRETCH, button("Cancel", self.reject), confirm),
                margin=MARGIN,
                gap=12,
            )
        )
        confirm.setDefault(True)
        self.number.selectAll()

    def _set(self, total: int | None) -> None:
        if self._override(total, self._message_label):
            self.accept()
