"""The frame that runs upgrade steps, tried with made-up steps that read and add other records."""

import json
import random

import pytest
from msgspec.structs import replace

from delvebook.campaign.history import History
from delvebook.campaign.upgrade.records import Upgrader, upgraded_history
from delvebook.core.errors import Refusal
from delvebook.core.records import Edit, Records, Row, Step


def upgrade_book(old):
    old.add("shelf", {"id": f"shelf {old.body['colour']}"})
    old.body["pages"] = [page["id"] for page in old.parts("page", old.id)]


def upgrade_page(old):
    if book := old.find(old.owner_id):
        old.kind, old.body["ink"] = "leaf", book["colour"]
    else:
        old.drop()


STEPS = [{"book": upgrade_book}, {"page": upgrade_page}]
IDS = ["a", "b", "a/1", "a/2", "b/1"]


def row(id_, colour):
    owner, slash, _ = id_.partition("/")
    body = json.dumps({"id": id_, "colour": colour}).encode()
    return Row(id_, "page" if slash else "book", owner if slash else "", IDS.index(id_), body)


def bodies(rows):
    return {each.id: (each.kind, json.loads(each.body)) for each in rows}


def random_history(seed):
    """The records after 30 edits, and what they were at each moment."""
    chance, records, history, moments = random.Random(seed), Records(), History(), [[]]
    for _ in range(30):
        id_, colour = chance.choice(IDS), chance.choice(["red", "blue", "green"])
        after = None if records.row(id_) and chance.random() < 0.3 else row(id_, colour)
        records.play(step := Step("Edit", (Edit(id_, records.row(id_), after),)))
        history.add(step, "")
        moments.append(records.rows())
    return records, history, moments


def test_steps_read_add_rename_and_drop():
    assert bodies(Upgrader(STEPS, [row("a", "red"), row("a/1", "blue"), row("b/1", "blue")]).rows()) == {
        "a": ("book", {"id": "a", "colour": "red", "pages": ["a/1"]}),
        "shelf red": ("shelf", {"id": "shelf red"}),
        "a/1": ("leaf", {"id": "a/1", "colour": "blue", "ink": "red"}),
    }


@pytest.mark.parametrize("seed", range(10))
def test_undo_and_redo_reach_each_old_moment_as_if_it_had_been_upgraded_alone(seed):
    old, history, moments = random_history(seed)
    for _ in range(seed):
        old.play(history.undo())
    upgrader = Upgrader(STEPS, old.rows())
    records = Records(upgrader.rows())
    history = upgraded_history(history, upgrader)
    while history.redo_name:
        records.play(history.redo())
    for moment in moments[:0:-1]:
        assert bodies(records.rows()) == bodies(Upgrader(STEPS, moment).rows())
        records.play(history.undo())
    assert records.rows() == []


def test_a_damaged_step_costs_only_the_history_before_it():
    old, history, _ = random_history(1)
    steps = [replace(step, edits=b"?") if step.number == 20 else step for step in history.steps]
    upgraded = upgraded_history(History(steps, 30), Upgrader(STEPS, old.rows()))
    assert [step.number for step in upgraded.steps] == list(range(21, 31))


def test_a_record_that_a_step_cannot_read_is_refused():
    with pytest.raises(Refusal, match="book from an older release is damaged"):
        Upgrader(STEPS, [replace(row("a", "red"), body=b'{"id": "a"}')])
