"""The frame of the wizard: its steps as a list, the character so far, and one of a rule set's pages."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from html import escape
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QPushButton, QStackedWidget, QWidget

from delvebook.characters.character import UnfinishedCharacter
from delvebook.characters.making import BaseDraft
from delvebook.characters.sheet import Figures, Sheet
from delvebook.core.dice import fresh_seed
from delvebook.core.errors import Refusal
from delvebook.operations import arrivals
from delvebook.systems import SYSTEMS, rule_set
from delvebook.ui.kit.dialogs import ask, fit_to_screen
from delvebook.ui.kit.emblem_list import EmblemList, EmblemRow
from delvebook.ui.kit.focus import LaidOutFirst, focus_first, order_stops
from delvebook.ui.kit.theme import MARGIN, colours
from delvebook.ui.kit.typing import SAVES_ITSELF
from delvebook.ui.kit.widgets import STRETCH, RichLabel, action, button, card, column, is_enter, panel, row
from delvebook.ui.systems import screens
from delvebook.ui.wizard.page import Drafting, DraftPage
from delvebook.ui.wizard.sheet_page import SheetPage
from delvebook.ui.workspace import Workspace

_SIZE = (1160, 660)
_SUMMARY_FIGURES = 9
_LEAST_HEIGHT_FOR_SUMMARY = 600


class CharacterWizard(LaidOutFirst, QDialog):
    def __init__(
        self,
        workspace: Workspace,
        system_id: str,
        parent: QWidget,
        draft: BaseDraft | None = None,
        page: int = 0,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._rules = workspace, rule_set(system_id)
        self.drafting = Drafting[Any](
            workspace, self._rules, draft or self._rules.draft_type(seed=fresh_seed())
        )
        self.pages = [page(self.drafting) for page in (*screens(system_id).wizard_pages, SheetPage)]
        self.current: DraftPage[Any] = self.pages[0]
        self._first_page, self._over, self._worth_keeping = min(page, len(self.pages) - 1), False, False
        self._build()
        self.drafting.changed.connect(self._refresh)
        self.drafting.shop_wanted.connect(
            lambda: self.go_to(next(each for each in self.pages if each.is_shop))
        )

    @classmethod
    def resume(
        cls, workspace: Workspace, unfinished: UnfinishedCharacter, parent: QWidget
    ) -> "CharacterWizard":
        resumed = cls(workspace, unfinished.system, parent, draft_of(unfinished), unfinished.page)
        resumed._worth_keeping = True
        return resumed

    @property
    def steps(self) -> list[DraftPage[Any]]:
        """The pages that hold a decision for this character."""
        return [page for page in self.pages if page is self.current or page.applies()]

    def prepare(self) -> Iterator[None]:
        """Does ahead, in steps, what its first showing would wait for. It saves nothing."""
        fit_to_screen(self, *_SIZE)
        yield
        self._build_page(self.current)
        yield
        self._show_draft()
        self.ensurePolished()
        yield
        self.grab()

    def begin(self) -> None:
        """Open at the page that was reached."""
        fit_to_screen(self, *_SIZE)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.go_to(self.pages[self._first_page])
        self.show()

    def next(self) -> None:
        if self.current is not self.pages[-1]:
            self.go_to(self.pages[self.pages.index(self.current) + 1])

    def back(self) -> None:
        steps = self.steps
        self.go_to(steps[max(0, steps.index(self.current) - 1)])

    def go_to(self, wanted: DraftPage[Any]) -> None:
        """The pages on the way get sensible answers. It stops short at one that has something missing."""
        start, goal, missing = self.pages.index(self.current), self.pages.index(wanted), ""
        for place in range(min(start, goal), len(self.pages)):
            page = self.pages[place]
            if place != start or place == goal:
                if not page.applies():
                    continue
                with suppress(Refusal):
                    self.drafting.draft = page.prefilled(self.drafting.draft)
            if place >= goal or (missing := page.missing()):
                break
        self._show(page)
        self.drafting.message_label.say(missing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter turns the page. On the last one it only goes to Finish."""
        if not is_enter(event):
            super().keyPressEvent(event)
        elif self.current is not self.pages[-1]:
            self.next()
        elif not event.isAutoRepeat():
            self._finish_button.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._summary_card.setVisible(self.height() >= _LEAST_HEIGHT_FOR_SUMMARY)

    def done(self, result: int) -> None:
        """Closing the window or pressing Escape loses nothing: the character can be taken up again."""
        self._over = True
        super().done(result)

    def _build(self) -> None:
        self.setWindowTitle(f"New character: {SYSTEMS[self._rules.id].name}")
        self.step_list, self._stack = EmblemList("Steps", 18, cards=False), QStackedWidget()
        self._stack.setObjectName(SAVES_ITSELF)
        self.step_list.chosen.connect(self._step_chosen, Qt.ConnectionType.QueuedConnection)
        self.summary = RichLabel()
        self.summary.setAccessibleName("Character summary")
        self._summary_card = card(self.summary)
        side = panel(column((self.step_list, 1), self._summary_card))
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 28)
        manual = self._workspace.opener("shell.help:open_manual", self, "characters")
        reference = self._workspace.opener("rules.reference:open_reference", self)
        action(self, "Manual", manual, "F1")
        action(self, "Rules reference", reference, "Shift+F1")
        self._for_me = button("Finish for &me", partial(self._finish, final=False), "sparkles")
        self._for_me.setToolTip("Keep what is decided, and roll or choose all the rest")
        self._back, self._next = button("&Back", self.back), button("&Next", self.next, primary=True)
        self._finish_button = button("&Finish", partial(self._finish, final=True), primary=True)
        self._others = (button("Rules reference", reference, "book-2"), button("Cancel", self._cancel))
        onward = (self._for_me, self._back, self._next, self._finish_button)
        bar = row(*reversed(self._others), (self.drafting.message_label, 1000), STRETCH, *onward)
        self.setLayout(column((row(side, (self._stack, 1), gap=MARGIN), 1), bar, margin=12))

    def _step_chosen(self, place: int) -> None:
        by_keys = self.step_list.hasFocus() and not self.step_list.underMouse()
        if not self._over and 0 <= place < len(self.steps):
            self.go_to(self.steps[place])
            if by_keys:
                self.step_list.setFocus()

    def _build_page(self, page: DraftPage[Any]) -> None:
        if not page.layout():
            self._stack.addWidget(page)
            page.build()

    def _show(self, page: DraftPage[Any]) -> None:
        arriving = page is not self.current or not self.isVisible()
        self._build_page(page)
        self.current = page
        self._stack.setCurrentWidget(page)
        self._worth_keeping |= page is not self.pages[0]
        last = page is self.pages[-1]
        self._next.setVisible(not last)
        self._for_me.setVisible(not last)
        self._finish_button.setVisible(last)
        self._back.setEnabled(page is not self.pages[0])
        self._refresh()
        if arriving:
            onward = (
                self._next,
                self._finish_button,
                self._back,
                self._for_me,
                *self._others,
                self.step_list,
            )
            focus_first(self, order_stops(page, *onward))
            if not last and isinstance(self.focusWidget(), QPushButton):
                # Or the next Enter would press that button, and make a trade instead of turning the page.
                self._next.setFocus()
            if self.isVisible():
                QTimer.singleShot(0, self, self._build_shop_ahead)

    def _build_shop_ahead(self) -> None:
        """If it comes next. It has far more widgets than any other page."""
        steps = [] if self._over else self.steps
        for page, following in pairwise(steps):
            if page is self.current and following.is_shop:
                self._build_page(following)
                following.ensurePolished()

    def _refresh(self) -> None:
        if not self._over:
            self._show_draft()
            place = self.pages.index(self.current)
            self._workspace.edit(partial(arrivals.keep_draft, self._rules.id, self.drafting.draft, place))

    def _show_draft(self) -> None:
        self.current.refresh()
        steps, draft = self.steps, self.drafting.draft
        rows = [
            EmblemRow(
                page.step_name,
                decided,
                "circle-check" if decided else "circle-dashed",
                dimmed=not decided and page is not self.current,
            )
            for page in steps
            for decided in [page.decided()]
        ]
        self.step_list.show_rows(rows, steps.index(self.current))
        self.summary.setText(_summary_html(self._rules.draft_summary(draft, self._workspace.book)))

    def _finish(self, final: bool) -> None:
        draft, workspace = replace(self.drafting.draft, final=final), self._workspace
        finished = partial(arrivals.finish_draft, self._rules.id, draft, workspace.records, workspace.book)
        if not self._over and workspace.add(finished, self.drafting.message_label):
            self.accept()

    def _cancel(self) -> None:
        choice = "Discard"
        if self._worth_keeping:
            question = "Keep this half-made character, to finish later from the welcome page?"
            choice = ask(self, question, "Keep for later", "Discard") or ""
        if choice == "Discard":
            self._workspace.edit(lambda: arrivals.discard_draft(self._workspace.records))
        if choice:
            self.reject()


def draft_of(unfinished: UnfinishedCharacter) -> Any:
    return msgspec.json.decode(unfinished.draft, type=rule_set(unfinished.system).draft_type)


def _summary_html(so_far: Sheet) -> str:
    muted = f"style='color: {colours().muted}; font-size: small'"
    figures = [each for part in so_far.sections if isinstance(part, Figures) for each in part.figures]
    cells = [
        f"<td align=center><span {muted}>{escape(each.label)}</span><br><b>{escape(each.value)}</b></td>"
        for each in figures[:_SUMMARY_FIGURES]
    ]
    table = "".join(f"<tr>{''.join(cells[start : start + 3])}</tr>" for start in range(0, len(cells), 3))
    heading = escape(so_far.subtitle or "Your character")
    return f"<center><b>{heading}</b></center><table width='100%'>{table}</table>"
