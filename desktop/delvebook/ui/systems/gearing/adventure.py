"""The after-adventure screen for Gearing's rules, with every source of XP."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.characters.hero import AMOUNT
from delvebook.characters.settlement import Settlement
from delvebook.core.errors import Refusal
from delvebook.core.sequences import without
from delvebook.systems.gearing.delve import Delve, Funeral, Member, all_heroes, settle
from delvebook.systems.gearing.experience import xp_unmourned
from delvebook.systems.gearing.hero import COIN
from delvebook.systems.gearing.plugin import RULES
from delvebook.ui.kit.fields import choice_field, number_field, tick_box
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.real_dice import own_dice
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, label, row
from delvebook.ui.systems.common.adventure import AdventureDialog
from delvebook.ui.systems.common.party import DIED, Mark
from delvebook.ui.systems.gearing.explored_rooms import ExploredRooms

_MOST_PLACES = 9_999
_CHOICES = {
    "hirelings_share_coin": "Hirelings take half a share of the silver, as of its XP",
    "roll_levels": "Roll hit points for new levels now",
    "roll_replacements": "Roll a replacement for each good death now",
}


class GearingAdventure(AdventureDialog[Delve]):
    system, participant_type = RULES.id, Member
    adventure_type = Delve
    marks = (
        Mark("Kept oath", "kept_oath", lambda character: bool(RULES.hero(character).oath.strip())),
        DIED,
        Mark("Died well", "died_well", lambda character: not RULES.hero(character).hireling),
    )

    def add_pages(self) -> None:
        begun = self.adventure
        self.explored = ExploredRooms(self.workspace.records, begun.room_ids)
        self.explored.changed.connect(lambda: self.revise(room_ids=tuple(sorted(self.explored.ticked))))
        self.other_rooms = number_field("New rooms", 0, _MOST_PLACES, value=begun.other_rooms)
        self.other_rooms.valueChanged.connect(lambda rooms: self.revise(other_rooms=rooms))
        self.hexes = number_field("New hexes", 0, _MOST_PLACES, value=begun.hexes)
        self.hexes.valueChanged.connect(lambda hexes: self.revise(hexes=hexes))
        rooms = "New rooms elsewhere" if self.explored.level.count() else "New rooms"
        counts = row(label(rooms), self.other_rooms, label("New hexes"), self.hexes, STRETCH)
        rule = label(
            "The first new room is worth 10 XP to each character, the second 20, and so on.",
            "muted",
            wrap=True,
        )
        self.add_page("Explored", (self.explored, 99), counts, rule, STRETCH)
        self.funerals = RowList[int](
            "Funerals",
            ("Mourner", "For", "Spent"),
            "A mourner gains 1 XP of the dead for each silver piece spent.",
            wide=1,
        )
        self._no_funeral = MessageLabel("warning")
        buttons = row(
            button("Hold a funeral…", self._ask_funeral, "plus"),
            self.funerals.button_for("Call it off", self._call_off),
            STRETCH,
        )
        self.add_page("Funerals", self.funerals, self._no_funeral, buttons)
        known = self.everyone.keys()
        funerals = [each for each in begun.funerals if {each.dead_id, each.mourner_id} <= known]
        self.adventure = replace(begun, funerals=tuple(funerals))
        if own_dice():
            self.adventure = replace(self.adventure, roll_levels=False, roll_replacements=False)
        self._show_funerals()
        later = label(
            "What is not rolled now can be done on the sheet, with your own dice.", "muted", wrap=True
        )
        self.add_page("Choices", *map(self._choice, _CHOICES), later, STRETCH)

    def settle(self, adventure: Delve) -> Settlement:
        return settle(adventure, self.workspace.records, self.workspace.book)

    def _choice(self, field: str) -> QWidget:
        def turn() -> None:
            self.revise(**{field: not getattr(self.adventure, field)})

        return tick_box(_CHOICES[field], turn, ticked=getattr(self.adventure, field))

    def _show_funerals(self) -> None:
        who = self.everyone
        self.funerals.show_lines(
            Line(place, (who[each.mourner_id].name, who[each.dead_id].name, f"{each.silver:,} {COIN}"))
            for place, each in enumerate(self.adventure.funerals)
        )

    def _call_off(self, place: int) -> None:
        self.revise(funerals=without(self.adventure.funerals, place))
        self._show_funerals()

    def _ask_funeral(self) -> None:
        self.revise()
        fallen = [self.everyone[member.id] for member in self.adventure.party if not member.survived]
        fallen += [each for each in reversed(self.everyone.values()) if each.dead]
        heroes = all_heroes(self.workspace.records)
        left = {each.id: xp_unmourned(each.id, heroes) for each in fallen}
        for funeral in self.adventure.funerals:
            left[funeral.dead_id] = left.get(funeral.dead_id, 0) - funeral.silver
        dead, mourners = [each for each in fallen if left[each.id] > 0], self.survivors()
        self._no_funeral.say(
            ""
            if dead and mourners
            else "It takes someone who came back, and someone dead with XP left to buy."
        )
        if not (dead and mourners):
            return
        whose = choice_field("For", [f"{each.name} ({left[each.id]:,} XP left)" for each in dead])
        mourner = choice_field("Mourner", [each.name for each in mourners])
        silver = number_field("Spent", 0, AMOUNT.high, f" {COIN}")

        def confirm() -> bool:
            if not silver.value():
                raise Refusal("Give the silver that is spent.")
            funeral = Funeral(
                dead[whose.currentIndex()].id, mourners[mourner.currentIndex()].id, silver.value()
            )
            funerals = (*self.adventure.funerals, funeral)
            self.settle(replace(self.adventure, funerals=funerals))
            self.revise(funerals=funerals)
            self._show_funerals()
            return True

        FormDialog(self, "A funeral").ask("Add", confirm, form(whose, mourner, silver))
