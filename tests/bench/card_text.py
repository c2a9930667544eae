"""Checking a sheet of cards as designers word them, from the command's start to its end."""

import json
import re
import subprocess
import time
from itertools import cycle
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from companion.library.sheets import export_csv, read_sheet
from tests.bench.release import HERE, program_in

WORDINGS = Path(__file__).parents[1] / "wordings"
CARDS = 500


def sheet():
    """Each round has other numbers, so that little is gained by remembering a text."""
    worded = [
        entry for game in ("barrenia", "kaiju") for entry in read_sheet(WORDINGS / f"{game}.csv").entries
    ]
    entries = []
    for number, entry in zip(range(CARDS), cycle(worded)):
        more, card = number // len(worded), entry.card
        effect = re.sub(r"\b[1-6]", lambda digit, more=more: str(int(digit[0]) + more), card.effect)
        name = card.name + ["", " Elder", " Scion", " Herald"][more]
        card = replace(card, id=f"C{number}", name=name, effect=effect.replace(card.name, name))
        entries.append(entry._replace(card=card))
    return export_csv(entries)


def card_text(folder, _):
    (folder / "cards.csv").write_bytes(sheet())
    call, times = [*program_in(HERE), "cards", "check", "cards.csv", "--json"], []
    for _ in range(5):
        start = time.perf_counter()
        printed = subprocess.run(call, cwd=folder, capture_output=True, check=False).stdout
        times.append(time.perf_counter() - start)
    cards = json.loads(printed)["cards"]
    result = f"{median(times):.2f} s; {sum(card['automated'] for card in cards)} of {len(cards)} run"
    yield f"`companion cards check` of {CARDS} cards in a designer's words", result, "3 s", median(times) < 3
