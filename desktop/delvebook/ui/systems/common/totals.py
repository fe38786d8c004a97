"""The few numbers that change while gear is bought or moved."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QWidget

from delvebook.ui.kit.widgets import MessageLabel, card, column, explain, label, row, tooltip


class Totals(QWidget):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.figures = {name: label(role="heading") for name in names}
        self.caution = MessageLabel("warning")
        tiles = []
        for name, figure in self.figures.items():
            tiles.append(tile := card(row(label(name, "muted"), (figure, 1))))
            tile.setContentsMargins(0, -6, 0, -6)
            tile.setToolTip(explain(name))
        self.setLayout(column(row(*tiles), self.caution))

    def show_totals(self, totals: Iterable[tuple[str, str]], caution: str) -> None:
        """Each total comes with its working."""
        for figure, (text, working) in zip(self.figures.values(), totals, strict=True):
            figure.setText(text)
            figure.setToolTip(tooltip(working))
        self.caution.say(caution)
