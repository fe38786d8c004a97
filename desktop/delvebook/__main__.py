"""`delvebook` opens the window; `delvebook COMMAND` runs a batch command without loading Qt."""

import gc
import os
import sys

from delvebook.cli import is_batch
from delvebook.cli.libraries import load_lightly

THREAD_TURN_SECONDS = 0.0003
"""At Python's 5 ms, the window would stall beside a job, and the packing of a PDF's pages fall behind."""


def main() -> int:
    # A batch command makes many objects and almost no cycles, and the window collects on a timer.
    gc.disable()
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    # SQLModel's Pydantic would search every installed package for plug-ins, and run them.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    arguments = sys.argv[1:]
    if is_batch(arguments):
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
