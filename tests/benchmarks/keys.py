"""Reading a referee's key, in every kind of document."""

import time

from delvebook.importers.sources import read_source
from tests.support.documents import WRITERS, Part

NOTES = "The floor is slick with what was once a carpet. 3 ghouls sleep on a sack of 40 gp."


def measure_documents(bench):
    for suffix, write in WRITERS.items():
        seconds = []
        for rooms in (1_000, 10_000):
            parts = [
                part
                for key in range(1, rooms + 1)
                for part in (Part("heading", f"{key}. Hall"), Part("text", NOTES, "Trap:"))
            ]
            (path := bench.folder / f"key-{rooms}{suffix}").write_bytes(write(parts))
            seconds.append(min(_reading_time(path) for _ in range(3 if rooms == 1_000 else 1)))
        bench.table.ratio(
            f"Read 10,000 rooms with emphasis from {suffix}", seconds[1], seconds[0], "times 1,000", 12
        )
    bench.command(
        "Stock 1,000 rooms from Word, as written, to JSON",
        "stock",
        "key-1000.docx",
        "--as-written",
        "-o",
        "key.json",
    )


def _reading_time(path):
    started = time.process_time()
    read_source(path)
    return time.process_time() - started
