"""Makes the Flask app. Routes that play doesn't need are loaded when one is first asked for."""

from collections.abc import Iterable
from functools import lru_cache
from types import ModuleType
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from ...lazy import Lazy
from ...match.table import NotSaved
from ...storage.library_file import LibraryError
from .. import access, assets
from ..connections import LARGEST_BODY
from ..services import Services, reply, services
from . import api, live, lookups

_FOR_PLAY = (access, api, assets, live, lookups)
_OTHER_TABLE = "/t/"
_LARGEST_OTHER = 40_000_000


class Dashboard:
    """The WSGI application. Flask takes no new route once it has served, so there are several apps."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._for_play = _app(services, _FOR_PLAY)
        self._is_for_play = lru_cache(maxsize=32)(self._for_play.url_map.bind("").test)
        self._whole = Lazy(lambda: create_app(services))
        self._for_phones = Lazy(lambda: _app_for_phones(services))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app: WSGIApplication = self._first
        if environ["PATH_INFO"].startswith(_OTHER_TABLE):
            try:
                app = self._services.others().serve(environ, app, self._for_phones())
            except HTTPException as error:
                app = _harden(self._no_table(error, environ))
        return app(environ, start_response)

    def _no_table(self, error: HTTPException, environ: WSGIEnvironment) -> Response:
        """A printed code outlasts its table, so a person may be reading this."""
        if "text/html" not in environ.get("HTTP_ACCEPT", ""):
            return _error(error)
        page = self._for_play.jinja_env.get_template("no_table.html")
        return Response(page.render(message=(error.description or "").rstrip(".")), error.code)

    def _first(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._is_for_play(environ["PATH_INFO"], environ["REQUEST_METHOD"]):
            return self._for_play(environ, start_response)
        return self._whole()(environ, start_response)

    def lane(self, path: str) -> int:
        others = self._services.others.made
        return others.lane(path) if others and path.startswith(_OTHER_TABLE) else 0

    def may_upload(self, path: str, code: str) -> bool:
        others = self._services.others.made if path.startswith(_OTHER_TABLE) else None
        return self._services.gate.fits(code) or bool(others and others.may_upload(path, code))

    def largest_upload(self, path: str) -> int:
        """What is worth keeping until the route sees it. Each route has its own limit, at or under this."""
        from ...library.art_sources import LARGEST_BUNDLE
        from .backups import LARGEST_UPLOAD

        sheets = dict.fromkeys(("/ui/library/import", "/ui/simulate/edit"), LARGEST_BUNDLE)
        return {"/ui/restore": LARGEST_UPLOAD, **sheets}.get(path, _LARGEST_OTHER)


def create_app(services: Services) -> Flask:
    """With every route."""
    from . import (
        answers,
        art,
        backups,
        camera,
        cards,
        decks,
        history,
        night,
        printing,
        rulebook,
        simulate,
        tables,
        tags,
        virtual,
    )

    others = (
        answers,
        art,
        backups,
        camera,
        cards,
        decks,
        history,
        night,
        printing,
        rulebook,
        simulate,
        tables,
        tags,
    )
    return _app(services, [*_FOR_PLAY, *others, *([virtual] if services.virtual else [])])


def _app_for_phones(services: Services) -> Flask:
    """All that a table's own code can reach. A route that isn't named here can't be opened with it."""
    from . import answers, backups, rulebook, tables, tags

    app = _app(services, [*_FOR_PLAY, answers, rulebook, tables])
    app.post("/ui/photo")(tags.photo)
    app.post("/ui/recover")(backups.recover)

    @app.before_request
    def only_play() -> None:
        if request.endpoint is None:
            abort(403, "This table has its match, the cards and the rules. The rest is at the host's address")

    return app


def _app(services: Services, modules: Iterable[ModuleType]) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=assets.ROOT / "web/templates")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.extensions["companion"] = services
    app.before_request(access.guard)
    app.context_processor(_for_every_page)
    for finish in (_harden, assets.compress, access.give_token):
        app.after_request(finish)
    app.register_error_handler(HTTPException, _error)
    app.register_error_handler(LibraryError, lambda error: _failure(str(error), 409))
    app.register_error_handler(NotSaved, lambda error: _failure(str(error), 503))
    app.register_error_handler(OSError, lambda error: _failure(f"The disk refused: {error.strerror}", 503))
    for module in modules:
        app.register_blueprint(module.routes)
    return app


def _for_every_page() -> dict[str, object]:
    return {"base": request.script_root, "at_table": services().night.value}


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
