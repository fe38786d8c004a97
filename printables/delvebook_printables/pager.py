"""Pours strips into frames of one size: pages, half pages or cards. What does not fit runs on."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec import Struct, field
from msgspec.structs import replace

from delvebook_printables.blocks import set_block, set_blocks
from delvebook_printables.content import (
    Band,
    Bookmark,
    Flow,
    Locator,
    Section,
    SideBySide,
    Together,
    WritingLines,
)
from delvebook_printables.locator import set_locator
from delvebook_printables.marks import Mark, Moved, Setting, Strip, height_of
from delvebook_printables.tables import writing_line

GUTTER = 17.0
_BAND_SPACE = 8.0
_LEAST_FLOW = (190.0, 145.0)
"""The narrowest column of a flow that asks for two, and of a terse one that asks for more."""
_LOCATOR_SHARE = 0.22
"""Of a frame's height."""
_LEAST_START = 0.22
"""With less of a frame left than this, columns that do not fit whole start on the next frame."""


class Frame(Struct):
    marks: list[Mark] = field(default_factory=list)
    bookmarks: list[tuple[Bookmark, float]] = field(default_factory=list)
    """Each with how far down it is."""
    labels: list[str] = field(default_factory=list)


class Pager:
    def __init__(self, setting: Setting, later_top: float = 0) -> None:
        """`later_top` is kept clear on every frame but the first."""
        self.setting = setting
        self.frames = [Frame()]
        self.y = self._top = 0.0
        self.parted = False
        """Some stacks that belong side by side have had to run on."""
        self._later_top = later_top
        self._gutter = GUTTER * setting.scale**2

    @property
    def room(self) -> float:
        return self.setting.height - self.y

    def pitch(self, columns: int) -> float:
        """From one column's left edge to the next's."""
        return (self.setting.width + self._gutter) / columns

    def column(self, columns: int) -> Setting:
        return self.setting.of_width(self.pitch(columns) - self._gutter)

    def most_columns(self, wanted: int, least_width: float) -> int:
        return max(1, min(wanted, int((self.setting.width + GUTTER) / (least_width + GUTTER))))

    def add(self, bands: Iterable[Band]) -> "Pager":
        for band in bands:
            if isinstance(band, SideBySide):
                self._add_side_by_side(band)
            elif isinstance(band, Together):
                self._add_together(band)
            elif isinstance(band, Flow):
                columns = self.most_columns(band.columns, _LEAST_FLOW[band.columns > 2])
                self.pour(set_blocks(band.blocks, self.column(columns)), columns, band.locator)
            else:
                self.pour(set_block(band, self.setting))
        return self

    def pour(self, strips: Sequence[Strip], columns: int = 1, locator: Locator | None = None) -> None:
        self._leave_space(strips)
        start = 0
        while start < len(strips):
            rooms, fresh = [self.room] * columns, self.y == self._top
            inset = self._locator(locator, strips, start, columns) if locator and start else None
            if inset:
                rooms[-1] -= inset.height
            taken, end = take_columns(strips, start, rooms, fresh)
            if end == len(strips) and columns > 1:
                taken = evened(strips, start, rooms) or taken
            if inset:
                taken[-1] = [inset, *[replace(first, space=0) for first in taken[-1][:1]], *taken[-1][1:]]
            self.place([(place * self.pitch(columns), column) for place, column in enumerate(taken)])
            if (start := end) < len(strips):
                self._new_frame()

    def _locator(self, locator: Locator, strips: Sequence[Strip], start: int, columns: int) -> Strip | None:
        """The map of the entries that would share this frame with it."""
        height = self.setting.height * _LOCATOR_SHARE
        taken, end = take_columns(
            strips, start, [self.room] * (columns - 1) + [self.room - height - 8], False
        )
        anchors = [strip.bookmark.anchor for column in taken for strip in column if strip.bookmark]
        return (
            set_locator(locator, anchors, self.column(columns).width, height)
            if len(anchors) > 3 or (anchors and end < len(strips))
            else None
        )

    def rule_the_rest(self, title: str, needed: bool = False) -> None:
        """Lines to write on, to the foot of the frame. With no room for any, it takes another if `needed`."""
        count = int(self.room / writing_line(self.setting).height)
        ruled = set_block(
            Section(title, (WritingLines(count),)), replace(self.setting, most_blank_lines=count)
        )
        if ruled and not title:
            ruled = [replace(ruled[0], space=0), *ruled[1:]]
        if ruled and ruled[0].space + height_of(ruled[: 2 if title else 1]) <= self.room:
            self.pour(ruled)
        elif needed:
            self._new_frame()
            self.rule_the_rest(title or "Notes")

    def _add_together(self, band: Together) -> None:
        trial = Pager(self.setting).add(band.bands)
        if self.y > self._top and (trial.frames[1:] or trial.y + 2 * _BAND_SPACE > self.room):
            self._new_frame()
        elif self.y > self._top:
            self.y += _BAND_SPACE
        self.add(band.bands)

    def _add_side_by_side(self, band: SideBySide) -> None:
        shares = band.shares or (1,) * len(band.stacks)
        unit = (self.setting.width - self._gutter * (len(shares) - 1)) / sum(shares)
        widths = [share * unit for share in shares]
        if min(widths) < band.least_width:
            columns = self.most_columns(2, band.least_width)
            self.pour(
                set_blocks([block for stack in band.stacks for block in stack], self.column(columns)), columns
            )
            return
        lefts = list(accumulate([width + self._gutter for width in widths[:-1]], initial=0.0))
        stacks = [
            set_blocks(stack, self.setting.of_width(width))
            for stack, width in zip(band.stacks, widths, strict=True)
        ]
        self._leave_space(next((stack for stack in stacks if stack), ()))
        tallest = max(map(height_of, stacks))
        if tallest > self.room and self.y > self._top and self.room < _LEAST_START * self.setting.height:
            self._new_frame()
        taken = [_take(stack, 0, self.room, self.y == self._top) for stack in stacks]
        foot = max(height_of(column) for column, _ in taken)
        self.place(
            [
                (x, _lengthened(column, foot, self.setting.of_width(width)))
                for x, width, (column, _) in zip(lefts, widths, taken, strict=True)
            ]
        )
        rest = [
            (width, _resumed(stack[end:]))
            for width, stack, (_, end) in zip(widths, stacks, taken, strict=True)
            if any(not strip.blank for strip in stack[end:])
        ]
        if rest:
            self.parted = True
            # What is left of the stacks runs on as one, so that a long list has the whole page to fill.
            self._new_frame()
            columns = int(self.pitch(1) / (max(width for width, _ in rest) + self._gutter) + 1e-6)
            self.pour([strip for _, strips in rest for strip in strips], columns)

    def _leave_space(self, strips: Sequence[Strip]) -> None:
        if strips and self.y > self._top:
            self.y += strips[0].space

    def _new_frame(self) -> None:
        self.frames.append(Frame())
        self.y = self._top = self._later_top

    def place(self, columns: list[tuple[float, list[Strip]]]) -> None:
        frame, top = self.frames[-1], self.y
        for x, strips in columns:
            y = top - (strips[0].space if strips else 0)
            for strip in strips:
                y += strip.space
                frame.marks.append(Moved(x, y, strip.marks))
                if strip.bookmark:
                    frame.bookmarks.append((strip.bookmark, y))
                if strip.label:
                    frame.labels.append(strip.label)
                y += strip.height
            self.y = max(self.y, y)


def _resumed(strips: list[Strip]) -> list[Strip]:
    head = strips[0].resume
    if head is None:
        return strips
    first = Strip(strips[0].height, strips[0].marks, keep=strips[0].keep, label=strips[0].label)
    return [Strip(head.height, head.marks, space=7, keep=True), first, *strips[1:]]


def _take(strips: Sequence[Strip], start: int, room: float, forced: bool) -> tuple[list[Strip], int]:
    """As many as fit, and the place after them. If `forced`, strips that go together may be parted."""
    if start == len(strips):
        return [], start
    head = strips[start].resume
    used = head.height if head else -strips[start].space
    fitting = end = start
    while fitting < len(strips):
        strip = strips[fitting]
        used += strip.space + strip.height
        if used > room + 1e-6:
            break
        fitting += 1
        if not strip.keep or fitting == len(strips):
            end = fitting
    if end == start and forced:
        end = max(fitting, start + 1)
    taken = list(strips[start:end])
    return ([head, *taken] if head and taken else taken), end


def take_columns(
    strips: Sequence[Strip], start: int, rooms: Sequence[float], forced: bool
) -> tuple[list[list[Strip]], int]:
    """A column for each of those heights, and the place after the last."""
    taken = []
    for room in rooms:
        column, start = _take(strips, start, room, forced)
        taken.append(column)
    # Blank lines are no reason for another page.
    only_blank = all(strips[place].blank for place in range(start, len(strips)))
    return taken, len(strips) if only_blank else start


def evened(strips: Sequence[Strip], start: int, rooms: Sequence[float]) -> list[list[Strip]] | None:
    """The shortest columns with level feet that hold all that is left, if columns of those heights can."""
    best, end = take_columns(strips, start, rooms, forced=False)
    if end < len(strips):
        return None
    spare, too_much = 0.0, max(rooms)
    while too_much - spare > 2:
        middle = (spare + too_much) / 2
        taken, end = take_columns(strips, start, [room - middle for room in rooms], forced=False)
        if end == len(strips):
            best, spare = taken, middle
        else:
            too_much = middle
    return best


def _lengthened(strips: list[Strip], height: float, setting: Setting) -> list[Strip]:
    """With more blank lines where it has some, to end level with the columns beside it."""
    blanks = [place for place, strip in enumerate(strips) if strip.blank]
    if not blanks:
        return strips
    last = max(blanks, key=lambda place: (strips[place].height, place))
    line = writing_line(setting)
    more = int((height - height_of(strips)) / line.height)
    return [*strips[: last + 1], *[line] * more, *strips[last + 1 :]]
