"""Makes the sample campaign, by the program's own rules: a rolled dungeon, and the key beside this file."""

from pathlib import Path

from msgspec.structs import replace

from delvebook.campaign.campaign import create_campaign
from delvebook.characters.character import Character
from delvebook.characters.editing import Editing
from delvebook.core.dice import Roller
from delvebook.core.records import Change, PendingChange, Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import new_dungeon
from delvebook.dungeon.level import Mode, Recurring, Room
from delvebook.importers.sources import read_source
from delvebook.stocking.levels import create_level, with_mode, with_rivals
from delvebook.stocking.merge import generated_plan, merged
from delvebook.stocking.monsters.bestiary import bestiary
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.stocking.workbench import Workbench
from delvebook.systems import rule_set
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import entourage, hiring
from delvebook.systems.solstice.lineup import Member
from delvebook_resources import SAMPLE_CAMPAIGN

BOOK = Rulebook()
LEVEL_SEED = 2
MAP_SEED = 1
ROLLED = DungeonRequest(seed=43, site="temple", rooms=18)


def main() -> None:
    records = Records()
    add_entourage(records)
    searcher = made(
        "searchers",
        "Maud the Unlucky",
        "Has been buried twice, both times by mistake.",
        CharacterRequest(level=2),
    )
    soldier = made(
        "gearing",
        "Hrolf Ketilsson",
        "Swore to bring the priory's bell home to his village.",
        CharacterRequest(),
    )
    records.apply(Change("", [searcher, soldier, *make_dungeon(ROLLED, BOOK), *undercroft()]))
    create_campaign(SAMPLE_CAMPAIGN, records.rows())


def made(system: str, name: str, notes: str, order: CharacterRequest) -> Character:
    return replace(rule_set(system).make(replace(order, name=name), BOOK, Roller(name)), notes=notes)


def add_entourage(records: Records) -> None:
    leader = made(
        "solstice",
        "Brunna Saltbeard",
        "Sold the priory its lead pans, and was never paid.",
        CharacterRequest(race="Dwarf", level=3, abilities=(16, 9, 9, 15, 11, 13), gold=340),
    )
    follower = made(
        "solstice",
        "Ilvane",
        "Came for the library. Has not been told about the damp.",
        CharacterRequest(race="Elf", abilities=(13, 15, 11, 10, 13, 9)),
    )
    records.apply(Change("", [leader, follower]))
    pending, roller = PendingChange(records), Roller("The Saltbeard Company")
    company = entourage.found(pending, BOOK, "The Saltbeard Company", leader.id, roller)
    entourage.enrol(pending, BOOK, company, Member.get(pending, follower.id), "Loyal Follower", roller)
    entourage.add_style_points(pending, company, 2)
    records.apply(pending.change(""))
    fair_pay = next(offer for offer in hiring.pay_offers(BOOK) if offer.fee == 100)
    for order in (
        CharacterRequest(race="Hobbit", character_class="Scout"),
        CharacterRequest(character_class="Cleric", alignment="Lawful"),
    ):
        records.apply(hiring.hire(Editing(records, BOOK, company, roller), 1, order, fair_pay)[0])


def undercroft() -> list[Record]:
    dungeon = new_dungeon("Saltcote Priory")
    level = create_level(BOOK, dungeon_id=dungeon.id, name="The Undercroft", depth=1, seed=LEVEL_SEED)
    key = merged(
        with_rivals(level, BOOK),
        read_source(Path(__file__).with_name("saltcote.md")).as_one(),
        dungeon_name=dungeon.name,
    )
    bench = Workbench(key.level, BOOK)
    rooms: dict[str, Room] = {room.key: room for room in key.rooms}
    rats = bestiary(BOOK)["giant rat"].at_depth(1)
    well = Recurring(source="The well", monsters=(replace(rats, number="1d6"),), cumulative=True)
    rooms["5"] = replace(with_mode(rooms["5"], Mode.RECURRING), recurring=well)
    for number, mode in (("1", Mode.EXEMPT), ("8", Mode.NO_MONSTER), ("12", Mode.NO_MONSTER)):
        rooms[number] = with_mode(rooms[number], mode)
    rooms["12"] = bench.place_rolled_trove(rooms["12"], depth=3)
    stocked = bench.stock(rooms.values())
    return [key.level, dungeon, *stocked, generated_plan(key.level, stocked, MAP_SEED)]


if __name__ == "__main__":
    main()
