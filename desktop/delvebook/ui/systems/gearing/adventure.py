"""The after-adventure screen for Gearing's rules, with every source of XP."""

from PySide6.QtWidgets import QWidget

from delvebook.dice import fresh_seed
from delvebook.errors import Refusal
from delvebook.systems.character import Character
from delvebook.systems.common.ledger import AMOUNT
from delvebook.systems.common.rows import without
from delvebook.systems.common.settlement import Settlement
from delvebook.systems.gearing.delve import Delve, Funeral, Member, settle
from delvebook.systems.gearing.experience import xp_unmourned
from delvebook.systems.gearing.hero import COIN
from delvebook.systems.gearing.plugin import RULES
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import STRETCH, Remark, button, label, row
from delvebook.ui.systems.common.adventure import AdventureDialog
from delvebook.ui.systems.common.fields import choice_field, number_field, tick_box
from delvebook.ui.systems.common.party import DIED
from delvebook.ui.systems.common.row_list import Line, RowList
from delvebook.ui.systems.gearing.explored_rooms import ExploredRooms
from delvebook.ui.workspace import Workspace

DIED_WELL, KEPT_OATH = "Died well", "Kept oath"
_MOST_PLACES = 9_999


class GearingAdventure(AdventureDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        marks = {
            KEPT_OATH: lambda character: bool(RULES.hero(character).oath.strip()),
            DIED: lambda _: True,
            DIED_WELL: lambda character: not RULES.hero(character).hireling,
        }
        super().__init__(workspace, parent, RULES, marks)
        self._seed, self._funerals = fresh_seed(), tuple[Funeral, ...]()
        self.explored = ExploredRooms(workspace.records)
        self.other_rooms = number_field("New rooms", 0, _MOST_PLACES)
        self.hexes = number_field("New hexes", 0, _MOST_PLACES)
        for signal in (self.explored.changed, self.other_rooms.valueChanged, self.hexes.valueChanged):
            signal.connect(self.revised)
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
        self._no_funeral = Remark("warning")
        buttons = row(
            button("Hold a funeral…", self._ask_funeral, "plus"),
            self.funerals.button_for("Call it off", self._call_off),
            STRETCH,
        )
        self.add_page("Funerals", self.funerals, self._no_funeral, buttons)
        self.hirelings_share = tick_box(
            "Hirelings take half a share of the silver, as of its XP", self.revised, ticked=True
        )
        self.roll_levels = tick_box("Roll hit points for new levels now", self.revised, ticked=True)
        self.roll_replacements = tick_box(
            "Roll a replacement for each good death now", self.revised, ticked=True
        )
        later = label(
            "What is not rolled now can be done on the sheet, with your own dice.", "muted", wrap=True
        )
        self.add_page(
            "Choices", self.hirelings_share, self.roll_levels, self.roll_replacements, later, STRETCH
        )

    def _members(self) -> tuple[Member, ...]:
        return tuple(
            [
                Member(each, DIED in marks, DIED_WELL in marks, KEPT_OATH in marks)
                for each, marks in self.party.went
            ]
        )

    def survivors(self) -> list[Character]:
        return [member.character for member in self._members() if member.survived]

    def settle(self) -> Settlement:
        return self._settled(self._funerals)

    def _settled(self, funerals: tuple[Funeral, ...]) -> Settlement:
        delve = Delve(
            name=self.name.text().strip(),
            party=self._members(),
            haul=self.haul,
            room_ids=tuple(sorted(self.explored.ticked)),
            other_rooms=self.other_rooms.value(),
            hexes=self.hexes.value(),
            funerals=funerals,
            hirelings_share_coin=self.hirelings_share.isChecked(),
            roll_levels=self.roll_levels.isChecked(),
            roll_replacements=self.roll_replacements.isChecked(),
            seed=self._seed,
        )
        return settle(delve, self.workspace.records, self.workspace.book)

    def _show_funerals(self, funerals: tuple[Funeral, ...]) -> None:
        self._funerals, names = funerals, {each.id: each.name for each in self.everyone}
        self.funerals.show_lines(
            Line(place, (names[each.mourner_id], names[each.dead_id], f"{each.silver:,} {COIN}"))
            for place, each in enumerate(funerals)
        )
        self.revised()

    def _call_off(self, place: int) -> None:
        self._show_funerals(without(self._funerals, place))

    def _ask_funeral(self) -> None:
        fallen = [member.character for member in self._members() if not member.survived]
        fallen += [each for each in reversed(self.everyone) if each.dead]
        left = {each.id: xp_unmourned(RULES.hero(each)) for each in fallen}
        for funeral in self._funerals:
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
            self._settled((*self._funerals, funeral))
            self._show_funerals((*self._funerals, funeral))
            return True

        FormDialog(self, "A funeral").ask("Add", confirm, form(whose, mourner, silver))
