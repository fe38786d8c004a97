import json
from zipfile import ZipFile

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from delvebook.campaign.campaign import read_campaign
from delvebook.core.records import Change
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.layout import Layout
from delvebook.dungeon.maps.level_map import plan_of, stored_plan
from delvebook.dungeon.maps.map_styles import MapOptions
from delvebook.dungeon.maps.plan import EAST, Area, Door, MapLabel, Plan, StairsEnd, link_stairs
from delvebook.operations.map_generation import MapRequest, use_map
from delvebook.play.exploring import Exploration
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.maps.exporting import export_for_tabletop
from delvebook.ui.maps.generating import GenerateDialog, generate_map
from tests.support.dialogs import answering, click, file_named, find_button, message
from tests.support.records import bare_level

LEVEL, *ROOMS = bare_level(6)
DRAWN = Plan(
    (Area("1", 0, 0, 4, 4, drawn=True), Area("2", 7, 0, 5, 5, "round", drawn=True)),
    ((4, 2), (5, 2), (6, 2)),
    (Door((5, 2), EAST, "locked", "d1"),),
    openings=(((3, 2), (4, 2)), ((6, 2), (7, 2))),
)


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


def stock(workspace, plan=None):
    workspace.edit(lambda: Change("Add", [LEVEL, *ROOMS, *([stored_plan(LEVEL.id, plan)] if plan else [])]))


def wait_for_maps(qtbot, dialog):
    qtbot.waitUntil(lambda: dialog.maps.count() == 6, timeout=20_000)


def test_the_thumbnail_that_is_picked_becomes_the_map_in_one_step(workspace, parent, qtbot):
    stock(workspace)
    shown = []

    def pick_the_fourth(dialog):
        dialog.choices["style"].setCurrentText("Caves")
        dialog.count.setValue(9)
        wait_for_maps(qtbot, dialog)
        place = dialog.maps.visualItemRect(dialog.maps.item(3))
        assert dialog.maps.viewport().rect().contains(dialog.maps.visualItemRect(dialog.maps.item(5)))
        qtbot.mouseClick(dialog.maps.viewport(), Qt.MouseButton.LeftButton, pos=place.center())
        shown.extend(dialog.plans)
        click(dialog, "Use this map")

    with answering(pick_the_fourth):
        generate_map(workspace, parent, LEVEL.id)
    saved = read_campaign(workspace.campaign.path)
    plan = plan_of(LEVEL.id, saved)
    assert (plan, plan.natural, len(set(shown))) == (shown[3], True, 6)
    assert sorted(area.room for area in plan.areas) == sorted(
        each.local_id for each in saved.all(Room, LEVEL.id)
    )
    assert len(plan.areas) == 9
    workspace.undo()
    assert (plan_of(LEVEL.id, workspace.records), workspace.records.all(Room, LEVEL.id)) == (Plan(), ROOMS)


def test_a_new_map_keeps_the_labels_and_shows_the_players_no_square_by_its_old_place(workspace):
    labels = (MapLabel((3, 3), "Flooded"),)
    stock(workspace, replace(DRAWN, labels=labels))
    request = MapRequest.of(LEVEL, workspace.records, 6, MapOptions(), keep=False)
    plan = request.plan(1)
    seen = replace(Exploration.of(LEVEL.id, workspace.records), passages=plan.passages[:5])
    workspace.edit(lambda: Change("Explore", [seen]))
    workspace.edit(lambda: use_map(LEVEL, workspace.records, request, plan))
    assert plan_of(LEVEL.id, workspace.records).labels == labels
    assert Exploration.of(LEVEL.id, workspace.records).squares(plan) == set()


def test_drawn_rooms_and_their_passage_outlast_any_number_of_new_maps(workspace, parent, qtbot):
    stock(workspace, DRAWN)

    def grow(dialog):
        assert "2 rooms" in dialog.keep.text()
        dialog.count.setValue(14)
        wait_for_maps(qtbot, dialog)
        click(dialog, "Use this map")

    for _ in range(3):
        with answering(grow):
            generate_map(workspace, parent, LEVEL.id)
        plan = plan_of(LEVEL.id, workspace.records)
        assert (plan.areas[:2], plan.doors[0], len(plan.areas)) == (DRAWN.areas, DRAWN.doors[0], 14)
        assert set(DRAWN.passages) <= set(plan.passages)
        layout = Layout(plan)
        assert set(layout.walk([(0, 0)])) == layout.floor.keys()


@pytest.mark.parametrize("seed", range(8))
def test_a_locked_room_stays_and_linked_stairs_stay_linked(workspace, seed):
    old = generate(6, seed)
    down = next(each for each in old.stairs if each.kind == "down")
    stock(workspace, link_stairs(old, down.id, StairsEnd("below", "s1")))
    workspace.edit(lambda: Change("Lock", [replace(ROOMS[seed % 6], locked=True)]))
    plan = MapRequest.of(LEVEL, workspace.records, 6, MapOptions(), keep=True).plan(seed + 1)
    assert [area for area in plan.areas if area in old.areas][:1] == [old.areas[seed % 6]]
    assert [(each.id, each.kind) for each in plan.stairs if each.to] == [(down.id, "down")]
    assert len({each.id for each in (*plan.stairs, *plan.doors)}) == len(plan.stairs) + len(plan.doors)
    layout = Layout(plan)
    assert set(layout.walk(layout.ways_in()[:1])) == layout.floor.keys()


def test_each_form_for_a_tabletop_is_saved(workspace, parent, tmp_path):
    stock(workspace, replace(DRAWN, doors=(replace(DRAWN.doors[0], kind="secret"),)))

    def export(form, name, *more):
        def choose(dialog):
            find_button(dialog, form).setChecked(True)
            click(dialog, "Export…")

        with answering(choose, file_named(tmp_path / name), *more):
            export_for_tabletop(workspace, parent, LEVEL.id)
        return tmp_path / name

    vtt = export("Universal VTT", "a.dd2vtt", message("1 secret door of this level went in as wall"))
    assert json.loads(vtt.read_bytes())["resolution"]["map_size"] == {"x": 14, "y": 7}
    assert {"scene.json", "journal.json"} < set(ZipFile(export("Foundry", "a.zip")).namelist())
    assert Image.open(export("Picture, 70 pixels a square", "a.png")).size == (980, 490)


@pytest.mark.parametrize(("style", "shown"), [("catacombs", "Catacombs"), ("halls", "Halls"), ("", "Temple")])
def test_it_opens_on_the_levels_own_style_or_else_the_last(workspace, parent, style, shown):
    stock(workspace, generate(6, 1, options=MapOptions(style=style)) if style else DRAWN)
    settings().setValue("generate/style", "temple")
    assert GenerateDialog(workspace, parent, LEVEL).choices["style"].currentText() == shown
