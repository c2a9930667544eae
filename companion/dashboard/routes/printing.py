"""Routes that make a PDF or pictures. That can take minutes on a Pi, so it is done in a thread and polled."""

import gc
import io
import logging
import re
import threading
import time
import unicodedata
from collections import deque
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Response, abort, current_app, request
from werkzeug.wsgi import wrap_file

from ...games import GAMES
from ...library.library import Library
from ...library.print_jobs import print_runs
from ...library.print_jobs.print_files import Made, PrintFiles, new_token
from ...library.print_order import Layout
from ...storage.library_file import LibraryError
from ..access import for_watching
from ..services import body, heavy_turn, reply, services

routes = Blueprint("printing", __name__, url_prefix="/ui/print")
log = logging.getLogger("companion")
_starting, _marking = threading.Lock(), threading.Lock()
_counting: deque[threading.Thread] = deque(maxlen=8)


class Order(Layout, frozen=True, kw_only=True):
    game: str = ""
    deck: str = ""
    sheet: str = ""
    changed: bool = False


class Job:
    def __init__(self, library: Library, files: PrintFiles, order: Order) -> None:
        run = print_runs.pick(
            library, deck=order.deck, game=order.game, sheet=order.sheet, changed=order.changed
        )
        self.done, self.total = 0, print_runs.check_size(run, order)
        self.failure = ""
        marks = run.marks if order.makes_cards else []
        self.made = Made(new_token(), *_names(order), order.advice, order.game, time.time(), run.deck, marks)
        self.thread = threading.Thread(
            target=self._run, args=(library, files, run, order), name="printing", daemon=True
        )

    def _run(self, library: Library, files: PrintFiles, run: print_runs.Run, order: Order) -> None:
        try:
            with heavy_turn(), files.adding(self.made) as out:
                self.made.warnings = print_runs.write(out, library, run, order, self._progress)
        except LibraryError as error:
            self.failure = str(error)
        except OSError as error:
            self.failure = f"The disk refused: {error.strerror}"
        # Nobody else is there to tell the phone.
        except Exception as error:
            log.exception("Printing failed")
            self.failure = f"The file couldn't be made: {error}"
        if self.failure:
            gc.collect()  # the unfinished PDF

    def _progress(self, done: int, total: int) -> None:
        self.done, self.total = done, total


def _names(order: Order) -> tuple[str, str]:
    """The file's, which is plain enough for a header, and its title."""
    game = GAMES.get(order.game)
    source = order.deck or order.sheet or (game.title if game else "All")
    kind = {"png": "PNGs", "tts": "deck sheets", "pdf": "labels" if order.labels else "cards"}[order.output]
    title = f"{source}: {'changed ' * order.changed}{'camera ' * order.camera}{kind}"
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return f"{'-'.join(re.findall('[a-z0-9]+', plain))}.{'pdf' if order.output == 'pdf' else 'zip'}", title


def _files() -> PrintFiles:
    return PrintFiles(services().table.journal_file.folder or Path())


def _running() -> Job | None:
    job: Job | None = current_app.extensions.get("printing")
    return job if job and job.thread.is_alive() else None


def _listed(made: Made) -> dict[str, object]:
    about = {
        name: getattr(made, name) for name in ("name", "title", "advice", "game", "time", "size", "fetched")
    }
    return {**about, "warnings": made.warnings, "address": f"/ui/print/{made.token}/{made.name}"}


@routes.get("")
def choices() -> Response:
    stored, job = services().table.library.contents.stored, _running()
    return reply(
        {
            "sheets": sorted({(each.game, sheet) for each in stored for sheet in each.sheets}),
            "running": job and {"token": job.made.token, "title": job.made.title},
            "files": [_listed(made) for made in _files().newest_first()],
        }
    )


@routes.post("")
def start() -> Response:
    for thread in list(_counting):
        thread.join()
    job = Job(services().table.library, _files(), body(Order))
    with _starting:
        if _running():
            abort(503, "Another file is being made; try again when it is done")
        current_app.extensions["printing"] = job
        job.thread.start()
    return reply({"token": job.made.token})


@routes.get("/<token>")
def progress(token: str) -> Response:
    job: Job | None = current_app.extensions.get("printing")
    if job and job.made.token == token:
        if job.thread.is_alive():
            return reply({"done": job.done, "total": job.total})
        if job.failure:
            abort(409, job.failure)
    return reply({"file": _listed(_made(token))})


def _made(token: str) -> Made:
    return _files().get(token) or abort(404, "That file is no longer here; make it again")


@routes.get("/<token>/<name>")
@for_watching
def fetch(token: str, name: str) -> Response:
    """A link can't send the join code. Only a phone that has joined is told a token."""
    library, files, made = services().table.library, _files(), _made(token)

    def sent() -> None:
        # This is the server's own thread, which must not wait for the disk.
        thread = threading.Thread(target=_count_as_printed, args=(library, files, token), name="counting")
        thread.start()
        _counting.append(thread)

    headers = {"Content-Disposition": f"attachment; filename={made.name}", "Content-Length": str(made.size)}
    kind = f"application/{made.name.rpartition('.')[2]}"
    content = wrap_file(request.environ, _Download(files.path(made), made.size, sent))
    return Response(content, headers=headers, mimetype=kind, direct_passthrough=True)


class _Download(io.FileIO):
    """The server reads it no faster than the phone takes it, so where it stops says whether it all went."""

    def __init__(self, path: Path, size: int, sent: Callable[[], None]) -> None:
        super().__init__(path)
        self._size, self._sent = size, sent

    def close(self) -> None:
        if not self.closed and self.tell() == self._size:
            self._sent()
        super().close()


def _count_as_printed(library: Library, files: PrintFiles, token: str) -> None:
    """Only the first time: an old file that is fetched again must not outdate a newer one."""
    try:
        with _marking:
            if (made := files.get(token)) and not made.fetched:
                if made.marks:
                    print_runs.mark_printed(library, print_runs.Run(made.deck, [], made.marks, []))
                made.fetched, made.marks = True, []
                files.update(made)
    except (LibraryError, OSError):
        log.exception("Cards couldn't be counted as printed")
