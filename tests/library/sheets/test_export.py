"""Exported sheets and the phone's form give back the same cards."""

import csv
import io
import random

import pytest

from companion.library.sheets import export_csv, read_bytes, read_row, read_sheet, row_of
from tests.library.starter_cards import starter_sheets
from tests.support.service import SCENARIOS


def stored(entries):
    return [(entry.game, entry.card, entry.copies) for entry in entries]


def test_both_games_export_to_one_sheet_that_imports_the_same():
    sheets = [read_sheet(path) for path in sorted(SCENARIOS.glob("*.csv"))]
    entries = [entry for sheet in sheets for entry in sheet.entries]
    again = read_bytes(export_csv(entries))
    assert (stored(again.entries), again.problems, again.notes) == (stored(entries), [], [])


def test_an_empty_library_exports_too():
    sheet = read_bytes(export_csv([]))
    assert (sheet.entries, sheet.problems) == ([], [])


def test_every_starter_card_comes_back_from_the_form():
    for sheet in starter_sheets().values():
        for entry in sheet.entries:
            assert [row_of(back) for back in read_row(row_of(entry)).entries] == [row_of(entry)]


def test_the_form_names_every_faulty_field():
    sheet = read_row({"name": "\ud800", "kind": "rear", "cost": "2.5", "timing": "Fast"})
    assert (sheet.entries, [problem.column for problem in sheet.problems]) == (
        [],
        ["name", "cost", "duration"],
    )


@pytest.mark.parametrize("chance", ["0%", "100%", "12.5%", "2 in 7", "1 in 99999", "0.123456789"])
def test_any_chance_comes_back_exactly(chance):
    [entry] = read_row({"name": "Duck", "kind": "Reflex", "chance": chance}).entries
    assert stored(read_bytes(export_csv([entry])).entries) == stored([entry])


def test_no_exported_cell_is_a_formula_whichever_separator_opens_it():
    chance = random.Random(5)
    pieces = [*"=+-@'\",;\t\n \\n#", "SUM(A1)", '="7"', "none", "Total", "name", "// ", "\u200b"]
    entries = {}
    for _ in range(1500):
        texts = ("".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(4))
        row = dict(zip(("id", "name", "species", "effect"), texts, strict=True))
        entries |= {e.card.id.casefold(): e for e in read_row({**row, "kind": "Vessel"}).entries}
    assert len(entries) > 500
    exported = export_csv(entries.values())
    assert stored(read_bytes(exported).entries) == stored(entries.values())
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(exported.decode("utf-8-sig"), newline=""), delimiter=separator)
        assert [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))] == []


def test_a_typed_break_with_odd_spacing_is_a_break_the_first_time():
    [entry] = read_row({"name": "Soul", "kind": "Vessel", "effect": "Remind: a<br \t/>Remind: b"}).entries
    assert entry.card.effect == "Remind: a\nRemind: b"
