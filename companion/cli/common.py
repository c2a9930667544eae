"""What several subcommands share."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeAlias

from ..library.library import Library
from ..library.proofread import proofread
from ..library.sheet import Problem, Sheet, Unreadable, read_sheet

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Args = argparse.Namespace


class Failure(Exception):
    """Ends the command with one line, and exit status 2."""


def command(
    commands: Commands, name: str, run: Callable[[Args], int], about: str, *, data: bool = True
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=about, description=about)
    parser.set_defaults(run=run)
    if data:
        usual = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "table-companion"
        parser.add_argument("--data", type=Path, default=usual, metavar="DIR", help="default: %(default)s")
    return parser


def add_cards_option(parser: argparse.ArgumentParser) -> None:
    about = "a sheet that wins over the stored library; repeatable"
    parser.add_argument("--cards", type=Path, action="append", default=[], metavar="SHEET", help=about)


def add_settings_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", type=Path, metavar="FILE", help="default: settings.toml in --data")


def sheet_at(path: Path) -> Sheet:
    try:
        return read_sheet(path)
    except Unreadable as error:
        raise Failure(f"{path}: {error}") from error


def tell(path: Path, problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(f"{path}: row {problem.row}: {problem.message}", file=sys.stderr)


def library_with(paths: list[Path], data: Path | None) -> Library:
    """A sheet's faulty rows are reported, and the rest of it is used."""
    library = Library([sheet_at(path) for path in paths], data)
    for path, sheet in zip(paths, library.sheets, strict=True):
        tell(path, [*sheet.problems, *proofread(sheet, library)[0]])
    return library


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Failure(f"{path} can't be written: {error.strerror}") from error
