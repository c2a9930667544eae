"""The two territories: each kaiju, its energy and its attacks."""

from collections import Counter
from itertools import count

from ..abilities.runtime.triggers import announce
from ..abilities.tree import Selector
from ..display.actions import trait_badges
from ..engine.cards import folded
from ..engine.commands import UNSCANNED
from ..engine.numbers import clamp
from ..engine.referee import Referee
from ..engine.seats import Seat
from .cards import Cost, KaijuCard
from .state import KaijuPiece, KaijuState

_UNSCANNED = KaijuCard(id=UNSCANNED, name="an unscanned card", kind="")


class Territories(Referee[KaijuPiece]):
    health_name = "Belly"
    ability_rule = "K7"
    has_zones = False
    piece_type = KaijuPiece
    state: KaijuState

    def card(self, name: str) -> KaijuCard:
        card = _UNSCANNED if name == UNSCANNED else self.cards.find(name)
        assert isinstance(card, KaijuCard)
        return card

    def face(self, piece: KaijuPiece) -> KaijuCard:
        return self.card(piece.card)

    def name(self, piece: KaijuPiece) -> str:
        if piece.card == UNSCANNED and piece.role in ("kaiju", "weapon"):
            return f"{self.who(piece.owner)}'s {piece.role}"
        return super().name(piece)

    def place(self, piece: KaijuPiece) -> str:
        return f"copy {piece.zone}"

    def marks(self, piece: KaijuPiece) -> list[str]:
        attacking = self.state.attack and self.state.attack.piece == piece.uid
        return [*trait_badges(self, piece), *(["attacking"] if attacking else [])]

    def row(self, seat: Seat, role: str) -> list[KaijuPiece]:
        return [piece for piece in self.own(seat) if piece.role == role and not piece.fleeting]

    def kaiju(self, seat: Seat) -> KaijuPiece:
        return self.row(seat, "kaiju")[0]

    def enter(self, seat: Seat, card: str, role: str, *, fleeting: bool = False) -> KaijuPiece:
        piece = self.new_piece(seat, card)
        # A territory has no zones; the number only tells copies apart.
        taken = {copy.zone for copy in self.own(seat) if copy.card == card}
        piece.zone = next(zone for zone in count(1) if zone not in taken)
        piece.role, piece.fleeting = role, fleeting
        self.state.pieces.append(piece)
        return piece

    def learned(self, seat: Seat, card: KaijuCard) -> list[KaijuPiece]:
        return [piece for piece in self.row(seat, "attack") if folded(self.name(piece)) == folded(card.name)]

    def owed(self, seat: Seat) -> list[KaijuPiece]:
        return [piece for piece in self.own(seat) if piece.owed]

    def items(self, seat: Seat) -> int:
        return len(self.row(seat, "item")) + self.state[seat].unscanned_items

    def kinds(self, seat: Seat) -> Counter[str]:
        return Counter(self.face(piece).energy for piece in self.row(seat, "item"))

    def can_pay(self, seat: Seat, cost: Cost) -> bool:
        """K7: we never ask which items were turned, so any way of paying will do."""
        player = self.state[seat]
        lacking = Counter(player.named) + Counter(cost.named) - self.kinds(seat)
        short = lacking.total() > player.unscanned_items and any(kind in lacking for kind in cost.named)
        return cost.total <= player.energy and not short

    def consume(self, seat: Seat, cost: Cost) -> None:
        player = self.state[seat]
        player.energy = max(0, player.energy - cost.total)
        player.named = dict(Counter(player.named) + Counter(cost.named))

    def set_energy(self, seat: Seat, energy: int) -> None:
        player = self.state[seat]
        before, player.energy = player.energy, clamp(energy, self.items(seat))
        # Any of the consumed items may be the ones that were readied.
        readied = max(0, player.energy - before)
        player.named = {kind: times - readied for kind, times in player.named.items() if times > readied}

    def heal(self, seat: Seat, amount: int) -> int:
        """K4: never past the starting amount, and never downward."""
        player = self.state[seat]
        return max(player.health, min(player.health + amount, player.stats["belly"]))

    def close_attack(self) -> None:
        super().close_attack()
        for piece in [piece for piece in self.state.pieces if piece.fleeting]:
            self.remove(piece)

    def agents(self, subject: KaijuPiece, event: str) -> list[KaijuPiece]:
        """A kaiju attacks, hits and blocks with whatever its player uses."""
        return [self.kaiju(subject.owner)] if event in ("attacks", "hits", "blocks") else []

    def rank(self, piece: KaijuPiece) -> tuple[int, ...]:
        return (piece.owner != self.state.active, piece.uid)

    def printed(self, piece: KaijuPiece) -> dict[str, int]:
        stats = self.state[piece.owner].stats if piece.role == "kaiju" else {}
        return {stat: value for stat, value in stats.items() if stat != "belly"}

    def fits(self, piece: KaijuPiece, selector: Selector, this: KaijuPiece) -> bool:
        """An attack is of each kind that its use cost names."""
        card = self.face(piece)
        return selector.noun in ("", piece.role) and selector.family in ("", card.energy, *card.use.named)

    def uncounted(self, selector: Selector, seat: Seat) -> int:
        return self.state[seat].unscanned_items if selector.noun == "item" else 0

    def can(self, verb: str, piece: KaijuPiece, chooser: KaijuPiece | None) -> bool:
        if verb in self.cards.vocabulary.verbs:
            return piece.role != "kaiju" and not piece.fleeting
        if verb in self.cards.vocabulary.figures:
            return piece.role == "kaiju"
        return piece.role != "item" and not (chooser and piece.fleeting)

    def act(self, verb: str, piece: KaijuPiece, by: Seat, amount: int = 1) -> None:
        event = {"destroy": "destroyed", "sacrifice": "sacrificed", "return": "returned"}[verb]
        what = f"returns to {self.who(piece.owner)}'s hand" if verb == "return" else "is dumped"
        self.tell(event, f"{self.name(piece)} {what}", piece.owner, piece.card)
        announce(self, event, piece)
        self.leave(piece, to_hand=verb == "return")

    def leave(self, piece: KaijuPiece, *, to_hand: bool = False) -> None:
        player = self.state[piece.owner]
        announce(self, "leaves", piece)
        self.remove(piece)
        self.set_energy(piece.owner, player.energy)
        if to_hand:
            player.hand += 1
        else:
            player.discards += 1
