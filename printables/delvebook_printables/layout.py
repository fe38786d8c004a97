"""Lays out a whole document: each part's pages, then the contents and page numbers."""

from collections.abc import Sequence
from itertools import groupby

from delvebook_printables import charts
from delvebook_printables.blocks import set_block
from delvebook_printables.content import (
    HEADING,
    SMALL,
    Bookmark,
    Cards,
    Chapter,
    Contents,
    Document,
    Face,
    Form,
    MapPage,
    Masthead,
    OnePage,
    Part,
    Span,
    Table,
    Text,
    TitlePage,
    plain,
)
from delvebook_printables.forms import card_pages, form_pages
from delvebook_printables.margins import HEAD, foot_line, full_page, put, running_head
from delvebook_printables.marks import Moved, Setting, Strip, box, height_of, rule
from delvebook_printables.one_page import one_page_frame
from delvebook_printables.pager import Frame, Pager
from delvebook_printables.paper import MARGIN, Layout, Page, Paper

_CHART_SPACE = 8.0
_LEAST_FOR_NOTES = 70.0


def lay_out(document: Document, paper: Paper) -> Layout:
    dated = f"{document.dated.day} {document.dated:%B %Y}"
    laid: list[tuple[Part, list[Page]]] = []
    for is_form, run in groupby(document.parts, lambda part: isinstance(part, Form)):
        parts = list(run)
        if is_form:
            laid.append(
                (parts[0], form_pages([part for part in parts if isinstance(part, Form)], paper, dated))
            )
        else:
            laid += [(part, _part_pages(part, paper, dated)) for part in parts]
    pages: list[Page] = []
    for place, (part, own) in enumerate(laid):
        if isinstance(part, Contents):
            own = _contents_pages(
                part, [page for _, later in laid[place:] for page in later], len(pages), paper
            )
        if isinstance(part, Chapter | MapPage | Contents):
            for number, page in enumerate(own, len(pages) + 1):
                page.marks.append(foot_line(paper, dated, str(number)))
        pages += own
    return Layout(document.title, paper, pages)


def _part_pages(part: Part, paper: Paper, dated: str) -> list[Page]:
    match part:
        case Cards():
            return card_pages(part, paper)
        case Chapter():
            return _chapter_pages(part, paper)
        case MapPage():
            return _plate_pages(part, paper)
        case OnePage():
            page = Page([foot_line(paper, dated, "")])
            return [put(page, one_page_frame(part, paper), MARGIN, MARGIN, part.bookmark)]
        case TitlePage():
            return _title_pages(part, paper, dated)
    return []


def _headed(frame: Frame, paper: Paper, left: str, right: str, *bookmarks: Bookmark | None) -> Page:
    return put(Page([running_head(paper, left, right)]), frame, MARGIN, MARGIN + HEAD, *bookmarks)


def _chapter_pages(chapter: Chapter, paper: Paper) -> list[Page]:
    pages = []
    one, many = chapter.entries
    pager = Pager(full_page(paper, HEAD)).add(chapter.bands)
    if chapter.notes_title is not None and pager.room > _LEAST_FOR_NOTES:
        pager.rule_the_rest(chapter.notes_title)
    for place, frame in enumerate(pager.frames):
        entries = ""
        if one and frame.labels:
            first, last = frame.labels[0], frame.labels[-1]
            entries = f"{one} {first}" if first == last else f"{many} {first} to {last}"
        pages.append(_headed(frame, paper, chapter.head, entries, *(() if place else chapter.bookmarks)))
    return pages


def _plate_pages(plate: MapPage, paper: Paper) -> list[Page]:
    setting = full_page(paper, HEAD)
    masthead = set_block(plate.masthead, setting)
    if len(masthead) > 1:
        masthead = []  # A title of many lines would leave no room, and the running head has its start.
    legend = charts.set_legend(plate.chart, setting)
    room = setting.height - height_of([*masthead, legend]) - legend.space - _CHART_SPACE
    pages: list[Page] = []
    for where, tile in charts.tiles(plate.chart.drawing, setting.width, room):
        pager = Pager(setting)
        pager.pour([*masthead, _with_room(tile, room), legend])
        corner = f"Map, {where}" if where else "Map"
        pages.append(_headed(pager.frames[0], paper, plate.head, corner, None if pages else plate.bookmark))
    return pages


def _with_room(strip: Strip, room: float) -> Strip:
    return Strip(room, [Moved(0, (room - strip.height) / 2, strip.marks)], _CHART_SPACE)


def _title_pages(part: TitlePage, paper: Paper, dated: str) -> list[Page]:
    inset = MARGIN + 36
    setting = Setting(paper.width - 2 * inset, paper.height - 2 * inset - 30)
    pager = Pager(setting)
    middle = setting.width / 2
    pager.pour([Strip(30 if part.drawing else 190, [])])
    pager.add([plain(part.title, Face.DISPLAY, 42 if len(part.title) < 50 else 24, "centre")])
    pager.pour([Strip(14, [rule(middle - 90, middle + 90, 0, 1.8), rule(middle - 90, middle + 90, 2.6)], 10)])
    pager.add(plain(line, Face.ITALIC, 15, "centre", 2) for line in part.lines)
    if part.drawing and pager.room > 150:
        room = pager.room - 30
        scale = charts.fitting_scale(part.drawing, setting.width, room)
        pager.pour([Strip(20, []), _with_room(charts.centred(part.drawing, scale, setting.width), room)])
    pages = []
    for frame in pager.frames:
        page = put(Page(), frame, inset, inset)
        for edge, line in ((MARGIN, 2.2), (MARGIN + 4, 0.5)):
            page.marks.append(box(edge, edge, paper.width - 2 * edge, paper.height - 2 * edge, line, cut=14))
        pages.append(page)
    foot = Pager(setting).add(plain(line, Face.SANS, SMALL + 1, "centre") for line in (part.credit, dated))
    put(pages[-1], foot.frames[0], inset, paper.height - MARGIN - 24 - foot.y)
    return pages


def _contents_pages(part: Contents, later: Sequence[Page], pages_before: int, paper: Paper) -> list[Page]:
    """Its own length moves the pages that it lists, so it is set again until that length settles."""
    length = 1
    while True:
        rows = tuple(
            _contents_row(bookmark, number)
            for number, page in enumerate(later, pages_before + length + 1)
            for bookmark, _ in page.bookmarks
            if bookmark.level <= part.deepest
        )
        bands = (Masthead("Contents"), Table((), rows))
        pages = _chapter_pages(Chapter(part.head, bands, (Bookmark("contents", "Contents"),)), paper)
        if len(pages) == length:
            return pages
        length = len(pages)


def _contents_row(bookmark: Bookmark, number: int) -> tuple[Text, Text]:
    face, size = (Face.TEXT, HEADING) if bookmark.level else (Face.DISPLAY, HEADING + 4)
    return (
        Text((Span(bookmark.title, face, link=bookmark.anchor),), size, indent=18 * bookmark.level),
        Text((Span(str(number), face, link=bookmark.anchor),), size, align="right"),
    )
