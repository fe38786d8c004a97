"""Solstice through the interface that the window, printing and the command line use."""

import io
from random import Random

import msgspec
import pdfplumber
import pytest
from msgspec.structs import replace

from delvebook.characters.magic import SwordMind
from delvebook.core.dice import Breakdown, Roller, Term
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import gear, hiring, legality, overrides
from delvebook.systems.solstice.lineup import put_member
from delvebook.systems.solstice.making import creation
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.plugin import RULES
from delvebook.systems.solstice.wares import Weapon
from tests.support.pdfs import pdf_of
from tests.support.solstice import BOOK, FM, MU, Table, hero, item, profile


def facts(seed=1, **order):
    return RULES.facts(RULES.make(CharacterRequest(**order), BOOK, Roller(seed)), BOOK)


def assert_playable(character):
    made = RULES.hero(character)
    assert not legality.pairing_fault(BOOK, made.race, made.classes)
    assert not legality.scores_fault(BOOK, made.race, made.classes, made.scores)
    assert not legality.alignment_fault(BOOK, made.race, made.classes, made.alignment)
    assert RULES.warnings(character, BOOK) == []
    assert character.name
    assert made.gp >= 0
    assert any(isinstance(each.ware, Weapon) and each.in_use for each in made.items)
    assert {"Adventurer's Pack", "Torches"} & {each.name for each in made.items}
    assert bool(made.prepared) == (MU in made.classes)


def test_the_documented_json():
    found = facts(
        name="Brokk",
        race="dwarf",
        abilities=(16, 12, 9, 15, 15, 8),
        gear=("chain-mail", "Shield", "sword"),
        gold=0,
    )
    documented = {
        "system": "solstice",
        "name": "Brokk",
        "race": "Dwarf",
        "alignment": "Lawful",
        "classes": [{"name": FM, "level": 1, "xp": 0, "xp_bonus_percent": 10}],
        "abilities": {"str": 16, "int": 12, "wis": 9, "con": 15, "dex": 15, "cha": 8},
        "hp": 8,
        "ac": 2,
        "fc": 1,
        "move": 12,
        "load_lb": 50,
        "gold": 0,
        "saves": {"poison": 14, "wands": 11, "stoning": 16, "breath": 17, "spells": 14},
        "gear": ["Chain Mail", "Shield", "Sword"],
    }
    assert {key: found[key] for key in documented} == documented


@pytest.mark.parametrize("henchman", [False, True])
def test_every_pairing_comes_up_and_is_playable(henchman):
    characters = [RULES.make(CharacterRequest(henchman=henchman), BOOK, Roller(seed)) for seed in range(400)]
    for character in characters:
        assert_playable(character)
    assert len({RULES.describe(each) for each in characters}) == 15


def test_the_same_seed_gives_the_same_character():
    assert facts(7, level=5) == facts(7, level=5) != facts(8, level=5)


def test_each_of_two_classes_stops_at_its_cap_with_the_least_xp():
    assert [(each["level"], each["xp"]) for each in facts(race="Elf", level=8)["classes"]] == [
        (4, 8000),
        (8, 75000),
    ]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"race": "Dwarf", "character_class": "Cleric"}, "A Dwarf cannot be a Cleric"),
        ({"race": "Gnome"}, "no race called “Gnome”"),
        ({"race": "Hobbit", "character_class": FM, "level": 5}, "stops at Fighting Man 4"),
        ({"level": 37}, "from 1 to 36"),
        ({"character_class": "Templar", "alignment": "chaotic"}, "must be Lawful"),
        ({"abilities": (19, 9, 9, 9, 9, 9)}, "STR must be from . to 18, not 19"),
        ({"abilities": (9, 9, 9)}, "six scores"),
        ({"race": "Human", "abilities": (9, 9, 9, 9, 2, 9)}, "DEX must be from 3"),
        ({"character_class": "Barbarian", "abilities": (11, 18, 18, 12, 9, 9)}, "needs STR 12"),
        ({"character_class": "Cleric", "gear": ("Sword",)}, "cannot wield the Sword"),
        ({"race": "Human", "character_class": MU, "gear": ("Leather",)}, "neither armour nor shield"),
        (
            {"race": "Kobold", "character_class": FM, "abilities": (11, *[9] * 5), "gear": ("Plate Mail",)},
            "STR 12",
        ),
        ({"gear": ("Swrod",)}, "Did you mean Sword"),
        ({"gold": -1}, "must be from 0"),
    ],
)
def test_an_illegal_order_names_its_cause(order, cause):
    with pytest.raises(Refusal, match=cause):
        facts(**order)


def test_what_is_left_out_suits_what_is_given():
    for seed in range(40):
        assert facts(seed, race="Kobold", gear=("Plate Mail",))["abilities"]["str"] >= 12
        assert facts(seed, character_class=FM, level=6)["classes"][0]["level"] == 6
        assert facts(seed, abilities=(9, 9, 9, 9, 18, 9))["race"] != "Kobold"
        assert facts(seed, level=9)["race"] == "Human"
        assert facts(seed, gear=("Chain Mail", "Sword"))["classes"][0]["name"] in (FM, "Templar")


def test_finishing_from_any_random_walk_gives_a_playable_character():
    pairings = creation.pairings(BOOK)
    for seed in range(150):
        chance, draft = Random(seed), Draft(seed=seed, kobold=seed % 9 == 0)
        for _ in range(chance.randrange(5)):
            race, classes = chance.choice(pairings)
            try:
                draft = drafts.choose_class(drafts.choose_race(draft, BOOK, race), BOOK, classes)
            except Refusal:
                draft = replace(draft, attempt=draft.attempt + 1)
        change = RULES.finish(draft, Records(), BOOK)
        assert_playable(change.put[0])
        assert RULES.hero(change.put[0]).scores[3:] == draft.rolled[3:]


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_every_new_character_fits_one_page(paper):
    orders = [
        CharacterRequest(race=race, character_class=classes[0], henchman=henchman)
        for race, classes in creation.pairings(BOOK)
        for henchman in (False, False, True)
    ]
    characters = [RULES.make(order, BOOK, Roller(seed)) for seed, order in enumerate(orders)]
    with pdfplumber.open(io.BytesIO(pdf_of(*characters, paper=paper))) as pdf:
        assert len(pdf.pages) == len(characters)
    with pdfplumber.open(io.BytesIO(pdf_of(RULES.blank_sheet(BOOK), paper=paper))) as pdf:
        assert len(pdf.pages) == 1


def test_nothing_that_a_player_is_handed_depends_on_a_secret():
    def handed(loyalty, truth, plus):
        table = Table()
        suit = replace(
            item("Chain Mail", name=truth, bonus=plus, effect=truth, identified=False, xp=plus),
            label="old mail",
        )
        house_id, _, elf = table.found(hero(), [hero("Elf", FM, MU, gear=[suit])])
        secretive = overrides.overridden(
            replace(table.hero(elf), loyalty=Breakdown.sum(Term("3d6", loyalty))), "loyalty", loyalty + 1
        )
        character = table.do(
            lambda pending: put_member(pending, table.member(elf).character, secretive)
        ).record
        records = table.records
        assert truth in repr(RULES.roster([character], records, BOOK))
        assert RULES.secrets(character, BOOK)["loyalty"] == loyalty + 1
        return msgspec.json.encode(
            [
                RULES.sheet(character, records, BOOK),
                RULES.card(character, records, BOOK),
                RULES.entourage_sheet(table.lineup(house_id).entourage, records, BOOK),
                RULES.facts(character, BOOK),
                RULES.warnings(character, BOOK),
                RULES.players_copy(character).payload,
            ]
        )

    assert handed(4, "Cursed Mail", -1) == handed(17, "Mail of Kings", 3)
    assert b"old mail" in handed(4, "Cursed Mail", -1)


def test_a_holy_sword_shows_its_powers_to_a_templar_alone():
    sword = item("Sword", bonus=1, mind=SwordMind(intelligence=2, alignment="Lawful", templar_intelligence=9))
    sheets = [
        repr(
            RULES.sheet(
                RULES.new_character("Ivo", hero("Human", name, level=3, gear=[sword])), Records(), BOOK
            )
        )
        for name in ("Templar", FM)
    ]
    assert ["Heals up to 9 hp a day" in each for each in sheets] == [True, False]


def test_a_monster_has_a_sheet_a_card_and_json():
    stats = hiring.monster_stats(BOOK, "4+1", 5, "9", "1d6+2", "Smells", Roller(typed=[1, 2, 3, 4]))
    ogre = hiring.monstrous_recruit("Grub", "Ogre", "Chaotic", stats)
    ogre = ogre._replace(hero=gear.outfit(ogre.hero, BOOK, [item("Shield")])).record
    found = RULES.facts(ogre, BOOK)
    assert (found["hp"], found["ac"], found["fc"], RULES.describe(ogre)) == (11, 4, 6, "Ogre, 4+1 HD")
    for page in (RULES.sheet(ogre, Records(), BOOK), RULES.card(ogre, Records(), BOOK)):
        assert "Smells" in repr(page)
        assert "STR 10" not in repr(page)


def test_characters_survive_house_rules_that_empty_every_table():
    bare = Rulebook(HouseRules(tables={name: [] for name in RULES.editable}))
    mage = RULES.make(CharacterRequest(race="Elf"), BOOK, Roller(1))
    assert RULES.facts(mage, bare) == RULES.facts(mage, BOOK)
    for henchman in (False, True):
        made = RULES.make(CharacterRequest(race="Elf", level=3, henchman=henchman), bare, Roller(1))
        assert bool(profile(RULES.hero(made), bare).hero.items) == henchman
        assert RULES.sheet(made, Records(), bare).name == made.name
