"""A printout's pages as they will print, with page turning and zoom."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QAbstractSpinBox, QWidget

from delvebook.exports.preview.messages import Answer, Request
from delvebook.exports.printouts import Printout
from delvebook.ui.kit.fields import NumberField, show_value
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, action, column, label, panel, row, tool_button
from delvebook.ui.printing.page_view import PageView, as_image
from delvebook.ui.printing.renderer import Renderer

_DELAY_SHOWN_AFTER_MS = 250


class Pages(QWidget):
    refused = Signal()
    """The printout cannot be made, and the view says why."""

    def __init__(self, renderer: Renderer) -> None:
        super().__init__()
        self.printout: Printout | None = None
        self.view = PageView()
        self.warning = MessageLabel("warning")
        self.is_settled = True
        """Every page in view is as it will print."""
        self._renderer = renderer
        self._anchor = ""
        self._stale = False
        """The campaign has changed since the last request was sent."""
        self._asking = False
        self._faults_told = {""}
        self._fresh: set[int] = set()
        self._soon = one_shot_timer(self, self._ask, 0)
        self._slow = one_shot_timer(self, self._show_delay, _DELAY_SHOWN_AFTER_MS)
        self._number, self._total = NumberField(), label(role="muted")
        self._number.setMinimum(1)
        self.view.moved.connect(self._wake)
        self.setLayout(column((self.view, 1), self.warning, self._controls(), gap=4))

    def show_printout(self, printout: Printout | None, anchor: str = "", *, otherwise: str = "") -> None:
        """Call it again whenever the campaign changes. `otherwise` is what is said if there is none."""
        if printout is None and self.printout is None and otherwise and otherwise == self.view.message:
            return
        if printout != self.printout:
            self.view.turn_to(0)
        if printout is None:
            self._show_message(otherwise)
        self.printout, self._anchor, self._stale = printout, anchor or self._anchor, True
        self._wake()

    def turn_to(self, anchor: str) -> None:
        self._anchor = anchor
        self._wake()

    def close_down(self) -> None:
        self.printout = None
        self._renderer.forget(self._receive)

    def showEvent(self, event: QShowEvent) -> None:
        self._wake()

    def _controls(self) -> QWidget:
        view, keys = self.view, QKeySequence.StandardKey
        self._back = action(self, "Previous page", partial(self._turn, -1), "", "chevron-left")
        self._on = action(self, "Next page", partial(self._turn, 1), "", "chevron-right")
        zooms = [
            action(self, "Zoom out", partial(view.zoom, -1), keys.ZoomOut, "zoom-out"),
            action(self, "Whole page", partial(view.zoom, 0), "", "arrows-maximize"),
            action(self, "Zoom in", partial(view.zoom, 1), keys.ZoomIn, "zoom-in"),
        ]
        for each in zooms:
            each.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._number.setAccessibleName("Page")
        self._number.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self._number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._number.setKeyboardTracking(False)
        self._number.valueChanged.connect(lambda number: view.turn_to(number - 1))
        turning = (tool_button(self._back), self._number, self._total, tool_button(self._on))
        self._bar = panel(row(*turning, STRETCH, *map(tool_button, zooms), gap=3))
        return self._bar

    def _turn(self, pages: int) -> None:
        self.view.turn_to(self.view.current_page + pages)

    def _wake(self) -> None:
        self.is_settled = False
        self._soon.start()

    def _ask(self) -> None:
        self._show_place()
        if self._asking or not self.isVisible():
            return
        view = self.view
        if self._stale:
            self._fresh.clear()
        wanted = tuple([page for page in view.pages_in_view if self._needs(page)])
        if self.printout and (self._stale or wanted or self._anchor):
            request = Request(self.printout, wanted, view.picture_width, self._anchor)
            self._asking, self._stale, self._anchor = True, False, ""
            self._slow.start()
            self._renderer.ask(self._receive, request)
        else:
            self.is_settled = True

    def _needs(self, page: int) -> bool:
        if page not in self._fresh:
            return self._stale or page < self.view.page_count
        return self.view.images[page].width() != self.view.picture_width

    def _receive(self, request: Request, answer: Answer) -> None:
        self._asking = False
        self._slow.stop()
        self._wake()
        if request.printout != self.printout:
            return
        if not answer.page_count:
            self._show_message(answer.refusal or "These pages could not be set.")
            self.refused.emit()
            if answer.fault not in self._faults_told:
                # Reported like any unexpected error, but not again at every keystroke.
                self._faults_told.add(answer.fault)
                raise RuntimeError(f"The preview failed.\n{answer.fault}")
            return
        view = self.view
        view.set_pages(answer.page_count, answer.page_size)
        if answer.place:
            view.reveal(*answer.place)
        self._fresh |= answer.pictures.keys()
        images = view.images | {page: as_image(picture) for page, picture in answer.pictures.items()}
        # A stale page stays up until its successor comes, so that typing does not flicker.
        near = range(view.pages_in_view.start - 1, view.pages_in_view.stop + 1)
        view.images = {page: image for page, image in images.items() if page in near}
        self._fresh &= view.images.keys()
        if answer.pictures:
            self.warning.say(answer.warning)

    def _show_delay(self) -> None:
        self._total.setText("Setting…")
        if self.printout and not self.view.page_count:
            self._show_message("Setting the pages…")

    def _show_message(self, message: str) -> None:
        self._fresh.clear()
        self.view.message, self.view.images = message, {}
        self.view.set_pages(0, (612, 792))
        self.warning.say("")

    def _show_place(self) -> None:
        page, count = self.view.current_page, self.view.page_count
        with QSignalBlocker(self._number):
            if self._number.maximum() != max(1, count):
                self._number.setMaximum(max(1, count))
        show_value(self._number, page + 1)
        self._total.setText(f"of {max(1, count):,}")
        self._back.setEnabled(page > 0)
        self._on.setEnabled(page + 1 < count)
        self._bar.setEnabled(count > 0)
