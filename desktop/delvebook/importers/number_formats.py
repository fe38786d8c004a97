"""A number as an Excel cell shows it: 0.25 under `0%` is 25%, and 1.1 under `0.00` is 1.10."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??"},
    **{14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM"},
    **{20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 37: "#,##0", 38: "#,##0", 39: "#,##0.00"},
    **{40: "#,##0.00", 45: "mm:ss", 46: "[h]:mm:ss"},
}
"""Formats that a workbook names by number alone. 14 and 22 follow the computer's region, so ISO stands in."""

_TOKEN = re.compile(
    r'"(?P<text>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]'
    r"|(?P<date>(?i:AM/PM|\[h+\]|y+|m+|d+|h+|s+))|[_*].|\[[^\]]*\]"
    r"|(?P<number>(?i:general)|@|[#0?.][#0?,.]*(?: [#0?]+)?(?:/[#?\d]+|[eE][+-]0+)?(?<=[#0?,\d]))|(?P<sign>.)"
)
_Token = tuple[str, str]


def as_shown(value: float, code: str, day_zero: datetime) -> str:
    sections = _sections(code[:255])
    own = 1 if value < 0 else 2 if value == 0 else 0
    tokens = sections[own] if own < len(sections) else sections[0]
    try:
        if any(kind == "date" for kind, _ in tokens):
            return _date(value, tokens, day_zero)
        size = abs(Decimal(f"{value:.15g}")) * 100 ** tokens.count(("sign", "%"))
        text = "".join([_digits(size, text) if kind == "number" else text for kind, text in tokens])
    except (ArithmeticError, ValueError):
        return f"{value:.15g}"
    return f"-{text}" if value < 0 and len(sections) == 1 else text


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[_Token]]:
    """The tokens for numbers above zero, then those below it, then zero."""
    sections: list[list[_Token]] = [[]]
    for found in _TOKEN.finditer(code or "General"):
        if found["sign"] == ";":
            sections.append([])
        elif found.lastgroup:
            sections[-1].append((found.lastgroup, found[found.lastgroup]))
    return sections


def _digits(size: Decimal, pattern: str) -> str:
    if "/" in pattern:
        under = pattern.rpartition("/")[2]
        near = Fraction(size).limit_denominator(int(under) if under.isdecimal() else 10 ** len(under) - 1)
        whole, part = divmod(near, 1) if " " in pattern else (0, near)
        return " ".join([str(each) for each in (whole, part) if each]) or "0"
    if pattern == "@" or "e" in pattern.lower():
        return f"{float(size):.15g}"
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    before, _, after = pattern.rstrip(",").partition(".")
    with localcontext(rounding=ROUND_HALF_UP):
        units, _, decimals = f"{size:{',' if ',' in before else ''}.{len(after)}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def _date(days: float, tokens: list[_Token], day_zero: datetime) -> str:
    moment = day_zero + timedelta(seconds=round(days * 86_400))
    units = [text.lower().lstrip("[")[0] for kind, text in tokens if kind == "date"]
    hour = (moment.hour % 12 or 12) if "a" in units else moment.hour
    parts, at = [], 0
    for kind, text in tokens:
        if kind == "date":
            unit, width = units[at], len(text)
            is_minute = unit == "m" and (units[at - 1 : at] == ["h"] or units[at + 1 : at + 2] == ["s"])
            numbers = {"m": moment.minute if is_minute else moment.month, "d": moment.day, "h": hour}
            names = {"m3": "%b", "m4": "%B", "d3": "%a", "d4": "%A", "a4": "%p", "y3": "%Y", "y4": "%Y"}
            if text.startswith("["):
                text = str(int(days * 24))
            elif name := names.get(f"{unit}{min(width, 4)}", "%y" if unit == "y" else ""):
                text = moment.strftime(name)
            else:
                text = str(numbers.get(unit, moment.second)).zfill(width)
            at += 1
        parts.append(text)
    return "".join(parts)
