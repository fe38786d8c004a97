"""CSV that a spreadsheet opens as it was written, and JSON objects as its rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

_FORMULA = re.compile(r"'*[=+\-@]")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Excel needs the byte-order mark to read UTF-8, and an apostrophe to keep `=1+1` as text."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_kept_as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _kept_as_text(cell: object) -> object:
    return "'" + cell.lstrip() if isinstance(cell, str) and _FORMULA.match(cell.lstrip()) else cell


def facts_table(objects: Sequence[dict[str, Any]]) -> list[list[object]]:
    """A header, then a row for each object. `{"saves": {"poison": 14}}` gives the column `saves.poison`."""
    rows = [dict(_flattened(facts)) for facts in objects]
    header: list[Any] = list(dict.fromkeys(name for row in rows for name in row))
    return [header, *([row.get(name, "") for name in header] for row in rows)]


def cell(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {cell(part)}" for name, part in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(map(cell, value))
    return "" if value is None else str(value)


def _flattened(facts: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for name, value in facts.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", part) for inner, part in _flattened(value))
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            # Such as a character's classes: a column for each field, with a value for each class.
            yield from ((f"{name}.{inner}", cell([each.get(inner) for each in value])) for inner in value[0])
        else:
            yield name, value if isinstance(value, int | float) else cell(value)
