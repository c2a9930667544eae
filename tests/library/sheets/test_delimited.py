"""CSV, TSV and pasted text, as people save and type them."""

import csv
import io
import unicodedata

import pytest

from companion.library.sheets import export_csv, read_bytes, row_of
from tests.support.service import SCENARIOS

SOLDIER = {"name": "Cog", "kind": "Soldier", "cost": "1", "fury": "1000"}
REAR = {"name": "Jet", "kind": "Rear", "cost": "1", "timing": "Fast", "duration": "Lasting"}
REFLEX = {"name": "Duck", "kind": "Reflex"}


def saved(rows, end="\n", **vocabulary):
    text = io.StringIO()
    csv.writer(text, lineterminator=end, **vocabulary).writerows(rows)
    return text.getvalue()


def read(text, name=""):
    return read_bytes(text.encode(), name)


def one_card(card, column, cell):
    row = {**card, column: cell}
    return read(saved([row, row.values()]))


def cards(sheet):
    assert sheet.problems == []
    return [(entry.card, entry.copies) for entry in sheet.entries]


def copies(sheet):
    return {card.name: number for card, number in cards(sheet)}


def places(found):
    return [(problem.row, problem.column) for problem in found]


WAYS = {
    "semicolons": lambda rows: saved(rows, "\r\n", delimiter=";"),
    "tabs and old Mac line ends": lambda rows: saved(rows, delimiter="\t").replace("\n", "\r"),
    "bars": lambda rows: saved(rows, delimiter="|"),
    "Excel's hint": lambda rows: "sep=;\r\n" + saved(rows, delimiter=";"),
    "spaces round quotes": lambda rows: saved(rows, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "a title with commas": lambda rows: "Set 1, draft 2, by Kim\n\n" + saved(rows, delimiter=";"),
    "group titles": lambda rows: saved([["Card", "", "", "Cost"], *rows]),
    "capital headings": lambda rows: saved([[f"{name.upper()}:" for name in rows[0]], *rows[1:]]),
    "columns reversed": lambda rows: saved([row[::-1] for row in rows]),
    "many empty columns": lambda rows: saved([["", *row, *[""] * 2000] for row in rows]),
    "the header again": lambda rows: saved([*rows[:3], [], rows[0], *rows[3:]]),
    "the header sorted in": lambda rows: saved([*rows[1:3], rows[0], *rows[3:]]),
    "dashes for nothing": lambda rows: saved([[cell or "–" for cell in row] for row in rows]),
    "a total and a remark": lambda rows: saved([*rows, ["Total", "", "", "31"], ["Saved on Monday"]]),
    "a code fence": lambda rows: f"```csv\n{saved(rows)}```",
    "invisible letters": lambda rows: saved(rows).replace(" ", "\xa0\u200b"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["barrenia", "barrenia-effects", "kaiju"])
def test_a_sheet_saved_another_way_gives_the_same_cards(name, way):
    clean = (SCENARIOS / f"{name}.csv").read_text()
    rows = list(csv.reader(io.StringIO(clean)))
    assert len(cards(read(clean))) == len(rows) - 1
    assert cards(read(WAYS[way](rows))) == cards(read(clean))


@pytest.mark.parametrize("name", ["Éclair", "Café Crème", "Señor Über", "Große Bär"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_an_accented_name_is_one_name_in_every_encoding(name, encoding):
    assert copies(read_bytes(f"name,kind\n{name},Vessel\n".encode(encoding))) == {name: 1}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łowca Żółwi", "cp1250"),
        ("Охотник на черепах", "cp1251"),
        ("Café Crème", "mac-roman"),
        ("怪獣ゴジラ", "cp932"),
    ],
)
def test_an_older_encoding_is_found_and_named(name, encoding):
    sheet = read_bytes(f"name,kind\n{name},Vessel\n".encode(encoding))
    assert (copies(sheet), sheet.encoding, places(sheet.notes)) == ({name: 1}, encoding, [(1, "")])


def test_an_accent_is_one_however_it_is_composed_or_far_down():
    row = "Éclair,Vessel\n"
    sheet = read("name,kind" + f"\n{',' * 300}" * 1000 + f"\n{unicodedata.normalize('NFD', row)}{row}")
    assert (copies(sheet), sheet.encoding) == ({"Éclair": 2}, "")


@pytest.mark.parametrize(
    ("card", "column", "spellings", "meaning"),
    [
        (
            SOLDIER,
            "fury",
            "2,500|2.500|2 500|2\u202f500|2'500|2500.0|2.500,00|2.5E+03|2.5k|2500 Fury",
            "2500",
        ),
        (SOLDIER, "cost", "2.0|2,00|+2|02|2 energy|\uff12", "2"),
        (SOLDIER, "copies", "4x|x4|×4|4 copies", "4"),
        (SOLDIER, "copies", "|-", "1"),
        (SOLDIER, "kind", "SOLDIERS|Soldier card|soldier.", "Soldier"),
        (SOLDIER, "territory", "dunes|Mad|ORANGE|The Mad Dunes|Mad Dunes (orange)", "Mad Dunes"),
        (SOLDIER, "id", '007|="007"', "007"),
        (SOLDIER, "effect", "Remind: a\\nRemind: b|Remind: a \r\n\r\nRemind: b", "Remind: a\nRemind: b"),
        (REAR, "duration", "linger2|Linger (2)|Linger: 2 turns", "Linger 2"),
        (REFLEX, "use", "2 oil+1|2x Oil, 1 any|Oil + Oil + 1|2 Oil energy and 1.0", "2 Oil + 1"),
        (REFLEX, "chance", "25%|25,0 %|0.25|0,25|.25|1/4|1 in 4|¼", "25%"),
        (REFLEX, "chance", "50/50|50-50|50:50|50% / 50%|Fifty-fifty|evens|1/2|50 percent", "50%"),
        (REFLEX, "chance", "1/3|0.333333333333333", "1 in 3"),
    ],
)
def test_a_value_may_be_spelt_in_many_ways(card, column, spellings, meaning):
    for cell in spellings.split("|"):
        sheet = one_card(card, column, cell)
        assert [row_of(entry)[column] for entry in sheet.entries] == [meaning], cell


@pytest.mark.parametrize(
    ("card", "column", "spellings", "cause"),
    [
        (SOLDIER, "fury", "|-|2.5|25,00,0|1,0005|-500|1000/2000|inf|1e99|=A1*2", "whole number"),
        (SOLDIER, "cost", "2.000|2,000", "2 or 2000"),
        (SOLDIER, "copies", "174430|none|lots", "0 to 999"),
        (SOLDIER, "name", "Ã‰clair|\ufffdclair", "garbled"),
        (SOLDIER, "name", "|?|-", "know the card by"),
        (SOLDIER, "id", "1.74431E+11", "rounded"),
        (SOLDIER, "effect", "#REF!|Err:502", "formula has failed"),
        (SOLDIER, "effect", "x" * 2001, "2,000 characters"),
        (SOLDIER, "species", "Ro\0bot", "control character"),
        (SOLDIER, "territory", "Hive/Dunes|Purple", "one of"),
        (REAR, "duration", "Linger|Linger 1.5|Linger -", "number of turns"),
        (REFLEX, "use", "1,5|2.000|-1", "a cost such as"),
        (REFLEX, "chance", "50|46025|2 in 1", "odds"),
        (REFLEX, "chance", "30/70|60/40|1/1", "one side against the other"),
        (REFLEX, "chance", "03-Jan|1/3/2026", "made a date"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_value_that_is_wrong_or_unclear_gives_its_cause_and_no_card(card, column, spellings, cause):
    for cell in spellings.split("|"):
        sheet = one_card(card, column, cell)
        assert (sheet.entries, places(sheet.problems)) == ([], [(2, column)]), cell
        assert cause in sheet.problems[0].message


@pytest.mark.parametrize("heading", ["Qty", "# in deck", "How many?", "Print_Qty", "Card Count", "Quantiy"])
def test_copies_go_by_many_names(heading):
    assert copies(one_card(SOLDIER, heading, "3")) == {"Cog": 3}


@pytest.mark.parametrize("heading", ["id", "#", "No.", "Card Number"])
def test_an_id_is_never_a_quantity(heading):
    [(card, number)] = cards(one_card(SOLDIER, heading, "174430"))
    assert (card.id, number) == ("174430", 1)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("name,kind,Number\nA,Vessel,4\nB,Vessel,4", "Number"),
        ("name,kind,Qty,Count\nA,Vessel,1,2", "copies"),
    ],
)
def test_an_unclear_header_is_asked_about(text, column):
    sheet = read(text)
    assert (sheet.entries, places(sheet.problems)) == ([], [(1, column)])


def test_each_game_reads_a_heading_in_its_own_way():
    sheet = read("Name,Type,Cost,Power\nCog,Soldier,1,1000\nMoth,Ally,2,7\n")
    (cog, _), (moth, _) = cards(sheet)
    assert (cog.cost, cog.fury, moth.use.total, moth.damage) == (1, 1000, 2, 7)


def test_the_other_games_columns_are_ignored_with_a_note():
    sheet = read("name,kind,cost,fury,health,life\nCog,Soldier,1,1000,3,3\n")
    assert (copies(sheet), places(sheet.notes)) == ({"Cog": 1}, [(1, "health"), (1, "life")])


def test_numbered_effect_columns_are_its_lines():
    [(card, _)] = cards(read("name,kind,Effect 1,Effect 2\nSoul,Vessel,Remind: a,Remind: b"))
    assert card.effect == "Remind: a\nRemind: b"


def test_a_heading_or_the_files_name_gives_the_kind():
    stacked = read("SOLDIERS\nName,Cost,Fury\nCog,1,1000\n\nVessels\nEffect,Name\nRemind: a,Soul\n")
    assert [(card.name, card.kind) for card, _ in cards(stacked)] == [("Cog", "soldier"), ("Soul", "vessel")]
    assert copies(read("Name,Cost,Fury\nCog,1,1000", "Set 1 - Soldiers.csv")) == {"Cog": 1}


def test_repeated_rows_are_copies_only_while_they_agree():
    sheet = read("name,kind,cost,fury,qty\nCog,Soldier,1,1000,2\nCog,Soldier,1,1000,1\nCog,Soldier,1,2000,\n")
    assert [entry.copies for entry in sheet.entries] == [3]
    assert (places(sheet.notes), places(sheet.problems)) == ([(3, "copies")], [(4, "name")])
    assert "row 2, with another fury" in sheet.problems[0].message


def test_a_faulty_row_is_not_said_to_differ_from_its_repeat():
    sheet = read("name,kind,cost,fury\nCog,Soldier,,1000\nCog,Soldier,1,1000\n")
    assert (sheet.entries, places(sheet.problems)) == ([], [(2, "cost"), (3, "")])
    assert "repeats row 2" in sheet.problems[1].message


def test_a_stray_quote_spoils_only_its_own_row():
    sheet = read('name,kind,effect\nA,Vessel,"Remind: open\n"Big" Jim,Vessel,\nC,Vessel,"Remind: a, b"\n')
    assert [entry.card.name for entry in sheet.entries] == ['"Big" Jim', "C"]
    assert places(sheet.problems) == [(2, "effect")]


def test_whatever_is_left_out_is_noted():
    sheet = read("name,kind,cost,,Stack\nSoul,Vessel,3,oops,4\n,Soldier,,,2\nTotal,,3,,\n")
    assert copies(sheet) == {"Soul": 1}
    assert sorted(places(sheet.notes)) == [(1, ""), (1, "Stack"), (2, "cost"), (3, ""), (4, "")]


def test_a_row_with_another_separator_is_no_remark():
    assert {problem.row for problem in read("id,name,kind\n1,A,Vessel\n2;B;Vessel\n").problems} == {3}


@pytest.mark.parametrize(
    "heading",
    ["Action", "Fraction", "Fiction", "Change", "Mount", "County", "Stealth", "Agility", "Religion"],
)
def test_a_heading_that_is_a_word_of_its_own_is_no_misspelling(heading):
    for card in (SOLDIER, REFLEX):
        sheet = one_card(card, heading, "3")
        assert cards(sheet) == cards(read(saved([card, card.values()])))
        assert "ignored" in sheet.notes[0].message


@pytest.mark.parametrize("heading", ["Teritory", "Factoin", "Factions"])
def test_a_misspelt_heading_is_taken_with_a_note(heading):
    sheet = one_card(SOLDIER, heading, "Hive")
    assert (sheet.entries[0].card.territory, places(sheet.notes)) == ("Hive Union", [(1, heading)])


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("name,kind,cost,fury,copies\nOgre,Soldier,1,2,500", "fury"),
        ("name,kind,cost,fury,copies,effect\nOgre,Soldier,1,12,000", "fury"),
        ("name,kind,fury,cost\nOgre,Soldier,2,500", "fury"),
        ("name,kind,use,damage,copies\nMoth,Ally,1,1,000", "damage"),
        ("name,kind,chance,copies\nDuck,Reflex,0,25", "chance"),
    ],
)
def test_a_number_that_its_comma_may_have_cut_in_two_is_asked_about(text, column):
    sheet = read(text)
    assert (sheet.entries, places(sheet.problems)) == ([], [(2, column)])
    assert "cut in two" in sheet.problems[0].message


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("name,kind,cost,fury,copies\nOgre,Soldier,1,500,2", []),
        ("name,kind,cost,fury,id\nOgre,Soldier,1,500,101", []),
        ("name, kind, effect, notes\nSoul, Vessel, Remind: a, to do", [(1, "notes")]),
        ('name,kind,cost,fury,copies\nOgre,Soldier,1,2,"500"', [(2, "copies")]),
        ("name;kind;cost;fury;copies\nOgre;Soldier;2500;4", [(2, "cost")]),
        ("name,kind,cost,fury,rarity\nOgre,Soldier,1,2,500", [(2, "fury")]),
        ("name,kind,effect,flavour\nSoul,Vessel,Remind: a, then b", [(2, "effect")]),
        ('name,kind,effect\nA,Vessel,"Remind: a\nB,Vessel,Remind: 5"\n', [(2, "effect")]),
        ('name,kind,effect\nA,Vessel,"Remind: a\nRemind: b, c, d"\n', []),
    ],
)
def test_cells_that_may_have_slipped_get_a_note(text, notes):
    sheet = read(text)
    assert (len(cards(sheet)), places(sheet.notes)) == (1, notes)


def test_a_cards_looks_are_read_and_exported():
    sheet = read(
        "Name,Type,Image,Flavor text,Rarity,Illustrator\n"
        'Soul,Vessel,art\\new soul.png,"- So, it begins.\n— Kim",Rare,Zoë\n'
    )
    [(card, _)] = cards(sheet)
    looks = (card.art, card.flavour, card.rarity, card.artist)
    assert looks == ("art\\new soul.png", "- So, it begins.\n— Kim", "Rare", "Zoë")
    assert cards(read_bytes(export_csv(sheet.entries))) == cards(sheet)


def test_nothing_in_a_cards_looks_stops_an_import():
    sheet = read("name,kind,art,image,rarity\nA,Vessel,#REF!,,Rare\nA,Vessel,a.png,,Common\n,Vessel,,,Rare\n")
    [(card, number)] = cards(sheet)
    assert (card.art, card.rarity, number) == ("a.png", "Rare", 2)
    assert sorted(places(sheet.notes)) == [(2, "art"), (3, "rarity"), (4, "")]
