"""Lines of a key, shown in a label with their leads in bold."""

import re
from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QLabel,
)

from delvebook.stocking.room_text import Line
from delvebook.ui.kit.widgets import RichLabel, explain, tooltip

_AMOUNT = re.compile(r"(\d(?= (?:[sg]p|XP|lb|ft))|\b(?:hp|HD|AC|FC)(?= \d)) ")
_TERM = re.compile(r"\b(?:HD|AC|FC|XP|INT|hp)\b")


def lines_label(lines: Iterable[Line] = ()) -> QLabel:
    made = RichLabel()
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    show_lines(made, lines)
    return made


def show_lines(shown_in: QLabel, lines: Iterable[Line]) -> None:
    def html(line: Line) -> str:
        text = _AMOUNT.sub(r"\1&nbsp;", escape(line.text))
        lead = f"<b>{escape(line.lead)}{':' if line.text else ''}</b> " if line.lead else ""
        return f"<p style='margin: 0 0 2px 0'>{lead}{text}</p>".replace("\n", "<br>")

    lines = list(lines)
    shown_in.setText("".join(map(html, lines)))
    terms = dict.fromkeys(word for line in lines for word in _TERM.findall(line.text))
    shown_in.setToolTip(tooltip(explain(" ".join(terms))))
