"""Plays every .match file here through `companion replay`, holding each line to its comment.

`# cards: a.csv` names sheets beside the file. After a command, `#= path=value` states what must hold (a list
is compared as its cards' ids), and `#! RULE` that it is refused under that rule, changing nothing.
Every other command must be accepted.
"""

import json
import re
from pathlib import Path

import pytest

from companion.cli import main

SCENARIOS = sorted(Path(__file__).parent.glob("*.match"))


def shown(state, path):
    for key in path.split("."):
        state = state[int(key)] if isinstance(state, list) else state[key]
    if isinstance(state, list):
        return ",".join(item["card"] if isinstance(item, dict) else item for item in state)
    return state if isinstance(state, str) else json.dumps(state)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(scenario, capsys):
    text = scenario.read_text(encoding="utf-8")
    sheets = " ".join(re.findall(r"^# cards:(.*)", text, re.M)).split()
    status = main(["replay", str(scenario), "--json", *(f"--cards={scenario.parent / s}" for s in sheets)])
    printed = capsys.readouterr()
    replies = {reply["line"]: reply for reply in map(json.loads, printed.out.splitlines())}
    assert printed.err == ""
    assert status == int("#!" in text)

    before = None
    for number, line in enumerate(text.splitlines(), 1):
        command, _, comment = line.partition("#")
        if not command.strip():
            continue
        reply = replies[number]
        where = f"{scenario.name}:{number}: {command.strip()}: {reply.get('message', 'accepted')}"
        if comment.startswith("!"):
            rule = comment.split()[1]
            assert (reply["ok"], reply.get("rule")) == (False, rule), where
            assert reply["message"].endswith(f"({rule})"), where
            assert reply["state"] == before, where
        else:
            assert reply["ok"], where
            wanted = dict(re.findall(r"([\w.]+)=(\S*)", comment[1:])) if comment.startswith("=") else {}
            assert {path: shown(reply["state"], path) for path in wanted} == wanted, where
        before = reply["state"]
