"""The dock beside the editor: the pages of whatever is selected, following every edit."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QWidget

from delvebook.core.records import Step
from delvebook.exports.offers import Offer, group_offers, subject_offers
from delvebook.exports.printouts import KINDS
from delvebook.ui.kit.fields import choice_field
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import button, column, row
from delvebook.ui.printing.choices import chosen_printout
from delvebook.ui.printing.pages import Pages
from delvebook.ui.printing.renderer import Renderer
from delvebook.ui.workspace import Workspace

NOTHING_SELECTED = "Choose a character, dungeon or level, and its pages appear here just as they will print."


class PreviewPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._renderer = Renderer.of(workspace)
        self._offers: list[Offer] = []
        self.pages = Pages(self._renderer)
        self.what = choice_field("What to preview")
        self.what.setPlaceholderText("Nothing is selected")
        self.what.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.what.activated.connect(lambda: self._show())
        export = button("Export PDF…", partial(self._open_dialog, False), "file-type-pdf", primary=True)
        send = button("Print…", partial(self._open_dialog, True), "printer")
        self.setLayout(column(self.what, (self.pages, 1), row((export, 1), (send, 1)), margin=GAP, gap=6))
        workspace.selection_changed.connect(self._show)
        workspace.group_changed.connect(self._show)
        workspace.focus_changed.connect(self._follow_focus)
        workspace.changed.connect(self._follow_change)
        self._renderer.choices_changed.connect(self._show)
        self._show()

    def sizeHint(self) -> QSize:
        return QSize(340, 600)

    def close_down(self) -> None:
        self.pages.close_down()
        self._renderer.stop()

    def _follow_focus(self) -> None:
        self.pages.turn_to(self._workspace.focus_id)

    def _follow_change(self, step: Step) -> None:
        focus = self._workspace.focus_id
        self._show(focus if focus and step.touches_id(focus) else "")

    def _show(self, anchor: str = "") -> None:
        workspace = self._workspace
        offers = group_offers(workspace.group) or subject_offers(workspace.selected_id, workspace.records)
        # Those are rolled when the export dialog opens, so a preview here would not be what prints.
        offers = [offer for offer in offers if not KINDS[offer.kind].rolled_afresh]
        if offers != self._offers:
            # From one character to the next, the same kind of page stays in view.
            is_alike = offers and self._offers and offers[0].kind is self._offers[0].kind
            kept = self.what.currentText() if is_alike else ""
            if (names := [offer.name for offer in offers]) != [offer.name for offer in self._offers]:
                self.what.clear()
                self.what.addItems(names)
            self._offers = offers
            self.what.setCurrentIndex(max(0, self.what.findText(kept)))
        self.what.setEnabled(bool(offers))
        offer = self._offer
        printout = chosen_printout(offer) if offer else None
        self.pages.show_printout(printout, anchor, otherwise=NOTHING_SELECTED)

    @property
    def _offer(self) -> Offer | None:
        return self._offers[self.what.currentIndex()] if self._offers else None

    def _open_dialog(self, printing: bool) -> None:
        from delvebook.ui.printing.dialog import open_export

        open_export(self._workspace, self, printing=printing, offer=self._offer)
