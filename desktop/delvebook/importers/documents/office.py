"""Word (.docx) and OpenDocument (.odt) files as documents, with their automatic numbers counted out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.marked_text import Span
from delvebook.importers.archives import Archive, attribute, opened_archive, tag_of
from delvebook.importers.documents.tree import (
    BOXED_STYLE,
    LIST_INDENT,
    Document,
    Kind,
    Node,
    lines_of,
    number_text,
    table_nodes,
)

_HEADING_STYLE = re.compile(r"(?i)heading(?: |_20_)?(\d)|title")
_WORD_NUMBERS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_MOST_SPACES = 40


def read_office(data: bytes, name: str) -> Document:
    with opened_archive(data, name, "a document") as archive:
        if "content.xml" in archive:
            title = archive.xml("meta.xml").findtext("{*}meta/{*}title", "")
            return Document(_OpenDocument(archive).nodes(), title.strip())
        main = dict(archive.related("").values()).get("officeDocument", "word/document.xml")
        if (body := archive.xml(main).find("{*}body")) is None:
            raise ValueError("it holds no text")
        title = archive.xml("docProps/core.xml").findtext("{*}title", "")
        return Document(_Word(archive, main).nodes_in(body), title.strip())


class _Style(Struct, frozen=True):
    """What a paragraph or a run of text inherits."""

    bold: bool = False
    italic: bool = False
    heading: int = 0
    quoted: bool = False
    list_id: str = ""
    list_level: int = 0

    def named(self, name: str) -> "_Style":
        if heading := _HEADING_STYLE.fullmatch(name):
            # The title is the first level, so that the headings lie beneath it.
            return replace(self, heading=int(heading[1] or 0) + 1)
        return replace(self, quoted=True) if BOXED_STYLE.search(name) else self

    def lines(self, spans: list[Span], label: str | None, level: int) -> list[Node]:
        """`label` is an item's number, or empty for a bullet, or None outside a list."""
        kind: Kind = "paragraph" if label is None else "numbered" if label else "bullet"
        numbered = [Span(f"{label} "), *spans] if label else spans
        if self.heading:
            return lines_of("heading", numbered, self.heading)
        return lines_of(kind, numbered, 0 if label is None else LIST_INDENT * level, self.quoted)


class _Numbering(Struct, frozen=True):
    """One level of a list."""

    pattern: str = ""
    """As `%1.%2)`, where %1 is the count at the first level. Empty for bullets."""
    style: str = "1"
    start: int = 1


def _next_label(levels: dict[int, _Numbering], counts: dict[int, int], level: int) -> str:
    """Counts an item, from level 0, and gives its number."""
    own = levels.get(level, _Numbering())
    counts[level] = counts.get(level, own.start - 1) + 1
    for deeper in [each for each in counts if each > level]:
        del counts[deeper]

    def count(found: re.Match[str]) -> str:
        numbering = levels.get(at := int(found[1]) - 1, own)
        return number_text(counts.get(at, numbering.start), numbering.style)

    return re.sub(r"%(\d)", count, own.pattern[:80]).strip()


def _value(holder: Element | None, path: str, default: str = "") -> str:
    """The `val` of a Word property, which is `default` if it is absent and `1` if it is just there."""
    found = None if holder is None else holder.find(path)
    return default if found is None else attribute(found, "val", "1")


class _Word:
    def __init__(self, archive: Archive, main: str) -> None:
        parts = dict(archive.related(main).values())
        styles, numbering = archive.xml(parts.get("styles", "")), archive.xml(parts.get("numbering", ""))
        self._styles = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._footnotes = {attribute(note, "id"): note for note in archive.xml(parts.get("footnotes", ""))}
        shapes = {attribute(each, "abstractNumId"): each for each in numbering.iterfind("{*}abstractNum")}
        self._lists: dict[str, tuple[str, dict[int, _Numbering]]] = {}
        """By list id: the name of the count that it shares, and its levels."""
        for each in numbering.iterfind("{*}num"):
            list_id, shape = attribute(each, "numId"), _value(each, "{*}abstractNumId")
            levels = dict(
                map(self._level, [*shapes.get(shape, each).iterfind("{*}lvl"), *each.iterfind("*/{*}lvl")])
            )
            for override in each.iterfind("{*}lvlOverride[{*}startOverride]"):
                level, shape = int(attribute(override, "ilvl")), f"list {list_id}"
                levels[level] = replace(
                    levels.get(level, _Numbering()), start=int(_value(override, "{*}startOverride"))
                )
            self._lists[list_id] = shape, levels
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._named = cache(self._named_style)

    @staticmethod
    def _level(level: Element) -> tuple[int, _Numbering]:
        style = _value(level, "{*}numFmt")
        pattern = "" if style in ("bullet", "none") else _value(level, "{*}lvlText")
        start = int(_value(level, "{*}start", "1"))
        return int(attribute(level, "ilvl")), _Numbering(pattern, _WORD_NUMBERS.get(style, "1"), start)

    def _named_style(self, style_id: str) -> _Style:
        if (style := self._styles.get(style_id)) is None:
            return _Style().named(style_id)
        inherited = self._named(_value(style, "{*}basedOn"))
        own = self._with(self._with(inherited, style.find("{*}pPr")), style.find("{*}rPr"))
        name = _value(style, "{*}name")
        return replace(own, heading=0) if name.lower() == "subtitle" else own.named(name)

    def _with(self, style: _Style, properties: Element | None) -> _Style:
        for each in () if properties is None else properties:
            tag, value = tag_of(each), attribute(each, "val", "1")
            if tag in ("b", "i"):
                style = replace(style, **{"bold" if tag == "b" else "italic": value not in ("0", "false")})
            elif tag == "rStyle":
                named = self._named(value)
                style = replace(style, bold=style.bold or named.bold, italic=style.italic or named.italic)
            elif tag == "outlineLvl":
                style = replace(style, heading=int(value) + 2 if int(value) < 9 else 0)
            elif tag == "numPr":
                list_id = _value(each, "{*}numId", style.list_id)
                style = replace(style, list_id=list_id, list_level=int(_value(each, "{*}ilvl", "0")))
            elif tag == "pBdr" and _value(each, "{*}left", "nil") not in ("nil", "none"):
                style = replace(style, quoted=True)
        return style

    def nodes_in(self, holder: Element) -> list[Node]:
        nodes: list[Node] = []
        for child in holder:
            if (tag := tag_of(child)) == "p":
                nodes += self._paragraph(child)
            elif tag == "tbl":
                rows = [list(map(self.nodes_in, row.iterfind("{*}tc"))) for row in child.iterfind("{*}tr")]
                nodes += table_nodes(rows, child.find("{*}tr/{*}trPr/{*}tblHeader") is not None)
            elif tag not in ("del", "moveFrom"):
                nodes += self.nodes_in(child)
        return nodes

    def _paragraph(self, paragraph: Element) -> list[Node]:
        properties = paragraph.find("{*}pPr")
        style_id = _value(properties, "{*}pStyle")
        if style_id.upper().startswith("TOC"):
            return []
        style, label = self._with(self._named(style_id), properties), None
        if style.list_id in self._lists:
            shape, levels = self._lists[style.list_id]
            label = _next_label(levels, self._counts[shape], style.list_level)
        asides: list[Node] = []
        spans = list(self._spans(paragraph, style, asides))
        return [*style.lines(spans, label, style.list_level), *asides]

    def _spans(self, holder: Element, style: _Style, asides: list[Node]) -> Iterator[Span]:
        """Text boxes and footnotes are added to `asides`."""
        for child in holder:
            tag = tag_of(child)
            if tag == "t":
                yield Span(child.text or "", style.bold, style.italic)
            elif tag in ("tab", "br", "cr", "noBreakHyphen"):
                yield Span({"tab": "\t", "noBreakHyphen": "-"}.get(tag, "\n"), style.bold, style.italic)
            elif tag == "rPr":
                style = self._with(style, child)
            elif tag == "txbxContent":
                asides += table_nodes([[self.nodes_in(child)]], False)
            elif tag == "footnoteReference":
                asides += self.nodes_in(self._footnotes.pop(attribute(child, "id"), child))
            elif tag not in ("pPr", "del", "moveFrom", "Fallback"):
                yield from self._spans(child, style, asides)


class _OpenDocument:
    def __init__(self, archive: Archive) -> None:
        self._content = archive.xml("content.xml")
        defined = [
            each for root in (archive.xml("styles.xml"), self._content) for part in root for each in part
        ]
        self._styles = {attribute(each, "name"): each for each in defined if tag_of(each) == "style"}
        self._lists = {
            attribute(each, "name") if tag_of(each) == "list-style" else "": dict(map(self._level, each))
            for each in defined
            if tag_of(each) in ("list-style", "outline-style")
        }
        """The levels of each list style. That with no name numbers the headings."""
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._named = cache(self._named_style)

    @staticmethod
    def _level(level: Element) -> tuple[int, _Numbering]:
        at, style = int(attribute(level, "level", "1")), attribute(level, "num-format")
        shown = range(max(1, at + 1 - int(attribute(level, "display-levels", "1"))), min(at, 9) + 1)
        counts = ".".join([f"%{each}" for each in shown])
        pattern = attribute(level, "num-prefix") + counts + attribute(level, "num-suffix") if style else ""
        return at - 1, _Numbering(pattern, style, int(attribute(level, "start-value", "1")))

    def _named_style(self, name: str) -> _Style:
        if (defined := self._styles.get(name)) is None:
            return _Style().named(name)
        style = self._named(attribute(defined, "parent-style-name")).named(name)
        text, paragraph = defined.find("{*}text-properties"), defined.find("{*}paragraph-properties")
        weight, slant = attribute(text, "font-weight"), attribute(text, "font-style")
        return replace(
            style,
            bold=weight in ("bold", "600", "700", "800", "900") if weight else style.bold,
            italic=slant != "normal" if slant else style.italic,
            quoted=style.quoted or attribute(paragraph, "border", "none") != "none",
        )

    def nodes(self) -> list[Node]:
        if (text := self._content.find("{*}body/{*}text")) is None:
            raise ValueError("it holds no text")
        return self._nodes_in(text)

    def _nodes_in(self, holder: Element) -> list[Node]:
        nodes: list[Node] = []
        for child in holder:
            if (tag := tag_of(child)) in ("p", "h"):
                nodes += self._paragraph(child, None, 0)
            elif tag == "list":
                nodes += self._list(child, "", 0)
            elif tag == "table":
                heads = child.findall("{*}table-header-rows/{*}table-row")
                rows = [*heads, *child.iterfind("{*}table-row")]
                nodes += table_nodes(
                    [list(map(self._nodes_in, row.iterfind("{*}table-cell"))) for row in rows], bool(heads)
                )
            elif tag not in ("tracked-changes", "table-of-content"):
                nodes += self._nodes_in(child)
        return nodes

    def _list(self, items: Element, style_name: str, level: int) -> Iterator[Node]:
        style_name = attribute(items, "style-name", style_name) or "unstyled"
        counts = self._counts[style_name]
        if (
            not level
            and attribute(items, "continue-numbering") != "true"
            and not attribute(items, "continue-list")
        ):
            counts.clear()
        for item in items:
            if start := attribute(item, "start-value"):
                counts[level] = int(start) - 1
            for at, part in enumerate(item):
                if tag_of(part) == "list":
                    yield from self._list(part, style_name, level + 1)
                elif at or tag_of(item) != "list-item":
                    yield from self._paragraph(part, None, level)
                else:
                    yield from self._paragraph(
                        part, _next_label(self._lists.get(style_name, {}), counts, level), level
                    )

    def _paragraph(self, paragraph: Element, label: str | None, level: int) -> list[Node]:
        style = self._named(attribute(paragraph, "style-name"))
        if tag_of(paragraph) == "h":
            outline = int(attribute(paragraph, "outline-level", "1"))
            style = replace(style, heading=outline + 1)
            label = label or _next_label(self._lists.get("", {}), self._counts[""], outline - 1)
        asides: list[Node] = []
        spans = list(self._spans(paragraph, style, asides))
        return [*style.lines(spans, label, level), *asides]

    def _spans(self, holder: Element, style: _Style, asides: list[Node]) -> Iterator[Span]:
        """Frames, footnotes and comments are added to `asides`."""
        yield Span((holder.text or "").replace("\n", " "), style.bold, style.italic)
        for child in holder:
            tag = tag_of(child)
            if tag in ("s", "tab", "line-break"):
                spaces = " " * min(int(attribute(child, "c", "1")), _MOST_SPACES)
                yield Span({"tab": "\t", "line-break": "\n"}.get(tag, spaces), style.bold, style.italic)
            elif tag in ("frame", "note", "annotation"):
                inside = self._nodes_in(child)
                asides += table_nodes([[inside]], False) if tag == "frame" else inside
            else:
                own = self._named(attribute(child, "style-name"))
                inner = replace(style, bold=style.bold or own.bold, italic=style.italic or own.italic)
                yield from self._spans(child, inner, asides)
            yield Span((child.tail or "").replace("\n", " "), style.bold, style.italic)
