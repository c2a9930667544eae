"""The `companion` command."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from .games.cards import Card
from .games.refusal import Refusal
from .library.library import Library
from .library.proofread import proofread
from .library.sheet import Problem, Sheet, Unreadable, read_sheet
from .match.database import CannotOpen, in_memory
from .match.journal import Journal
from .match.notation import is_blank
from .match.table import Table


class Failure(Exception):
    """Ends the command with one line, and exit status 2."""


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        return int(args.run(args))
    except (Failure, CannotOpen) as failure:
        print(f"companion: {failure}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again as it flushed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="companion", description="A table companion for Barrenia and Kaiju."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the table")
    serve.set_defaults(run=_serve)
    serve.add_argument("--host", help="the address to listen on (default: all of this machine's)")
    serve.add_argument("--port", type=int, help="default: 8080; 0 takes any free port")
    serve.add_argument("--join-code", metavar="CODE", help="use this instead of the table's own code")
    serve.add_argument("--reader", action="append", default=[], metavar="p1=PORT", help="a serial reader")

    replay = commands.add_parser("replay", help="play a file of notation, storing nothing")
    replay.set_defaults(run=_replay)
    replay.add_argument("file", type=Path, metavar="FILE")

    cards = commands.add_parser("cards", help="work with card sheets").add_subparsers(
        required=True, metavar="ACTION"
    )
    check = cards.add_parser("check", help="read a sheet and report its problems, storing nothing")
    check.set_defaults(run=_check)
    check.add_argument("sheet", type=Path, metavar="SHEET")

    doctor = commands.add_parser("doctor", help="check the installation and each device")
    doctor.set_defaults(run=_doctor)

    flash = commands.add_parser("flash", help="put the firmware on a reader pod")
    flash.set_defaults(run=_flash)
    flash.add_argument("port", nargs="?", metavar="PORT", help="default: the Pico that is plugged in")

    for command in (serve, doctor):
        command.add_argument(
            "--data", type=Path, metavar="DIR", help="default: ~/.local/share/table-companion"
        )
        command.add_argument("--settings", type=Path, metavar="FILE", help="default: settings.toml in --data")
    for command in (serve, replay):
        command.add_argument(
            "--cards", type=Path, action="append", default=[], metavar="SHEET", help="a card sheet"
        )
    for command in (replay, check):
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _library(paths: list[Path]) -> Library:
    sheets = []
    for path in paths:
        try:
            sheets.append(read_sheet(path))
        except Unreadable as error:
            raise Failure(f"{path}: {error}") from error
    library = Library(sheets)
    for path, sheet in zip(paths, sheets, strict=True):
        proofread(sheet, library)
        for problem in sheet.problems:
            print(f"{path}: row {problem.row}: {problem.message}", file=sys.stderr)
    return library


def _serve(args: argparse.Namespace) -> int:
    # Flask and the device libraries are slow to import on a Pi, so each command loads its own.
    from . import app, config

    try:
        data = args.data or config.data_folder()
        settings = config.load(args.settings, data, host=args.host, port=args.port, readers=args.reader)
        app.serve(settings, data, _library(args.cards), args.join_code)
    except config.BadSettings as error:
        raise Failure(error) from error
    return 0


def _doctor(args: argparse.Namespace) -> int:
    from . import config, doctor

    return doctor.run(args.settings, args.data or config.data_folder())


def _flash(args: argparse.Namespace) -> int:
    from .devices import flash

    return flash.main(args.port)


def _replay(args: argparse.Namespace) -> int:
    try:
        lines = args.file.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise Failure(f"{args.file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Failure(f"{args.file} isn't UTF-8 text") from error
    table, status = Table(Journal(in_memory()), _library(args.cards)), 0
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        reply: dict[str, Any] = {"line": number, "ok": True}
        try:
            now = table.submit(line)
            told = [now.notice] if now.notice else [event.text for event in now.log[-1]]
        except Refusal as refusal:
            reply |= {"ok": False, "rule": refusal.rule, "message": str(refusal)}
            told, status = [f"REFUSED: {refusal}"], 1
        if args.json:
            print(json.dumps({**reply, "state": table.now.value.state}))
        else:
            print(f"{number:>4}  {' '.join(told)}")
    return status


def _columns(card: Card) -> dict[str, object]:
    """A cost that names kinds is given as the sheet writes it."""
    fields = msgspec.structs.asdict(card).items()
    return {name: str(value) if isinstance(value, msgspec.Struct) else value for name, value in fields}


def _check(args: argparse.Namespace) -> int:
    try:
        sheet = read_sheet(args.sheet)
        proofread(sheet, Library([sheet]))
    except Unreadable as error:
        sheet = Sheet(problems=[Problem(error.row, "", str(error))])
    if args.json:
        cards = [
            {"cost": None, "fury": None, **_columns(card), "game": game, "copies": copies}
            for game, card, copies, _ in sheet.entries
        ]
        print(
            json.dumps(
                msgspec.to_builtins({"cards": cards, "problems": sheet.problems, "notes": sheet.notes})
            )
        )
    else:
        for _, card, copies, _ in sheet.entries:
            print(f"{copies} × {card.name} [{card.id}]: {card.facts}")
        for label, found in (("note", sheet.notes), ("PROBLEM", sheet.problems)):
            for problem in found:
                print(f"{label}, row {problem.row}: {problem.message}")
        print(f"Cards: {len(sheet.entries)}. Problems: {len(sheet.problems)}.")
    return 1 if sheet.problems else 0
