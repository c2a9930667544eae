"""Turns cards that have come to rest into gestures. A card that only lies there is never one."""

from collections.abc import Mapping, Sequence
from functools import partial

from ...games.abilities.runtime.board import AnyAbilityBoard
from ...match.snapshot import Snapshot
from ..lying import Change
from .gestures import OUT_OF_ORDER, AnyMeanings, Gesture, Paper, board_at
from .ledger import Ledger
from .pairing import Pairing
from .timeline import Timeline

_LONGEST_GLARE = 30.0
_ON_ITS_WAY = 3.0  # seconds in a hand, from one place to the next
_FIRST = {"energize": 0, "play": 1, "learn": 2, "detach": 3, "attach": 4, "activate": 5}


class Noticing:
    def __init__(
        self, meanings: AnyMeanings, pairing: Pairing, ledger: Ledger, timeline: Timeline, began: float
    ) -> None:
        self._meanings, self._pairing, self._ledger, self._timeline = meanings, pairing, ledger, timeline
        self._began = began

    def waiting(
        self,
        now: Snapshot,
        waiting: list[Gesture],
        changes: Sequence[Change],
        papers: Mapping[int, Paper],
        clock: float,
    ) -> list[Gesture]:
        """The gestures that wait after these changes, in the order in which they were made."""
        assert now.position
        board, found = board_at(now.position), list[Gesture]()
        for change in changes:
            if not (paper := papers.get(change.card.key)) or paper.lying.spot != change.card.spot:
                continue
            pile = self._meanings.piles.get(change.card.place)
            for gesture in [each for each in waiting if each.paper.lying.key == change.card.key]:
                if pile == "discards" and gesture.spends and gesture.laid and change.away < _ON_ITS_WAY:
                    gesture.withdrawn, gesture.tried = False, -1
                elif _withdraws(change, gesture, pile):
                    gesture.withdraw()
            waiting = [each for each in waiting if each.lasts]
            gestures = self._gestures(now, board, paper, change)
            if pile and not gestures:
                self._pairing.lay_on_pile(board, paper, pile)
            for gesture in gestures:
                gesture.since, gesture.until = change.since, clock + OUT_OF_ORDER
                gesture.hidden_for = change.hidden_for
                gesture.wait_from(board.state)
            found += gestures
        return sorted([*waiting, *sorted(found, key=partial(_rank, board))], key=lambda each: each.since)

    def _gestures(self, now: Snapshot, board: AnyAbilityBoard, paper: Paper, change: Change) -> list[Gesture]:
        piece = self._pairing.piece(board, paper)
        numbered = self._pairing.is_numbered(paper)
        # A twin that has a piece already may be one that was missed, and that a nudge has uncovered.
        unsure = change.twin != "no" and bool(change.twin != "yes" or numbered or piece)
        doubtful = unsure and not numbered
        new = doubtful if unsure else not piece and self._is_new(board, paper, change)
        then = board_at(self._timeline.then(now, change.since))
        gestures = list(self._meanings.gestures(then, paper, change, piece, new=new))
        for gesture in gestures:
            gesture.second = gesture.doubtful = doubtful
            gesture.unlikely = change.twin == "hardly"
        if change.tilted or (
            piece and self._meanings.piles.get(change.card.place) == "discards" and change.laid
        ):
            return [*(each for each in gestures if each.laid), Gesture("choose", paper, laid=False)]
        return gestures

    def _is_new(self, board: AnyAbilityBoard, paper: Paper, change: Change) -> bool:
        """Whether it has come from a hand."""
        card, before = change.card, change.before
        same_card = bool(before and before.key == card.key)
        this_match = not change.away or change.since - change.away > self._began
        if (
            change.unmoved
            and this_match
            and (card.place == "pay" or (same_card and change.away < _LONGEST_GLARE))
        ):
            return False
        unique = self._pairing.tells_copies_apart(card.seat)
        # Where copies share a code, only how it lies tells the next copy from one that is uncovered.
        # In a shared zone, one that is covered may have gone back to the hand unseen.
        if not (change.laid or (before and before.covered and (not unique or card.place == "soldier"))):
            return False
        if self._pairing.pile_of(board, paper):
            dragged = before and before.spot != card.spot and not change.away
            put_back = before and before.place == card.place == "pay" and not before.covered
            return not (unique or dragged or put_back)
        if card.place == "pay":
            paid = board.state[card.seat].zone("pay")
            if len(paid) > self._pairing.paid_seen[card.seat] and paid.known[-1:] == [paper.face.id]:
                self._ledger.was_pressed("energize", card.seat, paper.face.id, 0, board.state.turn)
                return False
        return True


def _rank(board: AnyAbilityBoard, gesture: Gesture) -> tuple[bool, bool, int]:
    """Among gestures that were made at one moment."""
    defends = gesture.defends
    answers = defends or gesture.verb == "choose" or gesture.paper.face.kind == "rear"
    own_turn = gesture.paper.lying.seat == board.state.active
    return (
        not (defends and board.state.attack),
        not (own_turn or answers),
        _FIRST.get(gesture.verb, len(_FIRST)),
    )


def _withdraws(change: Change, gesture: Gesture, pile: str | None) -> bool:
    """Whether the card has been taken back from the gesture that it made."""
    card, made = change.card, gesture.paper.lying
    if card == made:
        return False
    if card.spot != made.spot:
        return not (gesture.asked and pile == "discards")
    if gesture.laid or gesture.verb == "reflex":
        return change.laid and not change.unmoved
    # A push is over as soon as it is made.
    return (made.sideways and not card.sideways) or (made.pushed and not card.pushed and not gesture.asked)
