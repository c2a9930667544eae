"""Turns what has changed on the mat into commands. A card that only lies there is never a move."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

from ...games import GAMES
from ...games.abilities.runtime.board import AnyAbilityBoard
from ...games.display.views import Disagreement
from ...games.engine.commands import Command
from ...games.engine.refusal import Refusal
from ...games.engine.state import Piece
from ...match.snapshot import Snapshot
from ...match.table import Table
from ...match.trials import trial
from ...storage.journal import Position
from ..lying import LONG_BLIND, Change, Lying, Seen
from . import disagreements
from .barrenia import Barrenia
from .gestures import AnyMeanings, Gesture, Paper
from .kaiju import Kaiju
from .ledger import CAMERA, Ledger
from .pairing import Pairing
from .plans import plan

Send = Callable[[Sequence[Command], int], object]  # with the seq that they are meant for

MEANINGS: dict[str, AnyMeanings] = {"barrenia": Barrenia(), "kaiju": Kaiju()}
PATIENCE = 4.0  # seconds for which the table may disagree before it is told
_OUT_OF_ORDER = 0.7  # a counter may come to rest this long before its attack does
_LONGEST_GLARE = 30.0
_FIRST = {"energize": 0, "play": 1, "learn": 2, "detach": 3, "attach": 4, "activate": 5}


def submit(table: Table, commands: Sequence[Command], seq: int) -> Snapshot:
    return table.submit(*commands, seen=seq, sender=CAMERA)


class Follower:
    def __init__(self, table: Table, ledger: Ledger, send: Send | None = None) -> None:
        self._table, self._ledger, self._send = table, ledger, send or partial(submit, table)
        self.disagreements: tuple[Disagreement, ...] = ()
        self.papers: dict[int, Paper] = {}  # by key
        self._match: object = None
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
        changes, fresh = seen.changes, self._match != now.match_id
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
                self._notice(now.position, changes, at)
            while self._make_one(at):
                self._catch_up(self._table.now.value)
        finally:
            self._last = at, self._table.now.value.seq
        self._tell(self._compare(seen), at)

    def _begin(self, at: Position) -> None:
        self._match, self._meanings = at.match.id, MEANINGS[at.match.game.name]
        self._pairing, self._undone = Pairing(self._meanings), self._ledger.undone
        self._waiting: list[Gesture] = []
        self._unpiled: list[Gesture] = []
        self._known: dict[str, Paper | None] = {}
        self._paid_seen = {"p1": 0, "p2": 0}  # how far each Pay Pile has been seen to grow
        self._paired: object = None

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
        self._waiting = []
        for paper in self.papers.values():
            if pile := self._meanings.piles.get(paper.lying.place):
                self._piled(_board(at), paper, pile)

    def _piled(self, board: AnyAbilityBoard, paper: Paper, pile: str) -> None:
        self._pairing.pile(board, paper, pile)
        if pile == "pay":
            self._paid_seen[paper.lying.seat] = len(board.state[paper.lying.seat].zone(pile))

    def _catch_up(self, now: Snapshot) -> None:
        """With the match and the mat as they are now."""
        if self._undone != self._ledger.undone:
            self._undone, self._waiting = self._ledger.undone, []
        if not now.position or now.match_id != self._match or self._paired == (now.seq, self.papers):
            return
        self._paired, board = (now.seq, self.papers), _board(now.position)
        self._pile_up(board)
        for piece, paper in self._pairing.update(board, self.papers):
            verb = "learn" if paper.face.kind == "attack" else "play"
            by_hand = self._ledger.was_pressed(verb, piece.owner, piece.card, 0, board.state.turn)
            if by_hand and _place_was_guessed(now, piece):
                self._waiting.append(Gesture("adjust", paper, True, board.state.turn))

    # From changes to gestures

    def _notice(self, at: Position, changes: Sequence[Change], clock: float) -> None:
        board, found = _board(at), []
        for change in changes:
            if not (paper := self.papers.get(change.card.key)) or paper.lying.spot != change.card.spot:
                continue
            piece, pile = self._pairing.piece(board, paper), self._meanings.piles.get(change.card.place)
            self._waiting = [each for each in self._waiting if not _withdraws(change, each, pile)]
            new = not piece and self._is_new(board, paper, change)
            gestures = list(self._meanings.gestures(board, paper, change, piece, new=new))
            if change.tilted or (piece and pile == "discards" and change.laid):
                gestures = [*(each for each in gestures if each.laid), Gesture("choose", paper, laid=False)]
            if pile and not gestures:
                self._piled(board, paper, pile)
            own_turn = change.card.seat == board.state.active
            for gesture in gestures:
                gesture.last_turn, gesture.until = board.state.turn + (not own_turn), clock + _OUT_OF_ORDER
                answers = gesture.verb in ("counter", "reflex", "choose") or paper.face.kind == "rear"
                order = not (own_turn or answers), _FIRST.get(gesture.verb, len(_FIRST))
                first = gesture.verb in ("counter", "reflex") and board.state.attack
                found.append(((change.since, not first, *order), gesture))
        self._waiting += [gesture for _, gesture in sorted(found, key=lambda each: each[0])]

    def _is_new(self, board: AnyAbilityBoard, paper: Paper, change: Change) -> bool:
        """Whether it has come from a hand."""
        card, before = change.card, change.before
        same_card = bool(before and before.key == card.key)
        if change.unmoved and (card.place == "pay" or (same_card and change.away < _LONGEST_GLARE)):
            return False
        unique = self._pairing.tells_copies_apart(card.seat)
        # Where copies share a code, only how it lies tells the next copy from one that is uncovered.
        if not (change.laid or (before and before.covered and not unique)):
            return False
        if self._pairing.pile_of(board, paper):
            dragged = before and before.spot != card.spot and not change.away
            put_back = before and before.place == card.place == "pay" and not before.covered
            return not (unique or dragged or put_back)
        if card.place == "pay":
            paid = board.state[card.seat].zone("pay")
            if len(paid) > self._paid_seen[card.seat] and paid.known[-1:] == [paper.face.id]:
                self._ledger.was_pressed("energize", card.seat, paper.face.id, 0, board.state.turn)
                return False
        return True

    # From gestures to commands

    def _make_one(self, clock: float) -> bool:
        """The oldest that can be made. Says whether anything was sent."""
        now = self._table.now.value
        self._catch_up(now)
        if not (at := now.position) or now.match_id != self._match:
            return False
        board, question = _board(at), at.state.question
        self._waiting = [each for each in self._waiting if self._still_waits(at, each)]
        for gesture in list(self._waiting):
            answer = gesture.verb == "choose"
            if question and not answer and (gesture.asked or not question.notice):
                gesture.asked, gesture.until = True, clock + _OUT_OF_ORDER
                if self._was_pressed(board, gesture):
                    self._done(board, gesture)
                continue
            if gesture.tried == now.seq:
                continue
            command = self._command(at, board, gesture)
            if self._was_pressed(board, gesture) or command is None:
                self._done(board, gesture)
                continue
            step = partial(self._meanings.step, command=command, waiting=self._waiting)
            commands, whole, refusal = plan(at, command, (lambda _: None) if answer else step)
            if refusal or not (gesture.laid or gesture.asked or clock <= gesture.until):
                gesture.tried = now.seq
                self._object(now, gesture, commands, refusal)
                continue
            try:
                self._send(commands, now.seq)
            except Refusal:
                # Somebody pressed first, or chance fell otherwise than in the trial.
                gesture.tried = now.seq
                return self._table.now.value.seq != now.seq
            if whole and (after := self._table.now.value.position):
                self._done(_board(after), gesture)
            else:
                gesture.asked, gesture.tried = True, now.seq
            return True
        return False

    def _still_waits(self, at: Position, gesture: Gesture) -> bool:
        if at.state.winner or at.state.turn > gesture.last_turn:
            return False
        return gesture.asked or gesture.paper.lying.key in self.papers

    def _was_pressed(self, board: AnyAbilityBoard, gesture: Gesture) -> bool:
        lying, face, copy = gesture.paper
        return self._ledger.was_pressed(gesture.verb, lying.seat, face.id, copy, board.state.turn)

    def _done(self, board: AnyAbilityBoard, gesture: Gesture) -> None:
        self._waiting.remove(gesture)
        face = gesture.paper.face
        spent = face.kind in ("ally", "reflex") or getattr(face, "duration", "") == "temporary"
        if gesture.verb == "energize" or (spent and gesture.verb in ("play", "use", "reflex")):
            self._pairing.unpile(gesture.paper)
            self._unpiled.append(gesture)
            self._pile_up(board)

    def _pile_up(self, board: AnyAbilityBoard) -> None:
        """A card reaches its pile only once its questions are answered."""
        while self._unpiled and not board.state.question:
            gesture = self._unpiled.pop()
            self._piled(board, gesture.paper, "pay" if gesture.verb == "energize" else "discards")

    def _command(self, at: Position, board: AnyAbilityBoard, gesture: Gesture) -> Command | None:
        piece = self._pairing.piece(board, gesture.paper)
        if gesture.verb == "choose":
            return piece and _target(at, board, piece, removed=not gesture.paper.lying.tilted)
        if gesture.verb == "adjust":
            return piece and self._meanings.adjustment(board, gesture.paper, piece)
        if gesture.verb == "attach":
            piece = self._pairing.nearest(board, gesture.paper)
        return self._meanings.command(board, gesture, piece)

    def _object(
        self, now: Snapshot, gesture: Gesture, commands: list[Command], refusal: Refusal | None
    ) -> None:
        gesture.asked = False
        harmless = gesture.verb == "activate" and refusal and not refusal.can_insist
        if harmless or gesture.verb in ("choose", "adjust"):
            self._waiting.remove(gesture)
        # A Vessel is taken off before the payment that shows that its turn has begun.
        elif gesture.verb != "detach" or (now.view and now.view.active == gesture.paper.lying.seat):
            where = self._meanings.where(gesture.paper.lying)
            gesture.objection = cache(
                partial(disagreements.not_counted, now, gesture, where, commands, refusal)
            )

    # Disagreements

    def _compare(self, seen: Seen) -> list[Disagreement]:
        now = self._table.now.value
        if not (at := now.position) or now.match_id != self._match or at.state.winner or at.state.question:
            return []
        if self._found[0] != (state := (now.seq, seen.cards, len(self._waiting))):
            board, explained = _board(at), {each.paper.lying.key for each in self._waiting}
            unknown = [each for each in seen.cards if each.key not in self.papers and not each.covered]
            found = [
                *(each.objection() for each in self._waiting if each.objection),
                *disagreements.on_the_field(
                    now, board, self._meanings, self._pairing, self.papers, explained
                ),
                *(
                    Disagreement(f"{board.who(each.seat)}'s card {self._meanings.where(each)} is unknown")
                    for each in unknown
                    if each.place == "pay" or each.place in self._meanings.field
                ),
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


def _board(at: Position) -> AnyAbilityBoard:
    board: AnyAbilityBoard = at.match.game.board(at.state, at.match.cards)
    return board


def _withdraws(change: Change, gesture: Gesture, pile: str | None) -> bool:
    """Whether the card has been taken back from the gesture that it made."""
    card, made = change.card, gesture.paper.lying
    if card.key != made.key or card == made:
        return False
    if card.spot != made.spot:
        return not (gesture.asked and pile == "discards")
    if gesture.laid or gesture.verb == "reflex":
        return change.laid and not change.unmoved
    # A push is over as soon as it is made.
    return (made.sideways and not card.sideways) or (made.pushed and not card.pushed and not gesture.asked)


def _target(at: Position, board: AnyAbilityBoard, piece: Piece, *, removed: bool) -> Command | None:
    """A card that is put with the discards is chosen only if that is what would become of it."""
    question = at.state.question
    if not question or not any(each.answer.zone is not None for each in question.options):
        return None
    answer = Command("choose", question.seat, board.ref(piece))
    if not removed:
        return answer
    after = trial(at, [answer])
    return answer if after and all(each.uid != piece.uid for each in after.state.pieces) else None


def _place_was_guessed(now: Snapshot, piece: Piece) -> bool:
    plays = (each for each in reversed(now.commands) if each and each.verb in ("scan", "play"))
    board = _board(now.position) if now.position else None
    last = next((each for each in plays if board and board.card(each.ref.name).id == piece.card), None)
    return bool(last and last.ref.zone is None)
