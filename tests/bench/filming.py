"""The camera: how much of 120 filmed matches it reads, and one match through the live service."""

import os
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from statistics import median

from tests.camera.phone import phone_camera
from tests.camera.players import Players, played
from tests.camera.tabletop import FPS
from tests.support.process import served
from tests.support.service import eventually

FULL, HALF = (1920, 1080), (1280, 720)
# The last twenty have copies that share a code.
FILMS = [
    (game, 100 + number, (FULL, HALF)[number // 2 % 2], number >= 50)
    for number in range(60)
    for game in ("barrenia", "kaiju")
]


def scores():
    with ProcessPoolExecutor() as pool:
        return dict(zip(FILMS, pool.map(played, *zip(*FILMS, strict=True)), strict=True))


def _read(what, scores):
    gestures, missed = sum(each.gestures for each in scores), sum(len(each.missed) for each in scores)
    invented = sum(len(each.invented) for each in scores)
    result = f"{gestures - missed:,} of {gestures:,} read, {invented} invented"
    return what, result, "99%, and none", missed <= gestures / 100 and not invented


def rows(scores):
    full = [score for film, score in scores.items() if film[2] == FULL]
    cpu = 1000 * sum(each.cpu for each in full) / sum(each.frames for each in full)
    yield "Decoding, seeing and following a 1080p frame", f"{cpu:.1f} ms", "15 ms", cpu < 15
    for game in ("barrenia", "kaiju"):
        for size in (FULL, HALF):
            some = [score for film, score in scores.items() if (film[0], *film[2:]) == (game, size, False)]
            yield _read(f"{len(some)} matches of {game.title()} at {size[1]}p", some)
        some = [score for film, score in scores.items() if film[0] == game and film[3]]
        yield _read(f"{len(some)} of {game.title()} in which copies share a code", some)
        some = [score for film, score in scores.items() if film[0] == game and not film[3]]
        turns, presses = sum(each.turns for each in some), sum((each.presses for each in some), Counter())
        why = ", ".join(f"{count / turns:.2f} for {what}" for what, count in presses.most_common())
        dice = sum(each.dice for each in some) / turns
        yield (
            f"Presses a turn in {game.title()}",
            f"{presses.total() / turns:.2f}: {why}",
            f"{dice:.1f} with dice",
            presses.total() / turns < dice,
        )


def recorded(game, number):
    """A match's frames; by frame, what was pressed before it; and each seq with the frame that let it go."""
    players, frames, presses, let_go = Players(game, number, FULL), [], {}, {}
    submit, look = players.table.submit, players.mat.show

    def noted(*lines, **options):
        after = submit(*lines, **options)
        # A Vessel is detached by the press that brings its Reset, and not as the hand leaves.
        if options and lines[-1].verb != "detach":
            let_go[after.seq] = len(frames) - round((players.mat.at - players.mat.let_go) * FPS)
        elif not options:
            presses.setdefault(len(frames), []).extend(map(str, lines))
        return after

    players.table.submit, players.mat.show = noted, lambda jpeg: (frames.append(jpeg), look(jpeg))
    players.play()
    return players, frames, presses, let_go


def _cpu(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def live(folder, number=41):
    players, frames, presses, let_go = recorded("barrenia", number)
    sent, shown = [], {}
    bare = next(filter(None, frames))
    with phone_camera(bare) as phone, served(folder / "live", "--camera", phone.address) as table:
        table.play(players.lines[0])
        eventually(lambda: (table.get("/ui/camera")["picture"] or {}).get("mat"), 60)
        threading.Thread(target=_note_times, args=(table, shown), daemon=True).start()
        began = _cpu(table.process)
        for index, jpeg in enumerate([*frames, frames[-1]]):
            if index in presses:
                time.sleep(0.5)  # a player looks at the display first
                table.play(*presses[index])
            phone.jpeg, count = jpeg or phone.jpeg, phone.sent
            eventually(lambda count=count: phone.sent > count)
            sent.append(time.monotonic())
        cpu = 1000 * (_cpu(table.process) - began) / len(frames)
        began, count = _cpu(table.process), phone.sent
        time.sleep(15)
        still = 1000 * (_cpu(table.process) - began) / (phone.sent - count)
        same = table.state == players.truth.now.value.state
    yield (
        f"A match of {players.score.gestures} gestures, live from an MJPEG stream",
        "the same state" if same else "it drifted",
        "the same",
        same,
    )
    delays = [
        min(at for each, at in shown.items() if each >= seq) - sent[frame] for seq, frame in let_go.items()
    ]
    yield (
        "From the first frame with no hand to a phone",
        f"{median(delays):.2f} s (slowest {max(delays):.2f})",
        "1 s",
        max(delays) < 1,
    )
    yield "The whole service's CPU a frame, at 1080p", f"{cpu:.1f} ms", "15 ms", cpu < 15
    yield "The same, while the players think", f"{still:.1f} ms", "15 ms", still < 15


def _note_times(table, shown):
    with suppress(OSError), table.open("/api/events") as events:
        for line in events:
            if line.startswith(b'data: {"seq":'):
                shown[int(line[13:].partition(b",")[0])] = time.monotonic()


@contextmanager
def busy_camera(folder):
    """It sees a match on the other game's mat, so that it does all its looking and makes no move."""
    frames = list(filter(None, recorded("kaiju", 2)[1]))
    with phone_camera(frames[0]) as phone, served(folder / "busy", "--camera", phone.address) as table:

        def show():
            for phone.jpeg in cycle(frames):
                time.sleep(1 / FPS)
                if not phone.on:
                    return

        eventually(lambda: table.get("/ui/camera")["picture"], 60)
        threading.Thread(target=show, daemon=True).start()
        yield table
