"""A `Sheet` on screen. Hover over a number for its working."""

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent, QTextOption
from PySide6.QtWidgets import QFrame

from delvebook.characters.sheet import Figure, Sheet
from delvebook.ui.characters.sheet_html import SheetHtml, figures_across, style_sheet
from delvebook.ui.kit.themed_text import ThemedText


class SheetView(ThemedText):
    figure_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__("Character sheet", style_sheet)
        self._sheet: Sheet | None = None
        self._figures: list[Figure] = []
        self._across = 0
        self.setFrameShape(QFrame.Shape.NoFrame)
        # Otherwise a table squeezes a column until a name breaks in the middle.
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.horizontalScrollBar().rangeChanged.connect(self._offer_scrolling)
        self.viewport().setAutoFillBackground(False)
        self.anchorClicked.connect(self._clicked)

    def show_sheet(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._set_sheet()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if figures_across(self.width()) != self._across:
            self._set_sheet()

    def showEvent(self, event: QShowEvent) -> None:
        """Qt scrolls to the cursor here, which hides the first line of a view that has no height yet."""
        scrolled = self.verticalScrollBar().value()
        self._set_sheet()
        super().showEvent(event)
        self.verticalScrollBar().setValue(scrolled)

    def _set_sheet(self) -> None:
        """It waits to be shown, since only then is its width known."""
        if self._sheet is None or not self.viewport().isVisible():
            return
        self._across = figures_across(self.width())
        drawn = SheetHtml(self._sheet, self._across)
        self._figures = drawn.figures
        scrolled = self.verticalScrollBar().value()
        self.show_html(drawn.html)
        self.verticalScrollBar().setValue(scrolled)

    def _offer_scrolling(self, _: int, hidden: int) -> None:
        """A row of tiles overruns by a pixel or two of margin, which needs no bar."""
        policy, is_cut = Qt.ScrollBarPolicy, hidden > self.document().documentMargin()
        self.setHorizontalScrollBarPolicy(policy.ScrollBarAsNeeded if is_cut else policy.ScrollBarAlwaysOff)

    def _clicked(self, address: QUrl) -> None:
        self.figure_clicked.emit(self._figures[int(address.toString())])
