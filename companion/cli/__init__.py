"""The `companion` command. Each module adds its own subcommands, and loads slow libraries only when run."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from ..storage.database import CannotOpen
from ..storage.library_file import LibraryError
from . import backups, cards, decks, printing, replay, table
from .common import Failure


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr does, where the locale isn't UTF-8
    parser = argparse.ArgumentParser(
        prog="companion", description="A table companion for Barrenia and Kaiju."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (table, replay, cards, decks, printing, backups):
        module.add_to(commands)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args))
    except (Failure, CannotOpen, LibraryError) as failure:
        print(f"companion: {failure}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again as it flushed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
