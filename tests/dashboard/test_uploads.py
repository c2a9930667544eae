"""Uploads that are too large are refused in our words, and large jobs take turns."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from http.client import HTTPConnection

import pytest

from companion.dashboard import services

MEGABYTE = bytes(1_000_000)


def address(table):
    return "127.0.0.1", int(table.url.rpartition(":")[2])


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("path", "said"), [("/ui/photo", "A photo"), ("/api/commands", "64 kB")])
def test_a_sender_that_reads_nothing_until_it_is_done_hears_why(table, path, said, chunked):
    parts = [MEGABYTE] * 55
    length = {} if chunked else {"Content-Length": sum(map(len, parts))}
    connection = HTTPConnection(*address(table), timeout=30)
    connection.request("POST", path, parts, {"Authorization": f"Bearer {table.code}", **length})
    with connection.getresponse() as response:
        assert response.status == 413
        assert said in json.load(response)["message"]


@pytest.mark.parametrize("expect", ["", "Expect: 100-continue\r\n"])
@pytest.mark.parametrize(("joined", "said"), [(True, "A photo may be up to 25 MB"), (False, "An upload may")])
def test_the_refusal_needs_none_of_the_body(table, expect, joined, said):
    code = f"Authorization: Bearer {table.code}\r\n" * joined
    with socket.create_connection(address(table), 30) as connection:
        connection.sendall(
            f"POST /ui/photo HTTP/1.1\r\n{code}{expect}Content-Length: {10**12}\r\n\r\n".encode()
        )
        head, _, content = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert said in json.loads(content)["message"]


@pytest.mark.parametrize("path", ["/ui/restore", "/ui/history", "/ui/library/import?name=cards.zip"])
def test_each_kind_of_upload_states_its_own_limit(table, path):
    with table.open(path, b"", **{"Content-Length": str(10**12)}) as response:
        assert response.status == 413
        assert "may be up to" in json.load(response)["message"]


def test_the_rest_of_a_refused_upload_is_not_taken_for_a_request(table):
    head = f"POST /api/commands HTTP/1.1\r\nAuthorization: Bearer {table.code}\r\nContent-Length: "
    inner = f'{head}26\r\n\r\n{{"command":"new barrenia"}}'.encode()
    with socket.create_connection(address(table), 30) as connection:
        connection.sendall(f"{head}{10**9}\r\n\r\n".encode() + inner)
        assert connection.makefile("rb").read().count(b"HTTP/1.1") == 1
        connection.sendall(inner)
        assert table.state is None


def test_a_second_large_job_waits_for_the_first_and_commands_do_not(table):
    with ThreadPoolExecutor() as pool:
        with services.heavy_turn():
            report = pool.submit(table.get, "/ui/report/kaiju.json")
            table.play("new barrenia")
            assert not wait([report], 0.2).done
        assert report.result()


def test_it_does_not_wait_for_ever(table, monkeypatch):
    monkeypatch.setattr(services, "_LONGEST_WAIT", 0.01)
    with services.heavy_turn(), table.open("/ui/report/kaiju.json") as response:
        assert response.status == 503
        assert "busy" in json.load(response)["message"]
    assert table.get("/ui/report/kaiju.json")
