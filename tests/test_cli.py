"""The command line, apart from a running `serve`."""

import json
import socket

import pytest

from companion.cli import main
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
