"""The frame of the wizard: a rule set's pages, with the steps above and a running summary beside them."""

from functools import partial
from html import escape
from typing import Any

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget, QWizard

from delvebook.characters.character import UnfinishedCharacter
from delvebook.characters.sheet import Sheet
from delvebook.core.dice import fresh_seed
from delvebook.operations import drafts
from delvebook.systems import rule_set
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.kit.dialogs import ask, fit_to_screen
from delvebook.ui.kit.focus import focus_first, order_stops
from delvebook.ui.kit.theme import colours, font_for
from delvebook.ui.kit.widgets import column, is_enter, label
from delvebook.ui.systems import screens
from delvebook.ui.wizard.page import Drafting, DraftPage
from delvebook.ui.workspace import Workspace

Button = QWizard.WizardButton


class CharacterWizard(QWizard):
    def __init__(
        self,
        workspace: Workspace,
        system_id: str,
        parent: QWidget | None = None,
        draft: object | None = None,
        page: int = 0,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._rules = workspace, rule_set(system_id)
        self.drafting = Drafting[Any](workspace, draft or self._rules.new_draft(fresh_seed()))
        self.pages = list(screens(system_id).wizard_pages(self.drafting))
        self._side = SidePanel()
        self._first_page, self._over = page, False
        self._worth_keeping = False
        self._build()
        self.drafting.changed.connect(self._refresh)
        self.currentIdChanged.connect(self._arrive)
        self.customButtonClicked.connect(self._finish)

    @classmethod
    def resume(
        cls, workspace: Workspace, unfinished: UnfinishedCharacter, parent: QWidget
    ) -> "CharacterWizard":
        draft = msgspec.json.decode(unfinished.draft, type=rule_set(unfinished.system).draft_type)
        resumed = cls(workspace, unfinished.system, parent, draft, unfinished.page)
        resumed._worth_keeping = True
        return resumed

    @property
    def current(self) -> DraftPage[Any]:
        return self.pages[self.currentId()]

    def begin(self) -> None:
        """Open at the page that was reached, with the way Back to the first."""
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.show()
        while 0 <= self.nextId() <= self._first_page and not self.current.missing():
            self.next()

    def nextId(self) -> int:
        later = range(self.currentId() + 1, len(self.pages))
        return next((number for number in later if self.pages[number].applies()), -1)

    def validateCurrentPage(self) -> bool:
        self.current.message_label.say(missing := self.current.missing())
        return not missing and self.current.validatePage()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter turns the page. On the last one it only goes to Finish, which cannot be taken back."""
        if not is_enter(event) or self.nextId() >= 0:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.button(Button.FinishButton).setFocus()

    def accept(self) -> None:
        if not self._over and self.validateCurrentPage():
            self._finish()

    def reject(self) -> None:
        """Closing the window or pressing Escape loses nothing: the character can be taken up again."""
        self._end(QWizard.DialogCode.Rejected)

    def _build(self) -> None:
        self.setWindowTitle("New character")
        self.setWizardStyle(QWizard.WizardStyle.ClassicStyle)
        self.setOptions(QWizard.WizardOption.HaveCustomButton1 | QWizard.WizardOption.IndependentPages)
        self.setButtonLayout(
            [
                Button.CancelButton,
                Button.Stretch,
                Button.CustomButton1,
                Button.BackButton,
                Button.NextButton,
                Button.FinishButton,
            ]
        )
        for which, text in (
            (Button.CustomButton1, "Finish for &me"),
            (Button.BackButton, "&Back"),
            (Button.NextButton, "&Next"),
        ):
            self.setButtonText(which, text)
        self.button(Button.CustomButton1).setToolTip("Keep what is decided, and roll or choose all the rest")
        for which in (Button.NextButton, Button.FinishButton):
            self.button(which).setProperty("role", "primary")
            self.style().unpolish(self.button(which))
            self.style().polish(self.button(which))
        self.button(Button.CancelButton).clicked.disconnect()
        self.button(Button.CancelButton).clicked.connect(self._cancel)
        self.setSideWidget(self._side)
        self.setTitleFormat(Qt.TextFormat.RichText)
        for page in self.pages:
            page.setTitle(_heading(page))
            self.addPage(page)
        fit_to_screen(self, 1060, 640)

    def _arrive(self) -> None:
        self._worth_keeping |= self.currentId() > 0
        self._refresh()
        if not self._over and self.currentId() >= 0:
            onward = (
                Button.NextButton,
                Button.FinishButton,
                Button.BackButton,
                Button.CustomButton1,
                Button.CancelButton,
            )
            focus_first(self.current, order_stops(self.current, *map(self.button, onward)))

    def _refresh(self) -> None:
        if self._over or self.currentId() < 0:
            return
        self.current.refresh()
        self.current.completeChanged.emit()
        steps = [page for page in self.pages if page.applies() or page is self.current]
        so_far = self._rules.draft_summary(self.drafting.draft, self._workspace.book)
        self._side.show_progress([page.step_name for page in steps], steps.index(self.current), so_far)
        self._workspace.edit(
            partial(drafts.keep_draft, self._rules.id, self.drafting.draft, self.currentId())
        )

    def _finish(self) -> None:
        records, book = self._workspace.records, self._workspace.book
        finished = partial(drafts.finish_draft, self._rules.id, self.drafting.draft, records, book)
        if not self._over and self._workspace.add(finished, self.current.message_label):
            self._end(QWizard.DialogCode.Accepted)

    def _cancel(self) -> None:
        choice = "Discard"
        if self._worth_keeping:
            question = "Keep this half-made character, to finish later from the welcome page?"
            choice = ask(self, question, "Keep for later", "Discard") or ""
        if choice == "Discard":
            self._workspace.edit(lambda: drafts.discard_draft(self._workspace.records))
        if choice:
            self.reject()

    def _end(self, outcome: QWizard.DialogCode) -> None:
        self._over = True
        # QWizard's own would validate the page again, which "Finish for me" must not.
        QDialog.done(self, outcome)


def _heading(page: DraftPage[Any]) -> str:
    """As one title, since a subtitle would get a banner in the platform's own type."""
    title, body = (f"font-size: {font_for(role).pointSizeF():.0f}pt" for role in ("title", ""))
    return (
        f"<div style='{title}'>{escape(page.step_name)}</div>"
        f"<div style='{body}; font-weight: normal; color: {colours().muted}'>{escape(page.hint)}</div>"
    )


class SidePanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary = SheetView(headed=True)
        self._step = label(role="muted")
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setFixedHeight(6)
        self._bar.setAccessibleName("Progress")
        self.setFixedWidth(300)
        layout = column(self._step, self._bar, (self.summary, 1))
        layout.setContentsMargins(4, 8, 12, 0)
        self.setLayout(layout)

    def show_progress(self, steps: list[str], current: int, so_far: Sheet) -> None:
        following = f" · next: {steps[current + 1]}" if current + 1 < len(steps) else ""
        self._step.setText(f"Step {current + 1} of {len(steps)}{following}")
        self._bar.setRange(0, len(steps))
        self._bar.setValue(current + 1)
        subtitle = so_far.subtitle or ("" if so_far.blocks else "takes shape here as you choose.")
        self.summary.show_sheet(replace(so_far, name=so_far.name or "Your character", subtitle=subtitle))
