"""The ways to begin a character."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QWidget

from delvebook.characters.character import Entourage, UnfinishedCharacter
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.records import Step
from delvebook.core.rulebook import HouseRules
from delvebook.operations import arrivals
from delvebook.systems import SYSTEMS, rule_set
from delvebook.ui.kit.dialogs import ask, run_dialog, settings
from delvebook.ui.kit.emblem_list import EmblemList, EmblemRow
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row
from delvebook.ui.wizard.wizard import CharacterWizard, draft_of
from delvebook.ui.workspace import Workspace


def new_character(workspace: Workspace, parent: QWidget) -> None:
    choice = SystemChoice(parent)
    if run_dialog(choice):
        if choice.at_once:
            roll_character(workspace, parent, choice.system_id)
        else:
            open_wizard(workspace, parent, choice.system_id)


def open_wizard(workspace: Workspace, parent: QWidget, system_id: str, draft: Any = None) -> None:
    """`draft` is one that the rule set has begun, such as for a member of an entourage."""
    for unfinished in workspace.records.all(UnfinishedCharacter):
        rules, begun = rule_set(unfinished.system), draft_of(unfinished)
        who = ", ".join(
            filter(None, (begun.name.strip(), rules.draft_summary(begun, workspace.book).subtitle))
        )
        question = f"There is a half-made character already, for {SYSTEMS[rules.id].name}.\n\n{who}"
        choice = ask(parent, question.strip(), "Finish that one", "Discard it and start anew")
        if choice == "Finish that one":
            resume_character(workspace, parent)
        if choice != "Discard it and start anew":
            return
    spare = None if draft else workspace.findChild(SpareWizard, system_id)
    _run((spare and spare.take(parent)) or CharacterWizard(workspace, system_id, parent, draft))


def resume_character(workspace: Workspace, parent: QWidget) -> None:
    for unfinished in workspace.records.all(UnfinishedCharacter):
        _run(CharacterWizard.resume(workspace, unfinished, parent))


def roll_character(workspace: Workspace, parent: QWidget, system_id: str = "") -> None:
    workspace.add(
        lambda: arrivals.roll_character(system_id or last_system(), workspace.book, Roller(fresh_seed()))
    )


def _run(wizard: CharacterWizard) -> None:
    wizard.finished.connect(wizard.deleteLater)
    wizard.begin()


def last_system() -> str:
    remembered = str(settings().value("system", ""))
    return remembered if remembered in SYSTEMS else next(iter(SYSTEMS))


class SpareWizard(QObject):
    """A wizard that is built before it is wanted. The workspace keeps it, until its pages are out of date."""

    def __init__(self, workspace: Workspace, window: QWidget, system_id: str) -> None:
        super().__init__(workspace)
        self.setObjectName(system_id)
        self.wizard, self._is_fresh = CharacterWizard(workspace, system_id, window), True
        workspace.destroyed.connect(self.wizard.deleteLater)
        workspace.changed.connect(self._changed)

    def prepare(self) -> Iterator[None]:
        for _ in self.wizard.prepare():
            yield
            if not self._is_fresh:
                return

    def take(self, parent: QWidget) -> CharacterWizard | None:
        if not self._is_fresh or self.wizard.parentWidget() is not parent.window():
            return None
        self._is_fresh = False
        return self.wizard

    def _changed(self, step: Step) -> None:
        if step.touches(HouseRules) or step.touches(Entourage):
            self._is_fresh = False


class SystemChoice(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New character")
        self.setMinimumWidth(600)
        self.at_once = False
        self.system_id = last_system()
        self.systems = EmblemList("Rule sets", 48)
        rows = [
            EmblemRow(each.name, each.pitch, f"emblem-{each.id}", f"by {each.author}")
            for each in SYSTEMS.values()
        ]
        self.systems.show_rows(rows, list(SYSTEMS).index(self.system_id))
        self.systems.setMinimumHeight(len(rows) * 72)
        self.systems.chosen.connect(lambda place: setattr(self, "system_id", list(SYSTEMS)[place]))
        self.systems.doubleClicked.connect(self.accept)
        start = button("Step by step", self.accept, primary=True)
        buttons = row(
            button("Cancel", self.reject), STRETCH, button("Roll one now", self._roll_now, "dice-5"), start
        )
        self.setLayout(column(label("Which rules?", "heading"), self.systems, buttons, margin=MARGIN, gap=12))
        start.setDefault(True)
        self.systems.setFocus()

    def accept(self) -> None:
        settings().setValue("system", self.system_id)
        super().accept()

    def _roll_now(self) -> None:
        self.at_once = True
        self.accept()
