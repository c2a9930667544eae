"""The phone dashboard and the HTTP API, on Flask."""

from pathlib import Path

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from ..library.storage import LibraryError
from . import access, api, cards, decks, pages, printing, tags, virtual
from .services import Services, reply

LARGEST_BODY = 64 * 1024  # a route that takes a file raises this for itself
_PACKAGE = Path(__file__).parents[1]
# A wheel has web/ inside the package; a checkout has it alongside.
WEB = _PACKAGE / "web" if (_PACKAGE / "web").is_dir() else _PACKAGE.parent / "web"


def create_app(services: Services) -> Flask:
    app = Flask(__name__, static_folder=WEB / "static", template_folder=WEB / "templates")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.extensions["companion"] = services
    app.before_request(access.guard)
    app.after_request(_harden)
    app.register_error_handler(HTTPException, _error)
    app.register_error_handler(LibraryError, lambda error: reply({"ok": False, "message": str(error)}, 409))
    for module in (api, pages, cards, decks, printing, tags):
        app.register_blueprint(module.routes)
    if services.virtual:
        app.register_blueprint(virtual.routes)
    return app


def _harden(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _error(error: HTTPException) -> Response:
    response = reply({"ok": False, "message": error.description}, error.code or 500)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response
