"""`companion simulate`, as a designer or a script calls it."""

import csv
import json
import os
import re
import signal
import subprocess
import sys

import pytest

from companion.cli import main
from companion.simulation import dealer
from tests.simulation.dealing import BARRENIA, even_deck
from tests.support.service import eventually

BROKEN = "Rear,1,,Standard,Temporary,4,Deal 5 damage to your opponent."
KAIJU = ("Voltadon", "Moonveil")


@pytest.fixture
def call(tmp_path, capsys):
    def called(*words, status=0):
        assert main([*map(str, words), "--data", str(tmp_path / "data")]) == status
        return capsys.readouterr()

    return called


@pytest.fixture
def simulate(call):
    return lambda *words: json.loads(call("simulate", "--jobs", 1, "--json", *words).out)


@pytest.mark.long
def test_a_planted_card_is_found_first_and_its_repair_is_seen(tmp_path, simulate):
    decks = even_deck(tmp_path, "Red", "R", BROKEN), even_deck(tmp_path, "Blue", "B")
    (tmp_path / "mended").mkdir()
    found = simulate(*decks, "--matches", 200, "--versus", even_deck(tmp_path / "mended", "Red", "R"))
    first = found["cards"][0]
    assert (first["id"], first["deck"]) == ("RX", "Red")
    assert first["impact"]["low"] > 0.1
    assert [card["id"] for card in found["cards"] if card["outlier"]] == ["RX"]
    assert found["decks"][0]["wins"]["low"] > 0.7

    red, blue = found["versus"]["decks"]
    assert red["change"]["high"] < -0.15
    assert blue["change"]["value"] == pytest.approx(-red["change"]["value"])
    assert red["change"]["value"] == pytest.approx(red["wins"]["value"] - found["decks"][0]["wins"]["value"])
    assert red["wins"]["value"] == pytest.approx(0.5, abs=0.12)


def test_a_card_that_wins_whenever_it_comes_is_found_by_how_soon_its_deck_wins(tmp_path, simulate):
    """Against a deck that can't win, no card can have an impact."""
    red = even_deck(tmp_path, "Red", "R", "Rear,0,,Standard,Temporary,4,Deal 10 damage to your opponent.")
    (blue := tmp_path / "Blue.csv").write_text(
        BARRENIA + "B,Wall,Soldier,1,0,,,60,This Soldier can't attack."
    )
    found = simulate(blue, red, "--matches", 80)
    assert found["decks"][1]["wins"]["value"] == 1
    assert [card["id"] for card in found["cards"] if card["outlier"]] == [found["cards"][0]["id"]] == ["RX"]
    assert found["cards"][0]["turns_to_win"]["high"] < -1
    assert [card["turns_to_win"] for card in found["cards"] if card["deck"] == "Blue"] == [None]


@pytest.mark.parametrize("same", ["--versus", "--rule"])
def test_where_nothing_changed_there_is_exactly_no_change(tmp_path, simulate, same):
    red, blue = even_deck(tmp_path, "Red", "R"), even_deck(tmp_path, "Blue", "B")
    found = simulate(red, blue, "--matches", 12, same, red if same == "--versus" else "start_hand=5")
    assert [deck["change"] for deck in found["versus"]["decks"]] == [{"value": 0, "low": 0, "high": 0}] * 2
    lines = [line for chart in found["versus"]["charts"] for line in chart["lines"]]
    assert len(lines) > 4
    assert all(line["before"] == line["after"] for line in lines)


def test_the_results_have_the_promised_shape(simulate):
    found = simulate("Tarback", *KAIJU, "--matches", 4)
    assert found["matches"] == 12
    assert [deck["name"] for deck in found["decks"]] == ["Tarback", *KAIJU]
    assert {"id", "deck", "impact"} <= found["cards"][0].keys()
    ranges = [found["first_player"], *(deck["wins"] for deck in found["decks"])]
    for each in [*ranges, *(card["impact"] for card in found["cards"])]:
        assert list(each) == ["value", "low", "high"]
        assert -1 <= each["low"] <= each["value"] <= each["high"] <= 1
    charts = {chart["title"]: [line["label"] for line in chart["lines"]] for chart in found["charts"]}
    assert {"Damage erased by Tough", "Belly regained by Grit"} < set(charts["Damage"])
    assert "Claw Swipe" in charts["Damage by attack"]
    assert len(charts["Pairings"]) == 3


def test_results_depend_on_the_seed_and_not_on_the_jobs(simulate):
    one, two, reseeded = (
        simulate(*KAIJU, "--matches", 8, "--rule", "start_hand=7", *more)
        for more in ([], ["--jobs", 2], ["--seed", 2])
    )
    assert one == two
    assert one["charts"] != reseeded["charts"]


def test_a_sweep_plays_each_value_on_the_same_shuffles(simulate):
    steps = simulate(*KAIJU, "--matches", 8, "--sweep", "Voltadon.tough=0..4")["sweep"]["steps"]
    wins = [step["decks"][0]["wins"]["value"] for step in steps]
    assert [step["label"] for step in steps] == [*"01234"]
    assert wins[0] < wins[-1]
    assert steps[1]["decks"][0]["change"] == {"value": 0, "low": 0, "high": 0}  # as it is printed


@pytest.mark.parametrize("decks", [KAIJU, ("Hive Union", "Alantical Islands"), ("sheet", "Mad Dunes")])
def test_its_notation_is_replayed_with_no_refusal_and_the_same_winners(tmp_path, call, simulate, decks):
    sheet, written = even_deck(tmp_path, "Red", "R"), tmp_path / "all.match"
    given = [sheet if deck == "sheet" else deck for deck in decks]
    found = simulate(*given, "--matches", 6, "--notation", written)
    text = written.read_text(encoding="utf-8")
    assert "force" not in text
    assert ("p1.deck=40" in text) == ("sheet" in decks)
    assert text.count("first=p1") == text.count("first=p2") == 3
    replies = list(map(json.loads, call("replay", written, "--cards", sheet, "--json").out.splitlines()))
    winners = [reply["state"]["winner"] for reply in replies if reply["state"]["winner"]]
    assert len(winners) == 6
    assert winners.count("p1") / 6 == found["decks"][0]["wins"]["value"]


@pytest.mark.parametrize(
    ("sheet", "rival"),
    [
        (BARRENIA + "A,Ant,Soldier,1,1000,,,1,", "Mad Dunes"),
        (BARRENIA + "A,Ant,Soldier,1,1000,,,8,", "Mad Dunes"),
        ("id,name,kind,energy,copies\nA,Pump,Energy,Oil,1", "Voltadon"),
    ],
    ids=["one Soldier", "eight Soldiers", "one energy"],
)
def test_a_tiny_deck_is_written_with_no_force(tmp_path, call, simulate, sheet, rival):
    tiny, written = tmp_path / "tiny.csv", tmp_path / "all.match"
    tiny.write_text(sheet)
    simulate(tiny, rival, "--matches", 2, "--notation", written)
    assert "force" not in written.read_text(encoding="utf-8")
    replies = map(json.loads, call("replay", written, "--cards", tiny, "--json").out.splitlines())
    assert [winner for reply in replies if (winner := reply["state"]["winner"])] == ["p2", "p2"]


def test_a_deck_with_no_kaiju_is_told_which_it_gets(tmp_path, simulate):
    (sheet := tmp_path / "oil.csv").write_text("id,name,kind,energy,copies\nA,Pump,Energy,Oil,40")
    (warning,) = simulate(sheet, "Voltadon", "--matches", 1)["warnings"]
    assert "has no Kaiju, so it is given one with Belly 20, Grit 1, Tough 1, Brute 2" in warning


def test_an_illegal_deck_is_played_with_a_warning_and_unread_cards_come_first(tmp_path, call):
    sheet, written = tmp_path / "few.csv", tmp_path / "few.match"
    sheet.write_text(BARRENIA + "A,=Ant,Soldier,1,1000,,,20,\nB,Bard,Soldier,1,2000,,,4,Sing a sad song.")
    out, err = call(
        "simulate", sheet, sheet, "--matches", 2, "--notation", written, "--csv", tmp_path / "o.csv"
    )
    assert re.search(r"warning: few has 24 cards.* has no Vessel \(B1\)", err, re.IGNORECASE)
    assert out.startswith("Not automated, so their figures mean little: Bard.")
    assert out.count("Bots are not people") == 1
    call("replay", written, "--cards", sheet)
    with (tmp_path / "o.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["measure"], rows[0]["subject"]) == ("Not automated", "Bard")
    assert "'=Ant" in {row["subject"] for row in rows}
    assert not (tmp_path / "data").exists()


def test_a_match_that_does_not_end_is_counted_and_kept(tmp_path, call, simulate, monkeypatch):
    monkeypatch.setattr(dealer, "MOST_TURNS", 4)
    found = simulate(*KAIJU, "--matches", 3, "--samples", tmp_path / "kept.match")
    assert (found["matches"], found["cut_off"]) == (3, 3)
    assert found["first_player"] == {"value": 0.5, "low": 0, "high": 1}
    assert [sample["title"] for sample in found["samples"]] == ["Cut off"] * 3
    assert call("replay", tmp_path / "kept.match").out.count("Turn 5") == 3


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["Voltadon"], "needs two decks"),
        (["Voltadon", "Nobody"], "Nobody"),
        (["Voltadon", "absent.csv"], "absent.csv"),
        (["Voltadon", "Mad Dunes"], "is a Kaiju deck, and Mad Dunes a Barrenia one"),
        ([*KAIJU, "--matches", 0], "from 1 to 1,000,000"),
        ([*KAIJU, "--jobs", 0], "--jobs takes"),
        ([*KAIJU, "--rule", "start_hand"], "NAME=VALUE"),
        ([*KAIJU, "--rule", "start_hnd=6"], "did you mean start_hand"),
        ([*KAIJU, "--rule", "weapon_rate=0"], "a number from 1"),
        ([*KAIJU, "--sweep", "tough=0..4"], "Say whose tough"),
        ([*KAIJU, "--sweep", "Voltadon.fury=0..4"], "has no “fury”"),
        ([*KAIJU, "--sweep", "Voltadon.tough=0..400"], "a sweep may have 12"),
        ([*KAIJU, "--csv", "absent/out.csv"], "can't be written"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(call, words, said):
    assert said in call("simulate", *words, status=2).err


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_gives_the_results_so_far(tmp_path, jobs):
    written = tmp_path / "all.match"
    words = ["simulate", *KAIJU, "--matches", "100000", "--json", "--jobs", jobs, "--notation", written]
    with subprocess.Popen(
        [sys.executable, "-m", "companion", *words, "--data", tmp_path / "data"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            eventually(lambda: written.exists() and written.stat().st_size, timeout=60)
        finally:
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, b"")
    assert 0 < json.loads(out)["matches"] == written.read_text(encoding="utf-8").count("# Match") < 100_000
