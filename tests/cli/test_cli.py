"""The command line, apart from a running `serve`."""

import io
import json
import socket
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from companion.cli import main
from companion.library.library import Library
from tests.support.service import SCENARIOS


def test_replay_goes_on_after_a_refusal_and_then_exits_1(tmp_path, capsys):
    match = tmp_path / "game.match"
    match.write_bytes(
        b"\xef\xbb\xbf# A game\r\nnew barrenia first=p1\r\n\r\np1 play S5\r\np1 scan S5  # pay\r\n"
    )
    assert main(["replay", str(match), "--cards", str(SCENARIOS / "barrenia.csv"), "--json"]) == 1
    replies = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(reply["line"], reply["ok"], reply.get("rule")) for reply in replies] == [
        (2, True, None),
        (4, False, "B7"),
        (5, True, None),
    ]
    assert replies[1]["state"] == replies[0]["state"]


def test_replay_tells_the_match_in_sentences(tmp_path, capsys):
    match = tmp_path / "game.match"
    match.write_text("new barrenia first=p1 p1.name=Ada\np1 life -2\nundo\n")
    assert main(["replay", str(match)]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "   2  Ada: Life −2, now 8.",
        "   3  UNDONE: Ada: Life 10 −2 = 8",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay nowhere.match", "nowhere.match: No such file"),
        ("serve --cards nowhere.csv", "nowhere.csv: It can't be opened"),
        ("serve --settings nowhere.toml", "nowhere.toml: No such file"),
        ("serve --reader /dev/null", "--reader takes p1=PORT"),
        ("serve --join-code é", "A join code is"),
        ("serve --port 70000", "server.port"),
        ("serve --port {taken}", "Address already in use"),
    ],
)
def test_a_mistake_gets_one_line_with_its_cause(tmp_path, capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        words = arguments.format(taken=taken.getsockname()[1]).split()
        assert main(words + (["--host", "127.0.0.1", "--data", "data"] if "serve" in words else [])) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """With three cards stored. `answer` is typed at a terminal; without one there is none."""

    def run(words, answer=None):
        monkeypatch.setattr("sys.stdin.isatty", lambda: answer is not None)
        monkeypatch.setattr("builtins.input", lambda question: answer)
        return main([*words.split(), "--data", "data"]), "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    Path("cards.csv").write_text("name,kind\nA,Vessel\nB,Vessel\nÉclair Drake,Vessel\n", "utf-8")
    assert run("cards import cards.csv")[0] == 0
    return run


def mine():
    return Library(folder=Path("data")).contents.decks["barrenia"]["mine"].copies


@pytest.mark.parametrize(
    ("encoding", "flag"), [("utf-16", ""), ("cp1252", ""), ("cp850", "--encoding cp850")]
)
def test_a_list_and_notation_are_read_in_any_encoding(run, encoding, flag):
    Path("list").write_text("Deck\r\nÉclair Drake: 2\r\n\r\nSideboard:\r\n1 A\r\n", encoding)
    status, said = run(f"decks add Mine list {flag}")
    assert (status, mine()) == (0, {"Éclair Drake": 2})
    assert "“1 A” (line 5)" in said
    assert ("Read as Windows" in said) == (encoding == "cp1252")
    Path("game").write_text("new barrenia p1.name=Zoë p2.name=André\r\n", encoding)
    assert "Zoë against André" in run(f"replay game {flag}")[1]


@pytest.mark.parametrize("words", ["decks add Mine list", "cards import cards.csv --deck Mine"])
def test_a_deck_is_replaced_only_with_a_word(run, words):
    Path("list").write_text("3 A", "utf-8")
    run("decks add Mine list")
    Path("list").write_text("1 A\n1 B\n1 Éclair Drake", "utf-8")
    assert "replaces your deck “Mine”: A 3 → 1, B 0 → 1" in run(words, "n")[1]
    assert mine() == {"A": 3}
    run(words, "y")
    assert mine() == {"A": 1, "B": 1, "Éclair Drake": 1}


def test_an_import_names_the_decks_that_would_lose_a_card(run):
    run("cards import cards.csv --deck Mine")
    Path("cards.csv").write_text("name,kind\nA,Vessel\nB,Vessel\n")
    assert "The deck “Mine” would lose Éclair Drake" in run("cards import cards.csv", "n")[1]
    assert "Éclair Drake" in mine()
    assert "would lose" not in run("cards import cards.csv --keep")[1]


def test_a_picture_comes_beside_its_sheet_or_zipped_with_it(run):
    Path("cards.csv").write_text("name,kind,art\nA,Vessel,a.png\nB,Vessel,b.png\n")
    Image.new("RGB", (40, 30), "teal").save("a.png")
    said = run("cards import cards.csv")[1]
    assert "A (art: none → a.png; new picture)" in said
    assert "“b.png” is left out" in said
    with zipfile.ZipFile("cards.zip", "w") as archive:
        archive.write("cards.csv")
        archive.write("a.png")
        archive.write("a.png", "b.png")
    assert run("cards import cards.zip")[1].splitlines()[:2] == [
        "changed  B (new picture)",
        "Sheet “cards”: 1 changes, 1 cards the same.",
    ]


def test_a_terminal_that_lacks_a_letter_stops_no_import(tmp_path, monkeypatch):
    (tmp_path / "my.csv").write_text("name,kind\nŁódź,Vessel\n", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(shown := io.BytesIO(), "latin-1", write_through=True))
    assert main(["cards", "import", str(tmp_path / "my.csv"), "--data", str(tmp_path), "--yes"]) == 0
    assert "\\u0141ód\\u017a" in shown.getvalue().decode("latin-1")
    assert [each.entry.card.name for each in Library(folder=tmp_path).contents.stored] == ["Łódź"]
