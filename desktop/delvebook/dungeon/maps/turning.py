"""A plan given a quarter turn about its origin, so that north lies to the left."""

from msgspec.structs import replace

from delvebook.dungeon.maps.plan import Area, Cell, Plan, Point, edge


def turned_point(point: Point) -> Point:
    return point[1], -point[0]


def _cell(cell: Cell) -> Cell:
    return cell[1], -1 - cell[0]


def _heading(heading: Cell) -> Cell:
    return heading[1], -heading[0]


def _area(area: Area) -> Area:
    return replace(
        area,
        x=area.y,
        y=-area.x - area.width,
        width=area.height,
        height=area.width,
        cells=tuple(map(_cell, area.cells)),
    )


def turned_plan(plan: Plan) -> Plan:
    return replace(
        plan,
        areas=tuple(map(_area, plan.areas)),
        passages=tuple(map(_cell, plan.passages)),
        doors=tuple([replace(it, cell=_cell(it.cell), heading=_heading(it.heading)) for it in plan.doors]),
        stairs=tuple([replace(it, cell=_cell(it.cell), heading=_heading(it.heading)) for it in plan.stairs]),
        props=tuple([replace(it, cell=_cell(it.cell), heading=_heading(it.heading)) for it in plan.props]),
        water=tuple(map(_cell, plan.water)),
        columns=tuple(map(turned_point, plan.columns)),
        labels=tuple([replace(each, cell=_cell(each.cell)) for each in plan.labels]),
        openings=tuple([edge(_cell(one), _cell(other)) for one, other in plan.openings]),
        walls=tuple([edge(_cell(one), _cell(other)) for one, other in plan.walls]),
    )
