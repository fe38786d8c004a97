"""A Solstice character from hour to hour: vitals, supplies, spell slots and followers."""

from collections import Counter

from delvebook.characters.character import Character
from delvebook.characters.figures import figure
from delvebook.characters.sheet import Figure
from delvebook.characters.upkeep import OIL, RATIONS, TORCHES, LevelProgress, SpellSlot, Upkeep
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import casting, combat, gear, mortality
from delvebook.systems.solstice.gear import packed_supplies
from delvebook.systems.solstice.hero import Hero, Item
from delvebook.systems.solstice.lineup import Lineup
from delvebook.systems.solstice.pages import blocks
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.wares import Gear, Weapon, standard_ware, use_of

_LABELS = {"Iron Rations": RATIONS, "Flask of Oil": OIL}
_WARES = {OIL: "Flask of Oil"}


def _supply_name(item: Item) -> str:
    """Magic missiles that are known for what they are stay apart from the count."""
    counted = use_of(item.ware) in ("tally", "ammunition") and not (item.magic and item.magic.identified)
    return _LABELS.get(item.ware.name, item.ware.name) if counted else ""


class SolsticeUpkeep(Upkeep[Hero]):
    with_cast = staticmethod(casting.with_cast)

    def vitals(self, hero: Hero, book: Rulebook) -> list[Figure]:
        who = Profile(hero.as_players_know(), book)
        return [
            figure("AC", combat.armour_class(who), "ac"),
            *(figure(label, worked, "") for label, worked in blocks.armour_class_against(who).items()),
            blocks.move(who),
            figure("FC", combat.fighting_capability(who), "fc"),
        ]

    def condition(self, hero: Hero, book: Rulebook) -> str:
        who = Profile(hero, book)
        return f"{mortality.condition(who)}. Out at 0, dead at {who.dead_at.total}."

    def supplies(self, hero: Hero, book: Rulebook) -> dict[str, int]:
        counts = Counter({TORCHES: 0, RATIONS: 0})
        for item in hero.carried:
            if isinstance(item.ware, Weapon) and item.ware.ammunition:
                counts[item.ware.ammunition] += 0
            elif item.ware.name == "Lantern":
                counts[OIL] += 0
            elif use_of(item.ware) == "pack":
                counts.update(packed_supplies(book, item.count))
            elif name := _supply_name(item):
                counts[name] += item.count
        return dict(counts)

    def with_supply(self, hero: Hero, book: Rulebook, name: str, change: int) -> Hero:
        if change > 0:
            ware = standard_ware(book, _WARES.get(name, name)) or Gear(name=name, use="tally")
            own = (item.ware for item in hero.carried if _supply_name(item) == name and not item.find)
            return gear.receive(hero, Item(ware=next(own, ware), count=change))
        left = min(-change, self.supplies(hero, book).get(name, 0))
        while left:
            if loose := [item for item in hero.carried if _supply_name(item) == name]:
                item = min(loose, key=lambda item: item.find is not None)
                hero, left = gear.remove(hero, item.id, left), max(0, left - item.count)
            else:
                pack = next(item for item in hero.carried if use_of(item.ware) == "pack")
                hero = gear.unpack(hero, book, pack.id)
        return hero

    def progress(self, hero: Hero, book: Rulebook) -> list[LevelProgress]:
        who = Profile(hero, book)
        usual = who.usual_career
        return [
            LevelProgress(
                title=f"{career.name} {career.level}",
                xp=career.xp,
                least=career.row.xp,
                goal=career.next_xp,
                xp_class=career.name,
                bonus_percent=career.xp_percent.total,
                bonus_reason=f"{career.rules.prime} {hero.score(career.rules.prime)}",
            )
            for career in sorted(who.careers, key=lambda career: career is not usual)
        ]

    def spell_slots(self, hero: Hero, book: Rulebook) -> list[SpellSlot]:
        who = Profile(hero, book)
        spells = [casting.spell_named(who, name) for name in hero.prepared]
        return [
            SpellSlot(key, spell.name, spell.level, spell.in_full, casting.is_cast(hero, key))
            for key, spell in enumerate(spells)
        ]

    def followers(self, character: Character, records: Records) -> list[tuple[Character, str]]:
        lineup = Lineup.of(records, character)
        others = [each for each in (lineup.living if lineup else ()) if each.id != character.id]
        return [(each.character, each.hero.role) for each in others]
