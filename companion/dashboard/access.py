"""The join code. A route needs it unless it is marked as only for watching."""

import hmac
import secrets
from collections.abc import Callable
from typing import TypeVar

from flask import current_app, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from .services import services

RouteT = TypeVar("RouteT", bound=Callable[..., object])

# None of these can be taken for another on a small display.
_ALPHABET = "ACDEFHJKLMNPRTWXY3479"
_CODE_LENGTH = 6
_watching: set[object] = set()


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))


def for_watching(route: RouteT) -> RouteT:
    _watching.add(route)
    return route


def joined() -> bool:
    """The code comes in a header and never a cookie, so another website can't send it for a phone."""
    scheme, _, code = request.headers.get("Authorization", "").partition(" ")
    given, real = code.strip().upper().encode(), services().join_code.upper().encode()
    return scheme.lower() == "bearer" and hmac.compare_digest(given, real)


def guard() -> None:
    if (
        request.endpoint in (None, "static")
        or current_app.view_functions[request.endpoint or ""] in _watching
    ):
        return
    if not joined():
        message = "This needs the join code, which is on the table's display and in its terminal"
        raise Unauthorized(message, www_authenticate=WWWAuthenticate("Bearer"))
