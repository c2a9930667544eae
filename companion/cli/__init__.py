"""The `companion` command. Each module adds its own subcommands, and loads slow libraries only when run."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

# Only the module of the subcommand that was asked for is loaded.
_SUBCOMMANDS = {
    "table": ("serve", "doctor", "flash"),
    "replay": ("replay",),
    "simulate": ("simulate",),
    "camera": ("camera",),
    "cards": ("cards",),
    "decks": ("decks",),
    "printing": ("print",),
    "backups": ("backup", "restore"),
}


def main(argv: Sequence[str] | None = None) -> int:
    # Looking for garbage among what is being loaded finds none.
    gc.disable()
    from ..storage.database import CannotOpen
    from ..storage.library_file import LibraryError
    from .common import Failure

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr does, where the locale isn't UTF-8
    parser = argparse.ArgumentParser(
        prog="companion", description="A table companion for Barrenia and Kaiju."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    argv = sys.argv[1:] if argv is None else argv
    asked_for = [module for module, names in _SUBCOMMANDS.items() if argv and argv[0] in names]
    for module in asked_for or _SUBCOMMANDS:
        import_module(f".{module}", __name__).add_to(commands)
    gc.enable()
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
