"""A PDF's links and outline. ReportLab's own would take a quarter of a mapped key's time and memory."""

from typing import Any, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFObject


class Goal(NamedTuple):
    page: int
    """Counted from 0."""
    top: str
    """Up from the foot of the page, as it is written."""

    def written(self, document: Any) -> str:
        number, _ = document.idToObjectNumberAndVersion[f"Page{self.page + 1}"]
        return f"/Dest[{number} 0 R/XYZ 0 {self.top} 0]"


def _reference(document: Any, made: PDFObject) -> str:
    """Adds it to the document."""
    document.Reference(made)
    return f"{document.objectcounter} 0 R"


class PageLink(PDFObject):
    def __init__(self, area: str, goal: Goal) -> None:
        self._area, self._goal = area, goal

    def add_to(self, canvas: Any) -> None:
        canvas._annotationrefs.append(_reference(canvas._doc, self).encode())

    def format(self, document: Any) -> bytes:
        goal = self._goal.written(document)
        return f"<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect[{self._area}]{goal}>>".encode()


class _Branch(PDFObject):
    """The root of an outline, or an entry in it."""

    def __init__(
        self, document: Any, title: str = "", goal: Goal | None = None, is_open: bool = True
    ) -> None:
        self.reference = _reference(document, self)
        self._title, self._goal, self._is_open = title, goal, is_open
        self._kin = ""
        self._children: list[_Branch] = []

    def add(self, child: "_Branch") -> None:
        child._kin = f"/Parent {self.reference}"
        if self._children:
            child._kin += f" /Prev {self._children[-1].reference}"
            self._children[-1]._kin += f" /Next {child.reference}"
        self._children.append(child)

    def _shown_below(self) -> int:
        return sum(1 + (each._shown_below() if each._is_open else 0) for each in self._children)

    def format(self, document: Any) -> bytes:
        own = "/Type /Outlines"
        if self._goal:
            title = self._title.encode("utf-16-be").hex()
            own = f"/Title <FEFF{title}> {self._goal.written(document)} {self._kin}"
        if children := self._children:
            count = self._shown_below() * (1 if self._is_open else -1)
            own += f" /First {children[0].reference} /Last {children[-1].reference} /Count {count}"
        return f"<<{own}>>".encode()


class Outline:
    """Its top entries are open, and the others closed."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._path: list[_Branch] = []

    def add(self, title: str, level: int, goal: Goal) -> None:
        """One that skips a level comes directly under the last."""
        self._path = self._path[: level + 1] or [_Branch(self._document)]
        entry = _Branch(self._document, title, goal, is_open=len(self._path) == 1)
        self._path[-1].add(entry)
        self._path.append(entry)

    def finish(self) -> None:
        if self._path:
            self._document.Catalog.Outlines = self._path[0].reference.encode()
            # Or ReportLab would take it out again, on finding its own empty.
            self._document.Outlines.prepare = lambda *_: None
            self._document.Outlines.ready = 1
