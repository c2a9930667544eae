"""`print`: cards, labels or a mat as a PDF, or cards as pictures."""

import io
import shutil
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ..games import GAMES
from ..library.library import Library
from ..library.print_jobs import print_runs
from ..library.print_order import Layout
from .common import (
    Args,
    Commands,
    Failure,
    add_sheet_options,
    check_outputs,
    command,
    library_with,
    write_file,
)

_LONG_JOB = 200


def add_to(commands: Commands) -> None:
    about = "make a PDF or pictures of a sheet, a deck or the stored library"
    parser = command(commands, "print", _print, about)
    parser.add_argument("sheet", type=Path, nargs="?", metavar="SHEET", help="default: the stored library")
    about = "FILE.pdf; for pictures, a folder or FILE.zip"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="PATH", help=about)
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter", "poster"), default="a4")
    about = "that game's mat for the camera, as tiles or with --paper poster"
    parser.add_argument("--mat", type=str.lower, choices=GAMES, help=about)
    parser.add_argument("--deck", default="", metavar="NAME", help="only this deck, with its copies")
    parser.add_argument("--game", choices=GAMES, default="", help="only this game's cards")
    for flag, about in {
        "--changed": "only copies that are new or have changed since they were printed",
        "--ink-saving": "outlines instead of solid colour",
        "--bleed": "3 mm of colour beyond each cut",
        "--backs": "a page of backs after each page, to print two-sided",
        "--labels": "small code labels, for cards that exist already",
        "--camera": "a code large enough for a camera over the table; with --labels, stickers",
        "--code128": "labels with a barcode instead of a QR code",
    }.items():
        parser.add_argument(flag, action="store_true", help=about)
    about = "move the backs by so many mm, for a printer whose sides don't line up"
    parser.add_argument(
        "--shift-backs", type=float, nargs=2, default=(0, 0), metavar=("RIGHT", "DOWN"), help=about
    )
    add_sheet_options(parser)
    pictures = parser.add_mutually_exclusive_group()
    pictures.add_argument("--png", action="store_true", help="a PNG of each card")
    pictures.add_argument("--tts", action="store_true", help="deck sheets for Tabletop Simulator")


def _layout(args: Args) -> Layout:
    layout = Layout(
        output="png" if args.png else "tts" if args.tts else "pdf",
        paper=args.paper,
        labels=args.labels or args.code128,
        barcode=args.code128,
        camera=args.camera,
        ink_saving=args.ink_saving,
        bleed=args.bleed,
        backs=args.backs,
        shift=tuple(args.shift_backs),
    )
    layout.check()
    suffix = args.output.suffix.lower()
    if layout.output == "pdf" and suffix in (".png", ".zip"):
        raise Failure(f"{args.output} would be a PDF; for pictures, add --png or --tts")
    if layout.output != "pdf" and suffix != ".zip" and (suffix in (".pdf", ".png") or args.output.is_file()):
        raise Failure(f"Pictures are several files, so -o needs a folder or a zip, not {args.output}")
    return layout


def _print_mat(args: Args) -> int:
    for_cards = ("sheet", "deck", "changed", "bleed", "backs", "labels", "code128", "png", "tts")
    if given := next((name for name in for_cards if getattr(args, name)), None):
        raise Failure(f"A mat is printed alone, without {'a sheet' if given == 'sheet' else f'--{given}'}")
    if args.output.suffix.lower() in (".png", ".zip"):
        raise Failure(f"A mat comes only as a PDF, so {args.output} is the wrong name for it")
    from ..library.printing.mat_pages import TILES, write_mat

    made = io.BytesIO()
    write_mat(made, args.mat, args.paper)
    write_file(args.output, made.getvalue())
    pages = "one A2 page" if args.paper == "poster" else f"{len(TILES)} tiles"
    print(f"{args.output}: {pages}. {Layout().advice}")
    return 0


def _print(args: Args) -> int:
    if args.mat:
        return _print_mat(args)
    if args.paper == "poster":
        raise Failure("--paper poster is for a mat, with --mat; cards come on a4 or letter")
    if args.sheet and (args.deck or args.changed):
        raise Failure("--deck and --changed are for the stored library; import the sheet first")
    layout = _layout(args)
    library = library_with([args.sheet], None, args) if args.sheet else library_with([], args.data)
    read = list(_pictures_read(library))
    check_outputs(args, [args.output], read)
    run = print_runs.pick(library, deck=args.deck, game=args.game, changed=args.changed)
    try:
        with TemporaryFile() as made:
            for warning in print_runs.write(made, library, run, layout, _progress):
                print(f"Warning: {warning}", file=sys.stderr)
            _deliver(made, args, read, unzip=layout.output != "pdf" and args.output.suffix.lower() != ".zip")
    except OSError as error:
        raise Failure(f"{args.output} can't be written: {error.strerror}") from error
    if not args.sheet and layout.makes_cards:
        print_runs.mark_printed(library, run)
    total = print_runs.check_size(run, layout)
    one, several = ("card", "cards") if args.png else ("copy", "copies")
    print(f"{args.output}: {total} {one if total == 1 else several}. {layout.advice}")
    return 1 if any(sheet.problems for sheet in library.sheets) else 0


def _pictures_read(library: Library) -> Iterator[Path]:
    from ..library.art_sources import Folder, NoPicture

    for sheet in library.sheets:
        for name in {entry.card.art for entry in sheet.entries} - {""}:
            if isinstance(sheet.pictures, Folder):
                with suppress(NoPicture):
                    yield sheet.pictures.path(name)


def _deliver(made: IO[bytes], args: Args, read: list[Path], *, unzip: bool) -> None:
    made.seek(0)
    if unzip:
        with zipfile.ZipFile(made) as archive:
            check_outputs(args, [args.output / name for name in archive.namelist()], read)
            archive.extractall(args.output)
    else:
        with args.output.open("wb") as file:
            shutil.copyfileobj(made, file)


def _progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{done} of {total}", end="\n" if done == total else "", file=sys.stderr)
    elif total >= _LONG_JOB and done * 10 // total > (done - 1) * 10 // total:
        print(f"{done} of {total}", file=sys.stderr)
