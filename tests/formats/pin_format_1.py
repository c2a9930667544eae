"""Made the files in format-1/, which are never remade. It runs only on the release that stored that format:

    git worktree add ../released d03d084 && cd ../released && python - FOLDER < .../pin_format_1.py

`backup.zip` holds every scenario as far as it was accepted, and then some matches for what those leave out.
`exports.zip` has the same matches. `pinned.json.xz` has what the release showed after each stored move, and
after each command of 36 simulated matches.
"""

import json
import lzma
import re
import sys
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.games.refusal import Refusal
from companion.library.sheet import read_bytes, read_sheet
from companion.match.backups import archive
from companion.match.disk import Disk
from companion.match.history import exchange

from companion.games import show
from companion.library.importing import import_sheet
from companion.library.library import Library
from companion.match.notation import is_blank
from companion.match.table import Table
from tests.simulation.league import play_league

SCENARIOS = Path("tests/scenarios")
ODD_CARDS = b"""id,name,kind,cost,fury,territory,timing,duration,effect
Z1,Echo,Soldier,0,1000,Hive Union,,,When you take damage: gain 1 life; take 1 damage
Z2,Omen,Rear,0,,Hive Union,Standard,Lasting,At your end stage: rest chosen soldier
Z3,Pact,Rear,0,,Hive Union,Standard,Lasting,Activate: rest chosen soldier; ready chosen soldier
Z4,Plain,Soldier,0,1000,Hive Union,,,Remind: say its name
Z5,Toll,Rear,0,,Hive Union,Standard,Lasting,When a rear leaves the field: rest chosen soldier
Z6,Candle,Rear,0,,Hive Union,Standard,Linger 1,
Z7,Tithe,Soldier,0,1000,Hive Union,,,"When energized: gain 1 energy
When energized: rest chosen soldier"
"""
ODD_KAIJU = b"""id,name,kind,belly,grit,tough,brute,learn,use,damage,effect
Y1,Watcher,Kaiju,20,0,0,0,,,,When this blocks: destroy chosen enemy attack
Y2,Swipe,Attack,,,,,0,0,1,
Y3,Stamp,Attack,,,,,0,0,1,
Y4,Gnaw,Attack,,,,,0,0,1,When this hits: destroy chosen own attack
Y5,Flinch,Reflex,,,,,,,,When played: destroy chosen enemy attack
"""
BARRENIA = "new barrenia first=p1"
KAIJU = "new kaiju first=p1 p1.kaiju=20/0/0/0 p2.kaiju=20/0/0/0"
# A list is one gesture.
MORE = [
    [
        f'{BARRENIA} p1.deck="Mad Dunes"',
        "p2 place Z1",
        "end",
        "end",
        "p1 scan Z4",
        "next",
        "p1 attack ?",
        "next",
    ],
    [BARRENIA, "p1 place Z4", "p1 place Z4", "p1 move Z4@2 1", "p1 scan Z7", "p1 choose Z4@p1.1b"],
    [KAIJU, "p1 scan Y2", "p1 scan Y3", "p1 scan Y2", "p2 reflex Y5 fail", "p2 choose Y3"],
    [KAIJU, "p1 scan Y2", "p1 scan Y4", "p1 scan Y4", "p1 use Y2 on Y2", "p1 choose Y2"],
    [BARRENIA, "p1 place Z4", "p1 place Z4", "p1 place Z2", ["end", "p2 scan Z4"], "next", "undo"],
    [BARRENIA, "p1 scan Z4", *["p1 place Z4"] * 2, "p1 place Z3", "p1 activate Z3 on Z4@1", "p1 choose Z4@2"],
    [
        BARRENIA,
        "p1 scan Z4",
        *["p1 place Z4"] * 2,
        "p1 place Z3",
        "p1 place Z5",
        "p1 play Z6",
        "end",
        "end",
        "end",
        "next",
    ],
    [BARRENIA, "end", "end", "p1 scan Z4", "next", "p1 attack ?", "force p2 counter Z4~2", "p1 choose 500"],
    [
        BARRENIA,
        "p1 place Z4~1",
        "p1 paralyze Z4",
        "p1 boost Z4 fury +500 lasts=turn",
        "end",
        "end",
        "end",
        "undo 2",
    ],
    [
        BARRENIA,
        "p1 place Z4",
        "p1 place Z4",
        "p1 place Z2",
        "p1 scan Z4",
        "next",
        "p1 deck -40",
        "p1 choose Z4@2",
    ],
    [
        "new kaiju first=p1 p1.kaiju=20/0/0/0 p2.kaiju=Y1",
        *["p1 scan Y2", "p1 scan Y3", "p1 scan Y2", "p2 reflex ? success", "p2 choose Y3", "end"],
    ],
    [
        "new kaiju first=p1 p1.kaiju=Y1 p2.kaiju=Y1",
        "p1 scan Y2",
        "p1 scan Y2",
        "bookmark note=Odd",
        "p2 reflex ?",
    ],
]


def told(events):
    return [[event.kind, event.seat, event.card, event.amount] for event in events]


def store(data):
    import_sheet(Library(folder=data), read_bytes(ODD_CARDS, "odd.csv"), "odd.csv", apply=True)
    import_sheet(Library(folder=data), read_bytes(ODD_KAIJU, "kaiju.csv"), "kaiju.csv", apply=True)
    with closing(Disk(data)) as disk:
        for scenario in sorted(SCENARIOS.glob("*.match")):
            text = scenario.read_text(encoding="utf-8")
            sheets = " ".join(re.findall(r"^# cards:(.*)", text, re.M)).split()
            table = Table(disk, Library([read_sheet(SCENARIOS / name) for name in sheets]), lambda: 0.0)
            for line in (line for line in text.splitlines() if not is_blank(line)):
                with suppress(Refusal):
                    table.submit(line)
        table = Table(disk, Library(folder=data), lambda: 0.0)
        for gesture in (gesture for match in MORE for gesture in match):
            table.submit(*([gesture] if isinstance(gesture, str) else gesture))
        with table.editing() as journal, (OUT / "exports.zip").open("wb") as exports:
            exchange.write_all(journal, exports)
            return [stored(journal, number) for (number,) in journal.run("SELECT id FROM matches").fetchall()]


def stored(journal, number):
    at = journal.open(number)
    match, moves = at.match, []
    for move in journal.moves(match, 0, journal.last_number(match)):
        state = journal.position(match, move.number).state
        moves.append([move.command, show.summary(match.game, state, match.cards), told(move.events)])
    return {"id": number, "head": at.number, "moves": moves}


def simulated(match):
    shown = [
        [str(command), show.summary(match.game, state, match.cards), told(events)]
        for _, (state, events, command) in match.moves
    ]
    return {"new": match.notation[0], "moves": shown}


if __name__ == "__main__":
    OUT = Path(sys.argv[1])
    with TemporaryDirectory() as folder, (OUT / "backup.zip").open("wb") as backup:
        pinned = {"stored": store(Path(folder))}
        archive.write(Path(folder), backup)
    played = [*islice(play_league("barrenia", [7]), 0, None, 2), *play_league("kaiju", [7, 8])][:36]
    pinned["simulated"] = list(map(simulated, played))
    (OUT / "pinned.json.xz").write_bytes(lzma.compress(json.dumps(pinned).encode()))
