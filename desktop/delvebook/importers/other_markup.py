"""Headings and emphasis from wikis, forums and web pages, rewritten as Markdown."""

import re
from collections.abc import Callable

_REWRITES: tuple[tuple[str, Callable[[re.Match[str]], str]], ...] = (
    (r"(?m)^(={1,6}) *([^=\n]{1,200}?) *\1 *$", lambda found: f"{'#' * len(found[1])} {found[2]}"),
    (r"(?im)^ *<h([1-6])>(.{1,200})</h\1> *$", lambda found: f"{'#' * int(found[1])} {found[2]}"),
    (r"(?im)^ *<p>(.*)</p> *$", lambda found: found[1]),
    (r"(?im)^\[b\](.{1,200}?)\[/b\]", lambda found: f"**{found[1]}**"),
    (r"(?m)^(#{1,6} |[-*] |)\[\[([^\[\]\n]{1,200})\]\]", lambda found: found[1] + found[2]),
    (r"(?m)^(#{1,6} |\*\*|)(\d{1,5}[a-z]?)\\([.)])", lambda found: "".join(found.groups())),
)


def as_markdown(text: str) -> str:
    """Line for line, so that a message can still name the line."""
    for pattern, rewrite in _REWRITES:
        text = re.sub(pattern, rewrite, text)
    return text
