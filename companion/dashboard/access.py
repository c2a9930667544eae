"""Who may ask for what. A route needs the join code unless it is marked as only for watching."""

import hmac
import io
import ipaddress
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from flask import Blueprint, Response, abort, current_app, g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import TooManyRequests, Unauthorized

from ..panel.screens.scene import Invitation
from .gate import WINDOW, Verdict
from .services import reply, services

RouteT = TypeVar("RouteT", bound=Callable[..., object])

routes = Blueprint("access", __name__, url_prefix="/ui/invitation")
# No stranger can own a name under these, so none can point one at this table.
_LOCAL_DOMAINS = (".local", ".lan", ".home.arpa", ".internal", ".localhost")
_watching: set[object] = set()


def for_watching(route: RouteT) -> RouteT:
    _watching.add(route)
    return route


def bearer(authorization: str) -> str:
    """The code comes in a header and never a cookie, so another website can't send it for a phone."""
    scheme, _, code = authorization.partition(" ")
    return code.strip() if scheme.lower() == "bearer" else ""


def verdict() -> Verdict:
    gate = services().gate
    # Taken first, so that a request under way as the code changes doesn't bring back the new one.
    token = gate.token
    found = gate.check(request.remote_addr or "", bearer(request.headers.get("Authorization", "")))
    if found == "in":
        g.token = token
    return found


def guard() -> None:
    host = request.headers.get("Host", "").lower()
    if not _is_ours(host, services().settings.server.names):
        abort(
            403, "This table doesn't answer to that name. Use its address, or list the name in its settings"
        )
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower().partition("://")[2] != host:
        abort(403, "Another website can't use this table")
    if request.endpoint is None or current_app.view_functions[request.endpoint] in _watching:
        return
    if not _has_stream_token():
        require_code()


def _has_stream_token() -> bool:
    """EventSource can't send a header. Only the token will do in an address, as the code could be guessed."""
    given, token = request.args.get("token", ""), services().gate.token
    is_stream = request.method == "GET" and request.path.endswith("/events")
    return is_stream and hmac.compare_digest(given.encode(), token.encode())


def require_code() -> None:
    if (found := verdict()) == "in":
        return
    if found == "wait":
        raise TooManyRequests("Too many wrong join codes; wait a minute", retry_after=WINDOW)
    message = "This needs the join code, which is on the table's display and in its terminal"
    if services().gate.host:
        message = "This needs this table's code, which the host has"
    raise Unauthorized(message, www_authenticate=WWWAuthenticate("Bearer"))


def give_token(response: Response) -> Response:
    """With it, a phone is never held up by somebody else's guessing, even after a restart."""
    if "token" in g:
        response.headers["Join-Token"] = g.token
    return response


@lru_cache(maxsize=16)
def _is_ours(host: str, listed: tuple[str, ...]) -> bool:
    name = (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]).rstrip(".")
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return "." not in name or name.endswith(_LOCAL_DOMAINS) or name in map(str.lower, listed)
    return True


def described(invited: Invitation) -> dict[str, str]:
    import segno

    svg = io.BytesIO()
    segno.make(invited.link, micro=False).save(svg, "svg", light="white", omitsize=True, xmldecl=False)
    return {**invited._asdict(), "svg": svg.getvalue().decode()}


@routes.get("")
def invitation() -> Response:
    return reply({**described(services().invitation()), "fixed": bool(services().gate.fixed)})


@routes.post("")
def change() -> Response:
    if failure := services().gate.change():
        abort(409, failure)
    g.token = services().gate.token
    return invitation()
