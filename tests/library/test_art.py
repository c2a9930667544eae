"""Cards' pictures: found beside a sheet or in its zip, stored, and never lost to an import."""

import io
import os

import pytest
from PIL import Image

from companion.backups import archive, restoring
from companion.games import GAMES
from companion.library.art import importing, showing, store
from companion.library.art.store import ArtStore
from companion.library.importing import import_sheet
from companion.library.library import Library
from companion.library.sheets import Unreadable, read_bytes, read_sheet
from companion.storage.library_file import LibraryError
from tests.support.pictures import CYAN, LIME, MAGENTA, colour_of, picture, zipped
from tests.support.rig import table_on_disk

BARRENIA = GAMES["barrenia"]


def sheet_of(*names, card="Ogre"):
    rows = (f'{card}{n or ""},Soldier,1,1000,"{name}"\n' for n, name in enumerate(names))
    return "name,kind,cost,fury,art\n" + "".join(rows)


class Designer:
    def __init__(self, home):
        self.folder, self.library = home / "cards", Library(folder=home / "data")
        self.folder.mkdir()

    def save(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def take(self, text, files=(), *, zip_it=False, **options):
        """Gives the notes."""
        files = {"set.csv": text, **dict(files)}
        self.save({"set.zip": zipped(files)} if zip_it else files)
        return self.take_sheet(read_sheet(self.folder / ("set.zip" if zip_it else "set.csv")), **options)

    def take_sheet(self, sheet, apply=True):
        found = importing.find_pictures(sheet, self.library.file)
        self.preview = import_sheet(self.library, sheet, "set", apply=apply, pictures=found)
        return [note.message for note in found.notes]

    def card(self, name="Ogre"):
        return self.library.cards(BARRENIA).find(name)

    def stored(self, name="Ogre"):
        return showing.stored(
            self.library, showing.Pictures(self.library).digest("barrenia", self.card(name))
        )

    def shows(self, name="Ogre"):
        return (found := self.stored(name)) and colour_of(found.picture)

    def choose(self, colour):
        showing.choose(self.library, "barrenia", self.card(), io.BytesIO(picture(colour)))

    def remove(self):
        shown = showing.Pictures(self.library).digest("barrenia", self.card())
        showing.remove(self.library, "barrenia", self.card(), shown)

    def count(self):
        with self.library.file.reading() as database:
            return len(ArtStore(database).digests())


@pytest.fixture
def designer(tmp_path):
    return Designer(tmp_path)


both_ways = pytest.mark.parametrize("zip_it", [False, True], ids=["folder", "zip"])


@both_ways
@pytest.mark.parametrize(
    ("cell", "file"),
    [
        ("ogre.png", "ogre.png"),
        ("Ogre.PNG", "ogre.png"),
        ("ogre", "Ogre.JPG"),
        ("Mr. Ogre", "Mr. Ogre.png"),
        ("art\\big\\ogre.png", "Art/big/ogre.png"),
        ("ogre.png", "images/ogre.png"),
        ("Ogre", "art/ogre.jpg"),
        ("./art/../ogre.png", "ogre.png"),
        ("Żółw.png", "Z\u0307o\u0301łw.png"),
    ],
)
def test_a_picture_is_found_as_people_name_it(designer, cell, file, zip_it):
    assert designer.take(sheet_of(cell), {file: picture(MAGENTA)}, zip_it=zip_it) == []
    assert designer.shows() == MAGENTA


@both_ways
@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("gone.png", "It isn't in the"),
        ("art", "It isn't in the"),
        ("twin", "It could be twin.jpg or twin.png"),
        ("a", "It could be art/a.png or old/a.png"),
        ("elsewhere/a.png", "It isn't in the"),
        ("notes.png", "not a picture"),
        ("cut.png", "damaged"),
        ("https://example.org/a.png", "never fetched"),
        ("x" * 1500, "It "),
    ],
    ids=lambda value: value[:12],
)
def test_a_picture_that_cannot_be_had_is_a_note_and_the_card_is_imported(designer, cell, cause, zip_it):
    whole = picture(LIME, (400, 400))
    files = {
        "twin.png": whole,
        "twin.jpg": whole,
        "notes.png": "hello",
        "cut.png": whole[:300],
        "art/a.png": whole,
        "old/a.png": whole,
    }
    (note,) = designer.take(sheet_of(cell), files, zip_it=zip_it)
    assert cause in note
    assert designer.shows() is None


@both_ways
def test_a_picture_beside_the_sheet_wins_over_one_in_a_folder(designer, zip_it):
    designer.take(sheet_of("a"), {"a.png": picture(CYAN), "old/a.png": picture(LIME)}, zip_it=zip_it)
    assert designer.shows() == CYAN


def test_no_name_reaches_outside_the_sheets_folder(designer, tmp_path):
    secret = tmp_path / "secret.png"
    secret.write_bytes(picture(MAGENTA))
    (tmp_path / "cards-too").mkdir()
    (tmp_path / "cards-too/a.png").write_bytes(picture(MAGENTA))
    (designer.folder / "link.png").symlink_to(secret)
    (designer.folder / "up").symlink_to(tmp_path)
    names = ["../secret.png", "..\\secret.png", "art/../../secret.png", secret, f"file://{secret}"]
    names += [
        "link.png",
        "LINK",
        "up/secret.png",
        "up/SECRET",
        "../cards-too/a.png",
        tmp_path / "cards-too/a.png",
    ]
    for name in [*names, f"{designer.folder}/../secret.png", f"{designer.folder}/{secret}", "C:\\secret.png"]:
        (note,) = designer.take(sheet_of(name))
        assert "outside the sheet's folder" in note, name
    assert "It isn't in the" in designer.take(sheet_of("secret.png"))[0]
    assert designer.count() == 0


def test_a_link_or_a_whole_path_that_stays_inside_is_followed_but_no_pipe_or_loop(designer):
    designer.save({"art/real.png": picture(CYAN)})
    (designer.folder / "link.png").symlink_to("art/real.png")
    (designer.folder / "loop.png").symlink_to("loop.png")
    os.mkfifo(designer.folder / "pipe.png")
    notes = designer.take(sheet_of("link.png", designer.folder / "art/real.png", "pipe.png", "loop.png"))
    assert [designer.shows(f"Ogre{n}") for n in ("", 1, 2, 3)] == [CYAN, CYAN, None, None]
    assert len(notes) == 2


def test_a_zip_as_a_mac_makes_it_is_read_and_gives_nothing_beside_itself(designer):
    files = {"Set/cards.csv": sheet_of("é.png", "../top.png", "beside.png"), "Set/zz.png": picture(CYAN)}
    files |= {"__MACOSX/Set/._cards.csv": "x", "Set/.DS_Store": "x", "top.png": picture(LIME)}
    designer.save(
        {"set.zip": zipped(files).replace(b"Set/zz.png", "Set/é.png".encode()), "beside.png": picture(LIME)}
    )
    designer.take_sheet(read_sheet(designer.folder / "set.zip"))
    assert [designer.shows(f"Ogre{n}") for n in ("", 1, 2)] == [CYAN, None, None]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.csv": "", "b.xlsx": ""}, r"this has 2 \(a.csv, b.xlsx\)"),
        ({"a.png": ""}, "this has none"),
        ({"a.csv": " " * 11_000_000}, "a.csv is too large"),
        ({f"{n}{'x' * 5000}": "" for n in range(500)}, "too many files"),
    ],
)
def test_a_zip_that_is_no_sheet_with_pictures_says_why(designer, files, cause):
    designer.save({"set.zip": zipped(files)})
    with pytest.raises(Unreadable, match=cause):
        read_sheet(designer.folder / "set.zip")


def test_a_picture_is_stored_small_without_its_metadata_and_only_once(designer):
    exif = Image.Exif()
    exif[0x010F] = "Secret camera"
    photo = picture(CYAN, (3000, 2000), "JPEG", exif=exif)
    designer.take(sheet_of("a.jpg", "b.jpg"), {"a.jpg": photo, "b.jpg": photo})
    assert [Image.open(io.BytesIO(each)).size for each in designer.stored()] == [(120, 96), (840, 560)]
    assert b"Secret" not in b"".join(designer.stored())
    assert designer.count() == 1


def test_a_redrawn_picture_is_a_change_and_a_preview_stores_nothing(designer):
    designer.take(sheet_of("a.png"), {"a.png": picture(CYAN)})
    designer.take(sheet_of("a.png"))
    assert designer.preview.changes == []
    designer.take(sheet_of("a.png"), {"a.png": picture(LIME)}, apply=False)
    assert [(each.what, each.details) for each in designer.preview.changes] == [("changed", ("new picture",))]
    assert designer.shows() == CYAN
    designer.take(sheet_of("a.png"))
    assert (designer.shows(), designer.count()) == (LIME, 1)
    designer.take(sheet_of(""))
    assert (designer.shows(), designer.count()) == (None, 0)


def test_a_sheet_that_comes_without_its_pictures_keeps_them_and_says_so_once(designer):
    text = sheet_of(*["a.png"] * 30)
    designer.take(text, {"a.png": picture(CYAN)})
    (note,) = designer.take_sheet(read_bytes(text.encode()))
    assert "import a zip" in note
    assert "29 more" in note
    assert designer.shows() == CYAN


def test_a_picture_chosen_on_a_phone_outlasts_imports_and_renaming(designer):
    designer.take(sheet_of(""))
    designer.choose(MAGENTA)
    designer.take(sheet_of(""))
    assert (designer.shows(), designer.preview.warnings) == (MAGENTA, [])
    designer.take(sheet_of("a.png"), {"a.png": picture(CYAN)})
    assert designer.shows() == MAGENTA
    assert "chosen on a phone stays on Ogre" in designer.preview.warnings[0]

    in_an_old_match = designer.card()
    designer.take(sheet_of("a.png", card="Troll"))
    assert designer.shows("Troll") == MAGENTA
    assert colour_of(showing.Pictures(designer.library).of("barrenia", in_an_old_match).picture) == MAGENTA


def test_removing_a_chosen_picture_uncovers_the_sheets(designer):
    designer.take(sheet_of("a.png"), {"a.png": picture(CYAN)})
    designer.choose(MAGENTA)
    showing.remove(designer.library, "barrenia", designer.card(), "what another phone saw")
    assert designer.shows() == MAGENTA
    designer.remove()
    assert (designer.shows(), designer.count()) == (CYAN, 1)
    designer.remove()
    assert (designer.shows(), designer.count()) == (None, 0)


def test_limits_on_pictures_are_told(designer, monkeypatch):
    monkeypatch.setattr(importing, "MOST_NEW", 1)
    text = sheet_of("a.png", "b.png")
    assert "import again" in designer.take(text, {"a.png": picture(CYAN), "b.png": picture(LIME)})[0]
    assert (designer.take(text), designer.shows("Ogre1")) == ([], LIME)
    monkeypatch.setattr(store, "MOST_BYTES", 100)
    with pytest.raises(LibraryError, match="is full"):
        designer.choose(MAGENTA)
    assert designer.shows() == CYAN


def test_a_backup_holds_the_pictures(designer, tmp_path):
    designer.take(sheet_of("", "a.png"), {"a.png": picture(CYAN)})
    designer.choose(MAGENTA)
    with (tmp_path / "backup.zip").open("wb") as file:
        archive.write(tmp_path / "data", file)
    designer.library = Library(folder=tmp_path / "new")
    with table_on_disk(tmp_path / "new", designer.library) as table:
        restoring.restore(table, tmp_path / "backup.zip")
    assert (designer.shows(), designer.shows("Ogre1")) == (MAGENTA, CYAN)
