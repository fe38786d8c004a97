"""The built Windows program as an installer. NSIS makes it, on Windows or on Linux."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from delvebook import __version__

ROOT = Path(__file__).resolve().parents[1]
# NSIS for Windows comes with 32-bit stubs alone, and our Wine runs only 64-bit programs.
_TARGET = [] if sys.platform == "win32" else ["-XTarget amd64-unicode"]


def build_installer(program: Path, destination: Path) -> Path:
    installer = destination / f"delvebook-{__version__}-setup.exe"
    with TemporaryDirectory() as folder:
        icon = Path(folder) / "delvebook.ico"
        Image.open(ROOT / "resources/delvebook_resources/icons/delvebook.png").save(icon)
        values = {"FOLDER": program / "*", "ICON": icon, "OUT": installer, "VERSION": __version__}
        defines = [f"-D{name}={value}" for name, value in values.items()]
        subprocess.run(
            ["makensis", "-V2", *defines, *_TARGET, ROOT / "packaging/windows/installer.nsi"], check=True
        )
    return installer
