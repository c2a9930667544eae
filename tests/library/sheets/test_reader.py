"""Reading a card sheet, and what a designer is told about a faulty one."""

import json
from pathlib import Path

import pytest

from companion.cli import main
from companion.games import GAMES
from companion.library.library import Library
from companion.library.sheets import read_sheet
from tests.library.starter_cards import starter_sheets
from tests.support.service import SCENARIOS

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
HEADER = "id,name,kind,cost,fury,territory,timing,duration,copies,effect\n"


@pytest.fixture
def check(tmp_path, capsys):
    def check(content):
        path = tmp_path / "cards.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["cards", "check", str(path), "--json"])
        report = json.loads(capsys.readouterr().out)
        assert status == bool(report["problems"])
        return report

    return check


@pytest.mark.parametrize("name", EXPECTED)
def test_a_designers_sample_gives_its_expected_result(check, name):
    report, expected = check((SAMPLES / name).read_bytes()), EXPECTED[name]
    for card, wanted in zip(report["cards"], expected["cards"], strict=True):
        assert {field: card[field] for field in wanted} == wanted
    assert [problem["row"] for problem in report["problems"]] == expected["problem_rows"]


def test_a_clean_sheet_gives_its_cards(check):
    report = check((SCENARIOS / "kaiju.csv").read_bytes())
    assert (len(report["cards"]), report["problems"], report["notes"]) == (16, [], [])
    spit = next(card for card in report["cards"] if card["id"] == "A4")
    assert (spit["kind"], spit["learn"], spit["use"], spit["damage"], spit["cost"]) == (
        "attack",
        "1 Oil",
        "1 Toxic + 1",
        5,
        None,
    )


def test_every_problem_comes_in_one_pass_with_its_row_and_column(check):
    report = check(
        HEADER + '007,Cog,Soldier,1,1000,Steampunk,,,4,"Remind: two\nRemind: lines"\n'
        "\n"
        "008,Costless,Soldier,,1000,,,,,\n"
        "007,Twin,Soldier,1,2000,,,,,\n"
        "009,Jet,Rear,1,,,Standard,Temporary,2,When played: deel 1 damage\n"
        "010,Flood,Soldier,1,1000,,,,174430,\n"
        "011,Odd,Rear,1,,Atlantis,Slow,Linger,,\n"
        "012,What,Spell,,,,,,,\n"
        "013,Comma,Soldier,1,1000,,,,,Always: if this is tagged, this gets +1 fury\n"
    )
    assert [(card["id"], card["copies"]) for card in report["cards"]] == [("007", 4), ("009", 2)]
    places = " ".join(f"{problem['row']}:{problem['column']}" for problem in report["problems"])
    assert places == "4:cost 5:id 6:effect 7:copies 8:territory 8:timing 8:duration 9:kind 10:"
    assert "“deel”" in report["problems"][2]["message"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "nothing in it"),
        (b"Ideas\nmore sharks\n", "no name or kind column; row 1 has “Ideas”"),
        (b"name,copies\nCog,4\n", "no kind column"),
        (b"name,cost,fury\nCog,1,1000\n", "no kind column"),
        (b"id,kind,cost\nS1,Soldier,1\n", "no name column"),
        ("name,kind\nSoul,Vessel\n".encode("utf-16")[:-1], "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "doesn't look like text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old xls"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b'name,kind\n"Open,Vessel\n', "quotes"),
        (b"name,kind,cost,Cost\n", "two columns"),
    ],
)
def test_a_file_that_is_no_sheet_gets_its_cause(check, content, cause):
    report = check(content)
    assert report["cards"] == []
    assert cause in report["problems"][0]["message"]


def test_what_is_ignored_or_guessed_is_noted(check):
    report = check("name,kind,owner,effect\nSoul,Vessel,Kim,Always: own Dragon soldiers get +1 fury\n")
    assert report["problems"] == []
    assert [note["column"] for note in report["notes"]] == ["owner", "effect"]


def test_a_sheet_wins_over_the_starter_sets_and_their_decks_follow(tmp_path):
    starter = starter_sheets()["Hive Union"].entries[0]
    path = tmp_path / "mine.csv"
    path.write_text(f"{HEADER}MINE,{starter.card.name.upper()},Soldier,9,1,,,,,\n")
    library, game = Library([read_sheet(path)]), GAMES["barrenia"]
    assert library.cards(game).find(starter.card.name).id == "MINE"
    assert library.decks(game)["hive union"].copies["MINE"] == starter.copies


def test_one_cause_on_many_rows_is_said_once(check):
    report = check(
        "name,kind\nSoul,Vessel\n" + "".join(f"Word {n},Keyword {n}\n" for n in range(258)) + "?,Vessel"
    )
    many, last = report["problems"]
    assert (many["rows"], last["rows"]) == (list(range(3, 261)), [261])
    assert "Likewise in 257 more rows: 4–260, with “Keyword 1”, “Keyword 2”" in many["message"]


def test_the_encoding_is_named_and_can_be_chosen(tmp_path, capsys):
    path = tmp_path / "cards.csv"
    path.write_bytes("name,kind\nŁowca Żółwi,Vessel\n".encode("cp1250"))
    assert main(["cards", "check", str(path)]) == 0
    assert "Read as Windows-1250 (Central European), giving “Łowca”, “Żółwi”" in capsys.readouterr().out
    path.write_bytes("name,kind\nΨήφω,Vessel\n".encode("cp1253"))
    assert main(["cards", "check", str(path), "--encoding", "windows-1253"]) == 0
    assert "1 × Ψήφω" in capsys.readouterr().out
    for wrong, cause in {"utf-8": "isn't UTF-8 text", "greekish": "no encoding “greekish”"}.items():
        assert main(["cards", "import", str(path), "--encoding", wrong, "--data", str(tmp_path)]) == 2
        assert cause in capsys.readouterr().err


def test_a_tab_can_be_left_out(tmp_path, capsys):
    take = ["cards", "import", str(SAMPLES / "libreoffice.xlsx"), "--data", str(tmp_path)]
    assert main(take) == 1
    assert "--skip-tab Faulty" in capsys.readouterr().err
    assert main([*take, "--skip-tab", "Fawlty"]) == 2
    assert "no tab “Fawlty”" in capsys.readouterr().err
    assert main([*take, "--skip-tab", "faulty"]) == 0
    assert len(Library(folder=tmp_path).contents.stored) == 5


def test_a_territory_is_known_by_the_plain_word_for_its_colour(check):
    rows = (f"{each} Ogre,Soldier,1,1000,{each}\n" for each in ("Blue", "Navy blue", "Grey"))
    found = [card["territory"] for card in check("name,kind,cost,fury,colour\n" + "".join(rows))["cards"]]
    assert found == ["Alantical Islands", "Alantical Islands", "Bridstrom Coalition"]


def test_a_dash_for_copies_is_one_copy_with_a_note(check):
    report = check("name,kind,copies\nSoul,Vessel,-\nHull,Vessel,\n")
    assert [card["copies"] for card in report["cards"]] == [1, 1]
    assert [(note["row"], "taken for 1" in note["message"]) for note in report["notes"]] == [(2, True)]


def test_image_path_is_the_art_column(check):
    assert check("name,kind,Image Path\nSoul,Vessel,soul.png\n")["cards"][0]["art"] == "soul.png"
