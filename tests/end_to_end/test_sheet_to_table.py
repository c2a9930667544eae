"""From a spreadsheet to paper and back to the table, on the command line."""

import json

import pytest

from companion.cli import main
from tests.support.service import SCENARIOS

SHEET = SCENARIOS / "barrenia.csv"


def codes_in(pdf):
    pdfium, zxingcpp = pytest.importorskip("pypdfium2"), pytest.importorskip("zxingcpp")
    pages = (page.render(scale=150 / 72).to_pil() for page in pdfium.PdfDocument(pdf.read_bytes()))
    return [code.text for page in pages for code in zxingcpp.read_barcodes(page)]


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        return "".join(capsys.readouterr())

    return run


def test_every_printed_code_is_read_back_and_played(run, tmp_path):
    run("print", SHEET, "-o", "cards.pdf", "--paper", "letter")
    assert not (tmp_path / "table-companion").exists()
    script = "".join(
        f"new barrenia first=p1 start_energy=9\np1 scan S1\np1 play S6\nforce p1 scan {code}\n"
        for code in codes_in(tmp_path / "cards.pdf")
    )
    (tmp_path / "all.match").write_text(script)
    replies = run("replay", "all.match", "--cards", SHEET).splitlines()[3::4]
    names = [row.split(",")[1] for row in SHEET.read_text().splitlines()[1:]]
    played = [
        name for reply in replies for name in names if f"plays {name}" in reply or f"puts {name}" in reply
    ]
    assert sorted(played) == sorted(names)


def test_import_deck_print_edit_reprint_and_export(run, tmp_path):
    (tmp_path / "set.csv").write_text(text := SHEET.read_text())
    assert "added    Dune Tyrant" in run("cards", "import", "set.csv", "--deck", "Everything")
    assert "needs at least 40 (B1)" in run("decks", "check", "everything", status=1)
    (tmp_path / "list.txt").write_text("".join(f"4 {row.split(',')[1]}\n" for row in text.splitlines()[1:11]))
    assert "legal under B1" in run("decks", "add", "Forty", "list.txt")
    assert "Barrenia: Forty, 40 cards, legal" in run("decks", "list")
    run("print", "--deck", "Forty", "-o", "all.pdf")

    (tmp_path / "set.csv").write_text(text.replace("Dune Tyrant,Soldier,6", "Dune King,Soldier,5"))
    assert "renamed  Dune Tyrant → Dune King (cost: 6 → 5)" in run("cards", "import", "set.csv")
    run("print", "--changed", "--deck", "Forty", "-o", "changed.pdf")
    reprinted = sorted(codes_in(tmp_path / "changed.pdf"))
    assert len(reprinted) == 4
    assert reprinted[0] in codes_in(tmp_path / "all.pdf")

    run("cards", "export", "-o", "out.csv")
    exported, original = (
        json.loads(run("cards", "check", name, "--json"))["cards"] for name in ("out.csv", "set.csv")
    )
    assert exported == original
    run("decks", "remove", "Forty")
    assert "no deck “Forty”" in run("print", "--deck", "Forty", "-o", "x.pdf", status=2)


def test_a_sheet_with_problems_imports_nothing(run, tmp_path):
    (tmp_path / "set.csv").write_text(SHEET.read_text() + "X,Broken,Soldier,,,,,,,\n")
    assert "row 15" in run("cards", "import", "set.csv", status=1)
    assert not (tmp_path / "table-companion").exists()
