"""Pages that are cut up: index cards, slips and name tents."""

from itertools import zip_longest

from delvebook_printables.blocks import continued
from delvebook_printables.content import Cards, Form, Slips, Tents
from delvebook_printables.forms import cut_line, set_form
from delvebook_printables.margins import foot_line, full_page, put
from delvebook_printables.marks import Mark, Moved, Setting, Turned, rule, upright
from delvebook_printables.pager import Frame, Pager
from delvebook_printables.paper import INCH, MARGIN, Page, Paper

_CARD_WIDTH, _CARD_HEIGHT = 5 * INCH, 3 * INCH
_CARD_MARGIN = 11.0
_SLIP_MARGIN = 12.0


def card_pages(cards: Cards, paper: Paper) -> list[Page]:
    """In one centred column, so that a page turned on its long edge has each back behind its front."""
    pairs = [pair for front, back in cards.sides for pair in _card_pairs(front, back)]
    most = int((paper.height - 2 * MARGIN) / _CARD_HEIGHT)
    left, top = (paper.width - _CARD_WIDTH) / 2, (paper.height - most * _CARD_HEIGHT) / 2
    pages = []
    for first in range(0, len(pairs), most):
        on_page = pairs[first : first + most]
        for side, advice in enumerate(
            ("Fronts. Print at full size on both sides, turning on the long edge.", "Backs.")
        ):
            page = Page(_cut_marks(left, top, len(on_page)))
            for place, pair in enumerate(on_page):
                put(page, pair[side], left + _CARD_MARGIN, top + place * _CARD_HEIGHT + _CARD_MARGIN)
            page.marks.append(foot_line(paper, advice))
            pages.append(page)
    return pages


def _card_pairs(front: Form, back: Form) -> list[tuple[Frame, Frame]]:
    """What will not go on one card goes on more."""
    setting = Setting(_CARD_WIDTH - 2 * _CARD_MARGIN, _CARD_HEIGHT - 2 * _CARD_MARGIN)
    head = continued(front.name, setting)
    fronts, backs = (set_form(form, setting, head.height + 2) for form in (front, back))
    if front.bookmark:
        fronts[0].bookmarks.append((front.bookmark, 0))
    more = fronts[1:] + backs[1:]
    for frame in more:
        frame.marks.insert(0, Moved(0, 0, head.marks))
    return [(fronts[0], backs[0]), *zip_longest(more[::2], more[1::2], fillvalue=Frame())]


def _cut_marks(left: float, top: float, cards: int) -> list[Mark]:
    right, bottom, reach = left + _CARD_WIDTH, top + cards * _CARD_HEIGHT, min(24, left - 2)
    marks: list[Mark] = []
    for edge in range(cards + 1):
        y = top + edge * _CARD_HEIGHT
        marks += [rule(left - reach, left - 6, y), rule(right + 6, right + reach, y)]
    for x in (left, right):
        marks += [upright(x, top - 24, top - 6), upright(x, bottom + 6, bottom + 24)]
    return marks


def slip_pages(slips: Slips, paper: Paper) -> list[Page]:
    """In rows, each as tall as its tallest slip."""
    whole = full_page(paper)
    across = max(1, int(whole.width / slips.least_width))
    width, room = whole.width / across, whole.height - 2 * _SLIP_MARGIN
    cut: list[tuple[Frame, float]] = []
    for blocks in slips.slips:
        pager = Pager(Setting(width - 2 * _SLIP_MARGIN, room)).add(blocks)
        if slips.ruled and pager.y < slips.least_height - 2 * _SLIP_MARGIN and not pager.frames[1:]:
            pager = Pager(Setting(pager.setting.width, slips.least_height - 2 * _SLIP_MARGIN)).add(blocks)
            pager.rule_the_rest("")
        cut += [(frame, pager.y if frame is pager.frames[-1] else room) for frame in pager.frames]
    pages: list[Page] = []
    y = paper.height
    for first in range(0, len(cut), across):
        row = cut[first : first + across]
        height = max(slips.least_height, *(used + 2 * _SLIP_MARGIN for _, used in row))
        if y + height > MARGIN + whole.height + 0.01:
            pages.append(Page([foot_line(paper, slips.caption)]))
            y = MARGIN
            pages[-1].marks.append(cut_line((MARGIN, y), (MARGIN + width * len(row), y)))
        for place, (frame, used) in enumerate(row):
            drop = _SLIP_MARGIN if slips.ruled else (height - used) / 2
            put(pages[-1], frame, MARGIN + place * width + _SLIP_MARGIN, y + drop)
        edges = [MARGIN + place * width for place in range(len(row) + 1)]
        pages[-1].marks += [cut_line((x, y), (x, y + height)) for x in edges]
        y += height
        pages[-1].marks.append(cut_line((MARGIN, y), (edges[-1], y)))
    return pages


def tent_pages(tents: Tents, paper: Paper) -> list[Page]:
    """Each takes half a page, or all of a small one, and stands when it is folded along its middle."""
    most = 1 if paper.is_small else 2
    side = paper.height / most / 2
    setting = Setting(paper.width - 2 * MARGIN, side - MARGIN - 6)
    pages: list[Page] = []
    for outer, inner in tents.sides:
        for faces in zip_longest(*(_tent_faces(form, setting) for form in (outer, inner))):
            if not pages or len(pages[-1].marks) == most:
                pages.append(Page())
            fold = side * (1 + 2 * len(pages[-1].marks))
            marks: list[Mark] = [rule(MARGIN / 2, paper.width - MARGIN / 2, fold, 0.3, 0.7)]
            if pages[-1].marks:
                marks.append(cut_line((MARGIN / 2, fold - side), (paper.width - MARGIN / 2, fold - side)))
            if faces[0]:
                marks.append(Turned(paper.width - MARGIN, fold - 14, faces[0]))
            if faces[1]:
                marks.append(Moved(MARGIN, fold + 14, faces[1]))
            pages[-1].marks.append(Moved(0, 0, marks))
    return pages


def _tent_faces(form: Form, setting: Setting) -> list[list[Mark]]:
    """What fits with room to spare is centred."""
    pager = Pager(setting).add(form.bands)
    if not pager.frames[1:]:
        return [[Moved(0, pager.room / 2, pager.frames[0].marks)]]
    return [frame.marks for frame in set_form(form, setting, 0)]
