"""An item of one's own, plain or magic."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.characters.magic import MagicItem, parse_banes, parse_users
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice.delving import FULL_BAG
from delvebook.systems.solstice.hero import Item
from delvebook.systems.solstice.wares import Gear, Ware, bundle_of, catalogue, use_of
from delvebook.ui.kit.fields import DecimalField, choice_field, number_field, text_field, tick_box
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import STRETCH, button, panel, row

_OWN_KINDS: dict[str, Ware] = {
    "Something else": Gear(name="Something", weight=1),
    "A gem": Gear(name="Gem", use="gem"),
    "A jewel": Gear(name="Jewel", weight=1, use="jewel"),
}
_BONUSES = {
    "bonus": "Plus of the weapon or armour",
    "ac_bonus": "Other bonus to AC",
    "save_bonus": "Other bonus to saves",
    "hit_bonus": "Other bonus to hit",
    "damage_bonus": "Other bonus to damage",
}
_STAND_INS = {
    "fc": ("Fights at FC", 36),
    "move": ("Moves at", 99),
    "holds_coins": (f"Coins held, as {FULL_BAG}", 999_999),
}


class ItemDialog(FormDialog):
    def __init__(self, parent: QWidget, book: Rulebook, item: Item | None) -> None:
        super().__init__(parent, f"Edit {item.name}" if item else "Add an item")
        self._item = item or Item(ware=_OWN_KINDS["Something else"])
        self._kinds = {**_OWN_KINDS, **catalogue(book), **({item.ware.name: item.ware} if item else {})}
        self.name = text_field(
            "Name", "As the players know it", (item.label or item.ware.name) if item else ""
        )
        self.kind = choice_field("It works as", list(self._kinds), item.ware.name if item else "")
        self.count = number_field("How many", 1, max(99_999, self._item.count), value=self._item.count)
        self.weight = DecimalField()
        self.weight.setAccessibleName("Weight")
        self.weight.setRange(0, 99_999)
        self.value = number_field("Value", 0, 99_999_999)
        self.kind.currentIndexChanged.connect(self._show_ware)
        self._show_ware()
        self._build_magic(self._item.magic or MagicItem(name="", identified=True))
        self._reveal = button("Referee: show what it really is", self._show_magic)
        self.is_magic = tick_box("It is magic", self._show_magic, ticked=self._item.magic is not None)

    def _build_magic(self, magic: MagicItem) -> None:
        self.true_name = text_field("True name", "Sword +1", magic.name)
        self.notes = text_field("What it does", text=magic.effect)
        banes = ", ".join(f"{bane.foe} +{bane.plus}" for bane in magic.banes)
        self.foes = text_field("Special foes", "trolls +3", banes)
        self.users = text_field("Only for", "Cleric, Magic User", ", ".join(magic.users))
        self.identified = tick_box("Identified", ticked=magic.identified)
        self.consumable = tick_box("Used up by use", ticked=magic.consumable)
        self.charges = number_field(
            "Charges", -1, 99_999, value=-1 if magic.charges is None else magic.charges
        )
        self.charges.setSpecialValueText("None")
        self.xp_due = number_field("XP still to be earned", 0, 9_999_999, value=magic.xp)
        self.bonuses = {
            key: number_field(name, -9, 9, value=getattr(magic, key)) for key, name in _BONUSES.items()
        }
        self.bonuses["damage_dice"] = number_field("Dice of damage", 1, 9, value=magic.damage_dice)
        stand_ins = {
            key: number_field(name, 0, most, value=getattr(magic, key))
            for key, (name, most) in _STAND_INS.items()
        }
        for power in stand_ins.values():
            power.setSpecialValueText("No")
        texts, ticks = (self.true_name, self.notes, self.foes, self.users), (self.identified, self.consumable)
        left = form(*texts, self.charges, self.xp_due, stand_ins["holds_coins"], *ticks)
        right = form(*self.bonuses.values(), stand_ins["fc"], stand_ins["move"])
        stand_ins["holds_coins"].setToolTip(
            f"As in a Bag of Holding, they weigh no more than {FULL_BAG} would"
        )
        self.bonuses |= stand_ins
        self.notes.setMinimumWidth(260)
        self._magic = panel(row((left, 1), right, gap=20))

    def ask_for(self, keep: Callable[[Item], bool], refusal_bar: QWidget) -> None:
        plain = form(self.name, self.kind, self.count, self.weight, self.value, self.is_magic)
        secret = bool(self._item.magic and not self._item.magic.identified)
        self._magic.setHidden(secret or not self.is_magic.isChecked())
        self._reveal.setHidden(not secret)
        content = (plain, row(self._reveal, STRETCH), self._magic)
        self.ask("Keep", lambda: keep(self._typed()), *content, refusal_bar)

    def _show_ware(self) -> None:
        ware = self._kinds[self.kind.currentText()]
        each = "each" if bundle_of(ware) == 1 else f"for {bundle_of(ware)}"
        self.weight.setSuffix(f" lb {each}")
        self.value.setSuffix(f" gp {each}")
        self.weight.setValue(ware.weight)
        self.weight.setEnabled(use_of(ware) != "gem")
        self.value.setValue(ware.cost)

    def _show_magic(self) -> None:
        self._magic.setVisible(self.is_magic.isChecked())
        if self._reveal.hasFocus():
            self.true_name.setFocus()
        self._reveal.hide()
        self.adjustSize()

    def _typed(self) -> Item:
        ware, name = self._kinds[self.kind.currentText()], self.name.text().strip()
        if self.kind.currentText() in _OWN_KINDS:
            if not name:
                raise Refusal("Give the item a name.")
            ware = replace(ware, name=name)
        magic = None
        if self.is_magic.isChecked():
            try:
                banes, users = parse_banes(self.foes.text()), parse_users(self.users.text())
            except ValueError as error:
                raise Refusal(str(error)) from error
            magic = replace(
                self._item.magic or MagicItem(name=""),
                name=self.true_name.text().strip() or name or ware.name,
                identified=self.identified.isChecked(),
                effect=self.notes.text().strip(),
                banes=banes,
                users=users,
                charges=None if self.charges.value() < 0 else self.charges.value(),
                consumable=self.consumable.isChecked(),
                xp=self.xp_due.value(),
                **{key: field.value() for key, field in self.bonuses.items()},
            )
        ware = replace(ware, weight=self.weight.value(), cost=self.value.value())
        return replace(
            self._item,
            ware=ware,
            count=self.count.value(),
            label="" if name == ware.name else name,
            magic=magic,
        )
