"""The menus' commands that have no screen of their own."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from delvebook.campaign import house_rules, transfer
from delvebook.characters.character import Character, Entourage
from delvebook.core.files import safe_file_name
from delvebook.dungeon.level import Level
from delvebook.exports import character_file
from delvebook.operations import subjects
from delvebook.returning import carries_characters
from delvebook.ui.characters.importing import import_characters
from delvebook.ui.exporting import export_file
from delvebook.ui.importing.dialog import import_rooms
from delvebook.ui.kit.dialogs import refusals_told
from delvebook.ui.kit.widgets import action
from delvebook.ui.rules.house_rules import import_house_rules
from delvebook.ui.systems import screens
from delvebook.ui.wizard.start import open_wizard, roll_character
from delvebook.ui.workspace import Workspace

_CHARACTER_FILES = f"Delvebook characters (*{transfer.SUFFIX})"


def fill_system_menu(workspace: Workspace, window: QWidget, system_id: str, menu: QMenu) -> None:
    action(menu, "New character…", partial(open_wizard, workspace, window, system_id))
    action(menu, "Roll a character", partial(roll_character, workspace, window, system_id))
    action(menu, "Roll a party…", workspace.opener("characters.party:open_party", window, system_id))
    menu.addSeparator()
    for command in screens(system_id).commands:
        action(menu, command.text, partial(command.run, workspace, window))


def import_file(
    workspace: Workspace, window: QWidget, path: Path | None = None, characters: bool = False
) -> None:
    """Rooms or a map, unless the file holds house rules or characters."""
    with refusals_told(window):
        suffix = path.suffix.lower() if path else ""
        if path and suffix == house_rules.SUFFIX:
            import_house_rules(workspace, window, path)
        elif (
            characters
            or suffix == transfer.SUFFIX
            or (path and suffix == ".pdf" and carries_characters(path))
        ):
            import_characters(workspace, window, path)
        else:
            subject = workspace.subject
            import_rooms(workspace, window, subject.id if isinstance(subject, Level) else "", path)


def export_characters(workspace: Workspace, window: QWidget, for_referee: bool) -> None:
    if not isinstance(subject := workspace.subject, Character | Entourage):
        return
    group = [workspace.records.get(Character, each) for each in workspace.group]
    title = f"{len(group)} characters" if group else subject.name
    name = safe_file_name(title + (" (referee’s copy)" if for_referee else ""), transfer.SUFFIX)
    data = character_file.export_characters(group or subject, workspace.records, for_referee=for_referee)
    export_file(workspace, window, "Export characters", _CHARACTER_FILES, name, lambda _: data)


def rename(workspace: Workspace, window: QWidget) -> None:
    if (subject := workspace.subject) and (name := _new_name(window, subject.name)) is not None:
        workspace.edit(lambda: subjects.rename(subject, name))


def duplicate(workspace: Workspace, window: QWidget) -> None:
    if isinstance(subject := workspace.subject, Character | Level):
        workspace.add(lambda: subjects.duplicate(subject))


def delete(workspace: Workspace, window: QWidget) -> None:
    if subject := workspace.subject:
        workspace.edit(lambda: subjects.delete(subject, workspace.records))
        workspace.announced.emit(f"Deleted {subject.name}. Undo will take that back.")


def _new_name(window: QWidget, old: str) -> str | None:
    name, accepted = QInputDialog.getText(window, "Rename", "New name", text=old)
    return name if accepted else None
