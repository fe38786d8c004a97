"""Choosing a magic item from the tables, or naming one of the referee's own."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.characters.magic import MagicItem
from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.trove import MAGIC_TYPES
from delvebook.stocking.treasure.magic import HOLY_SWORD, MagicRoller, item_rows
from delvebook.ui.kit import real_dice
from delvebook.ui.kit.fields import choice_field, limit_field, number_field, text_field, tick_box
from delvebook.ui.kit.form import FormDialog, form

_OWN = "One of my own"


class LootDialog(FormDialog):
    def __init__(self, parent: QWidget, book: Rulebook) -> None:
        super().__init__(parent, "Add a magic item")
        self._book, self._found = book, list[MagicItem]()
        self.kind = choice_field("Kind", [*MAGIC_TYPES.values(), HOLY_SWORD, _OWN])
        self.item = choice_field("Item")
        self.name = text_field("Name", "Horn of the Drowned King")
        self.xp = number_field("Worth", 0, 9_999_999, " XP", 1_500)
        self.found_at = limit_field("Found at depth", limits.DEPTH)
        self.apparent = text_field("It seems to be", "Left empty, a look is chosen for it")
        self.identified = tick_box("The players know what it is")
        self._form = form(
            self.kind, self.item, self.name, self.xp, self.found_at, self.apparent, self.identified
        )
        self.kind.currentIndexChanged.connect(self._show_kind)
        self._show_kind()

    def choose(self) -> list[MagicItem]:
        self.ask("Add", self._make, self._form, others=(real_dice.own_dice_box(),))
        return self._found

    @property
    def _type(self) -> str:
        return next((key for key, name in MAGIC_TYPES.items() if name == self.kind.currentText()), "")

    def _show_kind(self) -> None:
        own = self.kind.currentText() == _OWN
        self.item.clear()
        rows = item_rows(self._type, self._book) if self._type else []
        self.item.addItems([row.name for row in rows])
        plain = (
            at for at, row in enumerate(rows) if row.name.lower().startswith(self._type) and not row.cursed
        )
        self.item.setCurrentIndex(next(plain, 0))
        self._form.setRowVisible(self.item, bool(self._type))
        self._form.setRowVisible(self.found_at, self._type in ("wand", "staff", "sword"))
        for field in (self.name, self.xp):
            self._form.setRowVisible(field, own)

    def _make(self) -> bool:
        found = real_dice.roll(self, self._roll)
        apparent, identified = self.apparent.text().strip(), self.identified.isChecked()
        self._found = [
            replace(each, apparent=apparent or each.apparent, identified=identified) for each in found
        ]
        return True

    def _roll(self, roller: Roller) -> list[MagicItem]:
        magic = MagicRoller(self.found_at.value(), self._book, roller)
        if self.kind.currentText() == HOLY_SWORD:
            return list(magic.holy_sword().items)
        if self._type and self.item.count():
            chosen = item_rows(self._type, self._book)[self.item.currentIndex()]
            return list(magic.find(self._type, chosen).items)
        if not (name := self.name.text().strip()):
            raise Refusal("Give the item a name.")
        return [MagicItem(name=name, apparent="a curious thing", xp=self.xp.value())]
