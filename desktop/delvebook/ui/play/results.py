"""The log of what has been rolled, the newest first, under the buttons for what may follow."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtWidgets import QSizePolicy, QWidget

from delvebook.play.log import LogEntry
from delvebook.systems.play_checks import Check
from delvebook.ui.kit.focus import SingleClicks
from delvebook.ui.kit.theme import Colours
from delvebook.ui.kit.themed_text import ThemedText
from delvebook.ui.kit.widgets import Item, column
from delvebook.ui.play.widgets import Face, Grid, RollButton


class LogView(QWidget):
    def __init__(
        self, title: str, empty: str, follow: Callable[[Check], object], *beside_title: Item
    ) -> None:
        """`follow` is given the sequel that is clicked."""
        super().__init__()
        self._follow, self._entries = follow, list[LogEntry]()
        self._sequels: Sequence[Check] = ()
        self._buttons = Grid(title, self._sequel_button, 24, *beside_title)
        self._buttons.hides_when_empty = False
        self.view = ThemedText("Roll log", _style_sheet)
        self.view.setUndoRedoEnabled(False)
        self.view.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.view.setPlaceholderText(empty)
        self.setLayout(column(self._buttons, (self.view, 1), gap=3))

    def show_entries(self, entries: Sequence[LogEntry]) -> None:
        """`entries` has the oldest first."""
        if list(entries) != self._entries:
            self._entries = list(entries)
            self.view.show_html("".join(map(_html, reversed(entries))))

    def offer(self, sequels: Sequence[Check]) -> None:
        self._sequels = sequels
        self._buttons.show_faces(
            [Face(str(place), each.label, "›", hint=each.note) for place, each in enumerate(sequels)]
        )

    def _sequel_button(self) -> RollButton:
        made = RollButton("line")
        SingleClicks(made)
        made.clicked.connect(lambda: self._follow(self._sequels[int(made.face.key)]))
        return made


def _style_sheet(theme: Colours) -> str:
    return f"p {{ margin: 0 0 6px 0; }} .muted {{ color: {theme.muted}; font-size: small; }}"


def _html(entry: LogEntry) -> str:
    heading = f"{escape(entry.heading)} – " if entry.heading else ""
    working = escape(f"{entry.working}\n{entry.secret}".strip()).replace("\n", "<br>")
    working = working and f"<br><span class=muted>{working}</span>"
    return f"<p>{heading}<b>{escape(entry.verdict)}</b>{working}</p>"
