"""Installs, tries and uninstalls Delvebook on Windows: `try_installer.py SETUP.exe`."""

import os
import subprocess
import sys
import time
from pathlib import Path

from try_out import expect, try_out

_SECONDS_TO_UNINSTALL = 120
_KEYS = [
    r"HKCU\Software\Classes\.delve",
    r"HKCU\Software\Classes\.delvechar",
    r"HKCU\Software\Classes\Delvebook.Campaign\shell\open\command",
    r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Delvebook",
]


def try_installer(installer: Path) -> None:
    local = Path(os.environ["LOCALAPPDATA"])
    folder = local / "Programs" / "Delvebook"
    shortcut = Path(os.environ["APPDATA"]) / "Microsoft/Windows/Start Menu/Programs/Delvebook.lnk"
    batch = folder / "delvebook-batch.exe"
    expect(not batch.exists(), "Delvebook is installed here already, and the trial would remove it")

    subprocess.run([installer.absolute(), "/S"], check=True)
    expect(shortcut.exists(), "there is no entry in the Start menu")
    expect(all(map(_registered, _KEYS)), "a file type or the uninstaller is not registered")
    try_out(batch, window=folder / "delvebook.exe")

    campaigns = [place / "Installer trial.delve" for place in (local / "Delvebook", folder)]
    for campaign in campaigns:
        campaign.parent.mkdir(exist_ok=True)
        subprocess.run([batch, "character", "--into", campaign], check=True, stdout=subprocess.DEVNULL)
    # The uninstaller copies itself elsewhere and returns at once.
    subprocess.run([folder / "uninstall.exe", "/S"], check=True)
    deadline = time.monotonic() + _SECONDS_TO_UNINSTALL
    while (left := set(folder.iterdir()) - set(campaigns)) and time.monotonic() < deadline:
        time.sleep(0.5)
    expect(not left, f"uninstalling left {', '.join(path.name for path in left)}")
    expect(
        not shortcut.exists() and not any(map(_registered, _KEYS)), "uninstalling left a shortcut or a key"
    )
    expect(all(campaign.exists() for campaign in campaigns), "uninstalling removed a campaign")
    for campaign in campaigns:
        campaign.unlink()
    folder.rmdir()
    print("It installed, ran and uninstalled, and left the campaigns alone.")


def _registered(key: str) -> bool:
    return subprocess.run(["reg", "query", key], capture_output=True).returncode == 0


if __name__ == "__main__":
    try_installer(Path(sys.argv[1]))
