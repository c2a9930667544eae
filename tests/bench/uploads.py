"""The service's peak memory through one run of every kind of large job, each sent by two phones at once."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

from companion.library.sheets import MOST_CARDS
from tests.bench import large_files, stock
from tests.support.process import served

TARGET = 200  # MB
IMPORT = "/ui/library/import?apply&keep&name="


def megabytes(process, measure="VmRSS"):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) * 1024 / 1e6


def send(table, path, body=None, *, method="POST", expect=(200,)):
    """It is sent again while the table says that it is busy."""
    while True:
        connection = HTTPConnection(table.url.removeprefix("http://"), timeout=900)
        connection.request(method, path, body, {"Authorization": f"Bearer {table.code}"})
        with connection.getresponse() as response:
            status, content = response.status, response.read()
        if status != 503 or b"busy" not in content:
            assert status in expect, (path, status, content[:300])
            return content


def twice(table, *request, **options):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda _: send(table, *request, **options), range(2)))


def imported(table, name, content):
    answers = [json.loads(each) for each in twice(table, IMPORT + name, content)]
    assert any(each.get("imported") for each in answers), answers[0]["problems"][:3]


def printed(table, photo, **order):
    """A photo comes meanwhile."""
    token = json.loads(send(table, "/ui/print", json.dumps(order)))["token"]
    send(table, "/ui/photo", photo, expect=[422])
    while not (file := json.loads(send(table, f"/ui/print/{token}", method="GET")).get("file")):
        time.sleep(0.5)
    twice(table, file["address"], method="GET")


def jobs(table):
    """Names each kind once it is done. Pictures need the most, so they come last, on top of the rest."""
    rows, pictures = large_files.card_rows(MOST_CARDS), large_files.pictures()
    imported(table, "cards.csv", large_files.as_csv(rows, "cp1252"))
    table.play("new barrenia")
    imported(table, "cards.csv", large_files.as_csv([{**row, "cost": "1"} for row in rows]))
    twice(table, "/ui/library/export.csv", method="GET")
    yield f"sheets of {MOST_CARDS:,} cards"
    for content in large_files.refused_sheets():
        twice(table, IMPORT + "numbers.csv", content, expect=[200, 413])
    yield "sheets that are refused"
    imported(table, "cards.xlsx", large_files.as_workbook([rows[0], *(row.values() for row in rows)]))
    imported(table, "cards.zip", large_files.bundle(rows, large_files.set_of_art()))
    yield "workbooks, and a set's art"
    for name, cards, copies in (("few", 20, 1), ("set", 100, 1), ("run", 1000, 5)):
        deck = [{**row, "copies": copies, "art": f"{at}.jpg"} for at, row in enumerate(rows[:cards])]
        imported(table, f"{name}.csv&deck={name}", large_files.as_csv(deck))
    printed(table, pictures["12.jpg"], game="barrenia", deck="run", backs=True, bleed=True)
    yield "PDFs"
    for deck, output in (("set", "png"), ("set", "tts"), ("few", "tts")):
        printed(table, pictures["12.jpg"], game="barrenia", deck=deck, output=output)
    yield "PNGs and deck sheets"
    export = table.get("/ui/history/1.json")
    matches = {f"{uid}.json": large_files.long_match(export, 30_000_000, uid) for uid in range(3)}
    twice(table, "/ui/history", large_files.long_match(export, 30_000_000, 9))
    twice(table, "/ui/history", large_files.zipped(matches))
    twice(table, "/ui/history", bytes(40_000_000), expect=[400])
    twice(table, "/ui/history", twice(table, "/ui/history.zip", method="GET")[0])
    yield "matches"
    backup, _ = twice(table, "/ui/backup.zip", method="GET")
    twice(table, "/ui/restore", backup)
    table.play("new barrenia")
    yield "backups and restores"
    for photo in [pictures["12.jpg"]] * 3 + list(pictures.values()):
        twice(table, "/ui/photo", photo, expect=[422])
    yield "photos"
    for picture in pictures.values():
        twice(table, "/ui/library/barrenia/art?id=C1", picture, method="PUT")
    yield "cards' pictures"
    # A byte after its end makes each a new picture.
    imported(
        table, "cards.zip", large_files.bundle(rows, {name: each + b"0" for name, each in pictures.items()})
    )
    yield "zips with the largest pictures"


def uploads(folder, _):
    with served(stock.journal(folder, 200)) as table:
        table.play("new barrenia")
        for kind in jobs(table):
            peak, after = megabytes(table.process, "VmHWM"), megabytes(table.process)
            Path(f"/proc/{table.process.pid}/clear_refs").write_text("5")  # the peak starts afresh
            yield (
                f"Peak memory: {kind}",
                f"{peak:.0f} MB ({after:.0f} afterwards)",
                f"{TARGET} MB",
                peak < TARGET,
            )
