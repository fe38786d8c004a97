"""Hiring and dismissing hirelings."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.core.dice import Roller, fresh_seed
from delvebook.systems.gearing import company, numbers
from delvebook.systems.gearing.hero import Adventurer
from delvebook.systems.gearing.plugin import RULES
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.fields import number_field, show_value, tick_box
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, label, row
from delvebook.ui.systems.common.tabs import lay_out

_TERMS = (
    "A hireling takes half a share of treasure and its XP, and no XP for exploring or for monsters. "
    "The rules set no wage: enter what is agreed in the ledger."
)


class HirelingsTab(CharacterTab[Adventurer]):
    def __init__(self, editor: CharacterEditor[Adventurer]) -> None:
        super().__init__(editor)
        self.count = number_field("How many to hire", company.HIRED_AT_ONCE.low, company.HIRED_AT_ONCE.high)
        self.hirelings = RowList[str](
            "Hirelings",
            ("Name", "Level", "AC", "hp", "Weapons"),
            "No hirelings. Press Hire to take some on, equipped.",
        )
        self.is_hireling = tick_box("This character is a hireling", self._set_standing)
        buttons = row(
            self.count,
            button("Hire", self._hire, "user-plus", primary=True),
            self.hirelings.button_for("Open sheet", self.workspace.select, default=True),
            self.hirelings.button_for("Dismiss", self._dismiss),
            STRETCH,
            self.is_hireling,
        )
        lay_out(self, label(_TERMS, "muted", wrap=True), (self.hirelings, 1), buttons)

    def refresh(self, character: Character, hero: Adventurer) -> None:
        show_value(self.is_hireling, hero.hireling)
        self.hirelings.show_lines(map(self._line, RULES.hirelings(character, self.workspace.records)))

    def _line(self, character: Character) -> Line[str]:
        hero = RULES.hero(character)
        cells = (
            character.name + " (dead)" * character.dead,
            str(hero.level),
            str(numbers.armour_class(hero, self.workspace.book).total),
            str(numbers.hit_points(hero).total),
            ", ".join(weapon.name for weapon in hero.weapons),
        )
        return Line(character.id, cells, character.dead)

    def _hire(self) -> None:
        workspace = self.workspace
        workspace.edit(
            lambda: company.hire(
                self.editor.character, self.count.value(), workspace.book, Roller(fresh_seed())
            )
        )

    def _dismiss(self, hireling_id: str) -> None:
        self.workspace.edit(lambda: company.dismiss(self.workspace.records.get(Character, hireling_id)))

    def _set_standing(self) -> None:
        hireling = self.is_hireling.isChecked()
        name = "Make a hireling" if hireling else "Make a full character"
        self.editor.change(name, lambda hero: replace(hero, hireling=hireling, employer_id=""))
