from io import BytesIO

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from delvebook.campaign.campaign import read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Breakdown
from delvebook.core.records import Change, Picture, Records, part_id
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import PICTURE_ID
from delvebook.exports.offers import offers, subject_offers
from delvebook.exports.pdf import layout_of
from delvebook.exports.printouts import KINDS, Kind, Printout
from delvebook.systems import rule_set
from delvebook.systems.solstice.hero import Item
from delvebook.systems.solstice.wares import Gear
from delvebook.views.players import known_to_players
from delvebook_printables.pdf import write_pdf
from delvebook_resources import SAMPLE_CAMPAIGN
from tests.support.pdfs import ReadPdf, printed
from tests.support.records import BOOK, bare_level

FOR_PLAYERS = {kind for kind, info in KINDS.items() if info.for_players}
SOLSTICE = rule_set("solstice")


def campaign_hiding(loyalty, ring, plus, trap):
    """The sample campaign, alike in all that a player knows, whatever the secrets."""
    records = read_campaign(SAMPLE_CAMPAIGN)
    magic = MagicItem(name=ring, effect=trap, ac_bonus=plus, save_bonus=plus)
    item = Item(id=900, ware=Gear(name="Ring"), label="a plain band", place="worn", magic=magic)
    changed = [
        replace(room, notes=trap) for level in records.all(Level) for room in records.all(Room, level.id)
    ]
    for person in records.all(Character):
        if person.system == "solstice":
            hero = SOLSTICE.hero(person)
            hero = replace(hero, items=(*hero.items, item), loyalty=hero.loyalty and Breakdown(loyalty))
            changed.append(SOLSTICE.with_hero(person, hero))
    records.apply(Change("", changed))
    return records


@pytest.fixture(scope="module")
def campaigns():
    return campaign_hiding(4, "Ring of Weakness", 0, "A pit."), campaign_hiding(
        17, "Ring of Protection", 2, "A needle."
    )


def pdf_of(offer, records):
    return write_pdf(layout_of(Printout(offer.kind, offer.subject_id), records, BOOK)).data


def every_offer(records):
    subjects = [each.id for kind in (Character, Entourage, Level) for each in records.all(kind)]
    return {offer for subject in subjects for _, group in offers(subject, records) for offer in group}


def test_no_secret_changes_one_byte_of_a_players_page(campaigns):
    one, other = campaigns
    safe = [offer for offer in every_offer(one) if offer.kind in FOR_PLAYERS]
    assert {offer.kind for offer in safe} == FOR_PLAYERS
    assert [offer for offer in safe if pdf_of(offer, one) != pdf_of(offer, other)] == []


def test_the_roster_has_the_secrets_of_everyone_on_one_page(campaigns):
    records = campaigns[1]
    [text] = ReadPdf(write_pdf(layout_of(Printout(Kind.ROSTER), records, BOOK)).data).check().texts
    assert all(person.name in text for person in records.all(Character))
    assert "Ring of Protection" in text
    assert "Loyalty Morale" in text
    assert " 17 +" in text


def test_a_rule_set_that_makes_a_players_page_is_never_shown_a_secret(campaigns):
    view = known_to_players(campaigns[0].all(Character), campaigns[0])
    heroes = [SOLSTICE.hero(each) for each in view.all(Character) if each.system == "solstice"]
    assert len(heroes) > 2
    assert all(hero.loyalty is None for hero in heroes)
    assert not any(b"Weakness" in bytes(view.get(Character, each.id).payload) for each in view.all(Character))
    assert {row.kind for row in view.rows()} <= {"character", "entourage", "picture"}


def test_the_entourages_page_has_its_block_of_ten_stat_lines(campaigns):
    [entourage] = campaigns[0].all(Entourage)
    pdf = ReadPdf(
        write_pdf(layout_of(Printout(Kind.ENTOURAGE, entourage.id), campaigns[0], BOOK)).data
    ).check()
    block = msgspec.json.decode(entourage.payload)["block"]
    assert len(block) == 10
    for number, scores in enumerate(block, 1):
        assert " ".join(map(str, [number, *scores])) in pdf.text


def test_a_scan_of_the_referees_map_is_never_a_players_page():
    level, room = bare_level(1)
    Image.new("L", (90, 60), "white").save(png := BytesIO(), "PNG")
    scan = Picture(id=part_id(level.id, PICTURE_ID), data=png.getvalue(), width=90, height=60)
    kinds = {offer.kind for offer in subject_offers(level.id, Records.of(level, room, scan))}
    assert Kind.REFEREES_MAP in kinds
    assert not kinds & FOR_PLAYERS
    cover, _, plate, *_ = printed(Kind.BOOK, level, room, scan).pages
    assert (len(cover.images), len(plate.images)) == (0, 1)
