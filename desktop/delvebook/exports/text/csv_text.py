"""CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"'*[=+\-@]")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Excel needs the byte-order mark to read UTF-8, and an apostrophe to keep `=1+1` as text."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_kept_as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _kept_as_text(cell: object) -> object:
    return "'" + cell.lstrip() if isinstance(cell, str) and _FORMULA.match(cell.lstrip()) else cell
