"""The summary's two small charts."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from delvebook.stocking.summary import WealthPercentile
from delvebook.ui.kit.theme import colours, font_for

_BARS = 36
_Align = Qt.AlignmentFlag


class WealthChart(QWidget):
    """How often stocking these rooms gives each sum, with this level's marked."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Treasure chart")
        self.setFixedHeight(104)
        self._standing: WealthPercentile | None = None
        self._money: Callable[[int], str] = str

    def show_standing(self, standing: WealthPercentile | None, money: Callable[[int], str]) -> None:
        self._standing, self._money = standing, money
        self.setVisible(standing is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._standing is None:
            return
        value, others = self._standing
        # The richest few would squeeze all the rest into one bar, so they share the last.
        low = min(others[0], value)
        high = max(others[len(others) * 97 // 100], min(value, others[-1]), low + 1)

        def along(amount: int) -> float:
            return min((amount - low) / (high - low), 0.9999)

        bars, theme = Counter(int(along(other) * _BARS) for other in others), colours()
        with QPainter(self) as painter:
            painter.setFont(font_for("caption"))
            line = painter.fontMetrics().height()
            plot = QRectF(1, line + 2, self.width() - 2, self.height() - 2 * line - 4)
            width, mark = plot.width() / _BARS, plot.left() + along(value) * plot.width()
            for bar, count in bars.items():
                height = max(1, plot.height() * count / max(bars.values()))
                box = QRectF(plot.left() + bar * width, plot.bottom() - height, width - 1.5, height)
                painter.fillRect(box, QColor(theme.accent if box.center().x() < mark else theme.line))
            painter.setPen(QPen(QColor(theme.text), 2))
            painter.drawLine(round(mark), line, round(mark), round(plot.bottom()))
            words = f"this level, {self._money(value)}"
            span = painter.fontMetrics().horizontalAdvance(words) + 2
            painter.drawText(QRectF(min(max(0, mark - span / 2), self.width() - span), 0, span, line), words)
            painter.setPen(QColor(theme.muted))
            foot = QRectF(0, plot.bottom() + 2, self.width(), line)
            painter.drawText(foot, _Align.AlignLeft, self._money(low))
            painter.drawText(foot, _Align.AlignRight, f"{self._money(high)} or more")


class SharesBar(QWidget):
    """Where the XP comes from."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Experience chart")
        self.setFixedHeight(38)
        self._shares: Sequence[tuple[str, int, str]] = ()

    def show_shares(self, shares: Sequence[tuple[str, int, str]]) -> None:
        """Each is a name, an amount and a colour of the theme."""
        self._shares = [share for share in shares if share[1]]
        self.setVisible(bool(self._shares))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        total, left, key_left = sum(amount for _, amount, _ in self._shares), 0.0, 0
        with QPainter(self) as painter:
            painter.setFont(font_for("caption"))
            painter.setPen(QColor(colours().muted))
            for name, amount, colour in self._shares:
                ink, width = QColor(getattr(colours(), colour)), self.width() * amount / total
                painter.fillRect(QRectF(left, 0, max(1, width - 2), 12), ink)
                painter.fillRect(key_left, 22, 9, 9, ink)
                words = f"{amount:,} from {name}"
                painter.drawText(QRectF(key_left + 13, 16, self.width(), 21), _Align.AlignVCenter, words)
                left, key_left = left + width, key_left + painter.fontMetrics().horizontalAdvance(words) + 30
