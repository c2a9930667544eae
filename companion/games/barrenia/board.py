"""Barrenia's field: who stands where, and what describes a card on it."""

from collections.abc import Collection, Iterator
from itertools import count

from ..abilities.runtime.board import AbilityBoard
from ..abilities.runtime.lasting import to_skip
from ..abilities.runtime.marks import hidden_marks, trait_badges
from ..abilities.tree import Selector
from ..engine.cards import Card
from ..engine.commands import UNSCANNED
from ..engine.numbers import clamp, counted
from ..engine.seats import Seat
from .cards import BarreniaCard
from .state import STAGES, ZONES, BarreniaPiece, BarreniaState

SHOWN_STATES = ("attacking", "imprisoned", "paralyzed", "resting", "stored")


class Field(AbilityBoard[BarreniaPiece]):
    health_name = "Life"
    pile_names = {"hand": "hand", "deck": "deck", "discards": "grave", "pay": "pay"}
    ability_rule = "B7"
    outside_deck = "vessel"
    has_zones = True
    unknown_card = BarreniaCard(id=UNSCANNED, name="an unscanned Soldier", kind="soldier")
    piece_type = BarreniaPiece
    state: BarreniaState

    def card(self, name: str) -> BarreniaCard:
        return self.cards.by_id.get(name) or super().card(name)  # type: ignore[return-value]

    def face(self, piece: BarreniaPiece) -> BarreniaCard:
        return self.card(piece.card)

    def bearers(self, cards: Collection[str]) -> Iterator[tuple[BarreniaPiece, str]]:
        for piece in self.state.pieces:
            if piece.card in cards or piece.vessel in cards:
                for card in piece.texts():
                    if card in cards:
                        yield piece, card

    # Where things are

    def is_soldier(self, piece: BarreniaPiece) -> bool:
        return self.card(piece.card).kind == "soldier"

    def soldiers(self, seat: Seat) -> list[BarreniaPiece]:
        """Stored Soldiers are still on the field; imprisoned ones have left it."""
        return [piece for piece in self.own(seat) if self.is_soldier(piece) and not piece.captor]

    def holder(self, seat: Seat) -> BarreniaPiece | None:
        return next((piece for piece in self.state.pieces if piece.vessel and piece.owner == seat), None)

    def row(self, seat: Seat, *, rear: bool) -> list[BarreniaPiece]:
        pieces = [
            piece
            for piece in self.state.pieces
            if piece.rear == rear and (piece.captor or piece.owner) == seat
        ]
        return sorted(pieces, key=lambda piece: piece.zone)

    def free_zone(self, seat: Seat, *, rear: bool, prefer: int | None = None) -> int:
        """The preferred zone if it is free, else the lowest free one. It is past ZONES if the row is full."""
        taken = {piece.zone for piece in self.row(seat, rear=rear)}
        if prefer and prefer in ZONES and prefer not in taken:
            return prefer
        return next(zone for zone in count(1) if zone not in taken)

    def free_zones(self, piece: BarreniaPiece) -> list[int]:
        return sorted(set(ZONES) - {each.zone for each in self.row(piece.side, rear=piece.rear)})

    def has_room(self, seat: Seat, card: Card) -> bool:
        return card.kind != "vessel" and self.free_zone(seat, rear=card.kind == "rear") in ZONES

    def side(self, piece: BarreniaPiece) -> Seat:
        return piece.side

    def place(self, piece: BarreniaPiece) -> str:
        return f"{'rear' if piece.rear else 'zone'} {piece.zone}{self.ref(piece).twin}"

    def rank(self, piece: BarreniaPiece) -> tuple[int, ...]:
        return (
            piece.owner != self.state.active,
            not self.is_soldier(piece),
            piece.zone,
            piece.rear,
            piece.uid,
        )

    def opposed(self, piece: BarreniaPiece) -> BarreniaPiece | None:
        clash = self.state.attack
        opposite = {clash.piece: clash.defender, clash.defender: clash.piece} if clash else {}
        return self.piece(opposite[piece.uid]) if piece.uid in opposite else None

    # The turn

    def in_own_stage(self, seat: Seat, *stages: str) -> bool:
        return self.state.active == seat and self.state.stage in stages

    @property
    def now(self) -> str:
        return f"it is {self.who(self.state.active)}'s {self.state.stage.title()} Stage"

    @property
    def skipped(self) -> tuple[str, ...]:
        """The stages that this turn does without, as far as is known."""
        state = self.state
        skipped = ("reset", "clash") if state.first_turn else ()
        if not state.lasting:
            return skipped
        later = STAGES[STAGES.index(state.stage) + 1 :]
        return (*skipped, *(stage for stage in to_skip(self, state.active) if stage in later))

    def steps_to(self, stage: str) -> tuple[str, ...] | None:
        """The `next`s that lead to `stage` in this turn; None if it is past or skipped."""
        now, then, skipped = STAGES.index(self.state.stage), STAGES.index(stage), self.skipped
        if then < now or stage in skipped:
            return None
        return tuple("next" for each in STAGES[now + 1 : then + 1] if each not in skipped)

    def owners_next_turn(self, seat: Seat) -> int:
        return self.state.turn + (2 if seat == self.state.active else 1)

    # What describes a card

    def printed(self, piece: BarreniaPiece) -> dict[str, int]:
        traits = {"fury": fury} if (fury := self.card(piece.card).fury) else {}
        if piece.tags:
            traits["tags"] = piece.tags
        return traits

    def unknown_fury(self, piece: BarreniaPiece) -> str:
        """As printed, if it is such as X and its effect doesn't work it out."""
        card = self.card(piece.card)
        known = not card.unread_fury or self.cards.abilities(card.id).works_out("fury", fixed=bool(card.fury))
        return "" if known else card.unread_fury

    def shown_fury(self, piece: BarreniaPiece) -> str:
        return (self.unknown_fury(piece) or str(piece.trait("fury"))) if self.is_soldier(piece) else ""

    def figure(self, piece: BarreniaPiece, name: str) -> int:
        if name == "printed-fury":
            return self.face(piece).fury or 0
        return self.face(piece).cost or 0 if name == "cost" else piece.trait(name)

    def total(self, seat: Seat, what: str) -> int:
        if what == "empty-zones":
            return len(set(ZONES) - {piece.zone for piece in self.row(seat, rear=False)})
        if what == "families":
            return len({self.face(piece).territory for piece in self.soldiers(seat)} - {""})
        return self.state.rules.start_life if what == "start-health" else super().total(seat, what)

    def is_in_state(self, piece: BarreniaPiece, state: str) -> bool:
        clash = self.state.attack
        match state:
            case "resting" | "ready":
                return piece.rested == (state == "resting")
            case "attacking" | "countering" | "clashing":
                fighters = (
                    {"attacking": clash.piece, "countering": clash.defender} if clash and piece.uid else {}
                )
                return piece.uid in (fighters.values() if state == "clashing" else [fighters.get(state)])
            case "attacked":
                return piece.attacks_made > 0 and piece.owner == self.state.active
            case "paralyzed":
                return piece.paralyzed_until >= self.state.turn
            case "stored":
                return piece.rear and not piece.captor and self.is_soldier(piece)
            case "in-rear" | "in-front":
                return piece.rear == (state == "in-rear")
            case "sharing":
                return sum(each.zone == piece.zone for each in self.row(piece.side, rear=piece.rear)) > 1
        marked = {
            "imprisoned": piece.captor,
            "tagged": piece.tags,
            "holder": piece.vessel,
            "token": piece.token,
        }
        return (
            bool(marked[state])
            if state in marked
            else state in (self.face(piece).timing, self.face(piece).duration)
        )

    def shown_states(self, piece: BarreniaPiece) -> list[str]:
        return [state for state in SHOWN_STATES if self.is_in_state(piece, state)]

    def fits(self, piece: BarreniaPiece, selector: Selector, this: BarreniaPiece) -> bool:
        if piece.captor and "imprisoned" not in selector.states and selector.pick != "it":
            return False
        if selector.column and abs(piece.zone - this.zone) != (selector.column == "beside"):
            return False
        if selector.noun or selector.family:
            card = self.card(piece.card)
            if selector.noun not in ("", card.kind) or selector.family not in ("", card.territory):
                return False
        return not selector.states or all(self.is_in_state(piece, state) for state in selector.states)

    def marks(self, piece: BarreniaPiece) -> list[str]:
        marks = [
            self.shown_fury(piece),
            "Vessel" if piece.vessel else "",
            *self.shown_states(piece),
            counted(piece.tags, "tag") if piece.tags else "",
            f"until turn {piece.expires}" if piece.expires else "",
            "has attacked" if piece.attacks_made > piece.rested else "",
            *trait_badges(self, piece),
            *hidden_marks(self, piece),
        ]
        return [mark for mark in marks if mark]

    # What can be done to it

    def can(self, verb: str, piece: BarreniaPiece, chooser: BarreniaPiece | None) -> bool:
        if piece is chooser and self.face(piece).duration == "temporary":
            return False
        if verb in ("destroy", "sacrifice", "return", "rest", "ready", "move", "shift", "spare", "pick"):
            return True
        if verb in ("store", "release"):
            return self.is_soldier(piece) and piece.rear == (verb == "release")
        any_card = verb in (
            "control",
            "untargetable",
            "safe-from-effects",
            "safe-from-theirs",
            "unremovable",
            "silenced",
        )
        return (any_card or self.is_soldier(piece)) and not piece.captor

    def already(self, verb: str, piece: BarreniaPiece) -> bool:
        if verb == "cure":
            return not self.is_in_state(piece, "paralyzed")
        result = {"rest": "resting", "ready": "ready", "paralyze": "paralyzed"}.get(verb)
        return result is not None and self.is_in_state(piece, result)

    def healed(self, seat: Seat, amount: int) -> int:
        return clamp(self.state[seat].health + amount)
