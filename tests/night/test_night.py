"""A night over HTTP: where results come from, the host's corrections, the form, and the narrowed report."""

import csv
import io
import json
import sqlite3
import time
import zipfile
from contextlib import closing

from companion.night import changes
from companion.night.transfer import Inbox, fingerprints, pack
from companion.panel import scenes
from companion.panel.controls.keys import SETTLE_TIME
from tests.night.helpers import (
    add_table,
    ask,
    at,
    beat,
    change,
    history,
    offer,
    open_night,
    pairings,
    records,
)
from tests.support.rig import table_on_disk
from tests.support.service import eventually, service


def refusal(host, what, **details):
    status, answer = ask(host, "/ui/night", {"do": what, **details})
    assert status in (400, 409)
    return answer["message"]


def test_a_table_offers_its_pairing_and_the_match_gives_the_result(host):
    sofa = add_table(host, "sofa")
    beat(sofa, "Ada", "Bo")
    open_night(host, 'Ada\nB "o" #1;Cy,')
    change(host, "add", names="Di", deck="mad dunes")
    beat(host, "Ada", "Cy")  # a warm-up
    change(host, "pair", round=1)
    assert set(records(host).values()) == {(0, 0, 0)}
    for table, pairing in zip((host, sofa), pairings(host), strict=True):
        state = table.play(*offer(table)["commands"])
        assert [state["p1"]["name"], state["p2"]["name"]] == pairing["names"]
        eventually(lambda table=table: offer(table) is None)
        table.play("p1 concede")
    first, second = (each["names"] for each in pairings(host))
    assert records(host) == {
        first[0]: (0, 1, 0),
        first[1]: (1, 0, 0),
        second[0]: (0, 1, 0),
        second[1]: (1, 0, 0),
    }
    assert sum("Mad Dunes" in each["brought"] for each in host.get("/ui/history")["matches"]) == 1
    change(host, "pair", round=2)
    assert sorted(pairings(host)[0]["names"]) == sorted([first[1], second[1]])
    change(host, "close")
    assert sum(wins for wins, *_ in records(host).values()) == 4


def test_results_follow_undo_swapped_seats_and_the_hosts_word(host):
    open_night(host, "Ada, Bo")
    change(host, "pair", round=1)
    where = {"round": 1, "players": [1, 2]}
    beat(host, "bo", "ADA")
    assert records(host) == {"Bo": (1, 0, 0), "Ada": (0, 1, 0)}
    assert "has a result" in refusal(host, "unpair", round=1)
    host.play("undo")
    assert records(host)["Bo"] == (0, 0, 0)
    assert "no result yet for Ada against Bo" in refusal(host, "pair", round=2)
    host.play("agree draw")
    beat(host, "Ada", "Bo")  # for fun
    assert records(host)["Bo"] == (0, 0, 1)
    change(host, "enter", **where, result="p2")
    assert records(host)["Bo"] == (1, 0, 0)
    change(host, "enter", **where, result=None)
    host.get("/ui/history/1", {"counted": False})
    assert records(host)["Bo"] == (0, 1, 0)
    change(host, "pair", round=2)
    assert "paired already" in refusal(host, "pair", round=2)
    assert "isn't the next" in refusal(host, "pair", round=4)
    assert offer(host)["label"] == "Round 2: Ada against Bo"
    host.play(*offer(host)["commands"])
    change(host, "edit", player=2, name="Bob")
    host.play("p1 concede")
    assert records(host) == {"Ada": (1, 1, 0), "Bob": (1, 1, 0)}
    assert host.get("/ui/report/barrenia.json")["players"] == ["Ada", "Bob"]


def test_what_the_host_cant_do_is_said(host, monkeypatch):
    assert refusal(host, "add", names="Ada") == "No night is open"
    open_night(host, "Ada")
    monkeypatch.setattr(changes, "MOST_PLAYERS", 4)
    for what, details, cause in [
        ("open", {"game": "kaiju"}, "open already"),
        ("open", {"game": "chess"}, "chess"),
        ("add", {"names": "Bo, ada"}, "“ada” already"),
        ("add", {"names": " , "}, "needs a name"),
        ("add", {"names": "P1"}, "needs a name"),
        ("add", {"names": "x" * 41}, "up to 40"),
        ("add", {"names": "a,b,c,d"}, "holds 4 players"),
        ("add", {"names": "Bo", "deck": "Tarback"}, "no deck"),
        ("pair", {"round": 1}, "two players"),
        ("drop", {"player": 9}, "no longer"),
        ("enter", {"round": 0, "players": [1, 2], "result": "p1"}, "taken back"),
        ("unpair", {"round": 0}, "last round"),
    ]:
        assert cause in refusal(host, what, **details)
    assert list(records(host)) == ["Ada"]


def test_a_pairing_moves_between_tables_and_leaves_one_that_is_removed(host):
    add_table(host, "sofa")
    open_night(host, "A, B, C, D")
    first, _ = change(host, "pair", round=1)["rounds"][0]["pairings"]
    change(host, "seat", round=1, players=first["players"], table="sofa")
    assert [each["table"] for each in pairings(host)] == ["sofa", "main"]
    ask(host, "/ui/tables?name=sofa", method="DELETE")
    assert [each["table"] for each in pairings(host)] == ["", "main"]
    beat(host, *pairings(host)[1]["names"])
    eventually(lambda: due(host) == pairings(host)[0]["names"])


def due(table):
    return (offered := offer(table)) and offered["seating"]["players"]


def places(host):
    return [each["table"] for each in pairings(host)]


def begin(table, pairing):
    table.play('new barrenia p1.name="{}" p2.name="{}"'.format(*pairing["names"]), "p1 life -1")


def test_a_change_of_name_in_mid_match_doesnt_offer_that_match_again(host):
    open_night(host, "Ada, Bo")
    change(host, "pair", round=1)
    host.play(*offer(host)["commands"])
    change(host, "edit", player=2, name="Bob")
    assert offer(host) is None
    assert "Bob was called “Bo” earlier" in refusal(host, "add", names="Bo")


def test_an_undo_after_a_win_takes_the_table_back_and_the_next_pair_gets_another(host):
    sofa = add_table(host, "sofa")
    open_night(host, "A, B, C, D, E, F")
    change(host, "pair", round=1)
    first, second, _ = pairings(host)
    beat(sofa, *second["names"])
    eventually(lambda: places(host) == ["main", "sofa", "sofa"])
    sofa.play("undo")
    eventually(lambda: places(host) == ["main", "sofa", ""])
    beat(host, *first["names"])
    eventually(lambda: places(host) == ["main", "sofa", "main"])


def test_a_pairing_follows_its_players_to_another_table_until_the_host_moves_it(host):
    sofa = add_table(host, "sofa")
    open_night(host, "A, B, C, D")
    change(host, "pair", round=1)
    first, second = pairings(host)
    begin(sofa, first)
    eventually(lambda: offer(sofa) is None and due(host) == second["names"])
    change(host, "seat", round=1, players=first["players"], table="main")
    assert places(host) == ["main", "sofa"]


def test_a_pairing_takes_an_empty_table_before_one_with_a_match_on_it(host):
    add_table(host, "sofa")
    begin(host, {"names": ["Cy", "Di"]})
    open_night(host, "Ada, Bo")
    change(host, "pair", round=1)
    assert places(host) == ["sofa"]


def test_the_box_starts_its_pairing_on_the_buttons(host):
    change(host, "open", game="kaiju")
    change(host, "add", names="Ada", deck="Tarback")
    change(host, "add", names="Bo")
    change(host, "pair", round=1)
    assert offer(host)["commands"] == []  # Bo has no kaiju yet
    change(host, "edit", player=2, name="Bo", deck="Moonveil")
    for down in (True, False) * 2:
        host.panel.edge("next", down)
        time.sleep(2 * SETTLE_TIME)
    state = eventually(lambda: host.state)
    assert (state["game"], state["p1"]["name"], state["p2"]["name"]) == ("kaiju", "Ada", "Bo")


def test_the_box_wakes_to_show_its_next_pairing(host, monkeypatch):
    open_night(host, "Ada, Bo")
    monkeypatch.setattr(scenes, "RESULT_TIME", 0)
    beat(host, "Ada", "Cy")
    eventually(lambda: host.panel.scene.value.view and host.panel.scene.value.overlay)
    monkeypatch.undo()
    monkeypatch.setattr(scenes, "PAGE_TIME", 0.3)
    change(host, "pair", round=1)
    eventually(lambda: "Round 1: Ada against Bo" in " ".join(host.panel.scene.value.message))


def test_a_night_outlasts_a_restart_and_a_backup_brings_it_back(tmp_path):
    with service(tmp_path / "one") as host:
        sofa = add_table(host, "sofa")
        open_night(host, "Ada, Bo", minutes=30)
        ends = change(host, "pair", round=1)["clock_ends"]
    with service(tmp_path / "one") as host:
        assert (offer(host)["seating"]["round"], host.get("/ui/night")["night"]["clock_ends"]) == (1, ends)
        beat(sofa := at(host, "sofa", sofa.code), "Bo", "Ada")
        sofa.get("/ui/answers/1", {"seat": "p1", "fun": 5})
        backup = host.get("/ui/backup.zip")
    with service(tmp_path / "two") as host:
        beat(host, "Cy", "Di")
        host.get("/ui/restore", backup)
        assert records(host) == {"Bo": (1, 0, 0), "Ada": (0, 1, 0)}
        assert host.get("/ui/report/barrenia.json")["opinions"][0]["fun"] == 5


def test_a_restored_round_leaves_the_tables_that_this_service_lacks(host, tmp_path):
    add_table(host, "sofa")
    open_night(host, "A, B, C, D")
    change(host, "pair", round=1)
    with service(tmp_path / "spare") as spare:
        add_table(spare, "bar")
        spare.get("/ui/restore", host.get("/ui/backup.zip"))
        eventually(lambda: spare.get("/ui/night")["night"] and places(spare) == ["main", "bar"])


def test_the_report_has_the_answers_by_card_version_and_narrows(host):
    sofa, card = add_table(host, "sofa"), {"name": "Ogre", "kind": "soldier", "cost": "1", "fury": "1000"}
    host.get("/ui/library/barrenia/card", {"cells": card})
    beat(host, "Ada", "Bo")
    host.get("/ui/answers/1", {"seat": "p2", "fun": 2, "weak": "Ogre"})
    host.get("/ui/library/barrenia/card", {"cells": card | {"fury": "9000"}, "was": "Ogre"})
    night = open_night(host, "Ada, Cy", title="Friday")["uid"]
    beat(sofa, "Ada", "Cy")
    sofa.play("new barrenia")
    sofa.get("/ui/answers/1", {"seat": "p1", "fun": 1})
    sofa.get("/ui/answers/1", {"seat": "p1", "fun": 5, "strong": "Ogre", "note": "=1+1 <b>"})
    sofa.get("/ui/answers/1", {"seat": "p2", "fun": 4, "strong": "Ogre"})

    def report(query=""):
        return host.get(f"/ui/report/barrenia.json?{query}")

    assert [(each["version"], each["felt_strong"], each["felt_weak"]) for each in report()["cards"]] == [
        (1, 0, 1),
        (2, 2, 0),
    ]
    assert [each[:2] for each in report()["nights"]] == [[night, "Friday"]]
    for query, matches, said in [
        ("", 2, [("Ada", 5), ("Cy", 4), ("Bo", 2)]),
        (f"night={night}", 1, [("Ada", 5), ("Cy", 4)]),
        ("player=ada", 2, [("Ada", 5)]),
        (f"night={night}&player=Bo", 0, []),
        ("night=unknown", 0, []),
    ]:
        found = report(query)
        assert (found["matches"], [(each["player"], each["fun"]) for each in found["opinions"]]) == (
            matches,
            said,
        )
    rows = csv.DictReader(io.StringIO(host.get("/ui/report/barrenia.csv").decode("utf-8-sig")))
    assert [
        (row["card_version"], row["count"], row["of"])
        for row in rows
        if row["measure"] == "Card: felt too strong"
    ] == [("2", "2", "3")]
    assert json.loads(host.get("/ui/history/2.json"))["answers"][0]["note"] == "=1+1 <b>"
    assert history(host) == [("Ada", "Bo", "p1"), ("Ada", "Cy", "p1")]


def test_a_bad_answer_is_refused(host):
    beat(host, "Ada", "Bo")
    host.play("new barrenia")
    bad = [{}, {"fun": 6}, {"strong": "No such card"}, {"note": "x" * 1001}, {"seat": "p3", "fun": 1}]
    assert [ask(host, "/ui/answers/1", {"seat": "p1", **each})[0] for each in bad] == [400] * 5
    assert [ask(host, f"/ui/answers/{match}", {"seat": "p1", "fun": 3})[0] for match in (2, 3)] == [409, 404]


def test_both_players_tap_the_pairing_and_one_match_begins(host):
    open_night(host, "Ada, Bo")
    change(host, "pair", round=1)
    tapped = {"commands": offer(host)["commands"], "seen": host.now()["seq"]}
    for phone in ("Ada's", "Bo's"):
        ask(host, "/api/commands", tapped | {"device": phone})
    assert history(host) == [("Ada", "Bo", None)]


def test_a_match_counts_by_its_age_whatever_its_boxs_clock_says(host, tmp_path):
    open_night(host, "Ada, Bo")
    change(host, "pair", round=1)
    inbox = Inbox(host.table, list)
    with table_on_disk(tmp_path / "box") as box:
        for loser, age in (("p1", 7 * 86400), ("p2", 0)):
            box.submit("new barrenia p1.name=Ada p2.name=Bo", f"{loser} concede")
            with box.reading() as journal:
                parcel = pack(box, next(iter(fingerprints(journal))))
            for move in parcel.record.moves:
                move.time = 0
            inbox.take("box", parcel._replace(age=age))
    assert (len(history(host)), records(host)["Ada"]) == (2, (1, 0, 0))


def test_a_backup_with_a_night_that_makes_no_sense_is_refused(host, tmp_path):
    open_night(host, "Ada, Bo, Cy")
    change(host, "pair", round=1)
    with zipfile.ZipFile(io.BytesIO(host.get("/ui/backup.zip"))) as backup:
        path = backup.extract("journal.sqlite3", tmp_path)
    with closing(sqlite3.connect(path)) as journal, journal:
        journal.execute("UPDATE nights SET uid = 'other', night = json_set(night, '$.rounds[0].byes[0]', 99)")
    with zipfile.ZipFile(edited := io.BytesIO(), "w") as backup:
        backup.write(path, "journal.sqlite3")
    assert "damaged" in ask(host, "/ui/restore", edited.getvalue())[1]["message"]
