"""What the menus, toolbar and welcome page do."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QMainWindow, QMenu

from delvebook.campaign import transfer
from delvebook.characters.character import Character, Entourage
from delvebook.core.files import safe_file_name
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level
from delvebook.operations import subjects
from delvebook.ui.exporting import export_file
from delvebook.ui.importing.dialog import import_rooms
from delvebook.ui.kit.dialogs import choose_file_to_open
from delvebook.ui.kit.widgets import action
from delvebook.ui.play.commands import (
    focus_dice_box,
    print_encounters,
    print_screen,
    print_turn_tracker,
    run_wanderers,
    toggle_aids,
)
from delvebook.ui.play.dock import PlayDock
from delvebook.ui.printing.dialog import open_export
from delvebook.ui.rules.house_rules import open_house_rules
from delvebook.ui.rules.reference import open_reference
from delvebook.ui.shell.help import open_about, open_manual
from delvebook.ui.shell.restore_dialog import RestoreDialog
from delvebook.ui.stocking.new_level import new_level
from delvebook.ui.stocking.treasure_roller import open_treasure_roller
from delvebook.ui.systems import screens
from delvebook.ui.wizard.start import new_character, open_wizard, resume_character, roll_character
from delvebook.ui.workspace import Workspace

_CHARACTER_FILES = f"Delvebook characters (*{transfer.SUFFIX})"


class Commands:
    def __init__(self, workspace: Workspace, window: QMainWindow) -> None:
        self._workspace, self._window = workspace, window

    @property
    def subject(self) -> subjects.Subject | None:
        return subjects.find_subject(self._workspace.records, self._workspace.selected_id)

    def new_character(self) -> None:
        new_character(self._workspace, self._window)

    def roll_character(self) -> None:
        roll_character(self._workspace)

    def resume_character(self) -> None:
        resume_character(self._workspace, self._window)

    def new_level(self) -> None:
        new_level(self._workspace, self._window)

    def roll_treasure(self) -> None:
        open_treasure_roller(self._workspace, self._window)

    def build_play_aids(self) -> None:
        PlayDock.built_for(self._workspace, self._window).ensurePolished()

    def toggle_aids(self) -> None:
        toggle_aids(self._workspace, self._window)

    def focus_dice_box(self) -> None:
        focus_dice_box(self._workspace, self._window)

    def run_wanderers(self) -> None:
        run_wanderers(self._workspace, self._window)

    def print_screen(self, system_id: str) -> None:
        print_screen(self._workspace, self._window, system_id)

    def print_turn_tracker(self, system_id: str) -> None:
        print_turn_tracker(self._workspace, self._window, system_id)

    def print_encounters(self) -> None:
        print_encounters(self._workspace, self._window)

    def fill_system_menu(self, system_id: str, menu: QMenu) -> None:
        action(menu, "New character…", partial(open_wizard, self._workspace, self._window, system_id))
        action(menu, "Roll a character", partial(roll_character, self._workspace, system_id))
        menu.addSeparator()
        for command in screens(system_id).commands:
            action(menu, command.text, partial(command.run, self._workspace, self._window))

    def export(self, *, printing: bool = False) -> None:
        open_export(self._workspace, self._window, printing=printing)

    def house_rules(self) -> None:
        open_house_rules(self._workspace, self._window)

    def reference(self) -> None:
        open_reference(self._workspace, self._window)

    def restore(self) -> None:
        dialog = RestoreDialog(self._workspace, self._window)
        dialog.exec()
        dialog.deleteLater()

    def manual(self) -> None:
        open_manual(self._window)

    def about(self) -> None:
        open_about(self._window)

    def import_file(self, path: Path | None = None, *, characters: bool = False) -> None:
        if not (path.suffix.lower() == transfer.SUFFIX if path else characters):
            subject = self.subject
            import_rooms(
                self._workspace, self._window, subject.id if isinstance(subject, Level) else "", path
            )
        elif path := path or choose_file_to_open(self._window, "Import characters", _CHARACTER_FILES):
            self._workspace.add(lambda: transfer.import_characters(path, self._workspace.book))

    def export_characters(self, *, for_referee: bool) -> None:
        if not isinstance(subject := self.subject, Character | Entourage):
            return
        name = safe_file_name(subject.name + (" (referee’s copy)" if for_referee else ""), transfer.SUFFIX)
        data = transfer.export_characters(subject, self._workspace.records, for_referee=for_referee)
        export_file(
            self._workspace, self._window, "Export characters", _CHARACTER_FILES, name, lambda _: data
        )

    def rename(self) -> None:
        if (subject := self.subject) and (name := self._new_name(subject.name)) is not None:
            self._workspace.edit(lambda: subjects.rename(subject, name))

    def rename_dungeon(self, level: subjects.Subject | None = None) -> None:
        """The dungeon of that level or, given none, of the one that is open."""
        level = level or self.subject
        if isinstance(level, Level):
            dungeon = dungeon_of(level, self._workspace.records)
            if (name := self._new_name(dungeon.name)) is not None:
                self._workspace.edit(lambda: subjects.rename(dungeon, name))

    def duplicate(self) -> None:
        if isinstance(subject := self.subject, Character | Level):
            self._workspace.add(lambda: subjects.duplicate(subject))

    def delete(self) -> None:
        if subject := self.subject:
            self._workspace.edit(lambda: subjects.delete(subject, self._workspace.records))
            self._workspace.announced.emit(f"Deleted {subject.name}. Undo will take that back.")

    def _new_name(self, old: str) -> str | None:
        name, accepted = QInputDialog.getText(self._window, "Rename", "New name", text=old)
        return name if accepted else None
