"""Any text that is accepted can be played, and comes back from an export."""

import json

import pytest

from companion.cli import main
from companion.games import GAMES
from companion.games.engine.commands import quoted
from companion.games.engine.refusal import Refusal
from companion.library import decks
from companion.library.sheets import export_csv, read_bytes
from companion.match.notation import parse

NAMES = {
    "newer than Python 3.11": "\U0001fa77",
    "a flag": "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f Piper",
    "joined": "\U0001f468\u200d\U0001f469\u200d\U0001f467",
    "Persian": "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645",
    "private": "\uf8ff Pie",
    "quotes": "“Big” Jim’s #1 ‘Cog’",
}


@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
def test_a_name_is_imported_played_and_exported(tmp_path, capsys, name):
    sheet = read_bytes(f"name,kind,cost,fury\n{name},Soldier,1,1000\n".encode())
    assert [entry.card.name for entry in sheet.entries] == [name] == [decks.checked_name(name)]
    (tmp_path / "cards.csv").write_bytes(export_csv(sheet.entries))
    lines = f"new barrenia first=p1 p1.name={quoted(name)}\rp1 place {quoted(name)}"
    (tmp_path / "game").write_text(lines, "utf-16")
    words = ["replay", tmp_path / "game", "--cards", tmp_path / "cards.csv", "--data", tmp_path, "--json"]
    assert main([*map(str, words)]) == 0
    player = json.loads(capsys.readouterr().out.splitlines()[-1])["state"]["p1"]
    assert player["name"] == player["soldiers"][0]["card"] == name


@pytest.mark.parametrize(
    "typed", ['"Kim’s Cog"', "“Kim’s Cog”", "„Kim’s Cog“", "‘Kim’s Cog’", '\u200e"Kim’s\xa0\u2066Cog"']
)
def test_notation_takes_a_phones_quotes_and_drops_what_is_unseen(typed):
    assert parse(f"p1 play {typed}", GAMES["barrenia"]).card.name == "Kim’s Cog"


@pytest.mark.parametrize("character", ["\x1b", "\x00", "\x9b", "\ud800"], ids=ascii)
def test_a_control_character_is_refused(character):
    with pytest.raises(Refusal, match="control"):
        parse(f'bookmark note="a{character}b"', None)
