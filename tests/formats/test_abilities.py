"""A match keeps the abilities that it began with, whatever the grammar becomes."""

import json
import zipfile
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from companion.backups import restoring
from companion.games.abilities import tree
from companion.games.abilities.language import parser, shorthand
from companion.history import exchange
from companion.library.library import Library
from companion.library.sheets import read_bytes
from companion.match import records
from companion.storage import readings
from companion.storage.database import CannotOpen
from tests.support.rig import table_in_memory, table_on_disk

# The release played OPENING with STRANGE. This is its journal, with its export of the match as match.json.
RELEASED = Path(__file__).with_name("unread-effect-1.zip")
STRANGE, PLAIN = "Evermore: bolster this by 500", "Always: this gets +500 fury"
PARSE = parser.parse_effect
OPENING = ("force new barrenia first=p1", "p1 scan ?", "p1 scan Imp")


def cards(effect):
    return Library([read_bytes(f"name,kind,cost,fury,effect\nImp,Soldier,1,1000,{effect}\n".encode())])


def widen(monkeypatch):
    monkeypatch.setattr(readings, "grammar_digest", lambda: "wider")
    monkeypatch.setattr(
        parser,
        "parse_effect",
        lambda card, cards: PARSE(replace(card, effect=card.effect.replace(STRANGE, PLAIN)), cards),
    )


def fury_after(table, *commands):
    for command in commands:
        table.submit(command)
    return table.now.value.state["p1"]["soldiers"][0]["fury"]


def exported(table, match=1):
    with table.journal_file.reading() as journal:
        return msgspec.json.encode(records.read(journal, match))


def test_a_wider_grammar_changes_only_new_matches(tmp_path, monkeypatch):
    with table_on_disk(tmp_path, cards(STRANGE)) as table:
        assert fury_after(table, *OPENING) == 1000
        export = exported(table)
    widen(monkeypatch)
    with table_on_disk(tmp_path, cards(STRANGE)) as table:
        assert fury_after(table, "p2 hand +1") == 1000
        assert fury_after(table, *OPENING) == 1500
    exchange.import_file(elsewhere := table_in_memory(), export)
    assert fury_after(elsewhere, "resume 1", "p2 hand +1") == 1000


def test_a_match_from_a_wider_grammar_plays_on_as_it_began(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, table_on_disk(tmp_path, cards(STRANGE)) as table:
        widen(patch)
        assert fury_after(table, *OPENING) == 1500
        export = exported(table)
    exchange.import_file(elsewhere := table_in_memory(), export)
    assert fury_after(elsewhere, "resume 1", "p2 hand +1") == 1500


def test_opening_a_match_parses_nothing(tmp_path, monkeypatch):
    with table_on_disk(tmp_path, cards(PLAIN)) as table:
        fury_after(table, *OPENING)
    monkeypatch.setattr(parser, "parse_effect", None)
    monkeypatch.setattr(shorthand, "read_effect", None)
    with table_on_disk(tmp_path, Library()) as table:
        assert fury_after(table, "p2 hand +1") == 1500


def test_a_new_match_parses_only_what_may_read_differently(tmp_path, monkeypatch):
    def parsed_for(*rows):
        parsed.clear()
        sheet = read_bytes("\n".join(["name,kind,cost,fury,species,effect", *rows]).encode())
        with table_on_disk(tmp_path, Library([sheet])) as table:
            assert fury_after(table, *OPENING) == 1500
        return sorted(filter(None, parsed))

    parsed, imp, calls = [], f"Imp,Soldier,1,1000,,{PLAIN}", "Remind: call the Zorbs"
    monkeypatch.setattr(
        parser, "parse_effect", lambda card, cards: parsed.append(card.effect) or PARSE(card, cards)
    )
    assert PLAIN in parsed_for(imp, f"Elf,Soldier,1,1,,{calls}")
    assert parsed_for(imp, f"Elf,Soldier,1,1,,{calls}") == []
    assert parsed_for(imp, f"Elf,Soldier,2,1,,{calls}") == [calls]
    assert parsed_for(imp, f"Elf,Soldier,2,1,,{calls}", "Quux,Soldier,1,1,,") == []
    assert parsed_for(imp, f"Elf,Soldier,2,1,,{calls}", "Zorb,Soldier,1,1,,") == [calls]
    assert PLAIN in parsed_for(imp, f"Elf,Soldier,2,1,,{calls}", "Zorb,Soldier,1,1,Quux,")


@pytest.mark.parametrize("source", ["journal", "backup", "export"])
def test_a_format_1_match_is_read_by_the_grammar_of_its_release(tmp_path, monkeypatch, source):
    widen(monkeypatch)
    with zipfile.ZipFile(RELEASED) as files:
        files.extractall(tmp_path / "files")
    data = tmp_path / ("files" if source == "journal" else "data")
    with table_on_disk(data, cards(STRANGE)) as table:
        if source == "backup":
            restoring.restore(table, RELEASED)
        if source == "export":
            exchange.import_file(table, (tmp_path / "files/match.json").read_bytes())
        assert fury_after(table, "resume 1", "p2 hand +1") == 1000
        exchange.import_file(elsewhere := table_in_memory(), exported(table))
        assert fury_after(elsewhere, "resume 1", "p2 hand +1") == 1000
        assert fury_after(table, *OPENING) == 1500


def test_a_version_1_export_of_an_upgraded_match_is_that_match(tmp_path):
    with zipfile.ZipFile(RELEASED) as files:
        files.extractall(tmp_path)
    old, known = (tmp_path / "match.json").read_bytes(), ["Matches that were here already: 1."]
    exchange.import_file(elsewhere := table_in_memory(), old)
    fury_after(elsewhere, "resume 1", "p1 life -1")
    with table_on_disk(tmp_path) as table:
        assert exchange.import_file(table, old) == known
        assert exchange.import_file(table, exported(elsewhere)) == ["Matches brought up to date: 1."]
        assert (exchange.import_file(table, old), table.now.value.state["p1"]["life"]) == (known, 9)


def nested(step, depth):
    return {"is": "may", "steps": [nested(step, depth - 1)]} if depth else step


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda step: step | {"trait": "glory"}, "no card can say"),
        (lambda step: {"is": "act", "verb": "juggle", "target": step["target"]}, "no card can say"),
        (lambda step: step | {"amount": {"is": "amount", "number": 10**15}}, "no card can say"),
        (lambda step: step | {"amount": {"is": "amount", "number": 1, "per": 0}}, "no card can say"),
        (lambda step: {"is": "roll", "sides": 0}, "no card can say"),
        (lambda step: {"is": "teleport"}, "can't be read"),
        (lambda step: nested(step, 40), "60 deep"),
        (lambda step: step | {"trait": "x" * 200_000}, "over 200 kB"),
    ],
)
def test_a_tree_that_was_edited_is_refused_with_the_cause(tmp_path, edit, cause):
    with table_on_disk(tmp_path, cards(PLAIN)) as table:
        fury_after(table, *OPENING)
        record = json.loads(exported(table))
    ability = record["cards"][0]["abilities"]["lines"][0]["ability"]
    ability["steps"] = list(map(edit, ability["steps"]))
    with pytest.raises(records.BadRecord, match=f"The abilities of “Imp” .*{cause}"):
        exchange.import_file(table_in_memory(), json.dumps(record).encode())


def test_trees_from_a_newer_version_are_refused_and_left(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, table_on_disk(tmp_path, cards(PLAIN)) as table:
        patch.setattr(tree, "VERSION", tree.VERSION + 1)
        fury_after(table, *OPENING)
        export = exported(table)
    with pytest.raises(records.BadRecord, match="newer companion"):
        exchange.import_file(table_in_memory(), export)
    with pytest.raises(CannotOpen, match="newer companion"), table_on_disk(tmp_path):
        pass
    assert not list(tmp_path.glob("damaged-*"))
