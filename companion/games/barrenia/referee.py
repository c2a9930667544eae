"""All that can be done to a card on Barrenia's field."""

from ..abilities.runtime.referee import AbilityReferee
from ..abilities.runtime.reminders import remind
from ..abilities.runtime.resolve import resolve_all
from ..abilities.runtime.triggers import Circumstances, announce
from ..engine.cards import Card
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.moves import Objection
from ..engine.numbers import clamp, counted
from ..engine.seats import Seat, other
from .board import Field
from .state import ZONES, BarreniaPiece, BarreniaState


class BarreniaReferee(AbilityReferee[BarreniaPiece]):
    board: Field
    state: BarreniaState

    def resolve_abilities(self) -> None:
        resolve_all(self)

    def set_energy(self, seat: Seat, energy: int) -> None:
        self.state[seat].energy = clamp(energy)

    def enter(self, seat: Seat, ref: Ref) -> BarreniaPiece:
        """Put a card in a free zone, with no questions asked."""
        field, card = self.board, self.board.card(ref.name)
        piece = self.new_piece(seat, card.id)
        piece.rear, piece.copy = card.kind == "rear", ref.copy
        piece.zone = field.free_zone(seat, rear=piece.rear, prefer=ref.zone)
        if card.linger:
            # B10: Standard counts its owner's turns, Fast the opponent's.
            counted = other(seat) if card.timing == "fast" else seat
            placed_in_one = counted == self.state.active and self.state.rules.linger_counts_first_turn
            first = self.state.turn if placed_in_one else field.owners_next_turn(counted)
            piece.expires = first + 2 * (card.linger - 1)
        self.state.pieces.append(piece)
        return piece

    def bring(self, seat: Seat, card: Card, *, rested: bool = False) -> BarreniaPiece:
        if card.id == UNSCANNED:
            self.state[seat].untracked += 1
            self.state[seat].partly_scanned = True
            self.log.tell("entered", "an unscanned card enters the field", seat)
            return self.board.unscanned(seat)
        piece = self.enter(seat, Ref(card.id))
        piece.rested = rested
        self.log.tell(
            "entered", f"{card.name} enters {self.board.who(seat)}'s {self.board.place(piece)}", seat, card.id
        )
        if self.board.face(piece).duration == "temporary":
            self.then(Command("spend", number=piece.uid))
        return piece

    def act(self, verb: str, piece: BarreniaPiece, by: Seat, amount: int = 1) -> BarreniaPiece:
        if verb == "destroy":
            self.destroy(piece, Circumstances(cause="effect"))
        elif verb == "spare":
            self.state.agenda[:] = [
                task for task in self.state.agenda if (task.verb, task.number) != ("perish", piece.uid)
            ]
            self.log.tell("effect", f"{self.board.name(piece)} isn't destroyed", piece.owner, piece.card)
        elif verb == "swap":
            self._swap(piece, self.board.piece(amount))
        elif verb == "shift":
            self._slide(piece, amount)
        elif verb == "imprison" and self.log.cause and piece.trait("unimprisonable"):
            self.log.tell("effect", f"{self.board.name(piece)} can't be imprisoned", piece.owner, piece.card)
        elif verb == "sacrifice":
            self._did("sacrificed", piece, "is sacrificed")
            self.leave(piece, "discards")
        elif verb == "return":
            self._did("returned", piece, f"returns to {self.board.who(piece.home)}'s hand")
            self.leave(piece, "hand")
        elif verb in ("store", "release", "imprison", "move", "control"):
            return self._shift(verb, piece, by)
        elif verb == "tag" and self.log.cause and piece.trait("untaggable"):
            self.log.tell("effect", f"{self.board.name(piece)} can't be tagged", piece.owner, piece.card)
        elif verb in ("tag", "untag"):
            before, piece.tags = piece.tags, clamp(piece.tags + (amount if verb == "tag" else -amount))
            self._did(
                "tagged" if piece.tags > before else "untagged", piece, f"has {counted(piece.tags, 'tag')}"
            )
        elif verb == "paralyze" and self.log.cause and piece.trait("unparalyzable"):
            self.log.tell("effect", f"{self.board.name(piece)} can't be paralyzed", piece.owner, piece.card)
        elif verb == "paralyze":
            piece.paralyzed_until = self.board.owners_next_turn(piece.owner)
            self._did("paralyzed", piece, "is paralyzed")
        elif verb == "cure":
            piece.paralyzed_until = 0
            self._did("cured", piece, "is no longer paralyzed")
        else:
            piece.rested = verb == "rest"
            piece.attacks_made = (
                piece.attacks_made + piece.trait("attacks") if piece.rested and piece.attacks_made else 0
            )
            self._did(verb, piece, "rests" if piece.rested else "is in Battle Stance")
        return piece

    def reverse(self, verb: str, piece: BarreniaPiece) -> None:
        if verb == "control" and piece.taken_from:
            self.act("control", piece, piece.taken_from)
        elif verb in ("imprison", "store") and piece.rear:
            self.act("release", piece, piece.owner)
        elif opposite := {"paralyze": "cure", "rest": "ready", "tag": "untag"}.get(verb):
            self.act(opposite, piece, piece.owner)

    def destroy(self, piece: BarreniaPiece, how: Circumstances) -> None:
        """An ability that could spare it has its say first, unless the table destroys it by hand."""
        heard = len(self.triggered)
        if how.opposed or self.log.cause:
            announce(self, "doomed", piece, how)
        if len(self.triggered) == heard:
            self.perish(piece, how)
        else:
            winner = {"winner": str(how.opposed.uid)} if how.opposed else {}
            self.then(Command("perish", number=piece.uid, options=winner))

    def perish(self, piece: BarreniaPiece, how: Circumstances) -> None:
        if isinstance(how.opposed, BarreniaPiece):
            announce(self, "destroys", how.opposed, Circumstances(piece))
        self.log.tell("destroyed", f"{self.board.name(piece)} is destroyed", piece.owner, piece.card)
        announce(self, "destroyed", piece, how)
        self.leave(piece, "discards")

    def leave(self, piece: BarreniaPiece, to: str) -> None:
        """B11: the holder's going brings the curse, and the Vessel returns outside."""
        if not piece.captor:
            announce(self, "leaves", piece)
        self._return_vessel(piece)
        self._break_off(piece)
        self.remove(piece, to)

    def negate(self) -> None:
        seat = self.state.active
        self.close_attack()
        self.log.tell("negated", "the attack is negated", seat)

    def _did(self, event: str, piece: BarreniaPiece, what: str) -> None:
        self.log.tell(event, f"{self.board.name(piece)} {what}", piece.owner, piece.card)
        announce(self, event, piece)

    def _swap(self, one: BarreniaPiece, another: BarreniaPiece | None) -> None:
        if another is None or another is one or another.side != one.side:
            self.log.tell("effect", f"{self.board.name(one)} has no card to swap with", one.owner, one.card)
            return
        changes_row = one.rear != another.rear
        one.zone, one.rear, another.zone, another.rear = another.zone, another.rear, one.zone, one.rear
        for piece in (one, another):
            if changes_row:
                self._break_off(piece)
            event = "moved" if not changes_row else "stored" if piece.rear else "released"
            self._did(event, piece, f"moves to {self.board.place(piece)}")

    def _slide(self, piece: BarreniaPiece, zone: int) -> None:
        if zone == piece.zone:
            self.log.tell("effect", f"no room to move {self.board.name(piece)}", piece.owner, piece.card)
        else:
            piece.zone = zone
            self._did("moved", piece, f"moves to {self.board.place(piece)}")

    def _shift(self, verb: str, piece: BarreniaPiece, by: Seat) -> BarreniaPiece:
        field, name = self.board, self.board.name(piece)
        side = by if verb in ("imprison", "control") else piece.side if verb == "move" else piece.owner
        rear = piece.rear if verb in ("move", "control") else verb != "release"
        zone = field.free_zone(side, rear=rear, prefer=None if verb == "imprison" else piece.zone)
        if verb == "control" and side == piece.owner:
            return piece
        if zone not in ZONES:
            # A card that was only borrowed goes back even to a full row.
            if self.log.cause and not (verb == "control" and side == piece.taken_from):
                self.log.tell("effect", f"no room to {verb} {name}", piece.owner, piece.card)
                return piece
            self.enforce([] if self.log.cause else [Objection("B8", f"There is no room to {verb} {name}")])
        if verb == "imprison":
            piece = self._imprison(piece, side, zone)
        if verb != "move":
            self._break_off(piece)
        piece.zone, piece.rear = zone, rear
        if verb == "control":
            self._return_vessel(piece)
            piece.vessel, piece.attacks_made = "", 0
            piece.owner, piece.taken_from = side, None if side == piece.home else piece.home
            self._did("taken", piece, f"goes to {field.who(side)}'s {field.place(piece)}")
        elif verb == "move":
            self._did("moved", piece, f"moves to {field.place(piece)}")
        elif verb == "store":
            self._did("stored", piece, f"is stored in Rear Zone {zone}")
        elif verb == "release":
            piece.captor = None
            self._did("released", piece, f"is released to zone {zone}")
        return piece

    def _imprison(self, piece: BarreniaPiece, captor: Seat, zone: int) -> BarreniaPiece:
        self._did("imprisoned", piece, f"is imprisoned in {self.board.who(captor)}'s Rear Zone {zone}")
        self.leave(piece, "")
        # It has left the field, so it starts afresh: no tags, no changes, no Vessel.
        prisoner = self.new_piece(piece.home, piece.card)
        prisoner.copy, prisoner.token, prisoner.captor = piece.copy, piece.token, captor
        self.state.pieces.append(prisoner)
        return prisoner

    def _return_vessel(self, piece: BarreniaPiece) -> None:
        if piece.vessel:
            text = f"{self.board.who(piece.owner)}'s Vessel returns outside the field."
            self.log.say("vessel", text, "Vessel returns.")
        if piece.vessel not in ("", UNSCANNED):
            remind(self, piece.owner, self.board.cards[piece.vessel])

    def _break_off(self, piece: BarreniaPiece) -> None:
        """B14: an attacker that leaves its Soldier Zone closes the attack."""
        if self.state.attack and self.state.attack.piece == piece.uid:
            self.close_attack()
            self.log.say("closed", "The attack closes with no outcome.", "The attack is off.")
