"""Follows what is seen into the match, and keeps the list of what differs between them."""

import math
from collections.abc import Sequence
from functools import partial

from ...games import GAMES
from ...games.display.views import Disagreement
from ...games.engine.commands import Command
from ...games.engine.state import Piece
from ...match.notation import Late
from ...match.orders import CAMERA
from ...match.snapshot import Snapshot
from ...match.table import Table
from ...storage.journal import Position
from ..lying import LONG_BLIND, Lying, Seen
from . import disagreements
from .barrenia import Barrenia
from .gestures import AnyMeanings, Gesture, Paper, board_at
from .kaiju import Kaiju
from .ledger import Ledger
from .making import Making, Send
from .noticing import Noticing
from .pairing import Pairing
from .timeline import Timeline

MEANINGS: dict[str, AnyMeanings] = {"barrenia": Barrenia(), "kaiju": Kaiju()}
PATIENCE = 4.0  # seconds for which the table may disagree before it is told


def submit(table: Table, commands: Sequence[Command | Late], seq: int) -> Snapshot:
    return table.submit(*commands, seen=seq, sender=CAMERA)


class Follower:
    def __init__(self, table: Table, ledger: Ledger, send: Send | None = None) -> None:
        self._table, self._ledger, self._send = table, ledger, send or partial(submit, table)
        self.disagreements: tuple[Disagreement, ...] = ()
        self.papers: dict[int, Paper] = {}  # by key
        self._match: object = None
        self._clock = 0.0
        self._last = -math.inf, -1  # when it last saw the mat, and the seq then
        self._found: tuple[object, list[Disagreement]] = None, []
        self._since: dict[str, float] = {}

    def follow(self, seen: Seen, at: float) -> None:
        """`at` is in seconds. It may raise NotSaved; the gesture then waits for the next call."""
        now, (then, seq) = self._table.now.value, self._last
        if not now.position or seen.game != now.position.match.game.name:
            self._match, self.papers, self._last = None, {}, (at, now.seq)
            self._tell(self._wrong_mat(now, seen), at)
            return
        changes, fresh, self._clock = seen.changes, self._match != now.match_id, at
        if fresh:
            self._begin(now.position)
        self.papers = {card.key: paper for card in seen.cards if (paper := self._paper(now.position, card))}
        # What was moved unseen may have been entered by hand, and its order is lost.
        unseen = at - then > LONG_BLIND and seq != now.seq and not self._just_begun(now.position)
        self._catch_up(now)
        if unseen or (fresh and not changes):
            self._take_as_it_lies(now.position)
        try:
            if changes and not unseen:
                making = self._making
                making.waiting = self._noticing.waiting(now, making.waiting, changes, self.papers, at)
            while self._making.waiting and self._making.make_one(now, self.papers, at):
                if (now := self._table.now.value).match_id != self._match:
                    break
                self._catch_up(now)
        finally:
            self._last = at, self._table.now.value.seq
        self._tell(self._compare(seen), at)

    def _begin(self, at: Position) -> None:
        self._match, self._meanings = at.match.id, MEANINGS[at.match.game.name]
        self._pairing, self._undone = Pairing(self._meanings), self._ledger.undone
        self._timeline = Timeline(at)
        shared = self._meanings, self._pairing, self._ledger, self._timeline
        self._noticing, self._making = Noticing(*shared, self._clock), Making(*shared, self._send)
        self._known: dict[str, Paper | None] = {}
        self._paired: object = None
        self._replaced: object = None

    def _paper(self, at: Position, card: Lying) -> Paper | None:
        if card.code not in self._known:
            ref = self._table.library.identify(card.code, at.match.game, at.match.cards)
            self._known[card.code] = Paper(card, at.match.cards[ref.name], ref.copy) if ref else None
        known = self._known[card.code]
        return known and known._replace(lying=card)

    def _just_begun(self, at: Position) -> bool:
        """No move has been made, and what lies on the mat could be the first ones."""
        outside = at.match.game.outside_deck
        cards = [each.lying for each in self.papers.values() if each.face.kind != outside]
        stale = (
            each.seat != at.state.active or self._meanings.piles.get(each.place) == "discards"
            for each in cards
        )
        return not at.number and not any(stale)

    def _take_as_it_lies(self, at: Position) -> None:
        self._making.waiting = []
        for paper in self.papers.values():
            if pile := self._meanings.piles.get(paper.lying.place):
                self._pairing.lay_on_pile(board_at(at), paper, pile)

    def _catch_up(self, now: Snapshot) -> None:
        """With the match and the mat as they are now."""
        if self._undone != self._ledger.undone:
            self._undone = self._ledger.undone
            self._making.after_undo()
            self._timeline.forget()
        if not now.position or now.match_id != self._match or self._paired == (now.seq, self.papers):
            return
        self._timeline.pressed(now, self._clock)
        self._paired, board = (now.seq, self.papers), board_at(now.position)
        if self._replaced is not now.replaced:
            self._replaced = now.replaced
            self._pairing.renumber(board)
        self._making.pile_up(board)
        for piece, paper in self._pairing.update(board, self.papers):
            verb = "learn" if paper.face.kind == "attack" else "play"
            by_hand = self._ledger.was_pressed(verb, piece.owner, piece.card, 0, board.state.turn)
            if by_hand and _place_was_guessed(now, piece):
                self._making.waiting.append(Gesture("adjust", paper, True, self._clock, board.state.turn))

    def _compare(self, seen: Seen) -> list[Disagreement]:
        now = self._table.now.value
        if not (at := now.position) or now.match_id != self._match or at.state.winner or at.state.question:
            return []
        if self._found[0] != (
            state := (now.seq, seen.cards, seen.unread, [each.objection for each in self._making.waiting])
        ):
            board, explained = (
                board_at(at),
                {each.paper.lying.key for each in self._making.waiting if not each.withdrawn},
            )
            found = [
                *(each.objection() for each in self._making.waiting if each.objection),
                *disagreements.on_the_field(
                    now, board, self._meanings, self._pairing, self.papers, explained
                ),
                *disagreements.unknown(board, self._meanings, seen, self.papers),
            ]
            self._found = state, found
        return self._found[1]

    def _wrong_mat(self, now: Snapshot, seen: Seen) -> list[Disagreement]:
        if not now.view or now.view.winner:
            return []
        return [Disagreement(f"This is the {GAMES[seen.game].title} mat, and the match is {now.view.title}")]

    def _tell(self, found: list[Disagreement], at: float) -> None:
        self._since = {each.text: self._since.get(each.text, at) for each in found}
        lasting = {each.text: each for each in found if at - self._since[each.text] >= PATIENCE}
        self.disagreements = tuple(lasting.values())


def _place_was_guessed(now: Snapshot, piece: Piece) -> bool:
    plays = (each for each in reversed(now.commands) if each and each.verb in ("scan", "play"))
    board = board_at(now.position) if now.position else None
    last = next((each for each in plays if board and board.card(each.ref.name).id == piece.card), None)
    return bool(last and last.ref.zone is None)
