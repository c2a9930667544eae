"""`decks`: listing, adding, checking and removing decks."""

import sys
from pathlib import Path

from ..games import GAMES
from ..games.engine.cards import Deck
from ..games.game import AnyGame
from ..library import decks
from ..library.decks import deck_changes
from ..library.decks.deck_lists import read_list
from ..library.library import Library
from .common import Args, Commands, add_encoding_option, agreed, command, text_at

_BAR = 30


def add_to(commands: Commands) -> None:
    actions = commands.add_parser("decks", help="list, add, check and remove decks").add_subparsers(
        required=True
    )
    command(actions, "list", _list, "list the decks")
    add = command(actions, "add", _add, "store a deck from lines such as “4 Dune Tyrant”")
    check = command(actions, "check", _check, "show a deck's faults and its shape")
    remove = command(actions, "remove", _remove, "remove a stored deck")
    for parser in (add, check, remove):
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--game", choices=GAMES, default="")
    add.add_argument("file", type=Path, metavar="LIST")
    add_encoding_option(add, "LIST")


def _list(args: Args) -> int:
    library = Library(folder=args.data)
    for game in GAMES.values():
        for deck in library.decks(game).values():
            report = decks.report(game, deck, library.cards(game))
            print(
                f"{game.title}: {deck.name}, {report.size} cards, {'not legal' if report.faults else 'legal'}"
            )
    return 0


def _add(args: Args) -> int:
    library = Library(folder=args.data)
    text = text_at(args.file, args.encoding)
    games = [game for game in GAMES.values() if args.game in ("", game.name)]
    lists = [(game, read_list(text, library.cards(game))) for game in games]
    game, (copies, problems, notes) = max(
        lists, key=lambda each: (len(each[1].copies), -len(each[1].problems))
    )
    for note in notes:
        print(f"{args.file}: {note}", file=sys.stderr)
    if problems or not copies:
        print(*problems or ["The list names no card"], "Nothing was stored.", sep="\n", file=sys.stderr)
        return 1
    deck = Deck(decks.checked_name(args.name), copies)
    if not (can_ask := sys.stdin.isatty()):
        decks.check_successor(library, game, deck)
    if lost := deck_changes.replacing(library, game, deck):
        print(f"{lost}.")
        if can_ask and not agreed("Replace it?"):
            print("Nothing was stored.")
            return 0
    decks.save(library, game, deck)
    print("Stored.")
    _report(library, game, deck)
    return 0


def _check(args: Args) -> int:
    library = Library(folder=args.data)
    return _report(library, *decks.find(library, args.name, args.game))


def _report(library: Library, game: AnyGame, deck: Deck) -> int:
    report = decks.report(game, deck, library.cards(game))
    print(f"{deck.name}: {report.size} cards.")
    for title, bars in report.charts.items():
        print(f"\n{title}")
        for label, number in bars.items():
            share = number / max(1, sum(bars.values()))
            print(f"  {label:<20} {number:>3} {share:>4.0%} {'#' * round(share * _BAR)}")
    print("", *report.faults or [f"It is legal under {game.deck_rule}."], sep="\n")
    return 1 if report.faults else 0


def _remove(args: Args) -> int:
    library = Library(folder=args.data)
    game, deck = decks.find(library, args.name, args.game)
    decks.remove(library, game, deck.name)
    return 0
