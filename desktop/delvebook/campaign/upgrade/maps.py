"""Format 1 maps: floors that touched were open, and pins were placed on the drawing, not on the grid."""

from itertools import product

from delvebook.campaign.upgrade.records import Json, OldRecord, Steps
from delvebook.dungeon.maps.plan import MOST_FLOOR

_MARGIN = 2
_SQUARES_ACROSS_PICTURE = 42
_PASSAGE = -1


def upgrade_plan(old: OldRecord) -> None:
    """The plan moves to where it was drawn, so that its pins stay true."""
    plan = old.body["plan"]
    areas, passages = plan["areas"], plan.get("passages", [])
    dx = _MARGIN - min([*[area["x"] for area in areas], *[x for x, _ in passages]])
    dy = _MARGIN - min([*[area["y"] for area in areas], *[y for _, y in passages]])

    def moved(point: list[int]) -> list[int]:
        return [point[0] + dx, point[1] + dy]

    for area in areas:
        area["x"], area["y"] = moved([area["x"], area["y"]])
        if "cells" in area:
            area["cells"] = list(map(moved, area["cells"]))
    for name in plan.keys() & {"passages", "water", "columns"}:
        plan[name] = list(map(moved, plan[name]))
    for name in ("doors", "stairs"):
        ways = enumerate(plan.get(name, []), 1)
        plan[name] = [
            [moved(cell), heading, kind, f"{name[0]}{number}"] for number, (cell, heading, kind) in ways
        ]
    plan["labels"] = [[moved(cell), letter] for cell, letter in plan.pop("features", [])]
    plan["openings"] = _contacts(plan)


def _contacts(plan: Json) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    if sum(area["width"] * area["height"] for area in plan["areas"] if "cells" not in area) > MOST_FLOOR:
        raise ValueError("its map is larger than the limit")
    owners = dict.fromkeys(map(tuple, plan.get("passages", [])), _PASSAGE)
    for place, area in enumerate(plan["areas"]):
        across, down = (
            range(area["x"], area["x"] + area["width"]),
            range(area["y"], area["y"] + area["height"]),
        )
        owners.update(dict.fromkeys(map(tuple, area.get("cells") or product(across, down)), place))
    return sorted(
        ((x, y), near)
        for (x, y), owner in owners.items()
        for near in ((x + 1, y), (x, y + 1))
        if owners.get(near, owner) != owner
    )


def upgrade_pins(old: OldRecord) -> None:
    """On a picture they were in pixels."""
    if picture := old.find(f"{old.owner_id}/map:picture"):
        pixels = max(picture["width"], picture["height"], 1) / _SQUARES_ACROSS_PICTURE
        old.body["pins"] = [[room, x / pixels, y / pixels] for room, x, y in old.body.get("pins", [])]


STEPS: Steps = {"plan": upgrade_plan, "pins": upgrade_pins}
