"""Forms on whole pages, half pages and index cards."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from delvebook_printables.blocks import continued
from delvebook_printables.content import Band, Cards, Form
from delvebook_printables.drawing import Path
from delvebook_printables.margins import HEAD, foot_line, full_page, put, running_head
from delvebook_printables.marks import FAINT, Mark, Moved, Setting, rule, upright
from delvebook_printables.pager import Frame, Pager
from delvebook_printables.paper import INCH, MARGIN, Page, Paper

_TIGHTENINGS = ((1, 1_000), (0.96, 4), (0.92, 2), (0.88, 1), (0.84, 1), (0.8, 0))
"""The size of type, and the most blank lines in one place, in the order they are tried."""
_CARD_WIDTH, _CARD_HEIGHT = 5 * INCH, 3 * INCH
_CARD_MARGIN = 11.0
_CARDS_ON_PAGE = 3
"""In one centred column, so that a page turned on its long edge has each back behind its front."""


def tightenings(setting: Setting) -> Iterator[Setting]:
    for scale, blank_lines in _TIGHTENINGS:
        yield replace(setting, scale=setting.scale * scale, most_blank_lines=blank_lines)


def _fitted(bands: Sequence[Band], setting: Setting, later_top: float) -> Pager:
    """On one frame if any tightening allows it, and otherwise at its ease."""
    attempts = (Pager(tighter, later_top).add(bands) for tighter in tightenings(setting))
    easy = next(attempts)
    if len(easy.frames) != 2:
        return easy
    return next((attempt for attempt in attempts if len(attempt.frames) == 1), easy)


def _set_form(form: Form, setting: Setting, later_top: float = HEAD) -> list[Frame]:
    pager = _fitted(form.bands, setting, later_top)
    if form.notes_title is not None:
        pager.rule_the_rest(form.notes_title)
    return pager.frames


def form_pages(forms: Sequence[Form], paper: Paper, dated: str) -> list[Page]:
    pages: list[Page] = []
    middle = paper.height / 2
    half = Setting(full_page(paper).width, middle - MARGIN - 30, scale=0.96)
    half_free = False
    for form in forms:
        credit = " · ".join(filter(None, (form.credit.rstrip("."), dated)))
        frames = _set_form(form, half) if form.half_page else []
        if len(frames) == 1:
            if not half_free:
                cut = (((MARGIN / 2, middle), (paper.width - MARGIN / 2, middle)),)
                pages.append(Page([Path(cut, stroke=FAINT, width=0.4, dash=(4, 4))]))
            top = middle + 27 if half_free else MARGIN
            put(pages[-1], frames[0], MARGIN, top, form.bookmark)
            pages[-1].marks.append(foot_line(paper, credit, "", top + half.height + 10))
            half_free = not half_free
            continue
        half_free = False
        frames = _set_form(form, full_page(paper))
        for place, frame in enumerate(frames):
            page = Page([running_head(paper, form.name, "")] if place else [])
            put(page, frame, MARGIN, MARGIN, None if place else form.bookmark)
            page.marks.append(foot_line(paper, credit, f"{place + 1} of {len(frames)}" if frames[1:] else ""))
            pages.append(page)
    return pages


def card_pages(cards: Cards, paper: Paper) -> list[Page]:
    pairs = [pair for front, back in cards.sides for pair in _card_pairs(front, back)]
    left = (paper.width - _CARD_WIDTH) / 2
    top = (paper.height - _CARDS_ON_PAGE * _CARD_HEIGHT) / 2
    pages = []
    for first in range(0, len(pairs), _CARDS_ON_PAGE):
        on_page = pairs[first : first + _CARDS_ON_PAGE]
        for side, advice in enumerate(
            ("Fronts. Print at full size on both sides, turning on the long edge.", "Backs.")
        ):
            page = Page(_cut_marks(left, top, len(on_page)))
            for place, pair in enumerate(on_page):
                put(page, pair[side], left + _CARD_MARGIN, top + place * _CARD_HEIGHT + _CARD_MARGIN)
            page.marks.append(foot_line(paper, advice, ""))
            pages.append(page)
    return pages


def _card_pairs(front: Form, back: Form) -> list[tuple[Frame, Frame]]:
    """What will not go on one card goes on more."""
    setting = Setting(_CARD_WIDTH - 2 * _CARD_MARGIN, _CARD_HEIGHT - 2 * _CARD_MARGIN)
    head = continued(front.name, setting)
    fronts, backs = (_set_form(form, setting, head.height + 2) for form in (front, back))
    if front.bookmark:
        fronts[0].bookmarks.append((front.bookmark, 0))
    more = fronts[1:] + backs[1:]
    for frame in more:
        frame.marks.insert(0, Moved(0, 0, head.marks))
    return [(fronts[0], backs[0]), *zip_longest(more[::2], more[1::2], fillvalue=Frame())]


def _cut_marks(left: float, top: float, cards: int) -> list[Mark]:
    right, bottom = left + _CARD_WIDTH, top + cards * _CARD_HEIGHT
    marks: list[Mark] = []
    for edge in range(cards + 1):
        y = top + edge * _CARD_HEIGHT
        marks += [rule(left - 24, left - 6, y), rule(right + 6, right + 24, y)]
    for x in (left, right):
        marks += [upright(x, top - 24, top - 6), upright(x, bottom + 6, bottom + 24)]
    return marks
