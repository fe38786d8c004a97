"""A table's rows as the text of their cells, and back."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct, inspect

from delvebook.core.errors import Refusal
from delvebook.core.wording import capitalised, listed, match_name

Cells = dict[str, str]
YES = "yes"
LONGEST_CELL = 2_000
_WHOLE = r"[+-]?\d{1,10}"
_HEADINGS = {"min": "From", "max": "To", "weight_lb": "Weight (lb)", "gp": "Value (gp)", "hp": "hp"}
_ABBREVIATIONS = {"ac", "hd", "xp", "fc"}
_KINDS: dict[type, Literal["text", "whole", "number", "tick", "choice", "numbers"]] = {
    inspect.StrType: "text",
    inspect.IntType: "whole",
    inspect.FloatType: "number",
    inspect.BoolType: "tick",
    inspect.LiteralType: "choice",
    inspect.VarTupleType: "numbers",
}


class Column(Struct, frozen=True):
    key: str
    kind: Literal["text", "whole", "number", "tick", "choice", "numbers"]
    required: bool
    default: str
    choices: tuple[str, ...]


def heading(key: str) -> str:
    words = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in key.split("_"))
    return _HEADINGS.get(key) or capitalised(words)


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return YES * value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | tuple):
        return ", ".join(map(cell_text, value)).replace("., ", ". ")
    if isinstance(value, dict):
        return ", ".join(f"{key} {cell_text(each)}" for key, each in value.items())
    return str(value)


@cache
def columns_of(row_type: type) -> tuple[Column, ...]:
    return tuple(
        [
            Column(
                field.encode_name,
                _KINDS[type(shape := inspect.type_info(field.type))],
                field.required,
                "" if field.required else cell_text(field.default),
                tuple(map(str, shape.values)) if isinstance(shape, inspect.LiteralType) else (),
            )
            for field in msgspec.structs.fields(row_type)
            if field.name != "find"  # Only a character's copy of a row can be magical.
        ]
    )


def cells_of(row: Mapping[str, Any], row_type: type) -> Cells:
    return {c.key: cell_text(row[c.key]) if c.key in row else c.default for c in columns_of(row_type)}


def value_of(column: Column, text: str) -> object:
    """None for a cell that may be left out of the row."""
    text = text.strip()
    if len(text) > LONGEST_CELL:
        raise Refusal(f"A cell holds at most {LONGEST_CELL:,} characters.")
    if column.kind == "tick":
        if text not in ("", YES):
            raise Refusal(f"It is ticked or not, and cannot be “{text}”.")
        return None if text == column.default and not column.required else bool(text)
    if not text and column.required:
        raise Refusal("It cannot be empty.")
    if text in ("", column.default):
        return None
    if column.kind == "choice":
        return match_name(text, filter(None, column.choices), heading(column.key).lower())
    return text if column.kind == "text" else _numeric(column, text)


def _numeric(column: Column, text: str) -> object:
    if column.kind == "numbers":
        parts = re.split(r"[\s,/]+", text)
        if wrong := [f"“{part}”" for part in parts if not re.fullmatch(_WHOLE, part, re.ASCII)]:
            raise Refusal(f"Write whole numbers, like 2, 1, and not {listed(wrong[:3], 'or')}.")
        return [int(part) for part in parts]
    plain = re.sub(r",(?=\d{3}(?!\d))", "", text)
    if re.fullmatch(_WHOLE, plain, re.ASCII):
        return int(plain)
    if column.kind == "number" and re.fullmatch(r"\d{0,10}\.\d{1,6}", plain, re.ASCII):
        return float(plain)
    what = "a number, like 2 or 0.5" if column.kind == "number" else "a whole number, like 12"
    raise Refusal(f"“{text}” is not {what}, of at most ten digits.")
