"""The nearest tools, timed beside us on the same job. Each is installed apart, and named by a variable."""

import os

from tests.benchmarks.timing import delvebook

FIGHTER = """
dungeonsheets_version = "0.19.0"
name, race, background = "Brokk", "Human", "Soldier"
classes, levels = ["Fighter"], [1]
weapons, armor, shield = ["longsword"], "chain mail", "shield"
"""
OSRLIB_STOCKING = """
import secrets, sys
from osrlib.core.rng import RngStream
from osrlib.crawl.stocking import stock_area
from osrlib.data import load_monsters
monsters, dice = load_monsters(), RngStream.from_seed_material(secrets.randbits(30), "rooms")
rooms = [stock_area(3, catalog=monsters, stream=dice).model_dump_json() for _ in range(int(sys.argv[1]))]
print(f"[{','.join(rooms)}]")
"""
DUNGEONGEN_MAP = """
import secrets
from dungeongen.layout import DungeonGenerator, GenerationParams
from dungeongen.map.water_layer import WaterDepth
from dungeongen.webview.adapter import convert_dungeon
dungeon = DungeonGenerator(GenerationParams(room_count=(18, 18))).generate(seed=secrets.randbits(30))
convert_dungeon(dungeon, water_depth=WaterDepth.POOLS).render_to_png("theirs.png")
"""


def measure_dungeonsheets(bench):
    if not (makesheets := named_by(bench, "DELVEBOOK_PEER_MAKESHEETS")):
        return
    for count, goal in ((1, 3), (20, 20)):
        files = [bench.folder / f"fighter{number}.py" for number in range(count)]
        for file in files:
            file.write_text(FIGHTER)
        theirs = bench.process([makesheets, *files], runs=3)
        compare(
            bench, f"{count} to a PDF", theirs, goal, "character", "--count", str(count), "-o", "ours.pdf"
        )


def measure_osrlib(bench):
    if not (python := named_by(bench, "DELVEBOOK_PEER_OSRLIB_PYTHON")):
        return
    for rooms, goal in (("30", 2), ("1000", 3)):
        theirs = bench.process([python, "-c", OSRLIB_STOCKING, rooms])
        ours = ("stock", "--rooms", rooms, "--depth", "3", "--format", "json")
        compare(bench, f"{rooms} rooms to JSON", theirs, goal, *ours)


def measure_dungeongen(bench):
    if python := named_by(bench, "DELVEBOOK_PEER_DUNGEONGEN_PYTHON"):
        theirs = bench.process([python, "-c", DUNGEONGEN_MAP], runs=5)
        compare(bench, "18 rooms to a PNG", theirs, 5, "stock", "--rooms", "18", "-o", "ours.png")


def named_by(bench, variable):
    if variable not in os.environ:
        bench.table.skipped(f"{variable} is not set")
    return os.environ.get(variable)


def compare(bench, name, theirs, goal, *arguments):
    ours = bench.process(delvebook(*arguments), runs=7)
    bench.table.ratio(f"Theirs: {name}", theirs, ours, "times ours", at_least=goal)
