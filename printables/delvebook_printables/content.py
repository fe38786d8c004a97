"""What can be put on a page. Text is never markup, so whatever a user typed prints as typed."""

from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from delvebook_printables.drawing import Drawing, MapDrawing, Packed, Path, Point


class Face(StrEnum):
    """Each is the name of a font file."""

    TEXT = "Alegreya-Regular"
    ITALIC = "Alegreya-Italic"
    BOLD = "Alegreya-Bold"
    BOLD_ITALIC = "Alegreya-BoldItalic"
    DISPLAY = "AlegreyaSC-Bold"
    SANS = "AlegreyaSans-Regular"
    SANS_BOLD = "AlegreyaSans-Bold"


# The type scale, in points.
LEAST = 7.0
SMALL = 8.0
TABLE = 9.0
BODY = 9.5
HEADING = 11.0
FIGURE = 18.0
TITLE = 25.0

BAR_ROOM = 6.0
"""From a paragraph's bar to its text."""

Align = Literal["left", "centre", "right"]
Sign = Literal["monster", "treasure", "trap", "trick"]


class Span(Struct, frozen=True, gc=False):
    """Text in one face. A line may break at any ordinary space, and after tick boxes."""

    text: str
    face: Face = Face.TEXT
    size: float = 0
    """Left out, it is its paragraph's."""
    link: str = ""
    """An anchor. If the document lacks it, the span is plain text."""
    boxes: int = 0
    """Tick boxes after the text."""
    pencil: float = 0
    """The width of a box to write in, after the text."""
    ticked: int = 0
    """How many of its tick boxes are crossed off already."""
    entry: str = ""
    """Makes the other boxes form fields, named this and their number from 1."""
    sign: Sign | None = None
    """Stands before the text."""


class Text(Struct, frozen=True, gc=False, cache_hash=True):
    spans: tuple[Span, ...]
    size: float = BODY
    space: float = 0
    """Above it, unless it starts a column."""
    align: Align = "left"
    indent: float = 0
    marker: Span | None = None
    """Hangs in the indent of the first line, as a room's number does. It starts at the bar, if any."""
    bar: float | None = None
    """How far in a rule runs down beside it."""
    writing_line: bool = False
    """Ends in a line for a pencil."""
    marker_indent: float = 0
    keep: bool = False
    """It stays in the same column as what follows."""
    sign: Sign | None = None
    """Stands in the margin, beside the first line."""


class Bookmark(Struct, frozen=True, gc=False):
    anchor: str
    title: str
    level: int = 0


class Masthead(Struct, frozen=True):
    """With no title, it leaves room to write a name."""

    title: str
    subtitle: str = ""
    size: float = TITLE
    space: float = 16


class Table(Struct, frozen=True):
    """If a row is short of cells, its last runs on across the rest."""

    headings: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    blank_rows: int = 0
    boxed: bool = False
    """Ruled both ways, for a row of numbers to read across."""
    indent: float = 0


class Tile(Struct, frozen=True, cache_hash=True):
    label: str
    value: str
    note: str = ""
    shares: int = 1
    shape: Literal["plain", "pencil", "shield"] = "plain"
    entry: str = ""
    """Makes its value a form field of this name."""


class Tiles(Struct, frozen=True):
    """Large numbers in boxes."""

    tiles: tuple[Tile, ...]


class Fields(Struct, frozen=True):
    """Values on ruled lines, each with its label beneath."""

    fields: tuple[Tile, ...]


class WritingLines(Struct, frozen=True):
    count: int


class WritingField(Struct, frozen=True):
    """A form field of several lines."""

    entry: str
    lines: int


class Illustration(Struct, frozen=True):
    drawing: Drawing
    most_height: float


class Section(Struct, frozen=True, cache_hash=True):
    """Its heading is never stranded, and is repeated where it runs on to another column."""

    title: str
    blocks: "tuple[Block, ...]"
    bookmark: Bookmark | None = None


class Entry(Struct, frozen=True, eq=False, weakref=True):
    """Never split unless it is longer than a column. It is set once, however often it is paginated."""

    blocks: "tuple[Block, ...]"
    label: str = ""
    """Names it in the running head, and where it runs on."""
    bookmark: Bookmark | None = None
    space: float = 7


Block = (
    Text | Masthead | Table | Tiles | Fields | WritingLines | WritingField | Illustration | Section | Entry
)


class SideBySide(Struct, frozen=True):
    stacks: tuple[tuple[Block, ...], ...]
    shares: tuple[int, ...] = ()
    least_width: float = 0
    """If a stack would be narrower, they all run on as one, in wider columns."""


class LocatorRoom(Struct, frozen=True):
    key: str
    at: Point
    outlines: Packed


class Locator(Struct, frozen=True):
    """A bare map, from which each page of a key shows the part that it describes."""

    rooms: dict[str, LocatorRoom]
    """By the anchors of their entries."""
    floor: dict[tuple[int, int], Path]
    """All rooms and passages, in square patches by column and row, which every page shares."""
    patch: int
    """The side of a patch."""


class Flow(Struct, frozen=True):
    """Down one column and on to the next, evened out on the last page."""

    blocks: tuple[Block, ...]
    columns: int = 2
    """Or fewer, on a narrow page."""
    locator: Locator | None = None
    """For each page after its first."""


class Together(Struct, frozen=True):
    """Starts a new page sooner than be parted."""

    bands: "tuple[Band, ...]"


Band = Block | SideBySide | Flow | Together
"""Takes the whole width of its page."""


class Form(Struct, frozen=True):
    """Set a little tighter if that keeps it to one page."""

    name: str
    bands: tuple[Band, ...]
    credit: str = ""
    bookmark: Bookmark | None = None
    notes_title: str | None = None
    """Unless it is None, any room left over is ruled for notes, under this heading if it is not empty."""
    half_page: bool = False
    """Two in a row share a page, if both fit."""
    needs_notes: bool = False
    """Room for notes is made, by tighter type or another page."""


class Cards(Struct, frozen=True):
    """Fronts and backs of 3 x 5 inch cards."""

    sides: tuple[tuple[Form, Form], ...]


class Tents(Struct, frozen=True):
    """Cards that are folded to stand on the table: the side that the table sees, and the owner's."""

    sides: tuple[tuple[Form, Form], ...]


class Slips(Struct, frozen=True):
    """Small pieces to cut apart, printed on one side."""

    slips: tuple[tuple[Block, ...], ...]
    caption: str
    """At the foot of each page, where it is cut off."""
    least_width: float
    least_height: float
    ruled: bool = False
    """Room left over on a slip is ruled to write on."""


class Chapter(Struct, frozen=True):
    """Numbered pages under a running head."""

    head: str
    bands: tuple[Band, ...]
    bookmarks: tuple[Bookmark, ...] = ()
    entries: tuple[str, str] = ("", "")
    """What the running head calls one of its labelled entries, and several."""
    notes_title: str | None = None
    """As in a Form."""


class MapPage(Struct, frozen=True):
    head: str
    masthead: Masthead
    chart: MapDrawing
    bookmark: Bookmark | None = None


class OnePage(Struct, frozen=True):
    """A chart in whatever room the text leaves."""

    masthead: Masthead
    chart: MapDrawing | None
    blocks: tuple[Block, ...]
    if_too_large: str
    """What the user is told if it cannot be done, even in the smallest type.

    `{lines}` stands for how many lines too long it is, and `{longest}` for the labels of its longest entries.
    """
    if_map_too_large: str
    bookmark: Bookmark | None = None


class Spread(Struct, frozen=True):
    """Two facing pages."""

    head: str
    masthead: Masthead
    map: MapDrawing | None
    tables: tuple[Block, ...]
    key: tuple[Block, ...]
    corner: str = ""
    """At the right of the key's running head."""
    bookmark: Bookmark | None = None


class TitlePage(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]
    drawing: Drawing | None = None
    credit: str = ""
    byline: str = ""


class Contents(Struct, frozen=True):
    """Lists the bookmarks of the parts after it, down to `deepest`."""

    head: str
    deepest: int = 1
    after: tuple[Band, ...] = ()


class Attachment(Struct, frozen=True):
    """A file that is carried inside the PDF, and takes no page."""

    name: str
    data: bytes


Part = Form | Cards | Tents | Slips | Chapter | MapPage | OnePage | Spread | TitlePage | Contents | Attachment


class Document(Struct, frozen=True):
    title: str
    parts: tuple[Part, ...]
    dated: date
    two_sided: bool = False
    """Each map is put on a left-hand page, to face its key, and page numbers at the outer corners."""


@lru_cache(maxsize=4_096)
def plain(
    text: str, face: Face = Face.TEXT, size: float = BODY, align: Align = "left", space: float = 0
) -> Text:
    """The same words give the same object, which is quick to look up among what has been set."""
    return Text((Span(text, face),), size, space, align)
