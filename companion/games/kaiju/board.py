"""The two territories: each kaiju, its energy and its attacks."""

from collections import Counter

from msgspec.structs import replace

from ..abilities.runtime import modifiers
from ..abilities.runtime.board import AbilityBoard
from ..abilities.runtime.lasting import to_skip
from ..abilities.runtime.marks import hidden_marks, trait_badges
from ..abilities.tree import Selector
from ..engine.cards import Card, folded
from ..engine.commands import UNSCANNED
from ..engine.seats import Seat, other
from ..engine.state import NOBODY
from .cards import Cost, KaijuCard, added
from .state import PHASES, KaijuPiece, KaijuState

FREE = Cost()


class Territories(AbilityBoard[KaijuPiece]):
    health_name = "Belly"
    pile_names = {"hand": "hand", "deck": "deck", "discards": "dump"}
    ability_rule = "K7"
    outside_deck = "kaiju"
    has_zones = False
    unknown_card = KaijuCard(id=UNSCANNED, name="an unscanned card", kind="")
    piece_type = KaijuPiece
    state: KaijuState

    def card(self, name: str) -> KaijuCard:
        return self.cards.by_id.get(name) or super().card(name)  # type: ignore[return-value]

    def face(self, piece: KaijuPiece) -> KaijuCard:
        return self.card(piece.card)

    def name(self, piece: KaijuPiece) -> str:
        if piece.card == UNSCANNED and piece.role in ("kaiju", "weapon"):
            return f"{self.who(piece.owner)}'s {piece.role}"
        return super().name(piece)

    # Where things are

    def row(self, seat: Seat, role: str) -> list[KaijuPiece]:
        return [
            piece
            for piece in self.state.pieces
            if piece.role == role and piece.owner == seat and not piece.fleeting
        ]

    def unscanned_as(self, seat: Seat, role: str) -> KaijuPiece:
        return KaijuPiece(uid=NOBODY, card=UNSCANNED, owner=seat, role=role)

    def kaiju(self, seat: Seat) -> KaijuPiece:
        for piece in self.state.pieces:
            if piece.role == "kaiju" and piece.owner == seat:
                return piece
        raise LookupError(f"{seat} has no kaiju")

    def learned(self, seat: Seat, card: KaijuCard) -> list[KaijuPiece]:
        return [piece for piece in self.row(seat, "attack") if folded(self.name(piece)) == folded(card.name)]

    def owed(self, seat: Seat) -> list[KaijuPiece]:
        return [piece for piece in self.state.pieces if piece.owed and piece.owner == seat]

    def has_room(self, seat: Seat, card: Card) -> bool:
        return card.kind in ("energy", "attack", "")

    def place(self, piece: KaijuPiece) -> str:
        return f"copy {piece.zone}"

    def opposed(self, piece: KaijuPiece) -> KaijuPiece | None:
        return self.kaiju(other(piece.owner))

    # The turn

    @property
    def now(self) -> str:
        return f"it is {self.who(self.state.active)}'s {self.state.stage.title()}"

    @property
    def skipped(self) -> tuple[str, ...]:
        later = PHASES[PHASES.index(self.state.stage) + 1 :]
        return tuple(phase for phase in later if phase in to_skip(self, self.state.active))

    def steps_to(self, seat: Seat, phase: str) -> tuple[str, ...]:
        """The `next`s that lead to `phase`, if it is still to come in this seat's turn."""
        between = PHASES[PHASES.index(self.state.stage) + 1 : PHASES.index(phase) + 1]
        if seat != self.state.active or phase in self.skipped:
            return ()
        return tuple("next" for each in between if each not in self.skipped)

    def bar_on(self, seat: Seat, *attack: KaijuPiece) -> str:
        """Why an effect lets this seat make no attack, or not this one; empty if none does."""
        if modifiers.of_player(self, seat, "cannot-attack") > 0 or self.kaiju(seat).trait("cannot-attack"):
            return f"{self.who(seat)} cannot attack now"
        if seat == self.state.active and "rumble" in self.skipped:
            return f"{self.who(seat)} skips this Rumble"
        return next(
            (f"{self.name(piece)} cannot be used now" for piece in attack if piece.trait("cannot-attack")), ""
        )

    def bars_weapon(self, seat: Seat) -> bool:
        return self.bars_use(self.unscanned_as(seat, "weapon"))

    def bars_use(self, attack: KaijuPiece) -> bool:
        """The weapon or a learned attack plays no card, so a bar on playing every card doesn't count."""
        return modifiers.changes_costs(self, "cannot-play") and modifiers.cost_change(
            self, attack, "cannot-play"
        ) > modifiers.cost_change(self, self.unscanned(attack.owner), "cannot-play")

    # Energy

    def items(self, seat: Seat) -> int:
        return len(self.row(seat, "item")) + self.state[seat].unscanned_items

    def worth(self, item: KaijuPiece) -> int:
        return max(0, 1 + item.traits.get("worth", 0))

    def full_energy(self, seat: Seat) -> int:
        return sum(map(self.worth, self.row(seat, "item"))) + self.state[seat].unscanned_items

    def kinds(self, seat: Seat) -> Counter[str]:
        kinds: Counter[str] = Counter()
        for item in self.row(seat, "item"):
            kinds["" if item.trait("any-kind") else self.face(item).energy] += self.worth(item)
        return kinds

    def can_pay(self, seat: Seat, cost: Cost, after: Cost = FREE) -> bool:
        """K7: we never ask which items were turned, so any way of paying will do."""
        player = self.state[seat]
        if cost.total > max(0, player.energy - after.total):
            return False
        if not cost.named:
            return True
        kinds, asked = self.kinds(seat), added(added(player.named, after.named), cost.named)
        lacking = {kind: number - kinds[kind] for kind, number in asked.items() if number > kinds[kind]}
        spare = player.unscanned_items + kinds[""]
        return sum(lacking.values()) <= spare or lacking.keys().isdisjoint(cost.named)

    def can_spend(self, seat: Seat, energy: int, family: str, spent: int) -> bool:
        """K8: it must leave enough for the attacks that are owed."""
        price, before = Cost(energy, {family: energy} if family else {}), Cost(spent)
        owed = sum((self.cost(seat, self.face(piece)) for piece in self.owed(seat)), FREE)
        return self.can_pay(seat, price, before) and self.can_pay(seat, owed, price + before)

    def payer(self, seat: Seat, card: KaijuCard) -> KaijuPiece:
        """The piece that changes of cost are held against. K11: an Ally is an attack."""
        piece = next(iter(self.learned(seat, card)), None) or self.in_pile(seat, card.id, "hand")
        piece.role = "attack" if card.kind == "ally" else piece.role
        return piece

    def cost(self, seat: Seat, card: KaijuCard, trait: str = "cost", said: int = 0) -> Cost:
        """To use it, or to learn it, with every change counted. `said` is the table's part of an X cost."""
        printed = card.use if trait == "cost" else card.learn
        if printed.named and self.cards.index.grants("any-cost") and self.payer(seat, card).trait("any-cost"):
            printed = replace(printed, named={})
        if not modifiers.changes_costs(self, trait):
            return printed.changed(said) if said else printed
        return printed.changed(modifiers.cost_change(self, self.payer(seat, card), trait) + said)

    # What describes a card

    def printed(self, piece: KaijuPiece) -> dict[str, int]:
        stats = self.state[piece.owner].stats if piece.role == "kaiju" else {}
        return {stat: value for stat, value in stats.items() if stat != "belly"}

    def figure(self, piece: KaijuPiece, name: str) -> int:
        card, strike = self.face(piece), self.state.attack
        if name == "damage" and strike and strike.piece == piece.uid:
            rate = self.state.rules.weapon_rate if strike.weapon else 1
            return max(0, strike.power // rate + piece.traits.get(name, 0))
        printed = {"damage": card.damage or 0, "cost": card.use.total, "learn-cost": card.learn.total}
        return max(0, printed.get(name, 0) + piece.traits.get(name, 0))

    def total(self, seat: Seat, what: str) -> int:
        if what == "items":
            return self.items(seat)
        if what == "consumed":
            return self.full_energy(seat) - self.state[seat].energy
        if what == "families":
            return len(set(self.kinds(seat)) - {""})
        return self.state[seat].stats["belly"] if what == "start-health" else super().total(seat, what)

    def is_in_state(self, piece: KaijuPiece, state: str) -> bool:
        if state == "attacking":
            return bool(self.state.attack and self.state.attack.piece == piece.uid)
        if state == "used":
            return piece.owner == self.state.active and folded(self.name(piece)) in self.state.used
        return state == "token" and piece.token

    def fits(self, piece: KaijuPiece, selector: Selector, this: KaijuPiece) -> bool:
        """An attack is of each kind that its use cost names."""
        card = self.face(piece)
        nouns = ("", piece.role, "item" if card.kind == "energy" else card.kind)
        return (
            (
                selector.noun in nouns
                or (selector.noun == "attack" and piece.role == "weapon" and "attacking" in selector.states)
            )
            and selector.family in ("", card.energy, *card.use.named)
            and all(self.is_in_state(piece, state) for state in selector.states)
        )

    def agents(self, subject: KaijuPiece, event: str) -> list[KaijuPiece]:
        """A kaiju attacks, hits and blocks with whatever its player uses."""
        return [self.kaiju(subject.owner)] if event in ("attacks", "hits", "blocks", "deals", "lands") else []

    def uncounted(self, selector: Selector, seat: Seat) -> int:
        return self.state[seat].unscanned_items if selector.noun == "item" else 0

    def marks(self, piece: KaijuPiece) -> list[str]:
        attacking = ["attacking"] if self.is_in_state(piece, "attacking") else []
        return [*trait_badges(self, piece), *attacking, *hidden_marks(self, piece)]

    # What can be done to it

    def can(self, verb: str, piece: KaijuPiece, chooser: KaijuPiece | None) -> bool:
        if verb in self.cards.mechanics.verbs:
            return piece.role != "kaiju" and not piece.fleeting
        if verb in ("brute", "tough", "grit"):
            return piece.role == "kaiju"
        if verb in ("worth", "no-refill", "any-kind"):
            return piece.role == "item"
        any_card = verb in ("pick", "untargetable", "safe-from-effects", "safe-from-theirs", "silenced")
        return (any_card or piece.role != "item") and not (chooser and piece.fleeting)

    def can_be_negated(self, attacker: KaijuPiece) -> bool:
        return not (attacker.trait("uncounterable") or self.kaiju(attacker.owner).trait("uncounterable"))

    def healed(self, seat: Seat, amount: int) -> int:
        """K4: never past the starting amount, and never downward."""
        player = self.state[seat]
        return max(player.health, min(player.health + amount, player.stats["belly"]))
