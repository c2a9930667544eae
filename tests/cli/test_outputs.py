"""No command writes over what it reads, or over a sheet with another kind of file."""

import pytest

from companion.cli import main

SHEET = "name,kind\nSoul,Vessel\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.csv").write_text(SHEET)
    (tmp_path / "my.XLSX").write_text("a workbook")
    (tmp_path / "my.toml").write_text("# mine\n")
    assert main(["cards", "import", "my.csv", "--data", "data"]) == 0
    (tmp_path / "soft.pdf").symlink_to("my.csv")
    (tmp_path / "hard.pdf").hardlink_to("my.csv")
    (tmp_path / "library.csv").hardlink_to("data/library.sqlite3")
    (tmp_path / "elsewhere").symlink_to("data")
    (tmp_path / "data/backups").mkdir()
    (tmp_path / "data/backups/auto-000001.zip").write_text("a backup")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("print my.csv -o my.csv", "which this reads"),
        ("print my.csv -o data/../my.csv", "which this reads"),
        ("print my.csv -o soft.pdf", "which this reads"),
        ("print soft.pdf -o my.csv", "which this reads"),
        ("print my.csv -o hard.pdf", "which this reads"),
        ("backup --settings my.toml -o my.toml", "which this reads"),
        ("backup -o data/library.sqlite3", "own files"),
        ("backup -o data/backups/auto-000001.zip", "own files"),
        ("cards export -o library.csv", "own files"),
        ("cards export -o elsewhere/journal.sqlite3", "own files"),
        ("print -o data/settings.toml", "own files"),
        ("print -o my.csv", "is a spreadsheet"),
        ("backup -o my.csv", "is a spreadsheet"),
        ("cards export -o my.XLSX", "is a spreadsheet"),
    ],
)
def test_an_output_that_is_an_input_is_refused(tmp_path, capsys, words, cause):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before = files()
    assert main([*words.split(), "--data", "data"]) == 2
    assert cause in capsys.readouterr().err
    assert files() == before


def test_an_earlier_output_is_replaced_even_in_the_data_folder(tmp_path):
    (tmp_path / "data/cards.csv").write_text("last week's")
    assert main(["cards", "export", "-o", "data/cards.csv", "--data", "data"]) == 0
    assert "Soul" in (tmp_path / "data/cards.csv").read_text()
