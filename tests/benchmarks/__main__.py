"""Runs each `measure_*(bench)` function in this folder, or those whose names hold one of the given words."""

import compileall
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory


def main(words):
    # An installed copy has its bytecode, as the libraries do, but a checkout may have none.
    for source in ("desktop", "printables", "resources"):
        compileall.compile_dir(Path(__file__).parents[2] / source, quiet=1)
    with TemporaryDirectory() as folder:
        os.environ["DELVEBOOK_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        from tests.benchmarks.timing import Bench

        bench = Bench(Path(folder))
        print(f"Y = {bench.y * 1000:.0f} ms")
        for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
            if module.name == "__main__":
                continue
            for name, measure in vars(import_module(f"tests.benchmarks.{module.name}")).items():
                title = f"{module.name}: {name.removeprefix('measure_').replace('_', ' ')}"
                if name.startswith("measure_") and (not words or any(word in title for word in words)):
                    print(title, flush=True)
                    measure(bench)
                    bench.close_windows()


if __name__ == "__main__":
    main(sys.argv[1:])
