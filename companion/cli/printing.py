"""`print`: cards or labels as a PDF."""

import io
import sys
from pathlib import Path

from ..games import GAMES
from ..library import print_runs
from .common import Args, Commands, Failure, command, library_with, write_file

_LONG_JOB = 200


def add_to(commands: Commands) -> None:
    parser = command(commands, "print", _print, "make a PDF of a sheet, a deck or the stored library")
    parser.add_argument("sheet", type=Path, nargs="?", metavar="SHEET", help="default: the stored library")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    parser.add_argument("--deck", default="", metavar="NAME", help="only this deck, with its copies")
    parser.add_argument("--game", choices=GAMES, default="", help="only this game's cards")
    parser.add_argument(
        "--changed", action="store_true", help="only cards that changed since they were printed"
    )
    parser.add_argument("--ink-saving", action="store_true", help="outlines instead of solid colour")
    parser.add_argument(
        "--labels", action="store_true", help="small code labels, for cards that exist already"
    )
    parser.add_argument("--code128", action="store_true", help="labels with a barcode instead of a QR code")


def _print(args: Args) -> int:
    from ..library.printing import Layout

    if args.sheet and (args.deck or args.changed):
        raise Failure("--deck and --changed are for the stored library; import the sheet first")
    library = library_with([args.sheet], None) if args.sheet else library_with([], args.data)
    cards = print_runs.pick(library, deck=args.deck, game=args.game, changed=args.changed)
    layout, out = Layout(args.paper, args.labels or args.code128, args.ink_saving, args.code128), io.BytesIO()
    for warning in print_runs.write(out, cards, layout, _progress):
        print(f"Warning: {warning}", file=sys.stderr)
    write_file(args.output, out.getvalue())
    if not args.sheet and not layout.labels:
        print_runs.mark_printed(library, cards)
    print(f"{args.output}: {sum(each.copies for each in cards)} copies. Print it at 100%, not “fit to page”.")
    return 1 if any(sheet.problems for sheet in library.sheets) else 0


def _progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{done} of {total}", end="\n" if done == total else "", file=sys.stderr)
    elif total >= _LONG_JOB and done * 10 // total > (done - 1) * 10 // total:
        print(f"{done} of {total}", file=sys.stderr)
