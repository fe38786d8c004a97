"""Files that are no room key, each refused with what it is and what to bring instead."""

import re

from delvebook.core.errors import Refusal

_SAVE_AS_TEXT = "Save it as .docx, .odt or text, or copy its text and paste it."
_A_PICTURE = "Export the map as a picture, and bring that."
_DUNGEON_SCRAWL = ("a Dungeon Scrawl save, which holds a drawing and no key", _A_PICTURE)
_BY_SUFFIX = {
    ".doc": ("in Word's old format", _SAVE_AS_TEXT),
    ".rtf": ("rich text", _SAVE_AS_TEXT),
    ".pages": ("a Pages document", _SAVE_AS_TEXT),
    ".epub": ("an e-book", "Copy the key's text and paste it."),
    ".ds": _DUNGEON_SCRAWL,
    ".dungeondraft_map": ("a Dungeondraft save", _A_PICTURE),
    ".zip": ("an archive", "Unpack it, and bring the key or map that is inside."),
}
_BY_TEXT = (
    (
        r"(?m)^\\(?:documentclass|begin\{\w+\*?\}|(?:sub)*section\*?\{)",
        2,
        "LaTeX",
        "Bring the PDF that it makes.",
    ),
    (r"\A\{\\rtf", 1, "rich text", _SAVE_AS_TEXT),
    (
        r"(?m)^\d{4}(?:\d\d)? (?:[a-z][\w-]* ?)+(?:\"[^\"\n]*\" ?\d*)?$",
        3,
        "a Text Mapper script, which draws a map",
        _A_PICTURE,
    ),
    (
        r"(?m)^(?:\t|F|D[A-Z]{1,2}|S[DU]{1,2})*\tF\t(?:\t|F|D[A-Z]{1,2}|S[DU]{1,2})*$",
        3,
        "donjon's TSV map, which has no rooms in it",
        "Download the dungeon as JSON instead.",
    ),
    (r'"layerController"|"hideHatchingOnPan"|"dungeonscrawl', 1, *_DUNGEON_SCRAWL),
    (
        r"\A\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,500}?-->\s*)?<(?:!DOCTYPE )?svg\b",
        1,
        "an SVG drawing",
        "Save it as a PNG, and bring that.",
    ),
    (r"\A\s*<\?xml(?![\s\S]{0,600}<html)", 1, "XML", "Bring the key as text, or the map as a picture."),
    (
        r"\A\s*(?:(?:strict )?(?:di)?graph [\w\" ]*\{|(?:graph|flowchart) [LRTB][RLDBT]\n|@startuml)",
        1,
        "a script that draws a diagram",
        _A_PICTURE,
    ),
)
_SAMPLE = 20_000
_CODE_LINE = re.compile(r"[{};]$|^\w[\w.]*\(.*\)$|^[\w.]+ ?= ?\S|^(?:import|def|function|class) \w")


def refuse_by_name(name: str, suffix: str) -> None:
    if suffix in _BY_SUFFIX:
        raise _refusal(name, *_BY_SUFFIX[suffix])


def refuse_by_text(text: str, name: str) -> None:
    for pattern, least, kind, advice in _BY_TEXT:
        if len(re.findall(pattern, text[:_SAMPLE])) >= least:
            raise _refusal(name, kind, advice)


def refuse_if_not_prose(lines: list[str], name: str) -> None:
    """For a text in which no keys or headings were found."""
    written = [line for line in lines[:500] if line]
    if len(written) < 3:
        return
    if 2 * sum(bool(_CODE_LINE.search(line[:200])) for line in written) > len(written):
        raise _refusal(name, "a program or a script", "Bring the key as text, or the map as a picture.")
    text = "".join(written).replace(" ", "")
    if 5 * sum(map(str.isalpha, text)) < 2 * len(text):
        raise _refusal(
            name,
            "a map or a script made of signs and figures",
            "Bring a picture of the map, or a list of its rooms.",
        )


def _refusal(name: str, kind: str, advice: str) -> Refusal:
    return Refusal(f"{name} is {kind}. Delvebook cannot read rooms from that. {advice}")
