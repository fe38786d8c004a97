"""Pictures of a PDF's pages, for the preview and for the printer."""

from io import BytesIO
from math import ceil

import pypdfium2

from delvebook.core.errors import Refusal
from delvebook.core.pdfium import opened_pdf
from delvebook.core.records import Edit, Records, Step
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.exports.pages.job import KnownEntries
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.preview.messages import Answer, PagePicture, Request
from delvebook.exports.printouts import Printout
from delvebook_printables.paper import Layout

_LEAST_DRAWN_WIDTH = 800


class Previewer:
    """Answers the preview's requests, doing again only what an edit has made stale."""

    def __init__(self) -> None:
        self._records = Records()
        self._book = Rulebook()
        self._known: KnownEntries = {}
        self._last: tuple[Printout, Layout] | None = None

    def follow(self, edits: tuple[Edit, ...]) -> None:
        if edits:
            step = Step("", edits)
            self._records.play(step)
            self._last = None
            if step.touches(HouseRules):
                self._book = Rulebook.of(self._records)

    def answer(self, request: Request) -> Answer:
        try:
            return self._answer(request, self._layout(request.printout))
        except Refusal as refusal:
            return Answer(refusal=str(refusal))

    def _answer(self, request: Request, layout: Layout) -> Answer:
        place = layout.find(request.anchor) if request.anchor else None
        wanted = [place[0]] if place and place[0] not in request.pages else request.pages
        numbers = [number for number in wanted if number < len(layout.pages)]
        # The very pages that Export writes, in a PDF of their own.
        pdf, warning = written(layout, numbers) if numbers else (b"", "")
        pictures = {number: page_picture(pdf, at, request.width) for at, number in enumerate(numbers)}
        return Answer(len(layout.pages), (layout.paper.width, layout.paper.height), pictures, place, warning)

    def _layout(self, printout: Printout) -> Layout:
        if self._last is None or self._last[0] != printout:
            self._known = {key: kept for key, kept in self._known.items() if key == printout.subject_id}
            self._last = (printout, layout_of(printout, self._records, self._book, self._known))
        return self._last[1]


def page_picture(pdf: bytes, number: int, width: int) -> PagePicture:
    with opened_pdf(pdf) as document:
        # Without this, PDFium draws no form field.
        document.init_forms()
        page = document[number]
        # PDFium draws no line thinner than a pixel, which would blacken a page drawn small.
        times = min(3, ceil(_LEAST_DRAWN_WIDTH / width))
        # It also rounds sizes up, so a hair less is asked for.
        picture = (
            page.render((width * times - 0.01) / page.get_width(), grayscale=True).to_pil().reduce(times)
        )
    return PagePicture(picture.width, picture.height, picture.tobytes())


def some_pages(pdf: bytes, numbers: list[int]) -> bytes:
    with opened_pdf(pdf) as whole, pypdfium2.PdfDocument.new() as part:
        part.import_pages(whole, numbers)
        part.save(written := BytesIO())
    return written.getvalue()
