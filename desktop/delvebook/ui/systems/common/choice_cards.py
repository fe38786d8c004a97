"""A row of cards, of which one is chosen."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QRadioButton, QWidget

from delvebook.ui.kit.theme import GAP, font_for
from delvebook.ui.kit.widgets import STRETCH, caption, column, label

_CHOSEN = "QFrame[role='card'] { background: palette(highlight); border-color: palette(link); }"


class _Card(QFrame):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.radio = QRadioButton(caption(title))
        self.radio.setFont(font_for("strong"))
        self.radio.toggled.connect(lambda chosen: self.setStyleSheet(_CHOSEN if chosen else ""))
        self.text = label(wrap=True)
        self.setLayout(column(self.radio, self.text, STRETCH, margin=10, gap=4))

    def describe(self, text: str, closed: bool) -> None:
        self.text.setText(text)
        self.radio.setAccessibleDescription(text)
        if closed == self.text.isEnabled():
            self.text.setEnabled(not closed)
            self.radio.setStyleSheet("color: palette(placeholder-text);" if closed else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.radio.setFocus()
        self.radio.click()


class ChoiceCards(QWidget):
    chosen = Signal(str)

    def __init__(self, across: int = 3) -> None:
        super().__init__()
        self._across = across
        self._cards: dict[str, _Card] = {}
        self._group = QButtonGroup(self)
        # Not `idClicked`: the arrow keys tick a card without clicking it.
        self._group.idToggled.connect(self._toggled)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        for place in range(self._across):
            self._grid.setColumnStretch(place, 1)

    def show_choices(self, choices: Mapping[str, str], current: str, closed: Collection[str] = ()) -> None:
        """`choices` gives each title its text. A closed one is greyed, but can still be clicked."""
        if list(choices) != list(self._cards):
            self._deal(choices)
        with QSignalBlocker(self._group):
            self._group.setExclusive(False)  # or the last one could not be unticked
            for title, made in self._cards.items():
                made.radio.setChecked(title == current)
                made.describe(choices[title], title in closed)
            self._group.setExclusive(True)

    def focus_chosen(self) -> None:
        if chosen := self._group.checkedButton():
            chosen.setFocus()

    def _deal(self, titles: Collection[str]) -> None:
        for old in self._cards.values():
            self._group.removeButton(old.radio)
            old.hide()
            old.deleteLater()
        self._cards = {title: _Card(title) for title in titles}
        # A new widget would be the window's last stop for Tab, and can be put only after another stop.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        before: QWidget = self
        for number, made in enumerate(self._cards.values()):
            self._group.addButton(made.radio, number)
            self._grid.addWidget(made, *divmod(number, self._across))
            made.show()
            self.setTabOrder(before, before := made.radio)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _toggled(self, number: int, ticked: bool) -> None:
        if ticked:
            self.chosen.emit(list(self._cards)[number])
