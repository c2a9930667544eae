"""All that can be done to the cards and energy in a territory."""

from collections import Counter
from itertools import count

from ..abilities.runtime import modifiers
from ..abilities.runtime.referee import AbilityReferee
from ..abilities.runtime.resolve import resolve_all
from ..abilities.runtime.triggers import Circumstances, announce
from ..engine.cards import Card
from ..engine.commands import UNSCANNED
from ..engine.numbers import clamp
from ..engine.seats import SEATS, Seat
from .board import Territories
from .cards import Cost, added
from .state import KaijuPiece, KaijuState


class KaijuReferee(AbilityReferee[KaijuPiece]):
    board: Territories
    state: KaijuState

    def resolve_abilities(self) -> None:
        acted, table, seat = bool(self.state.effects or self.triggered), self.board, self.state.active
        resolve_all(self)
        # K8: an attack that an effect has made unusable is owed no longer, or the turn could never end.
        promised = Cost()
        for piece in table.owed(seat):
            cost = table.cost(seat, table.face(piece))
            spent = 0 < self.state.rules.max_attacks <= len(self.state.used)
            barred = spent or table.bar_on(seat, piece) or table.bars_use(piece)
            dearer = acted or modifiers.changes_costs(table, "cost")
            piece.owed = not barred and (table.can_pay(seat, cost, promised) or not dearer)
            promised += cost if piece.owed else Cost()

    # Energy

    def consume(self, seat: Seat, cost: Cost) -> None:
        player = self.state[seat]
        player.energy = max(0, player.energy - cost.total)
        if cost.named:
            player.named = added(player.named, cost.named)

    def pay_for(self, seat: Seat, card: Card, cost: Cost, trait: str = "cost") -> None:
        self.consume(seat, cost)
        if self.state.lasting and card.id != UNSCANNED:
            modifiers.use_up_cost_change(self.board, self.board.payer(seat, self.board.card(card.id)), trait)

    def set_energy(self, seat: Seat, energy: int) -> None:
        player = self.state[seat]
        before, player.energy = player.energy, clamp(energy, self.board.full_energy(seat))
        # Any of the consumed items may be the ones that were readied.
        readied = max(0, player.energy - before)
        player.named = {kind: times - readied for kind, times in player.named.items() if times > readied}

    def change_energy(self, seat: Seat, change: int, family: str) -> None:
        """K7: energy that was consumed for another kind's name was not of this kind."""
        player, kinds = self.state[seat], self.board.kinds(seat)
        most, named = kinds[family] + kinds[""] + player.unscanned_items, player.named.get(family, 0)
        if not family:
            super().change_energy(seat, change, family)
        elif change < 0:
            lost = min(-change, player.energy, max(0, most - named))
            self.consume(seat, Cost(lost, {family: lost}))
        else:
            consumed = self.board.full_energy(seat) - player.energy - sum(player.named.values()) + named
            player.energy += (readied := clamp(min(change, most), max(0, consumed)))
            player.named = dict(Counter(player.named) - Counter({family: readied}))

    def refresh(self) -> None:
        """An item that comes to give more is taken to be ready, if any is."""
        if not self.board.cards.index.grants("worth") and not any(
            piece.boosts for piece in self.state.pieces
        ):
            super().refresh()
            return
        before = {seat: self.board.full_energy(seat) for seat in SEATS}
        super().refresh()
        for seat in SEATS:
            player, full = self.state[seat], self.board.full_energy(seat)
            player.energy = min(full, player.energy + max(0, full - before[seat]) * bool(player.energy))

    # Cards

    def enter(self, seat: Seat, card: str, role: str, *, fleeting: bool = False) -> KaijuPiece:
        piece = self.new_piece(seat, card)
        piece.zone, piece.role, piece.fleeting = self._copy_number(seat, card), role, fleeting
        # An Ally or a Reflex is dumped as it is played.
        piece.pile = "discards" if fleeting and card != UNSCANNED else ""
        self.state.pieces.append(piece)
        return piece

    def _copy_number(self, seat: Seat, card: str) -> int:
        """A territory has no zones; the number only tells copies apart."""
        taken = {copy.zone for copy in self.board.own(seat) if copy.card == card}
        return next(number for number in count(1) if number not in taken)

    def enter_item(self, seat: Seat, card: str, *, turned: bool = False) -> KaijuPiece:
        player = self.state[seat]
        ready = player.energy
        if card == UNSCANNED:
            player.untracked += 1
            player.unscanned_items += 1
            piece = self.board.unscanned_as(seat, "item")
        else:
            piece = self.enter(seat, card, "item")
            self.refresh()
        player.energy = min(self.board.full_energy(seat), ready + (0 if turned else self.board.worth(piece)))
        return piece

    def bring(self, seat: Seat, card: Card, *, rested: bool = False) -> KaijuPiece:
        """An unscanned card of no known kind is taken for an item."""
        self.state[seat].partly_scanned |= card.id == UNSCANNED
        self.log.tell("entered", f"{card.name} enters {self.board.who(seat)}'s territory", seat, card.id)
        if card.kind == "attack" and card.id == UNSCANNED:
            self.state[seat].untracked += 1
            return self.board.unscanned_as(seat, "attack")
        if card.kind == "attack":
            return self.enter(seat, card.id, "attack")
        return self.enter_item(seat, card.id, turned=rested)

    def act(self, verb: str, piece: KaijuPiece, by: Seat, amount: int = 1) -> KaijuPiece:
        if verb == "control":
            self._give(piece, by)
            return piece
        event = {"destroy": "destroyed", "sacrifice": "sacrificed", "return": "returned"}[verb]
        what = f"returns to {self.board.who(piece.home)}'s hand" if verb == "return" else "is dumped"
        self.log.tell(event, f"{self.board.name(piece)} {what}", piece.owner, piece.card)
        announce(self, event, piece, Circumstances(cause="effect"))
        self.leave(piece, "hand" if verb == "return" else "discards")
        return piece

    def _give(self, piece: KaijuPiece, to: Seat) -> None:
        """An item arrives ready."""
        if (before := piece.owner) == to:
            return
        piece.zone, piece.owed = self._copy_number(to, piece.card), False
        piece.owner, piece.taken_from = to, None if to == piece.home else piece.home
        self.set_energy(before, self.state[before].energy)
        self.state[to].energy += self.board.worth(piece) * (piece.role == "item")
        self.log.tell(
            "taken", f"{self.board.name(piece)} goes to {self.board.who(to)}'s territory", to, piece.card
        )

    def reverse(self, verb: str, piece: KaijuPiece) -> None:
        if piece.taken_from:
            self._give(piece, piece.taken_from)

    def leave(self, piece: KaijuPiece, to: str) -> None:
        announce(self, "leaves", piece)
        self.remove(piece, to)
        self.set_energy(piece.owner, self.state[piece.owner].energy)

    # Attacks

    def close_attack(self) -> None:
        strike = self.state.attack
        if strike and strike.card == UNSCANNED and (used := self.board.piece(strike.piece)):
            # No card will say later what its damage was.
            used.traits["damage"] = self.board.figure(used, "damage")
        super().close_attack()
        for piece in [piece for piece in self.state.pieces if piece.fleeting]:
            self.remove(piece)

    def negate(self) -> None:
        for reflex in [piece for piece in self.state.pieces if piece.role == "reflex"]:
            announce(self, "blocks", reflex)
        self.cancel(dump=False)

    def cancel(self, *, dump: bool) -> None:
        """K12: no damage. A weapon or an Ally leaves nothing more to dump."""
        if not (strike := self.state.attack):
            return
        if piece := self.board.piece(strike.piece):
            announce(self, "cancelled", piece)
            announce(self, "settled", piece)
        if dump and piece and not piece.fleeting:
            self.log.tell(
                "cancelled", f"{self.board.name(piece)} is cancelled and dumped", strike.seat, piece.card
            )
            self.leave(piece, "discards")
        else:
            self.log.tell("cancelled", "the attack is cancelled", strike.seat, strike.card)
        self.close_attack()
