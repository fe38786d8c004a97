"""Mentions of rooms in the referee's text, such as “Room 14”. They are found, never stored."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from delvebook.core.marked_text import Span, blocks, may_hold, stored, words_of
from delvebook.core.records import Records
from delvebook.dungeon.dungeon import levels_of
from delvebook.dungeon.level import Level, Room

_KEY = r"(?>[A-Za-z]{0,3}-?\d+(?:\.\d+)*[A-Za-z]{0,2}|[A-Z])\b"
_UNIT = r"-?(?i:ft|feet|foot|yards?|paces|squares?|m|met(?:re|er)s?)\b"
_MEASURE = rf"""(?! ?(?:['’](?!s\b)|[′"”″%×]|x ?\d|by \d|{_UNIT}))"""
_JOIN = r"(?:,? (?:and|or|&) |, ?| to | ?[-–/] ?)"
_MENTION = re.compile(
    rf"(?i:\b(?:level|lvl) (?P<level>\w+)[,:]? |(?P<no_room>\bformer |\ban? ))?"
    rf"\b(?P<word>(?i:room|area|rm\.?)(?P<many>[sS])?)[ \xa0]#?"
    rf"(?P<keys>{_KEY}(?(many)(?:{_JOIN}{_KEY})*|(?:-\d+\b)?)){_MEASURE}"
    r"(?:,? \(?(?i:(?:on|of|in) )?(?i:level) (?P<level_after>\w+))?"
)
_ONE_KEY = re.compile(rf"\b{_KEY}")
_WORD = re.compile("room|area|rm", re.IGNORECASE)
_FEW_KEYS = 20
"""So few that it is quicker to look for each before reading a text."""


class RoomMention(NamedTuple):
    start: int
    """Where the link begins: at “Room”, or at the key if it is a later one of “rooms 3 and 4”."""
    end: int
    key: str
    """`5`, or `2/5` if it is said to be on level 2."""


def mentions(words: str) -> Iterator[RoomMention]:
    """In plain text. “A room 20 feet wide” is none."""
    for found in _MENTION.finditer(words):
        if found["no_room"]:
            continue
        level = f"{named}/" if (named := found["level"] or found["level_after"]) else ""
        if not found["many"]:
            yield RoomMention(found.start("word"), found.end("keys"), level + found["keys"])
            continue
        for at, key in enumerate(_ONE_KEY.finditer(re.sub("[-–/]", " ", words), *found.span("keys"))):
            yield RoomMention(key.start() if at else found.start("word"), key.end(), level + key[0])


def room_finder(level: Level, records: Records) -> Callable[[str], Room | None]:
    """Finds a room by a mention's key. A level goes by its depth, if no other in the dungeon shares that."""

    @cache
    def by_key(depth: str) -> dict[str, Room]:
        named = [each for each in levels_of(level.dungeon_id, records) if str(each.depth) == depth]
        rooms = records.all(Room, named[0].id) if len(named) == 1 else []
        return {room.key.casefold(): room for room in (rooms if depth else records.all(Room, level.id))}

    return lambda key: by_key(key.rpartition("/")[0]).get(key.rpartition("/")[2].casefold())


def linked(text: str, find: Callable[[str], Room | None]) -> str:
    """Marked text in which each mention of a room is a link."""

    def link(mention: RoomMention, spans: list[Span]) -> list[Span]:
        room = find(mention.key)
        return [replace(span, room=span.room or room.id) for span in spans] if room else spans

    return _with_mentions(text, link)


def follow(text: str, new_keys: Mapping[str, str], *, mark_gone: bool = True) -> str:
    """Marked text whose mentions name the same rooms once each old key has become its new one.

    With `mark_gone`, a mention of no room becomes “former room 14” if some room is taking that number.
    """
    return _follower(new_keys, mark_gone)(text)


def with_mentions_followed(
    level: Level, records: Records, renumbered: Sequence[Room], *, mark_gone: bool = True
) -> list[Room | Level]:
    """The renumbered rooms, with every other room and level of the dungeon whose text mentions one."""
    now, levels = {room.id: room for room in renumbered}, levels_of(level.dungeon_id, records)
    near = {room.key: now[room.id].key for room in records.all(Room, level.id) if room.id in now}
    is_alone = sum(each.depth == level.depth for each in levels) == 1
    far = {f"{level.depth}/{old}": new for old, new in near.items()} if is_alone else {}
    changed: list[Room | Level] = []
    for each in levels:
        followed = _follower(near | far if each.id == level.id else far, mark_gone)
        for old in records.all(Room, each.id):
            room = replace(now.get(old.id, old), seen=followed(old.seen), notes=followed(old.notes))
            changed += [room] if room != old else []
        changed += [replace(each, notes=notes)] if (notes := followed(each.notes)) != each.notes else []
    return changed


def _follower(new_keys: Mapping[str, str], mark_gone: bool) -> Callable[[str], str]:
    changes = {old.casefold(): new for old, new in new_keys.items()}
    taken = {("".join(old.rpartition("/")[:2]) + new).casefold() for old, new in new_keys.items()}

    def renumber(mention: RoomMention, spans: list[Span]) -> list[Span]:
        old, written = mention.key.casefold(), mention.key.rpartition("/")[2]
        lead = _cut(spans, 0, mention.end - mention.start - len(written))
        if old in changes:
            return [*lead, replace(spans[-1], text=changes[old])]
        if mark_gone and old in taken:
            former = "Former" if words_of(lead)[:1].isupper() else "former"
            return [replace(spans[0], text=f"{former} {words_of(lead).lower()}{written}")]
        return spans

    keys = {key.rpartition("/")[2] for key in changes.keys() | taken}
    return lambda text: (
        _with_mentions(text, renumber) if len(keys) > _FEW_KEYS or may_hold(text, keys) else text
    )


def _with_mentions(text: str, change: Callable[[RoomMention, list[Span]], list[Span]]) -> str:
    def changed(spans: Sequence[Span]) -> tuple[Span, ...]:
        words, done = words_of(spans), 0
        parts: list[Span] = []
        for mention in mentions(words):
            parts += _cut(spans, done, mention.start) + change(mention, _cut(spans, *mention[:2]))
            done = mention.end
        return (*parts, *_cut(spans, done, len(words)))

    if not _WORD.search(text):
        return text
    return stored([replace(block, cells=tuple(map(changed, block.cells))) for block in blocks(text)])


def _cut(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    """The characters from `start` to `end`, in their styles."""
    edges = pairwise(accumulate([len(span.text) for span in spans], initial=0))
    return [
        replace(span, text=span.text[max(start - low, 0) : end - low])
        for span, (low, high) in zip(spans, edges, strict=True)
        if max(low, start) < min(high, end)
    ]
