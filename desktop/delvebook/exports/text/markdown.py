"""Users' text in Markdown, escaped so that it reads as it was typed."""

import re

_MARKS = re.compile(r"[\\*_`\[\]<>|~]|&(?=#?\w+;)|(?m:^ *(?:#|=(?==* *$)|[-+](?![ -]*[^\s-])))|#(?=#*$)")
_INDENT = re.compile(r"(?m)^ {4,}(?![ -])")


def _escaped(words: str) -> str:
    return _MARKS.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", words)


def inline(words: str) -> str:
    return _escaped(" ".join(words.split()))


def paragraphs(words: str) -> str:
    """Two spaces at the end of a line keep its break, and an indent would otherwise mean code."""
    lines = "\n".join([line.rstrip() for line in words.strip("\n").split("\n")])
    indented = _INDENT.sub(lambda spaces: "\xa0" * len(spaces[0]), _escaped(lines))
    return re.sub(r"(?<=.)\n(?=.)", "  \n", indented)
