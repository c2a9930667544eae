"""Routes for backing up and restoring. Their code is loaded when they are first used."""

import os
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from flask import Blueprint, Response, abort

from ..services import download, heavy, reply, services, upload_file

routes = Blueprint("backups", __name__, url_prefix="/ui")
LARGEST_UPLOAD = 600_000_000  # a library may hold 500 MB of pictures


@routes.get("/backup.zip")
@heavy
def backup() -> Response:
    from ...backups import archive

    services().catch_up()
    file = TemporaryFile()  # noqa: SIM115 (the server closes it once it is sent)
    try:
        archive.write(_data(), file, Path(services().settings.file))
    except archive.BadBackup as error:
        file.close()
        abort(503, str(error))
    return download(file, "application/zip")


@routes.post("/restore")
@heavy
def restore() -> Response:
    return _restore(upload_file(LARGEST_UPLOAD, "A backup that is restored from a phone"))


@routes.get("/replaced")
def list_replaced() -> Response:
    from ...backups import replaced

    return reply(replaced.listed(_data()))


@routes.get("/replaced/<int(max=999999):number>.zip")
def download_replaced(number: int) -> Response:
    file = _replaced(number).open("rb")
    file.seek(0, os.SEEK_END)
    return download(file, "application/zip")


@routes.post("/replaced/<int(max=999999):number>")
@heavy
def put_back(number: int) -> Response:
    return _restore(_replaced(number))


@routes.post("/recover")
@heavy
def recover() -> Response:
    from ...backups import archive, restoring

    try:
        return reply(restoring.recover(services().table))
    except archive.BadBackup as error:
        abort(503, str(error))


def _data() -> Path:
    return services().table.journal_file.folder or Path()


def _replaced(number: int) -> Path:
    from ...backups import replaced

    path = replaced.path_of(_data(), number)
    return path if path.exists() else abort(404, "There is no such library")


def _restore(file: Path | IO[bytes]) -> Response:
    from ...backups import archive, restoring

    try:
        return reply(restoring.restore(services().table, file, Path(services().settings.file)))
    except archive.BadBackup as error:
        abort(400, str(error))
