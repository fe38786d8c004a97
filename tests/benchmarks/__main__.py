"""Runs each `measure_*(bench)` function in this folder, or those whose names hold one of the given words."""

import compileall
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from delvebook.ui.launch import load_qt


def main(words):
    start = time.perf_counter()
    # An installed copy has its bytecode, as the libraries do, but a checkout may have none.
    for source in ("desktop", "printables", "resources"):
        compileall.compile_dir(Path(__file__).parents[2] / source, quiet=1)
    with TemporaryDirectory() as folder:
        os.environ["DELVEBOOK_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        load_qt()
        from tests.benchmarks.timing import Bench, measures

        bench = Bench(Path(folder))
        bench.table.figure("Y, the yardstick", bench.y * 1000, "ms")
        for title, measure in measures():
            if not words or any(word in title for word in words):
                bench.run(title, measure)
        bench.table.finish(time.perf_counter() - start)
        return int(bench.table.failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
