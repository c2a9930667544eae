"""The HTTP routes, against the running service."""

import io
import json
from contextlib import ExitStack

import pytest
from PIL import Image

from companion.dashboard.routes.flask_app import create_app
from companion.dashboard.streams import MOST_STREAMS
from tests.support.service import CODE, eventually, service


@pytest.fixture
def table(tmp_path):
    with service(tmp_path) as running:
        yield running


@pytest.fixture
def client(table):
    return create_app(table.services).test_client()


def post(table, body, **options):
    with table.open("/api/commands", body, **options) as response:
        return response.status, json.load(response)


def event(stream):
    line = stream.readline()
    assert stream.readline() == b"\n"
    return json.loads(line.removeprefix(b"data: "))


def test_there_is_no_state_before_the_first_match(table):
    assert table.now() == {"seq": 0, "state": None}


def test_each_outcome_has_its_status(table):
    assert post(table, {"command": "next"})[1]["rule"] == "G1"
    status, answer = post(table, {"command": "new barrenia first=p1"})
    assert (status, answer) == (200, {"ok": True, **table.now()})
    assert post(table, {"command": "next"}, joined=False)[0] == 401
    assert post(table, {"command": "p1 dance"})[0] == 400
    assert post(table, {"command": "next", "seen": 0})[0] == 409
    status, answer = post(table, {"command": "p1 attack S1"})
    assert (status, answer["rule"], answer["can_force"]) == (409, "B12", True)
    assert table.now()["seq"] == 1


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"next",
        b"[]",
        b"{}",
        b'{"command": 3}',
        b'{"command": ""}',
        b'{"command": "next", "seen": "1"}',
        b'{"command": "\xff"}',
        b'{"command": "\\ud800"}',
        b'{"command": "next", "commands": ["end"]}',
        b'{"x":' + b"[" * 9000,
    ],
)
def test_a_malformed_request_is_a_400_that_says_why(client, body):
    response = client.post("/api/commands", data=body, headers={"Authorization": f"Bearer {CODE}"})
    assert (response.status_code, response.json["ok"]) == (400, False)
    assert response.json["message"]


def test_a_screen_shows_the_code_only_to_those_who_have_it(table):
    zxingcpp = pytest.importorskip("zxingcpp")

    def link(**options):
        with table.open("/api/screens/p2.png", **options) as response:
            picture = Image.open(io.BytesIO(response.read()))
        assert picture.size == (128, 64)
        return zxingcpp.read_barcodes(picture.convert("L").resize((512, 256), 0))[0].text

    assert link() == f"{table.url}/#{CODE}"
    assert link(joined=False) == f"{table.url}/#"


def test_the_stream_gives_the_state_at_once_and_after_each_change(table):
    with table.open("/api/events", joined=False) as stream:
        assert stream.headers.get_content_type() == "text/event-stream"
        assert event(stream) == table.now()
        for command in ("new barrenia", "p1 life -1", "undo"):
            table.play(command)
            assert event(stream) == table.now()


def test_streams_are_capped_so_that_commands_get_through_and_freed_when_phones_hang_up(table):
    def status():
        with table.open("/api/events") as stream:
            return stream.status

    with ExitStack() as phones:
        streams = [phones.enter_context(table.open("/api/events")) for _ in range(MOST_STREAMS)]
        assert {event(stream)["seq"] for stream in streams} == {0}
        assert status() == 503
        table.play("new barrenia")
        assert {event(stream)["seq"] for stream in streams} == {1}
    eventually(lambda: status() == 200)
