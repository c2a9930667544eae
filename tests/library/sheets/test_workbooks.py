"""Workbooks as spreadsheets save them, the limits on any sheet, and files that are damaged."""

import io
import random
import zipfile
from pathlib import Path

import pytest

from companion.library.sheets import (
    LARGEST_FILE,
    MOST_CARDS,
    Unreadable,
    export_csv,
    read_bytes,
    read_sheet,
    row_of,
)

SAMPLES = Path(__file__).with_name("samples")
FIRST_TAB = "xl/worksheets/sheet1.xml"


def parts_of(name):
    with zipfile.ZipFile(SAMPLES / name) as archive:
        return {part: archive.read(part) for part in archive.namelist()}


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def altered(name, *changes):
    """A sample with some XML put in before a mark in one of its parts."""
    parts = parts_of(name)
    for part, mark, xml in changes:
        assert mark.encode() in parts[part]
        parts[part] = parts[part].replace(mark.encode(), (xml + mark).encode(), 1)
    return zipped(parts)


def xlsx_with(rows, *changes):
    return altered("libreoffice.xlsx", (FIRST_TAB, "</sheetData>", rows), *changes)


def ods_with(*rows):
    return altered("libreoffice.ods", ("content.xml", "<table:table-row ", "".join(rows)))


def ods_row(*cells, down=1, across=1, typed='office:value-type="string"'):
    cell = f'<table:table-cell table:number-columns-repeated="{across}"'
    xml = "".join(f"{cell} {typed}><text:p>{text}</text:p></table:table-cell>" for text in cells)
    return f'<table:table-row table:number-rows-repeated="{down}">{xml or cell + "/>"}</table:table-row>'


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice.ods"])
def test_a_workbook_with_formulas_merged_cells_and_both_games(name):
    sheet = read_bytes((SAMPLES / name).read_bytes(), "misnamed.csv")
    assert ["|".join(filter(None, row_of(entry).values())) for entry in sheet.entries] == [
        "007|Éclair Wasp|Soldier|4|2|2500|Hive Union|When played: draw 1 card\nRemind: two lines",
        "8|Drone|Soldier|1|3|3000|Hive Union",
        "Gormand|Gormand|Kaiju|1|20|1|1|2",
        "Sidestep|Sidestep|Reflex|1|1 Oil + 1|25%",
        "Duck|Duck|Reflex|1|2|1 in 3",
    ]
    assert sheet.entries[1].remark("effect", "Odd").message == "Tab “Soldiers”: Odd"
    causes = [(2, "copies", "formula has failed"), (3, "chance", "made a date"), (4, "fury", "whole number")]
    for problem, (row, column, cause) in zip(sheet.problems, causes, strict=True):
        assert (problem.row, problem.column) == (row, column)
        assert problem.message.startswith("Tab “Faulty”")
        assert cause in problem.message
    assert [note.message.split("”")[0][5:] for note in sheet.notes] == ["Read me", "Soldiers", "Old soldiers"]


def test_a_formula_that_was_never_worked_out_is_not_a_blank():
    problems = read_sheet(SAMPLES / "never-calculated.xlsx").problems
    assert (5, "copies") in [(each.row, each.column) for each in problems if "never worked" in each.message]


def test_an_ods_may_repeat_rows_leave_out_types_and_pad_itself_to_the_edge():
    header = ods_row("Name", "Kind", "Effect", typed="")
    soul = ods_row("Soul", "Vessel", "Remind: a<text:line-break/>Remind:<text:s/>b", down=3)
    entry = read_bytes(ods_with(header, soul, ods_row(down=9, across=16_384))).entries[0]
    assert (entry.card.name, entry.card.effect, entry.copies) == ("Soul", "Remind: a\nRemind: b", 3)


@pytest.mark.parametrize(
    "headings", ["Name Qty", "Name Effect", "Name Territory Wins", "Territory Type Count", "Date Winner"]
)
def test_a_tab_of_decks_keywords_or_results_is_skipped(headings):
    sheet = read_bytes(ods_with(ods_row(*headings.split()), ods_row("Drone", "4", "4")))
    assert (len(sheet.entries), len(sheet.problems)) == (5, 3)
    assert sheet.notes[0].message.startswith("Tab “Read me”")


def vessels(count):
    return ("name,kind\n" + "".join(f"V{number},Vessel\n" for number in range(count))).encode()


TOO_MUCH = {
    "bytes": (lambda: b"1,2\n" * 2_000_000, "3 MB"),
    "bytes once unzipped": (lambda: xlsx_with(" " * LARGEST_FILE), "10 MB"),
    "cards": (lambda: vessels(MOST_CARDS + 1), "6,000"),
    "rows": (lambda: b"name,kind" + b"\n" * 50_000 + b"A,Vessel", "B50001"),
    "columns": (lambda: b"name,kind" + b"," * 1100 + b"far", "1,024 columns"),
    "cells": (lambda: (b"," * 1000 + b"1\n") * 501, "500,000 cells"),
    "filled cells": (lambda: (b"12," * 1000 + b"\n") * 201, "200,000 filled"),
    "failed formulas": (
        lambda: xlsx_with(("<row>" + "<c><f>A1</f></c>" * 100 + "</row>") * 401),
        "200,000 filled",
    ),
    "headers": (lambda: b"name,kind,cost,fury\n" * 3000, "headings"),
    "a far cell": (lambda: xlsx_with('<row><c r="XFD1048576"><v>1</v></c></row>'), "XFD1048576"),
    "a vast grid": (lambda: xlsx_with('<row><c r="ALL49999"><v>1</v></c></row>'), "500,000 cells"),
    "one text in many cells": (
        lambda: xlsx_with(
            "<row>" + '<c t="s"><v>0</v></c>' * 1000 + "</row>",
            ("xl/sharedStrings.xml", "</t>", "x" * 100_000),
        ),
        "3 MB",
    ),
    "one text merged over many cells": (
        lambda: xlsx_with(
            f'<row r="99"><c t="inlineStr"><is><t>{"x" * 100_000}</t></is></c></row>'
            + "<row><c/><c><v>1</v></c></row>" * 200,
            (FIRST_TAB, "</worksheet>", '<mergeCells><mergeCell ref="A99:A299"/></mergeCells>'),
        ),
        "3 MB",
    ),
    "a vast row": (lambda: ods_with(ods_row(*["x"] * 30_000)), "500,000 cells"),
    "a far cell in no row": (lambda: xlsx_with('<c r="ALL49999"><v>1</v></c>'), "500,000 cells"),
    "a far row after a near cell": (
        lambda: xlsx_with('<row r="49999"><c r="ALL1"/><c><v>1</v></c></row>'),
        "500,000 cells",
    ),
    "repeated cells": (lambda: ods_with(ods_row("x", down=40_000, across=1000)), "200,000 filled"),
    "repeated text": (lambda: ods_with(ods_row("x" * 99, down=40, across=1000)), "3 MB"),
    "repeated rows": (lambda: ods_with(ods_row(down=10**6), ods_row("x")), "50,000 rows"),
    "repeated nothing": (lambda: ods_with(ods_row(across=10**12)), "500,000 cells"),
    "repeated spaces": (lambda: ods_with(ods_row('<text:s text:c="16000000"/>')), "3 MB"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused_with_the_limit(what):
    make, limit = TOO_MUCH[what]
    with pytest.raises(Unreadable, match=limit):
        read_bytes(make())


def replaced(name, part, old, new):
    parts = parts_of(name)
    return zipped({**parts, part: parts[part].replace(old, new)})


AMBIGUOUS = {
    "two values": lambda: xlsx_with('<row><c t="s"><v>1</v><v>0</v></c></row>'),
    "a negative text": lambda: xlsx_with('<row><c t="s"><v>-1</v></c></row>'),
    "a text in a text": lambda: xlsx_with("", ("xl/sharedStrings.xml", "</si>", "<si/>")),
    "a long namespace": lambda: xlsx_with(f'<row xmlns:far="{"x" * 1000}"/>'),
    "a second workbook": lambda: xlsx_with(
        "",
        ("_rels/.rels", "<Relationship ", '<Relationship Type="a/officeDocument" Target="b/workbook.xml"/>'),
    ),
    "a borrowed prefix": lambda: replaced("libreoffice.ods", "content.xml", b"xmlns:text:1", b"other:1"),
    "two tabs of one name": lambda: replaced("libreoffice.ods", "content.xml", b'"Read me"', b'"Soldiers"'),
}


@pytest.mark.parametrize("what", AMBIGUOUS)
def test_xml_that_could_hide_its_size_from_the_survey_is_refused(what):
    with pytest.raises(Unreadable, match="damaged"):
        read_bytes(AMBIGUOUS[what]())


def test_an_ods_is_surveyed_even_with_parts_of_an_xlsx_in_it():
    with zipfile.ZipFile(io.BytesIO(ods_with(ods_row("x" * 99, down=40, across=1000)))) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    with pytest.raises(Unreadable, match="3 MB"):
        read_bytes(zipped({**parts, "workbook.xml": "<a/>", "_rels/workbook.xml.rels": "<a/>"}))


def test_a_workbooks_pictures_are_not_unzipped():
    data = zipped({**parts_of("libreoffice.xlsx"), "xl/media/image1.bmp": bytes(LARGEST_FILE)})
    assert len(read_bytes(data).entries) == 5


def test_the_most_cards_allowed_are_read():
    assert len(read_bytes(vessels(MOST_CARDS)).entries) == MOST_CARDS


def mangled(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, source = chance.randrange(len(data)), chance.randrange(len(data))
        pieces = [b"", bytes([chance.choice(b"\"',;\t\r\n\0=-.09e\xc9\xff")]), data[source : source + 12]]
        data[at : at + chance.randint(0, 3)] = chance.choice(pieces)
    return bytes(data)


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("*.*s[vx]")) + sorted(SAMPLES.glob("*.ods")), ids=lambda path: path.name
)
def test_a_damaged_file_is_refused_or_gives_cards_that_export(path):
    chance, data = random.Random(path.name), path.read_bytes()
    parts = parts_of(path.name) if zipfile.is_zipfile(path) else {}
    inner = [name for name in parts if "sheet" in name or "Strings" in name or name == "content.xml"]
    outcomes = set()
    for _ in range(60 if parts else 300):
        if parts and chance.random() < 0.7:
            name = chance.choice(inner)
            damaged = zipped({**parts, name: mangled(parts[name], chance)})
        else:
            damaged = mangled(data, chance)
        try:
            entries = read_bytes(damaged).entries
        except Unreadable:
            continue
        outcomes.add(len(entries))
        assert [entry[:3] for entry in read_bytes(export_csv(entries)).entries] == [e[:3] for e in entries]
    assert outcomes
