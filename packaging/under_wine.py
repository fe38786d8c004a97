"""Tests Delvebook on Windows Python under Wine, then builds its installer into `dist` and tries that.

Arguments go to pytest. Wine is kept in `build/wine` for the next run.
"""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from system_libraries import apt_install
from wheels import resolved
from windows_installer import build_installer

ROOT = Path(__file__).resolve().parents[1]
WINE = ROOT / "build" / "wine"
DRIVE = WINE / "prefix" / "drive_c"
CHECKOUT = DRIVE / "delvebook"
PYTHON_VERSION, PYTHON = "3.13", r"C:\Python313\python.exe"


def main(pytest_arguments: list[str]) -> int:
    _provide_tools()
    with _display():
        if not (WINE / "ready").exists():
            subprocess.run(["bash", ROOT / "packaging/windows/set-up-wine.sh", WINE], check=True)
        _download_wheels()
        _copy_project()
        # The installer is built even after a failure, since each run takes so long.
        tests = _wine(PYTHON, "packaging/run.py", "test", *pytest_arguments)
        if status := _wine(PYTHON, "packaging/run.py", "build"):
            return status
        (ROOT / "dist").mkdir(exist_ok=True)
        installer = build_installer(CHECKOUT / "dist" / "delvebook", ROOT / "dist")
        shutil.copy(installer, CHECKOUT / "dist")
        trial = _wine(".venv/Scripts/python.exe", "packaging/try_installer.py", f"dist/{installer.name}")
    print(installer)
    return tests or trial


def _provide_tools() -> None:
    if (sys.platform, platform.machine()) != ("linux", "aarch64") or os.geteuid() != 0:
        sys.exit("This needs root on Arm Debian. On Windows itself, use the test and build commands.")
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, which fetches Python for Windows. Install it, and try again.")
    missing = [
        package for tool, package in (("makensis", "nsis"), ("Xvfb", "xvfb")) if not shutil.which(tool)
    ]
    if missing and not apt_install(missing):
        sys.exit(f"These system packages could not be installed: {', '.join(missing)}.")


@contextmanager
def _display() -> Iterator[None]:
    """The user's screen, or else a virtual one."""
    if "DISPLAY" in os.environ:
        yield
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        try:
            yield
        finally:
            server.terminate()


def _download_wheels() -> None:
    """Wine has no network, and pip alone would choose by Linux's markers."""
    pins = resolved(
        "x86_64-pc-windows-msvc", PYTHON_VERSION, extras=("dev", "build"), also=("hatchling", "editables")
    )
    target = ["--only-binary", ":all:", "--platform", "win_amd64", "--python-version", PYTHON_VERSION]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", str(WINE / "wheels")]
    subprocess.run([*pip, *target, *pins], check=True)


def _copy_project() -> None:
    """The files in git's index, with the line ends that a clone on Windows has."""
    for old in CHECKOUT.glob("*"):
        if old.is_dir() and old.name != ".venv":
            shutil.rmtree(old)
    copy = ["git", "-c", "core.autocrlf=true", "checkout-index", "--all", "--force", f"--prefix={CHECKOUT}/"]
    subprocess.run(copy, cwd=ROOT, check=True)
    if samples := os.environ.get("DELVEBOOK_SAMPLES"):
        shutil.copytree(samples, DRIVE / "samples", dirs_exist_ok=True)


def _wine(*command: str) -> int:
    # Without WINEPATH, PyInstaller leaves out this Python's sqlite3.dll.
    variables = [r"WINEPATH=C:\Python313\Library\bin", "PIP_NO_INDEX=1", f"PIP_FIND_LINKS=Z:{WINE}/wheels"]
    if "DELVEBOOK_SAMPLES" in os.environ:
        variables.append(r"DELVEBOOK_SAMPLES=C:\samples")
    environment = {**os.environ, "WINE_VARIABLES": " ".join(variables)}
    return subprocess.call([WINE / "wine", *command], cwd=CHECKOUT, env=environment, stdin=subprocess.DEVNULL)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
