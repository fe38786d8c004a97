"""A user's marked text as paragraphs, lists and tables, made ready for a narrow column."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from delvebook.core import marked_text
from delvebook.core.marked_text import words_of
from delvebook_printables.content import BODY, TABLE, Face, Span, Table, Text

_FACES = {
    (False, False): Face.TEXT,
    (True, False): Face.BOLD,
    (False, True): Face.ITALIC,
    (True, True): Face.BOLD_ITALIC,
}
_LEAST_WRAPPED_LINE = 40
_LIST_ITEM = re.compile(r"\s*(?:[-*+•>#|]|\w{1,3}[.)]\s|.{0,40} \| )")
_TYPED_BULLET = re.compile(r"\s*[-*+•]\s+(?=\S)")
_BULLET_ROOM = 8.0
_NUMBER_ROOM = 13.0
_DEEPEST_LIST = 5
_SPACE_IN_FIGURE = re.compile(
    r" (?:(?<=HD )|(?<=AC )|(?<=FC )|(?<=hp )|(?<=move )|(?<=damage )|(?<=attack ))(?=[-+\d])"
    r"| (?<=\d )(?=(?:XP|gp|sp|lb)\b)"
)


def paragraphs(text: str, space_above: float = 3, space: float = 3, indent: float = 0) -> list[Text | Table]:
    made: list[Text | Table] = []
    for is_table, run in groupby(unwrapped(text), lambda block: block.is_row):
        if is_table:
            made.append(_table(list(run), indent))
        else:
            made += [
                _paragraph(block, space if made or at else space_above, indent)
                for at, block in enumerate(run)
            ]
    return made


def run_in(text: str, face: Face = Face.TEXT, size: float = 0) -> list[Span]:
    """All of it as part of one paragraph, with a space at the end. `face` is TEXT or SANS."""
    made = []
    for block in unwrapped(text):
        if block.label:
            made.append(Span(f"{block.label} ", face, size))
        for at, cell in enumerate(block.cells, 1):
            made += _spans(cell, bold=block.kind in ("heading", "header-row"))
            made.append(Span(", " if at < len(block.cells) else "; " if block.is_row else " "))
    if face is Face.TEXT:
        return made
    faces = {Face.TEXT: face, Face.BOLD: Face.SANS_BOLD}
    return [Span(unbreakable(span.text), faces.get(span.face, span.face), size, span.link) for span in made]


def unwrapped(text: str) -> list[marked_text.Block]:
    """Its blocks. Text pasted from a page breaks in mid-sentence, and those breaks are not kept."""
    found: list[tuple[marked_text.Block, list[marked_text.Span]]] = []
    runs_on = False
    for block in marked_text.blocks(text):
        line, is_prose = words_of(block.spans).rstrip(), block.kind == "paragraph"
        if runs_on and is_prose and line and not _LIST_ITEM.match(line):
            found[-1][1].extend((marked_text.Span(" "), *block.spans))
        elif line or block.is_row:
            found.append((block, []))
        runs_on = is_prose and len(line) >= _LEAST_WRAPPED_LINE and (line[-1].isalpha() or line[-1] in ",;")
    return [
        marked_text.Block("paragraph", ((*block.spans, *more),)) if more else block for block, more in found
    ]


def unbreakable(figures: str) -> str:
    """Each figure stays on a line with its name or unit: `AC 5`, `300 gp`."""
    return _SPACE_IN_FIGURE.sub("\N{NO-BREAK SPACE}", figures)


def _spans(spans: Iterable[marked_text.Span], bold: bool = False) -> tuple[Span, ...]:
    return tuple([Span(span.text, _FACES[span.bold or bold, span.italic], link=span.room) for span in spans])


def _paragraph(block: marked_text.Block, space: float, indent: float) -> Text:
    """An item of a list hangs from its bullet or number."""
    spans, label = _spans(block.spans), block.label
    if block.kind == "heading":
        return Text(
            tuple([Span(span.text, Face.DISPLAY) for span in spans]),
            BODY,
            space + 2,
            indent=indent,
            keep=True,
        )
    if not label and (typed := _TYPED_BULLET.match(spans[0].text)):
        spans, label = (Span(spans[0].text[typed.end() :], spans[0].face), *spans[1:]), "•"
    if not label:
        return Text(spans, space=space, indent=indent)
    indent += _BULLET_ROOM * min(block.depth, _DEEPEST_LIST)
    hang = _NUMBER_ROOM if block.number else _BULLET_ROOM
    return Text(spans, space=min(space, 1.5), indent=indent + hang, marker=Span(label), marker_indent=indent)


def _table(rows: Sequence[marked_text.Block], indent: float) -> Table:
    cells = [
        tuple([Text(_spans(cell, bold=row.kind == "header-row"), TABLE) for cell in row.cells])
        for row in rows
    ]
    headings = cells.pop(0) if rows[0].kind == "header-row" else ()
    return Table(headings, tuple(cells), indent=indent)
