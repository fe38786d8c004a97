"""Real refusals from the operating system."""

import os
from contextlib import contextmanager

import pytest

NOBODY = 65534


@contextmanager
def full_disk(path):
    """No file of this process may grow past the size that `path` has now."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(path):
    """Root may write anywhere, so it acts as another user meanwhile. Use it inside `open_folder`."""
    if os.name == "nt":
        pytest.skip("chmod does not protect a folder on Windows")
    mode, is_root = path.stat().st_mode, os.geteuid() == 0
    path.chmod(0o555)
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)
        path.chmod(mode)
