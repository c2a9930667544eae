"""Routes for backing up and restoring. Their code is loaded when they are first used."""

import io
from pathlib import Path
from tempfile import TemporaryFile

from flask import Blueprint, Response, abort

from .services import download, heavy, reply, services, upload

routes = Blueprint("backups", __name__, url_prefix="/ui")
LARGEST_UPLOAD = 40_000_000


@routes.get("/backup.zip")
@heavy
def backup() -> Response:
    from ..match.backups import archive

    file = TemporaryFile()  # noqa: SIM115 (the server closes it once it is sent)
    try:
        archive.write(services().table.disk.folder or Path(), file, Path(services().settings.file))
    except archive.BadBackup as error:
        file.close()
        abort(503, str(error))
    return download(file, "application/zip")


@routes.post("/restore")
@heavy
def restore() -> Response:
    from ..match.backups import archive, restoring

    content = upload(LARGEST_UPLOAD, "A backup that is restored from a phone")
    try:
        return reply(restoring.restore(services().table, io.BytesIO(content), Path(services().settings.file)))
    except archive.BadBackup as error:
        abort(400, str(error))


@routes.post("/recover")
@heavy
def recover() -> Response:
    from ..match.backups import archive, restoring

    try:
        return reply(restoring.recover(services().table))
    except archive.BadBackup as error:
        abort(503, str(error))
