"""Imports are at the top unless they are heavy, and never run in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).resolve().parents[1]
MOST_LATE_IMPORTS = 50


def late_imports(path):
    functions = [each for each in ast.walk(ast.parse(path.read_bytes())) if isinstance(each, ast.FunctionDef)]
    return {
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }


def test_few_imports_are_late():
    paths = [path for folder in ("desktop", "printables") for path in (ROOT / folder).rglob("*.py")]
    late = sorted(place for path in paths for place in late_imports(path))
    assert 0 < len(late) <= MOST_LATE_IMPORTS, "\n".join(late)


def test_no_modules_import_each_other_in_a_circle():
    """Late imports count, and so do those for type checking."""
    graph = grimp.build_graph("delvebook", "delvebook_printables", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100
