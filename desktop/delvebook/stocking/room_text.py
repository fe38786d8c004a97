"""A level's contents in words, the same on screen, on paper and in text."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import capitalised, counted, listed, plural
from delvebook.dungeon.details import HAZARDS
from delvebook.dungeon.level import SPECIAL_DIE, Level, Mode, Recurring, Room
from delvebook.dungeon.monster import ADVENTURER, EVENT, RIVALS, Group, Monster, faults
from delvebook.dungeon.trove import Protection
from delvebook.stocking.monsters.classed_men import followers, ready_spells
from delvebook.stocking.valuer import LevelValuer
from delvebook.systems.hit_dice import HitDice, parse_hit_dice

MODE_NAMES = {
    Mode.RANDOM: "Ordinary",
    Mode.EXEMPT: "Left as written",
    Mode.NO_MONSTER: "Monster-free",
    Mode.RECURRING: "Recurring encounter",
    Mode.PLACED_MONSTER: "Hand-placed monster",
    Mode.PLACED_TREASURE: "Hand-placed treasure",
}
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)


class Line(NamedTuple):
    lead: str
    """Set in bold, where there is bold."""
    text: str

    def __str__(self) -> str:
        return f"{self.lead}: {self.text}" if self.lead and self.text else self.lead or self.text


class Stats(NamedTuple):
    """A monster's figures as table cells."""

    hd: str
    ac: str
    move: str
    attack: str
    damage: str
    xp: str


def group_name(group: Group) -> str:
    """`3 Orcs`, or `Ogre`."""
    return group.monster.name if group.count == 1 else f"{group.count} {plural(group.monster.name)}"


def wounds_text(group: Group) -> str:
    return f"Wounded, with {listed(list(map(str, group.hp_left)))} hp left" if any(group.wounds) else ""


def _spells_text(spells: Iterable[str]) -> str:
    names = [name if count == 1 else f"{name} ×{count}" for name, count in Counter(spells).items()]
    return f"spells: {', '.join(names)}" if names else ""


def _dragon_chances(dragon: Monster) -> str:
    chances = [
        f"{word} {chance}%" for word, chance in (("talks", dragon.talks), ("asleep", dragon.asleep)) if chance
    ]
    if dragon.casts:
        chances.append(f"{dragon.casts}% of talkers cast spells to level {dragon.spell_level}")
    return ", ".join(chances)


def chance_text(recurring: Recurring) -> str:
    odds = f"{recurring.chance}%" if recurring.die == 100 else f"{recurring.chance} in {recurring.die}"
    return f"{odds} each {recurring.every}" + (", cumulative" if recurring.cumulative else "")


def awaited_monster(room: Room) -> str:
    if room.monsters or not room.guarded:
        return ""
    placed = room.mode is Mode.PLACED_MONSTER
    return "A monster, placed by the referee." if placed else "A monster, not yet rolled (step 3)."


def awaited_treasure(room: Room) -> str:
    if room.trove is None and room.mode is Mode.PLACED_TREASURE:
        return "Treasure, placed by the referee."
    return "Treasure, not yet rolled (step 5)." if room.trove is None and room.has_treasure else ""


def table_dice(level: Level) -> str:
    """How to roll on the wandering table with real dice."""
    count = len(level.table)
    sides = next((sides for sides in _REAL_DICE if sides >= count), count)
    entry = f"roll d{sides}" + (f", again if over {count}" if sides > count else "")
    if level.table_dice:
        entry = f"roll {level.table_dice}"
    elif count < 2:
        entry = "take the one entry" if count else "nothing comes"
    if level.special:
        return f"Roll d{SPECIAL_DIE}: on a {SPECIAL_DIE}, the special. Otherwise {entry}."
    return f"{entry.capitalize()}."


class RoomText(LevelValuer):
    """Words for monsters and treasure, in the terms of one rule set."""

    def __init__(self, system: str, book: Rulebook) -> None:
        super().__init__(system, book)
        # A level has few kinds of monster, and tells of each many times.
        self.figures = lru_cache(maxsize=256)(self._figures)

    def stats(self, monster: Monster) -> Stats:
        if monster.build in RIVALS or monster.use == EVENT:
            return Stats("", "", "", "", "", "")
        if faults(monster).keys() & {"hd", "attack", "xp"}:
            return Stats(monster.hd, monster.ac, monster.move, monster.attack, monster.damage, monster.xp)
        allowed = parse_hit_dice(monster.hd)

        def span(figure: Callable[[HitDice], object]) -> str:
            least, most = figure(allowed[0]), figure(allowed[-1])
            return f"{least}" if least == most else f"{least} to {most}"

        return Stats(
            span(self.rules.written),
            monster.ac,
            monster.move,
            span(lambda hit_dice: self.attack(monster, hit_dice)),
            span(lambda hit_dice: self.damage(monster, hit_dice)),
            span(lambda hit_dice: f"{self.xp_each(monster, hit_dice) or ''}"),
        )

    @property
    def attack_heading(self) -> str:
        """`FC` or `Attack`, over a column of `Stats.attack`."""
        word = self.rules.attack_wording.split()[0]
        return capitalised(word)

    def _figures(self, monster: Monster) -> tuple[str, ...]:
        wordings = ("HD {}", "AC {}", "move {}", self.rules.attack_wording, "damage {}")
        return tuple(
            [
                wording.format(cell)
                for wording, cell in zip(wordings, self.stats(monster), strict=False)
                if cell
            ]
        )

    def stat_line(self, monster: Monster) -> str:
        """`HD 1, AC 6, move 9, FC 1, damage 1d6`."""
        return ", ".join(self.figures(monster))

    def specials(self, group: Group) -> str:
        """All that is not in a group's stat line."""
        rest = "; ".join(
            filter(
                None, (group.detail, *self._nature(group.monster, group.doing), _spells_text(group.spells))
            )
        )
        return sentences(group.doing, rest).removesuffix(".") if group.doing else rest

    def entry_notes(self, monster: Monster) -> str:
        """The same for a row of a table, whose retinue and chances are still to be rolled."""
        retinue = listed(list(map(str, followers(monster, self.book))))
        spells = _spells_text(ready_spells(monster, self.book))
        parts = (*self._nature(monster), _dragon_chances(monster), retinue and f"with {retinue}", spells)
        return "; ".join(filter(None, parts))

    def _nature(self, monster: Monster, doing: str = "") -> tuple[str, ...]:
        """What it is `doing` may tell of a way to avoid the attack."""
        standing = [monster.alignment] if self.rules.has_alignment else []
        if monster.character_class and monster.build != ADVENTURER:
            standing.append(f"level {monster.level} {self.rules.reworded(monster.character_class)}")
        on_sight = self.rules.attacks_on_sight(monster.wits) and monster.move != "0"
        temper = "as a rule attacks on sight" if doing else "attacks on sight"
        return " ".join(filter(None, standing)), monster.notes, temper if on_sight else ""

    def group_reward(self, group: Group) -> str:
        """`Carrying 13 gp. 600 XP.`"""
        xp = self.group_xp(group)
        return sentences(f"Carrying {group.coins}" if group.coins else "", f"{xp:,} XP" if xp else "")

    def group_line(self, group: Group) -> Line:
        """Everything about a group, where there are no tick boxes for its hit points."""
        text = f"{self.stat_line(group.monster)}; hp {', '.join(map(str, group.hp))}."
        return Line(
            group_name(group),
            sentences(text, wounds_text(group), self.specials(group), self.group_reward(group)),
        )

    def entry_line(self, monster: Monster) -> Line:
        """A monster whose number is still to be rolled."""
        if monster.use == EVENT:
            count = "" if monster.number in ("", "1") else f"{monster.number} "
            return Line("", sentences(count + monster.name, monster.notes))
        name = monster.name if monster.number == "1" else f"{monster.number} {plural(monster.name)}"
        wanders = "Only wanders" if monster.use else ""
        coins = f"{monster.coins} each" if any(map(str.isdigit, monster.coins)) else ""
        return Line(name, sentences(self.stat_line(monster), self.entry_notes(monster), coins, wanders))

    def protection_detail(self, protection: Protection, depth: int) -> str:
        detail = protection.detail
        if not protection.typed:
            for blank, words in {
                "damage": self.rules.trap_damage(depth),
                **self.rules.saves._asdict(),
            }.items():
                detail = detail.replace(f"{{{blank}}}", words)
        return detail

    def protection_line(self, room: Room) -> Line | None:
        if not (room.trove and room.protection):
            return None
        return Line(
            room.protection.kind.capitalize(), self.protection_detail(room.protection, room.trove.depth)
        )

    def total_lines(self, rooms: Iterable[Room]) -> list[Line]:
        totals = self.totals(rooms)
        magic = counted(totals.magic_items, "item") if totals.magic_items else "none"
        sources = (("monsters", totals.monster_xp), ("treasure", totals.value), ("magic", totals.magic_xp))
        xp = ", ".join(f"{amount:,} from {source}" for source, amount in sources if amount)
        return [
            Line(
                "Monsters",
                f"{totals.monsters:,}, in {totals.monster_rooms:,} of {counted(totals.rooms, 'room')}",
            ),
            Line(
                "Treasure",
                f"{self.money(totals.trove_value)} in {counted(totals.troves, 'trove')}, "
                f"and {self.money(totals.pocket_value)} in pockets",
            ),
            Line("Magic", magic),
            Line("Experience", f"{totals.xp:,} XP" + (f": {xp}" if xp else "")),
        ]

    def gist(self, room: Room) -> str:
        """A few words for a list: `3 Orcs · 450 gp`."""
        names = [group_name(group) for group in room.monsters]
        parts = [
            listed(names) if len(names) < 3 else f"A band of {sum(group.count for group in room.monsters)}"
        ]
        if trove := room.trove:
            magic = [item.counted_name for item in trove.items]
            parts.append(magic[0] if magic and not self.value(trove) else self.money(self.value(trove)))
        if found := " · ".join(filter(None, [*parts, awaited_monster(room), awaited_treasure(room)])):
            return found
        if room.mode is Mode.RANDOM and (
            hazard := next((each for each in room.details if each.kind in HAZARDS), None)
        ):
            return hazard.name or hazard.kind.capitalize()
        if room.mode is not Mode.RANDOM:
            return "Major Room" if room.is_major and room.mode is Mode.EXEMPT else MODE_NAMES[room.mode]
        if room.has_monster is None:
            return "Not yet diced"
        return "No monster" if room.has_treasure is None else "Empty"

    def money(self, value: int) -> str:
        return f"{value:,} {self.rules.coin}"


def sentences(*parts: str) -> str:
    """Those that are not empty, each with a capital and a full stop."""
    return " ".join(
        [
            capitalised(part) + ("" if part.rstrip('”’"').endswith((".", "!", "?")) else ".")
            for part in map(str.strip, parts)
            if part
        ]
    )
