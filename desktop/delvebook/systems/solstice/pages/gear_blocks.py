"""Gear, supplies, coins and magic, as blocks of a sheet."""

from collections import Counter

from msgspec.structs import replace

from delvebook.characters import entries
from delvebook.characters.figures import figure, ledger_figure, marked
from delvebook.characters.magic import MagicItem, owner_text
from delvebook.characters.sheet import Figures, Grid, Note, Notes, Tallies, Tally
from delvebook.characters.upkeep import RATIONS, TORCHES
from delvebook.core.dice import Breakdown
from delvebook.core.wording import coin_words, counted
from delvebook.systems.solstice import combat, delving
from delvebook.systems.solstice.gear import packed_supplies
from delvebook.systems.solstice.hero import Item
from delvebook.systems.solstice.pages.blocks import attack_name
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import pack_contents, use_of


def pounds(weight: float) -> str:
    return f"{round(weight, 1):,.10g}"


def gear(who: Profile) -> Grid:
    rows = [
        (item.counted_name, "" if item.place == "stowed" else item.place, pounds(item.weight))
        for item in sorted(who.hero.carried, key=lambda item: not item.in_use)
    ]
    footnote = ""
    if any(use_of(item.ware) == "pack" for item in who.hero.carried):
        packed = [
            f"{each.count} {each.name}" if each.count > 1 else each.name for each in pack_contents(who.book)
        ]
        footnote = f"Pack: {', '.join(packed).lower()}."
    return Grid("Gear", ("Item", "Use", "lb"), tuple(rows), 3, footnote, pencil=True)


def supplies(who: Profile) -> Tallies:
    counts = Counter({TORCHES: 0, RATIONS: 0})
    for item in who.hero.carried:
        if use_of(item.ware) == "pack":
            counts.update(packed_supplies(who.book, item.count))
        elif use_of(item.ware) in ("tally", "ammunition"):
            counts[item.name] += item.count
    return Tallies("Supplies", tuple(Tally(name, count) for name, count in counts.items() if count))


def coins_and_load(who: Profile) -> Figures:
    hero, slower = who.hero, delving.coins_to_slow(who)
    at_home = coin_words(hero.home_gp, hero.home_sp)
    footnote = f"Maximum load {marked(delving.max_load(who))} lb."
    footnote += f" Slower with {counted(slower, 'more coin')}." if slower else ""
    footnote += f" At home: {', '.join(at_home)}." if at_home else ""
    figures = (
        ledger_figure("Gold", hero.gp, entries.GOLD),
        ledger_figure("Silver", hero.sp, entries.SILVER),
        replace(figure("Load, lb", delving.load(who), "load", "{:,}"), pencil=True),
    )
    return Figures("Coins and load", figures, footnote)


def magic_text(who: Profile, magic: MagicItem) -> str:
    templar = who.career("Templar")
    return owner_text(magic, templar.level if templar else 0)


def item_workings(who: Profile, item: Item) -> list[str]:
    def working(bonus: Breakdown) -> str:
        return str(bonus) if bonus.overridden or any(term.amount for term in bonus.terms) else "nothing added"

    lines = [
        f"{attack_name(each)}. To hit: {working(each.hit)}. Damage, {each.dice}d6: {working(each.damage)}."
        for each in combat.attacks(who)
        if each.key.startswith(f"{item.id}:")
    ]
    return [*lines, magic_text(who, item.magic)] if item.magic else lines


def possessions(who: Profile) -> Notes:
    def told(item: Item) -> str:
        return magic_text(who, item.magic) if item.magic else ""

    notes = [Note(item.name, told(item)) for item in who.hero.items if told(item)]
    if kept := [item.counted_name for item in who.hero.items if item.place == "at home"]:
        notes.append(Note("At home", ", ".join(kept)))
    return Notes("Magic and belongings", tuple(notes))
