"""The running service, with a phone's MJPEG stream as its camera."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from companion.cli import main
from companion.panel.screens.scene import Choice
from tests.camera.phone import phone_camera
from tests.camera.plain_film import NOTATION, OPENING, SHEET, film
from tests.dashboard.taps import tap
from tests.support.process import served
from tests.support.service import CODE, eventually, library, service

COUNTERED = 10  # of the opening's gestures


@pytest.fixture(scope="module")
def stills(tmp_path_factory):
    """The bare mat, and the mat after each gesture."""
    return list(film(tmp_path_factory.mktemp("film"), hold=1, arms=False))


@contextmanager
def following(tmp_path, jpeg):
    with phone_camera(jpeg) as phone:
        settings = f'[camera]\nsource = "{phone.address}"\n'
        with service(tmp_path, settings, library("barrenia.csv", folder=tmp_path)) as table:
            yield table, phone


def cards_seen(table):
    picture = table.get("/ui/camera")["picture"]
    return picture and picture["mat"] and [[each["name"] for each in picture["mat"]["cards"]]]


def test_a_match_is_followed_from_the_command_line(tmp_path, stills):
    with (
        phone_camera(stills[0]) as phone,
        served(tmp_path, "--camera", phone.address, "--cards", SHEET) as table,
    ):
        assert "/camera#" in table.greeting
        table.play(NOTATION[0])
        eventually(lambda: cards_seen(table), 60)
        for (_, _, place, *_), phone.jpeg in zip(OPENING, stills[1:], strict=True):
            seq = table.now()["seq"]
            if place != "grave":
                eventually(lambda seq=seq: table.now()["seq"] > seq, 60)
        assert table.now()["seq"] == len(NOTATION)
        assert (table.state["turn"], table.state["p2"]["life"], table.state["p2"]["soldiers"]) == (4, 8, [])
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"JFIF" not in stored


def test_a_recording_waits_for_a_match(tmp_path, stills):
    (tmp_path / "film").mkdir()
    for number, jpeg in enumerate([stills[0]] * 2 + [stills[1]] * 4 + [stills[2]] * 5):
        (tmp_path / f"film/{number}.jpg").write_bytes(jpeg)
    with service(tmp_path, f'[camera]\nsource = "{tmp_path}/film"', library("barrenia.csv")) as table:
        eventually(lambda: cards_seen(table), 60)
        table.play(NOTATION[0])
        eventually(lambda: table.get("/ui/camera")["ended"] and table.state["p1"]["soldiers"], 60)


def test_a_disagreement_is_shown_and_mended_on_the_box_and_on_a_phone(tmp_path, stills, open_page):
    with following(tmp_path, stills[0]) as (table, phone):
        eventually(lambda: cards_seen(table), 60)
        table.play(*NOTATION[:-4])
        phone.jpeg = stills[COUNTERED]
        page = open_page(f"{table.url}/#{CODE}", 320, 568)
        told = page.locator("#now .disagreement")
        expect(told).to_contain_text("Drone Lancer is destroyed but still in zone 2", timeout=60_000)
        eventually(lambda: "Drone Lancer is" in " ".join(table.panel.scene.value.message), 30)
        for down in (True, False):
            table.virtual.push("alt", down)
        menu = eventually(lambda: isinstance(shown := table.panel.scene.value.overlay, Choice) and shown)
        assert (menu.title, menu.labels[0]) == ("Mend it", "Put Drone Lancer back in play")
        tap(page, "Put Drone Lancer back in play")
        expect(told).to_be_hidden()
        assert [(each["card"], each["zone"]) for each in table.state["p2"]["soldiers"]] == [("S2", 2)]


def test_a_lost_camera_is_shown_and_play_goes_on(tmp_path, stills):
    with following(tmp_path, stills[0]) as (table, phone):
        table.play(NOTATION[0])
        eventually(lambda: cards_seen(table), 60)
        phone.on = False
        assert "Play on with the buttons" in eventually(lambda: table.faults.get("Camera"))
        assert table.get("/ui/camera")["picture"] is None
        assert table.play("p1 scan S5")["p1"]["energy"] == 10
        assert "END" in table.get("/ui/live")["view"]["prompt"]
        phone.jpeg, phone.on = stills[1], True
        eventually(lambda: cards_seen(table) == [["Dune Tyrant"]], 60)
        assert (table.faults, table.now()["seq"]) == ({}, 2)
        assert table.get("/ui/live")["view"]["prompt"] == "Lay cards, until P2 pays."
        eventually(lambda: "Lay cards" in " ".join(table.panel.scene.value.message), 30)


def test_the_set_up_page_outlines_each_card_and_needs_the_code(tmp_path, stills, open_page):
    with following(tmp_path, stills[6]) as (table, _):
        for path in ("/ui/camera", "/ui/camera/mat/kaiju/a4"):
            assert table.open(path, joined=False).status == 401
        page = open_page(f"{table.url}/camera#{CODE}")
        expect(page.locator("#status")).to_contain_text(
            "mat is in view, with 6 cards. The picture is good.", timeout=60_000
        )
        expect(page.locator("polygon.read")).to_have_count(6)
        expect(page.locator("svg")).to_contain_text("Reef Corsair")
        with page.expect_download() as download:
            tap(page, "Kaiju’s mat")
        assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_virtual_table_follows_its_film(tmp_path, open_page, monkeypatch):
    monkeypatch.setattr(
        "companion.camera.film.example.time", type("Hurried", (), {"sleep": int, "monotonic": int})
    )
    with service(tmp_path) as table:
        page = open_page(f"{table.url}/table#{CODE}", 1280, 800)
        tap(page, "Watch a camera follow a film")
        expect(page.locator("#film small")).to_contain_text("has ended", timeout=90_000)
        eventually(lambda: table.state["p2"]["soldiers"])
        assert (table.state["turn"], table.state["p2"]["life"], table.state["p2"]["grave"]) == (4, 8, 1)


def test_doctor_looks_through_the_camera(tmp_path, stills, capsys):
    (tmp_path / "settings.toml").write_text('[table]\ndevices = "virtual"')
    with phone_camera(stills[2]) as phone:
        assert main(["doctor", "--camera", phone.address, "--data", str(tmp_path)]) == 0
        assert "ok    Camera: 1280 × 720, showing Barrenia's mat and 2 cards" in capsys.readouterr().out
        phone.on = False
        assert main(["doctor", "--camera", phone.address, "--data", str(tmp_path)]) == 1
        assert "FAULT Camera: its address answers with error 503" in capsys.readouterr().out


def test_a_setting_without_the_extra_is_shown_and_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.camera.find_spec", lambda _: None)
    with service(tmp_path, '[camera]\nsource = "usb"\n') as table:
        assert "--camera" in eventually(lambda: table.faults.get("Camera"))
        assert table.play("new barrenia")
