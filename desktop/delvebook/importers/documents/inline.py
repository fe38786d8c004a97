"""The marks within one line of Markdown, with those that Obsidian, Jekyll and Homebrewery add."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from delvebook.core.marked_text import Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LONGEST_MARKED_LINE = 20_000
_HAS_MARKS = re.compile(r"[\\*_`\[<&{]|==|}}|::")
_REWRITES = [
    (sign, re.compile(pattern), words)
    for sign, pattern, words in (
        ("![[", r"!\[\[[^\[\]]{0,300}\.\w{3,4}(?:\\?\|[^\[\]]{0,40})?\]\]", ""),
        ("[[", r"(?<!\\)!?\[\[(?:[^\[\]|]{0,300}\||[^\[\]|#]{0,300}[/#]\^?)?([^\[\]]{1,300})\]\]", r"\1"),
        ("==", r"(?<![\\=])==(?=[^\s=])(.{1,500}?)(?<=[^\s\\=])==", r"\1"),
        ("{", r"(?<!\\)\{[:%][^{}]{0,300}\}|(?<!\\)\{(?:#[\w-]+|[\w,-]+:[^{}\s]{1,200})\}(?!\})", ""),
        ("{{", r"(?<!\\)\{\{(?:pageNumber|footnote|\s)[^{}]{0,300}\}\}", ""),
        ("{{", r'(?<!\\)\{\{(?:[^\s{}"]|"[^"]{0,99}"){0,200} ?([^{}]{0,2000})\}\}', r"\1"),
        ("::", r"(?<=[*\w]) ?:: ", ": "),
        ("[", r"(?i)\[(/?[biu])\]", r"<\1>"),
        ("[^", r"\[\^(\w{1,20})\]", r"\\[\1\\]"),
        # Between figures a star is a times sign, and after hit dice it marks a special ability.
        ("*", r"(?<=\d)\*(?=\d)", r"\\*"),
        ("*", r"(HD:? \d[\d+-]{0,4})(\*{1,3})(?=[ ,;(])", lambda found: found[1] + r"\*" * len(found[2])),
    )
]
_TAG = re.compile(r"<(/?)([a-zA-Z]\w*)")
_STYLE_TAGS = {"b": "strong", "strong": "strong", "i": "em", "em": "em"}
_LAYOUT_TAGS = re.compile(
    "a|abbr|article|aside|big|blockquote|center|code|details|div|figcaption|figure|font|h[1-6r]|img|kbd|li|mark|[ou]l|p|"
    "section|small|span|su[bp]|summary|u"
)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def spans_of(line: str) -> list[Span]:
    """Links and layout codes become their words, and `<br>` a line break. A stray tag stays as typed."""
    if len(line) > _LONGEST_MARKED_LINE or not _HAS_MARKS.search(line):
        return [Span(line)]
    for sign, pattern, words in _REWRITES:
        if sign in line:
            line = pattern.sub(words, line)
    return list(_styled(line))


def _styled(line: str) -> Iterator[Span]:
    opened = Counter[str]()
    closed = {name.lower() for slash, name in _TAG.findall(line) if slash}
    for token in _parser().parseInline(line)[0].children or ():
        text = token.content
        if token.type == "image":
            continue
        if token.nesting:
            opened[token.tag] += token.nesting
        elif token.type == "html_inline" and (tag := _TAG.match(text)):
            name = tag[2].lower()
            if name in _STYLE_TAGS and name in closed:
                opened[_STYLE_TAGS[name]] += -1 if tag[1] else 1
                text = ""
            elif name == "br" or _LAYOUT_TAGS.fullmatch(name):
                text = "\n" if name == "br" else ""
        if text:
            yield Span(text, opened["strong"] > 0, opened["em"] > 0)
