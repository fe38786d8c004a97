"""Forms on whole pages and half pages."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from delvebook_printables.content import BODY, Form, Section, WritingField
from delvebook_printables.drawing import Path, Point
from delvebook_printables.lines import LEADING
from delvebook_printables.margins import HEAD, foot_line, full_page, put, running_head
from delvebook_printables.marks import FAINT, Setting
from delvebook_printables.pager import Frame, Pager
from delvebook_printables.paper import MARGIN, Page, Paper

_TIGHTENINGS = ((1, 1_000), (0.96, 4), (0.92, 2), (0.88, 1), (0.84, 1), (0.8, 0))
"""The size of type, and the most blank lines in one place, in the order they are tried."""
_NOTES_HEADING, _NOTES_LINE = 21.0, 14.5
_LEAST_LAST = 90.0
_STRANDED = 0.3
"""The share of its last page that a long form must fill, unless tighter type cannot save that page."""


def tightenings(setting: Setting) -> Iterator[Setting]:
    for scale, blank_lines in _TIGHTENINGS:
        yield replace(setting, scale=setting.scale * scale, most_blank_lines=blank_lines)


def cut_line(start: Point, end: Point) -> Path:
    return Path(((start, end),), stroke=FAINT, width=0.4, dash=(4, 4))


def set_form(form: Form, setting: Setting, later_top: float = HEAD) -> list[Frame]:
    """Room left over is ruled for notes, or goes to the form field that it ends with."""
    pager = _fitted(form, setting, later_top)
    last = form.bands[-1] if form.bands else None
    if isinstance(last, Section) and last.blocks and isinstance(field := last.blocks[-1], WritingField):
        more = int((pager.room - 1) / (pager.setting.size(BODY) * LEADING))
        grown = replace(last, blocks=(*last.blocks[:-1], replace(field, lines=field.lines + max(0, more))))
        return Pager(pager.setting, later_top).add((*form.bands[:-1], grown)).frames
    if form.notes_title is not None:
        pager.rule_the_rest(form.notes_title, form.needs_notes)
    return pager.frames


def _fitted(form: Form, setting: Setting, later_top: float) -> Pager:
    """In the largest type that saves a nearly empty last frame, and leaves the room needed for notes."""

    def notes_room(pager: Pager, lines: int) -> float:
        height = _NOTES_LINE * lines + (_NOTES_HEADING if form.notes_title else 0)
        return height * max(pager.setting.scale, 0.9) if form.needs_notes else 0

    attempts = (Pager(tighter, later_top).add(form.bands) for tighter in tightenings(setting))
    easy = next(attempts)
    frames = len(easy.frames)
    is_stranded = frames == 2 or (frames > 2 and easy.y < _STRANDED * setting.height)
    if not (is_stranded or easy.parted) and easy.room >= notes_room(easy, 2):
        return easy
    wanted, tried = frames - 1 if is_stranded else frames, [easy]
    for attempt in attempts:
        if (
            len(attempt.frames) <= wanted
            and attempt.room >= notes_room(attempt, 2)
            and (is_stranded or not attempt.parted)
        ):
            return attempt
        tried.append(attempt)

    def faults(pager: Pager) -> tuple[bool, int, bool, bool]:
        """The worst first."""
        is_bare = bool(pager.frames[1:]) and pager.y < _LEAST_LAST
        return pager.room < notes_room(pager, 1), len(pager.frames), is_bare, pager.parted

    return min(tried, key=faults)


def form_pages(forms: Sequence[Form], paper: Paper, dated: str) -> list[Page]:
    pages: list[Page] = []
    middle = paper.height / 2
    half = Setting(full_page(paper).width, middle - MARGIN - 30, scale=0.96)
    half_free = False
    for form in forms:
        credit = " · ".join(filter(None, (form.credit.rstrip("."), dated)))
        frames = set_form(form, half) if form.half_page and not paper.is_small else []
        if len(frames) == 1:
            if not half_free:
                pages.append(Page([cut_line((MARGIN / 2, middle), (paper.width - MARGIN / 2, middle))]))
            top = middle + 27 if half_free else MARGIN
            put(pages[-1], frames[0], MARGIN, top, form.bookmark)
            pages[-1].marks.append(foot_line(paper, credit, "", top + half.height + 10))
            half_free = not half_free
            continue
        half_free = False
        frames = set_form(form, full_page(paper))
        for place, frame in enumerate(frames):
            page = Page([running_head(paper, form.name, "")] if place else [])
            put(page, frame, MARGIN, MARGIN, None if place else form.bookmark)
            page.marks.append(foot_line(paper, credit, f"{place + 1} of {len(frames)}" if frames[1:] else ""))
            pages.append(page)
    return pages
