"""Real processes and a real broker. Each is killed in turn, and the standings must come out right."""

import signal
from collections import Counter
from contextlib import ExitStack

import pytest

from tests.night.helpers import change, history, offer, online, open_night, pairings, records
from tests.night.test_link import soon
from tests.support.process import served


@pytest.mark.long
def test_a_night_survives_the_death_of_each_process(tmp_path, broker):
    with ExitStack() as stack:

        def start(name):
            role = "--gather" if name == "host" else "--follow"
            return stack.enter_context(served(tmp_path / name, "--mqtt", broker.url, "--name", name, role))

        def kill(table):
            table.process.kill()
            table.process.wait()

        def begin(number):
            """Pairs the round, and starts each table's match. Gives the players, by table."""
            soon(lambda: online(tables["host"]) == dict.fromkeys(tables, True))
            change(tables["host"], "pair", round=number)
            for table in tables.values():
                offered = soon(
                    lambda table=table: (made := offer(table)) and made["seating"]["round"] == number and made
                )
                table.play(*offered["commands"], "p2 life -3")
            return {each["table"]: each["names"] for each in pairings(tables["host"])}

        def settle():
            soon(lambda: {name: each[0] for name, each in records(tables["host"]).items() if each[0]} == wins)

        tables, wins = {name: start(name) for name in ("host", "left", "right")}, Counter()
        open_night(tables["host"], "Ada, Bo, Cy, Di, Ed, Flo")

        # The broker dies, and one box is restarted before it is back.
        seated = begin(1)
        broker.kill()
        for name, table in tables.items():
            table.play("p2 concede")
            wins[seated[name][0]] += 1
        soon(lambda: not online(tables["host"])["left"])
        kill(tables["left"])
        tables["left"] = start("left")
        broker.start()
        settle()

        # The host dies after hearing of a result, which is then corrected by undo.
        seated = begin(2)
        tables["left"].play("p2 concede")
        soon(lambda: records(tables["host"])[seated["left"][0]][0] > wins[seated["left"][0]])
        kill(tables["host"])
        tables["left"].play("undo", "p1 concede")
        tables["right"].play("p1 concede")
        tables["host"] = start("host")
        tables["host"].play("p1 concede")
        wins.update(names[1] for names in seated.values())
        settle()

        # One box is killed as its match ends. The other falls silent, as when its plug is pulled.
        seated = begin(3)
        tables["left"].process.send_signal(signal.SIGSTOP)
        tables["right"].play("p2 concede")
        kill(tables["right"])
        soon(lambda: online(tables["host"]) == {"host": True, "left": False, "right": False})
        kill(tables["left"])
        tables |= {name: start(name) for name in ("left", "right")}
        for name in ("host", "left"):
            tables[name].play("p2 concede")
        wins.update(names[0] for names in seated.values())
        settle()

        soon(
            lambda: all("every match" in tables[name].get("/ui/night")["link"] for name in ("left", "right"))
        )
        played = history(tables["host"])
        assert len(played) == len({frozenset(each[:2]) for each in played}) == 9
        assert records(tables["host"]) == {
            name: (wins[name], 3 - wins[name], 0) for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
        }
