"""Does the main job with an installed or built `delvebook`, away from the checkout: `try_out.py PROGRAM`."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

_SECONDS_TO_OPEN, _SECONDS_TO_STAY_OPEN = 60, 4


def try_out(program: Path, window: Path | None = None) -> None:
    """`window` is the program that opens the window, where that is another one."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        environment = {**os.environ, "DELVEBOOK_HOME": name, "PYTHONPATH": ""}

        def run(command: str) -> bytes:
            return subprocess.check_output(
                [program.absolute(), *command.split()], cwd=folder, env=environment
            )

        (folder / "rooms.csv").write_bytes("Key;Title\n1;Café of the dead\n2;Guard post\n".encode("cp1252"))
        for system in ("solstice", "searchers", "gearing"):
            run(f"character --system {system} --name Zośka王 --into game.delve")
        run("stock rooms.csv --depth 3 --into game.delve")
        run("stock --rooms 12 --map --into game.delve")
        run("encounter --count 3 -o encounters.pdf")
        run("export game.delve -o all.pdf")
        pages = pypdfium2.PdfDocument((folder / "all.pdf").read_bytes())
        text = " ".join(page.get_textpage().get_text_range() for page in pages)
        expect(text.count("Zośka王") >= 3 and "Guard post" in text, "the PDF lacks its characters or rooms")
        _try_window(window or program, folder, environment)
        expect(len(json.loads(run("export game.delve --format json"))["levels"]) == 2, "a level was lost")
    print(f"{program.name} made characters, keys and PDFs, and opened its window.")


def _try_window(program: Path, folder: Path, environment: dict[str, str]) -> None:
    if sys.platform == "linux" and "DISPLAY" not in environment:
        environment = {**environment, "QT_QPA_PLATFORM": "offscreen"}
    window = subprocess.Popen([program.absolute(), "game.delve"], cwd=folder, env=environment)
    try:
        settings, deadline = folder / "settings.ini", time.monotonic() + _SECONDS_TO_OPEN
        while window.poll() is None and not (settings.exists() and b"game.delve" in settings.read_bytes()):
            expect(time.monotonic() < deadline, "the window did not open the campaign")
            time.sleep(0.1)
        time.sleep(_SECONDS_TO_STAY_OPEN)
        expect(window.poll() is None, "the window closed by itself")
        log = folder / "errors.log"
        expect(not log.exists(), log.read_text(encoding="utf-8") if log.exists() else "")
    finally:
        window.kill()
        window.wait()


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"The program failed its trial: {otherwise}")


if __name__ == "__main__":
    try_out(Path(sys.argv[1]))
