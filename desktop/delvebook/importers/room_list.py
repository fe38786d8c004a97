"""A document's rooms, by one reading of it. What lies in no room becomes the level's notes."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.marked_text import Span, words_of
from delvebook.importers.documents.tree import Document, Node, node_of, sliced
from delvebook.importers.marked import marked
from delvebook.importers.outline import LEVEL_NAME, STAT_LINE, Outline, Role
from delvebook.importers.reading import Reading, ends_of
from delvebook.importers.room_keys import RoomStart
from delvebook.importers.room_table import COLUMNS, column_uses, room_of_cells
from delvebook.importers.runs import Heading, ListedRoom, levels_of
from delvebook.importers.tables import by_use
from delvebook.importers.wandering_tables import tables_in
from delvebook.stocking.imported import ImportedLevel, ImportedRoom

_TITLE_END = re.compile(
    r":\s+|\t+|\s+[-–—]{1,2}\s+|—|(?<=\))\.\s+(?![a-z])|(?<=\w{3})(?<!Mrs)(?<!Capt|Prof)(?<!Sgt)\.\s+(?![a-z])"
)
_AFTER_BOLD = re.compile(r"(?:[\s.:–—]|-(?!\d))*")
_LEVEL_IN_TITLE = re.compile(r"(?i)(.+?)(?: ?[:,·(]| [-–—]) ((?:level|floor) .*?)\)?")
_CONDITION = re.compile(
    r"(?i)\b(?:if|when|once|after|should|upon)\b(?!.{0,40}\b(?:enter|arriv|approach))|\b(?:reads|says?"
    r"|written|inscri\w+)\W*$"
)
_LONGEST_TITLE = 70
_SENTENCE_WORDS = 6
_SAMPLED_ROOMS = 50


def read_rooms(outline: Outline, reading: Reading, name: str) -> list[ImportedLevel]:
    starts, nodes, document = reading.starts, outline.nodes, outline.document
    if not starts:
        return levels_of([], name)
    limits.ROOMS.check(len(starts))
    reader = _RoomReader(outline, name, starts)
    heading = _opening(document, outline, starts[0])
    listed = []
    for start, end, after in zip(starts, ends_of(reading, outline), [*starts[1:], None], strict=True):
        listed.append(ListedRoom(reader.room(start, end), document.place_of(start.index), heading))
        heading = _between(outline, end, after.index if after else len(nodes))
    return levels_of(listed, name, heading)


def _outside(outline: Outline, first: int, end: int) -> Heading:
    nodes = outline.nodes[first:end]
    if end < len(outline.nodes) and outline.nodes[end].is_row and nodes and nodes[-1].kind == "header-row":
        nodes.pop()  # It heads the rooms.
    level = next(
        (
            node.words.strip(": ")
            for node in reversed(nodes)
            if node.kind != "code" and LEVEL_NAME.fullmatch(node.words)
        ),
        "",
    )
    return Heading("", level, marked(nodes), next(tables_in(nodes, only_wandering=True), None))


def _between(outline: Outline, first: int, end: int) -> Heading:
    if first == end:
        return Heading()
    heading = _outside(outline, first, end)
    names = [
        index
        for index in range(first, end)
        if outline.is_heading(index) and outline.role(index) is Role.PLACE
    ]
    return replace(heading, name=heading.name or (outline.nodes[names[0]].words if names else ""))


def _opening(document: Document, outline: Outline, first_room: RoomStart) -> Heading:
    """The file's title names the dungeon, or the level, or both."""
    heading, nodes = _outside(outline, 0, first_room.index), document.nodes
    written = [
        index for index in range(first_room.index) if nodes[index].words and nodes[index].kind != "code"
    ]
    top = min([nodes[index].depth for index in outline.headings], default=0)
    tops = [index for index in outline.headings if nodes[index].depth == top]
    titles = [index for index in tops if index < first_room.index and (top == 1 or len(tops) == 1)]
    if not titles and written and nodes[written[0]].kind == "paragraph":
        is_title = (
            len(words := nodes[written[0]].words) < 60
            and words[-1] not in ".:!?),"
            and ": " not in words[:12]
        )
        titles = written[:1] if is_title and not nodes[written[0]].quoted else []
    if document.title and titles and outline.role(titles[0]) is not Role.PLACE:
        titles = []  # Beside "Background", they are chapters.
    title = next(
        (nodes[index].words for index in titles if outline.role(index) is Role.PLACE), document.title
    )
    if LEVEL_NAME.fullmatch(title) and re.match(r"(?i)\W*(?:dungeon )?(?:level|floor)", title):
        return replace(heading, name=heading.name or title)
    if both := _LEVEL_IN_TITLE.fullmatch(title[:200]):
        return replace(heading, dungeon=both[1], name=heading.name or both[2])
    return replace(heading, dungeon=title[:200].rstrip(":"))


class _RoomReader:
    def __init__(self, outline: Outline, name: str, starts: Sequence[RoomStart]) -> None:
        self._nodes, self._name = outline.nodes, name
        sample = [self._title_and_text(start)[0] for start in starts[:_SAMPLED_ROOMS]]
        self._has_titles = 2 * sum(bool(title) and not _is_sentence(title) for title in sample) >= len(
            sample
        ) or all(sample)
        """If most rooms open with a sentence, the short ones among those are no titles either."""
        self._headers: list[str] = []
        self._uses: tuple[str, ...] = ()
        self._read_to = 0

    def room(self, start: RoomStart, end: int) -> ImportedRoom:
        node, below = self._nodes[start.index], self._nodes[start.index + 1 : end]
        if node.is_row and (room := self._from_row(start.index)):
            return replace(room, notes="\n".join(filter(None, (room.notes, marked(below)))))
        title, opening = self._title_and_text(start)
        if not self._has_titles and node.kind != "heading" and _is_sentence(title):
            title, opening = "", self._spans(start)
        if node.quoted:
            below = [replace(each, quoted=False) for each in below]
        seen, notes = _seen_and_notes([node_of("paragraph", opening), *below])
        return ImportedRoom(start.key, " ".join(title.split()), marked(notes), marked(seen))

    def _spans(self, start: RoomStart) -> tuple[Span, ...]:
        node = self._nodes[start.index]
        return (Span(node.words),) if node.is_row else sliced(node.spans, start.text_start, start.text_end)

    def _title_and_text(self, start: RoomStart) -> tuple[str, tuple[Span, ...]]:
        spans = self._spans(start)
        if self._nodes[start.index].kind not in ("heading", "callout"):
            return _title_and_text(spans)
        words = words_of(spans).strip()
        if len(words) > _LONGEST_TITLE and "." in words:
            # The whole room was typed on its heading's line.
            return _title_and_text((Span(words),))
        return re.sub(r"(?<!\.)[.:]$", "", words), ()

    def _from_row(self, index: int) -> ImportedRoom | None:
        nodes = self._nodes
        for at in range(self._read_to, index):
            if nodes[at].kind == "header-row":
                self._headers = list(map(words_of, nodes[at].cells))
                self._uses = column_uses(nodes, at)
        self._read_to = index
        if not self._uses:
            return None
        plain = [at for at, use in enumerate(self._uses) if use in ("key", "title", "mode")]
        row = [
            words_of(spans) if at in plain else marked([node_of("paragraph", spans)])
            for at, spans in enumerate(nodes[index].cells)
        ]
        cells = by_use(row, self._uses, self._headers, COLUMNS)
        return room_of_cells(
            cells, f"The row “{nodes[index].words[:30]}” of {self._name}", has_keys="key" in self._uses
        )


def _is_sentence(title: str) -> bool:
    return len(title.split()) >= _SENTENCE_WORDS or bool(re.search(" (?:is|are|has) ", title))


def _title_and_text(spans: tuple[Span, ...]) -> tuple[str, tuple[Span, ...]]:
    """Splits `Guard post: two orcs`, at the end of its emphasis or else at its punctuation."""
    line = words_of(spans)
    lead = node_of("paragraph", spans).bold_length or (len(spans[0].text) if spans and spans[0].italic else 0)
    if 0 < lead <= 200 and (rest := _AFTER_BOLD.match(line, lead)):
        # In "**Goblins** guard the door", the bold words are no title.
        is_sentence = re.match(r"\w +[a-z]", line[len(line[:lead].rstrip()) - 1 :][:9])
        return line[:lead].strip(" .:"), spans if is_sentence else sliced(spans, rest.end())
    end = _TITLE_END.search(line, 0, _LONGEST_TITLE + 3)
    if end and line.count("(", 0, end.start()) == line.count(")", 0, end.start()):
        return line[: end.start()], sliced(spans, end.end())
    if (len(line) > _LONGEST_TITLE and line.endswith((".", "!", "?"))) or len(line) > 160:
        return "", spans
    return (line[:-1] if line.endswith((":", ".")) and not line.endswith("..") else line), ()


def _seen_and_notes(nodes: Sequence[Node]) -> tuple[list[Node], list[Node]]:
    """The first quoted passage is seen at once, unless it is a stat block or waits on what the party does."""
    first = next((at for at, node in enumerate(nodes) if node.quoted and node.words), None)
    if first is None:
        return [], list(nodes)
    end = next(
        (at for at in range(first, len(nodes)) if nodes[at].words and not nodes[at].quoted), len(nodes)
    )
    lead = next((node.words[-200:] for node in reversed(nodes[:first]) if node.words), "")
    passage = " ".join([node.words for node in nodes[first:end]])[:2000]
    waits = lead.endswith(":") and _CONDITION.search(lead)
    if waits or STAT_LINE.search(passage) or re.match(r"(?i)\W*(?:[dg]m|referee|secret|note)\b", passage):
        first = end = 0
    return list(nodes[first:end]), [_set_off(node) for node in (*nodes[:first], *nodes[end:])]


def _set_off(node: Node) -> Node:
    """A later passage stays in the notes, in italics."""
    if not node.quoted or node.kind != "paragraph":
        return node
    return replace(node, cells=(tuple([Span(span.text, span.bold, True) for span in node.spans]),))
