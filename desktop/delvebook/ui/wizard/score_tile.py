"""Dice on a wizard page, which real ones can be typed over."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QLineEdit, QWidget

from delvebook.core.dice.faces import faces_in
from delvebook.core.errors import Refusal
from delvebook.systems.guide import About
from delvebook.ui.kit.emblem_list import Emblem
from delvebook.ui.kit.fields import number_field, show_value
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
        self._heights: dict[int, int] = {}
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_rungs(self, rungs: Sequence[Rung]) -> None:
        if rungs != self._rungs:
            self._rungs, self._heights = rungs, {}
            self.setAccessibleName("; ".join(f"{lead} {text}" for lead, text, _ in rungs))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = sum(box.height() for box in self._boxes(width))
        return self._heights[width]

    def changeEvent(self, event: QEvent) -> None:
        self._heights.clear()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The lines spread over any spare height, with a band behind the one that holds."""
        boxes = list(self._boxes(self.width()))
        spare = self.height() - sum(box.height() for box in boxes)
        padding = max(0, min(_MOST_PADDING, spare // max(1, 2 * len(boxes))))
        with QPainter(self) as painter:
            for place, ((lead, text, holds), box) in enumerate(zip(self._rungs, boxes, strict=True)):
                box.translate(0, padding * (2 * place + 1))
                if holds:
                    band = QRect(0, box.top() - padding, self.width(), box.height() + 2 * padding)
                    painter.fillRect(band, QColor(colours().wash))
                painter.setFont(_font(holds))
                painter.setPen(QColor(colours().text if holds else colours().muted))
                painter.drawText(box.adjusted(GAP // 2 - box.left(), 1, 0, 0), _WRAPPED, lead)
                painter.drawText(box.adjusted(0, 1, 0, 0), _WRAPPED, text)

    def _boxes(self, width: int) -> Iterator[QRect]:
        """Of the second cells."""
        leads = [QFontMetrics(_font(holds)).horizontalAdvance(lead) for lead, _, holds in self._rungs]
        left, top = max(leads, default=0) + 2 * GAP, 0
        for _, text, holds in self._rungs:
            room = QRect(left, top, max(width - left, 1), 0)
            room.setHeight(QFontMetrics(_font(holds)).boundingRect(room, _WRAPPED, text).height() + 2)
            top += room.height()
            yield room


def _font(holds: bool) -> QFont:
    return font_for("strong" if holds else "caption")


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
