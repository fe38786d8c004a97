"""A row of cards, of which one is chosen."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QRadioButton, QWidget

from delvebook.ui.kit.theme import GAP, font_for
from delvebook.ui.kit.widgets import STRETCH, caption, column, label

_ACROSS = 3
_CHOSEN = "QFrame[role='card'] { background: palette(highlight); border-color: palette(link); }"


class _Card(QFrame):
    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.radio = QRadioButton(caption(title))
        self.radio.setFont(font_for("strong"))
        self.radio.setAccessibleDescription(text)
        self.radio.toggled.connect(lambda chosen: self.setStyleSheet(_CHOSEN if chosen else ""))
        self.text = label(text, wrap=True)
        self.setLayout(column(self.radio, self.text, STRETCH, margin=10, gap=4))

    def grey(self, closed: bool) -> None:
        if closed == self.text.isEnabled():
            self.text.setEnabled(not closed)
            self.radio.setStyleSheet("color: palette(placeholder-text);" * closed)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.radio.click()


class ChoiceCards(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._choices: dict[str, str] = {}
        self._cards: dict[str, _Card] = {}
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(lambda number: self.chosen.emit(list(self._cards)[number]))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)

    def show_choices(self, choices: Mapping[str, str], current: str, closed: Collection[str] = ()) -> None:
        """`choices` gives each title its text. A closed one is greyed, but can still be clicked."""
        if choices != self._choices:
            for old in self._cards.values():
                self._group.removeButton(old.radio)
                old.hide()
                old.deleteLater()
            self._choices = dict(choices)
            self._cards = {title: _Card(title, text) for title, text in choices.items()}
            for number, made in enumerate(self._cards.values()):
                self._group.addButton(made.radio, number)
                self._grid.addWidget(made, *divmod(number, _ACROSS))
                made.show()
        self._group.setExclusive(False)  # or the last one could not be unticked
        for title, made in self._cards.items():
            made.radio.setChecked(title == current)
            made.grey(title in closed)
        self._group.setExclusive(True)
