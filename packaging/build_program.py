"""Builds the self-contained program into `dist`, with an archive of it and a `.deb` or Windows installer."""

import platform
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

from debian_package import build_deb
from delvebook import __version__
from try_out import try_out
from windows_installer import build_installer

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"


def main() -> None:
    places = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    recipe = str(ROOT / "packaging" / "delvebook.spec")
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "-y", "--log-level=ERROR", *places, recipe], check=True
    )
    program = DIST / "delvebook"
    if sys.platform == "win32":
        try_out(program / "delvebook-batch.exe", window=program / "delvebook.exe")
    else:
        try_out(program / "delvebook")
    gather_licences(program / "licences")
    print(archive(program))
    if shutil.which("dpkg-deb"):
        print(build_deb(program, BUILD / "deb", DIST))
    if sys.platform == "win32" and shutil.which("makensis"):
        print(build_installer(program, DIST))


def archive(program: Path) -> str:
    name = str(DIST / f"delvebook-{__version__}-{platform.system()}-{platform.machine()}".lower())
    if sys.platform == "win32":
        return shutil.make_archive(name, "zip", DIST, program.name)
    # The licences go beside a Mac bundle, since adding them to it would break its seal.
    parts = [DIST / "Delvebook.app", program / "licences"] if sys.platform == "darwin" else [program]
    # A zip would lose the links and permissions that Linux and macOS need.
    with tarfile.open(f"{name}.tar.gz", "w:gz", compresslevel=6) as tar:
        for part in parts:
            tar.add(part, part.name)
    return f"{name}.tar.gz"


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
