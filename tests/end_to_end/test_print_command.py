"""`companion print`, with art."""

import zipfile
from pathlib import Path

import pytest

from companion.cli import main
from tests.support.pictures import CYAN, MAGENTA, colour_of, picture, zipped

SHEET = "name,kind,cost,fury,art\nOgre,Soldier,1,1000,barrenia-ogre.png\nImp,Soldier,1,500,imp.png\n"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    Path("my.csv").write_text(SHEET)
    Path("barrenia-ogre.png").write_bytes(picture(MAGENTA))

    def run(line, status=0):
        assert main(line.split()) == status
        return "".join(capsys.readouterr())

    return run


def test_art_is_printed_from_beside_a_sheet_from_a_zip_and_from_the_library(run):
    said = run("print my.csv --png -o out/new")
    assert "The picture is left off Imp (“imp.png”). It isn't in the sheet's folder" in said
    assert colour_of(Path("out/new/barrenia-ogre.png").read_bytes()) == MAGENTA

    Path("my.zip").write_bytes(zipped({"my.csv": SHEET, "imp.png": picture(CYAN)}))
    run("print my.zip --png -o zipped")
    run("cards import my.zip")
    Path("my.zip").unlink()
    run("print --png -o stored.zip")
    with zipfile.ZipFile("stored.zip") as stored:
        assert stored.read("barrenia-imp.png") == Path("zipped/barrenia-imp.png").read_bytes()
        assert colour_of(stored.read("barrenia-imp.png")) == CYAN


@pytest.mark.parametrize(
    "options", ["-o my.csv", "-o link.pdf", "-o art.pdf", "--png -o .", "--png -o barrenia-ogre.png"]
)
def test_neither_the_sheet_nor_its_art_is_written_over(run, options):
    Path("link.pdf").symlink_to("my.csv")
    Path("art.pdf").symlink_to("barrenia-ogre.png")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run(f"print my.csv {options}", status=2)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--labels --backs -o a.pdf", "no backs or bleed"),
        ("--tts --bleed -o a", "no bleed"),
        ("--shift-backs 1 -1 -o a.pdf", "Only a PDF with backs"),
        ("--backs --shift-backs nan 0 -o a.pdf", "up to 5 mm"),
        ("--png -o a.pdf", "a folder or a zip"),
        ("-o a.png", "add --png"),
        ("-o nowhere/a.pdf", "can't be written"),
    ],
)
def test_what_cannot_be_made_says_why(run, options, cause):
    assert cause in run(f"print my.csv {options}", status=2)


def test_only_a_pdf_of_cards_that_was_written_counts_as_printed(run):
    run("cards import my.csv")
    run("print -o nowhere/a.pdf", status=2)
    run("print --labels -o labels.pdf")
    run("print --tts -o sheets")
    assert "2 copies" in run("print --changed --backs --bleed -o a.pdf")
    assert "No card has changed" in run("print --changed -o b.pdf", status=2)
