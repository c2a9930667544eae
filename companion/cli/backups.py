"""`backup` and `restore`."""

from contextlib import closing
from pathlib import Path

from ..files import replacing
from ..library.library import Library
from ..match.journal_file import JournalFile
from ..match.table import NotSaved, Table
from ..storage import folders
from .common import Args, Commands, Failure, add_settings_option, command


def add_to(commands: Commands) -> None:
    backup = command(commands, "backup", _backup, "write everything to one file, also while the table runs")
    backup.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.zip")
    restore = command(commands, "restore", _restore, "bring back a backup, with the table stopped")
    restore.add_argument("file", type=Path, metavar="FILE.zip")
    for parser in (backup, restore):
        add_settings_option(parser)


def _backup(args: Args) -> int:
    from ..backups import archive

    try:
        with replacing(args.output) as file:
            archive.write(args.data, file, args.settings)
    except archive.BadBackup as error:
        raise Failure(error) from error
    except OSError as error:
        raise Failure(f"{args.output} can't be written: {error.strerror}") from error
    print(f"{args.output}: {args.output.stat().st_size:,} bytes.")
    return 0


def _restore(args: Args) -> int:
    from ..backups import archive, restoring

    with closing(JournalFile(args.data)) as journal_file:
        folders.check_library(args.data)
        try:
            print(
                *restoring.restore(Table(journal_file, Library(folder=args.data)), args.file, args.settings),
                sep="\n",
            )
        except (archive.BadBackup, NotSaved, OSError) as error:
            raise Failure(error) from error
    return 0
