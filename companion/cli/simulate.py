"""`simulate`: bots play decks against each other, and nothing is stored."""

import json
import os
import signal
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ..games import GAMES
from ..games.engine.cards import folded
from ..library.library import Library
from ..simulation.bots import BOTS, DEFAULT
from ..simulation.plan import USUAL_MATCHES, BadPlan, Plan
from .common import (
    Args,
    Commands,
    Failure,
    add_cards_option,
    check_outputs,
    command,
    library_with,
    spare_sheet,
    write_file,
)

if TYPE_CHECKING:
    from ..simulation.at_the_table import AtTheTable
    from ..simulation.notation import Notation
    from ..simulation.records import Round
    from ..simulation.runs import Run

_STOPPED = 130
_REDRAW, _LOG_EVERY = 0.2, 30.0  # seconds, on a terminal and elsewhere
_BAR = 24


def add_to(commands: Commands) -> None:
    parser = command(commands, "simulate", _simulate, "have bots play decks against each other")
    add = parser.add_argument
    add(
        "decks",
        nargs="+",
        metavar="DECK",
        help="two or more: a deck's name, or a sheet whose copies are the deck",
    )
    add(
        "--matches",
        type=int,
        default=USUAL_MATCHES,
        metavar="N",
        help="for each pairing; default: %(default)s",
    )
    add(
        "--seed",
        type=int,
        default=1,
        metavar="N",
        help="the same gives the same results; default: %(default)s",
    )
    add("--jobs", type=int, metavar="N", help="processes to play in; default: one for each core")
    bots = "; ".join(f"{name}: {bot.about.lower()}" for name, bot in BOTS.items())
    add("--bot", choices=BOTS, default=DEFAULT, help=f"{bots}; default: %(default)s")
    add("--versus", type=Path, metavar="SHEET", help="play it all again with this sheet's cards")
    about = "play it all again under a house rule; repeatable"
    add("--rule", action="append", default=[], metavar="NAME=VALUE", help=about)
    about = "play it all again for each value, as in Tarback.tough=0..4 or start_life=8..14:2"
    add("--sweep", default="", metavar="WHAT=RANGE", help=about)
    add("--game", choices=GAMES, default="", help="where a name or a sheet could be of either")
    add("--all-cards", action="store_true", help="list every card, not just the clearest")
    add("--json", action="store_true", help="print the results as JSON")
    add("--csv", type=Path, metavar="FILE", help="write the results as CSV too")
    add("--notation", type=Path, metavar="FILE", help="write the first run's matches, for `companion replay`")
    add("--samples", type=Path, metavar="FILE", help="write a few sample matches and those that were cut off")
    add_cards_option(parser)


def _simulate(args: Args) -> int:
    from ..simulation.notation import Notation
    from ..simulation.results_csv import as_csv
    from ..simulation.results_text import as_text
    from ..simulation.runs import Run
    from ..simulation.workers import MOST_JOBS, cores

    jobs = cores() if args.jobs is None else args.jobs
    if not 1 <= jobs <= MOST_JOBS:
        raise Failure(f"--jobs takes a number from 1 to {MOST_JOBS}, not {jobs}")
    try:
        plan, library, at_a_replay = _plan(args)
    except BadPlan as error:
        raise Failure(str(error)) from error
    notation = Notation.for_replay(plan, at_a_replay)
    if notation.clashes and (args.notation or args.samples):
        raise Failure(
            f"The decks have different cards under the id or name of {notation.clashes[0]}, and a replay "
            "can have only one. Give them ids and names of their own, or ask for no notation"
        )
    for warning in plan.warnings:
        _say(f"warning: {warning}")

    run = Run(plan)
    with ExitStack() as stack:
        write = stack.enter_context(_writing(args.notation)) if args.notation else None
        show = stack.enter_context(_showing_progress(run))
        stack.enter_context(_stoppable(run))

        def each(played: "Round") -> None:
            if write:
                write(played.notation)
            show()

        run.play(jobs, each, notation=notation if write else None)

    results = run.results(_at_the_table(args.data, library, plan))
    for warning in results.warnings[len(plan.warnings) :]:
        _say(f"warning: {warning}")
    # The output is ASCII, for any locale. Only the slower encoder escapes the rest.
    print(
        json.dumps(msgspec.to_builtins(results)) if args.json else as_text(results, all_cards=args.all_cards)
    )
    if args.csv:
        write_file(args.csv, as_csv(results))
    _write_samples(run, notation, args.samples)
    return 1 if run.failed else _STOPPED if results.matches < results.planned else 0


def _plan(args: Args) -> tuple[Plan, Library, Library]:
    """With the library that decks are named from, and the one that a replay with their sheets would have."""
    from ..simulation import lineup
    from ..simulation.planning import make_plan

    paths = {word: Path(word) for word in args.decks if _is_sheet(word, args)}
    given = list(dict.fromkeys([*args.cards, *paths.values(), *filter(None, [args.versus])]))
    _check_outputs(args, given)
    sheets = dict(zip(given, library_with(given, args.data, args).sheets, strict=True))
    for path in [*paths.values(), *filter(None, [args.versus])]:
        if sheets[path].problems:
            raise Failure(f"{path} has rows that give no card, and the figures would be wrong without them")
    if args.versus and not sheets[args.versus].entries:
        raise Failure(f"{args.versus} has no cards")
    library = Library([sheets[path] for path in args.cards], args.data)
    entrants = [
        lineup.from_sheet(sheets[paths[word]], word, args.game)
        if word in paths
        else lineup.named(library, word, args.game)
        for word in args.decks
    ]
    plan = make_plan(
        library,
        entrants,
        matches=args.matches,
        seed=args.seed,
        bot=args.bot,
        versus=sheets.get(args.versus),
        rules=dict(map(_rule, args.rule)),
        sweep=args.sweep,
    )
    return plan, library, Library([sheets[path] for path in (*args.cards, *paths.values())], args.data)


def _is_sheet(word: str, args: Args) -> bool:
    """A file that is there, or what looks like one and names no deck."""
    if os.path.isfile(word):  # noqa: PTH113 (a Path raises for a long name)
        return True
    if not Path(word).suffix[1:].isalpha() and os.sep not in word:
        return False
    return not any(folded(word) in decks for decks in Library(folder=args.data).contents.decks.values())


def _rule(asked: str) -> tuple[str, str]:
    name, equals, value = asked.partition("=")
    if not equals:
        raise Failure(f"--rule takes NAME=VALUE, such as start_hand=6, not “{asked}”")
    return name.strip().lower(), value.strip()


def _check_outputs(args: Args, read: list[Path]) -> None:
    """Beforehand, as a run may be long."""
    outputs = {name: path for name in ("csv", "notation", "samples") if (path := getattr(args, name))}
    check_outputs(Args(data=args.data), outputs.values(), read)
    if len({os.path.realpath(path) for path in outputs.values()}) < len(outputs):
        raise Failure(f"--{' and --'.join(outputs)} need a file each")
    for name, path in outputs.items():
        spare_sheet(path, writes_csv=name == "csv")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise Failure(f"{path} can't be written: it is a folder, or its folder is missing or read-only")


@contextmanager
def _writing(path: Path) -> Iterator[Callable[[str], object]]:
    @contextmanager
    def reported() -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Failure(f"{path} can't be written: {error.strerror}") from error

    with reported():
        file = path.open("w", encoding="utf-8")
    try:
        yield reported()(file.write)
    finally:
        with reported():
            file.close()


@contextmanager
def _stoppable(run: "Run") -> Iterator[None]:
    """The first Ctrl-C waits for the matches under way. A second ends it all, and the workers follow."""

    def stop(number: int, _: object) -> None:
        run.stop()
        signal.signal(number, signal.SIG_DFL)

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _showing_progress(run: "Run") -> Iterator[Callable[[], None]]:
    """One line that a terminal redraws. A log gets a line now and then."""
    terminal, shown = sys.stderr.isatty(), time.monotonic()

    def show() -> None:
        nonlocal shown
        if time.monotonic() - shown < (_REDRAW if terminal else _LOG_EVERY):
            return
        shown, (done, total, left) = time.monotonic(), run.progress
        line = f"{done:,} of {total:,} matches" + (
            "" if left is None else f", {left // 60}:{left % 60:02} left"
        )
        bar = ("#" * (_BAR * done // total)).ljust(_BAR, ".")
        sys.stderr.write(f"\r{bar} {line}; Ctrl-C stops\033[K" if terminal else f"{line}\n")
        sys.stderr.flush()

    try:
        yield show
    finally:
        sys.stderr.write("\r\033[K" * terminal)


def _at_the_table(data: Path, library: Library, plan: Plan) -> "AtTheTable":
    from ..simulation.at_the_table import NO_MATCHES, at_the_table
    from ..storage import database
    from ..storage.journal import Journal

    if not (path := data / database.JOURNAL.file_name).exists():
        return NO_MATCHES
    try:
        with closing(database.connect_to_read(path)) as reader:
            reader.execute("BEGIN")
            if database.check_format(reader, database.JOURNAL, path) != database.FORMAT:
                return NO_MATCHES  # until `serve` has upgraded it
            return at_the_table(Journal(reader), library, plan.game)
    except (sqlite3.Error, database.CannotOpen, database.Damaged, msgspec.DecodeError) as error:
        _say(f"warning: The table's own figures are left out, as its journal can't be read: {error}")
        return NO_MATCHES


def _write_samples(run: "Run", notation: "Notation", path: Path | None) -> None:
    """Matches that were cut off are kept even if nobody asked."""
    kept = [each for each in run.samples.kept if path or not each.record.tally.winner]
    content = "".join(each.notation(run.plan, notation) for each in kept).encode()
    if path:
        write_file(path, content)
    elif kept:
        with tempfile.NamedTemporaryFile(prefix="cut-off-", suffix=".match", delete=False) as file:
            file.write(content)
        _say(f"{len(kept)} of the matches that were cut off are kept for `companion replay` in {file.name}")


def _say(message: str) -> None:
    print(f"companion: {message}", file=sys.stderr)
