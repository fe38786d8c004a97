"""`delvebook export`: a campaign, or one thing in it. The campaign is never changed."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from delvebook.campaign.campaign import read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.cli.character_forms import CharacterForms
from delvebook.cli.map_options import (
    add_map_output_options,
    check_map_output,
    in_chosen_look,
)
from delvebook.cli.output import Printed, Result, warn
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, listed, match_name
from delvebook.dungeon.dungeon import Dungeon, dungeon_of, levels_of
from delvebook.dungeon.level import Level
from delvebook.exports.json_facts import dungeon_facts, level_facts
from delvebook.exports.text import key_text
from delvebook.operations.subjects import Subject
from delvebook.views.dungeon import DungeonView, dungeon_view
from delvebook.views.level import LevelView, level_view


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", type=Path, metavar="FILE.delve")
    add(
        "--only",
        metavar="NAME",
        help="a character, entourage, level or dungeon; of namesakes, DUNGEON/LEVEL or NAME#2",
    )
    add("--referee", action="store_true", help="with characters' secrets: loyalty, and what found items are")
    add_map_output_options(parser)


def run(options: Namespace, _: Rulebook) -> Result:
    check_map_output(options)
    records = in_chosen_look(read_campaign(options.campaign), options)
    book = Rulebook.of(records)
    characters, levels = records.all(Character), records.all(Level)
    if options.only is not None:
        characters, levels = _named(options.only, records)
    forms = CharacterForms(characters, records, book, referee=options.referee)

    def views() -> list[LevelView]:
        return [level_view(level, records, book) for level in levels]

    def pages() -> list[DungeonView]:
        """Of the dungeons that are written out whole."""
        ids = {level.id for level in levels}
        whole = [
            each
            for each in records.all(Dungeon)
            if (own := levels_of(each.id, records)) and all(level.id in ids for level in own)
        ]
        return [page for each in whole if (page := dungeon_view(each, records)).has_page]

    def written(
        character_part: str, page: Callable[[DungeonView], str], key: Callable[[LevelView], str]
    ) -> str:
        parts = [character_part]
        waiting = {each.id: each for each in pages()}
        for level, view in zip(levels, views(), strict=True):
            if level.dungeon_id in waiting:
                parts.append(page(waiting.pop(level.dungeon_id)))
            parts.append(key(view))
        return "\n\n".join(filter(None, parts))

    def csv() -> str:
        if not levels:
            return forms.csv()
        if characters or len(levels) > 1:
            raise Refusal(
                "A CSV file holds one table. Pick a level, a character or an entourage with --only."
            )
        return key_text.csv(views()[0])

    return Result(
        json=lambda: {
            "characters": forms.json(),
            "dungeons": list(map(dungeon_facts, pages())),
            "levels": list(map(level_facts, views())),
        },
        text=lambda: written(forms.text(), key_text.dungeon_text, key_text.text),
        markdown=lambda: written(forms.markdown(), key_text.dungeon_markdown, key_text.markdown),
        csv=csv,
        pdf=lambda: Printed(book, records, [*characters, *levels]),
    )


def _named(typed: str, records: Records) -> tuple[list[Character], list[Level]]:
    """What `--only` picks. A name as typed outranks one that differs only in case."""
    picks = _picks(records)
    if not picks:
        raise Refusal(f"There is nothing called “{typed}”: the campaign is empty.")
    name = typed if typed in picks else match_name(typed, picks, "character, entourage or level")
    if f"{name}#2" in picks:
        namesakes = [each for each in picks if each.rpartition("#")[0] == name]
        hints = [f"“{each}”{_whereabouts(picks[each][0], records)}" for each in namesakes[:5]]
        warn(f"“{name}” names {counted(len(namesakes), 'thing')}. For one, give {listed(hints, 'or')}.")
    ids = {each.id for each in picks[name]}
    return (
        [each for each in records.all(Character) if each.id in ids or each.entourage_id in ids],
        [level for level in records.all(Level) if level.id in ids],
    )


def _picks(records: Records) -> dict[str, list[Subject]]:
    """Each name that `--only` takes, with what it picks. Namesakes are numbered in the order added."""
    levels = records.all(Level)
    subjects: list[Subject] = [*records.all(Character), *records.all(Entourage), *levels]
    picks: dict[str, list[Subject]] = {}
    for subject in subjects:
        picks.setdefault(subject.name, []).append(subject)
    for name, namesakes in list(picks.items()):
        if len(namesakes) > 1:
            for number, subject in enumerate(namesakes, 1):
                picks.setdefault(f"{name}#{number}", [subject])
    for level in levels:
        for name in (dungeon := dungeon_of(level, records).name, f"{dungeon}/{level.name}"):
            picks.setdefault(name, []).append(level)
    return {name: found for name, found in picks.items() if name}


def _whereabouts(subject: Subject, records: Records) -> str:
    return (
        f" (depth {subject.depth} of {dungeon_of(subject, records).name})"
        if isinstance(subject, Level)
        else ""
    )
