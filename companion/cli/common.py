"""What several subcommands share."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..games.engine.cards import folded
from ..games.sheets.cells import quoted
from ..library.encoding import ADVICE, ENCODINGS, NotText, decoded
from ..library.library import Library

if TYPE_CHECKING:
    from ..library.sheets import Problem, Sheet

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Args = argparse.Namespace

LARGEST_TEXT = 10_000_000
_OWN_FILES = [
    *(f"{name}.sqlite3{log}" for name in ("journal", "library") for log in ("", "-wal", "-shm", "-journal")),
    *("settings.toml", "join-code.json", "pods.json"),
]
_OWN_FOLDERS = ["backups/auto-*", "damaged-*/*", "replaced-*.zip", "prints/*", "*-format-*.sqlite3"]
_TEXT_SHEETS, _WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class Failure(Exception):
    """Ends the command with one line, and exit status 2."""


def command(
    commands: Commands, name: str, run: Callable[[Args], int], about: str, *, data: bool = True
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=about, description=about)
    parser.set_defaults(run=partial(_guarded, run))
    if data:
        usual = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "table-companion"
        parser.add_argument("--data", type=Path, default=usual, metavar="DIR", help="default: %(default)s")
    return parser


def _guarded(run: Callable[[Args], int], args: Args) -> int:
    if output := getattr(args, "output", None):
        check_outputs(args, [output])
        spare_sheet(output, writes_csv=getattr(args, "writes_csv", False))
    return run(args)


def spare_sheet(output: Path, *, writes_csv: bool) -> None:
    """In `print -o my.csv`, the sheet was probably meant as the input, and may be the only copy."""
    ending = output.suffix.lower()
    if output.is_file() and (ending in _WORKBOOKS or (ending in _TEXT_SHEETS and not writes_csv)):
        raise Failure(f"{output} is a spreadsheet, and this writes another kind of file; choose another name")


def check_outputs(args: Args, outputs: Iterable[Path], also_read: Iterable[Path] = ()) -> None:
    """Refuse to write over a file that the command was given, or one that the data folder keeps.

    Every command's `--output` is checked before it runs. One that writes or reads other files calls this too.
    """
    given = [value for name, value in vars(args).items() if name not in ("output", "data")]
    paths = [each for value in given for each in (value if isinstance(value, list) else [value])]
    read = {_identity(path): path for path in [*paths, *also_read] if isinstance(path, Path)}
    data = getattr(args, "data", None)
    kept = {_identity(path) for path in _own_files(data)} if data else set()
    for output in outputs:
        if (identity := _identity(output)) in read:
            raise Failure(f"{output} would replace {read[identity]}, which this reads; choose another name")
        if identity in kept:
            raise Failure(f"{output} is one of the companion's own files in {data}; choose another name")


def _identity(path: Path) -> object:
    """The same for every link to a file and every spelling of its path, even before it exists."""
    real = os.path.realpath(path)
    try:
        found = Path(real).stat()
    except OSError:
        return real
    return found.st_dev, found.st_ino


def _own_files(data: Path) -> Iterator[Path]:
    yield from (data / name for name in _OWN_FILES)
    for pattern in _OWN_FOLDERS:
        yield from data.glob(pattern)


def add_cards_option(parser: argparse.ArgumentParser, encoding_flag: str = "--encoding") -> None:
    about = "a sheet that wins over the stored library; repeatable"
    parser.add_argument("--cards", type=Path, action="append", default=[], metavar="SHEET", help=about)
    add_sheet_options(parser, encoding_flag)


def add_settings_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", type=Path, metavar="FILE", help="default: settings.toml in --data")


def add_encoding_option(
    parser: argparse.ArgumentParser, of: str, flag: str = "--encoding", dest: str = "encoding"
) -> None:
    about = f"of {of}, if its letters come out wrong: {', '.join(ENCODINGS)} or another"
    parser.add_argument(flag, dest=dest, default="", metavar="NAME", help=about)


def text_at(path: Path, encoding: str) -> str:
    """Says which encoding it took, unless that is Unicode or was chosen."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEXT + 1)
        if len(data) > LARGEST_TEXT:
            raise Failure(f"{path} is over the limit of {LARGEST_TEXT // 10**6} MB")
        text = decoded(data, encoding)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from error
    except NotText as error:
        raise Failure(f"{path}: {error}") from error
    if text.encoding and not encoding:
        print(f"{path}: {text.note}{ADVICE}", file=sys.stderr)
    return text.text


def add_sheet_options(parser: argparse.ArgumentParser, encoding_flag: str = "--encoding") -> None:
    """For `sheets_at` and `library_with`."""
    add_encoding_option(parser, "a CSV sheet", encoding_flag, "sheet_encoding")
    about = "leave a workbook's tab out; repeatable"
    parser.add_argument("--skip-tab", action="append", default=[], metavar="NAME", help=about)


def sheets_at(paths: Sequence[Path], args: Args | None, most_cards: int | None = None) -> list["Sheet"]:
    from ..library.sheets import MOST_CARDS, Unreadable, read_sheet

    encoding, skipped = getattr(args, "sheet_encoding", ""), getattr(args, "skip_tab", [])
    sheets = []
    for path in paths:
        try:
            sheets.append(
                read_sheet(path, encoding=encoding, skip_tabs=skipped, most_cards=most_cards or MOST_CARDS)
            )
        except Unreadable as error:
            raise Failure(f"{path}: {error}") from error
    check_skipped(skipped, sheets)
    return sheets


def check_skipped(names: Iterable[str], sheets: Iterable["Sheet"]) -> None:
    tabs = {folded(tab): quoted(tab) for sheet in sheets for tab in sheet.tabs}
    for name in names:
        if folded(name) not in tabs:
            others = f"; the tabs with cards are {', '.join(tabs.values())}" if tabs else ""
            raise Failure(f"There is no tab {quoted(name)} to leave out{others}")


def tell(path: Path, problems: Iterable["Problem"]) -> None:
    from ..library.sheets import said_once

    for remark in said_once(problems):
        print(f"{path}: row {remark.row}: {remark.message}", file=sys.stderr)


def library_with(paths: list[Path], data: Path | None, args: Args | None = None) -> Library:
    """A sheet's faulty rows are reported, and the rest of it is used."""
    if not paths:
        check_skipped(getattr(args, "skip_tab", []), [])
        return Library(folder=data)
    from ..library.proofread import proofread

    library = Library(sheets_at(paths, args), data)
    for path, sheet in zip(paths, library.sheets, strict=True):
        guessed = sheet.notes[:1] if sheet.encoding and not getattr(args, "sheet_encoding", "") else []
        tell(path, [*guessed, *sheet.problems, *proofread(sheet, library).mistakes])
    return library


def agreed(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Failure(f"{path} can't be written: {error.strerror}") from error
