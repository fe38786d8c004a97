"""Every writer of a key says the same facts about a room. What is expected is read from the stored room."""

import csv
import io
import json
import re
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from delvebook.core.records import Change, Records
from delvebook.exports.json_facts import level_facts
from delvebook.exports.printouts import Kind
from delvebook.exports.text import key_text
from delvebook.ui.stocking.room_detail import RoomDetail
from delvebook.views.level import level_view
from tests.support.pdfs import distinct_words, printed
from tests.support.records import BOOK, stocked_level

KINDS = (Kind.KEY, Kind.ONE_PAGE, Kind.BOOK)


def played_level(seed):
    """A few rooms with something in them, some cleared or looted, each between a first and a last word."""
    chance = Random(seed)
    level, *rooms = stocked_level(24, depth=chance.randint(1, 6), seed=seed)
    rooms = [room for room in rooms if (room.monsters or room.trove) and len(room.monsters) < 4][:5]
    rooms = [
        replace(
            room,
            title=title,
            notes=f"{title}note",
            cleared=chance.random() < 0.4,
            taken=chance.random() < 0.4,
        )
        for room, title in zip(rooms, distinct_words(len(rooms), "Hall"), strict=True)
    ]
    return [level, *rooms]


def check(told, room, writer):
    told, where = " ".join(told.replace("\\", "").split()), f"{writer}, room {room.key}: {told}"
    assert ("Cleared" in told) == room.cleared, where
    for group in room.monsters:
        assert group.monster.name[:3] in told, where
        hit_points = r"hp\W+" + r"\W+".join(map(str, group.hp))
        assert bool(re.search(hit_points, told)) != room.cleared, where
    if trove := room.trove:
        wanted = [str(trove.coins), *(piece.kind for piece in trove.gems + trove.jewelry)]
        wanted += [item.name for item in trove.items] + ([room.protection.kind] if room.protection else [])
        assert [each for each in wanted if each.lower() not in told.lower()] == [], where
        if writer != "card":  # It has a tick box.
            assert bool(re.search(r"Already taken|Treasure, taken|\(taken\)", told)) == room.taken, where


def parts_by_room(text, rooms):
    starts = [re.search(rf"{room.title}\b", text).start() for room in rooms]
    ends = [*starts[1:], text.index("Wandering monsters", starts[-1])]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


@pytest.mark.parametrize("seed", range(8))
def test_every_key_says_the_same_of_each_room(seed):
    level, *rooms = records = played_level(seed)
    view = level_view(level, Records.of(*records), BOOK)
    keys = {kind: printed(kind, *records).text for kind in KINDS}
    keys |= {"text": key_text.text(view), "markdown": key_text.markdown(view)}
    assert len({"Delvebook's own" in text for text in keys.values()}) == 1
    by_writer = {writer: parts_by_room(text, rooms) for writer, text in keys.items()}
    by_writer["csv"] = [" ".join(row) for row in csv.reader(io.StringIO(key_text.csv(view)))][1:]
    for writer, parts in by_writer.items():
        for room, told in zip(rooms, parts, strict=True):
            assert room.notes in told
            check(told, room, writer)
    for room, facts in zip(rooms, json.loads(json.dumps(level_facts(view)))["rooms"], strict=True):
        assert (facts["notes"], facts["cleared"], facts["taken"]) == (room.notes, room.cleared, room.taken)
        assert [tuple(group["hp"]) for group in facts["monsters"]] == [group.hp for group in room.monsters]
        assert (facts["treasure"] and facts["treasure"]["gp"]) == (room.trove and room.trove.coins.gp)


def test_the_card_says_the_same_too(window, qapp):
    level, *rooms = played_level(1)
    assert {room.cleared for room in rooms if room.monsters} == {True, False}
    window.workspace.add(lambda: Change("Add", [level, *rooms]))
    for room in rooms:
        window.workspace.focus(room.id)
        qapp.processEvents()
        labels = [each for each in window.findChild(RoomDetail).findChildren(QLabel) if each.isVisible()]
        check(
            " ".join(QTextDocumentFragment.fromHtml(each.text()).toPlainText() for each in labels),
            room,
            "card",
        )
