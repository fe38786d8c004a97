"""Monsters and treasure as the referee is told of them, in one rule set's terms."""

from collections import Counter

from msgspec import Struct

from delvebook.characters.magic import item_text
from delvebook.core.wording import uncapitalised
from delvebook.dungeon.monster import ADVENTURER, EVENT, RIVALS, Coins, Group, Monster
from delvebook.dungeon.trove import Find, Trove, Valuable
from delvebook.stocking.room_text import Line, RoomText, Stats, group_name, wounds_text


class KindView(Struct, frozen=True, kw_only=True):
    """A kind of monster, as an index lists it."""

    name: str
    figures: tuple[str, ...]
    """Such as `AC 6`."""
    notes: str
    is_adventurer: bool

    @property
    def stat_line(self) -> str:
        return ", ".join(self.figures)


class GroupView(Struct, frozen=True, kw_only=True):
    """Monsters of one kind whose number and hit points are rolled."""

    name: str
    """Such as `3 Orcs`."""
    kind: KindView
    hd: str
    hp: tuple[int, ...]
    specials: str
    doing: str
    """It is also at the head of `specials`."""
    detail: str
    """What was rolled for it alone."""
    spells: tuple[str, ...]
    alignment: str
    coins: Coins
    xp: int
    reward: str
    """Its coins and XP, in words."""
    line: Line
    """All of it in words, for where there are no tick boxes."""


class TableMonsterView(Struct, frozen=True, kw_only=True):
    """A monster whose number is rolled in play."""

    kind: KindView
    number: str
    stats: Stats
    coins: str
    specials: str
    line: Line
    is_event: bool
    """It is no monster but something that happens, and has only its `line`."""


class ItemView(Struct, frozen=True, kw_only=True):
    name: str
    effect: str
    """What it shares with every item of its name."""
    text: str
    """All that there is to know of this one."""


class FindView(Struct, frozen=True, kw_only=True):
    """One roll for magic."""

    type: str
    names: tuple[str, ...]
    charges: int | None
    intelligence: int | None
    items: tuple[ItemView, ...]


class TroveView(Struct, frozen=True, kw_only=True):
    coins: Coins
    gems: tuple[Valuable, ...]
    jewelry: tuple[Valuable, ...]
    gems_text: str
    jewelry_text: str
    notes: str
    finds: tuple[FindView, ...]
    magic: tuple[Line, ...]
    """A line for each item, with like ones counted together."""
    value: int
    coin: str
    """What values are given in: `gp` or `sp`."""
    weight_lb: int
    xp: int
    total: str

    @property
    def pieces(self) -> list[Line]:
        """All but its coins and magic."""
        lines = (Line("Gems", self.gems_text), Line("Jewelry", self.jewelry_text), Line("Also", self.notes))
        return [line for line in lines if line.text]

    @property
    def valuables(self) -> list[Line]:
        return [Line("Coins", str(self.coins)), *self.pieces] if self.coins else self.pieces

    @property
    def lines(self) -> list[Line]:
        return [*self.valuables, *self.magic]


def group_view(group: Group, words: RoomText) -> GroupView:
    return GroupView(
        name=group_name(group),
        kind=_kind_view(group.monster, words),
        hd=group.monster.hd,
        hp=group.hp,
        specials="; ".join(filter(None, (words.specials(group), uncapitalised(wounds_text(group))))),
        doing=group.doing,
        detail=group.detail,
        spells=group.spells,
        alignment=group.monster.alignment if words.rules.has_alignment else "",
        coins=group.coins,
        xp=words.group_xp(group),
        reward=words.group_reward(group),
        line=words.group_line(group),
    )


def table_monster_view(monster: Monster, words: RoomText) -> TableMonsterView:
    return TableMonsterView(
        kind=_kind_view(monster, words),
        number=monster.number,
        stats=words.stats(monster),
        coins=monster.coins,
        specials=words.entry_notes(monster),
        line=words.entry_line(monster),
        is_event=monster.use == EVENT,
    )


def _kind_view(monster: Monster, words: RoomText) -> KindView:
    return KindView(
        name=monster.name,
        figures=words.figures(monster),
        notes=monster.notes,
        is_adventurer=monster.build in (*RIVALS, ADVENTURER),
    )


def trove_view(trove: Trove, words: RoomText) -> TroveView:
    stated = words.stated(trove)
    value, weight, xp = words.value(trove), words.weight_lb(trove), words.trove_xp(trove)
    weighs = f"{weight:,} lb, " if words.rules.weighs_treasure else ""
    finds = tuple([_find_view(find, words) for find in trove.magic])
    items = Counter([item for find in finds for item in find.items])
    return TroveView(
        coins=stated.coins,
        gems=stated.gems,
        jewelry=stated.jewelry,
        gems_text=_pieces_text(stated.gems, words),
        jewelry_text=_pieces_text(stated.jewelry, words),
        notes=trove.notes,
        finds=finds,
        magic=tuple(
            [
                Line(f"{item.name} ×{count}" if count > 1 else item.name, item.text)
                for item, count in items.items()
            ]
        ),
        value=value,
        coin=words.rules.coin,
        weight_lb=weight,
        xp=xp,
        total=f"Worth {words.money(value)}, {weighs}{xp:,} XP",
    )


def _pieces_text(pieces: tuple[Valuable, ...], words: RoomText) -> str:
    return ", ".join(
        f"{piece.kind} ×{count} ({words.money(piece.value)} each)"
        if count > 1
        else f"{piece.kind} ({words.money(piece.value)})"
        for piece, count in Counter(pieces).items()
    )


def _find_view(find: Find, words: RoomText) -> FindView:
    first, reworded = find.items[0], words.rules.reworded
    items = [
        ItemView(
            name=reworded(item.counted_name), effect=reworded(item.effect), text=reworded(item_text(item))
        )
        for item in find.items
    ]
    return FindView(
        type=find.type,
        names=tuple(map(reworded, find.names)),
        charges=first.charges,
        intelligence=first.mind.intelligence if first.mind else None,
        items=tuple(items),
    )
