"""A pane of read-only rich text, in the colours of the theme."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser

from delvebook.ui.kit.theme import Colours, colours

_LONG_HTML, _LONG_FIRST_HTML = 10_000, 3_000


class ThemedText(QTextBrowser):
    def __init__(self, name: str, style_sheet: Callable[[Colours], str]) -> None:
        super().__init__()
        self._style_sheet, self._html = style_sheet, ""
        self.setAccessibleName(name)
        self.setOpenLinks(False)

    def show_html(self, html: str) -> None:
        """What is shown already is left alone, and so keeps its place."""
        if html != self._html:
            self._html = html
            self._draw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._html:
            self._draw()

    def _draw(self) -> None:
        self.document().setDefaultStyleSheet(self._style_sheet(colours()))
        policy = self.verticalScrollBarPolicy()
        is_new, has_bar = self.document().isEmpty(), self.verticalScrollBar().isVisible()
        if has_bar or len(self._html) > (_LONG_FIRST_HTML if is_new else _LONG_HTML):
            # Qt would set the whole text to find that it needs the bar, and then again beside it.
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHtml(self._html)
        self.setVerticalScrollBarPolicy(policy)
