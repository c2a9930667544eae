"""`replay`: plays a file of notation and stores nothing."""

import json
import re
from pathlib import Path
from typing import Any

from ..games.engine.refusal import Refusal
from ..match.journal_file import JournalFile
from ..match.notation import is_blank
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
    table, status = Table(JournalFile(), library_with(args.cards, args.data, args)), 0
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        reply: dict[str, Any] = {"line": number, "ok": True}
        try:
            now = table.submit(line)
            told = [now.notice] if now.notice else [event.text for event in now.last_gesture]
            told += (
                [f"QUESTION: {now.view.question.text}"]
                if not args.json and now.view and now.view.question
                else []
            )
        except Refusal as refusal:
            reply |= {"ok": False, "rule": refusal.rule, "message": str(refusal)}
            told, status = [f"REFUSED: {refusal}"], 1
        if args.json:
            print(json.dumps({**reply, "state": table.now.value.state}))
        else:
            print(f"{number:>4}  {' '.join(told)}")
    return status
