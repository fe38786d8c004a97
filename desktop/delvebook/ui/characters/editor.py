"""The living sheet: a name and portrait over tabs, some of which each rule set supplies."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Generic, cast

from PySide6.QtWidgets import QBoxLayout, QPlainTextEdit, QTabWidget

from delvebook.characters.character import PORTRAIT, Character
from delvebook.characters.editing import Hero
from delvebook.characters.hero import LOOKS
from delvebook.core.records import Change, Picture, Step, part_id
from delvebook.operations import characters
from delvebook.systems.interface import RuleSet
from delvebook.ui.characters.death import ask_about_death
from delvebook.ui.characters.gear_tab import GearTab
from delvebook.ui.characters.play_tab import PlayTab
from delvebook.ui.characters.portrait import PortraitButton
from delvebook.ui.characters.referee_tab import RefereeTab
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.characters.tab import CharacterTab, lay_out
from delvebook.ui.editor import Editor
from delvebook.ui.kit.fields import text_field
from delvebook.ui.kit.focus import order_stops
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import button, card, column, label, panel, row, title_field
from delvebook.ui.saved_text import SavedText
from delvebook.ui.workspace import Workspace

GEAR, SPELLS, EXPERIENCE, DETAILS, REFEREE = "Gear", "Spells", "Experience", "Details", "Referee"
_TAB_OF_FIELD = {
    **dict.fromkeys(("items", "possessions", "weapons", "armour", "kit", "finds"), GEAR),
    **dict.fromkeys(("notes", "description", "background"), DETAILS),
    "ledger": EXPERIENCE,
}


class DetailsTab(CharacterTab[Hero]):
    """Who a character is: his looks and past, whatever else his rule set asks, and his player's notes."""

    def build(self) -> None:
        fields = {line: text_field(name) for line, name in LOOKS.items()}
        self.texts = {line: self.saved_text(field, line) for line, field in fields.items()}
        self.form = form(*fields.values())
        lay_out(self, card(self.form), self.refusal_bar, label("Notes", "strong"))

    def refresh(self, character: Character, hero: Hero) -> None:
        for line, text in self.texts.items():
            text.show(getattr(hero, line))


class SheetTab(CharacterTab[Any]):
    def build(self) -> None:
        self.view = SheetView()
        self.view.figure_clicked.connect(self.roll_figure)
        self.setLayout(column(self.view))

    def refresh(self, character: Character, hero: Any) -> None:
        self.view.show_sheet(self.rules.sheet(character, self.workspace.records, self.book))


class CharacterEditor(Editor, Generic[Hero]):
    def __init__(
        self, workspace: Workspace, rules: RuleSet[Hero, Any], tabs: Mapping[str, type[CharacterTab[Hero]]]
    ) -> None:
        """`tabs` are the rule set's own. One with the title of a shared tab stands in for it."""
        super().__init__(workspace)
        self.rules = rules
        self._tab_types: dict[str, type[CharacterTab[Hero]]] = {"Play": PlayTab, GEAR: GearTab, **tabs}
        self._tab_types.setdefault(DETAILS, DetailsTab)
        self._tab_types.setdefault(REFEREE, RefereeTab)
        self._tab_types["Sheet"] = SheetTab
        self._tabs: dict[str, CharacterTab[Hero]] = {}
        self.portrait = PortraitButton(64, self._set_portrait)
        self.name = title_field("Name")
        self.player = text_field("Player", "Player")
        self.player.setMaximumWidth(160)
        self.notes = QPlainTextEdit()
        self.notes.setAccessibleName("Notes")
        self.notes.setPlaceholderText("Background, debts, rumours. These notes print on the player’s sheet.")
        self._texts = {
            field: SavedText(widget, workspace, partial(self._write, field))
            for field, widget in (("name", self.name), ("player", self.player), ("notes", self.notes))
        }
        self._subtitle = label(role="muted", wrap=True)
        self._subtitle.setIndent(3)
        roll = button("Roll…", lambda: self.tab.roll_figure(), "dice-5")
        roll.setToolTip("Attacks, saves and all else that this character can roll")
        self._died = button("Died…", lambda: ask_about_death(workspace, self, self.character), "skull")
        self._died.setToolTip("Bury this character, and roll a replacement")
        self._raise = button("Raise…", self.raise_the_dead, "heart-plus")
        self.subheader = row((self._subtitle, 1), self.player)
        self.tabs = QTabWidget()
        for title in self._tab_types:
            self.tabs.addTab(panel(column()), title)
        if details := self.tabs.widget(list(self._tab_types).index(DETAILS)).layout():
            details.setSpacing(3)
            details.addWidget(self.notes)
        self.tabs.currentChanged.connect(self._refresh_tab)
        header = row((self.name, 1), roll, self._died, self._raise)
        top = row(self.portrait, (column(header, self.subheader, gap=2), 1))
        self.setLayout(column(top, (self.tabs, 1), margin=12, gap=2))

    @property
    def character(self) -> Character:
        return self.workspace.records.get(Character, self.record_id)

    @property
    def hero(self) -> Hero:
        return self.rules.hero(self.character)

    @property
    def tab(self) -> CharacterTab[Hero]:
        """The one that is showing. Each is built when it is first wanted."""
        title = list(self._tab_types)[self.tabs.currentIndex()]
        if title not in self._tabs:
            self._tabs[title] = self._tab_types[title](self.workspace, self.rules)
            cast(QBoxLayout, self.tabs.currentWidget().layout()).insertWidget(0, self._tabs[title])
            order_stops(self)
        return self._tabs[title]

    def prepare(self) -> None:
        self.tab.ensurePolished()
        super().prepare()

    def rehearse(self) -> None:
        """With the character who is likeliest to need the most widgets."""
        known = [each for each in self.workspace.records.all(Character) if each.system == self.rules.id]
        if known:
            character = next((each for each in known if each.entourage_id), known[0])
            self.tab.character_id = character.id
            self.tab.refresh(character, self.rules.hero(character))

    def reveal(self, part: str) -> None:
        if part:
            titles = list(self._tab_types)
            title = SPELLS if "spell" in part or part == "prepared" else _TAB_OF_FIELD.get(part, "Sheet")
            self.tabs.setCurrentIndex(titles.index(title if title in titles else "Sheet"))

    def has_spells(self) -> bool:
        return False

    def raise_the_dead(self) -> None:
        name = self.character.name
        question = label(f"These rules leave it to the referee whether {name} lives again.", wrap=True)
        self.tab.refusal_bar.ask(f"Raise {name}", "Raise", characters.revive, question)

    def refresh(self, step: Step | None) -> None:
        character = self.character
        if step is None and self.tabs.tabText(self.tabs.currentIndex()) == REFEREE:
            # Whoever clicks a name has not asked for that character's secrets.
            self.tabs.setCurrentIndex(0)
        for field, text in self._texts.items():
            text.show(getattr(character, field))
        self._subtitle.setText(self.rules.describe(character))
        if step is None or step.touches_id(character.id):
            self.portrait.show_picture(self.workspace.records.find(Picture, part_id(character.id, PORTRAIT)))
        # A death may have been marked in a fight or after an adventure, with nobody made in his place.
        self._died.setText("Replace…" if character.dead else "Died…")
        self._raise.setVisible(character.dead)
        if SPELLS in self._tab_types:
            place, shown = list(self._tab_types).index(SPELLS), self.has_spells()
            if not shown and self.tabs.currentIndex() == place:
                self.tabs.setCurrentIndex(0)
            if self.tabs.isTabVisible(place) != shown:
                self.tabs.setTabVisible(place, shown)
        self._refresh_tab()

    def _set_portrait(self, picture: Picture | None) -> None:
        self.workspace.edit(lambda: characters.set_portrait(self.record_id, picture, self.workspace.records))

    def _refresh_tab(self) -> None:
        if self.record_id:
            self.tab.character_id = self.record_id
            self.tab.refresh(self.character, self.hero)

    def _write(self, field: str, text: str) -> Change | None:
        return characters.write(self.character, field, text)
