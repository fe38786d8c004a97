"""Generated maps as pictures, on paper and for a tabletop."""

import sys

from tests.benchmarks.timing import delvebook

MAKE_PICTURE = """
from PIL import Image
tile = Image.effect_noise((100, 100), 60).convert("RGBA")
tile.resize((10_000, 10_000), Image.Resampling.NEAREST).save("vast.png", compress_level=1)
"""
READ_PICTURE = """
from pathlib import Path
from delvebook.importers.sources import read_source
read_source(Path("vast.png"))
"""


def measure_pictures(bench):
    bench.command("18 rooms to a map picture", "stock", "--rooms", 18, "-o", "map.png", goal_y=1.8)
    bench.command(
        "200 rooms of caves to a map picture",
        "stock",
        "--rooms",
        200,
        "--map-style",
        "caves",
        "-o",
        "map.png",
    )
    bench.command("30 rooms to a Foundry scene", "stock", "--rooms", 30, "-o", "map.zip")


def measure_mapped_keys(bench):
    arguments = ("stock", "--map", "-o", "key.pdf", "--rooms")
    thousand = bench.command("1,000 mapped rooms to a PDF", *arguments, 1_000, goal_y=6, runs=3)
    largest = bench.memory("10,000 mapped rooms to a PDF", delvebook(*arguments, 10_000), 300)
    bench.table.ratio("10,000 mapped rooms to a PDF", largest, thousand, "times 1,000", 11)


def measure_a_vast_picture(bench):
    bench.output_of([sys.executable, "-c", MAKE_PICTURE])
    seconds = bench.memory("Read a PNG of 100 megapixels", [sys.executable, "-c", READ_PICTURE], 600)
    bench.table.ratio("Read a PNG of 100 megapixels", seconds, bench.y, "Y")
