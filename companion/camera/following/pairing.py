"""Which paper card each piece of the match is, and which paper cards the match has put in its piles."""

import math
from collections.abc import Mapping
from typing import Any

from ...games.abilities.runtime.board import AnyAbilityBoard
from ...games.engine.seats import Seat
from ...games.engine.state import Piece
from .gestures import AnyMeanings, Paper


class Pairing:
    def __init__(self, meanings: AnyMeanings) -> None:
        self._meanings = meanings
        self.papers: dict[int, Paper] = {}  # by uid, each as it last lay
        self._pieces: dict[int, Piece] = {}
        self._entered: dict[tuple[int, str], int] = {}  # the turn in which each piece was first there
        self._piled: dict[tuple[Seat, str], tuple[str, str]] = {}  # by code: its pile and its card
        self.paid_seen = {"p1": 0, "p2": 0}  # how far each Pay Pile has been seen to grow
        self._numbered: set[Seat] = set()
        self._twinned: set[Seat] = set()

    def piece(self, board: AnyAbilityBoard, paper: Paper) -> Any:
        uid = next((uid for uid, each in self.papers.items() if each.lying.key == paper.lying.key), 0)
        return board.piece(uid)

    def nearest(self, board: AnyAbilityBoard, paper: Paper) -> Any:
        """The piece that this card lies on."""
        distances = {
            uid: math.dist(each.lying.pose[:2], paper.lying.pose[:2]) for uid, each in self.papers.items()
        }
        return board.piece(min(distances, key=distances.__getitem__, default=0))

    def renumber(self, board: AnyAbilityBoard) -> None:
        """For a move that was entered late, which gives other uids to the pieces that came after it."""
        was, self.papers = self.papers, {}
        for uid, paper in was.items():
            old = self._pieces[uid]
            same = [each for each in board.state.pieces if (each.card, each.owner) == (old.card, old.owner)]
            fits = (
                (
                    each.copy != old.copy,
                    not self._meanings.belongs(each, paper.lying),
                    abs(each.uid - uid),
                    each.uid,
                )
                for each in same
                if each.uid not in self.papers
            )
            # With no piece, it is freed by the next update.
            self.papers[min(fits, default=(-uid,))[-1]] = paper

    def update(self, board: AnyAbilityBoard, papers: Mapping[int, Paper]) -> list[tuple[Piece, Paper]]:
        """`papers` are those on the mat, by key. Gives the pairs whose pieces had no paper before."""
        self._note_copies(papers)
        pieces = self._pieces = {
            each.uid: each for each in board.state.pieces if self._meanings.on_mat(board, each)
        }
        self._entered = {
            (uid, each.card): self._entered.get((uid, each.card), board.state.turn)
            for uid, each in pieces.items()
        }
        freed = set()
        for uid, paper in list(self.papers.items()):
            self.papers[uid] = papers.get(paper.lying.key, paper)
            if uid not in pieces or pieces[uid].card != paper.face.id:
                del self.papers[uid]
                freed.add(paper.lying.key)
                self.pile(board, paper, "discards")
        taken = {each.lying.key for each in self.papers.values()}
        loose = [
            each
            for key, each in papers.items()
            if key not in taken and each.lying.place in self._meanings.field
        ]
        fits = [
            (misfit, uid, paper.lying.key)
            for paper in loose
            for uid, piece in pieces.items()
            if (misfit := self._misfit(board, piece, paper, papers, freed)) is not None
        ]
        new, paired = [], set()
        for _, uid, key in sorted(fits):
            if uid not in paired and key not in taken:
                new += [(pieces[uid], papers[key])] * (uid not in self.papers and key not in freed)
                self.papers[uid] = papers[key]
                self.unpile(papers[key])
                paired.add(uid)
                taken.add(key)
        return new

    def _misfit(
        self, board: AnyAbilityBoard, piece: Piece, paper: Paper, papers: Mapping[int, Paper], freed: set[int]
    ) -> tuple[bool, ...] | None:
        """None if it can't be that piece's."""
        card, side = paper.lying, board.side(piece)
        if piece.card != paper.face.id or (card.seat != side and card.key not in freed):
            return None
        at_home, same_copy = self._meanings.belongs(piece, card), piece.copy == paper.copy
        if own := self.papers.get(piece.uid):
            # Its card has come out from under another, or across to the other side.
            lying = papers.get(own.lying.key, own).lying
            under = lying.covered and self.tells_copies_apart(side)
            left = own.lying.key not in papers or under or lying.seat != side
            return (True, not at_home) if left and own.lying.code == card.code and not card.covered else None
        piled = self.pile_of(board, paper) and not same_copy
        recent = self._entered[piece.uid, piece.card] == board.state.turn and not piled
        only_one = paper.face.kind == board.outside_deck
        if not (same_copy or recent or only_one or (at_home and board.has_zones)):
            return None
        return False, not same_copy, card.key not in freed, not at_home, card.covered

    def _note_copies(self, papers: Mapping[int, Paper]) -> None:
        shown = [each for each in papers.values() if not each.lying.covered]
        self._numbered |= {each.lying.seat for each in shown if each.copy > 1}
        codes = [(each.lying.seat, each.lying.code) for each in shown if each.lying.place]
        self._twinned |= {seat for seat, code in codes if codes.count((seat, code)) > 1}

    def tells_copies_apart(self, seat: Seat) -> bool:
        """Otherwise this player printed one card several times, and a code may be any of them."""
        return seat in self._numbered and seat not in self._twinned

    def is_numbered(self, paper: Paper) -> bool:
        """Whether no other copy has its code."""
        return paper.copy > 1 or self.tells_copies_apart(paper.lying.seat)

    def pile(self, board: AnyAbilityBoard, paper: Paper, pile: str) -> None:
        """Notes that it is there, if the match has such a card in that pile."""
        seat, card = paper.lying.seat, paper.face.id
        if self._count(seat, pile, card) < board.state[seat].zone(pile).known.count(card):
            self._piled[seat, paper.lying.code] = pile, card

    def lay_on_pile(self, board: AnyAbilityBoard, paper: Paper, pile: str) -> None:
        """The same, for a card that is seen there."""
        self.pile(board, paper, pile)
        if pile == "pay":
            self.paid_seen[paper.lying.seat] = len(board.state[paper.lying.seat].zone(pile))

    def unpile(self, paper: Paper) -> None:
        self._piled.pop((paper.lying.seat, paper.lying.code), None)

    def pile_of(self, board: AnyAbilityBoard, paper: Paper) -> str:
        """Where this code is, unless the match has since taken such a card out again."""
        seat = paper.lying.seat
        pile, card = self._piled.get((seat, paper.lying.code), ("", ""))
        return (
            pile
            if pile and self._count(seat, pile, card) <= board.state[seat].zone(pile).known.count(card)
            else ""
        )

    def _count(self, seat: Seat, pile: str, card: str) -> int:
        return sum(side == seat and where == (pile, card) for (side, _), where in self._piled.items())
