"""A host's and a player's side of a night, over HTTP."""

import json
import urllib.error
import urllib.request
from urllib.parse import quote

from tests.support.service import Client

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def add_table(host, name):
    return at(host, name, host.get("/api/tables", {"name": name})["code"])


def at(host, name, code):
    return Client(f"{host.url.removeprefix('http://')}/t/{quote(name)}", code)


def ask(client, path, body=None, method=None):
    """The status, and the JSON that came with it."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(
        client.url + path, data, {"Authorization": f"Bearer {client.code}"}, method=method
    )
    try:
        response = _DIRECT.open(request, timeout=30)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.load(response) if is_json else None


def beat(table, winner, loser):
    table.play(f'new barrenia p1.name="{winner}" p2.name="{loser}"', "p2 life -1", "p2 concede")


def records(host):
    """Each player's wins, losses and draws."""
    return {
        each["player"]: (each["wins"], each["losses"], each["draws"])
        for each in host.get("/api/standings")["standings"]
    }


def history(host):
    """Each match's players and winner, the oldest first."""
    return [(*each["names"], each["winner"]) for each in reversed(host.get("/ui/history")["matches"])]


def change(host, what, **details):
    return host.get("/ui/night", {"do": what, **details})["night"]


def open_night(host, names, **details):
    change(host, "open", **{"game": "barrenia", **details})
    return change(host, "add", names=names)


def pairings(host):
    """This round's, each with its players' `names`."""
    night = host.get("/ui/night")["night"]
    names = {player["id"]: player["name"] for player in night["players"]}
    return [
        each | {"names": [names[id_] for id_ in each["players"]]} for each in night["rounds"][-1]["pairings"]
    ]


def offer(table):
    return (table.get("/ui/live")["night"] or {}).get("offer")


def online(host):
    return {each["name"]: each["online"] for each in host.get("/api/tables")["tables"]}
