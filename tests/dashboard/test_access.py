"""Who may do what: the join code, guessing it, and other websites."""

import io
import itertools
import json
import socket
import threading
from contextlib import ExitStack

import pytest
from PIL import Image

from companion.dashboard import connections
from companion.dashboard.gate import MOST_GUESSES, MOST_GUESSES_IN_ALL, WINDOW, Gate
from companion.dashboard.routes.flask_app import create_app
from companion.dashboard.server import MOST_CONNECTIONS
from tests.support.service import Client, eventually, service

WATCHING = {"/api/state", "/api/events", "/api/screens/p1.png", "/ui/live", "/ui/events"}
WATCHING |= {"/api/tables", "/api/standings", "/ui/night", "/ui/night/events", "/night", "/night/tv"}
UNGUESSABLE = {"/ui/pictures/1"}
FRAMES = {
    "/",
    "/tv",
    "/table",
    "/camera",
    "/cards",
    "/history",
    "/rules",
    "/simulate",
    "/static/shared/api.js",
}
FRAMES |= {"/ui/print/1/a.pdf"}  # its address is its key
SAMPLES = {"seat": "p1", "game": "barrenia", "form": "json"}
NAMES = {
    "api.screen": "p1",
    "history.page": "history",
    "assets.asset": "shared/api.js",
    "printing.fetch": "a.pdf",
}


@pytest.fixture
def table(tmp_path):
    with service(tmp_path, code=None) as running:
        yield running


def routes(table):
    """Every method of every route, with a path that reaches it."""
    for rule in create_app(table.services).url_map.iter_rules():
        values = {
            name: NAMES.get(rule.endpoint) if name == "name" else SAMPLES.get(name, 1)
            for name in rule.arguments
        }
        for method in rule.methods - {"OPTIONS", "HEAD"}:
            yield method, rule.build(values)[1]


def status(table, path, body=None, **options):
    with table.open(path, body, **options) as response:
        return response.status


def test_only_watching_needs_no_code_and_nothing_that_it_serves_reveals_it(table):
    client, served = create_app(table.services).test_client(), {}
    every = list(routes(table))
    for method, path in every:
        response = client.open(path, method=method)
        if response.status_code != 401:
            served[method, path] = f"{response.headers}{response.data}".upper()
    assert len(every) > 50
    assert set(served) == {("GET", path) for path in WATCHING | FRAMES | UNGUESSABLE}
    for secret in (table.code, table.services.gate.token.upper()):
        assert not any(secret in text for text in served.values())


def test_a_mirrored_display_is_the_same_whatever_the_code(table):
    def screens(**options):
        table.panel.catch_up()
        return [table.open(f"/api/screens/{name}.png", **options).read() for name in ("p1", "p2", "stage")]

    public, private = screens(joined=False), screens()
    table.code = table.get("/ui/invitation", b"")["code"]
    assert screens(joined=False) == public
    assert not set(screens()) & {*public, *private}


def test_each_table_has_its_own_code_and_keeps_it(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
    first = Gate(tmp_path / "a").code.value
    assert Gate(tmp_path / "b").code.value != first == Gate(tmp_path / "a").code.value


def test_a_new_code_shuts_out_the_old_one_its_token_and_its_streams(table, tmp_path):
    with table.open("/ui/games") as response:
        holder = Client(table.url.removeprefix("http://"), response.headers["Join-Token"])
    with holder.open("/ui/table/events") as displays, holder.open("/api/events") as watching:
        new = holder.get("/ui/invitation", b"")["code"]
        assert displays.read().count(b"data: ") >= 1, "it has ended"
        assert [status(each, "/ui/games") for each in (table, holder)] == [401, 401]
        table.code = new
        table.play("new barrenia")
        assert b'"seq":1' in b"".join(itertools.islice(watching, 3))
    assert Gate(tmp_path).code.value == new


def test_the_code_is_changed_on_the_buttons(table):
    for button in ("alt", "p1_minus", "next", "p1_plus", "next"):
        table.virtual.push(button, True)
        table.virtual.push(button, False)
    eventually(lambda: status(table, "/ui/games") == 401)
    eventually(lambda: table.panel.scene.value.overlay.invitation.code != table.code)


def test_guessing_is_slowed_and_a_phone_that_has_joined_plays_on(table):
    table.play("new barrenia")
    guesses = [
        status(table, path, Authorization=f"Bearer GUESS{number}")
        for number, path in enumerate(["/ui/games"] * MOST_GUESSES + ["/ui/games", "/api/screens/p1.png"])
    ]
    assert guesses == [401] * MOST_GUESSES + [429, 200]
    assert (status(table, "/ui/games", joined=False), status(table, "/api/state", joined=False)) == (401, 200)
    table.play("next")


def test_a_guesser_must_wait_even_with_the_right_code(tmp_path):
    now = [0]
    gate = Gate(tmp_path, "RIGHT", lambda: now[0])
    assert {gate.check("stale", "OLD") for _ in range(50)} == {"out"}
    assert gate.check("stale", "right") == "in"
    for number in range(MOST_GUESSES):
        gate.check("guesser", f"WRONG{number}")
    assert (gate.check("guesser", "RIGHT"), gate.check("newcomer", "RIGHT")) == ("wait", "in")

    for number in range(MOST_GUESSES_IN_ALL):
        gate.check(f"address {number}", "WRONG")
    assert (gate.check("late", "RIGHT"), gate.check("newcomer", "RIGHT")) == ("wait", "in")
    assert gate.check("a new address", Gate(tmp_path, "RIGHT").token) == "in", "a token outlasts a restart"
    now[0] = WINDOW
    assert gate.check("guesser", "RIGHT") == "in"


@pytest.mark.parametrize(
    ("headers", "answer"),
    [
        ({"Host": "rebound.example.com:8080"}, 403),
        ({"Host": "127.0.0.1.example.com"}, 403),
        ({"Origin": "http://example.com"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "raspberrypi.local:8080", "Origin": "http://raspberrypi.local:8080"}, 200),
        ({"Host": "[::1]:8080"}, 200),
        ({"Host": "table.example.org"}, 200),
    ],
)
def test_another_website_is_refused_even_with_the_code(tmp_path, headers, answer):
    with service(tmp_path, '[server]\nnames = ["Table.example.org"]') as table:
        assert status(table, "/api/commands", {"command": "new barrenia"}, **headers) == answer
        assert status(table, "/api/state", joined=False, **headers) == answer


def test_no_cookie_or_preflight_opens_a_way_in(table):
    client = create_app(table.services).test_client()
    joined = client.get("/ui/games", headers={"Authorization": f"Bearer {table.code}"})
    preflight = client.options("/api/commands", headers={"Origin": "http://example.com"})
    names = [name for each in (joined, preflight) for name, _ in each.headers]
    assert not [name for name in names if name.startswith(("Set-", "Access-"))]
    assert client.post("/api/commands", json={"command": "new barrenia"}).status_code == 401


def test_a_strangers_upload_is_not_stored(table, monkeypatch):
    stored = []
    append = connections.OverflowableBuffer.append
    monkeypatch.setattr(
        connections.OverflowableBuffer,
        "append",
        lambda self, part: (stored.append(len(part)), append(self, part)),
    )
    assert status(table, "/ui/restore", bytes(2_000_000), joined=False) == 401
    assert sum(stored) < 2000
    assert status(table, "/ui/restore", bytes(2_000_000)) == 400
    assert sum(stored) > 2_000_000


def picture(size):
    out = io.BytesIO()
    Image.new("1", size).save(out, "PNG")
    return out.getvalue()


@pytest.mark.parametrize(
    ("path", "body", "answer"),
    [
        ("/api/commands", lambda: b" " * 70_000, 413),
        ("/api/commands", lambda: {"command": "p1 life +" + "9" * 900}, 400),
        ("/api/commands", lambda: {"command": "next " * 300}, 400),
        ("/api/commands", lambda: {"command": "next", "seen": 10**40}, (400, 409)),
        ("/api/commands", lambda: {"commands": ["next"] * 11}, 400),
        ("/ui/library/import", lambda: bytes(10_600_000), 413),
        ("/ui/photo", lambda: bytes(27_000_000), 413),
        ("/ui/photo", lambda: picture((20_000, 20_000)), 400),
        ("/ui/history", lambda: bytes(40_000_001), 413),
        ("/ui/history/99999999999999999999", lambda: None, 404),
    ],
)
def test_past_a_limit_the_answer_says_so(table, path, body, answer):
    table.play("new barrenia")
    with table.open(path, body()) as response:
        assert response.status in (answer if isinstance(answer, tuple) else [answer])
        assert json.load(response)["message"]


def test_a_vast_upload_or_header_is_refused_before_it_is_read(table):
    for extra, answer in ((b"Content-Length: 900000000", b"413"), (b"X: " + b"x" * 17_000, b"431")):
        with socket.create_connection(("127.0.0.1", int(table.url.rpartition(":")[2])), 5) as connection:
            connection.sendall(b"POST /ui/restore HTTP/1.1\r\n" + extra + b"\r\n\r\n")
            assert answer in connection.recv(20)


def test_idle_connections_from_one_address_keep_nobody_out(table):
    address = ("127.0.0.1", int(table.url.rpartition(":")[2]))
    with ExitStack() as idle:
        for _ in range(MOST_CONNECTIONS + 20):
            idle.enter_context(socket.create_connection(address, 5))
        table.play("new barrenia")


def test_long_jobs_leave_threads_for_commands(table, monkeypatch):
    monkeypatch.setattr("companion.dashboard.services._heavy", threading.Semaphore(0))
    assert status(table, "/ui/report/kaiju.json") == 503
    table.play("new barrenia")


@pytest.mark.long
def test_no_route_answers_nonsense_with_a_500(table):
    table.play("new barrenia first=p1", "bookmark")
    client = create_app(table.services).test_client()
    odd = "\ud7ff\x00'\"<%s>" * 3
    fields = dict.fromkeys(
        ("game", "deck", "name", "code", "card", "note", "text", "was", "sheet", "command"), odd
    )
    bodies = [
        b"",
        b"\xff\xfe\x00",
        b"PK\x03\x04",
        b"[]",
        b"null",
        b"{}",
        json.dumps(fields),
        json.dumps({**fields, "game": "kaiju"}),
    ]
    queries = [
        {},
        dict.fromkeys(("id", "ref", "name", "code", "game", "renames", "deck", "seat", "house_rules"), odd),
    ]
    for (method, path), body, query in itertools.product(routes(table), bodies, queries):
        headers = {"Authorization": f"Bearer {table.services.gate.token}"}
        if method == "POST" or not body:
            with client.open(path, method=method, data=body, query_string=query, headers=headers) as response:
                assert response.status_code != 500, (method, path, body, query)
