"""Puts a frame on a page, with a running head above it and a line at the foot."""

from delvebook_printables.content import LEAST, SMALL, Bookmark, Face
from delvebook_printables.direction import width_of
from delvebook_printables.lines import one_line
from delvebook_printables.marks import Mark, Moved, Setting, rule
from delvebook_printables.pager import Frame
from delvebook_printables.paper import MARGIN, Page, Paper

HEAD = 19.0
"""What a running head takes from the top of the frame."""
_SMALL_TYPE = 0.9


def full_page(paper: Paper, top: float = 0) -> Setting:
    return Setting(
        paper.width - 2 * MARGIN, paper.height - 2 * MARGIN - top - 2, _SMALL_TYPE if paper.is_small else 1
    )


def put(page: Page, frame: Frame, x: float, y: float, *bookmarks: Bookmark | None) -> Page:
    page.marks.append(Moved(x, y, frame.marks))
    page.bookmarks += [(bookmark, max(0, y - MARGIN - HEAD)) for bookmark in bookmarks if bookmark]
    page.bookmarks += [(each, y + down) for each, down in frame.bookmarks]
    return page


def running_head(paper: Paper, left: str, right: str) -> Mark:
    width = paper.width - 2 * MARGIN
    words = _spread(width, (left, Face.DISPLAY, SMALL + 1), (right, Face.DISPLAY, SMALL + 2))
    return Moved(MARGIN, MARGIN + 5, [*words, rule(0, width, 4, 0.5)])


def foot_line(
    paper: Paper, words: str, number: str = "", y: float | None = None, *, mirrored: bool = False
) -> Mark:
    """The number is at the right, unless it is `mirrored` for a left-hand page."""
    ends = (words, Face.ITALIC, LEAST + 0.5), (number, Face.BOLD, SMALL + 1)
    marks = _spread(paper.width - 2 * MARGIN, *(ends[::-1] if mirrored else ends))
    return Moved(MARGIN, paper.height - MARGIN + 9 if y is None else y, marks)


def _spread(width: float, left: tuple[str, Face, float], right: tuple[str, Face, float]) -> list[Mark]:
    end = one_line(*right, width / 2)
    end.x = width - width_of(end)
    return [one_line(*left, end.x - 12), end]
