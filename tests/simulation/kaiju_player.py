"""A simple Kaiju player: it plays energy, then deals the most damage that it can pay for."""

from collections import Counter
from itertools import combinations

from companion.games.abilities.tree import Activate
from companion.games.engine.seats import other
from companion.games.kaiju.cards import Cost

WORTH_A_REFLEX = 3


def next_command(match):
    state = match.state
    if state.question:
        return f"{state.question.seat} choose roll"
    if state.attack:
        return KaijuPlayer(match, other(state.active)).defend() or "next"
    player = KaijuPlayer(match, state.active)
    phases = {"plot": player.plot, "rumble": player.rumble}
    return (phases[state.stage]() if state.stage in phases else None) or "next"


class KaijuPlayer:
    def __init__(self, match, seat):
        self.match, self.seat, self.state = match, seat, match.state
        self.player = match.state[seat]
        self.hand = match.hand(seat)
        on_field = [
            each for each in match.state.pieces if each.owner == seat and each.role in ("item", "attack")
        ]
        self.field = [match.cards[piece.card] for piece in on_field if not piece.fleeting]
        self.kinds = Counter(card.energy for card in self.field if card.kind == "energy")

    def plot(self):
        energy = [card for card in self.hand if card.kind == "energy"]
        if energy and self.state.turn > 1 and not self.state.played_energy:
            wanted = sum((card.use for card in self.hand + self.field), Cost()).named
            return f"{self.seat} play {max(energy, key=lambda card: wanted.get(card.energy, 0)).id}"
        new = [card for card in self._plan() if card.kind == "attack" and card not in self.field]
        return f"{self.seat} learn {new[0].id}" if new else None

    def rumble(self):
        if self.state.used_weapon:
            return None
        if plan := self._plan():
            return f"{self.seat} use {plan[0].id}"
        if not self.state.used and len(self.hand) >= 2 and self.player.energy // 2 > self._enemy_tough():
            return f"{self.seat} weapon {self.player.energy}"
        kaiju = self._kaiju(self.seat)
        triggers = [line.ability.trigger for line in self.match.cards.lines(self.match.cards[kaiju.card])]
        affordable = any(isinstance(each, Activate) and each.cost <= self.player.energy for each in triggers)
        return f"{self.seat} activate {kaiju.card}" if affordable and not self.state.activated else None

    def defend(self):
        attack = next(piece for piece in self.state.pieces if piece.uid == self.state.attack.piece)
        reflexes = [card for card in self.hand if card.kind == "reflex" and self._can_pay(card.use)]
        if not reflexes or attack.trait("uncounterable"):
            return None
        left = self.match.imagine(self.state, "next")[self.seat].health
        if left and self.player.health - left < WORTH_A_REFLEX:
            return None
        return f"{self.seat} reflex {max(reflexes, key=lambda card: card.odds).id}"

    def _plan(self):
        """The attacks to make this turn, always with those that are owed (K8)."""
        owed = [self.match.cards[piece.card] for piece in self.state.pieces if piece.owed]
        from_hand = ("attack", "ally") if self.state.stage == "plot" else ("ally",)
        known = [card for card in self.field if card.kind == "attack"]
        known += [card for card in self.hand if card.kind in from_hand]
        by_id = {card.id: card for card in known if card.name.casefold() not in self.state.used}
        options = [card for card in by_id.values() if card not in owed]
        plans = [[*owed, *more] for size in range(len(options) + 1) for more in combinations(options, size)]
        payable = [plan for plan in plans if self._can_pay(sum(map(self._price, plan), Cost()))]
        return max(payable, key=lambda plan: sum(map(self._worth, plan)))

    def _price(self, card):
        return card.use if card in self.field else card.learn + card.use

    def _worth(self, card):
        damage = card.damage + self._kaiju(self.seat).trait("brute") - self._enemy_tough()
        return damage + bool(card.effect)

    def _can_pay(self, cost):
        named = Counter(self.player.named) + Counter(cost.named)
        return cost.total <= self.player.energy and named <= self.kinds

    def _kaiju(self, seat):
        return next(piece for piece in self.state.pieces if (piece.owner, piece.role) == (seat, "kaiju"))

    def _enemy_tough(self):
        return self._kaiju(other(self.seat)).trait("tough")
