# PyInstaller's recipe for the self-contained folder. build_program.py runs it.
import re
import sys
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from delvebook import __version__

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "resources/delvebook_resources/icons/delvebook.png")

# Rule sets and batch commands are imported by name, which PyInstaller cannot follow.
own_modules = [
    ".".join(path.relative_to(ROOT / "desktop").with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "desktop").rglob("*.py")
]

# tomli's compiled code is in a module with a made-up name, which no import statement mentions.
compiled_tomli = [file.name.partition(".")[0] for file in files("tomli") if "__mypyc." in file.parts[0]]

# Qt's plugins drag in the rest of Qt, and a plugin for GTK's look drags in all of GTK.
UNUSED_QT = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs)|opengl32sw"
    r"|Qt[/\\]translations|PySide6[/\\]translations"
    r"|plugins[/\\](egldeviceintegrations|generic|networkinformation|tls)"
    r"|libq(eglfs|linuxfb|minimalegl|vnc|vkkhrdisplay|gtk3|pdf)"
)

analysis = Analysis(
    [str(ROOT / "desktop/delvebook/__main__.py")],
    hiddenimports=[*own_modules, *compiled_tomli],
    datas=[*collect_data_files("delvebook_resources"), (str(ROOT / "docs"), "delvebook_resources/manual")],
    excludes=[
        *("tkinter", "mypy", "pytest", "setuptools", "numpy", "pygments", "rich", "cryptography"),
        *("pydantic.mypy", "pydantic.v1", "PySide6.QtNetwork"),
    ],
)


def needed(entry):
    name, source, _ = entry
    # A Linux desktop's own graphics drivers fail beside an older copy of its libraries.
    is_desktops_own = source.startswith(("/lib/", "/usr/lib/")) and not re.match(PYTHONS_OWN, Path(name).name)
    return not UNUSED_QT.search(name) and not (sys.platform == "linux" and is_desktops_own)


# What Python itself links to, and the small X helpers that a desktop may well lack.
PYTHONS_OWN = (
    r"lib(python|sqlite3|ssl|crypto|ffi|bz2|lzma|expat|mpdec|uuid)"
    r"|libxcb-(cursor|icccm|keysyms|image|render-util|util|shape)|.*\.cpython-|.*\.abi3"
)
analysis.binaries = list(filter(needed, analysis.binaries))
analysis.datas = list(filter(needed, analysis.datas))

archive = PYZ(analysis.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows a program has either a window or a console, so the batch commands get one of their own.
programs = [program("delvebook", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("delvebook-batch", console=True))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="delvebook")
if sys.platform == "darwin":
    identifier = "org.delvebook.Delvebook"
    file_types = {"delve": "Delvebook campaign", "delvechar": "Delvebook character"}
    BUNDLE(
        folder,
        name="Delvebook.app",
        icon=ICON,
        version=__version__,
        bundle_identifier=identifier,
        info_plist={
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": title,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [f"{identifier}.{extension}"],
                }
                for extension, title in file_types.items()
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": f"{identifier}.{extension}",
                    "UTTypeDescription": title,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": [extension]},
                }
                for extension, title in file_types.items()
            ],
        },
    )
