"""`cards`: checking, importing and exporting sheets."""

import json
import shlex
import sys
from functools import partial
from pathlib import Path

import msgspec

from ..games.engine.text import one_line
from ..library import decks
from ..library.decks import deck_changes
from ..library.importing import Preview, import_sheet
from ..library.library import Library
from ..library.proofread import Reading, proofread
from ..library.sheets import Problem, Sheet, Unreadable, export_csv, read_sheet, said_once
from .common import (
    Args,
    Commands,
    add_sheet_options,
    agreed,
    check_skipped,
    command,
    sheets_at,
    tell,
    write_file,
)


def add_to(commands: Commands) -> None:
    actions = commands.add_parser("cards", help="check, import and export card sheets").add_subparsers(
        required=True
    )
    check = command(
        actions, "check", _check, "read a sheet and report its problems, storing nothing", data=False
    )
    check.add_argument("sheet", type=Path, metavar="SHEET")
    check.add_argument("--json", action="store_true", help="print JSON")

    take = command(actions, "import", _import, "show what a sheet changes, and store its cards")
    take.add_argument("sheet", type=Path, metavar="SHEET")
    take.add_argument("--preview", action="store_true", help="only show the changes")
    take.add_argument("--yes", action="store_true", help="don't ask, as when there is no terminal")
    take.add_argument("--keep", action="store_true", help="keep the cards that the sheet no longer has")
    take.add_argument(
        "--rename", action="append", default=[], metavar="OLD=NEW", help="say what a card became"
    )
    take.add_argument("--replaces", default="", metavar="NAME", help="the stored sheet that this one is")
    take.add_argument("--deck", metavar="NAME", help="make a deck of it too")

    for parser in (check, take):
        add_sheet_options(parser)

    export = command(actions, "export", _export, "write the stored cards as a sheet")
    export.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.csv")
    export.set_defaults(writes_csv=True)


def _check(args: Args) -> int:
    from ..library.art.importing import find_pictures

    try:
        sheet = read_sheet(args.sheet, encoding=args.sheet_encoding, skip_tabs=args.skip_tab)
        check_skipped(args.skip_tab, [sheet])
    except Unreadable as error:
        sheet = Sheet(problems=[Problem(error.row, "", str(error))])
    library = Library()
    readings, mistakes, doubts = proofread(sheet, library)
    problems = said_once([*sheet.problems, *mistakes])
    notes = said_once([*doubts, *find_pictures(sheet, library.file).notes])
    if args.json:
        report = {"cards": list(map(_fields, readings)), "problems": problems, "notes": notes}
        print(json.dumps(msgspec.to_builtins(report)))
    else:
        for reading in readings:
            _show_card(reading)
        for label, found in (("note", notes), ("PROBLEM", problems)):
            for problem in found:
                print(f"{label}, row {problem.row}: {problem.message}")
        harmless = ", none of which stops an import" if problems and not sheet.problems else ""
        print(f"{_how_many_run(readings)} Problems: {len(problems)}{harmless}.{_tab_advice(sheet)}")
    return 1 if problems else 0


def _show_card(reading: Reading) -> None:
    entry = reading.entry
    print(f"{entry.copies} × {entry.card.name} [{entry.card.id}]: {entry.card.facts}")
    if entry.card.runs_as:
        print("    from “runs as”, in place of the effect:")
    for each in reading.sentences:
        if each.read_as:
            print(f"    read as: {each.read_as}")
        else:
            print(f"    by hand: {each.text}" + (each.trouble and f"\n        {each.trouble}"))


def _how_many_run(readings: list[Reading]) -> str:
    return f"Cards: {len(readings)}. Automated: {sum(each.automated for each in readings)}."


def _tab_advice(sheet: Sheet) -> str:
    """For a tab that has problems and gave no card, which may not be meant to hold any."""
    barren = {each.tab for each in sheet.problems} - {entry.tab for entry in sheet.entries}
    tabs = [f"--skip-tab {shlex.quote(one_line(tab))}" for tab in sheet.tabs if tab in barren]
    return f" To leave out a tab that holds no cards: {' '.join(tabs)}" if tabs else ""


def _fields(reading: Reading) -> dict[str, object]:
    """A cost that names kinds is given as the sheet writes it."""
    entry = reading.entry
    fields = msgspec.structs.asdict(entry.card).items()
    plain = {name: str(value) if isinstance(value, msgspec.Struct) else value for name, value in fields}
    about = {"game": entry.game, "copies": entry.copies}
    text = {"automated": reading.automated, "read_as": reading.read_as}
    return {"cost": None, "fury": None, **plain, **about, **text}


def _import(args: Args) -> int:
    from ..library.art.importing import find_pictures

    library = Library(folder=args.data)
    (sheet,) = sheets_at([args.sheet], args, library.most_cards)
    readings, mistakes, notes = proofread(sheet, library)
    tell(args.sheet, [*notes, *sheet.problems, *mistakes])
    if sheet.problems:
        print(f"Nothing was imported. Mend those rows and try again.{_tab_advice(sheet)}", file=sys.stderr)
        return 1
    pictures = find_pictures(sheet, library.file)
    tell(args.sheet, pictures.notes)
    can_ask = sys.stdin.isatty() and not args.yes
    deck = args.deck and decks.from_sheet(sheet, args.deck)
    if deck and not can_ask:
        decks.check_successor(library, *deck)
    renames = {old: new for old, _, new in (pair.partition("=") for pair in args.rename)}
    run = partial(
        import_sheet,
        library,
        sheet,
        args.sheet.stem,
        replacing=args.replaces,
        keep_gone=args.keep,
        renames=renames,
        pictures=pictures,
    )
    preview = run(apply=False)
    if deck and (lost := deck_changes.replacing(library, *deck, (each.card for each in sheet.entries))):
        preview.warnings.append(lost)
    _show(preview)
    print(_how_many_run(readings))
    asks = can_ask and (preview.warnings or any(change.what != "added" for change in preview.changes))
    if args.preview or (asks and not agreed("Import it?")):
        print("Nothing was imported.")
        return 0
    run(apply=True, seen=preview.revision if asks else None)
    if deck:
        decks.save(library, *deck)
    print("Imported.")
    return 0


def _show(preview: Preview) -> None:
    for change in preview.changes:
        name = f"{change.was} → {change.name}" if change.was else change.name
        print(f"{change.what:<8} {name}", *([f"({'; '.join(change.details)})"] if change.details else []))
    for warning in preview.warnings:
        print(f"Warning: {warning}.")
    print(f"Sheet “{preview.sheet}”: {len(preview.changes)} changes, {preview.unchanged} cards the same.")


def _export(args: Args) -> int:
    entries = [each.entry for each in Library(folder=args.data).contents.stored if each.sheets]
    write_file(args.output, export_csv(entries))
    print(f"{args.output}: {len(entries)} cards.")
    return 0
