"""What the window and the preview's worker process say to each other. It loads nothing heavy."""

from msgspec import Struct, field

from delvebook.exports.printouts import Printout


class Request(Struct, frozen=True):
    printout: Printout
    pages: tuple[int, ...]
    """Counted from 0. Any past the end are ignored."""
    width: int
    """Of each picture, in pixels."""
    anchor: str = ""
    """A record to find. Its page is drawn as well."""


class PagePicture(Struct, frozen=True):
    """A byte of grey for each pixel, since no page has any colour."""

    width: int
    height: int
    pixels: bytes


class Answer(Struct, frozen=True):
    page_count: int = 0
    page_size: tuple[float, float] = (1, 1)
    """In points."""
    pictures: dict[int, PagePicture] = field(default_factory=dict)
    place: tuple[int, float] | None = None
    """The anchor's page, and how many points down it is."""
    warning: str = ""
    refusal: str = ""
    """Why there are no pages."""
    fault: str = ""
    """The traceback of an error that nobody expected."""
