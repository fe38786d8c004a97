"""The level's own wandering table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QTableView, QWidget

from delvebook.core.files import safe_file_name
from delvebook.core.records import Change
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted
from delvebook.dungeon.dungeon import level_label
from delvebook.dungeon.level import Level
from delvebook.dungeon.monster import BAND, EVENT, PARTY, RIVALS, WANDERS, Monster
from delvebook.exports.text.key_text import monster_table_csv
from delvebook.importers.documents.formats import DOCUMENTS
from delvebook.importers.monster_table import read_own_table
from delvebook.importers.sources import TABLES
from delvebook.operations import levels as level_edits
from delvebook.stocking.monsters.table_odds import dice_of
from delvebook.stocking.monsters.wandering import THEMES, rival_party, table_seed
from delvebook.stocking.monsters.written_table import event, is_unknown
from delvebook.stocking.room_text import table_dice
from delvebook.ui.exporting import export_file
from delvebook.ui.kit import dialogs
from delvebook.ui.kit.fields import text_field
from delvebook.ui.kit.menus import DELETE_KEYS, bind_keys, menu_button, menu_of, offer_menu_on_rows
from delvebook.ui.kit.real_dice import roll
from delvebook.ui.kit.row_list import plain_table
from delvebook.ui.kit.widgets import (
    STRETCH,
    MessageLabel,
    action,
    button,
    caption,
    column,
    label,
    row,
    scrolling,
)
from delvebook.ui.saved_text import SavedCells
from delvebook.ui.stocking.lines_label import lines_label, show_lines
from delvebook.ui.stocking.monster_dialogs import add_own_monster, ask_own_monster, choose_monster
from delvebook.ui.stocking.open_level import OpenLevel
from delvebook.ui.stocking.table_model import CELLS, TableModel

_FILES = f"Tables and documents ({' '.join('*' + suffix for suffix in (*TABLES, *DOCUMENTS, '.json'))})"
_WIDEST_COLUMN, _NARROWEST_NOTES = 150, 240


class TablePage(QWidget):
    def __init__(self, open_level: OpenLevel) -> None:
        super().__init__()
        self._open_level, self.model = open_level, TableModel(open_level)
        self.view = view = plain_table("Wandering table", by_rows=False)
        view.setModel(self.model)
        view.setAlternatingRowColors(True)
        view.setCornerButtonEnabled(False)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for _ in ("roll", "chance"):
            view.horizontalHeader().moveSection(len(CELLS) - 1, 0)
        view.setColumnWidth(CELLS.index("notes"), _NARROWEST_NOTES)
        view.horizontalHeader().setStretchLastSection(True)
        view.selectionModel().currentRowChanged.connect(self._describe)
        self._cells = SavedCells(view, open_level.workspace, self.model.cell_change)
        self._cells.finished.connect(self._show_faults)
        self._dice, self._about, self.fault = label("", "muted", wrap=True), lines_label(), MessageLabel()
        about = scrolling(self._about, "The chosen row in full")
        about.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        self._others = QMenu("&Copy from another level", self)
        self._others.aboutToShow.connect(self._list_other_levels)
        remove = bind_keys(
            view, action(view, "&Remove the row", self._remove, icon_name="trash"), *DELETE_KEYS
        )
        self.dice = text_field("Dice")
        self.dice.setFixedWidth(80)
        self.dice.setToolTip("Any dice, such as 2d6, d66 or d%. With none, the rows are equally likely.")
        self.dice.editingFinished.connect(self._dice_typed)
        self._wanders = action(view, "It only &wanders, and stocks no room", self._toggle_wanders)
        self._wanders.setCheckable(True)
        self._unknown = button("", self._ask_about_unknown, "help-circle")
        self._for_row = [
            self._wanders,
            action(view, "&Lock or unlock the row", self._toggle_lock, icon_name="lock"),
            action(view, "&Save the row to the bestiary…", self._save_to_bestiary),
            remove,
        ]
        row_menu = menu_of(view, "", *self._for_row)
        offer_menu_on_rows(view, lambda _: row_menu)
        buttons = row(
            button("Add from the bestiary…", self._add_from_bestiary, "plus"),
            menu_button("Draw a new table", "dice-5", self._draw_menu()),
            menu_button("Special", "", self._special_menu()),
            STRETCH,
            menu_button("More", "", self._more_menu()),
        )
        self.setLayout(
            column(
                buttons,
                row(label("Dice"), self.dice, (self._dice, 1), self._unknown),
                (view, 1),
                self.fault,
                about,
                gap=6,
            )
        )

    def refresh(self) -> None:
        level, place = self._open_level.level, self.view.currentIndex().row()
        self.model.show_level(level, self._open_level.room_text)
        for number in [at for at, cell in enumerate(CELLS) if cell != "notes"]:
            self.view.resizeColumnToContents(number)
            self.view.setColumnWidth(number, min(self.view.columnWidth(number) + 4, _WIDEST_COLUMN))
        if not self.view.currentIndex().isValid():
            self.view.setCurrentIndex(self.model.index(min(max(place, 0), len(self.model.entries) - 1), 0))
        self._dice.setText(
            f"{table_dice(level)} Step 3 fills rooms from it too."
            if level.table
            else "The table is empty. Add monsters to it, or draw a new one."
        )
        self.dice.setPlaceholderText(dice_of(level))
        if not self.dice.isModified():
            self.dice.setText(level.table_dice)
        unknown = sum(map(is_unknown, level.table))
        self._unknown.setText(f"{counted(unknown, 'unknown monster')}…")
        self._unknown.setVisible(bool(unknown))
        if not self._cells.is_typing:
            self._show_faults()
        self._describe()

    def _show_faults(self) -> None:
        marked = [
            f"Row {self.model.row_name(place)}: {fault}"
            for place, found in enumerate(self.model.faults)
            for fault in found.values()
        ]
        self.fault.say(
            "\n".join(marked[:2]) + (f"\n…and {len(marked) - 2:,} more." if len(marked) > 2 else "")
        )

    def _dice_typed(self) -> None:
        if self.dice.isModified():
            self.dice.setModified(False)
            self._edit(lambda level: level_edits.set_table_dice(level, self.dice.text()))
            self.dice.setText(self._open_level.level.table_dice)

    def _toggle_wanders(self) -> None:
        place, monster = self._current
        use = "" if monster.use else WANDERS
        self._edit(lambda level: level_edits.set_row_use(level, place, use, self._book))

    def _ask_about_unknown(self) -> None:
        """One by one, until the referee cancels. Those left are told as events meanwhile."""
        for place, unknown in enumerate(self._open_level.level.table):
            if is_unknown(unknown):
                start = Monster(
                    name=unknown.name, number=unknown.number, notes=unknown.notes, coins=unknown.coins
                )
                hint = f"The bestiary has no {unknown.name}. If you cancel, its row is told as an event."
                if not (monster := ask_own_monster(self._open_level, self, start, hint)):
                    return
                self._edit(partial(level_edits.give_figures, place=place, monster=monster, book=self._book))

    def _draw_menu(self) -> QMenu:
        themed = [action(self, f"Of {theme}", partial(self._draw, theme)) for theme in THEMES]
        return menu_of(self, "", action(self, "For this depth", partial(self._draw, "")), None, *themed)

    def _special_menu(self) -> QMenu:
        def rivals(build: str) -> None:
            self._set_special(rival_party(self._open_level.level.depth, build))

        return menu_of(
            self,
            "",
            action(self, "A new rival party, made as characters", partial(rivals, PARTY)),
            action(self, "A new rival party of the bestiary’s classed men", partial(rivals, BAND)),
            action(
                self, "A monster…", lambda: choose_monster(self._open_level, "Choose it", self._set_special)
            ),
            action(self, "No special", partial(self._set_special, None)),
        )

    def _more_menu(self) -> QMenu:
        return menu_of(
            self,
            "",
            action(self, "Add a &blank row", lambda: self._add(Monster(name="New monster", number="1d6"))),
            action(self, "Add an e&vent", lambda: self._add(event("Something happens"))),
            *self._for_row,
            action(self, "&Unlock every row", partial(self._edit, level_edits.unlock_rows)),
            None,
            self._others,
            action(self, "&Import a table…", self._import, icon_name="upload"),
            action(self, "&Export as CSV…", self._export, icon_name="download"),
        )

    @property
    def _current(self) -> tuple[int, Monster]:
        place = self.view.currentIndex().row()
        return place, self.model.entries[place]

    def _describe(self) -> None:
        chosen, lines = self.view.currentIndex().isValid(), []
        for each in self._for_row:
            each.setEnabled(chosen)
        if chosen and self._open_level.is_open:
            _, monster = self._current
            self._wanders.setChecked(bool(monster.use))
            self._wanders.setEnabled(monster.use != EVENT)
            room_text, rivals = self._open_level.room_text, self._open_level.level.rivals
            lines = (
                list(map(room_text.group_line, rivals))
                if monster.build in RIVALS
                else [room_text.entry_line(monster)]
            )
        show_lines(self._about, lines)

    def _draw(self, theme: str) -> None:
        def drawn(level: Level) -> Change:
            draw = partial(level_edits.draw_table, level, self._book, theme)
            return roll(self, draw, *table_seed(level))

        if self._edit(drawn):
            self._open_level.workspace.announced.emit(
                "A new table. Locked rows, and monsters already in rooms, stay."
            )

    def _set_special(self, special: Monster | None) -> None:
        if self._edit(lambda level: level_edits.set_special(level, special, self._book)):
            self.view.setCurrentIndex(self.model.index(len(self.model.entries) - 1, 0))

    def _add_from_bestiary(self) -> None:
        choose_monster(self._open_level, "Add it", self._add, with_table=False)

    def _add(self, monster: Monster) -> None:
        if self._edit(lambda level: level_edits.add_row(level, monster)):
            self.view.setCurrentIndex(self.model.index(len(self._open_level.level.table) - 1, 0))
            self.view.setFocus()

    def _remove(self) -> None:
        self._edit(lambda level: level_edits.remove_row(level, self._current[0], self._book))

    def _toggle_lock(self) -> None:
        self._edit(lambda level: level_edits.toggle_row_lock(level, self._current[0], self._book))

    def _edit(self, operation: Callable[[Level], Change]) -> bool:
        return self._open_level.edit(lambda: operation(self._open_level.level))

    @property
    def _book(self) -> Rulebook:
        return self._open_level.workspace.book

    def _save_to_bestiary(self) -> None:
        add_own_monster(self._open_level, self, self._current[1])

    def _list_other_levels(self) -> None:
        self._others.clear()
        for other in self._open_level.workspace.records.all(Level):
            if other.id != self._open_level.level.id:
                entry = self._others.addAction(
                    caption(level_label(other, self._open_level.workspace.records))
                )
                entry.triggered.connect(partial(self._take, "Copy a wandering table", other))
        if self._others.isEmpty():
            self._others.addAction("There is no other level").setEnabled(False)

    def _take(self, name: str, source: Level, *_: object) -> bool:
        if own := sum(each.locked for each in self._open_level.level.table):
            question = f"This table has {counted(own, 'row')} that you wrote or locked."
            if not dialogs.ask(self, question, "Replace the whole table"):
                return False
        if not self._edit(lambda level: level_edits.replace_table(level, name, source, self._book)):
            return False
        self._open_level.workspace.announced.emit("It has replaced the old table, which Undo brings back.")
        return True

    def _import(self) -> None:
        if path := dialogs.choose_file_to_open(self, "Import a wandering table", _FILES):
            with dialogs.refusals_told(self):
                level = self._open_level.level
                table = read_own_table(path, level, self._book)
                if self._take("Import a wandering table", table.put_on(level)):
                    self._ask_about_unknown()

    def _export(self) -> None:
        def table(_: Path) -> bytes:
            return monster_table_csv(self._open_level.level).encode()

        name = safe_file_name(f"{self._open_level.level.name} wandering table", ".csv")
        export_file(
            self._open_level.workspace, self, "Export the wandering table", "CSV (*.csv)", name, table
        )
