"""What the menus, toolbar and welcome page do. Each screen is imported when it is first opened."""

from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from delvebook.campaign import subjects, transfer
from delvebook.characters.character import Character, Entourage
from delvebook.core.files import safe_file_name
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level
from delvebook.ui.exporting import export_file
from delvebook.ui.kit.dialogs import choose_file_to_open
from delvebook.ui.workspace import Workspace

_CHARACTER_FILES = f"Delvebook characters (*{transfer.SUFFIX})"


class Commands:
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        self._workspace, self._window = workspace, window

    @property
    def subject(self) -> subjects.Subject | None:
        return subjects.find_subject(self._workspace.records, self._workspace.selected_id)

    def new_character(self) -> None:
        from delvebook.ui.wizard.start import new_character

        new_character(self._workspace, self._window)

    def roll_character(self) -> None:
        from delvebook.ui.wizard.start import roll_character

        roll_character(self._workspace)

    def resume_character(self) -> None:
        from delvebook.ui.wizard.start import resume_character

        resume_character(self._workspace, self._window)

    def new_level(self) -> None:
        from delvebook.ui.stocking.new_level import new_level

        new_level(self._workspace, self._window)

    def roll_treasure(self) -> None:
        from delvebook.ui.stocking.treasure_roller import open_treasure_roller

        open_treasure_roller(self._workspace, self._window)

    def toggle_aids(self) -> None:
        from delvebook.ui.play.commands import toggle_aids

        toggle_aids(self._workspace, self._window)

    def focus_dice_box(self) -> None:
        from delvebook.ui.play.commands import focus_dice_box

        focus_dice_box(self._workspace, self._window)

    def run_wanderers(self) -> None:
        from delvebook.ui.play.commands import run_wanderers

        run_wanderers(self._workspace, self._window)

    def print_screen(self, system_id: str) -> None:
        from delvebook.ui.play.commands import print_screen

        print_screen(self._workspace, self._window, system_id)

    def print_turn_tracker(self, system_id: str) -> None:
        from delvebook.ui.play.commands import print_turn_tracker

        print_turn_tracker(self._workspace, self._window, system_id)

    def print_encounters(self) -> None:
        from delvebook.ui.play.commands import print_encounters

        print_encounters(self._workspace, self._window)

    def export(self, *, printing: bool = False) -> None:
        from delvebook.ui.printing.dialog import open_export

        open_export(self._workspace, self._window, printing=printing)

    def house_rules(self) -> None:
        from delvebook.ui.rules.house_rules import open_house_rules

        open_house_rules(self._workspace, self._window)

    def reference(self) -> None:
        from delvebook.ui.rules.reference import open_reference

        open_reference(self._workspace, self._window)

    def restore(self) -> None:
        from delvebook.ui.shell.restore_dialog import RestoreDialog

        dialog = RestoreDialog(self._workspace, self._window)
        dialog.exec()
        dialog.deleteLater()

    def manual(self) -> None:
        from delvebook.ui.shell.help import open_manual

        open_manual(self._window)

    def about(self) -> None:
        from delvebook.ui.shell.help import open_about

        open_about(self._window)

    def import_file(self, path: Path | None = None, *, characters: bool = False) -> None:
        if not characters:
            from delvebook.ui.importing.dialog import import_rooms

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
