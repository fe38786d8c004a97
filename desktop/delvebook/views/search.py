"""Finds words anywhere in a campaign: its rooms, levels, dungeons, monsters and characters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec import DecodeError, json

from delvebook.characters.character import Character, Entourage
from delvebook.core.marked_text import plain
from delvebook.core.records import Row
from delvebook.core.rulebook import HouseRules
from delvebook.core.wording import plural
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room, natural_order
from delvebook.stocking.monsters.bestiary import OWN_MONSTERS

Kind = Literal["character", "entourage", "dungeon", "level", "room", "wanderer", "monster"]

# Every other stored text is searched, so a new field is found without being listed.
_REFERENCES = {"id", "dungeon_id", "entourage_id", "system", "pointer", "door", "props", "enemy"}
_WORKING = {"rolls", "imported", "origin", "loyalty", "starting_for"}
_CODES = {"mode", "build", "type", "place", "wits", "every", "use", "piece"}
_FIGURES = {"hd", "ac", "move", "number", "coins", "attack", "damage"}
_NOT_SHOWN = _REFERENCES | _WORKING | _CODES | _FIGURES
_TEMPLATE = re.compile(r"\*\*|\{[\w ]+\}")
_NOT_A_WORD = re.compile(r"[\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNSPACED = range(0x2E80, 0xD7B0)
"""The letters of scripts that put no space between words."""
_WORDS_BEFORE, _WORDS_AFTER = 2, 14


class SearchPlace(NamedTuple):
    """Something that can be found and gone to."""

    kind: Kind
    record_id: str
    """The character, entourage, dungeon or level that it is in. For the referee's own monster, none."""
    part: str
    """A room's id, a wandering table's row as `table/3`, or nothing."""
    title: str
    texts: list[tuple[str, str]]
    """Each with the name of the field that it is stored in."""
    words: str
    title_words: str


class Hit(NamedTuple):
    place: SearchPlace
    field: str
    excerpt: tuple[str, str, str]
    """The word that was found, between the words before and after it. Empty if the title has them all."""


class SearchIndex:
    """The words of some rows. It takes over from an `earlier` index those of rows that have not changed."""

    def __init__(self, rows: Iterable[Row], earlier: "SearchIndex | None" = None) -> None:
        known = earlier._by_row if earlier else {}
        self._by_row: dict[str, tuple[Row, list[SearchPlace]]] = {}
        for row in rows:
            old = known.get(row.id)
            self._by_row[row.id] = old if old and old[0] is row else (row, _places(row))
        self._places = [place for _, places in self._by_row.values() for place in places]

    def find(self, query: str, most: int) -> tuple[list[Hit], int]:
        """The best places that have a word beginning with each of the query's, and how many there are."""
        wanted = [word if ord(word[0]) in _UNSPACED else f" {word}" for word in _folded(query).split()]
        found = self._places if wanted else []
        for word in wanted:
            found = [place for place in found if word in place.words]
        named = [place for place in found if wanted[0] in place.title_words]
        # Names first. Then rooms before characters, since every dwarf speaks Kobold.
        others = sorted([place for place in found if wanted[0] not in place.title_words], key=_is_person)
        best = [*named, *others][:most]
        owners = {owner: at for at, owner in enumerate(dict.fromkeys(place.record_id for place in best))}
        best[len(named) :] = sorted(
            best[len(named) :], key=lambda place: (owners[place.record_id], natural_order(place.title))
        )
        return [_hit(place, wanted) for place in best], len(found)


def _is_person(place: SearchPlace) -> bool:
    return place.kind in ("character", "entourage")


def _folded(text: str) -> str:
    """Its words, each after a space, without capitals or accents."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return " " + _NOT_A_WORD.sub(" ", text.casefold())


def _places(row: Row) -> list[SearchPlace]:
    if row.kind not in (Room.kind, Level.kind, Dungeon.kind, Character.kind, Entourage.kind, HouseRules.kind):
        return []
    try:
        body = json.decode(row.body)
    except DecodeError:
        return []
    if row.kind == Room.kind:
        key, title = body.pop("key", ""), body.pop("title", "")
        return [_place("room", row.owner_id, row.id, f"{key}. {title}" if title else f"Room {key}", body)]
    if row.kind == HouseRules.kind:
        own = body.get("tables", {}).get(OWN_MONSTERS, [])
        return [_place("monster", "", "", monster.pop("name", ""), monster) for monster in own]
    table = (
        [*body.pop("table", ()), *filter(None, [body.pop("special", None)])] if row.kind == Level.kind else []
    )
    kind: Any = row.kind
    return [
        _place(kind, row.id, "", body.pop("name", ""), body),
        *[
            _place("wanderer", row.id, f"table/{at}", each.pop("name", ""), each)
            for at, each in enumerate(table)
        ],
    ]


def _place(kind: Kind, record_id: str, part: str, title: str, body: dict[str, Any]) -> SearchPlace:
    texts = [
        (field, _TEMPLATE.sub("", plain(text)))
        for top, value in body.items()
        for field, inner in (value.items() if top == "payload" else [(top, value)])
        for text in _texts(field, inner)
    ]
    title_words = _folded(f"{title} {_plural(title)}" if kind in ("wanderer", "monster") else title)
    words = title_words + _folded(" ".join([text for _, text in texts]))
    return SearchPlace(kind, record_id, part, title, texts, words, title_words)


def _texts(field: str, value: object) -> Iterator[str]:
    if not value or field in _NOT_SHOWN:
        return
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _texts(field, each)
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _texts(name, each)
        if "hd" in value and "name" in value:
            yield _plural(value["name"])


_plural = lru_cache(maxsize=1024)(plural)


def _hit(place: SearchPlace, wanted: list[str]) -> Hit:
    sought = [word for word in wanted if word not in place.title_words][:1]
    for field, text in place.texts if sought else ():
        if sought[0] in _folded(text):
            words = text.split()
            at = next((at for at, word in enumerate(words) if sought[0] in _folded(word)), 0)
            before = ["…"] if at > _WORDS_BEFORE else []
            before += [*words[max(at - _WORDS_BEFORE, 0) : at], ""]
            after = ["", *words[at + 1 : at + _WORDS_AFTER]]
            return Hit(place, field, (" ".join(before), words[at], " ".join(after)))
    return Hit(place, "", ("", "", ""))
