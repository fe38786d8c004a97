"""`delvebook` opens the window; `delvebook COMMAND` runs a batch command without loading Qt."""

import gc
import os
import sys

from delvebook.cli import is_batch
from delvebook.cli.libraries import load_lightly


def main() -> int:
    # A batch command makes many objects and almost no cycles, and the window collects on a timer.
    gc.disable()
    arguments = sys.argv[1:]
    if is_batch(arguments):
        # The thread that packs a PDF's pages would wait 5 ms for each turn, and fall behind.
        sys.setswitchinterval(0.0003)
        load_lightly()
        from delvebook.cli.main import run

        # All is written and closed by now, and Python's way out would only take its objects apart.
        os._exit(run(arguments))
    from delvebook.ui.launch import launch

    return launch(arguments)


if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        # In a built program, a worker process starts by running this file again.
        from multiprocessing import freeze_support

        freeze_support()
    sys.exit(main())
