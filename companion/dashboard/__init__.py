"""The phone dashboard and the HTTP API, on Flask."""

from collections.abc import Callable

from flask import Flask, Response
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Rule

from ..match.table import NotSaved
from ..storage.library_file import LibraryError
from . import access, assets
from .connections import LARGEST_BODY
from .routes import api, art, backups, cards, decks, history, live, lookups, printing, rulebook, tags, virtual
from .services import Services, reply


class _Rule(Rule):
    """Werkzeug compiles each route for url_for, which we never call. It costs a tenth of start-up."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        return lambda rule, **values: Rule._compile_builder(rule, append_unknown)(rule, **values)


def create_app(services: Services) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=assets.ROOT / "web/templates")
    app.url_rule_class = _Rule
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.extensions["companion"] = services
    app.before_request(access.guard)
    for finish in (_harden, assets.compress, access.give_token):
        app.after_request(finish)
    app.register_error_handler(HTTPException, _error)
    app.register_error_handler(LibraryError, lambda error: _failure(str(error), 409))
    app.register_error_handler(NotSaved, lambda error: _failure(str(error), 503))
    app.register_error_handler(OSError, lambda error: _failure(f"The disk refused: {error.strerror}", 503))
    for module in (
        access,
        api,
        art,
        assets,
        backups,
        cards,
        decks,
        history,
        live,
        lookups,
        printing,
        rulebook,
        tags,
    ):
        app.register_blueprint(module.routes)
    if services.virtual:
        app.register_blueprint(virtual.routes)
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
