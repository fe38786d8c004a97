"""What the tabs of the living sheet are built on."""

from typing import Any, Generic

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from delvebook.characters.character import Character
from delvebook.characters.editing import Hero
from delvebook.characters.sheet import Figure
from delvebook.core.rulebook import Rulebook
from delvebook.operations import characters
from delvebook.systems.interface import RuleSet
from delvebook.systems.play_checks import Answers
from delvebook.ui.characters.refusal_bar import RefusalBar
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import Item, button, column, label
from delvebook.ui.play.commands import roll_for_character
from delvebook.ui.saved_text import SavedText
from delvebook.ui.workspace import Workspace


class CharacterTab(QWidget, Generic[Hero]):
    def __init__(self, workspace: Workspace, rules: RuleSet[Hero, Any]) -> None:
        super().__init__()
        self.workspace, self.rules, self.character_id = workspace, rules, ""
        self.refusal_bar = RefusalBar(workspace, lambda: self.character_id)
        self.attempt = self.refusal_bar.attempt
        self.build()

    def build(self) -> None:
        """Makes the widgets, `refusal_bar` among them."""
        raise NotImplementedError

    def refresh(self, character: Character, hero: Hero) -> None:
        """Called only while this tab is showing."""
        raise NotImplementedError

    def follow(self, character_id: str) -> None:
        """Keeps to that character, for a tab that is shown outside the editor."""
        self.character_id = character_id
        self.workspace.changed.connect(self._catch_up)
        self._catch_up()

    def _catch_up(self) -> None:
        if character := self.workspace.records.find(Character, self.character_id):
            self.refresh(character, self.rules.hero(character))

    @property
    def book(self) -> Rulebook:
        return self.workspace.book

    @property
    def character(self) -> Character:
        return self.workspace.records.get(Character, self.character_id)

    @property
    def hero(self) -> Hero:
        return self.rules.hero(self.character)

    def saved_text(self, widget: QLineEdit | QPlainTextEdit, field: str) -> SavedText:
        return SavedText(widget, self.workspace, lambda text: characters.write(self.character, field, text))

    def roll_figure(self, figure: Figure | None = None, answers: Answers | None = None) -> None:
        """A figure that is never rolled, such as AC, is offered for overriding instead."""
        key = figure.key if figure else ""
        rolled = roll_for_character(self.workspace, self, self.character_id, key, self.ask_override, answers)
        if figure and not rolled:
            self.ask_override(figure)

    def ask_override(self, figure: Figure) -> None:
        """Shows one number's working, and takes the referee's word against it."""
        dialog = FormDialog(self, f"{figure.label} {figure.value}")
        bar = RefusalBar(self.workspace, lambda: self.character_id)
        known = (figure, *self.rules.numbers(self.hero, self.book))
        now = next((each.number for each in known if each.key == figure.key and each.number is not None), 0)
        number = number_field("The referee’s number", -99, 99_999_999, value=now)
        number.selectAll()
        by_the_rules = button(
            "Use the rules", lambda: dialog.attempt(lambda: bar.attempt(characters.override, figure, None))
        )
        by_the_rules.setEnabled(figure.overridden)
        dialog.ask(
            "Override",
            lambda: bar.attempt(characters.override, figure, number.value()),
            label(figure.working, "muted", wrap=True),
            form(number),
            bar,
            others=(by_the_rules,),
        )


def lay_out(tab: QWidget, *items: Item) -> None:
    layout = column(*items)
    layout.setContentsMargins(0, GAP, 0, 0)
    tab.setLayout(layout)
