"""What the models and delegates of lists and tables share."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter

from delvebook.ui.kit.theme import font_for

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
_LONGEST_LINE = 200


def paint_line(painter: QPainter, box: QRect, text: str, role: str, colour: str) -> None:
    """On one line, cut short to fit. `role` is one of `font_for`'s."""
    painter.setFont(font_for(role))
    painter.setPen(QColor(colour))
    line = " ".join(text[:_LONGEST_LINE].split())
    fitted = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, fitted)
