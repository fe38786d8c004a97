"""Gear and coins on the living sheet."""

from delvebook.characters.character import Character
from delvebook.stocking.options import SILVER_TO_GOLD
from delvebook.systems.solstice import gear, magic
from delvebook.systems.solstice.hero import Hero, Item, Place
from delvebook.systems.solstice.pages import gear_blocks
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import MOST, Ware, use_of
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import MessageLabel, button, label, row
from delvebook.ui.systems.common.gear_parts import NO_GEAR, ways_to_add
from delvebook.ui.systems.common.giving import give
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.solstice.item_dialog import ItemDialog
from delvebook.ui.systems.solstice.outfitting import Belongings, HeroTotals, Outfitter
from delvebook.ui.systems.solstice.tab import Tab


class GearTab(Tab):
    def __init__(self, editor: CharacterEditor[Hero]) -> None:
        super().__init__(editor)
        self.totals, self.outfitter = HeroTotals(), Outfitter(self._buy)
        self.belongings = own = Belongings(self._put, NO_GEAR)
        own.add_button("Use one", self._use, magic.can_be_used)
        own.add_button("Sell…", self._sell)
        own.add_button("Give…", self._give)
        own.add_button("Edit…", self._edit)
        own.add_button("Drop", self._drop)
        own.add_button("Unpack", self._unpack, lambda item: use_of(item.ware) == "pack")
        own.buttons.addStretch(1)
        self.about = MessageLabel("muted")
        own.items.itemSelectionChanged.connect(self._describe)
        adders = ways_to_add(
            self,
            self.outfitter,
            lambda: self._edit(None),
            lambda hero, loot: gear.receive(hero, magic.item_from(loot, self.book)),
            button("Coins…", self._count_coins, "coins"),
            button("Give gold…", self._give_gold),
        )
        lay_out(
            self,
            self.totals,
            adders,
            (row((self.outfitter, 6), (own.items, 5), gap=12), 1),
            self.about,
            own.buttons,
            self.refusal_bar,
        )

    def show_character(self, character: Character, who: Profile) -> None:
        self.totals.show_hero(Profile(who.hero.as_players_know(), self.book))
        self.belongings.show_items(who.hero.items)
        self._describe()
        if not self.outfitter.isHidden():
            self.outfitter.show_wares(who, who.hero.funds)

    def _describe(self) -> None:
        item_id, who = self.belongings.items.current, Profile(self.editor.hero.as_players_know(), self.book)
        self.about.say(
            "" if item_id is None else "\n".join(gear_blocks.item_workings(who, who.hero.item(item_id)))
        )

    def _buy(self, ware: Ware) -> None:
        self.revise(f"Buy {ware.name}", lambda hero, _: gear.buy(hero, self.book, ware))

    def _put(self, item_id: int, place: Place) -> None:
        name = f"{self.editor.hero.item(item_id).name}: {place}"
        self.revise(name, lambda hero, overrule: gear.put(hero, self.book, item_id, place, overrule))

    def _use(self, item: Item) -> None:
        self.revise(f"Use {item.name}", lambda hero, overrule: magic.use(hero, self.book, item.id, overrule))

    def _drop(self, item: Item) -> None:
        self.revise(f"Drop {item.counted_name}", lambda hero, _: gear.remove(hero, item.id))

    def _unpack(self, item: Item) -> None:
        self.revise(f"Unpack {item.name}", lambda hero, _: gear.unpack(hero, self.book, item.id))

    def _edit(self, item: Item | None) -> None:
        def keep(typed: Item, message_label: MessageLabel) -> bool:
            if item:
                return self.editor.change(
                    f"Edit {typed.name}", lambda hero: gear.revise(hero, typed), message_label
                )
            return self.editor.change(
                f"Add {typed.name}", lambda hero: gear.receive(hero, typed), message_label
            )

        ItemDialog(self, self.book, item).ask_for(keep)

    def _sell(self, item: Item) -> None:
        dialog = FormDialog(self, f"Sell {item.name}")
        count = number_field("How many", 1, item.count, value=item.count)
        price = number_field("Price for the lot", 0, MOST, " gp")
        count.valueChanged.connect(lambda sold: price.setValue(min(MOST, gear.asking_price(item, sold))))
        price.setValue(min(MOST, gear.asking_price(item, item.count)))

        def sold(hero: Hero) -> Hero:
            return gear.sell(hero, item.id, count.value(), price.value())

        hint = label("Solstice sets no price for used goods. This is a suggestion.", "muted", wrap=True)
        dialog.ask(
            "Sell",
            lambda: self.editor.change(f"Sell {item.name}", sold, dialog.message_label),
            form(count, price),
            hint,
        )

    def _give(self, item: Item) -> None:
        count = number_field("How many", 1, item.count, value=item.count)
        give(
            self.editor,
            item.name,
            lambda giver, taker, _: gear.hand_over(giver, taker, item.id, count.value()),
            count,
        )

    def _give_gold(self) -> None:
        gp, own_name = number_field("How much", 1, MOST, " gp"), self.editor.character.name
        give(
            self.editor,
            "gold",
            lambda giver, taker, name: gear.give_gold(giver, own_name, taker, name, gp.value()),
            gp,
        )

    def _count_coins(self) -> None:
        hero, dialog = self.editor.hero, FormDialog(self, "Coins")
        held = {
            "Gold carried": hero.gp,
            "Silver carried": hero.sp,
            "Gold at home": hero.home_gp,
            "Silver at home": hero.home_sp,
        }
        fields = [number_field(name, 0, MOST, value=min(MOST, count)) for name, count in held.items()]

        def move(*moves: tuple[int, int], rate: int = 1) -> None:
            for source, target in ((fields[source], fields[target]) for source, target in moves):
                moved, kept = divmod(source.value(), rate)
                target.setValue(min(MOST, target.value() + moved))
                source.setValue(kept)

        rate = self.book.setting(SILVER_TO_GOLD)
        shortcuts = row(
            button("Leave all at home", lambda: move((0, 2), (1, 3))),
            button("Carry all", lambda: move((2, 0), (3, 1))),
            button("Change silver to gold", lambda: move((1, 0), (3, 2), rate=rate)),
        )

        def counted(hero: Hero) -> Hero:
            return hero.counting_coins(*(field.value() for field in fields))

        hint = label(
            "Every 20 coins carried weigh a pound. An heir is taxed on those at home.", "muted", wrap=True
        )
        dialog.ask(
            "Keep",
            lambda: self.editor.change("Count coins", counted, dialog.message_label),
            form(*fields),
            shortcuts,
            hint,
        )
