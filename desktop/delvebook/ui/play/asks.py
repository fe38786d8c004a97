"""The fields for what a roll asks."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from delvebook.systems.play_checks import CheckInput
from delvebook.ui.kit.fields import choice_field, number_field, tick_box
from delvebook.ui.kit.form import form


class AskForm(QWidget):
    def __init__(self, asks: Sequence[CheckInput], earlier: "AskForm | None" = None) -> None:
        """What was answered in `earlier` stands, wherever the question is still the same."""
        super().__init__()
        self.asks = {ask.key: ask for ask in asks}
        self.fields = {ask.key: self._field(ask, _kept(ask, earlier)) for ask in asks}
        self._form = form(*self.fields.values())
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(5)
        self.setLayout(self._form)
        self._show_what_matters()

    @property
    def answers(self) -> dict[str, int]:
        return {key: _answer(field) for key, field in self.fields.items()}

    def _field(self, ask: CheckInput, answer: int) -> QWidget:
        if ask.options:
            choice = choice_field(ask.label, ask.options)
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.setCurrentIndex(answer)
            choice.currentIndexChanged.connect(self._show_what_matters)
            return choice
        if ask.bounds:
            return number_field(ask.label, *ask.bounds, value=answer)
        return tick_box(ask.label, lambda: None, ticked=bool(answer))

    def _show_what_matters(self) -> None:
        answers = self.answers
        for key, ask in self.asks.items():
            if ask.when:
                self._form.setRowVisible(self.fields[key], answers[ask.when[0]] == ask.when[1])


def _kept(ask: CheckInput, earlier: AskForm | None) -> int:
    before = earlier.asks.get(ask.key) if earlier else None
    same = before is not None and len(before.options) == len(ask.options) and ask.key != "grip"
    return earlier.answers[ask.key] if earlier and same else ask.default


def _answer(field: QWidget) -> int:
    if isinstance(field, QComboBox):
        return field.currentIndex()
    return (
        field.value()
        if isinstance(field, QSpinBox)
        else int(isinstance(field, QCheckBox) and field.isChecked())
    )
