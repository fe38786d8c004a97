"""Checks that Delvebook installs from wheels alone, with no compiler, on each system and Python."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_34",
    "aarch64-manylinux_2_39",
]


def resolved(platform: str, python: str, extras: Sequence[str] = (), also: Sequence[str] = ()) -> list[str]:
    """Each library that would be installed there, as `name==version`."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"]
    command += ["--only-binary", ":all:", "--python-platform", platform, "--python-version", python]
    command += [f"--extra={extra}" for extra in extras]
    return subprocess.check_output(
        [*command, ROOT / "pyproject.toml", "-"], input="\n".join(also), text=True
    ).split()


def main() -> int:
    failures = 0
    for platform in PLATFORMS:
        for python in PYTHONS:
            try:
                print(f"{platform}, Python {python}: {len(resolved(platform, python))} wheels")
            except subprocess.CalledProcessError:
                print(f"{platform}, Python {python}: a wheel is missing")
                failures += 1
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
