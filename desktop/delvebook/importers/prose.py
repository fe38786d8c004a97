"""The text under a room, as plain notes: Markdown's marks and a page's line wraps are taken out."""

import re
from itertools import pairwise

from delvebook.importers.keyed_lines import HEADING

FENCE = re.compile(r"\s*(```|~~~)")
_RULE = re.compile(r"\s*(?:[-*_=] ?){3,}|\s*[-*+]")
_TABLE_RULE = re.compile(r"\|[-:| ]+")
_MARKS = re.compile(
    r"\\([!-/:-@\[-`{-~])"
    r"|(?<![\w*])(\*{1,3}|_{1,3})(?![\s*_])((?:\\.|(?!\2)[^\\\n]){1,1000})(?<!\s)\2(?![\w*])"
    r"|\[([^\[\]\n]{1,200})\]\(([^\s()]{1,500})\)"
)
_HAS_MARKS = re.compile(r"[\\*_\[]")
_TITLE_END = re.compile(r":\s+|\t+|\s+[-–—]{1,2}\s+|—|(?<=\w{3})(?<!Mrs)(?<!Capt|Prof)(?<!Sgt)\.\s+(?![a-z])")
_BOLD_TITLE = re.compile(r"(\*{1,3}|_{1,3})(.{1,200}?)\1[\s.:–—-]*")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s")
_LONGEST_TITLE = 70


def unmarked(text: str) -> str:
    return _MARKS.sub(_inside, text) if _HAS_MARKS.search(text) else text


def _inside(found: re.Match[str]) -> str:
    return found[1] or (unmarked(found[3]) if found[2] else f"{unmarked(found[4])} ({found[5]})")


def plain_line(line: str) -> str | None:
    """None for a line that is all marks."""
    line = line[2:] if line.startswith("> ") or line == ">" else line
    if _RULE.fullmatch(line) or _TABLE_RULE.fullmatch(line):
        return None
    if line.startswith("|") and line.endswith("|"):
        line = " | ".join(cell.strip() for cell in line[1:-1].split(" | "))
    heading = HEADING.match(line)
    return unmarked(heading_text(heading[2]) if heading else line)


def heading_text(text: str) -> str:
    bare = text.rstrip("#")
    return (bare if bare.endswith(" ") else text).strip()


def title_and_text(line: str, *, runs_on: bool = False) -> tuple[str, str]:
    """Splits `Guard post: two orcs`. A line that `runs_on` into the next is no title as it stands."""
    if bold := _BOLD_TITLE.match(line):
        return unmarked(bold[2]).strip(" .:"), line[bold.end() :]
    if (end := _TITLE_END.search(line, 0, _LONGEST_TITLE + 3)) and line.count(
        "(", 0, end.start()
    ) == line.count(")", 0, end.start()):
        return line[: end.start()].strip(), line[end.end() :].strip()
    if runs_on or (len(line) > _LONGEST_TITLE and line.endswith((".", "!", "?"))) or len(line) > 160:
        return "", line
    return (line[:-1] if line.endswith((":", ".")) and not line.endswith("..") else line), ""


def wrap_width(lines: list[str]) -> int:
    """How wide the page was, if the text was copied from one; otherwise 0."""
    wrapped = sorted(len(line) for line, after in pairwise(lines) if _broken(line, after))
    if len(wrapped) < max(2, sum(map(bool, lines)) // 5) or wrapped[-1] > 130:
        return 0
    return wrapped[len(wrapped) // 2]


def _broken(line: str, after: str) -> bool:
    return len(line) >= 30 and after[:1].islower() and not line.endswith((".", "!", "?", ":"))


def runs_into(line: str, after: str, width: int) -> bool:
    if not width or not after.strip() or _ITEM.match(after):
        return False
    full = len(line) + len(after.split()[0]) >= 0.9 * width
    return _broken(line, after) or (full and (line[-1:].islower() or line.endswith(",")))
