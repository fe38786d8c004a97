"""The shop, the list of belongings and the running totals, which the wizard and the living sheet share."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from delvebook.systems.solstice import combat, delving, legality
from delvebook.systems.solstice.cautions import cautions
from delvebook.systems.solstice.gear import new_item
from delvebook.systems.solstice.hero import Item, Place
from delvebook.systems.solstice.pages import blocks, gear_blocks
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import Armour, Ware, Weapon, catalogue, pack_contents, traits, use_of
from delvebook.ui.kit.fields import choice_field
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import column, label, row
from delvebook.ui.systems.common.shop import Shop
from delvebook.ui.systems.common.totals import Totals

_HANDS = {"1h": "1 hand", "H": "1 or 2 hands", "2h": "2 hands"}


class HeroTotals(Totals):
    def __init__(self) -> None:
        super().__init__(("Gold", "AC", "Load", "Move"))

    def show_hero(self, who: Profile) -> None:
        hero, load, slower = who.hero, delving.load(who), delving.coins_to_slow(who)
        ac, move = combat.armour_class(who), blocks.move(who)
        totals = (
            (
                f"{hero.gp:,} gp",
                f"{hero.sp:,} sp carried; {hero.home_gp:,} gp and {hero.home_sp:,} sp at home",
            ),
            (str(ac.total), str(ac)),
            (f"{load.total:,} lb", f"{load}\nMaximum {delving.max_load(who)}"),
            (move.value, move.working + (f"\nSlower with {slower:,} more coins" if slower else "")),
        )
        self.show_totals(totals, " ".join(cautions(who)))


class Outfitter(QWidget):
    def __init__(self, buy: Callable[[Ware], object]) -> None:
        super().__init__()
        self._who: Profile | None = None
        self.shop = Shop[Ware](("Item", "gp", "lb", "Notes"))
        self.about = label(role="muted", wrap=True)
        self.about.setMinimumHeight(self.about.fontMetrics().lineSpacing() * 3)
        self.shop.wares.itemSelectionChanged.connect(self._describe)
        self.buy = self.shop.wares.button_for("Buy", buy, default=True)
        self.setLayout(column((self.shop, 1), row((self.about, 1), self.buy)))

    def show_wares(self, who: Profile, gold: int) -> None:
        self._who = who
        shelves: dict[str, list[Line[Ware]]] = {"Weapons": [], "Armour": [], "Gear": []}
        for ware in sorted(catalogue(who.book).values(), key=lambda ware: bool(_fault(who, ware))):
            arms = isinstance(ware, Weapon) or use_of(ware) == "ammunition"
            shelf = "Weapons" if arms else "Armour" if isinstance(ware, Armour) else "Gear"
            cells = (
                new_item(ware).counted_name,
                f"{ware.cost:,}",
                gear_blocks.pounds(ware.weight),
                _in_brief(ware),
            )
            shelves[shelf].append(Line(ware, cells, ware.cost > gold or bool(_fault(who, ware))))
        self.shop.show_shelves(shelves)
        self._describe()

    def _describe(self) -> None:
        ware, who = self.shop.wares.current, self._who
        if ware is None or who is None:
            self.about.setText("Double-click to buy. What is grey is too dear, or cannot be used.")
        else:
            self.about.setText(_fault(who, ware) or _in_full(who, ware))


def _fault(who: Profile, ware: Ware) -> str:
    item = new_item(ware)
    return legality.place_fault(who, item, legality.places_for(item)[0])


def _in_brief(ware: Ware) -> str:
    if isinstance(ware, Weapon):
        return f"{ware.range} ft" if ware.range else _HANDS[ware.hands]
    if isinstance(ware, Armour):
        return "AC -1" if ware.piece == "shield" else f"AC {ware.ac}"
    return ""


def _in_full(who: Profile, ware: Ware) -> str:
    if isinstance(ware, Weapon):
        parts = [_HANDS[ware.hands], *traits(ware), "may be the off-hand weapon" * ware.off_hand]
        parts += [
            f"thrown {ware.thrown} ft" * bool(ware.thrown),
            f"needs {ware.ammunition}" * bool(ware.range),
        ]
        parts.append(f"{ware.damage:+} damage" * bool(ware.damage))
        return f"{ware.name}: {', '.join(filter(None, parts))}."
    if isinstance(ware, Armour):
        return {
            "suit": "A full suit, with helmet, greaves and bracers.",
            "cuirass": "Without an Armor Kit it is one worse than the suit.",
            "kit": "Helmet, greaves and bracers.",
            "shield": "Takes a hand, and makes AC one better.",
        }[ware.piece]
    if ware.use == "pack":
        return f"Holds: {', '.join(each.name for each in pack_contents(who.book)).lower()}."
    return ""


class Belongings:
    """A list and the row of controls that acts on it, for their owner to place."""

    def __init__(self, put: Callable[[int, Place], object], empty: str) -> None:
        self._items: dict[int, Item] = {}
        self.items = RowList[int]("Belongings", ("Item", "Where", "lb"), empty, wide=0)
        self.place = choice_field("Where it is", [])
        self.place.setMinimumContentsLength(9)
        self.place.setPlaceholderText("Where")
        self.place.activated.connect(lambda: put(self.chosen().id, self.place.currentData()))
        self.items.itemSelectionChanged.connect(self._show_places)
        self.buttons = row(self.place, gap=4)

    def chosen(self) -> Item:
        return self._items[self.items.current or 0]

    def add_button(
        self, text: str, act: Callable[[Item], object], applies: Callable[[Item], object] = bool
    ) -> None:
        self.buttons.addWidget(
            self.items.button_for(
                text, lambda key: act(self._items[key]), lambda key: bool(applies(self._items[key]))
            )
        )

    def show_items(self, items: tuple[Item, ...]) -> None:
        self._items = {item.id: item for item in items}
        self.items.show_lines(
            Line(
                item.id,
                (_named(item), item.place.capitalize(), gear_blocks.pounds(item.weight)),
                item.place == "at home",
            )
            for item in items
        )
        self._show_places()

    def _show_places(self) -> None:
        item = self._items.get(self.items.current or 0)
        with QSignalBlocker(self.place):
            self.place.clear()
            for place in legality.places_for(item) if item else ():
                self.place.addItem(place.capitalize(), place)
            self.place.setCurrentIndex(self.place.findData(item.place) if item else -1)
        self.place.setEnabled(item is not None)


def _named(item: Item) -> str:
    if item.magic and not item.magic.identified:
        return f"{item.counted_name} (unidentified)"
    charges = item.magic.charges if item.magic else None
    return item.counted_name + ("" if charges is None else f" ({charges} left)")
