"""Bytes to text, and text to lines or JSON, with refusals that say what is wrong."""

import re
from typing import TypeVar

import msgspec

from delvebook.core.errors import Refusal

MOST_LINES = 300_000
MOST_CELLS = 1_000_000

Shape = TypeVar("Shape")

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp949": "Korean",
}
"""Those that are told apart, by Python's names for them."""

_CANDIDATES = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be"]
_WESTERN_ODDS = 1.5
"""A few accents fit several encodings about equally well, and Western files are by far the commonest."""
_LINE_END = re.compile("\r+\n|[\r\v\f\x85\u2028\u2029]")
_FENCED = re.compile(r"\s*```\w*(\n.*\n)```\s*", re.DOTALL)
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\ufdd0-\ufdef\ud800-\udfff]")


def decoded(data: bytes, name: str, encoding: str = "") -> str:
    """The text of a file, in the `encoding` given or else in the likeliest."""
    try:
        return data.decode(encoding or _likeliest_encoding(data, name), errors="replace")
    except (LookupError, UnicodeError) as error:
        raise Refusal(f"There is no encoding called “{encoding}”. Try {', '.join(ENCODINGS)}.") from error


def _likeliest_encoding(data: bytes, name: str) -> str:
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=_CANDIDATES,
        no_match_encoding=None,
        compat_names=False,
    )
    best = max(
        guesses, key=lambda each: each["confidence"] * (_WESTERN_ODDS if each["encoding"] == "cp1252" else 1)
    )
    if not best["encoding"]:
        kind = "a picture" if str(best["mime_type"]).startswith("image/") else "not a text file"
        raise Refusal(f"{name} is {kind}, whatever its name says. Check the file and the end of its name.")
    return best["encoding"]


def tidied(text: str) -> str:
    """One kind of line end, and nothing that cannot be seen or stored."""
    return _INVISIBLE.sub("", _LINE_END.sub("\n", text))


def unfenced(text: str) -> str:
    """Text that is copied from a chat or a forum often comes wholly inside a code fence."""
    return found[1] if text.count("```") == 2 and (found := _FENCED.fullmatch(text)) else text


def check_length(text: str, name: str) -> None:
    if not text.strip():
        raise Refusal(f"{name} is empty.")
    check_line_count(text.count("\n"), name)


def check_line_count(lines: int, name: str) -> None:
    if lines > MOST_LINES:
        raise Refusal(
            f"{name} has more than {MOST_LINES:,} lines, which is too many for one level. Split it."
        )


def parsed(text: str, shape: type[Shape], name: str, kind: str) -> Shape:
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except RecursionError as error:
        raise Refusal(f"{name} is nested far too deeply to be {kind}.") from error
    except msgspec.ValidationError as error:
        cause = str(error).replace("`", "").replace(" - at $.", ", at ").replace(" - at $", ", at ")
        raise Refusal(f"{name} cannot be read as {kind}: {cause}. Export it again.") from error
    except msgspec.DecodeError as error:
        at = re.search(r"(?:malformed: )(.*) \(byte (\d+)\)", str(error))
        if at is None:
            line = text.rstrip().count("\n") + 1
            raise Refusal(f"{name} is JSON that is cut short at line {line}. Export it again.") from error
        line = text.encode().count(b"\n", 0, int(at[2])) + 1
        raise Refusal(f"{name} is not valid JSON at line {line}: {at[1]}.") from error
