"""Breaks a paragraph into lines. Nothing is clipped: a word too long for any line is broken."""

from collections.abc import Sequence

from delvebook_printables.content import BAR_ROOM, Face, Sign, Span, Text
from delvebook_printables.direction import mostly_right_to_left, reorder
from delvebook_printables.drawing import Path
from delvebook_printables.fonts import RIGHT_TO_LEFT, measurer, printable
from delvebook_printables.marks import (
    FAINT,
    Boxes,
    Field,
    Link,
    Mark,
    Moved,
    Run,
    Setting,
    Strip,
    box,
    remembered,
    rule,
    upright,
)
from delvebook_printables.signs import sign_paths

LEADING = 1.2
BOXES_IN_GROUP = 5
_BOX_GAP = 2.6
_PENCIL_HEIGHT = 1.6
_SIGN = 0.85
"""Its side, as a share of the size of the type."""
_SLACK = 0.01
"""Lets a line fit a column that was made exactly as wide, in spite of rounding."""


def set_text(text: Text, setting: Setting) -> list[Strip]:
    lines = _Lines(text, setting)
    if text.sign:
        lines.add_margin_sign(text.sign)
    if text.marker:
        lines.hang(text.marker)
    for place, span in enumerate(text.spans, 1):
        lines.add(
            span, () if span.text[-1:] in " " or span.boxes or span.pencil else text.spans[place : place + 2]
        )
    return lines.finish()


@remembered
def text_widths(text: Text, setting: Setting) -> tuple[float, float]:
    """The narrowest column that breaks no word, and the narrowest that breaks no line."""
    least = most = 0.0
    for span in text.spans:
        size, measure = setting.size(span.size or text.size), measurer(span.face)
        words = [measure(word) * size for word in printable(span.text).replace("\n", " ").split(" ")]
        after = _boxes_width(span, size) + (span.pencil and span.pencil + size / 2)
        least = max(least, max(words) + (after if span.pencil else 0))
        most += sum(words) + measure(" ") * size * (len(words) - 1) + after
    return least + text.indent, most + text.indent


def one_line(text: str, face: Face, size: float, room: float) -> Run:
    """Cut short with an ellipsis if need be, so it is only for what is given in full elsewhere."""
    measure, whole = measurer(face), " ".join(printable(text).split(" ")).replace("\n", " ")
    shown = whole[: int(room)]
    while shown and measure(shown if shown == whole else shown + "…") * size > room:
        shown = shown[: -1 - len(shown) // 30]
    return Run(0, 0, face, size, shown if shown == whole else shown.rstrip() + "…")


def _box_side(size: float, span: Span) -> float:
    """A box for a finger is larger than one for a pencil."""
    return round(size * (1.05 if span.entry else 0.7), 1)


def _boxes_width(span: Span, size: float) -> float:
    groups = -(-span.boxes // BOXES_IN_GROUP)
    return span.boxes and span.boxes * _box_side(size, span) + groups * _BOX_GAP + size / 2


class _Lines:
    """Each line's marks are placed about a baseline at y = 0, then moved down once its height is known."""

    def __init__(self, text: Text, setting: Setting) -> None:
        self._text, self._setting = text, setting
        self._size = setting.size(text.size)
        self._left, self._right = text.indent, setting.width + _SLACK
        self._strips: list[Strip] = []
        self._marks: list[Mark] = []
        self._x = self._left
        self._height = self._size * LEADING
        self._tallest = self._size
        self._backwards: bool | None = None
        """The direction of the span in hand."""
        self._mixed_lines: list[tuple[list[Mark], float]] | None = None
        """Each line's marks and where it ends, if there are any words to be read right to left."""
        for span in text.spans:
            if not span.text.isascii() and RIGHT_TO_LEFT.search(span.text):
                self._mixed_lines = []

    def add_margin_sign(self, sign: Sign) -> None:
        side, edge = round(self._size * _SIGN, 1), self._left if self._text.bar is None else self._text.bar
        self._marks.append(Moved(edge - side - 3, 0, sign_paths(sign, side)))

    def hang(self, marker: Span) -> None:
        self._x = self._text.marker_indent if self._text.bar is None else self._text.bar + BAR_ROOM
        self.add(marker)
        self._x = max(self._left, self._x + self._size / 4)

    def add(self, span: Span, touching: Sequence[Span] = ()) -> None:
        """`touching` are the spans after it, if no space comes between."""
        size = self._setting.size(span.size) if span.size else self._size
        text = printable(span.text)
        if self._mixed_lines is not None:
            self._backwards = mostly_right_to_left(text) if any(map(str.isalpha, text)) else None
        if span.sign:
            self._add_sign(span.sign, size, measurer(span.face)(text.partition(" ")[0]) * size)
        if span.boxes or span.pencil:
            wanted = measurer(span.face)(text) * size + _boxes_width(span, size) + span.pencil - size / 2
            if self._x + wanted > self._right and self._x > self._left + size:
                self._break()
        for place, paragraph in enumerate(text.split("\n")):
            if place:
                self._break()
            self._add_words(paragraph, span, size, self._tail(touching) if touching else 0)
        if span.boxes:
            self._add_boxes(span, size)
        if span.pencil:
            self._add_pencil_box(span.pencil, size)

    def finish(self) -> list[Strip]:
        mixed = self._mixed_lines
        backwards = mixed is not None and mostly_right_to_left(
            "".join([span.text for span in self._text.spans])
        )
        if self._text.writing_line and not (backwards and self._strips):
            if self._x > self._right - 40:
                self._break()
                self._height = max(self._height, 12)
            self._marks.append(rule(self._x + (4 if self._marks else 0), self._setting.width, 1, ink=FAINT))
        if self._marks or not self._strips:
            self._break()
        strips = self._strips
        for marks, end in mixed or ():
            # One line keeps its place, as a name in a table must. A paragraph lines up at the right.
            hangs_right = backwards and len(strips) > 1 and self._text.align == "left"
            has_boxes = any(isinstance(mark, Boxes) for mark in marks)
            reorder(
                marks, self._left, self._setting.width if hangs_right else end, backwards and not has_boxes
            )
        strips[0].space = self._text.space * self._setting.scale
        if len(strips) > 1:
            # Neither the first line nor the last is left alone in a column.
            strips[0].keep = strips[-2].keep = True
        strips[-1].keep = self._text.keep
        return strips

    def _tail(self, spans: Sequence[Span]) -> float:
        """The width of what must share a line with the word before, such as a comma in another face."""
        width = 0.0
        for span in spans:
            word, space, _ = printable(span.text).replace("\n", " ").partition(" ")
            width += measurer(span.face)(word) * self._setting.size(span.size or self._text.size)
            if space:
                break
        return width if width < (self._right - self._left) / 2 else 0

    def _add_words(self, text: str, span: Span, size: float, tail: float) -> None:
        measure = measurer(span.face)
        space = measure(" ") * size
        words = text.split(" ")
        start, x, right, last = 0, self._x, self._right, len(words) - 1
        for place, word in enumerate(words):
            width = measure(word) * size
            if x + width > (right if place < last else right - tail) and word:
                self._put(" ".join(words[start:place]), span, size, x - space if place > start else x)
                if width > self._right - self._left:
                    self._x = x
                    words[place] = word = self._put_all_but_end(word, span, size)
                    width = measure(word) * size
                else:
                    self._break()
                start, x = place, self._x
            x += width + space
        self._put(" ".join(words[start:]), span, size, x - space)

    def _put_all_but_end(self, word: str, span: Span, size: float) -> str:
        measure = measurer(span.face)
        start, x = 0, self._x
        for place, character in enumerate(word):
            width = measure(character) * size
            if x + width > self._right and x > self._left:
                self._put(word[start:place], span, size, x)
                self._break()
                start, x = place, self._x
            x += width
        return word[start:]

    def _put(self, text: str, span: Span, size: float, end: float) -> None:
        if text:
            self._marks.append(Run(self._x, 0, span.face, size, text, self._backwards))
            if span.link:
                self._marks.append(Link(self._x, -size * 0.8, end - self._x, size, span.link))
            if size > self._tallest:
                self._tallest, self._height = size, max(self._height, size * 1.1)
            self._x = end

    def _add_sign(self, sign: Sign, size: float, next_word: float) -> None:
        side = round(size * _SIGN, 1)
        if self._x + side + 2 + next_word > self._right and self._x > self._left:
            self._break()
        self._marks.append(Moved(self._x, 0, sign_paths(sign, side)))
        self._x += side + 2

    def _add_boxes(self, span: Span, size: float) -> None:
        side = _box_side(size, span)
        top = 0.2 - side + (side - size * 0.7) / 2
        self._height = max(self._height, side + 3)
        for first in range(0, span.boxes, BOXES_IN_GROUP):
            group = min(BOXES_IN_GROUP, span.boxes - first)
            if self._x + _BOX_GAP + group * side > self._right:
                self._break()
                self._height = max(self._height, side + 3)
            self._marks.append(Boxes(self._x + _BOX_GAP, top, side, group))
            for place in range(group) if span.entry or span.ticked > first else ():
                x = self._x + _BOX_GAP + place * side
                if first + place < span.ticked:
                    cross = ((x, top), (x + side, top + side)), ((x, top + side), (x + side, top))
                    self._marks.append(Path(cross, width=0.6))
                elif span.entry:
                    self._marks.append(Field(x, top, side, side, f"{span.entry} {first + place + 1}", "tick"))
            self._x += _BOX_GAP + group * side
        self._x += size / 2

    def _add_pencil_box(self, width: float, size: float) -> None:
        width = min(width, self._right - self._left - size / 2)
        if self._x + size / 2 + width > self._right:
            self._break()
        height = size * _PENCIL_HEIGHT - 2
        self._marks.append(box(self._x + size / 2, -size * 0.3 - height / 2, width, height, 0.5, FAINT))
        self._x += size / 2 + width
        self._height = max(self._height, size * _PENCIL_HEIGHT)

    def _break(self) -> None:
        text, height = self._text, self._height
        if self._mixed_lines is not None:
            self._mixed_lines.append((self._marks, self._x))
        spare = self._setting.width - self._x
        shift = 0 if text.align == "left" else spare if text.align == "right" else spare / 2
        marks: list[Mark] = [Moved(shift, height / 2 + self._tallest * 0.3, self._marks)]
        if text.bar is not None:
            marks.append(upright(text.bar + 0.65, 0, height, 1.3))
        self._strips.append(Strip(height, marks))
        self._marks, self._x = [], self._left
        self._height, self._tallest = self._size * LEADING, self._size
