"""The pages' own files: where they are, and sending them small."""

import gzip
import hashlib
from functools import cache, lru_cache
from pathlib import Path

from flask import Blueprint, Response, abort, request

from .access import for_watching

routes = Blueprint("assets", __name__)
_PACKAGE = Path(__file__).parents[1]
# A wheel has web/ and docs/ inside the package; a checkout has them alongside.
ROOT = _PACKAGE if (_PACKAGE / "web").is_dir() else _PACKAGE.parent
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".mp4": "video/mp4"}
_COMPRESSED = ("text/html", "text/javascript", "text/css", "application/json")
_WORTH_COMPRESSING = 1000


@cache
def _assets() -> dict[str, Path]:
    """Listed beforehand, so that a request's text never becomes a path."""
    folder = ROOT / "web/static"
    return {each.relative_to(folder).as_posix(): each for each in folder.rglob("*") if each.suffix in _TYPES}


@routes.get("/static/<path:name>")
@for_watching
def asset(name: str) -> Response:
    path = _assets().get(name)
    if path is None:
        abort(404)
    response = Response(
        path.read_bytes(), mimetype=_TYPES[path.suffix], headers={"Cache-Control": "no-cache"}
    )
    # By content, as a Pi's file dates say nothing.
    response.set_etag(hashlib.sha256(response.get_data()).hexdigest()[:16], weak=True)
    # Safari plays a video only from a server that takes ranges.
    response.make_conditional(request, path.suffix == ".mp4", response.content_length)
    return response


def compress(response: Response) -> Response:
    large = (response.content_length or 0) > _WORTH_COMPRESSING and response.status_code == 200
    if (
        large
        and request.method == "GET"
        and response.mimetype in _COMPRESSED
        and request.accept_encodings["gzip"]
    ):
        squeeze = _squeezed_asset if request.endpoint == "assets.asset" else _squeezed
        response.set_data(squeeze(response.get_data()))
        response.headers["Content-Encoding"] = "gzip"
        response.headers["Vary"] = "Accept-Encoding"
    return response


def _squeezed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


_squeezed_asset = lru_cache(maxsize=128)(_squeezed)
