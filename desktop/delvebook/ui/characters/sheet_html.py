"""A `Sheet` as the rich text that Qt shows. Every piece of text is escaped here."""

from html import escape
from itertools import chain, repeat
from math import ceil

from delvebook.characters.sheet import Figure, Figures, Grid, Notes, Section, Sheet
from delvebook.ui.kit.theme import Colours
from delvebook.ui.kit.widgets import explain, tooltip

_FIGURE_WIDTH = 92
_LONGEST_BIG_VALUE = 9


def style_sheet(theme: Colours) -> str:
    return f"""
        h3 {{ color: {theme.accent}; font-size: medium; margin: 12px 2px 2px 2px; }}
        p {{ margin: 2px; }}
        a {{ color: {theme.text}; text-decoration: none; }}
        th {{ color: {theme.muted}; font-weight: normal; font-size: small; }}
        td.card {{ background: {theme.card}; }}
        .muted {{ color: {theme.muted}; }}
        .small {{ color: {theme.muted}; font-size: small; }}
        .big {{ font-size: x-large; font-weight: bold; }}
        .roll {{ color: {theme.accent}; }}
        .overridden {{ color: {theme.warning}; }}
    """


def figures_across(width: int) -> int:
    return max(2, width // _FIGURE_WIDTH)


class SheetHtml:
    def __init__(self, sheet: Sheet, per_row: int) -> None:
        self.figures: list[Figure] = []
        """Each link's address is its figure's place in this list."""
        self._per_row = per_row
        identity = " &nbsp;&nbsp; ".join(self._inline(figure) for figure in sheet.identity if figure.value)
        top = f"<p style='margin-top: 6px; margin-bottom: 6px'>{identity}</p>" if identity else ""
        self.html = top + "".join(map(self._section, sheet.sections))

    def _section(self, section: Section) -> str:
        if isinstance(section, Figures) and section.listed:
            body = self._listed([figure for figure in section.figures if figure.value])
        elif isinstance(section, Figures):
            body = self._figures([figure for figure in section.figures if figure.value])
        elif isinstance(section, Grid):
            body = self._grid(section)
        elif isinstance(section, Notes):
            body = "".join(
                f"<p><b>{self._rolled(note.lead, note.key)}</b> {_text(note.text)}</p>"
                for note in section.notes
                if note.text
            )
        else:
            body = f"<p>{_text(section.in_words)}</p>" if section.in_words else ""
        if footnote := getattr(section, "footnote", ""):
            body += f"<p class=small>{_text(footnote)}</p>"
        return f"<h3>{_text(section.title)}</h3>{body}" if body and section.title else body

    def _figures(self, figures: list[Figure]) -> str:
        if not figures:
            return ""
        across = ceil(len(figures) / ceil(len(figures) / self._per_row))
        # In a single row, a figure with a long note can have more than its share.
        shares = [figure.span if across == len(figures) else 1 for figure in figures]
        whole = sum(shares[:across])
        cells = [
            f"<td class=card align=center width='{100 * share / whole:.2f}%'>{self._tile(figure)}</td>"
            for figure, share in zip(figures, shares, strict=True)
        ]
        return _table(_in_rows(cells, across), 3)

    def _listed(self, figures: list[Figure]) -> str:
        across = max(1, self._per_row // 3)
        cells = [
            f"<td class=card width='{75 / across:.2f}%'>{_text(figure.label)} "
            f"<span class=small>{_text(figure.note)}</span></td>"
            f"<td class=card align=right width='{25 / across:.2f}%'><b>{self._value(figure, '')}</b></td>"
            for figure in figures
        ]
        return _table(_in_rows(cells, across), 1) if cells else ""

    def _tile(self, figure: Figure) -> str:
        value = self._value(figure, "big" if len(figure.value) <= _LONGEST_BIG_VALUE else "")
        note = f"<br><span class=small>{_text(figure.note)}</span>" if figure.note else ""
        return (
            f"<span class=small{_hint(explain(figure.label))}>{_text(figure.label)}</span><br>{value}{note}"
        )

    def _inline(self, figure: Figure) -> str:
        label = _text(figure.label).replace(" ", "&nbsp;")
        return f"<span class=muted>{label}</span>&nbsp;{self._value(figure, '')}"

    def _value(self, figure: Figure, style: str) -> str:
        shown = _text(figure.value) + ("<span class=overridden>*</span>" if figure.overridden else "")
        shown = f"<span class='{style}'{_hint(figure.working)}>{shown}</span>"
        return self._linked(figure, shown)

    def _rolled(self, name: str, key: str) -> str:
        """A weapon or a power, which is clicked to roll it."""
        shown = f"<span class=roll{_hint('Click to roll')}>{_text(name)}</span>" if key else _text(name)
        return self._linked(Figure(name, "", key=key), shown)

    def _linked(self, figure: Figure, shown: str) -> str:
        if not figure.key:
            return shown
        self.figures.append(figure)
        return f"<a href='{len(self.figures) - 1}'>{shown}</a>"

    def _grid(self, grid: Grid) -> str:
        if not grid.rows:
            return ""
        narrow = " width=24" if not grid.columns[0] and all(row[0].isdigit() for row in grid.rows) else ""
        unbroken = " style='white-space: nowrap'"
        head = "".join(
            f"<th align=left{'' if at else narrow}{'' if ' ' in name else unbroken}>"
            f"<span{_hint(explain(name))}>{_text(name)}</span></th>"
            for at, name in enumerate(grid.columns)
        )
        rows = [
            "".join(
                f"<td class=card>{self._rolled(cell, '' if at else key)}</td>" for at, cell in enumerate(row)
            )
            for row, key in zip(grid.rows, chain(grid.keys, repeat("")), strict=False)
        ]
        return _table([head, *rows] if any(grid.columns) else rows, 1)


def _in_rows(cells: list[str], across: int) -> list[str]:
    return ["".join(cells[start : start + across]) for start in range(0, len(cells), across)]


def _table(rows: list[str], spacing: int) -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table width='100%' cellspacing={spacing} cellpadding=4>{body}</table>"


def _hint(text: str) -> str:
    return f' title="{escape(tooltip(text))}"' if text else ""


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")
