"""The ways to begin a character."""

from PySide6.QtWidgets import QWidget

from delvebook.characters.character import UnfinishedCharacter
from delvebook.core.dice import Roller, fresh_seed
from delvebook.operations import drafts
from delvebook.ui.kit.dialogs import ask
from delvebook.ui.wizard.system_choice import SystemChoice, last_system
from delvebook.ui.wizard.wizard import CharacterWizard
from delvebook.ui.workspace import Workspace


def new_character(workspace: Workspace, parent: QWidget) -> None:
    choice = SystemChoice(parent)
    if choice.exec():
        if choice.at_once:
            roll_character(workspace, choice.system_id)
        else:
            open_wizard(workspace, parent, choice.system_id)
    choice.deleteLater()


def open_wizard(workspace: Workspace, parent: QWidget, system_id: str, draft: object | None = None) -> None:
    """`draft` is one that the rule set has begun, such as for a member of an entourage."""
    if workspace.records.count(UnfinishedCharacter):
        choice = ask(
            parent, "There is a half-made character already.", "Finish that one", "Discard it and start anew"
        )
        if choice == "Finish that one":
            resume_character(workspace, parent)
        if choice != "Discard it and start anew":
            return
    _run(CharacterWizard(workspace, system_id, parent, draft))


def resume_character(workspace: Workspace, parent: QWidget) -> None:
    for unfinished in workspace.records.all(UnfinishedCharacter):
        _run(CharacterWizard.resume(workspace, unfinished, parent))


def roll_character(workspace: Workspace, system_id: str = "") -> None:
    workspace.add(
        lambda: drafts.roll_character(system_id or last_system(), workspace.book, Roller(fresh_seed()))
    )


def _run(wizard: CharacterWizard) -> None:
    wizard.finished.connect(wizard.deleteLater)
    wizard.begin()
