"""The built program as a `.deb`, with its icon, menu entry and file type."""

import platform
import shutil
import subprocess
from pathlib import Path

from delvebook import __version__
from system_libraries import QT_LIBRARIES

HERE = Path(__file__).resolve().parent
DESKTOP_FILES = {
    HERE / "linux" / "delvebook.desktop": "usr/share/applications/delvebook.desktop",
    HERE / "linux" / "delvebook.xml": "usr/share/mime/packages/delvebook.xml",
    HERE / "delvebook.svg": "usr/share/icons/hicolor/scalable/apps/delvebook.svg",
    HERE.parent / "LICENSE": "usr/share/doc/delvebook/copyright",
}
CONTROL = """\
Package: delvebook
Version: {version}
Architecture: {architecture}
Maintainer: The Delvebook authors
Section: games
Priority: optional
Installed-Size: {kilobytes}
Depends: libc6 (>= {glibc}), libstdc++6, zlib1g, {qt_packages}
Description: old-school D&D characters and stocked dungeons, ready to print
 Makes characters in a wizard, stocks dungeon levels, and prints sheets and
 keyed room lists. It works offline.
"""


def build_deb(program: Path, staging: Path, destination: Path) -> Path:
    shutil.rmtree(staging, ignore_errors=True)
    shutil.copytree(program, staging / "opt/delvebook", symlinks=True)
    for source, place in DESKTOP_FILES.items():
        shutil.copyfile(source, _with_folders(staging / place))
    _with_folders(staging / "usr/bin/delvebook").symlink_to("/opt/delvebook/delvebook")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = CONTROL.format(
        version=__version__,
        architecture=architecture,
        kilobytes=sum(path.lstat().st_size for path in staging.rglob("*")) // 1024,
        glibc=platform.libc_ver()[1],
        qt_packages=", ".join(QT_LIBRARIES.values()),
    )
    _with_folders(staging / "DEBIAN/control").write_text(control)
    package = destination / f"delvebook_{__version__}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-z3", "--build", staging, package], check=True)
    return package


def _with_folders(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
