"""Bookmarks, exports, and taking another companion's matches in."""

import io
import json
import zipfile

import msgspec
import pytest

from companion.history import browse, exchange
from companion.library.library import Library
from companion.match import records
from companion.match.journal_file import JournalFile
from companion.match.notation import is_blank
from companion.match.table import Table
from tests.simulation.league import play_league
from tests.support.rig import table_in_memory

MATCH = ('new barrenia first=p1 p1.name="A #1"', "p1 scan S5", "p1 scan S2", "end", "p1 life -2")


def played(*commands):
    table = table_in_memory()
    for command in commands:
        table.submit(command)
    return table


def record(table, match=1):
    with table.journal_file.reading() as journal:
        return records.read(journal, match)


def marks(table):
    return [(mark.move, mark.about, mark.note) for mark in record(table).marks]


def exported(table):
    return msgspec.json.encode(record(table))


def test_a_bookmark_outlasts_the_undoing_of_its_moment():
    table = played(*MATCH, 'bookmark note="Why 2?"', "undo 2", "bookmark", "redo", "undo", "next")
    with table.journal_file.reading() as journal:
        replay = browse.step_by_step(journal, journal.open(1))
    assert [(mark["number"], mark["about"][:18], mark["note"]) for mark in replay.bookmarks] == [
        (2, "A #1: Life −2, now", "Why 2?"),
        (2, "A #1 plays Drone L", ""),
    ]


def test_the_replay_has_a_step_for_each_gesture():
    table = played(*MATCH)
    for _ in range(3):
        table.submit("p2 life -1", burst="held")
    with table.journal_file.reading() as journal:
        steps = browse.step_by_step(journal, journal.open(1)).steps
    assert [(step.number, step.turn, step.health) for step in steps[-3:]] == [
        (3, 2, [10, 10]),
        (4, 2, [8, 10]),
        (7, 2, [8, 7]),
    ]


@pytest.mark.parametrize("game", ["barrenia", "kaiju"])
def test_exported_notation_plays_to_the_same_result(game):
    first, second = Table(JournalFile(), Library()), Table(JournalFile(), Library())
    match = next(play_league(game, [3]))
    for line in [match.notation[0], *(str(move.outcome.command) for move in match.moves)]:
        first.submit(line)
    first.submit('bookmark note="a \\"quote\\" # and more"')
    text = exchange.as_notation(record(first))
    for line in text.splitlines():
        if not is_blank(line):
            second.submit(line)
    assert (second.now.value.state, marks(second)) == (first.now.value.state, marks(first))
    assert "# Turn 2" in text


def test_exported_notation_keeps_emoji_and_joiners():
    text = "🩷 🏴\U000e0067\U000e0062\U000e007f 👨\u200d👩\u200d👧 می\u200cشود"
    first = played(f'new barrenia first=p1 p1.name="{text}"', f'bookmark note="{text}"')
    second = played(
        *(line for line in exchange.as_notation(record(first)).splitlines() if not is_blank(line))
    )
    assert (second.now.value.state["p1"]["name"], marks(second)[0][2]) == (text, text)


def test_an_import_brings_its_own_cards_and_is_never_doubled():
    home, away = played(*MATCH, "bookmark", "bookmark note=x", "undo"), Table(JournalFile(), Library())
    assert exchange.import_file(away, exported(home)) == ["Matches added: 1."]
    assert exchange.import_file(away, exported(home)) == ["Matches that were here already: 1."]
    assert record(away) == record(home)
    assert away.submit("resume", "redo", "p2 scan S5").state["p2"]["energy"] == 10

    assert exchange.import_file(home, exported(away)) == ["Matches brought up to date: 1."]
    assert home.now.value.state == away.now.value.state
    home.submit("p1 concede")
    away.submit("p2 concede")
    assert "went on differently" in exchange.import_file(home, exported(away))[0]
    assert home.now.value.state["winner"] == "p2"


def test_every_match_goes_in_one_zip_and_one_bad_member_costs_only_itself():
    home, away, out = played(*MATCH, "new kaiju p1.kaiju=K1 p2.kaiju=K2", "end"), played(), io.BytesIO()
    with home.journal_file.reading() as journal:
        exchange.write_all(journal, out)
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("notes.json", "{}")
    told = exchange.import_file(away, out.getvalue())
    assert told[:2] == ["Matches added: 2.", "Matches that couldn't be read: 1."]
    assert record(away, 2) == record(home, 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer"),
        ({"format": "other"}, "not a match"),
        ({"game": "chess"}, "doesn't know"),
        ({"head": 99}, "don't fit"),
        ({"cards": []}, "don't fit"),
        ({"moves": []}, "don't fit"),
        ({"uid": "../x"}, "uid"),
        ({"cards": [0] * 1_000_002}, "1,000,000 values in its cards"),
        ({"bookmarks": [{"move": 0, "about": "", "note": ""}] * 1001}, "1,000 bookmarks"),
    ],
)
def test_an_export_that_is_wrong_is_refused_with_the_cause(change, cause):
    table = played()
    with pytest.raises(records.BadRecord, match=cause):
        exchange.import_file(table, json.dumps(json.loads(exported(played(*MATCH))) | change).encode())
    with table.journal_file.reading() as journal:
        assert browse.page(journal) == []
