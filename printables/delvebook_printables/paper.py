"""The sizes of paper, the pages that are set on one, and their order in a booklet."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from delvebook_printables.content import Attachment, Bookmark
from delvebook_printables.marks import Mark, Moved

INCH = 72.0
MARGIN = INCH / 2


class Paper(Struct, frozen=True):
    width: float
    height: float

    @property
    def is_small(self) -> bool:
        return self.width < 450


PAPERS = {
    "letter": Paper(8.5 * INCH, 11 * INCH),
    "a4": Paper(595.28, 841.89),
    "half-letter": Paper(5.5 * INCH, 8.5 * INCH),
    "a5": Paper(419.53, 595.28),
}


class Page(Struct):
    marks: list[Mark] = field(default_factory=list)
    bookmarks: list[tuple[Bookmark, float]] = field(default_factory=list)
    """Each with how far down the page it is."""


class Layout(Struct, frozen=True):
    """A document with every page break decided. Any one page can be drawn without the rest."""

    title: str
    paper: Paper
    pages: list[Page]
    attachment: Attachment | None = None
    author: str = ""
    first_page: Literal["left", "right"] | None = None
    """Where a viewer should put it, if the pages are made to be seen in pairs."""
    is_booklet: bool = False

    def find(self, anchor: str) -> tuple[int, float] | None:
        """The anchor's page, counted from 0, and how far down it is."""
        for number, page in enumerate(self.pages):
            for bookmark, y in page.bookmarks:
                if bookmark.anchor == anchor:
                    return number, y
        return None


def booklet(layout: Layout, sheet: Paper) -> Layout:
    """Its pages two to a side of that paper, in the order for a stack that is folded down the middle."""
    pages, half = layout.pages, sheet.height / 2
    last, inset = -(-len(pages) // 4) * 4 - 1, (half - layout.paper.width) / 2
    sides = [
        pair
        for low in range(0, (last + 1) // 2, 2)
        for pair in ((last - low, low), (low + 1, last - low - 1))
    ]
    imposed = [
        Page(
            [
                Moved(inset + half * place, 0, pages[number].marks)
                for place, number in enumerate(pair)
                if number < len(pages)
            ]
        )
        for pair in sides
    ]
    turned = Paper(sheet.height, sheet.width)
    return replace(layout, paper=turned, pages=imposed, first_page=None, is_booklet=True)


class Unprintable(Exception):
    """Its message is for the user."""
