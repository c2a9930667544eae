"""A format 1 library becomes format 2 whole or not at all, and the old file is kept."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.cli import main
from companion.games import GAMES
from companion.library import editing
from companion.library.card_store import CardStore, Stored
from companion.library.importing import import_sheet
from companion.library.library import Library
from companion.library.sheets import MOST_CARDS, read_bytes, read_sheet
from companion.storage import database, library_file
from companion.storage.soundness import is_sound
from tests.end_to_end.test_faults import small_disk
from tests.support.process import PROGRAM

DUMP = Path(__file__).parents[1] / "formats/library-1.sql"
FILE, KEPT = "library.sqlite3", "library-format-1.sqlite3"

# Each folder's name is a file size. The kernel kills the process that opens it at the first write past that.
KILLED_AT_A_WRITE = """
import os, resource, signal, sys
from pathlib import Path
from companion.storage.library_file import LibraryFile
for folder in map(Path, sys.argv[1:]):
    if not os.fork():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(folder.name),) * 2)
        with LibraryFile(folder).reading():
            os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


def format_1(folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE)) as file:
        file.executescript(f"PRAGMA synchronous = OFF; {DUMP.read_text(encoding='utf-8')}")
    return folder


def dump(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0], list(file.iterdump())


def shape(database):
    """Every table's and index's columns."""
    named = database.execute("SELECT type, name FROM sqlite_master").fetchall()
    return {name: database.execute(f"PRAGMA {kind}_info({name})").fetchall() for kind, name in named}


def test_the_old_file_is_kept_and_the_new_one_is_like_a_fresh_one(tmp_path):
    folder = format_1(tmp_path / "old")
    before = dump(folder / FILE)
    assert is_sound(folder / FILE)
    library = Library(folder=folder)
    assert library.decks(GAMES["barrenia"])["swarm"].copies == {"H1": 40, "V3": 1}
    assert (dump(folder / FILE)[0], dump(folder / KEPT)) == (2, before)
    with library.file.reading() as upgraded, library_file.LibraryFile().reading() as fresh:
        assert shape(upgraded) == shape(fresh)
        assert CardStore(upgraded).renames("barrenia") == [{"old": "h1"}]
        assert [deck.origin for _, deck in CardStore(upgraded).decks()] == ["swarm"]

    library.tags.bind("NEW", "barrenia", "H1")
    assert Library(folder=folder).tags.get("NEW")
    assert dump(folder / KEPT) == before
    assert {each.name for each in folder.iterdir()} == {FILE, KEPT}


def test_a_kill_at_any_size_of_the_files_loses_nothing(tmp_path):
    whole = format_1(tmp_path / "whole")
    before, size = dump(whole / FILE), (whole / FILE).stat().st_size
    Library(folder=whole)
    limits = [0, size // 2, *range(size, (whole / FILE).stat().st_size, 5000)]
    folders = [format_1(tmp_path / str(limit)) for limit in limits]
    run = subprocess.run([sys.executable, "-c", KILLED_AT_A_WRITE, *folders], capture_output=True, check=True)
    assert [int(code) for code in run.stdout.split()] == [-signal.SIGXFSZ] * len(folders)
    assert (folders[0] / f"{KEPT}.new").exists(), "killed as the copy is made"
    assert (folders[-1] / f"{FILE}-journal").exists(), "killed as the upgrade commits"
    for folder in folders:
        Library(folder=folder)
        assert (dump(folder / FILE), dump(folder / KEPT)) == (dump(whole / FILE), before)
        assert {each.name for each in folder.iterdir()} == {FILE, KEPT}


@pytest.mark.parametrize(
    "harm", ["mount -o remount,bind,ro .", "cat /dev/zero >junk"], ids=["read-only", "full"]
)
def test_on_a_disk_that_cannot_be_written_it_is_read_as_it_is(tmp_path, harm):
    old, disk = format_1(tmp_path / "old") / FILE, tmp_path / "disk"
    disk.mkdir()
    with small_disk(disk) as inside:

        def run(*words):
            return subprocess.run([*inside, *words], capture_output=True, text=True)

        run("sh", "-c", f'cd "$1" && cp "$0" . && {harm}', old, disk)
        assert "Swarm, 40 cards" in run(*PROGRAM, "decks", "list", "--data", disk).stdout
        assert "left as it is" in run(*PROGRAM, "decks", "remove", "Swarm", "--data", disk).stderr
        assert run("cmp", old, disk / FILE).returncode == 0
        assert set(run("ls", disk).stdout.split()) - {"junk"} == {FILE}


def test_a_library_from_a_newer_version_is_refused_untouched(tmp_path):
    folder = format_1(tmp_path / "newer")
    with closing(sqlite3.connect(folder / FILE)) as file:
        file.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = (folder / FILE).read_bytes()
    for use in (library_file.LibraryFile(folder).reading, library_file.LibraryFile(folder).writing):
        with pytest.raises(library_file.LibraryError, match="newer"), use():
            pass
    assert (folder / FILE).read_bytes() == before


def test_one_library_takes_every_row_of_another(tmp_path):
    theirs, ours = (
        library_file.LibraryFile(format_1(tmp_path / "theirs")),
        library_file.LibraryFile(tmp_path / "ours"),
    )
    with theirs.reading() as source, ours.writing() as target:
        target.execute("INSERT INTO renames VALUES ('barrenia', 1, 'old', 'new')")
        library_file.copy_rows(source, target)
        differing = set(source.iterdump()) ^ set(target.iterdump())
    assert differing == {'INSERT INTO "library" VALUES(5);', 'INSERT INTO "library" VALUES(1);'}


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_a_write_is_synced_down_to_the_folder(tmp_path):
    Library(folder=format_1(folder := tmp_path / "data"))
    calls = ["strace", "-y", "-o", tmp_path / "calls", "-e", "trace=fsync,fdatasync,unlink,unlinkat"]
    subprocess.run([*calls, *PROGRAM, "decks", "remove", "Swarm", "--data", folder], check=True)
    *_, file, commit, last = (
        line for line in (tmp_path / "calls").read_text().splitlines() if str(folder) in line
    )
    assert ("sync" in file, f"{FILE}>" in file) == (True, True)
    assert (commit.startswith("unlink"), f"{FILE}-journal" in commit) == (True, True)
    assert ("sync" in last, f"<{folder}>" in last) == (True, True)


def test_a_library_past_todays_limit_takes_whatever_does_not_grow_it(tmp_path):
    def sheet(cards, fury):
        rows = "".join(f"Imp {number},Soldier,1,{fury}\n" for number in range(cards))
        (path := tmp_path / "cards.csv").write_text(f"name,kind,cost,fury\n{rows}")
        return path

    def imports(path):
        return main(["cards", "import", str(path), "--yes", "--data", str(tmp_path)])

    game, cards, library = GAMES["barrenia"], MOST_CARDS + 2, Library(folder=tmp_path)
    with library.file.writing() as file:
        entries = read_sheet(sheet(cards, 500), most_cards=cards).entries
        CardStore(file).put(Stored(each.game, each.card, 1, ("cards",)) for each in entries)
    assert (imports(sheet(cards + 1, 700)), imports(sheet(cards, 900))) == (2, 0)
    cells = editing.present_cells(library, game, library.cards(game)["Imp 1"])
    editing.save(library, game, {"fury": "1000"}, was="Imp 1", seen=cells)
    assert [library.cards(game)[name].fury for name in ("Imp 0", "Imp 1")] == [900, 1000]
    with pytest.raises(library_file.LibraryError, match="is full"):
        editing.save(library, game, cells | {"id": "New", "name": "New"})
    with pytest.raises(library_file.LibraryError, match="holds 6,002"):
        import_sheet(library, read_bytes(b"name,kind,cost,fury\nNew,Soldier,1,1"), "more", apply=True)
