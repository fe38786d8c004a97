"""Placing a magic item by hand, and editing one."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from delvebook.characters.magic import MagicItem, SwordMind
from delvebook.core.errors import Refusal
from delvebook.core.limits import MOST_COINS
from delvebook.dungeon.trove import MAGIC_TYPES, Find
from delvebook.stocking.treasure.magic import HOLY_SWORD, MagicRoller, item_rows
from delvebook.stocking.treasure.magic_tables import MagicRow
from delvebook.stocking.treasure.swords import ALIGNMENTS
from delvebook.ui.kit.fields import GrowingText, choice_field, number_field, text_field, tick_box
from delvebook.ui.kit.form import ask_form, ask_value, form
from delvebook.ui.kit.widgets import STRETCH, label, row
from delvebook.ui.stocking.open_level import OpenLevel

_ROLL_IT, _ARTIFACT = "Roll for it", "Artifact, or an item of your own"


def choose_magic(open_level: OpenLevel) -> Callable[[MagicRoller], Find] | None:
    """How to make the item that the referee wants."""
    types = choice_field("Type", [_ROLL_IT, *MAGIC_TYPES.values(), HOLY_SWORD, _ARTIFACT])
    names, effect = choice_field("Item", []), label("", "muted", wrap=True)
    by_title = {title: magic_type for magic_type, title in MAGIC_TYPES.items()}

    def rows() -> list[MagicRow]:
        magic_type = by_title.get(types.currentText())
        return item_rows(magic_type, open_level.workspace.book) if magic_type else []

    def chosen() -> MagicRow | None:
        return rows()[names.currentIndex() - 1] if names.currentIndex() > 0 else None

    def list_names() -> None:
        names.clear()
        names.addItems([_ROLL_IT, *(each.name for each in rows())] if rows() else [])
        names.setEnabled(bool(rows()))
        names.setPlaceholderText("" if rows() else "Follows from the type")
        names.setCurrentIndex(0)

    types.currentIndexChanged.connect(list_names)
    names.currentIndexChanged.connect(lambda: effect.setText(item.effect if (item := chosen()) else ""))
    effect.setMinimumHeight(2 * effect.fontMetrics().lineSpacing())
    list_names()
    if not ask_form(open_level.parent, "Add magic", "Add it", form(types, names, effect)):
        return None
    title, item = types.currentText(), chosen()
    if title == HOLY_SWORD:
        return MagicRoller.holy_sword
    if title == _ARTIFACT:
        blank = MagicItem(name="", apparent="a strange relic", effect="Aligned to Law. ")
        own = edit_item(open_level, blank)
        return (lambda _: Find("misc", (own,))) if own else None
    return lambda magic: magic.find(by_title.get(title, ""), item)


class _MindForm:
    def __init__(self, mind: SwordMind) -> None:
        self._mind = mind
        self._side = choice_field("Alignment", ALIGNMENTS, mind.alignment)
        self._int = number_field("Intelligence", 1, 100, value=mind.intelligence)
        self._ego = number_field("Ego", 0, 100, value=mind.ego or 0)
        self._ego.setSpecialValueText("none")
        self._powers = text_field("Powers", text="; ".join(mind.powers))
        self._talk = text_field("Communication", text=mind.communication)
        self._tongues = text_field("Languages", text="; ".join(mind.languages))
        self._purpose = text_field("Purpose", text=mind.purpose)
        self.rows: list[tuple[str, QWidget | QLayout]] = [
            ("Alignment", row((self._side, 1), label("INT"), self._int, label("Ego"), self._ego)),
            ("Powers", self._powers),
            ("Talks by", row(self._talk, label("in"), self._tongues)),
            ("Purpose", self._purpose),
        ]

    def mind(self) -> SwordMind:
        return replace(
            self._mind,
            alignment=self._side.currentText(),
            intelligence=self._int.value(),
            ego=self._ego.value() or None,
            powers=_split(self._powers.text()),
            communication=self._talk.text().strip(),
            languages=_split(self._tongues.text()),
            purpose=self._purpose.text().strip(),
        )


def edit_item(open_level: OpenLevel, item: MagicItem) -> MagicItem | None:
    name, apparent = text_field("Name", text=item.name), text_field("Looks like", text=item.apparent)
    effect = GrowingText("Effect", text=item.effect)
    spells = text_field("Spells", "With semicolons between", "; ".join(item.spells))
    numbers = {
        "bonus": number_field("Plus", -9, 9, value=item.bonus),
        "ac_bonus": number_field("To AC", -9, 9, value=item.ac_bonus),
        "save_bonus": number_field("To saves", -9, 9, value=item.save_bonus),
        "weight_lb": number_field("Weight", 0, 100_000, " lb", item.weight_lb),
        "xp": number_field("XP", 0, MOST_COINS, " XP", item.xp),
    }
    charges = number_field("Charges", -1, 100_000, value=-1 if item.charges is None else item.charges)
    charges.setSpecialValueText("none")
    cursed, mind = tick_box("Cursed", ticked=item.cursed), item.mind and _MindForm(item.mind)
    plus, to_ac, to_saves, weight, xp = numbers.values()
    fields = form(
        name,
        apparent,
        effect,
        spells,
        ("Plus", row(plus, label("To AC"), to_ac, label("To saves"), to_saves, cursed, STRETCH)),
        ("Charges", row(charges, label("Weight"), weight, label("Worth"), xp, STRETCH)),
        *(mind.rows if mind else ()),
    )

    def take() -> MagicItem:
        if not name.text().strip() or not apparent.text().strip():
            raise Refusal("It needs a name, and a look that players are told until it is identified.")
        return replace(
            item,
            name=name.text().strip(),
            apparent=apparent.text().strip(),
            effect=effect.toPlainText().strip(),
            spells=_split(spells.text()),
            charges=None if charges.value() < 0 else charges.value(),
            cursed=cursed.isChecked(),
            mind=mind.mind() if mind else None,
            **{field: box.value() for field, box in numbers.items()},
        )

    return ask_value(open_level.parent, "The magic item", "Keep", fields, width=560, take=take)


def _split(text: str) -> tuple[str, ...]:
    return tuple([part.strip() for part in text.split(";") if part.strip()])
