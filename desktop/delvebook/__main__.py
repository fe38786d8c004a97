"""`delvebook` opens the window; `delvebook COMMAND` runs a batch command without loading Qt."""

import gc
import sys

from delvebook.cli import is_batch


def main() -> int:
    # A batch command makes many objects and almost no cycles, and the window collects on a timer.
    gc.disable()
    arguments = sys.argv[1:]
    if is_batch(arguments):
        from delvebook.cli.main import run

        status = run(arguments)
        gc.freeze()  # Or Python would walk them all on its way out.
        return status
    from delvebook.ui.launch import launch

    return launch(arguments)


if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        # In a built program, a worker process starts by running this file again.
        from multiprocessing import freeze_support

        freeze_support()
    sys.exit(main())
