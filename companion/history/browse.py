"""The list of stored matches, and one match step by step."""

import msgspec
from msgspec import Struct

from ..games.engine.seats import SEATS
from ..match.log_text import gestures
from ..match.tally import read_tally, usable
from ..storage.journal import Journal, Position

PAGE = 30


class Listed(Struct):
    id: int
    title: str
    began: int
    names: list[str]
    brought: list[str]  # each seat's deck, or else its kaiju or the like
    health: list[int]
    winner: str | None
    ending: str
    turns: int
    clock: int
    partly_scanned: bool
    house_rules: str
    counted: bool
    bookmarks: int


class Step(Struct):
    """One gesture, and where it left the match."""

    number: int
    turn: int
    health: list[int]
    log: list[tuple[str, str]]


class StepByStep(Struct):
    listed: Listed
    health: str
    steps: list[Step]
    bookmarks: list[dict[str, object]]


class _Health(Struct):
    health: int = 0


class _Glance(Struct):
    """The little of a stored state that a graph needs. Both formats have it."""

    p1: _Health
    p2: _Health
    turn: int = 0


def page(journal: Journal, before: int | None = None) -> list[Listed]:
    """The newest first, by the order in which they were stored: a Pi's dates can't be trusted."""
    query = "SELECT id FROM matches WHERE ?1 IS NULL OR id < ?1 ORDER BY id DESC LIMIT ?2"
    ids = [match_id for (match_id,) in journal.run(query, [before, PAGE])]
    return [_listed(journal, at) for at in journal.open_each(ids)]


def _listed(journal: Journal, at: Position) -> Listed:
    stored, counted, began, bookmarks = journal.run(
        """SELECT tally, counted, (SELECT time FROM moves WHERE match = ?1 AND number = 0),
                  (SELECT count(*) FROM bookmarks WHERE match = ?1)
           FROM matches WHERE id = ?1""",
        [at.match.id],
    ).fetchone()
    summed = usable(stored) or read_tally(journal, at)
    return Listed(
        at.match.id,
        at.match.game.title,
        began,
        [at.state[seat].name for seat in SEATS],
        [next(iter(summed.sides[seat].groups.values()), "") for seat in SEATS],
        [at.state[seat].health for seat in SEATS],
        summed.winner,
        summed.ending,
        summed.turns,
        summed.clock,
        summed.partly_scanned,
        summed.house_rules,
        bool(counted),
        bookmarks,
    )


def step_by_step(journal: Journal, at: Position) -> StepByStep:
    game, moves, glances = at.match.game, [], []
    for row in journal.each_stored_move(at.match.id, 0, at.number):
        moves.append(row.move())
        glances.append(msgspec.json.decode(row.state, type=_Glance))
    ends = [move.number - 1 for move in moves[1:] if not move.joined] + [at.number]
    steps = [
        Step(end, seen.turn, [seen.p1.health, seen.p2.health], [(event.kind, event.text) for event in events])
        for end, events in zip(ends, gestures(moves, at.state), strict=True)
        for seen in [glances[end]]
    ]
    marks = [each._asdict() for each in journal.bookmarks(at.match.id)]
    return StepByStep(_listed(journal, at), game.board.health_name, steps, marks)
