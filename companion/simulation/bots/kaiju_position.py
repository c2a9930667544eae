"""How good a Kaiju position is: Belly, and the damage that each side can pay for in the turns to come."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...games import Catalog
from ...games.engine.seats import Seat, other
from ...games.kaiju import combat
from ...games.kaiju.board import Territories
from .appraisal import Appraisal, Rates

RATES = Rates(card=1.2, energy=1, piece=3, trait=2.5, turn=8)


class W:
    # In points of Belly.
    CARD = 0.6
    ENERGY = 0.05
    ITEM = 1.0
    STAT = 2.0
    FUTURE = 0.85
    SPARE = 0.7
    SPARE_THEM = 1.3
    PACE = 6.0
    REFLEX = 1.0
    RESERVE = 3.0
    WEAPON = 0.0
    INVEST = 1.0
    BAIT = 1.0
    ALLY = 2.0


_STATS = ("brute", "tough", "grit")
_TURNS = 3
_MOST_ATTACKS = 8
_DOOMED = 100


class Attack(NamedTuple):
    worth: float
    use: int
    learn: int  # 0 once it is learned
    ally: bool


class Judge:
    def __init__(self, cards: Catalog) -> None:
        self.texts = Appraisal(cards, RATES)

    def present(self, table: Territories, seat: Seat) -> float:
        """Its lead as things stand, once the open attack has landed."""
        state = table.state
        lead = self._strength(table, seat) - self._strength(table, other(seat))
        if (strike := state.attack) and not state.question:
            dealt, left = combat.damage(table, strike).dealt, state[other(strike.seat)].health
            lead += (dealt if dealt < left else _DOOMED) * (1 if strike.seat == seat else -1)
        return lead + self.texts.lasting(state, seat) if state.lasting else lead

    def _strength(self, table: Territories, seat: Seat) -> float:
        player = table.state[seat]
        worth = (
            player.health + W.CARD * len(player.hand) + W.ENERGY * player.energy - 20 / (1 + len(player.deck))
        )
        for piece in table.state.pieces:
            if piece.owner == seat and piece.role == "item":
                worth += (
                    W.ITEM * (table.worth(piece) - piece.trait("no-refill"))
                    + self.texts[piece.card].each_turn
                )
            elif piece.owner == seat and piece.role == "kaiju":
                passing = sum(each.amount for each in piece.boosts if each.end and each.trait in _STATS)
                worth += W.STAT * (sum(piece.traits.get(stat, 0) for stat in _STATS) - 0.8 * passing)
        return worth

    def outlook(
        self, table: Territories, seat: Seat, hand: Sequence[str] | None, learned: Sequence[str] = ()
    ) -> float:
        """What its next turns will deal, with these cards in hand and these attacks newly learned.

        `hand` is None where it can't be seen. Energy with no known use is taken to find a poor one.
        """
        state, kinds = table.state, table.kinds(seat)
        held = [table.card(card) for card in hand or ()]
        coming = [card.energy for card in held if card.kind == "energy"]
        ready, kinds = kinds.total(), kinds + Counter(coming)
        extra = table.kaiju(seat).trait("brute") - table.kaiju(other(seat)).trait("tough")
        known = [*map(table.face, table.row(seat, "attack")), *map(table.card, learned)]
        attacks = {}
        for number, card in enumerate([*held, *known]):
            if card.damage is not None and all(
                kinds[kind] >= count for kind, count in card.use.named.items()
            ):
                worth = max(0, card.damage + extra) + self.texts[card.id].each_turn
                learn, ally = card.learn.total * (number < len(held)), card.kind == "ally"
                attacks[card.name, ally and number] = Attack(worth, card.use.total, learn, ally)
        best = tuple(sorted(attacks.values(), reverse=True)[:_MOST_ATTACKS])
        left = min(state.p1.health, state.p2.health) / W.PACE
        dealt, spare = 0.0, W.SPARE_THEM if hand is None else W.SPARE
        for turn in range(1, _TURNS + 1):
            plays = (turn + 1) // 2 if hand is None else min(turn, len(coming) + turn // 2)
            gain, best = _best_turn(best, ready + plays, spare, W.INVEST, W.ALLY)
            dealt += gain * W.FUTURE**turn * max(0.2, min(1, left - turn + 1))
        return dealt


@lru_cache(maxsize=4096)
def _best_turn(
    attacks: tuple[Attack, ...], energy: int, spare: float, invest: float, ally: float
) -> tuple[float, tuple[Attack, ...]]:
    """What one turn deals, and the attacks as it leaves them."""
    plans: dict[int, tuple[float, float, tuple[int, ...]]] = {0: (0, 0, ())}  # the best for each cost
    for number, attack in enumerate(attacks):
        cost = attack.use + attack.learn
        gain = attack.worth - spare * cost
        for spent, (merit, dealt, used) in list(plans.items()):
            plan = merit + gain + invest * attack.learn - ally * attack.ally, dealt + gain, (*used, number)
            if spent + cost <= energy and plan > plans.get(spent + cost, (0,)):
                plans[spent + cost] = plan
    _, dealt, used = max(plans.values())
    after = (
        attack._replace(learn=0) if number in used else attack
        for number, attack in enumerate(attacks)
        if not (attack.ally and number in used)
    )
    return dealt + spare * energy, tuple(after)
