"""One way to read a document as rooms: the lines that start them, and where each ends."""

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.wording import counted
from delvebook.dungeon.room_list import free_key
from delvebook.importers.outline import Outline, Role
from delvebook.importers.room_keys import RoomStart, starts_in
from delvebook.importers.wandering_tables import table_in_line


class Reading(Struct, frozen=True):
    noun: str
    """What each of its lines is: `numbered heading`."""
    starts: tuple[RoomStart, ...]
    weight: float = 0
    dropped: frozenset[int] = frozenset()
    """Lines that end a room and begin none, so that what follows them joins the level's notes."""
    joined: frozenset[int] = frozenset()
    """Lines that belong to the room above, whatever they look like."""

    @property
    def name(self) -> str:
        return counted(len(self.starts), self.noun)

    def with_start(self, outline: Outline, index: int) -> "Reading":
        """A line with no key of its own, in a keyed document, is 3a after room 3."""
        others = self.without_start(index).starts
        used = {start.key.casefold() for start in others}
        new = next(iter(starts_in(index, outline.nodes[index])), RoomStart(index))
        above = next((start.key for start in reversed(others) if start.index < index), "")
        if not any(used) or (new.key.casefold() in used and above):
            new = RoomStart(index)
        if not new.key and above:
            new = RoomStart(index, free_key(above, used))
        starts = sorted([*others, new], key=lambda start: start.index)
        return replace(
            self, starts=tuple(starts), dropped=self.dropped - {index}, joined=self.joined - {index}
        )

    def without_start(self, index: int, *, drop: bool = False) -> "Reading":
        """Its text joins the room above or, with `drop`, the level's notes."""
        starts = tuple([start for start in self.starts if start.index != index])
        if drop:
            return replace(self, starts=starts, dropped=self.dropped | {index})
        return replace(self, starts=starts, joined=self.joined | {index})


def ends_of(reading: Reading, outline: Outline) -> list[int]:
    """Where each room's text ends: at the next room, or where the text turns to the level as a whole."""
    ends = []
    for start, after in zip(reading.starts, [*reading.starts[1:], None], strict=False):
        limit = after.index if after else len(outline.nodes)
        ends_run = after is None or (bool(after.key) and after.order <= start.order)
        last_own = max([start.index, *[at for at in reading.joined if at < limit]])
        lines = range(last_own + 1, limit)
        ends.append(
            next(
                (at for at in lines if at in reading.dropped or _ends_room(start, at, ends_run, outline)),
                limit,
            )
        )
    return ends


def _ends_room(start: RoomStart, index: int, ends_run: bool, outline: Outline) -> bool:
    node = outline.nodes[index]
    if not outline.is_heading(index):
        if ends_run and table_in_line(node):
            return True
        is_caption = ends_run and node.kind == "paragraph" and not node.words.endswith(".")
        # Under a heading, a line such as "Background" is the room's own. So is "History: none".
        is_own = outline.is_heading(start.index) or ": " in node.words
        roles = (Role.LEVEL,) if is_own else (Role.LEVEL, Role.MATTER)
        return is_caption and outline.role(index) in roles
    is_section = outline.role(index) in (Role.LEVEL, Role.KEY, Role.MATTER)
    if outline.is_heading(start.index):
        depth = outline.nodes[start.index].depth
        is_sibling_end = ends_run or is_section or not start.key
        return (
            node.depth < depth
            or (node.depth == depth and is_sibling_end)
            or (ends_run and outline.role(index) is Role.LEVEL)
        )
    parent = outline.parents[start.index]
    return is_section or node.depth <= max(2, outline.nodes[parent].depth if parent >= 0 else 0)
