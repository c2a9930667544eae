"""The short form that each player may answer after a match."""

from flask import Blueprint, Response, abort
from msgspec.structs import replace

from ...games.engine.seats import SEATS
from ...games.engine.text import one_line
from ...storage import answers
from ...storage.answers import LONGEST_NOTE, Answer
from ...storage.journal import Journal, Position
from ..services import body, reply, services

routes = Blueprint("answers", __name__, url_prefix="/ui/answers/<int(max=1000000000):match>")


def _finished(journal: Journal, match: int) -> Position:
    at = journal.open(match) or abort(404, "There is no such match")
    return at if at.state.winner else abort(409, "That match isn't over")


@routes.get("")
def form(match: int) -> Response:
    """Who has answered is told, but not what they said: the other player has this code too."""
    with services().table.reading() as journal:
        at = _finished(journal, match)
        answered = {answer.seat for answer in answers.of_match(journal, match)}
        seen = {event.card for move in journal.moves(at.match, 0, at.number) for event in move.events}
        listed = {card for deck in journal.decks(at.match).values() for card in deck.copies}
    cards = sorted(at.match.cards, key=lambda card: card.name)
    return reply(
        {
            "seats": [
                {"seat": seat, "name": at.state[seat].name, "answered": seat in answered} for seat in SEATS
            ],
            "cards": {
                "Seen in this match": [(card.id, card.name) for card in cards if card.id in seen],
                "In the decks": [(card.id, card.name) for card in cards if card.id in listed - seen],
                "Others": [
                    (card.id, card.name) for card in cards if card.id not in listed and card.id not in seen
                ],
            },
        }
    )


@routes.post("")
def answer(match: int) -> Response:
    said = body(Answer)
    said = replace(said, note="\n".join(map(one_line, said.note.splitlines())).strip()[:LONGEST_NOTE])
    if said == Answer(said.seat):
        abort(400, "Answer at least one of the questions")
    with services().table.reading() as journal:
        cards = _finished(journal, match).match.cards
    if any(card and card not in cards.by_id for card in (said.strong, said.weak)):
        abort(400, "That card wasn't in this match")
    with services().table.editing() as journal:
        answers.put(journal, match, said)
    return reply({"ok": True})
