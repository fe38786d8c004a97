"""The part of a campaign that players may know. Their sheets and cards are made from it and nothing else."""

from collections.abc import Sequence

from delvebook.characters.character import PORTRAIT, Character, Entourage
from delvebook.core.records import Picture, Record, Records, part_id
from delvebook.systems import rule_set


def known_to_players(subjects: Sequence[Character | Entourage], records: Records) -> Records:
    """Those characters and entourages, with their companions and portraits.

    It starts empty and takes only what is named here, so a record of any other kind is secret.
    """
    entourage_ids = {each.id if isinstance(each, Entourage) else each.entourage_id for each in subjects}
    entourages = [each for each in records.all(Entourage) if each.id in entourage_ids]
    found_ids = {each.id for each in entourages}
    characters = {each.id: each for each in records.all(Character) if each.entourage_id in found_ids}
    characters |= {each.id: each for each in subjects if isinstance(each, Character)}
    for each in [each for each in subjects if isinstance(each, Character)]:
        companions = (records.find(Character, id_) for id_ in rule_set(each.system).companion_ids(each))
        characters.update({other.id: other for other in companions if other and other.id not in characters})
    known: list[Record] = [_entourage_copy(each) for each in entourages]
    known += [rule_set(each.system).players_copy(each) for each in characters.values()]
    known += filter(None, [records.find(Picture, part_id(each.id, PORTRAIT)) for each in subjects])
    return Records.of(*known)


def _entourage_copy(entourage: Entourage) -> Entourage:
    return Entourage(
        id=entourage.id,
        system=entourage.system,
        name=entourage.name,
        payload=entourage.payload,
        payload_version=entourage.payload_version,
    )
