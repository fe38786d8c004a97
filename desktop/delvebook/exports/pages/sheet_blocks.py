"""A rule set's neutral sheet as page content."""

import re

from delvebook.characters import entries
from delvebook.characters.sheet import Columns, Figure, Figures, Grid, Note, Notes, Sheet, Tallies
from delvebook.characters.sheet import Section as SheetSection
from delvebook.core.records import Picture
from delvebook.exports.pages.prose import unbreakable
from delvebook_printables.content import (
    BODY,
    HEADING,
    SMALL,
    TABLE,
    TITLE,
    Align,
    Band,
    Block,
    Face,
    Fields,
    Form,
    Illustration,
    Masthead,
    Section,
    SideBySide,
    Span,
    Table,
    Text,
    Tile,
    Tiles,
    WritingLines,
    plain,
)
from delvebook_printables.drawing import Drawing, Path, Photo

NOTES = "Notes"
_LEAST_STACK = 120
_EMPTY_SLOT = "…" * 6
_LONGEST_IN_TILE = 24
_LONGEST_TILE_NOTE = 120
_LONGEST_NUMBER = 9
_MOST_TICK_BOXES = 40
_MOST_PENCIL_ROWS = 24


def sheet_form(sheet: Sheet, *, ruled: bool = False) -> Form:
    """With `ruled`, room left over is ruled for notes. A table of blank rows at the end fills it anyway."""
    last = sheet.blocks[-1] if sheet.blocks else None
    runs_on = isinstance(last, Grid) and last.blank_rows and not last.footnote
    notes_title = "" if runs_on else NOTES if ruled else None
    return Form(sheet.name, tuple(sheet_bands(sheet)), sheet.credit, None, notes_title, sheet.half_page)


def sheet_bands(
    sheet: Sheet,
    *,
    pencil: bool = False,
    portrait: Picture | None = None,
    title_size: float = TITLE,
    prefix: str = "",
) -> list[Band]:
    """The whole sheet. The pencil version leaves out all that changes in play.

    Given a `prefix` for their names, those things are form fields.
    """
    fields = Fields(tuple([_tile(figure, pencil) for figure in sheet.identity]))
    top: tuple[Block, ...] = (
        Masthead(sheet.name, sheet.subtitle, title_size * (0.8 if sheet.half_page else 1)),
        fields,
    )
    bands: list[Band] = (
        [SideBySide((top, (_portrait(portrait, title_size),)), (7, 1))] if portrait else list(top)
    )
    is_form = bool(sheet.identity) and not prefix
    for block in sheet.blocks:
        if isinstance(block, Columns):
            stacks = tuple(
                [
                    tuple([section_block(each, pencil, is_form, prefix) for each in stack])
                    for stack in block.stacks
                ]
            )
            bands.append(SideBySide(stacks, block.shares, _LEAST_STACK))
        else:
            bands.append(section_block(block, pencil, prefix=prefix))
    return bands


def section_block(
    section: SheetSection, pencil: bool = False, may_grow: bool = False, prefix: str = ""
) -> Section:
    """Notes that may grow get lines to write on, to end level with the column beside them."""
    blocks: list[Block]
    match section:
        case Figures():
            blocks = _figures(section, pencil, prefix)
        case Grid():
            blocks = [_grid(section, pencil), *_footnote(section.footnote)]
        case Notes():
            blocks = [_note(each, pencil, prefix) for each in section.notes]
            if section.blank_lines or may_grow:
                blocks.append(WritingLines(section.blank_lines))
        case Tallies():
            blocks = _tallies(section, prefix)
    return Section(section.title, tuple(blocks))


def _portrait(picture: Picture, title_size: float) -> Illustration:
    width, height = picture.width, picture.height
    frame = Path((((0, 0), (width, 0), (width, height), (0, height)),), closed=True, width=width / 80)
    return Illustration(
        Drawing(width, height, (Photo(0, 0, width, height, picture.data), frame)),
        78 if title_size == TITLE else 36,
    )


def _shown(figure: Figure, pencil: bool) -> str:
    if pencil and figure.pencil:
        return ""
    return f"{figure.value}*" if figure.overridden else figure.value


def _tile(figure: Figure, pencil: bool, prefix: str = "") -> Tile:
    shown = _shown(figure, pencil)
    if figure.shield:
        return Tile(figure.label, shown, figure.note, figure.span, "shield")
    entry = prefix and figure.entry and prefix + figure.entry
    return Tile(figure.label, shown, figure.note, figure.span, "pencil" if figure.pencil else "plain", entry)


def _figures(section: Figures, pencil: bool, prefix: str) -> list[Block]:
    figures = section.figures
    too_long = any(
        len(each.value) > _LONGEST_IN_TILE or len(each.note) > _LONGEST_TILE_NOTE for each in figures
    )
    block: Block
    if section.listed or too_long:
        block = Table((), tuple([_listed(figure, pencil) for figure in figures]))
    else:
        block = Tiles(tuple([_tile(figure, pencil, prefix) for figure in figures]))
    overridden = "* Set by the referee." if any(figure.overridden for figure in figures) else ""
    return [block, *_footnote(f"{section.footnote} {overridden}".strip())]


def _listed(figure: Figure, pencil: bool) -> tuple[Text, Text]:
    shown = _shown(figure, pencil)
    box = (34 if shown else 46) if figure.pencil or not figure.value else 0
    label = (Span(f"{figure.label} ", Face.SANS), Span(figure.note, Face.ITALIC, SMALL))
    return Text(label, BODY), Text((Span(shown, Face.BOLD, pencil=box),), BODY, align="right")


def _grid(grid: Grid, pencil: bool) -> Table:
    rows, blank_rows = grid.rows, grid.blank_rows
    count = max([len(grid.columns), *map(len, rows)])
    # A row of numbers to read across, such as the roll to hit each armor class.
    boxed = 0 < len(rows) <= 2 and count > 4 and not blank_rows
    boxed = boxed and all(len(cell) <= 3 for row in (grid.columns, *rows) for cell in row[1:])
    aligns: list[Align] = [
        "centre" if boxed or _holds_figures(grid, place) else "left" for place in range(count)
    ]
    if pencil and grid.pencil and aligns[:1] == ["centre"]:
        rows = tuple([(row[0], *[""] * (count - 1)) for row in rows])  # Numbered rows keep their numbers.
    elif pencil and grid.pencil:
        rows, blank_rows = (), min(blank_rows + len(rows), _MOST_PENCIL_ROWS)

    def cell(text: str, place: int) -> Text:
        if aligns[place] == "left":
            return plain(text) if place == aligns.index("left") else plain(text, Face.SANS, TABLE)
        if boxed and not place and not text.isdigit():
            return plain(text, Face.SANS_BOLD, SMALL, "centre")
        return plain(text, Face.BOLD, HEADING + 2 if boxed else BODY, "centre")

    headings = [plain(text, Face.SANS_BOLD, SMALL, aligns[place]) for place, text in enumerate(grid.columns)]
    return Table(
        tuple(headings) if any(grid.columns) else (),
        tuple([tuple([cell(text, place) for place, text in enumerate(row)]) for row in rows]),
        blank_rows,
        boxed,
    )


def _holds_figures(grid: Grid, place: int) -> bool:
    if not grid.rows:
        # In a table that is still to be filled in, words go in the first column and under long headings.
        heading = grid.columns[place]
        return place > 0 and len(heading) <= _LONGEST_NUMBER and "notes" not in heading.lower()
    cells = [cell for row in grid.rows for cell in row[place : place + 1] if cell]
    return (
        bool(cells)
        and max(map(len, cells)) <= _LONGEST_NUMBER
        and 2 * sum(map(_is_figure, cells)) > len(cells)
    )


def _is_figure(cell: str) -> bool:
    """Such as `+1`, `1d6`, `240 ft`, `T` or a dash."""
    return len(cell) == 1 or not cell[0].isalpha() or bool(re.match(r"d\d", cell))


def _footnote(text: str) -> list[Block]:
    return [plain(text, Face.ITALIC, SMALL + 0.5, space=2)] if text else []


def _note(note: Note, pencil: bool, prefix: str) -> Text:
    """A note with its lead in bold. One with no text gets a line to write on."""
    joint = ": " if note.lead[-1:].isalnum() or note.lead.endswith(")") else " "
    lead = note.lead and note.lead + joint
    if note.slots:
        slots = [
            Span(
                f"{slot.name or _EMPTY_SLOT} ",
                boxes=1,
                ticked=slot.cast and not pencil,
                entry=prefix and slot.entry and prefix + slot.entry,
            )
            for slot in note.slots
        ]
        return Text((Span(lead, Face.BOLD), *slots), space=1.5)
    return Text(
        (Span(lead, Face.BOLD), Span(unbreakable(note.text))),
        space=1.5 if note.text else 3,
        writing_line=not note.text,
    )


def _tallies(section: Tallies, prefix: str) -> list[Block]:
    spans = [
        Span(
            f"{tally.label} ",
            Face.SANS,
            boxes=tally.boxes,
            entry=prefix
            and prefix + entries.entry(entries.SUPPLY if section.owned else "tally", tally.label),
        )
        if 0 < tally.boxes <= _MOST_TICK_BOXES
        else Span(f"{tally.label} {tally.boxes or ''}", Face.SANS, pencil=34)
        for tally in section.tallies
    ]
    return [Text(tuple(spans), BODY + 0.5, space=2)] if spans else []
