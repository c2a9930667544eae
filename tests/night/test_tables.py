"""Tables for phones: their codes, their one History, and that none holds up another."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.dashboard.gate import MOST_GUESSES_IN_ALL, Gate
from companion.dashboard.routes.flask_app import create_app
from companion.night import phone_tables
from tests.dashboard.test_access import routes
from tests.night.helpers import add_table, ask, at, beat, history, online, records
from tests.support.service import CODE, Client, eventually, service

NEW = {"command": "new barrenia"}


def test_each_table_has_its_own_match_and_the_released_routes_mean_the_first(host):
    sofa, window = add_table(host, "sofa"), add_table(host, "Küche 2")
    host.play("new barrenia p1.name=Ada")
    sofa.play("new barrenia p1.name=Cy", "p1 life -3")
    assert (host.state["p1"]["life"], sofa.state["p1"]["life"], window.state) == (10, 7, None)
    assert host.get("/api/tables") == {
        "tables": [
            {"name": "main", "online": True, "state": host.state},
            {"name": "Küche 2", "online": True, "state": None},
            {"name": "sofa", "online": True, "state": sofa.state},
        ]
    }
    assert at(host, "main", CODE).now() == host.now()
    assert at(host, "SOFA", "").now() == sofa.now()
    assert sofa.get("/api/screens/p1.png") != host.get("/api/screens/p1.png")
    with sofa.open("/api/events") as ours, host.open("/api/events") as theirs:
        names = [json.loads(each.readline()[6:])["state"]["p1"]["name"] for each in (ours, theirs)]
    assert names == ["Cy", "Ada"]


def test_a_code_opens_its_own_table_and_the_hosts_opens_all(host):
    sofa, _ = add_table(host, "sofa"), add_table(host, "bar")
    elsewhere = [at(host, "bar", sofa.code), at(host, "main", sofa.code), at(host, "sofa", "")]
    assert [ask(each, "/api/commands", NEW)[0] for each in elsewhere] == [401] * 3
    assert ask(at(host, "bar", CODE), "/api/commands", NEW)[0] == 200
    assert ask(at(host, "nowhere", CODE), "/api/state")[0] == 404
    assert sofa.get("/ui/games") == host.get("/ui/games")
    # Nor does the token that the host's phone is given there lead back to the host's.
    token = at(host, "sofa", CODE).open("/ui/games").headers["Join-Token"]
    assert [ask(at(host, name, token), "/ui/games")[0] for name in ("sofa", "bar", "main")] == [200, 401, 401]


def test_a_tables_code_reaches_nothing_of_the_hosts(host):
    sofa, client = add_table(host, "sofa"), create_app(host.services).test_client()
    every, header = list(routes(host)), {"Authorization": f"Bearer {sofa.code}"}
    for method, path in every:
        refused = client.open(path, method=method).status_code == 401
        assert (client.open(path, method=method, headers=header).status_code == 401) == refused
    writing = [(method, path) for method, path in every if method != "GET" and path != "/ui/invitation"]
    assert {path for method, path in writing if ask(sofa, path, b"{}", method)[0] != 403} == {
        "/api/commands",
        "/ui/answers/1",
        "/ui/photo",
        "/ui/recover",
    }
    reading = [path for method, path in every if method == "GET" and not path.endswith("events")]
    assert {path for path in reading if ask(sofa, path)[0] != 403} == {
        *("/", "/tv", "/rules", "/static/shared/api.js", "/api/state", "/api/screens/p1.png", "/api/tables"),
        *(
            "/api/standings",
            "/ui/live",
            "/ui/repairs",
            "/ui/games",
            "/ui/cards",
            "/ui/card/p1",
            "/ui/player/p1",
        ),
        *("/ui/answers/1", "/ui/invitation"),
    }
    assert "picture" in ask(sofa, "/ui/photo", bytes(100_000))[1]["message"]


def test_more_tables_give_no_more_guesses_at_the_hosts_code(tmp_path):
    first = Gate(tmp_path, "SECRET")
    gates = [Gate(tmp_path, f"OWN{number}", host=first) for number in range(30)]
    verdicts = [gate.check("10.0.0.9", f"guess{number}") for gate in gates for number in range(5)]
    assert verdicts.count("out") == MOST_GUESSES_IN_ALL
    assert gates[-1].check("10.0.0.9", "SECRET") == "wait"


def test_the_host_changes_a_tables_code(host):
    sofa = add_table(host, "sofa")
    [invitation] = host.get("/ui/tables/code?name=sofa", {})
    assert invitation["address"].endswith("/t/sofa")
    assert [ask(at(host, "sofa", code), "/ui/games")[0] for code in (sofa.code, invitation["code"])] == [
        401,
        200,
    ]


def test_names_and_the_limit(host, monkeypatch):
    for name in ("", " ", "..", "../x", "a/b", "#", "a+", "<b>", "x" * 25, "-a", 7):
        assert ask(host, "/api/tables", {"name": name})[0] == 400, name
    assert [host.get("/api/tables", {})["name"] for _ in range(2)] == ["table-2", "table-3"]
    for name in ("main", " Table-2 "):
        assert "already" in ask(host, "/api/tables", {"name": name})[1]["message"]
    monkeypatch.setattr(phone_tables, "MOST_TABLES", 3)
    assert ask(host, "/api/tables", {}) == (
        409,
        {"ok": False, "message": "One service holds 3 tables. Remove one, or add a box"},
    )
    assert list(online(host)) == ["main", "table-2", "table-3"]


def test_a_match_reaches_history_once_and_an_undo_replaces_its_result(host):
    sofa = add_table(host, "sofa")
    beat(sofa, "Ada", "Bo")
    assert records(host) == {"Ada": (1, 0, 0), "Bo": (0, 1, 0)}
    sofa.play("undo")
    assert (records(host), history(host)) == ({}, [("Ada", "Bo", None)])
    sofa.play("undo", "p1 concede", "bookmark note=odd")
    assert records(host) == {"Ada": (0, 1, 0), "Bo": (1, 0, 0)}
    sofa.play("new barrenia p1.name=Cy", "end", "new barrenia")
    assert history(host) == [("Ada", "Bo", "p2"), ("Cy", "P2", None)]
    assert [move["command"] for move in json.loads(host.get("/ui/history/1.json"))["moves"]][1:] == [
        "p1 concede"
    ]
    report = host.get("/ui/report/barrenia.json")
    assert (report["matches"], report["notes"][0]["note"]) == (1, "odd")
    eventually(lambda: list((host.table.journal_file.folder / "backups").glob("*.zip")), 30)


def test_the_first_table_resumes_anothers_match_only_by_its_number_and_then_keeps_it(host):
    sofa = add_table(host, "sofa")
    sofa.play("new barrenia p1.name=Cy", "end", "new barrenia")
    history(host)
    assert ask(host, "/api/commands", {"command": "resume"})[1]["rule"] == "G3"
    host.play("resume 1", "p2 concede")
    sofa.play("resume", "p1 concede")
    assert history(host) == [("Cy", "P2", "p1")]


def test_tables_keep_their_codes_and_matches_through_a_restart(tmp_path):
    with service(tmp_path) as host:
        sofa = add_table(host, "sofa")
        beat(sofa, "Ada", "Bo")
    with service(tmp_path) as host:
        assert history(host) == [("Ada", "Bo", "p1")]
        at(host, "sofa", sofa.code).play("undo", "agree draw")
        assert history(host) == [("Ada", "Bo", "draw")]


def test_a_removed_table_leaves_its_matches_and_frees_its_name(host):
    sofa = add_table(host, "sofa")
    sofa.play("new barrenia p1.name=Cy", "end")
    with sofa.open("/api/events") as stream:
        assert ask(host, "/ui/tables?name=sofa", method="DELETE") == (200, {"ok": True, "message": ""})
        assert stream.read().count(b"data:") == 1
    assert history(host) == [("Cy", "P2", None)]
    assert ask(sofa, "/api/state")[0] == 404
    again = add_table(host, "sofa")
    assert (json.loads(again.open("/api/events").readline()[6:])["state"], ask(sofa, "/ui/games")[0]) == (
        None,
        401,
    )
    assert ask(host, "/ui/tables?name=main", method="DELETE")[0] == 409


@pytest.mark.parametrize("stuck", ["main", "sofa"])
def test_a_table_whose_disk_hangs_holds_up_no_other(host, stuck):
    clients = {"main": host, "sofa": add_table(host, "sofa"), "bar": add_table(host, "bar")}
    for client in clients.values():
        client.play("new barrenia")
    tables = host.services.others().room.phone_tables.by_key
    with ThreadPoolExecutor(12) as phones:
        with (host.table if stuck == "main" else tables[stuck].table).editing():
            waiting = [
                phones.submit(ask, clients[stuck], "/api/commands", {"command": "p1 life +1"})
                for _ in range(12)
            ]
            for name in clients.keys() - {stuck}:
                beat(clients[name], name, "Bo")
            assert not any(each.done() for each in waiting)
        assert [each.result()[0] for each in waiting] == [200] * 12
    assert eventually(lambda: records(host).get("Bo") == (0, 2, 0), 30)


def test_a_damaged_table_and_one_from_a_newer_version_stop_no_other(tmp_path):
    with service(tmp_path) as host:
        codes = {name: add_table(host, name).code for name in ("torn", "newer", "fine")}
        for name, code in codes.items():
            beat(at(host, name, code), name, "Bo")
        records(host)
    (tmp_path / "tables/torn/journal.sqlite3").write_bytes(b"x" * 9000)
    with closing(sqlite3.connect(tmp_path / "tables/newer/journal.sqlite3")) as journal:
        journal.execute("PRAGMA user_version = 99")
    with service(tmp_path) as host:
        torn, newer, fine = (at(host, name, code) for name, code in codes.items())
        status, answer = ask(newer, "/api/state")
        assert (status, "newer companion" in answer["message"]) == (503, True)
        assert online(host) == {"main": True, "fine": True, "newer": False, "torn": True}
        assert [each.get("/ui/live")["recoverable"] for each in (torn, fine, host)] == [True, False, False]
        for each in (torn, fine, host):
            beat(each, "Ada", "Bo")
        assert records(host)["Bo"] == (0, 6, 0)
        assert "removed-table-000001" in ask(host, "/ui/tables?name=newer", method="DELETE")[1]["message"]
        assert (tmp_path / "removed-table-000001/journal.sqlite3").exists()


def test_the_other_tables_fill_history_again_if_the_first_tables_journal_is_lost(host):
    sofa = add_table(host, "sofa")
    beat(sofa, "Ada", "Bo")
    records(host)
    host.table.found_damage(0)
    assert eventually(lambda: history(host), 30) == [("Ada", "Bo", "p1")]


def test_one_table_is_shown_nothing_new(host):
    beat(host, "Ada", "Bo")
    assert (list(online(host)), records(host)["Ada"]) == (["main"], (1, 0, 0))
    assert host.get("/ui/live")["night"] is None
    assert not any(b"/night" in host.get(path) for path in ("/", "/history", "/cards"))
    report = host.get("/ui/report/barrenia.json")
    assert report["nights"] == report["players"] == report["opinions"] == []
    assert not (host.table.journal_file.folder / "tables").exists()
    assert ask(Client(host.url.removeprefix("http://"), ""), "/api/tables", {})[0] == 401
