"""The wizard's last page: the sheet as it will print, and what is amiss, each with a click to mend it."""

from functools import partial
from math import log
from threading import Lock

from msgspec.structs import replace
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted
from delvebook.exports.printouts import Kind, Printout
from delvebook.operations.arrivals import finish_draft
from delvebook.systems.guide import Snag
from delvebook.ui.kit.emblem_list import Emblem
from delvebook.ui.kit.focus import refill
from delvebook.ui.kit.jobs import Job
from delvebook.ui.kit.widgets import STRETCH, button, caption, card, column, label, row
from delvebook.ui.printing.choices import chosen_paper
from delvebook.ui.printing.page_view import ZOOM_STEP, PageView, as_image
from delvebook.ui.wizard.page import Draft, DraftPage, scrolled

_ONE_AT_A_TIME = Lock()
"""PDFium cannot draw on two threads at once."""
_PAGE_MARGINS = 24


class SheetPage(DraftPage[Draft]):
    step_name = "The sheet"
    hint = "This is the page that prints. Click any step to change it."

    def build(self) -> None:
        self.snags: list[Snag[Draft]] = []
        self._source: tuple[Printout, Records] | None = None
        self._job: Job[tuple[tuple[float, float], list[QImage]]] | None = None
        self._width = 0
        self.view = PageView()
        self.view.message = "Setting the page…"
        self.view.moved.connect(self._draw_if_resized)
        self.verdict, self._cards = label(role="heading", wrap=True), column()
        fighting = self.drafting.rules.guide.how_to_play(self.book)[1].notes[:2]
        lines = [
            part for note in fighting for part in (label(note.lead, "strong"), label(note.text, wrap=True))
        ]
        self._primer = card(label("Reading it in a fight", "muted"), *lines)
        self.lay_out(
            (row((self.view, 5), (column(self.verdict, scrolled(self._cards, self._primer)), 2), gap=12), 1)
        )

    def refresh(self) -> None:
        rules, whole = self.drafting.rules, replace(self.draft, final=True)
        self.snags = rules.guide.snags(whole, self.book)
        self.verdict.setText(
            f"{counted(len(self.snags), 'thing')} to look at" if self.snags else "Ready for the dungeon"
        )
        refill(self._cards, list(map(self._card, self.snags)) or [self._all_well()])
        records = self.drafting.workspace.records.copy()
        try:
            change = finish_draft(rules.id, whole, records, self.book)
        except Refusal as refusal:
            self.view.message, self._source = str(refusal), None
            self.view.set_pages(0, (612, 792))
            return
        records.apply(change)
        self._source = Printout(Kind.SHEETS, change.put[0].id, chosen_paper()), records
        self._draw()

    def _card(self, snag: Snag[Draft]) -> QWidget:
        if snag.mend:
            remedy = button(caption(snag.remedy), partial(self._mend, snag), "wand")
        else:
            remedy = button("Go to the gear", self.drafting.shop_wanted.emit, "shopping-cart")
        return card(row(Emblem(20, "alert-triangle"), (label(snag.text, wrap=True), 1)), remedy)

    def _all_well(self) -> QWidget:
        words = (
            "Armed, lit and fed. Finish puts this character in the campaign, to print or to play on screen."
        )
        return card(row(STRETCH, Emblem(48, "circle-check"), STRETCH), label(words, wrap=True))

    def _mend(self, snag: Snag[Draft]) -> None:
        # The button is about to go, and would leave the focus on whatever comes next.
        self.view.setFocus()
        if snag.mend:
            self.revise(snag.mend)

    def _draw_if_resized(self) -> None:
        if self.view.page_count and self.view.picture_width != self._width:
            self._draw()

    def _draw(self) -> None:
        if self._job:
            self._job.drop()
        if self._source:
            fitted = round((self.view.viewport().width() - _PAGE_MARGINS) * self.devicePixelRatioF())
            self._width = self.view.picture_width if self.view.page_count else max(200, fitted)
            self._job = Job(partial(_pictures, *self._source, self.book, self._width), self, self._show)

    def _show(self, drawn: tuple[tuple[float, float], list[QImage]]) -> None:
        size, images = drawn
        first_time = not self.view.page_count
        self.view.images = dict(enumerate(images))
        self.view.set_pages(len(images), size)
        if first_time and (room := self.view.viewport().width() - _PAGE_MARGINS) > self.view.page_width:
            self.view.zoom(log((room + 0.5) / self.view.page_width, ZOOM_STEP))
            self.view.turn_to(0)


def _pictures(
    printout: Printout, records: Records, book: Rulebook, width: int
) -> tuple[tuple[float, float], list[QImage]]:
    from delvebook.exports.pdf import layout_of, written
    from delvebook.exports.preview.previewer import page_picture

    with _ONE_AT_A_TIME:
        layout = layout_of(printout, records, book)
        pdf = written(layout)[0]
        images = [as_image(page_picture(pdf, number, width)) for number in range(len(layout.pages))]
    return (layout.paper.width, layout.paper.height), images
