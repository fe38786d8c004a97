"""Bytes to text, and text to lines."""

import re

from delvebook.errors import Refusal

MOST_LINES = 300_000

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251"]
_LINE_END = re.compile("\r+\n|[\r\v\f\x85\u2028\u2029]")
_FENCED = re.compile(r"\s*```\w*(\n.*\n)```\s*", re.DOTALL)
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\ud800-\udfff]")


def decoded(data: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    if not found["encoding"]:
        kind = "a picture" if str(found["mime_type"]).startswith("image/") else "not a text file"
        raise Refusal(f"{name} is {kind}, whatever its name says. Check the file and the end of its name.")
    return data.decode(found["encoding"], errors="replace")


def tidied(text: str) -> str:
    """One kind of line end, and nothing that cannot be seen or stored."""
    return _INVISIBLE.sub("", _LINE_END.sub("\n", text))


def unfenced(text: str) -> str:
    """Text that is copied from a chat or a forum often comes wholly inside a code fence."""
    return found[1] if text.count("```") == 2 and (found := _FENCED.fullmatch(text)) else text


def check_length(text: str, name: str) -> None:
    if not text.strip():
        raise Refusal(f"{name} is empty.")
    if text.count("\n") > MOST_LINES:
        raise Refusal(
            f"{name} has more than {MOST_LINES:,} lines, which is too many for one level. Split it."
        )
