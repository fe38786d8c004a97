"""Keeps libraries from loading what a command will not use, which is a tenth of a short command's time.

Neither way is safe among threads, so the window does without.
"""

import sys
from importlib import import_module
from importlib.util import LazyLoader, find_spec, module_from_spec


def load_lightly() -> None:
    _import_without("msgspec", "typing_extensions")
    # ReportLab imports it for every PDF, and few have a picture.
    _import_when_used("PIL", "Image")


def _import_without(name: str, optional: str) -> None:
    if optional not in sys.modules:
        sys.modules[optional] = None  # type: ignore[assignment]
        try:
            import_module(name)
        finally:
            del sys.modules[optional]


def _import_when_used(package: str, module: str) -> None:
    name = f"{package}.{module}"
    if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        lazy = sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(lazy)
        setattr(sys.modules[package], module, lazy)
