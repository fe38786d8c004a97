"""What a Searchers character wears, wields and carries."""

from collections.abc import Callable

from delvebook.systems.character import Character
from delvebook.systems.searchers import gear
from delvebook.systems.searchers.gear import Guard, Thing
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.tables import Armour, Item, Weapon
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.widgets import STRETCH, Remark, button, row
from delvebook.ui.systems.common.fields import text_field
from delvebook.ui.systems.common.giving import give
from delvebook.ui.systems.common.row_list import Line, RowList
from delvebook.ui.systems.common.shop import Shop
from delvebook.ui.systems.common.tabs import lay_out

_SHELVES = {"Weapons": (Weapon,), "Armour": (Armour, Guard), "Kit": (Item,)}


class GearTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.remark = Remark()
        self.owned = RowList[Thing](
            "Belongings", ("Belongings", "", ""), "Nothing at all. Add something from below."
        )
        self.shop = Shop[Thing](("To be found or bought", ""))
        self.other = text_field("Another item", "Anything else that was found or bought")
        self.other.returnPressed.connect(self._add_other)
        lay_out(
            self,
            (self.owned, 5),
            row(
                self.owned.button_for("Take in hand", self._wield, self._can_wield),
                self.owned.button_for("Give…", self._give),
                self.owned.button_for("Drop or use one", self._drop),
                STRETCH,
            ),
            (self.shop, 4),
            row(
                self.shop.wares.button_for("Add", self._add, default=True),
                STRETCH,
                (self.other, 3),
                button("Add item", self._add_other),
            ),
            self.remark,
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        self.remark.say("")
        self.owned.show_lines(
            Line(thing, (thing.name, gear.state_of(hero, thing), gear.in_brief(thing, hero.race)))
            for thing in gear.belongings(hero)
        )
        things = self.workspace.book.derived(gear.catalogue)
        lines = [Line(thing, (thing.name, gear.in_brief(thing, hero.race))) for thing in things]
        self.shop.show_shelves(
            {
                title: [line for line in lines if type(line.value) in kinds]
                for title, kinds in _SHELVES.items()
            }
        )

    def _change(self, name: str, changed: Callable[[Searcher], Searcher]) -> bool:
        return self.editor.change(name, changed, self.remark)

    def _can_wield(self, thing: Thing) -> bool:
        return isinstance(thing, Weapon) and not thing.missile and thing != self.editor.hero.in_hand

    def _wield(self, thing: Thing) -> None:
        if isinstance(weapon := thing, Weapon):
            self._change(f"Take {thing.name} in hand", lambda hero: gear.take_in_hand(hero, weapon))

    def _add(self, thing: Thing) -> bool:
        return self._change(f"Add {thing.name}", lambda hero: gear.acquire(hero, thing))

    def _add_other(self) -> None:
        if self._add(Item(self.other.text().strip())):
            self.other.clear()

    def _drop(self, thing: Thing) -> None:
        self._change(f"Drop {thing.name}", lambda hero: gear.drop(hero, thing))

    def _give(self, thing: Thing) -> None:
        one = gear.one_of(thing)
        give(
            self.editor, thing.name, lambda hero: gear.drop(hero, thing), lambda hero: gear.acquire(hero, one)
        )
