"""The rule sets. Each is `systems/<id>/plugin.py`, loaded when it is first used."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from delvebook.core.errors import Refusal

if TYPE_CHECKING:
    from delvebook.systems.dungeon import DungeonRules
    from delvebook.systems.interface import RuleSet


class System(NamedTuple):
    id: str
    name: str
    author: str
    pitch: str


SYSTEMS = {
    system.id: system
    for system in (
        System(
            "solstice",
            "Solstice",
            "Dave Bowman",
            "Six races, seven classes and an entourage of followers, built on the 1974 game.",
        ),
        System(
            "searchers",
            "Searchers of the Unknown Refired",
            "Simon J. Bull",
            "No ability scores: a whole character fits on one line.",
        ),
        System(
            "gearing",
            "OD&D Reference Document",
            "Luke Gearing",
            "No classes: three characteristics, a purse of silver, and as many items as your AC.",
        ),
    )
}


def rule_set(system_id: str) -> "RuleSet[Any, Any]":
    rules: RuleSet[Any, Any] = _module(system_id, "plugin").RULES
    return rules


def dungeon_rules(system_id: str) -> "DungeonRules":
    """The rule set's `dungeon`, for stocking, which has no need to load the rest of it."""
    rules: DungeonRules = _module(system_id, "dungeon").DUNGEON
    return rules


def _module(system_id: str, name: str) -> ModuleType:
    # The id may come from someone else's file, so it is never imported unchecked.
    if system_id not in SYSTEMS:
        raise Refusal(f"This release of Delvebook has no rule set called “{system_id}”.")
    return import_module(f"{__name__}.{system_id}.{name}")
