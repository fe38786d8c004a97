"""The rules reference: every table in force, and our reading of each unclear passage, as pages to search."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.rulebook.editing_cells import cell_text, heading
from delvebook.core.rulebook.rulebook import Rulebook
from delvebook.core.rulebook.tables import book_table

READINGS = "readings"
DETAILS = "Details"
_MOST_COLUMNS, _LONGEST_NARROW, _LONGEST_LINE = 6, 26, 70
_SPEAK_FOR_THEMSELVES = ("effect", "note", "notes", "pitch", "special")
_CONFIDENCE = {
    "two-source": "Two transcriptions agree on it.",
    "one-source": "It rests on one transcription.",
    "recalled": "It has not been checked against a copy.",
    "stand-in": "It is a stand-in, and is not in the books.",
}


class Reading(Struct, frozen=True):
    id: str
    about: str
    reading: str
    supplied: str = ""
    option: str = ""


class ReferencePage(Struct, frozen=True, kw_only=True):
    table: str
    title: str
    source: str
    note: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    searchable: tuple[str, ...]
    """Each row as a search reads it."""
    left_out: int = 0
    """How many rows a search has hidden."""

    @property
    def is_prose(self) -> bool:
        return self.table.startswith(f"{READINGS}.")


def source_of(name: str, book: Rulebook) -> str:
    """A referee's own rows are never credited to the book."""
    table = book_table(name)
    if name in book.house_rules.tables:
        return "This campaign’s house rules" + (f", in place of: {table.source}." if table.rows else "")
    return f"{table.source}. {_CONFIDENCE.get(table.confidence, table.confidence)}".strip()


def page_of(name: str, book: Rulebook) -> ReferencePage:
    table = book_table(name)
    rows: Sequence[tuple[str, ...]]
    if name.startswith(f"{READINGS}."):
        columns = ["", "", "Supplied by Delvebook", "House rule"]
        rows = [(row.about, row.reading, row.supplied, row.option) for row in book.rows(name, Reading)]
    else:
        plain = [_with_span(row) for row in book.plain_rows(name)]
        keys = list(dict.fromkeys(key for row in plain for key in row))
        rest = _folded_keys(keys, plain)
        keys = [key for key in keys if key not in rest]
        columns = [heading(key) if key else table.die or "For" for key in keys] + ([DETAILS] if rest else [])
        rows = [
            (*(_text(row.get(key, "")) for key in keys), *([_details(row, rest)] if rest else []))
            for row in plain
        ]
    source = source_of(name, book)
    return ReferencePage(
        table=name,
        title=table.title,
        source=source,
        note=table.note,
        columns=tuple(columns),
        rows=tuple(rows),
        searchable=tuple(_plain(" ".join(row)) for row in rows),
    )


def _text(value: object) -> str:
    # In a row of dressing, {} stands for the thing that is being described.
    return cell_text(value).replace("{}", "…")


def _folded_keys(keys: list[str], rows: list[dict[str, object]]) -> list[str]:
    """Of a table too wide to read, the columns that are long, ticks or mostly empty."""

    def narrow(key: str) -> bool:
        values = [row[key] for row in rows if key in row and not isinstance(row[key], bool)]
        return 2 * len(values) >= len(rows) and all(len(_text(value)) <= _LONGEST_NARROW for value in values)

    return [key for key in keys[1:] if key != "name" and not narrow(key)] if len(keys) > _MOST_COLUMNS else []


def _details(row: dict[str, object], keys: list[str]) -> str:
    told = [key for key in keys if row.get(key, "") != ""]
    parts = [_text(row[key]) for key in told if key in _SPEAK_FOR_THEMSELVES] + [
        heading(key) if row[key] is True else f"{heading(key)}: {_text(row[key]) or 'no'}"
        for key in told
        if key not in _SPEAK_FOR_THEMSELVES
    ]
    return ("\n" if sum(map(len, parts)) > _LONGEST_LINE else " · ").join(parts)


def _with_span(row: dict[str, object]) -> dict[str, object]:
    if "min" not in row:
        return row
    span = row["min"] if row["min"] == row["max"] else f"{row['min']}–{row['max']}"
    return {"": span, **{key: value for key, value in row.items() if key not in ("min", "max")}}


def _plain(text: str) -> str:
    """The three texts differ in spelling, and a search should not mind."""
    return text.casefold().replace("’", "'").replace("armour", "armor").replace("jewellery", "jewelry")


def searched(page: ReferencePage, group: str, query: str) -> ReferencePage | None:
    """The page with the rows that hold every word that its headings do not, or None if there are none."""
    headings = _plain(" ".join([group, page.title, page.source, *([] if page.is_prose else page.columns)]))
    words = [word for word in _plain(query).split() if word not in headings]
    if not words:
        return page
    found = list(zip(page.rows, page.searchable, strict=True))
    for word in words:
        found = [each for each in found if word in each[1]]
    if found:
        rows, searchable = zip(*found, strict=True)
        return replace(page, rows=rows, searchable=searchable, left_out=len(page.rows) - len(rows))
    return page if all(word in _plain(page.note) for word in words) else None
