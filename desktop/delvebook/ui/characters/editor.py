"""The living sheet: a name and portrait over tabs, to which each rule set adds its own."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTabWidget, QWidget

from delvebook.characters.character import Character
from delvebook.characters.hero import BaseHero
from delvebook.characters.sheet import Figure
from delvebook.core.records import Change, Step
from delvebook.systems.interface import RuleSet
from delvebook.systems.play_checks import Answers
from delvebook.ui.characters.override_dialog import OverrideDialog
from delvebook.ui.characters.portrait import PortraitButton
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.editor import Editor
from delvebook.ui.kit.theme import GAP, MARGIN
from delvebook.ui.kit.widgets import MessageLabel, button, column, label, panel, row, title_field
from delvebook.ui.play.commands import roll_for_character
from delvebook.ui.saved_text import SavedText
from delvebook.ui.workspace import Workspace

Hero = TypeVar("Hero", bound=BaseHero)


class CharacterTab(QWidget, Generic[Hero]):
    def __init__(self, editor: "CharacterEditor[Hero]") -> None:
        super().__init__()
        self.editor = editor
        self.workspace = editor.workspace

    def refresh(self, character: Character, hero: Hero) -> None:
        """Called only while this tab is showing."""
        raise NotImplementedError


class CharacterEditor(Editor, Generic[Hero]):
    def __init__(self, workspace: Workspace, rules: RuleSet[Hero, Any]) -> None:
        super().__init__(workspace)
        self.rules = rules
        self.portrait = PortraitButton(workspace)
        self.name = title_field("Name")
        self.player = QLineEdit()
        self.player.setPlaceholderText("Player")
        self.player.setAccessibleName("Player")
        self.player.setMaximumWidth(160)
        self.notes = QPlainTextEdit()
        self.notes.setAccessibleName("Notes")
        self.notes.setPlaceholderText("Background, debts, rumours. These notes print on the player’s sheet.")
        self._subtitle = label(role="muted", wrap=True)
        self._subtitle.setIndent(3)
        self.sheet_view = SheetView()
        self.sheet_view.figure_clicked.connect(self.roll_figure)
        roll = button("Roll…", self.roll_figure, "dice-5")
        roll.setToolTip("Attacks, saves and all else that this character can roll")
        self.header = row((self.name, 1), roll)
        self.subheader = row((self._subtitle, 1), self.player)
        """A rule set may add a button or two to each of these rows."""
        self.tabs = QTabWidget()
        self.tabs.addTab(self.sheet_view, "Sheet")
        notes = column(self.notes)
        notes.setContentsMargins(0, GAP, 0, 0)
        self.tabs.addTab(panel(notes), "Notes")
        self.tabs.currentChanged.connect(self._refresh_tab)
        top = row(self.portrait, (column(self.header, self.subheader, gap=2), 1))
        self.setLayout(column(top, (self.tabs, 1), margin=MARGIN))
        self._builders: dict[QWidget, Callable[[], CharacterTab[Hero]]] = {}
        self._built: dict[QWidget, CharacterTab[Hero]] = {}
        self._texts = {
            "name": self._saved_text(self.name, "name"),
            "player": self._saved_text(self.player, "player"),
            "notes": self._saved_text(self.notes, "notes"),
        }

    @property
    def character(self) -> Character:
        return self.workspace.records.get(Character, self.record_id)

    @property
    def hero(self) -> Hero:
        return self.rules.hero(self.character)

    def add_tab(self, title: str, build: Callable[[], CharacterTab[Hero]]) -> None:
        """It goes before Notes, and is built when it is first opened."""
        holder = panel(column())
        self._builders[holder] = build
        self.tabs.insertTab(self.tabs.count() - 1, holder, title)

    def change(
        self,
        name: str,
        changed: Callable[[Hero], Hero],
        message_label: MessageLabel | None = None,
        merge_key: str = "",
    ) -> bool:
        def make_change() -> Change:
            after = self.rules.with_hero(self.character, changed(self.hero))
            return Change(name, [after], merge_key=merge_key and f"{self.record_id} {merge_key}")

        return self.workspace.edit(make_change, message_label)

    def hero_text(
        self, field: QLineEdit | QPlainTextEdit, what: str, written: Callable[[Hero, str], Hero]
    ) -> SavedText:
        """Saves what is typed into the hero. `what` names it in Undo."""

        def make_change(text: str) -> Change:
            return _text_change(self.rules.with_hero(self.character, written(self.hero, text)), what)

        return SavedText(field, self.workspace, make_change)

    def overridden(self, hero: Hero, key: str, total: int | None) -> Hero:
        """The hero with the referee's number for the figure of that key or, given None, without it."""
        raise NotImplementedError

    def roll_figure(self, figure: Figure | None = None, answers: Answers | None = None) -> None:
        """A figure that is never rolled, such as AC, is offered for overriding instead."""
        key = figure.key if figure else ""
        if (
            not roll_for_character(self.workspace, self, self.record_id, key, self.open_figure, answers)
            and figure
        ):
            self.open_figure(figure)

    def open_figure(self, figure: Figure) -> None:
        def override(total: int | None, message_label: MessageLabel) -> bool:
            name = f"{'Restore' if total is None else 'Override'} {figure.label}"
            return self.change(name, lambda hero: self.overridden(hero, figure.key, total), message_label)

        dialog = OverrideDialog(self, figure, override)
        dialog.exec()
        dialog.deleteLater()

    def refresh(self, step: Step | None) -> None:
        character = self.character
        for field, text in self._texts.items():
            text.show(getattr(character, field))
        self._subtitle.setText(self.rules.describe(character))
        if step is None or step.touches_id(character.id):
            self.portrait.show_for(character.id)
        self._refresh_tab()

    def _refresh_tab(self) -> None:
        if not self.record_id:
            return
        page = self.tabs.currentWidget()
        if page is self.sheet_view:
            workspace = self.workspace
            self.sheet_view.show_sheet(self.rules.sheet(self.character, workspace.records, workspace.book))
        if (build := self._builders.pop(page, None)) and (layout := page.layout()):
            self._built[page] = build()
            layout.addWidget(self._built[page])
        if tab := self._built.get(page):
            tab.refresh(self.character, self.hero)

    def _saved_text(self, field: QLineEdit | QPlainTextEdit, name: str) -> SavedText:
        def make_change(text: str) -> Change | None:
            if name == "name" and not text.strip():
                return None
            return _text_change(replace(self.character, **{name: text}), name)

        return SavedText(field, self.workspace, make_change)


def _text_change(after: Character, what: str) -> Change:
    return Change(f"Edit the {what} of {after.name}", [after], merge_key=f"{after.id} {what}")
