"""The living sheet of a Solstice character: what it adds to the shared tabs, and raising the dead."""

from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.characters.inventory import Belonging
from delvebook.characters.upkeep import LevelProgress
from delvebook.systems.solstice import casting, entourage, levels, mortality, operations
from delvebook.systems.solstice.hero import Hero, Item
from delvebook.systems.solstice.legality import with_article
from delvebook.systems.solstice.lineup import Lineup, Member
from delvebook.systems.solstice.plugin import RULES
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import ALIGNMENTS
from delvebook.ui.characters.editor import (
    DETAILS,
    EXPERIENCE,
    GEAR,
    REFEREE,
    SPELLS,
    CharacterEditor,
    DetailsTab,
)
from delvebook.ui.characters.experience_tab import ExperienceTab
from delvebook.ui.characters.gear_rows import Action
from delvebook.ui.characters.gear_tab import GearTab
from delvebook.ui.characters.referee_tab import RefereeTab
from delvebook.ui.characters.refusal_bar import RefusalBar
from delvebook.ui.kit.dialogs import ask, tell
from delvebook.ui.kit.fields import choice_field, show_value, text_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, column, label, panel, row, tooltip
from delvebook.ui.systems.solstice.founding import found_entourage
from delvebook.ui.systems.solstice.item_dialog import ItemDialog
from delvebook.ui.systems.solstice.spells_tab import SpellsTab
from delvebook.ui.workspace import Workspace


class _GearTab(GearTab[Hero]):
    def actions_for(self, thing: Belonging) -> list[Action]:
        edit = ("Edit…", lambda: self.ask_own_item(self.hero.item(thing.key)))
        return [*super().actions_for(thing), edit]

    def ask_own_item(self, item: Item | None = None) -> None:
        dialog = ItemDialog(self, self.book, item)
        bar = RefusalBar(self.workspace, lambda: self.character_id)
        dialog.ask_for(bar.bound(operations.keep_item), bar)


class _LevelsTab(ExperienceTab[Hero]):
    spells_tab = SpellsTab
    referee_may_advance = True

    def build(self) -> None:
        super().build()
        self._reroll = button(
            "Re-roll for a Style Point", lambda: self.attempt(operations.reroll_hit_dice), "dice-5"
        )
        self._lose = button("Lose a level…", self._lose_level)
        for each in (self._reroll, self._lose):
            self.buttons.addWidget(each)

    def refresh(self, character: Character, hero: Hero) -> None:
        super().refresh(character, hero)
        who = Profile(hero, self.book)
        self.about.setText(f"Hit points: {who.hit_points.brief}")
        history = zip(["First level", *hero.levels_gained], who.hit_points_by_level(), strict=True)
        self.about.setToolTip(tooltip("\n".join(f"{level}: {total}" for level, total in history)))
        self._reroll.setEnabled(bool(character.entourage_id) and levels.may_reroll(hero))
        self._lose.setEnabled(bool(hero.advances))

    def advance_verb(self, hero: Hero, career: LevelProgress) -> str:
        own = Profile(hero, self.book).career(career.xp_class)
        if own and career.may_advance:
            return f"Train for {own.training_cost:,} gp"
        return "Train early…" if career.goal else "Train past the cap…"

    def advance(self, career: LevelProgress) -> None:
        level = self.hero.level_in(career.xp_class) + 1
        warning = entourage.outgrowing(self.workspace.records, self.character, level)
        if not warning or ask(self, warning, "Train and leave"):
            self.take_level(lambda at: operations.train(at, career.xp_class))

    def has_spells_to_choose(self) -> bool:
        return casting.empty_slots(Profile(self.hero, self.book)) > 0

    def _lose_level(self) -> None:
        question = f"Take back {self.hero.levels_gained[-1]}, with its hit points?"
        drained = "Drained: lose the XP too"
        if choice := ask(self, question, drained, "A mistake: keep the XP"):
            self.attempt(operations.lose_level, drained=choice == drained)


class _DetailsTab(DetailsTab[Hero]):
    def build(self) -> None:
        super().build()
        self.alignment, languages = choice_field("Alignment", ALIGNMENTS), text_field("Languages")
        self.alignment.textActivated.connect(self._turn)
        self.texts["languages"] = self.saved_text(languages, "languages")
        self._standing = label(wrap=True)
        self._open = button(
            "Open the entourage", lambda: self.workspace.select(self.character.entourage_id), "users"
        )
        self._found = button("Found an entourage…", lambda: found_entourage(self.workspace, self), "users")
        self.form.addRow("Alignment", row(self.alignment, STRETCH))
        self.form.addRow("Languages", languages)
        self.form.addRow("Entourage", row((self._standing, 1), self._open, self._found))

    def refresh(self, character: Character, hero: Hero) -> None:
        super().refresh(character, hero)
        show_value(self.alignment, hero.alignment)
        lineup = Lineup.of(self.workspace.records, character)
        self._standing.setText(
            f"{lineup.entourage.name}: {lineup.role_of(character.id)}" if lineup else "In none"
        )
        self._open.setVisible(lineup is not None)
        self._found.setVisible(lineup is None and not character.dead)

    def _turn(self, side: str) -> None:
        if not self.attempt(operations.set_alignment, side):
            show_value(self.alignment, self.hero.alignment)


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
        tabs = {
            GEAR: _GearTab,
            SPELLS: SpellsTab,
            EXPERIENCE: _LevelsTab,
            DETAILS: _DetailsTab,
            REFEREE: _RefereeTab,
        }
        super().__init__(workspace, RULES, tabs)

    def raise_the_dead(self) -> None:
        raise_the_dead(self.workspace, self, self.record_id)

    def has_spells(self) -> bool:
        careers = Profile(self.hero, self.workspace.book).careers
        return any(each.rules.table != "Fighting Man" for each in careers)


def raise_the_dead(workspace: Workspace, parent: QWidget, character_id: str) -> None:
    dead = Member.get(workspace.records, character_id)
    who, dialog = Profile(dead.hero, workspace.book), FormDialog(parent, f"Raise {dead.name}")
    bar = RefusalBar(workspace, lambda: character_id, dialog.accept)
    how = choice_field("By", ["Raise Dead", "A Wish"])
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
