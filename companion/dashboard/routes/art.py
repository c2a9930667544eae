"""Routes that show cards' pictures, and choose or remove one."""

import threading

from flask import Blueprint, Response, abort, request

from ...games.engine.cards import Card
from ...library.art import showing
from ...library.art_sources import NoPicture
from ..access import for_watching
from ..services import game_named, heavy, heavy_turn, reply, services, upload_file

routes = Blueprint("art", __name__)
_LONGEST_WAIT = 20.0
_scaling = threading.BoundedSemaphore(6)  # as many as one browser asks for, which leaves threads for commands


@routes.get("/ui/pictures/<digest>")
@for_watching
def picture(digest: str) -> Response:
    """An <img> can't send the join code. A digest can't be guessed, and is told only with its card."""
    library = services().table.library
    found = showing.stored(library, digest)
    if not found and (read := showing.Pictures(library).reader(digest)):
        if not _scaling.acquire(blocking=False):
            abort(503, "The table is busy with other pictures; try again in a moment")
        try:
            with heavy_turn(_LONGEST_WAIT):
                found = read()
        except NoPicture as error:
            abort(404, str(error))
        finally:
            _scaling.release()
    if not found:
        abort(404, "There is no such picture")
    content = found.thumbnail if "thumbnail" in request.args else found.picture
    return Response(content, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=31536000"})


def _card(game: str) -> Card:
    cards = services().table.library.cards(game_named(game))
    return cards.get(request.args.get("id", "")) or abort(404, "There is no such card")


@routes.get("/ui/library/<game>/art")
def art(game: str) -> Response:
    return reply(showing.Pictures(services().table.library).art(game, _card(game))._asdict())


@routes.put("/ui/library/<game>/art")
@heavy
def choose(game: str) -> Response:
    from ...library.scaling import LARGEST_PICTURE

    try:
        showing.choose(services().table.library, game, _card(game), upload_file(LARGEST_PICTURE, "A picture"))
    except NoPicture as error:
        abort(400, str(error))
    return art(game)


@routes.delete("/ui/library/<game>/art")
def remove(game: str) -> Response:
    showing.remove(services().table.library, game, _card(game), request.args.get("picture", ""))
    return art(game)
