"""Plain text and Markdown as a document.

Lines are read one by one, and not by CommonMark's block rules, since referees' files mix the two: by those
rules an indented room is code, and `4a. Closet` is a part of the item above it.
"""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import Span
from delvebook.importers.documents.html import read_html
from delvebook.importers.documents.inline import spans_of
from delvebook.importers.documents.org import is_org, org_as_markdown
from delvebook.importers.documents.tree import (
    BLANK,
    BOXED_STYLE,
    DEEPEST_NESTING,
    NUMBERED,
    Document,
    Kind,
    Node,
    lines_of,
    node_of,
    row_of,
    runs_into,
    wrap_width,
)

_IS_MARKDOWN = re.compile(
    r"(?m)^ {0,3}(?:#{1,6} |##\w|```|> ?\[!|\|?[ :]*---[-:| ]*\|)|\*\*\S[^\n]{0,300}\*\*"
    r"|\b__\w|\[\[\w|\]\(\S|\[/b\]"
    r"|^\d+\\[.)]|\A---\n|<(?:h\d|p|table)\b|(?:^| )\*[^\s*\d][^\n*]{0,200}[^\s*]\*(?!\w)"
)
_HEADING = re.compile(
    r"(#{1,6})(?:\s+|(?<=##)(?=\w))(.*)|(={1,6}) *([^=]{1,200}?) *\3$|<[hH]([1-6])\b[^>]*>(.*)"
)
_BULLET = re.compile(r"[-*+•◦▪‣](?:\s+(?:\[[ xX]\] )?|$)")
_QUOTE = re.compile(r" {0,3}(?:>(?![=\d]) ?)+")
_CALLOUT = re.compile(r"\[!([\w -]{1,40})[^\]]{0,40}\][-+]? *(.*)")
_READ_ALOUD = re.compile(
    r"(?i)[*_(\[]*(?:read[- ]?aloud|boxed text|seen at once)(?: text)?[*_)\]]*(?::[*_]*\s*|$)"
)
_RULE = re.compile(r"(?:[-*_=] ?){3,}")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|+ ]+")
_BAR = re.compile(r"\\.|\[\[[^\[\]]{0,300}\]\]|(\|)")
_FENCE = re.compile(r"(?:```|~~~)[`~]* *([^`]*)")
_LAYOUT_LINE = re.compile(r"\\(?:page|column)(?:break)?\b.*|:+|\{:[^{}]*\}|\^[\w-]+|\[[^\]^]+\]: http\S+.*")
_OPENS_BOX = re.compile(r"\{\{([^\s{}]*)|<(?:div|blockquote)\b[^<>]*>")
_CLOSES_BOX = re.compile(r"\}\}|</(?:div|blockquote)>")
_COMMENT = re.compile(r"(?s)(?<!\\)(?:%%(.{0,5000}?)%%|<!--(.{0,5000}?)-->)")
_PROPERTY = re.compile(r"([A-Za-z][\w -]{0,40}):(?: +|$)(.*)")
_SITE_PROPERTY = re.compile(
    r"(?i)title|layout|(?:grand_)?parent|nav_\w+|has_\w+|redirect_\w+|permalink|search_exclude|tags?|aliases"
    r"|css\w*|banner\w*|date|created|(?:last.)?modified|updated|draft|publish|renderer|theme|systems"
)
_INSET = re.compile(r"(?i)\b(?:monster|note|classTable)\b")
"""A box whose headings are its own, and end no room."""


class _Line(Struct, gc=False):
    """A node whose marks have not been read, since a sentence's emphasis may span several lines."""

    kind: Kind
    text: str
    depth: int
    quoted: bool
    number: int


def read_text_document(text: str, name: str, *, is_markdown: bool = False, joins: bool = True) -> Document:
    """Marks are read if the text has the look of Markdown. `joins` mends lines that a page's edge broke."""
    if is_org(text, name):
        text, is_markdown = org_as_markdown(text), True
    is_markdown = is_markdown or bool(_IS_MARKDOWN.search(text))
    scanner = _Scanner(text.replace("\xa0", " "), name, is_markdown)
    lines = scanner.scan()
    spans = spans_of if is_markdown else lambda line: [Span(line)]
    nodes: list[Node] = []
    for line in _unwrapped(lines) if joins else lines:
        nodes += _nodes(line, spans, name)
    return Document(nodes, scanner.title, "line")


def _nodes(line: _Line, spans: Callable[[str], list[Span]], name: str) -> list[Node]:
    kind, text = line.kind, line.text
    if kind == "blank":
        return [replace(BLANK, quoted=line.quoted)]
    if kind == "code":
        if text.startswith("<table") and line.depth < 0:
            return [replace(node, place=line.number) for node in read_html(text, name).nodes]
        return [Node(kind, ((Span(text),),), text, 0, line.quoted, line.number)]
    if kind in ("header-row", "row"):
        cells = [
            [replace(span, text=span.text.replace("\n", " ")) for span in spans(cell.strip())]
            for cell in _cells(text)
        ]
        return [row_of(cells, kind == "header-row", line.quoted, line.number)]
    found = spans(text)
    if len(found) == 1 and found[0].text == text:
        return [node_of(kind, found, line.depth, line.quoted, line.number)]
    return lines_of(kind, found, line.depth, line.quoted, line.number)


def _cells(row: str) -> list[str]:
    bars = [found.start() for found in _BAR.finditer(row) if found[1]]
    cells = [row[start + 1 : end] for start, end in zip([-1, *bars], [*bars, len(row)], strict=True)]
    return cells[not cells[0] : len(cells) - (not cells[-1])]


def _unwrapped(lines: list[_Line]) -> list[_Line]:
    is_prose = ("paragraph", "numbered", "bullet")
    width = wrap_width([line.text if line.kind in is_prose else "" for line in lines])
    if not width:
        return lines
    groups: list[list[_Line]] = []
    for line in lines:
        last = groups[-1][-1] if groups else None
        if (
            last
            and last.kind in is_prose
            and line.kind in is_prose[:2]
            and last.quoted == line.quoted
            and runs_into(last.text, line.text, width)
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [replace(group[0], text=" ".join([line.text for line in group])) for group in groups]


class _Scanner:
    def __init__(self, text: str, name: str, is_markdown: bool) -> None:
        self.title, self._name, self._is_markdown = "", name, is_markdown
        self._comments: dict[int, list[str]] = {}
        self._source = (self._without_comments(text) if is_markdown else text).split("\n")
        self._lines: list[_Line] = []
        self._boxes: list[str] = []
        """The line that began each open box of Homebrewery or HTML."""
        self._at = 0
        self._is_aside = self._awaits_box = False
        written = [line for line in self._source if line.strip()]
        if len(written) > 1 and all(line.startswith(">") for line in written) and "[!" not in text:
            # It was quoted whole, from a letter.
            self._source = [re.sub("^> ?", "", line) for line in self._source]

    def _without_comments(self, text: str) -> str:
        """A comment is the referee's own note, so it is set apart from any passage that is read out."""
        line = counted = 0

        def set_apart(found: re.Match[str]) -> str:
            nonlocal line, counted
            line, counted = line + text.count("\n", counted, found.end()), found.end()
            self._comments.setdefault(line, []).extend((found[1] or found[2] or "").strip().split("\n"))
            return "\n" * found[0].count("\n")

        return _COMMENT.sub(set_apart, text) if "-->" in text or "%%" in text else text

    def scan(self) -> list[_Line]:
        source = self._source
        if source[0] == "---" and "---" in source[1:200] and _PROPERTY.match(source[1]):
            self._properties(source[1 : (end := source.index("---", 1))])
            self._at = end + 1
        while self._at < len(source):
            self._at += 1
            self._scan_line(source[self._at - 1].rstrip())
            for comment in self._comments.get(self._at - 1, ()):
                self._add("paragraph" if comment.strip() else "blank", comment.strip())
        return self._lines

    def _add(self, kind: Kind, text: str = "", depth: int = 0, quoted: bool = False) -> None:
        self._lines.append(_Line(kind, text, depth, quoted, self._at))

    def _properties(self, lines: list[str]) -> None:
        """Those that only steer a web site or a notes app are left out."""
        is_kept = False
        for line in lines:
            if found := _PROPERTY.match(line):
                is_kept = not _SITE_PROPERTY.fullmatch(found[1]) and found[2] not in ("''", '""', "[]")
                self.title = found[2].strip("'\" ") if found[1].lower() == "title" else self.title
            if is_kept:
                self._add("code", line.rstrip())

    def _until(self, is_end: Callable[[str], object]) -> list[str]:
        """Takes the lines up to the next that `is_end`, and that one."""
        start = self._at
        while self._at < len(self._source) and not is_end(self._source[self._at]):
            self._at += 1
        self._at += 1
        return self._source[start : self._at - 1]

    def _scan_line(self, line: str) -> None:
        quote = _QUOTE.match(line) if ">" in line[:4] else None
        if quote:
            if quote[0].count(">") > DEEPEST_NESTING:
                raise Refusal(f"{self._name} is nested far too deeply to be a room key.")
            line = line[quote.end() :]
        else:
            self._is_aside = False
        text = line.lstrip()
        quoted = (bool(quote) and not self._is_aside) or any(map(BOXED_STYLE.search, self._boxes))
        if not text:
            self._add("blank", quoted=quoted)
        elif quote and (callout := _CALLOUT.match(text)):
            is_label = bool(_READ_ALOUD.fullmatch(callout[2]))
            self._is_aside = not (is_label or BOXED_STYLE.search(callout[1]) or callout[1].lower() == "cite")
            if callout[2] and not is_label:
                self._add("callout", callout[2], quoted=not self._is_aside)
        elif label := _READ_ALOUD.match(text.lstrip("#- ")):
            rest = text.lstrip("#- ")[label.end() :]
            self._awaits_box = not rest
            if rest:
                self._add("paragraph", rest, quoted=True)
        elif (text[0].isalpha() and "|" not in text) or (
            not (self._is_markdown and self._scan_layout(text)) and not self._scan_block(text, quoted)
        ):
            self._add_text(text, line, quoted)

    def _add_text(self, text: str, line: str, quoted: bool) -> None:
        indent = len(line[: len(line) - len(text)].expandtabs(4))
        quoted, self._awaits_box = quoted or self._awaits_box, False
        if bullet := _BULLET.match(text):
            if text[bullet.end() :]:
                self._add("bullet", text[bullet.end() :], indent, quoted)
        else:
            self._add("numbered" if NUMBERED.match(text) else "paragraph", text, indent, quoted)

    def _scan_layout(self, text: str) -> bool:
        """Fences, boxes and layout codes. Whether the line was one."""
        if fence := _FENCE.fullmatch(text):
            self._fenced(fence[1].lower())
        elif re.fullmatch(r"\{\{toc\b\S*", text) and "}}" in self._source[self._at : self._at + 500]:
            self._until(lambda line: line == "}}")
        elif box := _OPENS_BOX.fullmatch(text):
            self._boxes.append(box[0][:200])
            del self._boxes[:-DEEPEST_NESTING]
        elif _CLOSES_BOX.fullmatch(text):
            del self._boxes[-1:]
        elif text.startswith(("<style", "<script")):
            self._at -= 1
            self._until(lambda line: "</style>" in line or "</script>" in line)
        elif text.startswith("<table"):
            self._at -= 1
            rows = self._until(lambda line: "</table>" in line)
            self._add("code", "\n".join([*rows, *self._source[self._at - 1 : self._at]]).lstrip(), -1)
        else:
            return bool(_LAYOUT_LINE.fullmatch(text))
        return True

    def _fenced(self, language: str) -> None:
        start = self._at
        inside = self._until(lambda line: line.lstrip("> ").startswith(("```", "~~~")))
        if self._at > len(self._source):
            self._at = start  # It never closes.
        elif language == "metadata":
            self._properties(inside)
        elif language != "css":
            for line in inside:
                self._add(
                    "code" if line.strip() else "blank",
                    line.rstrip(),
                    quoted=bool(BOXED_STYLE.search(language)),
                )

    def _scan_block(self, text: str, quoted: bool) -> bool:
        """Headings, rules and tables. Whether the line was one."""
        last = self._lines[-1] if self._lines else _Line("blank", "", 0, False, 0)
        if _RULE.fullmatch(text):
            is_alone = len(self._lines) < 2 or self._lines[-2].kind in ("blank", "heading")
            is_title = len(last.text) <= len(text) + 2 or (text[0] == "=" and len(last.text) < 70)
            if last.kind in ("paragraph", "numbered") and text[0] in "=-" and is_alone and is_title:
                last.kind, last.depth = "heading", 1 if text[0] == "=" else 2
            self._add("blank")
        elif heading := _HEADING.match(text):
            depth = int(heading[5] or 0) or len(heading[1] or heading[3])
            words = re.sub(r" #+$|</[hH]\d>$", "", heading[2] or heading[4] or heading[6] or "")
            is_inset = any(box.startswith("{{") and _INSET.search(box) for box in self._boxes)
            self._add("heading", words, 6 if is_inset else depth, quoted)
        elif _TABLE_RULE.fullmatch(text):
            if "|" in last.text and (len(self._lines) < 2 or self._lines[-2].kind != "row"):
                last.kind = "header-row"
                if not last.text.strip("| "):
                    self._lines.pop()
        elif (text[0] == "|" and text.count("|") > 1) or ("|" in text and last.kind in ("header-row", "row")):
            self._add("row", text, 0, quoted)
        else:
            return False
        return True
