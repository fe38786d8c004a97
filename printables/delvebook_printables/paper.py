"""The two sizes of paper, and the page that is set on one."""

from msgspec import Struct, field

from delvebook_printables.content import Bookmark
from delvebook_printables.marks import Mark

INCH = 72.0
MARGIN = INCH / 2


class Paper(Struct, frozen=True):
    width: float
    height: float


PAPERS = {"letter": Paper(8.5 * INCH, 11 * INCH), "a4": Paper(595.28, 841.89)}


class Page(Struct):
    marks: list[Mark] = field(default_factory=list)
    bookmarks: list[tuple[Bookmark, float]] = field(default_factory=list)
    """Each with how far down the page it is."""


class Layout(Struct, frozen=True):
    """A document with every page break decided. Any one page can be drawn without the rest."""

    title: str
    paper: Paper
    pages: list[Page]

    def find(self, anchor: str) -> tuple[int, float] | None:
        """The anchor's page, counted from 0, and how far down it is."""
        for number, page in enumerate(self.pages):
            for bookmark, y in page.bookmarks:
                if bookmark.anchor == anchor:
                    return number, y
        return None


class Unprintable(Exception):
    """Its message is for the user."""
