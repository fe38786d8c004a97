import re
from pathlib import Path

import delvebook.ui


def test_no_widget_builds_a_change():
    """Each edit is an operation: a named function, with no Qt, that gives the `Change`."""
    builds = re.compile(r"\b(Pending)?Change\(")
    files = Path(delvebook.ui.__file__).parent.rglob("*.py")
    assert [str(path) for path in files if builds.search(path.read_text(encoding="utf-8"))] == []
