"""The libraries that Qt's wheels leave to a Linux system. Windows and macOS need none."""

import ctypes
import os
import shutil
import subprocess
import sys

# Each library, with its package on Debian and Ubuntu.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libSM.so.6": "libsm6",
    "libICE.so.6": "libice6",
}


def missing_libraries() -> list[str]:
    return [library for library in QT_LIBRARIES if not _loads(library)] if sys.platform == "linux" else []


def provide_qt_libraries() -> None:
    missing = missing_libraries()
    if missing and not apt_install([QT_LIBRARIES[library] for library in missing]):
        # Not fatal: under Wayland, or with no display, Qt does without some of them.
        print(f"Qt needs these system libraries, which are missing: {', '.join(missing)}.", file=sys.stderr)


def apt_install(packages: list[str]) -> bool:
    if not shutil.which("apt-get"):
        return False
    as_root = []
    if os.geteuid() != 0:
        print(f"These system packages are needed: sudo apt-get install {' '.join(packages)}", file=sys.stderr)
        if not (
            sys.stdin.isatty() and shutil.which("sudo") and _agrees("Install them now, with sudo? [y/N] ")
        ):
            return False
        as_root = ["sudo"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    return (
        subprocess.call([*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr) == 0
    )


def _agrees(question: str) -> bool:
    return input(question).strip().lower() in ("y", "yes")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    provide_qt_libraries()
