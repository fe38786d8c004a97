"""The after-adventure screen for Solstice."""

from typing import cast

from delvebook.characters.settlement import Settlement
from delvebook.systems.solstice.adventure import Adventure, Participant
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.lineup import SYSTEM
from delvebook.systems.solstice.pages.report import settlement
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.kit.fields import choice_field, number_field, show_value, text_field, tick_box
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import STRETCH, label, panel, row
from delvebook.ui.systems.common.adventure import AdventureDialog

_SHARES = ("Carried, but for what would slow anyone", "Left at home", "Carried, however heavy")


class SolsticeAdventure(AdventureDialog[Adventure]):
    system, participant_type = SYSTEM, Participant
    adventure_type = Adventure

    def add_pages(self) -> None:
        begun = self.adventure
        self.date = text_field("Date", text=begun.date)
        self.date.textChanged.connect(lambda date: self.revise(date=date.strip()))
        self.xp_percent = number_field("Part of the XP that is given", 0, 100, "%", begun.xp_percent)
        self.xp_percent.setToolTip("Lower it for foes who were far beneath the party")
        self.xp_percent.valueChanged.connect(lambda percent: self.revise(xp_percent=percent))
        self.coins = choice_field("The shares", _SHARES)
        self.coins.setCurrentIndex(1 if begun.bank else 2 if begun.carry_all else 0)
        self.coins.activated.connect(lambda place: self.revise(bank=place == 1, carry_all=place == 2))
        self.add_page("Choices", form(self.date, self.xp_percent, self.coins), STRETCH)

        self._about = label("Choose an Elf or Faun to say which class gets the XP.", "muted", wrap=True)
        self.xp_class = choice_field("XP goes to")
        self.xp_class.activated.connect(self._choose)
        self.stands_in = tick_box("Leads, if the Primary does not", self._choose)
        self._class_row = panel(row(label("XP goes to"), self.xp_class, STRETCH))
        for each in (self._about, self._class_row, self.stands_in):
            self.who_went.addWidget(each)
        self.party.tree.currentItemChanged.connect(self._show_choices)
        self._show_choices()

    def settle(self, adventure: Adventure) -> Settlement:
        return settlement(adventure, self.workspace.records, self.workspace.book)

    def _show_choices(self) -> None:
        character = self.everyone.get(self.party.current_id)
        hero = Hero.of(character) if character else None
        self._class_row.setVisible(hero is not None and len(hero.classes) > 1)
        self.stands_in.setVisible(hero is not None and hero.role != "Primary")
        if character and hero:
            participant = cast(Participant, self.party.participant(character.id))
            usual = Profile(hero, self.workspace.book).usual_career
            self._about.setText(f"{character.name}: {hero.race_and_class}")
            self.xp_class.clear()
            self.xp_class.addItems(hero.classes)
            self.xp_class.setCurrentText(participant.xp_class or (usual.name if usual else ""))
            show_value(self.stands_in, participant.stands_in)

    def _choose(self) -> None:
        self.party.choose(
            self.party.current_id, xp_class=self.xp_class.currentText(), stands_in=self.stands_in.isChecked()
        )
