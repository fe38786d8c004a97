"""`delvebook export`: a campaign, or one thing in it. The campaign is never changed."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from delvebook.campaign.campaign import read_campaign
from delvebook.campaign.subjects import Subject
from delvebook.cli.character_forms import CharacterForms
from delvebook.cli.output import Result, warn
from delvebook.documents.text import key_text
from delvebook.errors import Refusal
from delvebook.records import Records
from delvebook.rulebook import Rulebook
from delvebook.stocking.facts import level_facts
from delvebook.stocking.level import Level, rooms_of
from delvebook.systems.character import Character, Entourage
from delvebook.wording import match_name


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", type=Path, metavar="FILE.delve")
    add("--only", metavar="NAME", help="one character, entourage, level or dungeon")
    add("--referee", action="store_true", help="with characters' secrets: loyalty, and what found items are")


def run(options: Namespace, _: Rulebook) -> Result:
    records = read_campaign(options.campaign)
    book = Rulebook.of(records)
    characters, levels = records.all(Character), records.all(Level)
    if options.only is not None:
        characters, levels = _named(options.only, records)
    forms = CharacterForms(characters, records, book, referee=options.referee)

    def written(character_part: str, key: Callable[[Level, Records, Rulebook], str]) -> str:
        return "\n\n".join(filter(None, [character_part, *(key(level, records, book) for level in levels)]))

    def csv() -> str:
        if not levels:
            return forms.csv()
        if characters or len(levels) > 1:
            raise Refusal(
                "A CSV file holds one table. Pick a level, a character or an entourage with --only."
            )
        return key_text.csv(levels[0], records, book)

    def pdf(paper: str | None) -> bytes:
        from delvebook.documents.pdf import campaign_pdf

        if not characters and not levels:
            raise Refusal("There is no character or level to print.")
        return campaign_pdf(characters, levels, records, book, paper, warn)

    return Result(
        json=lambda: {
            "characters": forms.json(),
            "levels": [level_facts(level, rooms_of(level, records), book) for level in levels],
        },
        text=lambda: written(forms.text(), key_text.text),
        markdown=lambda: written(forms.markdown(), key_text.markdown),
        csv=csv,
        pdf=pdf,
    )


def _named(typed: str, records: Records) -> tuple[list[Character], list[Level]]:
    """Everything of that name. A name as typed outranks one that differs only in case."""
    characters, entourages, levels = records.all(Character), records.all(Entourage), records.all(Level)
    subjects: list[Subject] = [*characters, *entourages, *levels]
    names = [each.name for each in subjects] + [level.dungeon for level in levels]
    if not names:
        raise Refusal(f"There is nothing called “{typed}”: the campaign is empty.")
    name = (
        typed if typed in names else match_name(typed, filter(None, names), "character, entourage or level")
    )
    entourage_ids = {each.id for each in entourages if each.name == name}
    return (
        [each for each in characters if each.name == name or each.entourage_id in entourage_ids],
        [level for level in levels if name in (level.name, level.dungeon)],
    )
