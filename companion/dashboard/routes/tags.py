"""Routes for tags: scan jobs, the inbox of unknown codes, and a photo in place of a reader."""

from functools import partial
from typing import Annotated, Literal

import msgspec
from flask import Blueprint, Response, abort, request
from msgspec import Meta, Struct

from ...games.engine.cards import Card
from ...games.engine.commands import Ref
from ...games.engine.seats import Seat
from ...inputs.reads import LONGEST_CODE
from ...library import decks
from ...library.scan_jobs import Binding, Listing, Step
from ...library.tags import Unknown
from ..services import body, game_named, heavy, reply, services, upload_file

routes = Blueprint("tags", __name__, url_prefix="/ui")
Code = Annotated[str, Meta(max_length=LONGEST_CODE)]


class Start(Struct):
    job: Literal["bind", "list"]
    game: str
    deck: str
    card: str = ""  # to go over this card's tags alone


class Do(Struct):
    step: Step
    code: Code = ""


class Naming(Struct):
    code: Annotated[Code, Meta(min_length=1)]
    game: str
    card: str


@routes.get("/scan-job/events")
def scan_job_events() -> Response:
    progress = services().panel.scan_jobs.progress
    return services().streams.open(lambda: msgspec.json.encode(progress.value), progress, private=True)


@routes.post("/scan-job/start")
def start() -> Response:
    library, wanted = services().table.library, body(Start)
    scan_jobs, game = services().panel.scan_jobs, game_named(wanted.game)
    if wanted.card:
        card = library.successor(game, wanted.card) or abort(404, "There is no such card")
        scan_jobs.start(partial(Binding.of_one_card, library, game, card, wanted.deck))
    else:
        job = Binding if wanted.job == "bind" else Listing
        scan_jobs.start(partial(job, library, *decks.find(library, wanted.deck, game.name)))
    return reply({"ok": True})


@routes.post("/scan-job")
def step() -> Response:
    asked = body(Do)
    if asked.step == "scan" and not asked.code.strip():
        abort(400, "A scan needs a code")
    return reply(services().panel.scan_jobs.do(asked.step, asked.code))


@routes.get("/inbox")
def inbox() -> Response:
    return reply([each._asdict() for each in services().table.library.tags.inbox()])


@routes.post("/tags")
def name_tag() -> Response:
    library, naming = services().table.library, body(Naming)
    game, at = game_named(naming.game), services().table.now.value.position
    # The running match may know the card by an id that it has since lost.
    cards = library.cards(game)
    found = library.identify(naming.card, game, cards)
    kept: Card | None = at.match.cards.get(naming.card) if at and at.match.game is game else None
    if not (found or kept):
        abort(404, "There is no such card")
    if owner := library.owner(naming.code):
        abort(409, f"That code has just been named {owner.name}")
    library.tags.bind(naming.code, game.name, found.name if found else naming.card)
    return reply({"ref": str(Ref(naming.code))})


@routes.delete("/inbox")
def dismiss() -> Response:
    services().table.library.tags.dismiss(request.args.get("code", ""))
    return reply({"ok": True})


@routes.delete("/tags")
def forget() -> Response:
    tags, args = services().table.library.tags, request.args
    tags.change(drop=[tag for code in args.getlist("code") if (tag := tags.get(code))])
    return reply({"ok": True})


@routes.post("/photo")
@heavy
def photo() -> Response:
    """The code on a photographed card. With ?seat, one that the match doesn't know goes to the inbox."""
    # Decoding needs libraries that are slow to load, and that most games never use.
    from ...library.photo import read_photo
    from ...library.scaling import LARGEST_PICTURE, BadPicture

    try:
        found = read_photo(upload_file(LARGEST_PICTURE, "A photo"))
    except BadPicture as error:
        abort(400, str(error))
    if not (codes := [code for code in found if len(code) <= LONGEST_CODE]):
        abort(422, "No code can be read in that photo; move closer, and avoid glare")
    table = services().table
    now, library = table.now.value, table.library
    card = now.position and library.identify(codes[0], now.position.match.game, now.position.match.cards)
    seat: Seat = "p2" if request.args.get("seat") == "p2" else "p1"
    if not card and "seat" in request.args:
        if owner := library.owner(codes[0]):
            abort(409, f"{owner.name} isn't a card of this match")
        if services().gate.host:
            abort(409, "That code isn't known, and only the host can name it. Pick the card by its name")
        library.tags.report(Unknown(codes[0], seat, now.seq, paid=False))
    return reply({"code": codes[0], "ref": card and str(card)})
