"""A web page, or HTML from the clipboard, as a document."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import Span
from delvebook.importers.documents.tree import (
    BOXED_STYLE,
    DEEPEST_NESTING,
    LIST_INDENT,
    Document,
    Kind,
    Node,
    lines_of,
    number_text,
    table_nodes,
)

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_UNREAD = {
    "head",
    "title",
    "script",
    "style",
    "nav",
    "footer",
    "svg",
    "template",
    "noscript",
    "button",
    "select",
}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *("p", "div", "section", "article", "aside", "main", "header", "blockquote", "pre", "hr", "center"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "figure", "figcaption", "details", "summary"),
    *_HEADINGS,
}
_ENDED_BY = {
    "head": {"body", *_BLOCKS},
    "p": _BLOCKS,
    "li": {"li"},
    "dt": {"dt", "dd"},
    "dd": {"dt", "dd"},
    "td": {"td", "th", "tr"},
    "th": {"td", "th", "tr"},
    "tr": {"tr"},
}
"""Tags that may be left open, with those that then close them."""
_SPACES = re.compile(r"[ \t\r\n\f]+")
_WEIGHT = re.compile(r"font-weight: *(\w+)")
_SLANT = re.compile(r"font-style: *(\w+)")
_CLASS_RULE = re.compile(r"\.([\w-]{1,60}) ?\{([^{}]{0,2000})\}")


def read_html(text: str, name: str) -> Document:
    parser = _TreeParser(name)
    parser.feed(text)
    parser.close()
    root = parser.root
    walker = _Walker(dict(_CLASS_RULE.findall("".join([each.text or "" for each in root.iter("style")]))))
    articles = root.findall(".//article")
    content = articles if len(articles) == 1 else root.findall(".//main") or [root]
    return Document(walker.nodes_of(content[0]), " ".join(root.findtext(".//title", "").split()))


class _TreeParser(HTMLParser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.root, self._name = Element("root"), name
        self._open = [self.root]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # An unclosed <b> or <font> ends with the paragraph that holds it.
        for at in (
            range(len(self._open) - 1, 0, -1) if tag in _BLOCKS or tag in ("tr", "td", "th", "body") else ()
        ):
            held = self._open[at].tag
            if tag in _ENDED_BY.get(held, ()):
                del self._open[at:]
            elif held in _BLOCKS or held in _ENDED_BY:
                break
        element = SubElement(self._open[-1], tag, {key: value or "" for key, value in attrs})
        if tag not in _VOID:
            self._open.append(element)
        if len(self._open) > DEEPEST_NESTING:
            raise Refusal(f"{self._name} is nested far too deeply to be a room key.")

    def handle_endtag(self, tag: str) -> None:
        for at in range(len(self._open) - 1, 0, -1):
            if self._open[at].tag == tag:
                del self._open[at:]
                break

    def handle_data(self, data: str) -> None:
        holder = self._open[-1]
        if len(holder):
            holder[-1].tail = (holder[-1].tail or "") + data
        else:
            holder.text = (holder.text or "") + data


class _Walker:
    def __init__(self, class_rules: dict[str, str]) -> None:
        self._class_rules = class_rules
        self._nodes: list[Node] = []
        self._spans: list[Span] = []
        self._kind: Kind = "paragraph"
        self._label = ""
        self._heading = self._lists = self._quotes = self._verbatim = 0

    def nodes_of(self, element: Element) -> list[Node]:
        self._children(element, Span(""))
        self._end_line()
        return self._nodes

    def _end_line(self) -> None:
        if any(span.text.strip() for span in self._spans):
            self._spans[0] = replace(self._spans[0], text=self._spans[0].text.lstrip())
            indent = LIST_INDENT * max(0, self._lists - (self._kind != "paragraph"))
            kind: Kind = "heading" if self._heading else self._kind
            depth = self._heading or indent
            self._nodes += lines_of(kind, [Span(self._label), *self._spans], depth, bool(self._quotes))
            self._kind, self._label = "paragraph", ""
        self._spans = []

    def _add(self, text: str | None, style: Span) -> None:
        if text and not self._verbatim:
            text = _SPACES.sub(" ", text)
            text = text.lstrip(" ") if not self._spans or self._spans[-1].text[-1:] in " \n" else text
        if text:
            self._spans.append(Span(text, style.bold, style.italic))

    def _children(self, element: Element, style: Span) -> None:
        self._add(element.text, style)
        number = int(start) if (start := element.get("start", "")[:6]).isdecimal() else 1
        for child in element:
            if child.tag == "li":
                self._end_line()
                number = int(value) if (value := child.get("value", "")[:6]).isdecimal() else number
                self._kind, self._label = "bullet", ""
                if element.tag == "ol":
                    self._kind, self._label = "numbered", f"{number_text(number, element.get('type', '1'))}. "
                number += 1
            if child.tag not in _UNREAD and "hidden" not in child.attrib:
                self._element(child, self._style(child, style))
            self._add(child.tail, style)

    def _style(self, element: Element, outer: Span) -> Span:
        bold = outer.bold or element.tag in ("b", "strong", "dt")
        italic = outer.italic or element.tag in ("i", "em")
        if element.attrib:
            classes = [self._class_rules.get(name, "") for name in element.get("class", "").split()]
            css = ";".join([element.get("style", ""), *classes])
            if weight := _WEIGHT.search(css):
                bold = weight[1] in ("bold", "bolder", "600", "700", "800", "900")
            if slant := _SLANT.search(css):
                italic = slant[1] != "normal"
        return Span("", bold, italic)

    def _element(self, element: Element, style: Span) -> None:
        tag = element.tag
        if tag == "br":
            self._spans.append(Span("\n"))
        elif tag == "table":
            self._end_line()
            self._table(element)
        elif tag not in _BLOCKS:
            self._children(element, style)
        else:
            self._end_line()
            outer = self._heading, self._lists, self._quotes, self._verbatim
            self._heading = _HEADINGS.get(tag, self._heading)
            self._lists += tag in ("ul", "ol")
            self._quotes += tag == "blockquote" or bool(BOXED_STYLE.search(element.get("class", "")))
            self._verbatim += tag == "pre"
            self._children(element, style)
            self._end_line()
            self._heading, self._lists, self._quotes, self._verbatim = outer

    def _table(self, table: Element) -> None:
        rows = [row for part in table for row in ([part] if part.tag == "tr" else part) if row.tag == "tr"]
        cells = [[_Walker(self._class_rules).nodes_of(cell) for cell in row] for row in rows]
        for caption in table.iterfind("caption"):
            self._nodes += _Walker(self._class_rules).nodes_of(caption)
        self._nodes += table_nodes(cells, bool(rows) and rows[0].find("th") is not None)
