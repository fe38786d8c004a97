"""The living sheet of a character under Gearing's rules."""

from collections.abc import Iterable

from msgspec.structs import replace

from delvebook.dice import Roller, fresh_seed
from delvebook.records import Change
from delvebook.systems.character import Character
from delvebook.systems.common.figures import figure, with_override
from delvebook.systems.gearing import company, gear, numbers, sheets
from delvebook.systems.gearing.creation import Draft
from delvebook.systems.gearing.hero import Adventurer
from delvebook.systems.gearing.plugin import RULES
from delvebook.systems.sheet import Figure
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.fields import number_field, show_value, tick_box
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, label, row
from delvebook.ui.systems.common.death import USUAL_OUTCOME, ask_about_death
from delvebook.ui.systems.common.editor import EXPERIENCE, GEAR, PLAY, REFEREE, LivingSheet
from delvebook.ui.systems.common.referee_tab import FindsTab
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.gearing.experience_tab import ExperienceTab
from delvebook.ui.systems.gearing.gear_tab import GearTab
from delvebook.ui.systems.gearing.play_tab import PlayTab
from delvebook.ui.workspace import Workspace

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
        def dismissed() -> Change:
            hireling = self.workspace.records.get(Character, hireling_id)
            return Change(
                f"Dismiss {hireling.name}",
                [RULES.with_hero(hireling, replace(RULES.hero(hireling), employer_id=""))],
            )

        self.workspace.edit(dismissed)

    def _set_standing(self) -> None:
        hireling = self.is_hireling.isChecked()
        name = "Make a hireling" if hireling else "Make a full character"
        self.editor.change(name, lambda hero: replace(hero, hireling=hireling, employer_id=""))


class RefereeTab(FindsTab[Adventurer]):
    def __init__(self, editor: CharacterEditor[Adventurer]) -> None:
        super().__init__(editor, gear.finds, gear.revise_find)

    def figures(self, hero: Adventurer) -> Iterable[Figure]:
        book = self.workspace.book
        return (
            *sheets.vitals(hero, book).figures,
            figure("Item slots", numbers.item_slots(hero, book), "slots"),
        )


class AdventurerEditor(LivingSheet[Adventurer]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            RULES,
            {
                PLAY: PlayTab,
                GEAR: GearTab,
                EXPERIENCE: ExperienceTab,
                "Hirelings": HirelingsTab,
                REFEREE: RefereeTab,
            },
        )

    def record_death(self) -> None:
        self.workspace.typing_wanted.emit()
        well = tick_box(
            f"A good death: the replacement starts at level {company.GOOD_DEATH_LEVEL}", lambda: None
        )
        well.setEnabled(not self.hero.hireling)
        name = self.character.name

        def dead() -> Character:
            return RULES.with_hero(
                replace(self.character, dead=True), replace(self.hero, died_well=well.isChecked())
            )

        def bury() -> Change:
            return Change(f"Bury {name}", [dead()])

        def replace_now() -> tuple[Change, str]:
            made = company.replacement(dead(), self.workspace.book, Roller(fresh_seed()))
            return Change(f"Replace {name}", [dead(), made]), made.id

        def replace_by_hand() -> tuple[Change, object]:
            level = company.replacement_level(RULES.hero(dead()))
            return bury(), Draft(seed=fresh_seed(), level=level, player=self.character.player)

        ask_about_death(
            self.workspace,
            self,
            self.character,
            well,
            label(USUAL_OUTCOME, wrap=True),
            bury=bury,
            replace_now=replace_now,
            replace_by_hand=replace_by_hand,
        )

    def overridden(self, hero: Adventurer, key: str, total: int | None) -> Adventurer:
        return replace(hero, overrides=with_override(hero.overrides, key, total))
