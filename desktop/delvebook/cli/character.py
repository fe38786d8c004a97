"""`delvebook character`"""

import re
from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.cli.character_forms import CharacterForms
from delvebook.cli.output import Printed, Result, chosen_format, warn
from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import match_name
from delvebook.operations.arrivals import add_characters
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.requests import CharacterRequest


def add_system_option(parser: ArgumentParser) -> None:
    choices = f"{', '.join(SYSTEMS)}; default: %(default)s"
    parser.add_argument("--system", default=next(iter(SYSTEMS)), help=choices)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_system_option(parser)
    add("--name")
    add("--race")
    add("--class", dest="character_class", metavar="CLASS")
    add("--alignment")
    add("--level", type=int, default=1, metavar="N")
    add("--count", type=int, default=1, metavar="N", help="how many characters")
    add("--abilities", metavar="16,12,9,15,15,8", help="final scores, in the rule set's own order")
    add("--gear", metavar='"Chain Mail,Sword"', help="exactly this gear, worn and wielded, for free")
    add("--gold", type=int, metavar="N", help="the purse, in the rule set's coin")
    add("--henchman", action="store_true", help="with a henchman's kit and purse")


def run(options: Namespace, book: Rulebook) -> Result:
    rules = rule_set(match_name(options.system, SYSTEMS, "rule set"))
    order = _order(options)
    count = limits.BATCH_COUNT.check(options.count)
    if chosen_format(options) == "pdf":
        limits.SHEETS.check(count)
    characters = [rules.make(order, book, Roller(options.seed, number)) for number in range(count)]
    if order.gear is not None or order.gold is not None:
        warn(*dict.fromkeys(text for each in characters for text in rules.warnings(each, book)))
    return result_of(characters, options.seed, book)


def result_of(made: list[Character], seed: int, book: Rulebook) -> Result:
    characters = [replace(character, seed=seed) for character in made]
    forms = CharacterForms(characters, Records(), book)
    return Result(
        json=forms.json,
        text=lambda: f"{forms.text()}\nSeed {seed}\n",
        markdown=lambda: f"{forms.markdown()}\n*Seed {seed}*\n",
        csv=forms.csv,
        pdf=lambda: Printed(book, Records.of(*characters), characters),
        change=lambda: add_characters(characters),
    )


def _order(options: Namespace) -> CharacterRequest:
    return CharacterRequest(
        name=options.name if options.name and options.name.strip() else None,
        race=options.race,
        character_class=options.character_class,
        alignment=options.alignment,
        level=limits.CHARACTER_LEVEL.check(options.level),
        abilities=None if options.abilities is None else _scores(options.abilities),
        gear=None if options.gear is None else tuple(filter(None, map(str.strip, options.gear.split(",")))),
        gold=None if options.gold is None else limits.PURSE.check(options.gold),
        henchman=options.henchman,
    )


def _scores(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(int, re.split(r"[,;\s]+", text.strip(", "))))
    except ValueError:
        raise Refusal(f"--abilities takes whole numbers, like 16,12,9,15,15,8, not “{text}”.") from None
