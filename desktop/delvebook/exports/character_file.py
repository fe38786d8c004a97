"""Characters as a file of their own, to carry to another campaign. `campaign.transfer` reads it."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from delvebook import FORMAT
from delvebook.characters.character import PORTRAIT, Character, Entourage
from delvebook.core.records import Picture, Records, part_id
from delvebook.core.records.pictures import stripped
from delvebook.systems import rule_set
from delvebook.views.players import known_to_players


def export_characters(
    subject: Character | Entourage | list[Character], records: Records, *, for_referee: bool
) -> bytes:
    if isinstance(subject, Entourage):
        entourages, chosen = [subject], []
    elif isinstance(subject, list):
        entourages, chosen = _whole_entourages(subject, records), subject
    else:
        entourages, chosen = [], [subject]
    enrolled = [one for each in entourages for one, _ in rule_set(each.system).members(each, records)]
    # Hirelings go with their employer.
    hired = [
        follower
        for each in chosen
        if not each.entourage_id
        for follower, _ in rule_set(each.system).upkeep.followers(each, records)
    ]
    members = list({each.id: each for each in (*chosen, *enrolled, *hired)}.values())
    if not for_referee:
        records = known_to_players([*entourages, *members], records)
        members = [records.get(Character, each.id) for each in members]
        entourages = [records.get(Entourage, each.id) for each in entourages]
    return character_file(members, entourages, records, for_referee=for_referee)


def _whole_entourages(chosen: Sequence[Character], records: Records) -> list[Entourage]:
    """Those of which every living member is chosen."""
    ids = {each.id for each in chosen}
    broken = {each.entourage_id for each in records.all(Character) if not each.dead and each.id not in ids}
    whole = {each.entourage_id for each in chosen if not each.dead} - broken
    return [each for each in records.all(Entourage) if each.id in whole]


def character_file(
    characters: Sequence[Character],
    entourages: Sequence[Entourage],
    records: Records,
    *,
    for_referee: bool = False,
) -> bytes:
    """The file's bytes. Players get no seed, since with it the secret rolls could be made again."""
    ids = {each.id for each in entourages}
    carried = [
        replace(
            each,
            seed=each.seed if for_referee else None,
            entourage_id=each.entourage_id if each.entourage_id in ids else "",
        )
        for each in characters
    ]
    portraits = [records.find(Picture, part_id(each.id, PORTRAIT)) for each in characters]
    return msgspec.json.encode(
        {
            "delvebook_characters": FORMAT,
            "entourages": entourages,
            "characters": carried,
            "portraits": [stripped(each) for each in portraits if each],
        }
    )
