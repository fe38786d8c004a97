"""What a Searchers character wears, wields and carries."""

from collections.abc import Callable

from delvebook.characters.character import Character
from delvebook.characters.magic import MagicItem
from delvebook.systems.searchers import gear, numbers
from delvebook.systems.searchers.gear import Guard, Thing
from delvebook.systems.searchers.hero import COIN, Searcher
from delvebook.systems.searchers.tables import Armour, Item, Weapon
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, column, label, panel, row
from delvebook.ui.systems.common.gear_parts import NO_GEAR, ask_own_item, ways_to_add
from delvebook.ui.systems.common.giving import give
from delvebook.ui.systems.common.shop import Shop
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.common.totals import Totals

_SHELVES = {"Weapons": (Weapon,), "Armour": (Armour, Guard), "Gear": (Item,)}


class GearTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.totals, self.message_label = Totals(("Gold", "AC", "Move")), MessageLabel()
        self.owned = RowList[Thing]("Belongings", ("Item", "Where", "Notes"), NO_GEAR)
        self.shop = Shop[Thing](("Item", "Notes"))
        unpriced = label("The rules set no prices: enter what is paid in the ledger.", "muted", wrap=True)
        add = self.shop.wares.button_for("Add", self._add, default=True)
        shop = panel(column((self.shop, 1), row((unpriced, 1), add)))
        lay_out(
            self,
            self.totals,
            ways_to_add(self, shop, self._ask_own, lambda hero, loot: gear.acquire(hero, loot)),
            (shop, 6),
            (self.owned, 4),
            row(
                self.owned.button_for("Take in hand", self._wield, self._can_wield),
                self.owned.button_for(
                    "Use one", self._use, lambda thing: isinstance(thing, Item | MagicItem)
                ),
                self.owned.button_for("Give…", self._give),
                self.owned.button_for("Drop", self._drop),
                STRETCH,
            ),
            self.message_label,
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        book = self.workspace.book
        ac, move = numbers.armour_class(hero, book), numbers.move(hero, book)
        gold = (f"{hero.coin:,} {COIN}", "The sum of the ledger")
        slung = "The weapon in hand needs both hands, so the shield is slung." * (
            hero.shield and not hero.shield_up
        )
        self.totals.show_totals((gold, (str(ac.total), str(ac)), (f'{move.total}"', str(move))), slung)
        self.message_label.say("")
        self.owned.show_lines(
            Line(
                thing,
                (
                    gear.labelled(thing),
                    gear.state_of(hero, thing).capitalize() or "Carried",
                    gear.in_brief(thing, hero.race),
                ),
            )
            for thing in gear.belongings(hero)
        )
        things = self.workspace.book.derived(gear.catalogue)
        lines = [Line(thing, (gear.labelled(thing), gear.in_brief(thing, hero.race))) for thing in things]
        self.shop.show_shelves(
            {
                title: [line for line in lines if type(line.value) in kinds]
                for title, kinds in _SHELVES.items()
            }
        )

    def _change(self, name: str, changed: Callable[[Searcher], Searcher]) -> bool:
        return self.editor.change(name, changed, self.message_label)

    def _can_wield(self, thing: Thing) -> bool:
        return isinstance(thing, Weapon) and not thing.missile and thing != self.editor.hero.in_hand

    def _wield(self, thing: Thing) -> None:
        if isinstance(weapon := thing, Weapon):
            self._change(f"Take {gear.name_of(thing)} in hand", lambda hero: gear.take_in_hand(hero, weapon))

    def _add(self, thing: Thing) -> None:
        self._change(f"Add {gear.name_of(thing)}", lambda hero: gear.acquire(hero, thing))

    def _ask_own(self) -> None:
        count = number_field("How many", 1, 999)
        ask_own_item(self, lambda hero, name: gear.acquire(hero, Item(name, count.value())), count)

    def _use(self, thing: Thing) -> None:
        self._change(f"Use {gear.name_of(thing)}", lambda hero: gear.use_one(hero, thing))

    def _drop(self, thing: Thing) -> None:
        self._change(f"Drop {gear.name_of(thing)}", lambda hero: gear.drop(hero, thing))

    def _give(self, thing: Thing) -> None:
        one = gear.one_of(thing)
        give(
            self.editor,
            gear.name_of(thing),
            lambda giver, taker, _: (gear.drop(giver, thing), gear.acquire(taker, one)),
        )
