"""Costs and figures such as X: they import, are kept as written, and the table is asked for them."""

import pytest

from companion.games import GAMES
from companion.library.sheets import export_csv, read_bytes, row_of
from companion.storage.codecs import read_card, write_card
from tests.games.table import barrenia, kaiju, row, soldier, spell
from tests.library.card_picture import printed, words

SOLDIER = {"kind": "Soldier", "cost": "1", "fury": "1000"}
ATTACK = {"kind": "Attack", "learn": "1", "use": "1", "damage": "3"}
LONG = "Discard a card and rest one of your Soldiers"
WRITTEN = [
    *((SOLDIER, "cost", cell) for cell in ("X", "X+1", "2X", "3+", "*", "?", "1-3", "discard a card", LONG)),
    *((SOLDIER, "fury", cell) for cell in ("X", "*", "?000", "3000+", "X + 1,000")),
    *((ATTACK, "use", cell) for cell in ("X", "X Oil", "1 Oil + X", "2X", "dump a card", LONG)),
    (ATTACK, "learn", "X"),
    *((ATTACK, "damage", cell) for cell in ("X", "3+", "2x", "d6", "2d6+1")),
    ({"kind": "Reflex"}, "use", "X"),
]


def one_card(card, column, cell):
    cells = {"name": "Odd", **card, column: cell}
    return read_bytes("\n".join(map("\t".join, (cells, cells.values()))).encode())


@pytest.mark.parametrize(("card", "column", "cell"), WRITTEN, ids=lambda each: str(each)[:18])
def test_it_is_exported_stored_and_printed_as_written(card, column, cell):
    sheet = one_card(card, column, cell)
    assert (sheet.problems, sheet.mistakes, [note.column for note in sheet.notes]) == ([], [], [column])
    [entry] = sheet.entries
    game = GAMES[entry.game]
    assert row_of(entry)[column] == cell
    assert read_bytes(export_csv([entry])).entries[0].card == entry.card
    assert read_card(game, write_card(game, entry.card)) == entry.card
    pdf, warnings = printed([(entry.game, entry.card, 1)])
    assert "".join(cell.split()) in "".join(words(pdf).split())
    assert warnings == []


@pytest.mark.parametrize(("card", "column", "cell"), [(SOLDIER, "cost", "thre"), (ATTACK, "use", "2 Gas")])
def test_a_cost_that_may_be_a_slip_loads_and_is_worth_mending(card, column, cell):
    sheet = one_card(card, column, cell)
    assert (len(sheet.entries), sheet.problems) == (1, [])
    assert [(each.row, each.column) for each in sheet.mistakes] == [(2, column)]


def test_the_table_says_what_x_is_and_the_fixed_part_is_added():
    match = barrenia(Surge=spell(cost="X+1")).do("p1 play Surge")
    assert match.state.question.text == "Surge costs X+1. How much is paid besides the 1?"
    assert match.refusal("p1 choose 4").reason.endswith("from 0 to 3")
    assert match.do("p1 choose 2")["p1.energy"] == "1"


def test_paying_such_a_card_asks_what_it_gives():
    match = barrenia(Surge=spell(cost="X")).do("end; next; next; p2 energize Surge")
    before = match.state.p2.energy
    assert match.do("p2 choose 5").state.p2.energy == before + 5


def test_a_fury_of_x_is_asked_for_only_in_a_battle():
    match = barrenia(Blob=soldier(fury="X")).do("p2 place Rex; p1 play Blob; next; p1 attack Blob")
    assert match.state.question is None
    assert match.do("p2 counter Rex").state.question.text.startswith("Blob's Fury is X.")
    assert match.do("p1 choose 6000").seen("p1.soldiers= p2.soldiers=") == "p1.soldiers=Blob p2.soldiers="


def test_each_of_two_such_soldiers_is_asked_of_its_owner():
    match = barrenia(Blob=soldier(fury="X")).do("p2 place Blob; p1 play Blob; next; p1 attack Blob")
    match.do("p2 counter Blob; p1 choose 2000; p2 choose 3000")
    assert match.seen("p1.soldiers= p2.soldiers=") == "p1.soldiers= p2.soldiers=Blob"


def test_a_fury_that_its_effect_works_out_is_not_asked_for():
    swarm = soldier("Always: this gets +3000 fury for each own soldier", fury="*")
    match = barrenia(Swarm=swarm).do("p2 place Rex; p1 play Cog; p1 play Swarm; next; p1 attack Swarm")
    assert (match.do("p2 counter Rex").state.question, match["p2.soldiers"]) == (None, "")


def test_an_attack_asks_for_its_cost_and_then_its_damage():
    match = kaiju(Beam=row("attack", use="X", damage="X"))
    match.do("p1 play Oil; p1 learn Beam; next; p1 use Beam; p1 choose 1")
    assert match.state.question.text.startswith("Beam's damage is X.")
    assert match.do("p1 choose 7; next").seen("p1.energy= p2.belly=") == "p1.energy=0 p2.belly=13"
