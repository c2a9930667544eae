"""`replay`: plays a file of notation and stores nothing."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import msgspec

from ..games.engine.refusal import Refusal
from ..match.journal_file import JournalFile
from ..match.notation import is_blank
from ..match.snapshot import Snapshot
from ..match.table import Table
from .common import Args, Commands, add_cards_option, add_encoding_option, command, library_with, text_at


def add_to(commands: Commands) -> None:
    replay = command(commands, "replay", _replay, "play a file of notation, storing nothing")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--json", action="store_true", help="print a line of JSON for each command")
    add_encoding_option(replay, "FILE")
    add_cards_option(replay, "--cards-encoding")


def _replay(args: Args) -> int:
    lines = re.split(r"\r*\n|\r", text_at(args.file, args.encoding))
    table, status = Table(JournalFile(), library_with(args.cards, args.data, args), replaying=True), 0
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        refusal = None
        try:
            table.submit(line)
        except Refusal as error:
            refusal, status = error, 1
        print((as_json if args.json else as_text)(number, table.now.value, refusal))
    return status


def as_json(number: int, now: Snapshot, refusal: Refusal | None, more: Mapping[str, object] = {}) -> str:
    why = {"rule": refusal.rule, "message": str(refusal)} if refusal else {}
    reply = {"line": number, "ok": not refusal, **why, **more, "state": now.state}
    text = msgspec.json.format(msgspec.json.encode(reply), indent=0).decode()
    # The output is ASCII, for any locale. Only the slower encoder escapes the rest.
    return text if text.isascii() else json.dumps(reply)


def as_text(number: int, now: Snapshot, refusal: Refusal | None) -> str:
    if refusal:
        return f"{number:>4}  REFUSED: {refusal}"
    told = [now.notice] if now.notice else [event.text for event in now.last_gesture]
    asked = now.position and now.position.state.question
    return f"{number:>4}  {' '.join([*told, f'QUESTION: {asked.text}'] if asked else told)}"
