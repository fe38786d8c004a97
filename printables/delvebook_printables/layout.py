"""Lays out a whole document: each part's pages, then the contents and page numbers."""

from collections.abc import Sequence
from itertools import groupby, islice

from delvebook_printables import charts
from delvebook_printables.blocks import set_block
from delvebook_printables.content import (
    HEADING,
    SMALL,
    Attachment,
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
    Slips,
    Span,
    Spread,
    Table,
    Tents,
    Text,
    TitlePage,
    plain,
)
from delvebook_printables.cutouts import card_pages, slip_pages, tent_pages
from delvebook_printables.forms import form_pages, tightenings
from delvebook_printables.margins import HEAD, foot_line, full_page, put, running_head
from delvebook_printables.marks import Moved, Setting, Strip, box, forget, height_of, rule
from delvebook_printables.one_page import SQUEEZED, one_page_frame
from delvebook_printables.pager import Frame, Pager
from delvebook_printables.paper import MARGIN, Layout, Page, Paper
from delvebook_printables.spread import spread_frames

_CHART_SPACE = 8.0
_LEAST_FOR_NOTES = 70.0
_STRANDED = 150.0

_Laid = tuple[Part, list[Page]]


def lay_out(document: Document, paper: Paper) -> Layout:
    dated = f"{document.dated.day} {document.dated:%B %Y}"
    laid: list[_Laid] = []
    for is_form, run in groupby(document.parts, lambda part: isinstance(part, Form)):
        if is_form:
            forms = [part for part in run if isinstance(part, Form)]
            laid.append((forms[0], form_pages(forms, paper, dated)))
        else:
            laid += [(part, _part_pages(part, paper, dated)) for part in run]
    pages: list[Page] = []
    for part, own in _bound(laid, paper, document.two_sided):
        if isinstance(part, Chapter | MapPage | Spread | Contents):
            for number, page in enumerate(own, len(pages) + 1):
                is_even = number % 2 == 0
                at_left = is_even if document.two_sided else isinstance(part, Spread) and not is_even
                page.marks.append(foot_line(paper, dated, str(number), mirrored=at_left))
        pages += own
    forget()
    has_spreads = any(isinstance(part, Spread) for part in document.parts)
    return Layout(
        document.title,
        paper,
        pages,
        next((part for part in document.parts if isinstance(part, Attachment)), None),
        next((part.byline for part in document.parts if isinstance(part, TitlePage)), ""),
        "right" if document.two_sided else "left" if has_spreads else None,
    )


def _bound(laid: Sequence[_Laid], paper: Paper, two_sided: bool) -> list[_Laid]:
    """With each list of contents, and a page for notes wherever one is needed to make a map face its key."""
    contents = {place: (part, [Page()]) for place, (part, _) in enumerate(laid) if isinstance(part, Contents)}
    while True:
        bound: list[_Laid] = []
        starts, ends, count = {}, {}, 0
        for place, each in enumerate(laid):
            part, own = contents.get(place, each)
            # The last tile of a large map faces the key, and a spread begins at the left.
            faces = count + len(own) if isinstance(part, MapPage) else count + 1
            if two_sided and isinstance(part, MapPage | Spread) and faces % 2:
                bound.append(_notes_page(part.head, paper))
                count += 1
            bound.append((part, own))
            starts[place] = count
            ends[place] = count = count + len(own)
        pages = [page for _, own in bound for page in own]
        settled = True
        for place, (listing, own) in contents.items():
            # Its own length moves the pages that it lists, so it is set again until that length settles.
            end = next((starts[later] for later in contents if later > place), None)
            made = _contents_pages(listing, pages[ends[place] : end], ends[place] + 1, paper)
            settled &= len(made) == len(own)
            own[:] = made
        if settled:
            return bound


def _notes_page(head: str, paper: Paper) -> _Laid:
    filler = Chapter(head, (), notes_title="Notes")
    return filler, _chapter_pages(filler, paper)


def _part_pages(part: Part, paper: Paper, dated: str) -> list[Page]:
    match part:
        case Cards():
            return card_pages(part, paper)
        case Tents():
            return tent_pages(part, paper)
        case Slips():
            return slip_pages(part, paper)
        case Spread():
            return _spread_pages(part, paper)
        case Chapter():
            return _chapter_pages(part, paper)
        case MapPage():
            return _map_pages(part, paper)
        case OnePage():
            page = Page([foot_line(paper, dated)])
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
    if not one and pager.frames[1:] and pager.y < _STRANDED:
        # A key is too long to set again and again, but a short chapter can save its last page.
        tighter = (Pager(each).add(chapter.bands) for each in islice(tightenings(pager.setting), 1, 4))
        pager = next((each for each in tighter if len(each.frames) < len(pager.frames)), pager)
    if chapter.notes_title is not None and pager.room > _LEAST_FOR_NOTES:
        pager.rule_the_rest(chapter.notes_title)
    for place, frame in enumerate(pager.frames):
        entries = ""
        if one and frame.labels:
            first, last = frame.labels[0], frame.labels[-1]
            entries = f"{one} {first}" if first == last else f"{many} {first} to {last}"
        pages.append(_headed(frame, paper, chapter.head, entries, *(() if place else chapter.bookmarks)))
    return pages


def _spread_pages(part: Spread, paper: Paper) -> list[Page]:
    first, *others = spread_frames(part, paper)
    pages = [_headed(first, paper, part.head, "", part.bookmark)]
    pages += [_headed(frame, paper, part.head, part.corner) for frame in others]
    return pages + _notes_page(part.head, paper)[1] if len(pages) % 2 else pages


def _map_pages(part: MapPage, paper: Paper) -> list[Page]:
    setting = full_page(paper, HEAD)
    masthead = set_block(part.masthead, setting)
    if len(masthead) > 1:
        masthead = []  # A title of many lines would leave no room, and the running head has its start.
    legend = charts.set_legend(part.chart, setting)
    room = setting.height - height_of([*masthead, legend]) - legend.space - _CHART_SPACE
    pages: list[Page] = []
    squeeze = SQUEEZED if paper.is_small else 0.85
    for where, tile in charts.tiles(part.chart.drawing, setting.width, room, squeeze):
        pager = Pager(setting)
        pager.pour([*masthead, _with_room(tile, room), legend])
        corner = f"Map, {where}" if where else "Map"
        pages.append(_headed(pager.frames[0], paper, part.head, corner, None if pages else part.bookmark))
    return pages


def _with_room(strip: Strip, room: float) -> Strip:
    return Strip(room, [Moved(0, (room - strip.height) / 2, strip.marks)], _CHART_SPACE)


def _title_pages(part: TitlePage, paper: Paper, dated: str) -> list[Page]:
    inset, size = (MARGIN + 20, 0.7) if paper.is_small else (MARGIN + 36, 1)
    setting = Setting(paper.width - 2 * inset, paper.height - 2 * inset - 30)
    pager = Pager(setting)
    middle = setting.width / 2
    pager.pour([Strip((30 if part.drawing else 190) * size, [])])
    pager.add([plain(part.title, Face.DISPLAY, (42 if len(part.title) < 50 else 24) * size, "centre")])
    pager.pour([Strip(14, [rule(middle - 90, middle + 90, 0, 1.8), rule(middle - 90, middle + 90, 2.6)], 10)])
    pager.add(plain(line, Face.ITALIC, 15 * size, "centre", 2) for line in part.lines)
    if part.byline:
        pager.add([plain(f"by {part.byline}", Face.DISPLAY, 17 * size, "centre", 12)])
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


def _contents_pages(part: Contents, later: Sequence[Page], first_number: int, paper: Paper) -> list[Page]:
    rows = tuple(
        _contents_row(bookmark, number)
        for number, page in enumerate(later, first_number)
        for bookmark, _ in page.bookmarks
        if bookmark.level <= part.deepest
    )
    bands = (Masthead("Contents"), Table((), rows), *part.after)
    return _chapter_pages(Chapter(part.head, bands, (Bookmark("contents", "Contents"),)), paper)


def _contents_row(bookmark: Bookmark, number: int) -> tuple[Text, Text]:
    face, size = (Face.TEXT, HEADING) if bookmark.level else (Face.DISPLAY, HEADING + 4)
    return (
        Text((Span(bookmark.title, face, link=bookmark.anchor),), size, indent=18 * bookmark.level),
        Text((Span(str(number), face, link=bookmark.anchor),), size, align="right"),
    )
