"""Answers the preview's requests, doing again only what an edit has made stale."""

from delvebook.core.errors import Refusal
from delvebook.core.records import Edit, Records, Step
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.exports.pages.job import KnownEntries
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.preview.messages import Answer, Request
from delvebook.exports.preview.page_pictures import page_picture
from delvebook.exports.printouts import Printout
from delvebook_printables.paper import Layout


class Previewer:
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
