"""Boxes on a real broker, inside the test's process."""

import gzip
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from companion.cli import main
from companion.config import BadSettings
from companion.library.library import Library
from companion.night.link import announcing, boxes, gathering, hosting, link, messages
from hardware.diagrams.pinmap import HARDWARE
from tests.night.broker import Broker, free_port, mosquitto
from tests.night.helpers import add_table, ask, beat, change, history, offer, online, open_night, records
from tests.support.rig import table_in_memory
from tests.support.service import eventually, service


def soon(check):
    return eventually(lambda: check() or time.sleep(0.05), 40)


def linked(folder, url, name, **more):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"mqtt": url, "name": name, **more}.items()]
    return service(folder, "\n".join(["[night]", *lines]), cards=Library([], folder))


@pytest.fixture(autouse=True)
def quick_host(monkeypatch):
    """A box sends nothing until it hears the host. test_kills.py keeps the real pace."""
    monkeypatch.setattr(hosting, "HEARTBEAT", 0)


@pytest.fixture
def start(tmp_path, broker):
    with ExitStack() as stack:
        yield lambda name, folder=None, **more: stack.enter_context(
            linked(tmp_path / (folder or name), broker.url, name, **more)
        )


def add_card(table, card_id, name, fury=1000, was=""):
    cells = {"id": card_id, "name": name, "kind": "soldier", "cost": "1", "fury": f"{fury}"}
    table.get("/ui/library/barrenia/card", {"cells": cells, "was": was})


def cards(table, path="/ui/games"):
    listed = table.get(path)
    listed = listed[0] if path == "/ui/games" else listed
    return {each["name"]: (each["id"], each["facts"]) for each in listed["cards"] if not each["example"]}


def test_the_topics_that_an_overlay_follows(start, broker):
    with broker.client() as overlay:
        host, box = start("host", gather=True), start("Sofa")
        box.play("new barrenia", "p1 life -2")
        beat(add_table(host, "Bar"), "Ada", "Bo")

        def last(topic):
            return json.loads(dict(overlay.heard).get(f"companion/{topic}", "{}"))

        soon(lambda: last("tables/sofa/state") == box.now())
        soon(lambda: last("tables/host/bar/state").get("seq") == 3)
        soon(
            lambda: [each["player"] for each in last("host/standings").get("standings", [])] == ["Ada", "Bo"]
        )
        soon(
            lambda: {"name": "Sofa", "online": True, "state": box.state} in host.get("/api/tables")["tables"]
        )
        soon(lambda: dict(overlay.heard).get("companion/tables/sofa/online") == b"online")
        assert "companion/host/library" not in dict(overlay.heard)
        assert not any(each.code.encode() in payload for each in (host, box) for _, payload in overlay.heard)
        assert "already" in ask(host, "/api/tables", {"name": "sofa"})[1]["message"]


def test_a_box_that_died_while_the_broker_was_down_stops_reading_as_online(start, broker, monkeypatch):
    monkeypatch.setattr(boxes, "SILENCE", 0.1)
    with broker.client() as overlay:
        # As a broker with persistence has it, after a restart.
        overlay.publish("companion/tables/sofa/online", "online", qos=1, retain=True).wait_for_publish(30)
        start("host", gather=True)
        soon(lambda: dict(overlay.heard).get("companion/tables/sofa/online") == b"offline")


def test_a_box_greets_a_new_host_before_its_next_heartbeat(start, broker, monkeypatch):
    monkeypatch.setattr(announcing, "HEARTBEAT", 1000)
    monkeypatch.setattr(boxes, "SILENCE", 1000)
    with broker.client() as overlay:
        start("sofa")
        soon(lambda: "companion/tables/sofa/heartbeat" in dict(overlay.heard))
    host = start("host", gather=True)
    soon(lambda: online(host).get("sofa"))


def test_old_and_bad_messages_change_nothing(start, broker):
    with broker.client() as other:
        host, box = start("host", gather=True), start("sofa", follow=True)
        add_card(host, "1", "Dragon")
        beat(box, "Ada", "Bo")
        soon(lambda: records(host) and "Dragon" in cards(box))
        for part in ("host/library", "/match/", "/receipt"):
            soon(lambda part=part: any(part in topic for topic, _ in other.heard))
        old = list(other.heard)
        box.play("undo", "p1 concede")
        soon(lambda: records(host).get("Bo") == (1, 0, 0))
        before = box.now()
        deep = b'{"seq": 1, "state": ' + b'{"a":' * 900 + b"1" + b"}" * 901
        junk = [b"", b"\xff", b"[]", b'{"command": "p1 life -1"}', b"p1 concede", deep, bytes(200_000)]
        junk += [gzip.compress(bytes(10**7)), gzip.compress(b'{"sheet": "name,kind\\nX,wrong", "decks": []}')]
        for topic, payload in old:
            other.publish(topic, payload)
        for topic in {topic for topic, _ in old} | {
            "companion/tables/<b>/state",
            "companion/tables//heartbeat",
        }:
            for payload in junk:
                other.publish(topic, payload, qos=1).wait_for_publish(30)
        soon(lambda: "can't be read" in box.faults.get("Host's cards", ""))
        assert (box.now(), list(cards(box))) == (before, ["Dragon"])
        beat(box, "Cy", "Di")
        soon(lambda: history(host) == [("Ada", "Bo", "p2"), ("Cy", "Di", "p1")])
        assert list(online(host)) == ["host", "sofa"]


def test_a_match_that_is_left_out_on_its_box_is_left_out_on_the_host(start):
    host, box = start("host", gather=True), start("sofa")
    beat(box, "Ada", "Bo")
    soon(lambda: records(host))
    box.get("/ui/history/1", {"counted": False})
    soon(lambda: not records(host))
    box.get("/ui/history/1", {"counted": True})
    soon(lambda: records(host))
    host.get("/ui/history/1", {"counted": False})
    box.play("undo", "p1 concede")
    soon(lambda: history(host) == [("Ada", "Bo", "p2")])
    assert not records(host)


def test_a_match_is_checked_like_an_upload_and_its_box_is_told(start, monkeypatch):
    decode = gathering.records.decode
    monkeypatch.setattr(
        gathering.records,
        "decode",
        lambda content: decode(content.replace(b'"new barrenia p1.name=Ada', b'"end #')),
    )
    host, box = start("host", gather=True), start("sofa")
    beat(box, "Ada", "Bo")
    beat(box, "Cy", "Di")
    soon(lambda: history(host) == [("Cy", "Di", "p1")])
    soon(lambda: "don't fit together" in box.faults.get("Host", ""))
    soon(lambda: "but it can't take a match" in box.get("/ui/night")["link"])


def test_a_follower_takes_cards_decks_and_pairings_between_matches_and_keeps_its_own(tmp_path, broker, start):
    host, stranger = start("host", gather=True), start("stranger")
    with linked(tmp_path / "sofa", broker.url, "sofa", follow=True) as box:
        add_card(box, "1", "Goblin")
        box.get("/ui/decks/barrenia", {"deck": {"name": "Mine", "copies": {"1": 2}}})
        own = cards(box)
        box.play("new barrenia")
        add_card(host, "1", "Dragon")
        host.get("/ui/decks/barrenia", {"deck": {"name": "Theirs", "copies": {"1": 3}}})
        soon(lambda: (waiting := box.table.library.next_handed_out) and waiting.decks)
        assert cards(box) == cards(box, "/ui/cards") == own
        box.play("new barrenia")
        assert {name: each[0] for name, each in cards(box, "/ui/cards").items()} == {
            "Dragon": "1",
            "Goblin": "own-1",
        }
        decks = {each["name"]: each["copies"] for each in box.get("/ui/games")[0]["decks"]}
        assert (decks["Theirs"], decks["Mine"]) == ({"1": 3}, {"own-1": 2})
        box.play("agree draw")
        add_card(host, "1", "Dragon", 5000, was="1")
        soon(lambda: cards(box)["Dragon"] == cards(host)["Dragon"])

        open_night(host, "Ada, Bo, Cy, Di")
        change(host, "pair", round=1)
        state = box.play(*soon(lambda: offer(box))["commands"], "p2 concede")
        box.get("/ui/answers/3", {"seat": "p1", "strong": "1"})
        soon(lambda: records(host)[state["p1"]["name"]] == (1, 0, 0))
        assert soon(lambda: host.get("/ui/report/barrenia.json")["opinions"])[0]["strong"].startswith(
            "Dragon, version 2"
        )
        assert (offer(stranger), cards(stranger)) == (None, {})
    broker.process.send_signal(signal.SIGSTOP)  # it keeps its port, which another test could take
    with linked(tmp_path / "sofa", broker.url, "sofa", follow=True) as box:
        assert cards(box)["Dragon"] == cards(host)["Dragon"]
    with service(tmp_path / "sofa", cards=Library([], tmp_path / "sofa")) as box:
        assert cards(box) == own


def test_two_boxes_with_one_name_are_told_and_lose_no_match(start):
    host, one, other = start("host", gather=True), start("sofa"), start("Sofa", "other")
    beat(one, "Ada", "Bo")
    beat(other, "Cy", "Di")
    soon(lambda: all("also called" in each.faults.get("Name", "") for each in (one, other)))
    soon(lambda: len(history(host)) == 2)
    soon(lambda: any("Two boxes" in each["trouble"] for each in host.get("/ui/night")["tables"]))
    rival = start("rival", gather=True)
    soon(lambda: any("gathers on this broker" in each.faults.get("Host", "") for each in (host, rival)))


def test_a_box_that_was_given_the_hosts_backup_doubles_nothing_and_overwrites_nothing(start):
    host, box = start("host", gather=True), start("sofa")
    beat(host, "Ada", "Bo")
    box.get("/ui/restore", host.get("/ui/backup.zip"))
    box.play("undo", "p1 concede")
    beat(box, "Cy", "Di")
    soon(lambda: "every match" in box.get("/ui/night")["link"] and len(history(host)) > 1)
    assert history(host) == [("Ada", "Bo", "p1"), ("Cy", "Di", "p1")]


def test_a_running_match_that_a_backup_took_to_a_box_goes_on_apart_on_both(start):
    host, box = start("host", gather=True), start("sofa")
    host.play("new barrenia p1.name=Ada", "end")
    before = host.now()
    box.get("/ui/restore", host.get("/ui/backup.zip"))
    box.play("p2 concede")
    soon(lambda: history(host) == [("Ada", "P2", None), ("Ada", "P2", "p1")])
    box.play("undo", "agree draw")
    soon(lambda: history(host) == [("Ada", "P2", None), ("Ada", "P2", "draw")])
    assert host.now() == before


def test_a_copy_of_a_boxs_sd_card_takes_none_of_its_results_back(tmp_path, broker, start, monkeypatch):
    monkeypatch.setattr(link, "SERIAL_NUMBER", serial := tmp_path / "serial-number")
    serial.write_text("one")
    with linked(tmp_path / "sofa", broker.url, "sofa") as box:
        box.play("new barrenia p1.name=Ada", "end")
    shutil.copytree(tmp_path / "sofa", tmp_path / "bar")
    host = start("host", gather=True)
    start("sofa").play("p2 concede")
    soon(lambda: records(host))
    serial.write_text("other")
    beat(copy := start("bar"), "Cy", "Di")
    soon(lambda: len(history(host)) > 1 and "every match" in copy.get("/ui/night")["link"])
    assert history(host) == [("Ada", "P2", "p1"), ("Cy", "Di", "p1")]


def test_a_box_past_the_limit_is_told_and_its_matches_wait(start, monkeypatch):
    monkeypatch.setattr(boxes, "MOST_BOXES", 1)
    monkeypatch.setattr(boxes, "SILENCE", 1000)  # or a stall would give the first box's place away
    host, _ = start("host", gather=True), start("first")
    soon(lambda: online(host).get("first"))
    beat(late := start("late"), "Ada", "Bo")
    soon(lambda: "one more" in late.faults.get("Host", ""))
    assert (list(online(host)), history(host)) == (["host", "first"], [])


def test_what_is_too_large_for_the_broker_is_named_and_holds_nothing_else_up(tmp_path):
    def add_bulk(table):
        for number in range(12):
            cells = {"id": f"{number}", "name": f"Bulk {number}", "kind": "soldier", "cost": "1", "fury": "1"}
            table.get("/ui/library/barrenia/card", {"cells": cells | {"effect": secrets.token_hex(990)}})

    with (
        Broker(tmp_path, "allow_anonymous true\nmax_packet_size 12000") as broker,
        linked(tmp_path / "sofa", broker.url, "sofa", follow=True) as box,
    ):
        beat(box, "Ada", "Bo")
        add_bulk(box)
        beat(box, "Cy", "Di")
        with linked(tmp_path / "host", broker.url, "host", gather=True) as host:
            soon(lambda: history(host) == [("Ada", "Bo", "p1")])
            soon(lambda: "broker's limit of 11 kB" in box.faults.get("Host", ""))
            add_bulk(host)
            soon(lambda: "broker's limit" in host.faults.get("Host's cards", ""))
            for number in range(12):
                add_card(host, f"{number}", f"Small {number}", was=f"{number}")
            soon(lambda: "Small 11" in cards(box) and not host.faults)


def test_make_broker_keeps_its_password_and_wants_it(tmp_path):
    mosquitto()
    (tmp_path / "hardware").symlink_to(HARDWARE)
    port = free_port()
    make = ["make", "-f", HARDWARE.parent / "Makefile", "broker", f"PORT={port}", "ADDRESS=127.0.0.1"]
    url, password = f"mqtt://companion@127.0.0.1:{port}", tmp_path / ".broker/password"
    earlier = subprocess.check_output([HARDWARE / "pi/broker-files.sh", password.parent], text=True)
    with subprocess.Popen(
        make, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, process_group=0
    ) as running:
        try:
            told = next(line for line in running.stdout if "password" in line)
            assert (told, told.split()[-1]) == (earlier, password.read_text().strip())
            assert any(line.endswith(" running\n") for line in running.stdout)
            with (
                linked(tmp_path / "host", url, "host", gather=True, password_file=str(password)) as host,
                linked(tmp_path / "wrong", url.replace("@", ":s3cret@"), "wrong") as wrong,
            ):
                soon(lambda: "Gathering" in host.get("/ui/night")["link"])
                soon(lambda: "password" in wrong.faults.get("Broker", ""))
                assert "s3cret" not in str(wrong.get("/ui/night"))
                beat(wrong, "Ada", "Bo")
        finally:
            os.killpg(running.pid, signal.SIGKILL)


def test_tls_trusts_only_the_named_certificate(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=broker"
    making += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    with Broker(tmp_path, f"allow_anonymous true\ncertfile {certificate}\nkeyfile {key}") as broker:
        url = broker.url.replace("mqtt", "mqtts")
        with (
            linked(tmp_path / "host", url, "host", gather=True, ca_file=str(certificate)) as host,
            linked(tmp_path / "wary", url, "wary") as wary,
            linked(tmp_path / "plain", broker.url, "plain") as plain,
        ):
            soon(lambda: "Gathering" in host.get("/ui/night")["link"])
            soon(lambda: "self-signed" in wary.faults.get("Broker", "").replace("self signed", "self-signed"))
            soon(lambda: "use mqtts://" in plain.get("/ui/night")["link"])


@pytest.mark.parametrize(
    ("url", "name", "more", "cause"),
    [
        ("127.0.0.1:1", "a", {}, "--mqtt takes"),
        ("mqtt://127.0.0.1:port", "a", {}, "--mqtt takes"),
        ("mqtt://u:pass#word@127.0.0.1:1", "a", {}, "goes in --password-file"),
        ("mqtt://", "a", {}, "--mqtt takes"),
        ("mqtt://127.0.0.1:1", "", {}, "add --name"),
        ("mqtt://127.0.0.1:1", "a/#", {}, "letters, digits"),
        ("", "a", {"gather": True}, "need a broker"),
        ("mqtt://127.0.0.1:1", "a", {"gather": True, "follow": True}, "choose one"),
        ("mqtt://u@127.0.0.1:1", "a", {"password_file": "missing"}, "can't be read"),
        ("mqtt://u@127.0.0.1:1", "a", {"password_file": "/dev/null"}, "is empty"),
        ("mqtts://127.0.0.1:1", "a", {"ca_file": "missing"}, "as a certificate"),
        ("mqtt://127.0.0.1:1", "a", {"ca_file": "missing"}, "is for TLS"),
    ],
)
def test_wrong_settings_name_their_cause(tmp_path, url, name, more, cause):
    with pytest.raises(BadSettings, match=cause), linked(tmp_path, url, name, **more):
        pass


def test_without_the_extra_it_says_how_to_install_it(tmp_path):
    script = "import sys; sys.modules['paho'] = None; from companion.cli import main; sys.exit(main())"
    flags = [
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--data",
        tmp_path,
        "--mqtt",
        "mqtt://127.0.0.1:1",
        "--name",
        "a",
    ]
    ran = subprocess.run(
        [sys.executable, "-c", script, "serve", *flags], capture_output=True, text=True, timeout=60
    )
    assert (ran.returncode, f"{sys.executable} -m pip install --editable '.[night]'" in ran.stderr) == (
        2,
        True,
    )


def test_a_message_is_never_unpacked_past_its_limit():
    with pytest.raises(messages.BadMessage, match="over 1,000 kB"):
        messages.unpacked(gzip.compress(bytes(10**7)), messages.Match, 10**6)


@pytest.mark.parametrize("decks", [("Mad Dunes", "Hive Union"), ("Tarback", "Moonveil")])
def test_the_host_takes_every_state_of_a_whole_match(tmp_path, decks):
    file, table = tmp_path / "match.txt", table_in_memory()
    main(
        [
            "simulate",
            *decks,
            "--matches",
            "2",
            "--seed",
            "1",
            "--jobs",
            "1",
            "--notation",
            str(file),
            "--data",
            str(tmp_path),
        ]
    )
    for line in filter(None, (line.partition("#")[0].strip() for line in file.read_text().splitlines())):
        now = table.submit(line)
        assert messages.read_state(now.json).state == json.loads(now.json)["state"]
    assert table.now.value.over


def test_a_box_in_mid_match_offers_a_deck_that_came_meanwhile_and_knows_a_renamed_player(start):
    host, box = start("host", gather=True), start("sofa", follow=True)
    box.play("new barrenia")
    add_card(host, "1", "Dragon")
    host.get("/ui/decks/barrenia", {"deck": {"name": "Theirs", "copies": {"1": 20}}})
    change(host, "open", game="barrenia")
    change(host, "add", names="Ada, Bo, Cy, Di", deck="Theirs")
    soon(lambda: online(host).get("sofa"))
    change(host, "pair", round=1)
    (command,) = soon(lambda: (offer(box) or {}).get("commands"))
    state = box.play(f"force {command}")  # the deck is too small
    assert "p1.deck=Theirs" in command
    soon(lambda: offer(box) is None)

    (player,) = (
        each for each in host.get("/ui/night")["night"]["players"] if each["name"] == state["p1"]["name"]
    )
    change(host, "edit", player=player["id"], name="Zed", deck="Theirs")
    room = box.services.others().room
    soon(lambda: any("Zed" in each.players for each in room.link.seatings))
    room._show()
    assert offer(box) is None
    assert [each.get("/ui/night")["follows"] for each in (host, box)] == [False, True]
