"""Builds the self-contained program into `dist`, with an archive of it and, on Debian, a `.deb`."""

import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

from debian_package import build_deb
from delvebook import __version__
from try_out import try_out

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"


def main() -> None:
    places = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    recipe = str(ROOT / "packaging" / "delvebook.spec")
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "-y", "--log-level=ERROR", *places, recipe], check=True
    )
    program = DIST / "delvebook"
    try_out(program / ("delvebook-batch" if sys.platform == "win32" else "delvebook"))
    gather_licences(program / "licences")
    name = f"delvebook-{__version__}-{platform.system()}-{platform.machine()}".lower()
    # A zip would lose the links and permissions that Linux and macOS need.
    form = "zip" if sys.platform == "win32" else "gztar"
    print(
        shutil.make_archive(
            str(DIST / name), form, DIST, "Delvebook.app" if sys.platform == "darwin" else program.name
        )
    )
    if shutil.which("dpkg-deb"):
        print(build_deb(program, BUILD / "deb", DIST))


def gather_licences(folder: Path) -> None:
    shutil.copytree(ROOT / "packaging" / "licences", folder / "Qt and PySide6")
    shutil.copy(ROOT / "LICENSE", folder / "Delvebook.txt")
    shutil.copy(ROOT / "docs" / "notices.md", folder)
    for library in libraries_under("delvebook", set()):
        for file in library.files or ():
            if file.parts[0].endswith(".dist-info") and "licen" in str(file).lower():
                target = folder.joinpath(
                    library.name, *(part for part in file.parts[1:] if part != "licenses")
                )
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(file.read_binary())


def libraries_under(name: str, seen: set[str]) -> Iterator[Distribution]:
    for requirement in map(Requirement, distribution(name).requires or ()):
        applies = requirement.marker is None or requirement.marker.evaluate({"extra": ""})
        if applies and requirement.name not in seen:
            seen.add(requirement.name)
            yield distribution(requirement.name)
            yield from libraries_under(requirement.name, seen)


if __name__ == "__main__":
    main()
