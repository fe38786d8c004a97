"""The list of what was slain and taken."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from delvebook.characters.haul import Haul, Loot, Slain, Treasure
from delvebook.characters.hero import AMOUNT
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.sequences import swapped, without
from delvebook.core.wording import counted, folded
from delvebook.dungeon.dungeon import level_label
from delvebook.dungeon.monster import Monster
from delvebook.play import haul as rooms
from delvebook.play.delve import place_of
from delvebook.play.haul import Offer
from delvebook.stocking.monsters.bestiary import bestiary
from delvebook.stocking.valuer import LevelValuer
from delvebook.systems.hit_dice import parse_hit_dice
from delvebook.ui.haul.loot_dialog import LootDialog
from delvebook.ui.kit.dialogs import agrees_to_lose
from delvebook.ui.kit.fields import RecordChoice, choice_field, number_field, show_value, text_field, tick_box
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, panel, row
from delvebook.ui.workspace import Workspace

_FORMS = {"coins": "Coins", "gem": "A gem", "jewel": "A jewel, or another thing of value"}


class _Place(NamedTuple):
    part: str
    """The field of the haul."""
    number: int


class HaulPanel(QWidget):
    changed = Signal(object)
    """With the new `Haul`, which the owner keeps and shows again."""

    def __init__(self, workspace: Workspace, system_id: str) -> None:
        super().__init__()
        self._workspace, self._system = workspace, system_id
        self._haul, self._takers = Haul(), dict[str, str]()
        self.message_label = MessageLabel("warning")
        empty = "Nothing yet. Pull it from the rooms that you marked cleared, or add it by hand."
        self.lines = RowList[_Place]("Haul", ("What", "Worth", "Goes to"), empty, wide=0)
        self.taker = RecordChoice("Goes to")
        self.taker.setMinimumContentsLength(10)
        self.identified = tick_box("Identified", self._revise_loot)
        self.used_up = tick_box("Used up", self._revise_loot)
        self.taker.activated.connect(self._revise_loot)
        self._loot_row = panel(row(label("Goes to"), (self.taker, 1), self.identified, self.used_up))
        self.lines.itemSelectionChanged.connect(self._show_loot)
        self.setLayout(
            column(
                row(
                    button("Cleared rooms…", self._pull, "stairs-down"),
                    button("Monsters…", self._ask_monsters, "plus"),
                    button("Treasure…", self._ask_treasure, "plus"),
                    button("Magic…", self._ask_magic, "plus"),
                    STRETCH,
                    gap=4,
                ),
                self.message_label,
                (self.lines, 1),
                self._loot_row,
                row(
                    self.lines.button_for(
                        "Edit…", self._edit, lambda place: place.part != "magic", default=True
                    ),
                    self.lines.button_for("Remove", self._remove),
                    STRETCH,
                    button("Clear the haul", self._clear),
                ),
            )
        )

    def show_haul(self, haul: Haul, takers: Mapping[str, str]) -> None:
        """`takers` names, by id, those who can be handed magic. The first has what is given to no one."""
        self._haul, self._takers = haul, dict(takers)
        lines = [
            Line(_Place("slain", number), (f"{each.name} ×{each.count:,}", f"{each.xp:,} XP", ""))
            for number, each in enumerate(haul.slain)
        ]
        lines += [
            Line(_Place("treasure", number), (each.name, each.worth, self._fate_of(each)))
            for number, each in enumerate(haul.treasure)
        ]
        lines += [
            Line(_Place("magic", number), self._loot_cells(each)) for number, each in enumerate(haul.magic)
        ]
        self.lines.show_lines(lines)
        if waiting := len(rooms.offers(self._workspace.records, haul)):
            self.message_label.say(
                f"Not counted yet: {counted(waiting, 'entry', 'entries')} under Cleared rooms."
            )
        self._show_loot()

    def _taker_of(self, loot: Loot) -> str:
        return loot.taker_id if loot.taker_id in self._takers else next(iter(self._takers), "")

    def _fate_of(self, piece: Treasure) -> str:
        return self._takers.get(piece.keeper_id, "" if piece.form == "coins" else "sold")

    def _loot_cells(self, loot: Loot) -> tuple[str, ...]:
        worth = f"{loot.xp:,} XP" if loot.item.identified or loot.used_up else "unidentified"
        return loot.known_as, worth, "used up" if loot.used_up else self._takers.get(self._taker_of(loot), "")

    def _show_loot(self) -> None:
        place = self.lines.current
        chosen = getattr(self._haul, place.part)[place.number] if place else None
        magic, piece = isinstance(chosen, Loot), isinstance(chosen, Treasure) and chosen.form != "coins"
        self._loot_row.setVisible(magic or piece)
        for box in (self.identified, self.used_up):
            box.setVisible(magic)
        if isinstance(chosen, Loot):
            self.taker.show_choices(list(self._takers.items()), self._taker_of(chosen))
            show_value(self.identified, chosen.item.identified)
            show_value(self.used_up, chosen.used_up)
            self.used_up.setEnabled(chosen.item.consumable)
        elif isinstance(chosen, Treasure):
            keepers = [(id_, f"{name}, as part of a share") for id_, name in self._takers.items()]
            self.taker.show_choices([("", "Nobody: it is sold"), *keepers], chosen.keeper_id)

    def _emit(self, haul: Haul) -> None:
        self.message_label.say("")
        self.changed.emit(rooms.at_house_rate(haul, self._workspace.book))

    def _put(self, part: str, number: int | None, value: Slain | Treasure | Loot) -> bool:
        values = getattr(self._haul, part)
        values = (*values, value) if number is None else swapped(values, number, value)
        self._emit(replace(self._haul, **{part: values}))
        return True

    def _revise_loot(self) -> None:
        if (place := self.lines.current) and place.part == "magic":
            loot = Loot(
                replace(self._haul.magic[place.number].item, identified=self.identified.isChecked()),
                taker_id=self.taker.currentData() or "",
                used_up=self.used_up.isChecked(),
            )
            self._put("magic", place.number, loot)
        elif place and place.part == "treasure":
            piece = replace(self._haul.treasure[place.number], keeper_id=self.taker.currentData())
            self._put("treasure", place.number, piece)

    def _remove(self, place: _Place) -> None:
        self._emit(
            replace(self._haul, **{place.part: without(getattr(self._haul, place.part), place.number)})
        )

    def _clear(self) -> None:
        if agrees_to_lose(
            self, "Clear the whole haul? Rooms that were pulled can be pulled again.", "Clear it"
        ):
            self._emit(Haul())

    def _edit(self, place: _Place) -> None:
        (self._ask_monsters if place.part == "slain" else self._ask_treasure)(place.number)

    def _pull(self) -> None:
        if not (offers := rooms.offers(self._workspace.records, self._haul)):
            self.message_label.say(
                "There is nothing left to pull. Mark rooms as cleared in their level first."
            )
        elif chosen := choose_offers(self, offers, self._workspace.records):
            self._emit(rooms.pulled(self._haul, chosen, self._system, self._workspace.book))

    def _ask_magic(self) -> None:
        if found := LootDialog(self, self._workspace.book).choose():
            self._emit(replace(self._haul, magic=(*self._haul.magic, *map(Loot, found))))
            self.lines.choose(_Place("magic", len(self._haul.magic) - 1))

    def _ask_monsters(self, number: int | None = None) -> None:
        old = Slain("", 1, 0) if number is None else self._haul.slain[number]
        book, dialog = self._workspace.book, FormDialog(self, "Monsters slain")
        name = choice_field("Monster", sorted(beast.name for beast in bestiary(book).values()))
        name.setEditable(True)
        name.setCurrentText(old.name)
        count = number_field("How many", 1, 99_999, value=old.count)
        hit_dice = text_field("Hit dice", "1, 4+1 or 1/2")
        xp = number_field("XP each", 0, 999_999, value=old.xp // old.count)

        def named() -> None:
            if beast := bestiary(book).get(folded(name.currentText())):
                hit_dice.setText(beast.hd)

        def reckon() -> bool:
            dialog.message_label.say("")
            if hit_dice.text().strip():
                dice = parse_hit_dice(hit_dice.text())[0]
                xp.setValue(LevelValuer(self._system, book).xp_each(Monster(name=""), dice))
            return False

        def confirm() -> bool:
            if not xp.value():
                raise Refusal("Give their hit dice, or the XP that each is worth.")
            slain = Slain(name.currentText().strip() or "Monsters", count.value(), count.value() * xp.value())
            return self._put("slain", number, slain)

        name.currentTextChanged.connect(named)
        hit_dice.textChanged.connect(lambda: dialog.attempt(reckon))
        dialog.ask("Add" if number is None else "Change", confirm, form(name, count, hit_dice, xp))

    def _ask_treasure(self, number: int | None = None) -> None:
        old = Treasure("") if number is None else self._haul.treasure[number]
        name = text_field("What", "Coins, a ruby, a silver idol", old.name)
        kind = choice_field("It is", _FORMS, old.form)
        gp = number_field("Gold, or its value", 0, AMOUNT.high, " gp", min(old.gp, AMOUNT.high))
        sp = number_field("Silver", 0, AMOUNT.high, " sp", min(old.sp, AMOUNT.high))

        def confirm() -> bool:
            if not (gp.value() or sp.value()):
                raise Refusal("Give what it is worth, in gold or silver.")
            chosen = kind.currentData()
            keeper_id = "" if chosen == "coins" else old.keeper_id
            typed = Treasure(name.text().strip() or chosen.title(), gp.value(), sp.value(), chosen, keeper_id)
            return self._put("treasure", number, typed)

        fields = form(name, kind, gp, sp)
        FormDialog(self, "Treasure brought home").ask("Add" if number is None else "Change", confirm, fields)


def choose_offers(parent: QWidget, offers: list[Offer], records: Records) -> list[Offer]:
    tree = QTreeWidget()
    tree.setAccessibleName("Cleared rooms")
    tree.setHeaderLabels(["Room", "What"])
    tree.setUniformRowHeights(True)
    levels: dict[str, QTreeWidgetItem] = {}
    items = []
    for offer in offers:
        heading = level_label(offer.level, records) if offer.level else f"{offer.level_name} (deleted)"
        if heading not in levels:
            levels[heading] = made = QTreeWidgetItem(tree, [heading])
            made.setFlags(made.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            made.setFirstColumnSpanned(True)
        item = QTreeWidgetItem(levels[heading], [place_of(offer.room), str(offer)])
        item.setCheckState(0, Qt.CheckState.Checked if offer.likely else Qt.CheckState.Unchecked)
        items.append(item)
    tree.expandAll()
    tree.setColumnWidth(0, 220)
    dialog = FormDialog(parent, "Pull from cleared rooms")
    dialog.resize(620, 460)
    hint = label("Untick what the party left behind. It will be offered again next time.", "muted", wrap=True)
    if not dialog.ask("Pull these", lambda: True, hint, (tree, 1)):
        return []
    return [
        each for each, item in zip(offers, items, strict=True) if item.checkState(0) == Qt.CheckState.Checked
    ]
