"""The edits that a character of any rule set can have: his texts, ledger, numbers, death and adventures."""

from msgspec.structs import replace

from delvebook.characters.adventure import Adventure
from delvebook.characters.character import PORTRAIT, Character
from delvebook.characters.death import Death
from delvebook.characters.editing import Editing
from delvebook.characters.hero import BaseHero, LedgerEntry
from delvebook.characters.settlement import Settlement
from delvebook.characters.sheet import Figure
from delvebook.characters.upkeep import LevelProgress, SpellSlot
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Picture, Records, part_id
from delvebook.play.delve import Delve
from delvebook.play.haul import counted_rooms
from delvebook.systems import rule_set
from delvebook.systems.play import SLEPT
from delvebook.systems.play_checks import HURT, SHOT, UNBOUND, Stamina


def hero_of(character: Character) -> BaseHero:
    hero: BaseHero = rule_set(character.system).hero(character)
    return hero


def write(character: Character, field: str, text: str) -> Change | None:
    """Sets a text of the character or of his hero. A name that is empty is not kept."""
    if field == "name" and not text.strip():
        return None
    if hasattr(character, field):
        after = replace(character, **{field: text})
    else:
        after = replace(hero_of(character), **{field: text}).stored_in(character)
    return Change(f"Edit the {field} of {after.name}", [after])


def set_portrait(character_id: str, picture: Picture | None, records: Records) -> Change:
    picture_id = part_id(character_id, PORTRAIT)
    if picture:
        return Change("Set the portrait", [replace(picture, id=picture_id)])
    return Change("Remove the portrait", remove=[records.get(Picture, picture_id)])


def change_supply(at: Editing, name: str, change: int) -> Change:
    hero = rule_set(at.character.system).upkeep.with_supply(hero_of(at.character), at.book, name, change)
    return at.with_hero(f"{'Add to' if change > 0 else 'Count off'} {name.lower()}", hero)


def restore_spell(at: Editing, slot: SpellSlot) -> Change:
    hero = rule_set(at.character.system).upkeep.with_cast(hero_of(at.character), slot.key, False)
    return at.with_hero(f"Restore {slot.name}", hero)


def gain_xp(at: Editing, xp: int, reason: str, career: LevelProgress) -> Change:
    """`xp` is before his bonus, which is added here."""
    if not xp:
        raise Refusal("Give the XP that was earned.")
    bonus = f" ({xp:,} XP {career.bonus_percent:+}%)" if career.bonus_percent else ""
    entry = LedgerEntry(
        text=(reason.strip() or "Experience") + bonus, xp=career.with_bonus(xp), xp_class=career.xp_class
    )
    return at.with_hero(f"Gain {entry.xp:,} XP", hero_of(at.character).entering(entry))


def override(at: Editing, figure: Figure, total: int | None) -> Change:
    """Sets the referee's number for a figure or, given None, the rules' own again."""
    hero = rule_set(at.character.system).overridden(hero_of(at.character), figure.key, total)
    return at.with_hero(f"{'Restore' if total is None else 'Override'} {figure.label}", hero)


def add_ledger_entry(at: Editing, entry: LedgerEntry) -> Change:
    if not any((entry.xp, entry.gp, entry.sp, entry.home_gp, entry.home_sp)):
        raise Refusal("Give the XP or coins that were gained or lost.")
    return at.with_hero("Add a ledger entry", hero_of(at.character).entering(entry))


def correct_ledger_entry(at: Editing, line: int, entry: LedgerEntry | None) -> Change:
    """Given no entry, the line is struck out."""
    name = "Correct a ledger entry" if entry else "Strike out a ledger entry"
    return at.with_hero(name, hero_of(at.character).correcting(line, entry))


def bury(at: Editing, death: Death) -> Change:
    rule_set(at.character.system).deaths.bury(at, death)
    return at.change(f"Bury {at.character.name}")


def replace_the_dead(at: Editing, death: Death) -> tuple[Change, tuple[str, ...]]:
    """Buries him and makes his replacement. Gives the ids of that one and of any heir."""
    deaths = rule_set(at.character.system).deaths
    deaths.bury(at, death)
    heir_id = deaths.heir_id(at)
    newcomer_id = deaths.replacement(at)
    return at.change(f"Replace {at.character.name}"), tuple(filter(None, (newcomer_id, heir_id)))


def begin_successor(at: Editing, death: Death) -> tuple[Change, object]:
    """Buries him, and gives the wizard's draft of his replacement."""
    deaths = rule_set(at.character.system).deaths
    deaths.bury(at, death)
    draft = deaths.successor_draft(at)
    return at.change(f"Bury {at.character.name}"), draft


def revive(at: Editing) -> Change:
    """For a rule set that leaves it to the referee."""
    return Change(f"Raise {at.character.name}", [replace(at.character, dead=False)])


def save_adventure(adventure: Adventure) -> Change:
    """Keeps what has been typed so far. It is no step of Undo."""
    return Change("", [adventure])


def apply_adventure(adventure: Adventure, settlement: Settlement, records: Records) -> Change:
    changed = [*settlement.changed, *counted_rooms(adventure.haul, records), adventure.applied]
    # Once he is home, it is too late to bind wounds or gather arrows.
    delve = Delve.of(records)
    lapsed = tuple([kind + each.id for each in adventure.party for kind in (HURT, SHOT, UNBOUND)])
    clock = delve.clock
    # Nor is the party still weary, unless the clock is keeping another's time.
    if not delve.party or any(each.id in delve.party for each in adventure.party):
        clock, lapsed = replace(clock, stamina=Stamina()), (*lapsed, SLEPT)
    marks = {key: total for key, total in delve.marks.items() if not key.startswith(lapsed)}
    if (home := replace(delve, marks=marks, clock=clock)) != delve:
        changed.append(home)
    return Change(f"Return from {adventure.name.strip() or 'an adventure'}", changed)
