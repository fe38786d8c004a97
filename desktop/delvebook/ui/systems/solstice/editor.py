"""The living sheet of a Solstice character: what it adds to the shared tabs, and raising the dead."""

from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.operations import gear
from delvebook.systems.solstice import mortality, operations
from delvebook.systems.solstice.hero import Hero, Item
from delvebook.systems.solstice.legality import with_article
from delvebook.systems.solstice.lineup import Member
from delvebook.systems.solstice.plugin import RULES
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.characters.editor import EXPERIENCE, GEAR, PLAY, REFEREE, SPELLS, CharacterEditor
from delvebook.ui.characters.gear_tab import GearTab
from delvebook.ui.characters.referee_tab import RefereeTab
from delvebook.ui.characters.refusal_bar import RefusalBar
from delvebook.ui.kit.dialogs import tell
from delvebook.ui.kit.fields import choice_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, column, label, panel, row
from delvebook.ui.systems.solstice.experience_tab import ExperienceTab
from delvebook.ui.systems.solstice.item_dialog import ItemDialog
from delvebook.ui.systems.solstice.play_tab import PlayTab
from delvebook.ui.systems.solstice.spells_tab import SpellsTab
from delvebook.ui.workspace import Workspace


class _GearTab(GearTab[Hero]):
    def build(self) -> None:
        super().build()
        for each in (
            self.belongings.button_for("Edit…", lambda thing: self.ask_own_item(self.hero.item(thing.key))),
            self.belongings.button_for(
                "Unpack", self.refusal_bar.bound(gear.unpack), lambda thing: thing.unpackable
            ),
        ):
            self.row_buttons.addWidget(each)

    def ask_own_item(self, item: Item | None = None) -> None:
        dialog = ItemDialog(self, self.book, item)
        bar = RefusalBar(self.workspace, lambda: self.character_id)
        dialog.ask_for(bar.bound(operations.keep_item), bar)


class _RefereeTab(RefereeTab[Hero]):
    def build(self) -> None:
        super().build()
        self.allowed = RowList[str]("Rules set aside", ("Rule set aside",))
        enforce = self.allowed.button_for("Enforce it again", self.refusal_bar.bound(operations.enforce_rule))
        self._set_aside = panel(column(self.allowed, row(enforce, STRETCH)))
        self.more.addWidget(self._set_aside)

    def refresh(self, character: Character, hero: Hero) -> None:
        super().refresh(character, hero)
        self.allowed.show_lines(Line(each, (each,)) for each in hero.overruled)
        self._set_aside.setVisible(bool(hero.overruled))


class HeroEditor(CharacterEditor[Hero]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            RULES,
            {
                PLAY: PlayTab,
                GEAR: _GearTab,
                SPELLS: SpellsTab,
                EXPERIENCE: ExperienceTab,
                REFEREE: _RefereeTab,
            },
        )

    def raise_the_dead(self) -> None:
        raise_the_dead(self.workspace, self, self.record_id)

    def has_spells(self) -> bool:
        return any(
            each.rules.table != "Fighting Man" for each in Profile(self.hero, self.workspace.book).careers
        )


def raise_the_dead(workspace: Workspace, parent: QWidget, character_id: str) -> None:
    dead = Member.get(workspace.records, character_id)
    who, dialog = Profile(dead.hero, workspace.book), FormDialog(parent, f"Raise {dead.name}")
    bar, how = (
        RefusalBar(workspace, lambda: character_id, dialog.accept),
        choice_field("By", ["Raise Dead", "A Wish"]),
    )
    how.setCurrentIndex(who.race.wish_only)
    chance = f"The chance is {who.raise_percent.total}%, from CON {who.hero.score('CON')}."
    if who.race.wish_only:
        chance += f" {with_article(who.race.name)} can be raised only by a Wish."
    rolled = dialog.ask(
        "Roll",
        lambda: bar.attempt(operations.raise_the_dead, by_wish=bool(how.currentIndex())),
        label("\n\n".join([chance, *mortality.costs_of_raising(workspace.records, character_id)]), wrap=True),
        form(how),
        bar,
        others=(button("He never died", lambda: dialog.attempt(lambda: bar.attempt(operations.unbury))),),
    )
    if rolled and (after := Member.get(workspace.records, character_id)).character.dead:
        tell(parent, f"{after.hero.ledger[-1].text}. {dead.name} stays dead.")
