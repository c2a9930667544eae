"""Barrenia's field: who stands where, and all that can be done to a card on it."""

from itertools import count

from ..abilities.language.words import stems
from ..abilities.runtime.triggers import announce, remind
from ..abilities.tree import Selector
from ..display.actions import trait_badges
from ..engine.cards import Card
from ..engine.commands import UNSCANNED
from ..engine.numbers import clamp, counted
from ..engine.referee import Referee
from ..engine.seats import Seat
from .cards import BarreniaCard
from .state import ZONES, BarreniaPiece, BarreniaState

_UNSCANNED_SOLDIER = BarreniaCard(id=UNSCANNED, name="an unscanned Soldier", kind="soldier")


class Field(Referee[BarreniaPiece]):
    health_name = "Life"
    ability_rule = "B7"
    has_zones = True
    piece_type = BarreniaPiece
    state: BarreniaState

    def card(self, name: str) -> BarreniaCard:
        card = _UNSCANNED_SOLDIER if name == UNSCANNED else self.cards.find(name)
        assert isinstance(card, BarreniaCard)
        return card

    def face(self, piece: BarreniaPiece) -> BarreniaCard:
        return self.card(piece.card)

    def texts(self, piece: BarreniaPiece) -> list[Card]:
        if piece.captor:
            return []
        return [self.cards[card] for card in (piece.card, piece.vessel) if card not in ("", UNSCANNED)]

    def is_soldier(self, piece: BarreniaPiece) -> bool:
        return self.face(piece).kind == "soldier"

    def soldiers(self, seat: Seat) -> list[BarreniaPiece]:
        """Stored Soldiers are still on the field; imprisoned ones have left it."""
        return [piece for piece in self.own(seat) if self.is_soldier(piece) and not piece.captor]

    def holder(self, seat: Seat) -> BarreniaPiece | None:
        return next((piece for piece in self.own(seat) if piece.vessel), None)

    def row(self, seat: Seat, *, rear: bool) -> list[BarreniaPiece]:
        pieces = [piece for piece in self.state.pieces if piece.side == seat and piece.rear == rear]
        return sorted(pieces, key=lambda piece: piece.zone)

    def free_zone(self, seat: Seat, *, rear: bool, prefer: int | None = None) -> int:
        """The preferred zone if it is free, else the lowest free one. It is past ZONES if the row is full."""
        taken = {piece.zone for piece in self.row(seat, rear=rear)}
        if prefer and prefer in ZONES and prefer not in taken:
            return prefer
        return next(zone for zone in count(1) if zone not in taken)

    def owners_next_turn(self, seat: Seat) -> int:
        return self.state.turn + (2 if seat == self.state.active else 1)

    def rank(self, piece: BarreniaPiece) -> tuple[int, ...]:
        return (
            piece.owner != self.state.active,
            not self.is_soldier(piece),
            piece.zone,
            piece.rear,
            piece.uid,
        )

    def side(self, piece: BarreniaPiece) -> Seat:
        return piece.side

    def place(self, piece: BarreniaPiece) -> str:
        return f"{'rear' if piece.rear else 'zone'} {piece.zone}{self.ref(piece).twin}"

    def marks(self, piece: BarreniaPiece) -> list[str]:
        marks = [
            str(piece.trait("fury")) if self.is_soldier(piece) else "",
            "Vessel" if piece.vessel else "",
            *sorted(self.states(piece) - {"ready", "tagged"}),
            counted(piece.tags, "tag") if piece.tags else "",
            f"until turn {piece.expires}" if piece.expires else "",
            *trait_badges(self, piece),
        ]
        return [mark for mark in marks if mark]

    def printed(self, piece: BarreniaPiece) -> dict[str, int]:
        traits = {"fury": self.face(piece).fury or 0, "tags": piece.tags}
        return {trait: value for trait, value in traits.items() if value}

    def states(self, piece: BarreniaPiece) -> set[str]:
        states = {
            "tagged": piece.tags,
            "stored": piece.rear and self.is_soldier(piece) and not piece.captor,
            "imprisoned": piece.captor,
            "paralyzed": piece.paralyzed_until >= self.state.turn,
            "attacking": self.state.attack and self.state.attack.piece == piece.uid,
            "resting": piece.rested,
            "ready": not piece.rested,
        }
        return {state for state, holds in states.items() if holds}

    def fits(self, piece: BarreniaPiece, selector: Selector, this: BarreniaPiece) -> bool:
        card, species = self.face(piece), selector.species and stems(selector.species)
        return (
            selector.noun in ("", card.kind)
            and (not piece.captor or "imprisoned" in selector.states or selector.pick == "it")
            and (not selector.states or selector.states <= self.states(piece))
            and selector.family in ("", card.territory)
            and (not species or any(species in (name, name[:1]) for name in map(stems, card.each_species)))
            and (not selector.in_column or piece.zone == this.zone)
        )

    def can(self, verb: str, piece: BarreniaPiece, chooser: BarreniaPiece | None) -> bool:
        if piece is chooser and self.face(piece).duration == "temporary":
            return False
        if verb in ("destroy", "sacrifice", "return", "rest", "ready", "move"):
            return True
        if verb in ("store", "release"):
            return self.is_soldier(piece) and piece.rear == (verb == "release")
        return self.is_soldier(piece) and not piece.captor

    def already(self, verb: str, piece: BarreniaPiece) -> bool:
        states = self.states(piece)
        result = {"rest": "resting", "ready": "ready", "paralyze": "paralyzed"}.get(verb)
        return result in states or (verb == "cure" and "paralyzed" not in states)

    def heal(self, seat: Seat, amount: int) -> int:
        return clamp(self.state[seat].health + amount)

    def set_energy(self, seat: Seat, energy: int) -> None:
        self.state[seat].energy = clamp(energy)

    def act(self, verb: str, piece: BarreniaPiece, by: Seat, amount: int = 1) -> None:
        if verb in ("destroy", "sacrifice"):
            event = "destroyed" if verb == "destroy" else "sacrificed"
            self._did(event, piece, f"is {event}")
            self.bury(piece)
        elif verb == "return":
            self._did("returned", piece, f"returns to {self.who(piece.owner)}'s hand")
            self.leave(piece)
            self.state[piece.owner].hand += 1
        elif verb in ("store", "release", "imprison"):
            self._shift(verb, piece, by)
        elif verb in ("tag", "untag"):
            before, piece.tags = piece.tags, clamp(piece.tags + (amount if verb == "tag" else -amount))
            self._did(
                "tagged" if piece.tags > before else "untagged", piece, f"has {counted(piece.tags, 'tag')}"
            )
        elif verb == "paralyze":
            piece.paralyzed_until = self.owners_next_turn(piece.owner)
            self._did("paralyzed", piece, "is paralyzed")
        elif verb == "cure":
            piece.paralyzed_until = 0
            self._did("cured", piece, "is no longer paralyzed")
        else:
            piece.rested = verb == "rest"
            self._did(verb, piece, "rests" if piece.rested else "is in Battle Stance")

    def _did(self, event: str, piece: BarreniaPiece, what: str) -> None:
        self.tell(event, f"{self.name(piece)} {what}", piece.owner, piece.card)
        announce(self, event, piece)

    def _shift(self, verb: str, piece: BarreniaPiece, by: Seat) -> None:
        side, rear = (by if verb == "imprison" else piece.owner), verb != "release"
        zone = self.free_zone(side, rear=rear, prefer=None if verb == "imprison" else piece.zone)
        if zone not in ZONES and self.cause:
            self.tell("effect", f"no room to {verb} {self.name(piece)}", piece.owner, piece.card)
            return
        self.require(zone in ZONES, "B8", f"There is no room to {verb} {self.name(piece)}")
        if verb == "imprison":
            self._did("imprisoned", piece, f"is imprisoned in {self.who(side)}'s Rear Zone {zone}")
            self.leave(piece)
            # It has left the field, so it starts afresh: no tags, no changes, no Vessel.
            copy, piece = piece.copy, self.new_piece(piece.owner, piece.card)
            piece.copy = copy
            self.state.pieces.append(piece)
        self._break_off(piece)
        piece.zone, piece.rear, piece.captor = zone, rear, side if verb == "imprison" else None
        if verb == "store":
            self._did("stored", piece, f"is stored in Rear Zone {zone}")
        elif verb == "release":
            self._did("released", piece, f"is released to zone {zone}")

    def bury(self, piece: BarreniaPiece) -> None:
        self.leave(piece)
        self.state[piece.owner].discards += 1

    def leave(self, piece: BarreniaPiece) -> None:
        """B11: the holder's going brings the curse, and the Vessel returns outside."""
        if not piece.captor:
            announce(self, "leaves", piece)
        if piece.vessel:
            self.say(
                "vessel", f"{self.who(piece.owner)}'s Vessel returns outside the field.", "Vessel returns."
            )
        if piece.vessel not in ("", UNSCANNED):
            remind(self, piece.owner, self.cards[piece.vessel])
        self._break_off(piece)
        self.remove(piece)

    def _break_off(self, piece: BarreniaPiece) -> None:
        """B14: an attacker that leaves its Soldier Zone closes the attack."""
        if self.state.attack and self.state.attack.piece == piece.uid:
            self.close_attack()
            self.say("closed", "The attack closes with no outcome.", "The attack is off.")
