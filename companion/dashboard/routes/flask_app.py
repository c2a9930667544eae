"""Makes the Flask app. Routes that play doesn't need are loaded when one is first asked for."""

import threading
from collections.abc import Iterable
from functools import lru_cache
from types import ModuleType
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from ...match.table import NotSaved
from ...storage.library_file import LibraryError
from .. import access, assets
from ..connections import LARGEST_BODY
from ..services import Services, reply
from . import api, live, lookups

_FOR_PLAY = (access, api, assets, live, lookups)
_LARGEST_OTHER = 40_000_000


class Dashboard:
    """The WSGI application. Flask takes no new route once it has served, so there are two apps."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._for_play = _app(services, _FOR_PLAY)
        self._is_for_play = lru_cache(maxsize=32)(self._for_play.url_map.bind("").test)
        self._whole: Flask | None = None
        self._loading = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._is_for_play(environ["PATH_INFO"], environ["REQUEST_METHOD"]):
            return self._for_play(environ, start_response)
        with self._loading:
            self._whole = self._whole or create_app(self._services)
        return self._whole(environ, start_response)


def create_app(services: Services) -> Flask:
    """With every route."""
    from . import art, backups, cards, decks, history, printing, rulebook, simulate, tags, virtual

    others = (art, backups, cards, decks, history, printing, rulebook, simulate, tags)
    return _app(services, [*_FOR_PLAY, *others, *([virtual] if services.virtual else [])])


def largest_upload(path: str) -> int:
    """What is worth keeping until the route sees it. Each route has its own limit, at or under this."""
    from ...library.art_sources import LARGEST_BUNDLE
    from .backups import LARGEST_UPLOAD

    sheets = dict.fromkeys(("/ui/library/import", "/ui/simulate/edit"), LARGEST_BUNDLE)
    return {"/ui/restore": LARGEST_UPLOAD, **sheets}.get(path, _LARGEST_OTHER)


def _app(services: Services, modules: Iterable[ModuleType]) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=assets.ROOT / "web/templates")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.extensions["companion"] = services
    app.before_request(access.guard)
    for finish in (_harden, assets.compress, access.give_token):
        app.after_request(finish)
    app.register_error_handler(HTTPException, _error)
    app.register_error_handler(LibraryError, lambda error: _failure(str(error), 409))
    app.register_error_handler(NotSaved, lambda error: _failure(str(error), 503))
    app.register_error_handler(OSError, lambda error: _failure(f"The disk refused: {error.strerror}", 503))
    for module in modules:
        app.register_blueprint(module.routes)
    return app


def _harden(response: Response) -> Response:
    if response.mimetype == "text/html":
        response.headers["Content-Security-Policy"] = (
            "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
        )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _failure(message: str | None, status: int) -> Response:
    return reply({"ok": False, "message": message}, status)


def _error(error: HTTPException) -> Response:
    response = _failure(error.description, error.code or 500)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response
