"""Dice on a wizard page, which real ones can be typed over."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QLineEdit, QWidget

from delvebook.core.dice.real import faces_in
from delvebook.core.errors import Refusal
from delvebook.systems.guide import About
from delvebook.ui.kit.emblem_list import Emblem
from delvebook.ui.kit.fields import number_field, show_value
from delvebook.ui.kit.row_list import text_width, wrapped_height
from delvebook.ui.kit.theme import GAP, colours, font_for
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, column, label, row

_LEAST_WINDOW_FOR_LADDER = 620
_MOST_PADDING = 7
_WRAPPED = Qt.TextFlag.TextWordWrap.value

Rung = tuple[str, str, bool]
"""A line of two cells, marked if it is one that holds for this score."""


class ScoreTile(QFrame):
    """A score, the dice that made it, what it is for, and what it does for this character."""

    def __init__(self, about: About, least: int, most: int, typed: Callable[[int], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.brief = False
        self.field = number_field(about.name, least, most)
        self.field.setFont(font_for("figure"))
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setToolTip("Type over it to use your own dice")
        self.field.valueChanged.connect(typed)
        self._dice, self._effect = label(role="caption"), _Ladder()
        self._ladder: Sequence[Rung] = ()
        name = column(STRETCH, label(about.pitch, "strong"), self._dice, STRETCH, gap=0)
        top = row(Emblem(36, f"emblem-{about.emblem}"), (name, 1), self.field)
        self.setLayout(
            column(top, label(about.plays, "muted", wrap=True), (self._effect, 1), margin=10, gap=4)
        )

    def show_score(self, score: int, dice: str, ladder: Sequence[Rung]) -> None:
        show_value(self.field, score)
        self._dice.setText(dice)
        self._ladder = ladder
        self._show_ladder()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_ladder()

    def _show_ladder(self) -> None:
        """A small window has room only for the lines that hold."""
        whole = self.window().height() >= _LEAST_WINDOW_FOR_LADDER and not self.brief
        self._effect.show_rungs([rung for rung in self._ladder if rung[2] or whole])


class _Ladder(QWidget):
    """Lines of two cells. They are painted, since six tables of rich text would hold up the wizard."""

    def __init__(self) -> None:
        super().__init__()
        self._rungs: Sequence[Rung] = ()
        self._left = 0
        """Of the second cells."""
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_rungs(self, rungs: Sequence[Rung]) -> None:
        if rungs != self._rungs:
            self._rungs = rungs
            leads = [text_width(lead, _role(holds)) for lead, _, holds in rungs]
            self._left = max(leads, default=0) + 2 * GAP
            self.setAccessibleName("; ".join(f"{lead} {text}" for lead, text, _ in rungs))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return sum(self._heights(width))

    def paintEvent(self, event: QPaintEvent) -> None:
        """The lines spread over any spare height, with a band behind the one that holds."""
        heights, top = self._heights(self.width()), 0
        padding = max(0, min(_MOST_PADDING, (self.height() - sum(heights)) // max(1, 2 * len(heights))))
        with QPainter(self) as painter:
            for (lead, text, holds), height in zip(self._rungs, heights, strict=True):
                band = QRect(0, top, self.width(), height + 2 * padding)
                top += band.height()
                if holds:
                    painter.fillRect(band, QColor(colours().wash))
                painter.setFont(font_for(_role(holds)))
                painter.setPen(QColor(colours().text if holds else colours().muted))
                painter.drawText(band.adjusted(GAP // 2, padding + 1, 0, -padding), _WRAPPED, lead)
                painter.drawText(band.adjusted(self._left, padding + 1, 0, -padding), _WRAPPED, text)

    def _heights(self, width: int) -> list[int]:
        return [wrapped_height(text, _role(holds), width - self._left) + 2 for _, text, holds in self._rungs]


def _role(holds: bool) -> str:
    return "strong" if holds else "caption"


def tile_grid(tiles: Sequence[QWidget], across: int) -> QLayout:
    grid = QGridLayout()
    grid.setSpacing(GAP)
    for place, tile in enumerate(tiles):
        grid.addWidget(tile, *divmod(place, across))
        grid.setColumnStretch(place % across, 1)
    return grid


class DiceField(QLineEdit):
    """Shows the faces of some d6, and lets real ones be typed over them."""

    typed = Signal(tuple)

    def __init__(self, name: str, message_label: MessageLabel) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip("Type over these to use your own dice")
        self.setMaximumWidth(130)
        self._message_label, self._faces = message_label, tuple[int, ...]()
        self.textChanged.connect(self._read)

    def show_faces(self, faces: Sequence[int]) -> None:
        if tuple(faces) != self._faces or not self.hasFocus():
            self._faces = tuple(faces)
            show_value(self, " ".join(map(str, faces)))

    def fault(self) -> str:
        try:
            faces_in(self.text(), len(self._faces), 6)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _read(self) -> None:
        self._message_label.say(self.fault())
        if not self.fault():
            self._faces = faces_in(self.text(), len(self._faces), 6)
            self.typed.emit(self._faces)
