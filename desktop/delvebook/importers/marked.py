"""A document's lines, Markdown or HTML, as the marked text that notes are stored in."""

import re
from collections.abc import Iterable

from delvebook.core import marked_text
from delvebook.core.marked_text import Block, Span, stored
from delvebook.importers.documents.html import read_html
from delvebook.importers.documents.text import read_text_document
from delvebook.importers.documents.tree import Node, sliced
from delvebook.importers.text import tidied

_PASTED = "The pasted text"
_NUMBER = re.compile(r"(\S{1,12}) +")
_EMPTY_LINE = Block("paragraph", ((),))


def from_markdown(text: str, *, as_written: bool = False) -> str:
    """Text that has no look of Markdown keeps its stars. With `as_written`, it is known to be Markdown."""
    document = read_text_document(tidied(text), _PASTED, is_markdown=as_written, joins=not as_written)
    return marked(document.nodes, indents=as_written)


def from_html(html: str) -> str:
    return marked(read_html(html, _PASTED).nodes)


def marked(nodes: Iterable[Node], *, indents: bool = False) -> str:
    """Empty lines are kept only between paragraphs, since lists, tables and headings have their own space."""
    blocks: list[Block] = []
    list_indents: list[int] = []
    gaps = 0
    for node in nodes:
        if node.kind == "blank":
            gaps += 1
            continue
        block = _block(node, list_indents, indents)
        if (
            gaps
            and blocks
            and (blocks[-1].kind == block.kind == "paragraph" or (blocks[-1].is_row and block.is_row))
        ):
            blocks += [_EMPTY_LINE] * (gaps if indents else 1)
        blocks.append(block)
        gaps = 0
    return stored(blocks)


def _block(node: Node, list_indents: list[int], indents: bool) -> Block:
    if node.kind in ("bullet", "numbered"):
        while list_indents and list_indents[-1] >= node.depth - 1:
            list_indents.pop()
        list_indents.append(node.depth)
        depth = min(len(list_indents) - 1, 6)
        if node.kind == "numbered" and (number := _NUMBER.match(node.words)):
            return Block("numbered", (sliced(node.spans, number.end()),), depth, number[1])
        return Block("bullet", node.cells, depth)
    if not node.depth or node.kind == "heading":
        list_indents.clear()
    if node.kind in ("heading", "callout", "header-row"):
        kind: marked_text.Kind = "header-row" if node.is_row else "heading"
        return Block(
            kind,
            tuple([tuple([Span(span.text, italic=span.italic) for span in cell]) for cell in node.cells]),
        )
    if node.kind == "row":
        return Block("row", node.cells)
    return Block("paragraph", ((Span(" " * node.depth), *node.spans),) if indents else node.cells)
