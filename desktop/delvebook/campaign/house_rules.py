"""All that house rules can change, and carrying them to another campaign."""

from pathlib import Path
from typing import Any

from msgspec import field

from delvebook import FORMAT
from delvebook.campaign.exchange_file import ExchangeFile
from delvebook.campaign.upgrade import upgrade_records
from delvebook.campaign.upgrade.records import Json
from delvebook.core.errors import Refusal
from delvebook.core.files import json_bytes, read_file
from delvebook.core.rulebook import HouseRules, Option, Rulebook
from delvebook.core.rulebook.editing import Editable, with_setting, with_table
from delvebook.core.rulebook.editing_cells import cell_text
from delvebook.core.rulebook.readings import READINGS
from delvebook.core.rulebook.tables import book_table
from delvebook.stocking.editable import EDITABLE
from delvebook.stocking.options import OPTIONS
from delvebook.stocking.sites.tables import sites
from delvebook.systems import SYSTEMS, rule_set

SUFFIX = ".delverules"
_STOCKING = "Stocking and treasure"
_TOPICS = {
    "spells": SYSTEMS["solstice"].name,
    "treasure": _STOCKING,
    "stocking": _STOCKING,
    "magic_items": "Magic items",
    "swords": "Magic items",
    "monsters": "Monsters",
    "encounters": "Monsters",
    "play": "Encounters and time",
    **dict.fromkeys(("sites", "places", "hazards", "clues", "inhabitants"), "Any kind of place"),
    **{f"site_{site.id}": site.name for site in sites(Rulebook()).values()},
}
_OTHER_TOPIC = "Names and dressing"
GROUPS = (*(system.name for system in SYSTEMS.values()), *_TOPICS.values(), _OTHER_TOPIC)


class _Parcel(ExchangeFile, frozen=True):
    described_as = "a file of Delvebook house rules"

    delvebook_house_rules: int
    settings: dict[str, bool | int] = field(default_factory=dict)
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    @classmethod
    def upgraded(cls, fields: Json) -> Json:
        body = {"id": "house-rules", "settings": {}, "tables": {}} | fields
        return upgrade_records({"house-rules": [body]})["house-rules"][0]


def group_of(table: str) -> str:
    """A rule set's tables are in files whose names begin with its id."""
    stem, _, key = table.partition(".")
    topic = key if stem == READINGS else stem
    system = SYSTEMS.get(topic.partition("_")[0])
    return system.name if system else _TOPICS.get(topic, _OTHER_TOPIC)


def options_by_group() -> dict[str, list[Option[Any]]]:
    groups: dict[str, list[Option[Any]]] = {
        system.name: list(rule_set(system.id).options) for system in SYSTEMS.values()
    }
    groups[_STOCKING] = [*OPTIONS]
    return {title: options for title, options in groups.items() if options}


def editable_tables() -> dict[str, Editable]:
    groups = [*(rule_set(system_id).editable for system_id in SYSTEMS), EDITABLE]
    return {name: Editable(name, row_type) for group in groups for name, row_type in group.items()}


def export_house_rules(rules: HouseRules) -> bytes:
    return json_bytes(_Parcel(FORMAT, rules.settings, rules.tables))


def import_house_rules(path: Path, onto: HouseRules) -> HouseRules:
    """`onto`, with the file's settings and tables in place of the same ones. All are checked as if typed."""
    parcel = _Parcel.decoded(read_file(path), path.name)
    options = {option.key: option for group in options_by_group().values() for option in group}
    tables = editable_tables()
    if unknown := [*parcel.settings.keys() - options.keys(), *parcel.tables.keys() - tables.keys()]:
        raise Refusal(f"{path.name} changes “{unknown[0][:80]}”, which this release has no house rule for.")
    for key, value in parcel.settings.items():
        onto = with_setting(onto, options[key], value)
    for name, rows in parcel.tables.items():
        try:
            if unknown := sorted({key for row in rows for key in row} - set(tables[name].keys)):
                raise Refusal(f"It has no column “{unknown[0][:80]}”.")
            onto = with_table(onto, tables[name], [{key: cell_text(row[key]) for key in row} for row in rows])
        except (Refusal, RecursionError) as fault:
            raise Refusal(f"{path.name}, table “{book_table(name).title}”. {fault}") from fault
    return onto
