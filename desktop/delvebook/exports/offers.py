"""Which printouts the window offers for what is selected."""

from msgspec import Struct

from delvebook.characters.character import Character, Entourage
from delvebook.core.records import Records
from delvebook.dungeon.dungeon import Dungeon, dungeon_of, levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.exports.printouts import Kind
from delvebook.operations.subjects import find_subject
from delvebook.play.exploring import Exploration
from delvebook.systems import SYSTEMS

_FOR_A_RULE_SET = {
    Kind.BLANK: "Blank sheet",
    Kind.REPLACEMENTS: "Ready-made characters",
    Kind.SCREEN: "Referee's screen",
    Kind.TURN_TRACKER: "Turn tracker",
}
_FOR_A_GROUP = {
    Kind.SHEETS: "Their sheets",
    Kind.PENCIL_SHEETS: "Their pencil sheets",
    Kind.FILLABLE: "Their fillable sheets",
    Kind.CARDS: "Their index cards",
    Kind.ROSTER: "Referee's roster of them",
    Kind.PACK: "Convention pack",
}


class Offer(Struct, frozen=True):
    name: str
    kind: Kind
    subject_id: str = ""
    only: tuple[str, ...] | None = None
    """With no subject, the characters that it is about."""


def rule_set_offer(kind: Kind, system_id: str) -> Offer:
    return Offer(_FOR_A_RULE_SET[kind], kind, system_id)


def group_offers(ids: tuple[str, ...]) -> list[Offer]:
    """For several characters who are selected together."""
    return [Offer(name, kind, only=ids) for kind, name in _FOR_A_GROUP.items()] if ids else []


def subject_offers(subject_id: str, records: Records) -> list[Offer]:
    """The first is what the preview shows of that character, entourage or level."""
    names: dict[Kind, str] = {}
    if records.find(Character, subject_id):
        names = {
            Kind.SHEETS: "Character sheet",
            Kind.PENCIL_SHEETS: "Pencil sheet",
            Kind.FILLABLE: "Fillable sheet",
            Kind.CARDS: "Index card",
        }
    elif records.find(Entourage, subject_id):
        names = {
            Kind.ENTOURAGE: "Entourage and stat block",
            Kind.SHEETS: "Members' sheets",
            Kind.PENCIL_SHEETS: "Members' pencil sheets",
            Kind.FILLABLE: "Members' fillable sheets",
            Kind.CARDS: "Members' index cards",
            Kind.ROSTER: "Referee's roster",
            Kind.PACK: "Convention pack",
        }
    elif level := records.find(Level, subject_id):
        names = {
            Kind.KEY: "Keyed room list",
            Kind.SPREAD: "Two-page spread",
            Kind.ONE_PAGE: "One-page dungeon",
        }
        level_map = LevelMap.of(subject_id, records)
        if level_map.can_show(players=False):
            names[Kind.REFEREES_MAP] = "Referee's map"
        if level_map.can_show(players=True):
            names[Kind.PLAYERS_MAP] = "Players' map"
        if level_map and records.count(Exploration, subject_id):
            names[Kind.MAP_SO_FAR] = "The map so far"
        names[Kind.ENCOUNTERS] = "Encounters rolled ahead"
        names |= _handouts(dungeon_of(level, records), [level], records)
        names[Kind.BOOK] = "The whole dungeon as a book"
    elif dungeon := records.find(Dungeon, subject_id):
        names = {
            Kind.BOOK: "The whole dungeon as a book",
            Kind.SPREAD: "A spread for each level",
        }
        names |= _handouts(dungeon, levels_of(dungeon.id, records), records)
    return [Offer(name, kind, subject_id) for kind, name in names.items()]


def _handouts(dungeon: Dungeon, levels: list[Level], records: Records) -> dict[Kind, str]:
    rooms = (room for level in levels for room in records.all(Room, level.id))
    names = {Kind.RUMOURS: "Rumour slips"} if dungeon.rumours else {}
    if any(room.trove and room.trove.magic and not room.taken for room in rooms):
        names[Kind.ITEM_CARDS] = "Magic item cards"
    return names


def offers(subject_id: str, records: Records, several: tuple[str, ...] = ()) -> list[tuple[str, list[Offer]]]:
    """Under headings, beginning with what is selected."""
    subject = find_subject(records, subject_id)
    campaign = []
    if any(not character.dead for character in records.all(Character)):
        campaign += [
            Offer("Everyone's sheets", Kind.SHEETS),
            Offer("Everyone's index cards", Kind.CARDS),
            Offer("Referee's roster of everyone", Kind.ROSTER),
            Offer("Convention pack of everyone", Kind.PACK),
        ]
    if records.count(Level):
        campaign.append(Offer("All sheets and keys", Kind.CAMPAIGN))
    groups = [
        (f"{len(several)} characters", group_offers(several)),
        (subject.name if subject else "", subject_offers(subject_id, records)),
        ("The campaign", campaign),
    ]
    for system in SYSTEMS.values():
        groups.append((system.name, [rule_set_offer(kind, system.id) for kind in _FOR_A_RULE_SET]))
    return [(heading, group) for heading, group in groups if group]
