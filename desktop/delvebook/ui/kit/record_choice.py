"""A drop-down list of records."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from delvebook.ui.kit.fields import ChoiceField


class RecordChoice(ChoiceField):
    """A choice among records by name, which keeps to the width that it is given."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self._choices: Sequence[tuple[str, str]] = ()

    def show_choices(self, choices: Sequence[tuple[str, str]], chosen_id: str) -> None:
        with QSignalBlocker(self):
            if choices != self._choices:
                self._choices = choices
                self.clear()
                for record_id, text in choices:
                    self.addItem(text, record_id)
            self.setCurrentIndex(max(0, self.findData(chosen_id)))
