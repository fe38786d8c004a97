"""Sets Delvebook up in this checkout if need be, then runs it. It needs nothing but Python.

python packaging/run.py [ARGUMENTS]         the program
python packaging/run.py test [ARGUMENTS]    the tests
python packaging/run.py check               ruff, mypy and the import contracts
python packaging/run.py benchmark [WORDS]   the benchmarks
python packaging/run.py build               the self-contained program, with its archive and installer
python packaging/run.py windows [ARGUMENTS] the tests under Wine, then the Windows installer and its trial
python packaging/run.py wheels              checks that no system needs a compiler to install it
python packaging/run.py pictures            the pictures in the docs
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from system_libraries import apt_install, provide_qt_libraries

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))

TASKS = {
    "test": [[PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", "4"]],
    "check": [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "mypy"],
        [str(PROGRAMS / "lint-imports")],
    ],
    "benchmark": [[PYTHON, "-m", "tests.benchmarks"]],
    "build": [[PYTHON, "packaging/build_program.py"]],
    "windows": [[PYTHON, "packaging/under_wine.py"]],
    "wheels": [[PYTHON, "packaging/wheels.py"]],
    "pictures": [[PYTHON, "-m", "tests.pictures"]],
}
BUILDING = ("build", "windows", "wheels")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python the user has
        sys.exit(f"Delvebook needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    task = arguments[0] if arguments and arguments[0] in TASKS else ""
    install({"dev", "build"} if task in BUILDING else {"dev"} if task else set())
    if task or not is_batch(arguments):
        provide_qt_libraries()
    if not task:
        return subprocess.call([PYTHON, "-m", "delvebook", *arguments])
    return max(abs(subprocess.call([*command, *arguments[1:]], cwd=ROOT)) for command in TASKS[task])


def is_batch(arguments: list[str]) -> bool:
    """A batch command needs none of Qt's libraries, so the user is not asked to install them."""
    return bool(arguments) and not Path(arguments[0]).suffix


def install(extras: set[str]) -> None:
    """Done again only when the dependencies change, or the checkout moves."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "delvebook-installed"
    installed = set(stamp.read_text().split()) if stamp.exists() and Path(PYTHON).exists() else set()
    if {wanted, *extras} <= installed:
        return
    print(f"Setting Delvebook up in {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
    if not installed:
        make_environment()
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Delvebook's libraries could not be installed: see pip's message above.")
    # pip compiles what it installs, but not a checkout that it only points to.
    subprocess.call([PYTHON, "-m", "compileall", "-q", "desktop", "printables", "resources"], cwd=ROOT)
    stamp.write_text(" ".join({wanted, *extras, *(installed if wanted in installed else ())}))


def make_environment() -> None:
    command = [sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]
    if subprocess.call(command, stdout=subprocess.DEVNULL) == 0:
        return
    # Debian and Ubuntu leave this part of Python out.
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    if not apt_install([package]) or subprocess.call(command):
        sys.exit(f"Python could not make {ENVIRONMENT}. Install its venv module ({package}), and try again.")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
