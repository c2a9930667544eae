"""Deck lists, as other tools export them and people type them."""

import pytest

from companion.games import GAMES, Catalog
from companion.games.engine.cards import Card
from companion.library.decks.deck_lists import read_list

NAMES = {
    "rat": "Dune Rat",
    "cub": "Moss Cub",
    "drake": "Éclair Drake",
    "hunter": "Łowca Żółwi",
    "agent": "Agent 47",
    "cog": "Kim’s Cog (Mk 2)",
    "rose": "Rose",
    "rosé": "Rosé",
    "heart": "🩷",
    "rat2": "Dune Rat",
}


def read(text, **more):
    cards = [Card(id=key, name=name, kind="soldier") for key, name in {**NAMES, **more}.items()]
    return read_list(text, Catalog(GAMES["barrenia"].vocabulary, cards))


@pytest.mark.parametrize(
    "text",
    [
        *(
            "4 Dune Rat",
            "4x dune  rat",
            "4 × rat",
            "x4 Dune Rat",
            "4xDune Rat",
            "4 - Dune Rat",
            "4,Dune Rat,,",
        ),
        *("Dune Rat x4", "Dune Rat (4)", "Dune Rat\t4", "Dune Rat: 4", "Dune Rat - 4", "Dune Rat×4"),
        *('"4","Dune Rat"', '"Dune Rat";"4"', "4 “Dune Rat”", "• 4 Dune Rat", "- [ ] 4 **Dune Rat**"),
        *("4 Dune Rat # the best", "Dune Rat x4 // try 3", "\ufeff4\xa0Dune Rat\u200b", "1. 4 Dune Rat"),
        "Deck\nSoldiers (4)\n4 Dune Rat\n",
        "// Main\r\nSoldiers:\r\n- 3 Dune Rat\r\n\r\n# 2 Moss Cub\r\n----\r\nDune Rat",
        "| Qty | Card |\n|---|:--|\n| 4 | Dune Rat |",
        "\uff14\u3000Dune Rat",
        "Count,Name,Edition\n4,Dune Rat,M21",
        "Card\tType\tQty\nDune Rat\tSoldier\t4\nMoss Cub\tSoldier\t0",
    ],
)
def test_a_list_is_read_however_it_is_typed(text):
    assert read(text) == ({"rat": 4}, [], [])


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("4 Dune Rat\n\nSideboard:\n2 Dune Rat", "“2 Dune Rat” (line 4)"),
        ("4 Dune Rat\n// Sideboard (3)\nSoldiers (2)\n2 Dune Rat\n1 Unknown", "sideboard"),
        ("4 Dune Rat\nSideboard ideas:\n2 Moss Cub", "“2 Moss Cub”"),
        ("4 Dune Rat\n// Sideboard against Hive\n2 Moss Cub", "“2 Moss Cub”"),
        ("4 Dune Rat\nNot in deck:\n2 Moss Cub", "“2 Moss Cub”"),
        ("Name,Qty,Sideboard\nDune Rat,4,1\nMoss Cub,,2", "2 Moss Cub” (line 3)"),
        ("Pokémon: 4\n4 Dune Rat SVI 123", "“SVI 123”"),
        ("4 Dune Rat BT1-010", "“BT1-010”"),
        ("4 Dune Rat - cheap and quick", "“- cheap and quick”"),
        ("Maybeboard\n2 Moss Cub\nMain deck\n4 Dune Rat", "sideboard"),
        ("SB: 2 Dune Rat\n4 Dune Rat", "sideboard"),
        ("Soldiers: 4 Dune Rat\nSideboard: 2 Dune Rat\n1 Moss Cub", "(line 3)"),
        ("4x Dune Rat\n2x Moss Cub (m21) 7 [Sideboard]", "sideboard"),
        ("Qty,Name,Board\n4,Dune Rat,main\n2,Dune Rat,side", "sideboard"),
        ("[metadata]\nName=Rats\n[Main]\n4 Dune Rat|M21|1", "“|M21|1”"),
        ("4 Dune Rat (M21) 159 *F*", "“(M21) 159”"),
        ("4 [M21:159] Dune Rat", "“[M21:159]”"),
        ("Dune Rat [M21] x4", "“[M21]”"),
        ("Friday's try\n\n4 Dune Rat", "heading"),
        ("Creatures (4)\n4 Dune Rat", "heading"),
        ("Creatures (4)\nDune Rat (3)\nDune Rat (1)", "heading"),
        ("== Cheap ones ==\n4 Dune Rat\nTotal: 4", "“Total: 4”"),
        ("3 Dune Rat\n\n1 Dune Rat", "makes 4"),
        ("4 dune-rat.", "is “Dune Rat”"),
    ],
)
def test_what_is_left_out_or_assumed_is_noted(text, noted):
    copies, problems, notes = read(text, rat2="Other")
    assert (copies, problems) == ({"rat": 4}, [])
    assert noted in " ".join(notes)


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("4 Eclair Drake\n2 lowca zolwi", {"drake": 4, "hunter": 2}),
        ("Rose\n2 Rosé", {"rose": 1, "rosé": 2}),
        ("Agent 47\nAgent 47 x2\n3 Agent 47 (M21) 5", {"agent": 6}),
        ("2 Kim's Cog (Mk 2) [M21]", {"cog": 2}),
        ("🩷\n2 🩷", {"heart": 3}),
        ("2 Dune Rat (rat2)", {"rat2": 2}),
        ("1. Dune Rat\n2. Moss Cub", {"rat": 1, "cub": 1}),
    ],
)
def test_a_name_is_found_as_it_is_before_anything_is_taken_off_it(text, copies):
    assert read(text)[:2] == (copies, [])


def test_the_start_of_a_name_is_not_taken_for_part_of_the_count():
    cards = {"ray": "Ray", "x-ray": "X-Ray", "wing": "X Wing", "less": "-1 Hex"}
    assert read("2 X-Ray\n3 x Ray\n4x X Wing\n1 X Wing\n2 -1 Hex", **cards)[:2] == (
        {"x-ray": 2, "ray": 3, "wing": 5, "less": 2},
        [],
    )


def test_a_heading_is_a_card_if_one_has_that_name():
    assert read("Deck\nSoldiers (6)\nSideboard\nRose", a="Deck", b="Soldiers", c="Sideboard") == (
        {"a": 1, "b": 6, "c": 1, "rose": 1},
        [],
        [],
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("4 Dune Rta", "Line 1: there is no card “Dune Rta”; did you mean “Dune Rat”?"),
        ("Dune Rta (4)\n4 Moss Cub", "did you mean “Dune Rat”?"),
        ("4 Ogre\n4 Moss Cub", "no card “Ogre”"),
        ("4 Moss Cub\nOgre", "Line 2: there is no card “Ogre”"),
        ("Ogre\nMoss Cub", "no card “Ogre”"),
        ("5000 Moss Cub", "up to 999"),
        ("Count,Name\n#REF!,Moss Cub", "Line 2: copies is “#REF!”, but its formula has failed"),
        ("\x1b[1mRose\x1b[0m\n4 Moss Cub", "Line 1: there is no card"),
        ("1,000 Moss Cub", "no card"),
        ("2.5 Moss Cub", "no card"),
        ("4. Moss Cub", "no card"),
        ("4 Moss Cub x2", "no card"),
        ("Moss Cub (M21) 159", "put the count first"),
        ("Moss Cub SVI 4", "put the count first"),
        ("Moss Cub #4", "put the count first"),
        ("Moss Cub | 4 | Soldier", "put the count first"),
        ("Ogre x4\nMoss Cub x4", "no card “Ogre”"),
        ("Rose: 1\nOgre: 2\nMoss Cub: 2", "no card “Ogre”"),
        ("2 Ròse", "could be “Rose” or “Rosé”"),
        ("\x1b[2J\ud800", "no card “·[2J·”"),
        ("Rose\n" * 1001, "1,000 lines"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_line_that_is_wrong_or_unclear_is_named(text, problem):
    (found,) = read(text).problems
    assert problem in found
