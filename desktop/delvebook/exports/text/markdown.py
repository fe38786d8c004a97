"""Users' text in Markdown, escaped so that it reads as it was typed."""

import re

from delvebook.core.marked_text import escaped_markdown

_INDENT = re.compile(r"(?m)^ {4,}(?![ -])")


def inline(words: str) -> str:
    return escaped_markdown(" ".join(words.split()))


def paragraphs(words: str) -> str:
    """Two spaces at the end of a line keep its break, and an indent would otherwise mean code."""
    lines = "\n".join([line.rstrip() for line in words.strip("\n").split("\n")])
    indented = _INDENT.sub(lambda spaces: "\xa0" * len(spaces[0]), escaped_markdown(lines))
    return re.sub(r"(?<=.)\n(?=.)", "  \n", indented)
