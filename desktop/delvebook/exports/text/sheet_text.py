"""A `Sheet` as plain text or Markdown."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from delvebook.characters.sheet import Figure, Figures, Grid, Note, Notes, Section, Sheet, Tallies
from delvebook.core.marked_text import escaped_markdown, markdown, plain

_WIDTH = 100


def sheet_text(sheet: Sheet) -> str:
    lines = [f"{sheet.name}, {sheet.subtitle}", _wrapped(_figures(sheet.identity))]
    for section in sheet.sections:
        if body := [*_text_lines(section)]:
            lines += ["", section.title.upper(), *body] if section.title else body
    return "\n".join(lines) + "\n"


def sheet_markdown(sheet: Sheet) -> str:
    parts = [f"# {inline(sheet.name)}", f"*{inline(sheet.subtitle)}*", inline(_figures(sheet.identity))]
    for section in sheet.sections:
        if body := [*_markdown_parts(section)]:
            parts += [f"## {inline(section.title)}", *body] if section.title else body
    return "\n\n".join(filter(None, parts)) + "\n"


def inline(words: str) -> str:
    """Plain text as one line of Markdown."""
    return escaped_markdown(" ".join(words.split()))


def _text_lines(section: Section) -> Iterator[str]:
    if isinstance(section, Figures) and (figures := _figures(section.figures)):
        yield _wrapped(figures)
    elif isinstance(section, Grid) and section.rows:
        rows = [section.columns, *section.rows] if any(section.columns) else section.rows
        widths = [
            max(len(row[place]) for row in rows if place < len(row)) for place in range(max(map(len, rows)))
        ]
        yield from ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    elif isinstance(section, Notes):
        yield from (_wrapped(plain(_led(note))) for note in section.notes if note.text)
    elif isinstance(section, Tallies) and section.in_words:
        yield _wrapped(section.in_words)
    if isinstance(section, Figures | Grid) and section.footnote:
        yield _wrapped(section.footnote)


def _markdown_parts(section: Section) -> Iterator[str]:
    if isinstance(section, Figures) and (shown := [figure for figure in section.figures if figure.value]):
        yield _table([figure.label for figure in shown], [[_value(figure) for figure in shown]])
    elif isinstance(section, Grid) and section.rows:
        yield _table(section.columns, section.rows)
    elif isinstance(section, Notes):
        for note in section.notes:
            yield (f"**{inline(note.lead)}** " if note.lead else "") + markdown(note.text)
    elif isinstance(section, Tallies) and section.in_words:
        yield inline(section.in_words)
    if isinstance(section, Figures | Grid) and section.footnote:
        yield inline(section.footnote)


def _led(note: Note) -> str:
    """With no bold type to set the lead apart, a colon does."""
    return f"{note.lead.rstrip(':.')}: {note.text}" if note.lead else note.text


def _figures(figures: Sequence[Figure]) -> str:
    return "; ".join(f"{figure.label} {_value(figure)}".strip() for figure in figures if figure.value)


def _value(figure: Figure) -> str:
    return figure.value + ("*" if figure.overridden else "") + (f" ({figure.note})" if figure.note else "")


def _wrapped(text: str) -> str:
    return "\n".join(
        fill(line, _WIDTH, initial_indent="  ", subsequent_indent="    ") for line in text.splitlines()
    )


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [[inline(cell) for cell in row] for row in (head, *rows)]
    lines.insert(1, ["---"] * len(head))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
