"""The house rules window: settings, the referee's own tables, and what they change."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QCheckBox, QDialog, QSpinBox, QStackedWidget, QWidget

from delvebook.campaign import house_rules
from delvebook.core.files import safe_file_name
from delvebook.core.rulebook import HouseRules, Option
from delvebook.core.rulebook.tables import book_table
from delvebook.core.wording import listed
from delvebook.operations.house_rules import STEP, adopt, reset_all, set_option
from delvebook.ui.exporting import export_file
from delvebook.ui.kit.dialogs import ask, choose_file_to_open, fit_to_screen, run_dialog
from delvebook.ui.kit.fields import number_field, show_value, tick_box
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import (
    STRETCH,
    Item,
    action,
    button,
    card,
    column,
    label,
    panel,
    row,
    scrolling,
    tool_button,
)
from delvebook.ui.rules.contents import Topic, TopicList
from delvebook.ui.rules.effects import Effects
from delvebook.ui.rules.table_page import RuleTablePage
from delvebook.ui.workspace import Workspace

_FILES = f"Delvebook house rules (*{house_rules.SUFFIX})"


class SettingsPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.fields: dict[Option[Any], QCheckBox | QSpinBox] = {}
        cards = [
            card(label(title, "strong"), *map(self._field, options))
            for title, options in house_rules.options_by_group().items()
        ]
        hint = "Passages that can be read two ways. Unticked, each is read as the rules reference says."
        self.setLayout(
            column(
                label("Settings", "heading"),
                label(hint, "muted", wrap=True),
                scrolling(panel(column(*cards, STRETCH))),
            )
        )

    def refresh(self) -> None:
        for option, field in self.fields.items():
            show_value(field, self._workspace.book.setting(option))

    def _field(self, option: Option[Any]) -> Item:
        if isinstance(option.default, bool):
            self.fields[option] = tick_box(option.wording, partial(self._set, option))
            return self.fields[option]
        number = self.fields[option] = number_field(option.wording, option.least, option.most)
        number.setKeyboardTracking(False)
        number.valueChanged.connect(lambda: self._set(option))
        return row(label(option.wording), number, label(f"(usually {option.default})", "muted"), STRETCH)

    def _set(self, option: Option[Any]) -> None:
        field, rules = self.fields[option], self._workspace.book.house_rules
        value = field.isChecked() if isinstance(field, QCheckBox) else field.value()
        self._workspace.edit(lambda: set_option(rules, option, value))


class HouseRulesDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("House rules")
        self._workspace, self._tables = workspace, house_rules.editable_tables()
        self.contents, self.effects = TopicList(), Effects(workspace)
        self.settings = SettingsPage(workspace)
        self.table = RuleTablePage(workspace, next(iter(self._tables.values())))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.settings)
        self._pages.addWidget(self.table)
        self._undo = action(self, "Undo", workspace.undo, QKeySequence.StandardKey.Undo, "arrow-back-up")
        self._redo = action(self, "Redo", workspace.redo, QKeySequence.StandardKey.Redo, "arrow-forward-up")
        self._export = button("Export…", self._export_file, "upload")
        self._reset = button("Reset all", self._reset_all)
        buttons = row(
            button("Import…", self._import_file, "download"),
            self._export,
            self._reset,
            tool_button(self._undo),
            tool_button(self._redo),
            STRETCH,
            label("Saved in this campaign as you go.", "muted"),
            button("Close", self.reject, primary=True),
        )
        body = row(self.contents, (column((self._pages, 1), self.effects), 1), gap=MARGIN)
        self.setLayout(column((body, 1), buttons, margin=MARGIN))
        fit_to_screen(self, 1140, 660)
        self.contents.turned.connect(self._turn)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def reject(self) -> None:
        self.table.finish_typing()
        self.setFocus()  # a number that is being typed is taken when its field loses the focus
        unfinished = [name for name in self._tables if self._is_unfinished(name)]
        if unfinished:
            titles = listed([f"“{book_table(name).title}”" for name in unfinished])
            choice = ask(
                self,
                f"Your edits to {titles} have a fault, so they are not in force.",
                "Put it right",
                "Keep for later",
            )
            if choice != "Keep for later":
                self.contents.turn_to(unfinished[0])
                return
        super().reject()

    def _is_unfinished(self, name: str) -> bool:
        return self._workspace.records.row(self._tables[name].unfinished_id) is not None

    def _entry(self, name: str) -> Topic:
        if self._is_unfinished(name):
            return Topic(name, f"{book_table(name).title} (has a fault)", "alert-triangle", "error")
        if name in self._workspace.book.house_rules.tables:
            return Topic(name, f"{book_table(name).title} (changed)", "pencil")
        return Topic(name, book_table(name).title, "")

    def _refresh(self) -> None:
        rules, history = self._workspace.book.house_rules, self._workspace.campaign.history
        settings = Topic("", "Settings (changed)" if rules.settings else "Settings", "adjustments")
        self.contents.show_entries([settings, *map(self._entry, self._tables)])
        self.settings.refresh()
        if self.contents.name:
            self.table.refresh()
        self.effects.refresh()
        self._undo.setEnabled((history.undo_name or "").startswith(STEP))
        self._redo.setEnabled((history.redo_name or "").startswith(STEP))
        for each in (self._export, self._reset):
            each.setEnabled(rules != HouseRules())

    def _turn(self) -> None:
        if name := self.contents.name:
            self.table.show_table(self._tables[name])
        self._pages.setCurrentWidget(self.table if name else self.settings)

    def _reset_all(self) -> None:
        self._workspace.edit(lambda: reset_all(self._workspace.records))

    def _export_file(self) -> None:
        name = safe_file_name(f"{self._workspace.campaign.path.stem} house rules", house_rules.SUFFIX)
        data = house_rules.export_house_rules(self._workspace.book.house_rules)
        export_file(self._workspace, self, "Export house rules", _FILES, name, lambda _: data)

    def _import_file(self) -> None:
        if path := choose_file_to_open(self, "Import house rules", _FILES):
            import_house_rules(self._workspace, self, path)


def import_house_rules(workspace: Workspace, parent: QWidget, path: Path) -> None:
    onto = workspace.book.house_rules
    if onto != HouseRules():
        question = "This campaign has house rules already. Where both change a thing, the file wins."
        if not (choice := ask(parent, question, "Keep my others", "Replace them all")):
            return
        onto = onto if choice == "Keep my others" else HouseRules()
    if workspace.edit(lambda: adopt(house_rules.import_house_rules(path, onto), path.name)):
        workspace.announced.emit(f"The house rules of {path.name} are in force.")


def open_house_rules(workspace: Workspace, parent: QWidget, table: str = "") -> None:
    dialog = HouseRulesDialog(workspace, parent)
    dialog.contents.turn_to(table)
    run_dialog(dialog)
