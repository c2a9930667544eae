"""Imports run one way, between the layers and within each, and the rules are pure."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from itertools import takewhile
from pathlib import Path

import pytest

import companion

ROOT = Path(companion.__file__).parent
# By folder, its parts from the bottom up. Those in one string don't import each other.
# A folder that is named here must have all of its own folders listed.
ORDER = {
    "": [
        *("games", "storage", "library", "match", "inputs history", "backups camera simulation night"),
        *("panel", "devices", "dashboard", "app doctor", "cli"),
    ],
    "games": ["engine", "abilities sheets", "display", "game", "barrenia kaiju"],
    "games.abilities": ["tree", "language", "runtime"],
    "library": ["sheets", "library", "art decks", "printing", "print_jobs"],
    "panel": ["screens", "controls"],
}
IMPURE = {"os", "pathlib", "random", "secrets", "socket", "sqlite3", "time", "datetime", "threading"}


def read_imports(root):
    """Every (importer, imported), each a tuple of names. Those inside functions count too."""
    found = set()
    for path in root.rglob("*.py"):
        module = ("companion", *path.relative_to(root).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {(module, tuple(alias.name.split("."))) for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), ".".join(module[:-1]))
                found |= {(module, (*source.split("."), alias.name)) for alias in node.names}
    assert found
    return found


def between_parts(imports):
    """Each import as: the folder where the two paths part, the part that imports, and the one imported."""
    for module, imported in imports:
        depth = len(list(takewhile(bool, map(str.__eq__, module, imported))))
        if 0 < depth < min(len(module), len(imported)):
            yield ".".join(module[1:depth]), module[depth], imported[depth], ".".join(module[1:])


def upward(imports):
    faults = set()
    for folder, part, other, module in between_parts(imports):
        level = {name: at for at, names in enumerate(ORDER.get(folder, [])) for name in names.split()}
        if part in level and other in level and level[other] >= level[part]:
            faults.add(f"{module} imports {other}")
    return sorted(faults)


def cycles(root, imports):
    """A ring of imports among the parts of each folder that has folders of its own."""
    graphs = defaultdict(lambda: defaultdict(set))
    for folder, part, other, _ in between_parts(imports):
        graphs[folder][part].add(other)
    rings = []
    for folder, graph in graphs.items():
        if any(root.joinpath(*folder.split("."), part).is_dir() for part in graph):
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                rings.append((folder, set(error.args[1])))
    return rings


def impure(imports):
    return sorted(
        f"{'.'.join(module[1:])} imports {imported[0]}"
        for module, imported in imports
        if module[1] == "games" and imported[0] in IMPURE
    )


@pytest.fixture(scope="module")
def imports():
    return read_imports(ROOT)


def test_no_part_imports_one_above_it_or_beside_it(imports):
    assert upward(imports) == []


def test_no_folder_is_in_a_cycle(imports):
    assert cycles(ROOT, imports) == []


def test_the_games_know_nothing_of_the_world(imports):
    assert impure(imports) == []


def test_shared_code_imports_neither_game(imports):
    """Each has its own stored types, card faces and bots."""
    named = {
        module[1:3]
        for module, imported in imports
        if imported[1:3] in {("games", "barrenia"), ("games", "kaiju")} and module[1:3] != imported[1:3]
    }
    assert ("games", "__init__") in named
    allowed = {("games", "__init__"), ("library", "printing")}
    assert not {each for each in named - allowed if each[0] not in ("storage", "simulation", "camera")}


@pytest.mark.parametrize("folder", ORDER)
def test_every_folder_has_its_place(folder):
    present = {path.parent.name for path in ROOT.joinpath(*folder.split(".")).glob("*/__init__.py")}
    assert present
    assert present <= set(" ".join(ORDER[folder]).split())


@pytest.mark.parametrize(
    ("path", "source", "fault"),
    [
        ("storage/a.py", "import companion.match.table", "storage.a imports match"),
        ("games/engine/a.py", "def f():\n from ..display import views", "games.engine.a imports display"),
        ("games/kaiju/a.py", "from .. import barrenia", "games.kaiju.a imports barrenia"),
        ("games/abilities/tree.py", "from .runtime.a import b", "games.abilities.tree imports runtime"),
        ("games/a.py", "from random import choice", "games.a imports random"),
    ],
)
def test_a_wrong_import_is_noticed(tmp_path, path, source, fault):
    (tmp_path / path).parent.mkdir(parents=True)
    (tmp_path / path).write_text(source)
    imports = read_imports(tmp_path)
    assert upward(imports) + impure(imports) == [fault]


def test_a_cycle_through_a_loose_file_is_noticed(tmp_path):
    (tmp_path / "devices/readers").mkdir(parents=True)
    (tmp_path / "devices/readers/a.py").write_text("from ..worker import Worker")
    (tmp_path / "devices/worker.py").write_text("from .readers.b import c")
    assert cycles(tmp_path, read_imports(tmp_path)) == [("devices", {"readers", "worker"})]
