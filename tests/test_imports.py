"""Imports run one way, and the rules are pure."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import companion

ROOT = Path(companion.__file__).parent
LAYERS = ["games", "library", "match", "panel", "devices", "dashboard"]
IMPURE = {"os", "pathlib", "random", "secrets", "socket", "sqlite3", "time", "datetime", "threading"}


def imports(folder):
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        package = ".".join(path.parent.relative_to(ROOT.parent).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                found |= {f"{module}.{alias.name}" for alias in node.names}
    assert found
    return found


def test_no_layer_imports_one_above_it():
    for number, layer in enumerate(LAYERS):
        above = tuple(f"companion.{name}" for name in LAYERS[number + 1 :])
        assert not [name for name in imports(layer) if name.startswith(above)], layer


def test_the_games_know_nothing_of_each_other_or_of_the_world():
    assert not [name for name in imports("games/barrenia") if "kaiju" in name]
    assert not [name for name in imports("games/kaiju") if "barrenia" in name]
    assert not IMPURE & {name.partition(".")[0] for name in imports("games")}
