"""Change any secret, or add a record of a new kind, and nothing that players are handed changes by a byte."""

from functools import cache
from itertools import count, takewhile
from random import Random

import pytest
from msgspec.structs import replace

from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.core.dice import Breakdown, Roller
from delvebook.core.records import Change, Picture, Record, part_id
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.exports.character_file import export_characters
from delvebook.exports.offers import offers
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.printouts import KINDS, Kind, Printout
from delvebook.play.exploring import Exploration, reveal_room
from delvebook.stocking.steps import Stocker
from delvebook.stocking.treasure.rolling import roll_trove
from delvebook.systems import rule_set
from delvebook.systems.gearing.hero import Possession
from delvebook.systems.gearing.tables import MagicGear
from delvebook.systems.solstice.hero import Item
from delvebook.systems.solstice.wares import Gear
from delvebook.views.players import known_to_players
from delvebook_resources import SAMPLE_CAMPAIGN
from tests.support.batch import batch
from tests.support.pdfs import printed
from tests.support.records import BOOK

# Handouts tell of what a level holds, so they have tests of their own.
FOR_PLAYERS = {kind for kind, info in KINDS.items() if info.for_players} - {Kind.RUMOURS, Kind.ITEM_CARDS}
LOOK = "a plain band"


class Plot(Record, frozen=True, kw_only=True):
    """A kind of record that the program has never heard of."""

    kind = "plot"

    text: str


def any_magic(chance):
    troves = (roll_trove(9, BOOK, Roller(chance.randrange(10**9))) for _ in count())
    # Anyone can see its look, its number, the arm that it is, and whether it is a potion or scroll.
    seen = {"apparent": LOOK, "quantity": 1, "base": "Sword", "consumable": False}
    return replace(next(item for trove in troves for item in trove.items), **seen)


def with_secrets(person, chance):
    rules, magic = rule_set(person.system), any_magic(chance)
    hero = rules.hero(person)
    if person.system == "solstice":
        item = Item(id=900, ware=Gear(name="Ring"), label=LOOK, place="worn", magic=magic)
        loyalty = Breakdown(chance.randint(3, 18))
        hero = replace(hero, items=(*hero.items, item), loyalty=hero.loyalty and loyalty)
    elif person.system == "searchers":
        hero = replace(hero, finds=(*hero.finds, magic))
    else:
        hero = replace(
            hero, possessions=(*hero.possessions, Possession(MagicGear(name=LOOK, cost=0, find=magic)))
        )
    return rules.with_hero(person, hero)


def campaign_hiding(seed):
    """The sample campaign, alike in all that players know, with every secret drawn anew."""
    chance, records = Random(seed), read_campaign(SAMPLE_CAMPAIGN)
    changed = [with_secrets(person, chance) for person in records.all(Character)]
    for level in records.all(Level):
        level = replace(level, name=f"Lair {seed}", notes=f"Notes {seed}", seed=seed)
        bare = [
            Room(id=room.id, key=f"{room.key}-{seed}", title=f"Title {seed}", notes=f"Pit {seed}")
            for room in records.all(Room, level.id)
        ]
        changed += [level, *Stocker(level, BOOK).stock(bare)]
        plan = plan_of(level.id, records)
        changed.append(reveal_room(Exploration.of(level.id, records), plan, bare[0].local_id))
    owners = [each.id for kind in (Character, Entourage, Level) for each in records.all(kind)]
    for owner in chance.sample(owners, seed % len(owners)):
        changed.append(Plot(id=part_id(owner, "plot"), text=f"Traitor {seed}"))
        changed.append(Picture(id=part_id(owner, "true face"), data=bytes([seed]), width=1, height=1))
    records.apply(Change("", [*changed, Plot(id=f"plot-{seed}", text="Doom")]))
    return records


def players_outputs(records, folder):
    people = [*records.all(Character), *records.all(Entourage)]
    subjects = [each.id for each in (*people, *records.all(Level))]
    offered = {offer for subject in subjects for _, group in offers(subject, records) for offer in group}
    outputs = {
        offer: written(layout_of(Printout(offer.kind, offer.subject_id), records, BOOK))[0]
        for offer in offered
        if offer.kind in FOR_PLAYERS
    }
    assert {offer.kind for offer in outputs} == FOR_PLAYERS
    create_campaign(path := folder / "campaign.delve", records.rows())
    for each in people:
        outputs[each.name, "file"] = export_characters(each, records, for_referee=False)
        for form in ("text", "markdown", "json", "csv"):
            ran = outputs[each.name, form] = batch("export", path, "--only", each.name, "--format", form)
            assert ran.code == 0
    return outputs


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    return cache(lambda seed: players_outputs(campaign_hiding(seed), tmp_path_factory.mktemp("secrets")))


@pytest.mark.parametrize("seed", [3, 7])
def test_no_secret_changes_a_byte_of_what_players_are_handed(outputs, seed):
    assert [name for name, data in outputs(seed).items() if data != outputs(0)[name]] == []


@pytest.mark.parametrize("seed", range(1, 25))
def test_what_players_know_is_the_same_whatever_the_secrets(seed):
    def known(records):
        return known_to_players(records.all(Character), records).rows()

    secret, other = campaign_hiding(seed), campaign_hiding(0)
    assert secret.all(Character) != other.all(Character)
    assert known(secret) == known(other)


def test_only_the_roster_of_a_convention_pack_holds_secrets():
    def handed_out(seed):
        pack = printed(Kind.PACK, *campaign_hiding(seed).all(Character), subject="")
        return list(takewhile(lambda text: "Not for the players" not in text, pack.texts))

    assert len(handed_out(0)) > 3
    assert handed_out(3) == handed_out(0)


def test_a_players_copy_says_single_use_only_where_the_look_says_so():
    items = [item for seed in range(300) for item in roll_trove(9, BOOK, Roller(seed)).items]
    copies = [replace(item, identified=False).as_players_know() for item in items]
    assert {copy.is_single_use for copy in copies} == {True, False}
    for copy in copies:
        assert copy.is_single_use == ("potion" in copy.apparent or "scroll" in copy.apparent), copy.apparent
