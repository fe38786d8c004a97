"""Generated maps as pictures, on paper and for a tabletop."""

import subprocess
import sys

from tests.benchmarks.printing import PEAK_MEGABYTES


def measure_pictures(bench):
    bench.command("18 rooms to a map picture", "stock", "--rooms", 18, "-o", "map.png", goal_y=1.8, runs=9)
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
    largest = [sys.executable, "-m", "delvebook", *arguments, "10000"]
    bench.ratio("10,000 mapped rooms to a PDF", bench.process(largest, runs=1), thousand, "times 1,000", 11)
    if sys.platform != "win32":
        peak = subprocess.check_output([sys.executable, "-c", PEAK_MEGABYTES, *largest], cwd=bench.folder)
        bench.figure("10,000 mapped rooms to a PDF: most memory", float(peak), "MB", 300)
