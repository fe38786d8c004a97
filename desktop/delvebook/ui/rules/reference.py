"""The rules reference: a window that stays open beside the campaign."""

from functools import cache
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QWidget

from delvebook.campaign.house_rules import group_of
from delvebook.core.records import Step
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.core.rulebook.readings import DETAILS, ReferencePage, page_of, searched
from delvebook.core.rulebook.tables import table_names
from delvebook.core.wording import counted
from delvebook.ui.kit.dialogs import fit_to_screen
from delvebook.ui.kit.fields import SearchField
from delvebook.ui.kit.theme import MARGIN, Colours
from delvebook.ui.kit.themed_text import ThemedText
from delvebook.ui.kit.widgets import action, column, row
from delvebook.ui.rules.contents import Topic, TopicList
from delvebook.ui.workspace import Workspace

_ROWS_IN_A_PART = 50
"""Qt sets a table whole, but leaves later ones until it is idle. So a long one is split, heading and all."""


@cache
def _book_page(name: str) -> ReferencePage:
    return page_of(name, Rulebook())


def pages_of(book: Rulebook) -> list[ReferencePage]:
    own = book.house_rules.tables
    pages = [page_of(name, book) if name in own else _book_page(name) for name in table_names()]
    return sorted([page for page in pages if page.rows], key=lambda page: not page.is_prose)


class Reference(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rules reference")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._found: dict[str, ReferencePage] = {}
        self.workspace = workspace
        self.search = SearchField("Search the rules", "Search every table and reading")
        self.contents, self.page = TopicList(), ThemedText("Page", _style_sheet)
        self.page.document().setDocumentMargin(MARGIN)
        self.search.textChanged.connect(self._search)
        self.contents.turned.connect(self._show)
        workspace.changed.connect(self._follow)
        workspace.destroyed.connect(self.close)
        action(self, "Find", self.search.setFocus, QKeySequence.StandardKey.Find)
        self.setLayout(row(column(self.search, self.contents), (self.page, 1), margin=MARGIN))
        fit_to_screen(self, 1100, 650)
        self._search()

    def _follow(self, step: Step) -> None:
        if step.touches(HouseRules):
            self._search()

    def _search(self) -> None:
        book, query = self.workspace.book, self.search.text()
        found = [searched(page, group_of(page.table), query) for page in book.derived(pages_of)]
        self._found = {page.table: page for page in found if page}
        self.contents.show_entries(
            Topic(
                name,
                f"{page.title} ({len(page.rows)})" if page.left_out else page.title,
                "book-2" if page.is_prose else "pencil" if name in book.house_rules.tables else "",
            )
            for name, page in self._found.items()
        )
        self._show()

    def _show(self) -> None:
        page = self._found.get(self.contents.name)
        self.page.show_html(_html(page) if page else "<p class=muted>Nothing matches. Try fewer words.</p>")


def _style_sheet(theme: Colours) -> str:
    return (
        f"h2 {{ margin: 0; }} p {{ margin: 3px 0; }}"
        f"h4 {{ color: {theme.accent}; margin: 14px 0 2px 0; }}"
        f".muted, th {{ color: {theme.muted}; }} .stripe {{ background: {theme.window}; }}"
    )


def _html(page: ReferencePage) -> str:
    hidden = f"The search leaves out {counted(page.left_out, 'other')}." if page.left_out else ""
    head = (
        f"<p class=muted>{escape(group_of(page.table))}</p><h2>{escape(page.title)}</h2>"
        f"<p><b>Source:</b> {escape(page.source)}</p><p>{escape(page.note)}</p><p class=muted>{hidden}</p>"
    )
    if page.is_prose:
        return head + "".join(_reading(page, cells) for cells in page.rows)
    wide = f" width={75 if len(page.columns) == 2 else 45}%"
    columns = "".join(
        f"<th align=left{wide if name == DETAILS else ''}>{escape(name)}</th>" for name in page.columns
    )
    rows = [
        f"<tr class='{'' if place % 2 else 'stripe'}'>{''.join(map(_cell, cells))}</tr>"
        for place, cells in enumerate(page.rows)
    ]
    step = _ROWS_IN_A_PART if len(rows) > 2 * _ROWS_IN_A_PART else len(rows)
    return head + "<p></p>".join(
        f"<table cellspacing=0 cellpadding=5><tr>{columns}</tr>{''.join(rows[first : first + step])}</table>"
        for first in range(0, len(rows), step)
    )


def _cell(text: str) -> str:
    return f"<td style='white-space: {'pre' if len(text) < 14 else 'pre-wrap'}'>{escape(text)}</td>"


def _reading(page: ReferencePage, cells: tuple[str, ...]) -> str:
    about, reading, *asides = map(escape, cells)
    labelled = zip(page.columns[2:], asides, strict=True)
    return f"<h4>{about}</h4><p>{reading}</p>" + "".join(
        f"<p><i class=muted>{name}:</i> {text}</p>" for name, text in labelled if text
    )


def open_reference(workspace: Workspace, parent: QWidget) -> None:
    showing = [each for each in parent.children() if isinstance(each, Reference) and each.isVisible()]
    reference = showing[0] if showing else Reference(workspace, parent)
    reference.show()
    reference.raise_()
    reference.activateWindow()
