"""A simple Barrenia player: it fills its field, takes safe attacks and looks one card ahead."""

from itertools import combinations

from companion.games.abilities.tree import Activate, When
from companion.games.engine.refusal import Refusal
from companion.games.engine.seats import other

ZONES = range(1, 5)
WIN = 1000


def next_command(match):
    state = match.state
    if state.question:
        return BarreniaPlayer(match, state.question.seat).answer(state)[1]
    if state.attack:
        return BarreniaPlayer(match, other(state.active)).defend()
    player = BarreniaPlayer(match, state.active)
    stages = {"reset": player.reset, "energize": player.energize, "play": player.play, "clash": player.attack}
    return (stages[state.stage]() if state.stage in stages else None) or "next"


def fury(piece):
    return piece.trait("fury")


def damage(piece):
    return 1 + piece.trait("damage")


def named(piece):
    """Two like Soldiers may share a zone; the companion takes whichever can act."""
    return f"{piece.card}@{'r' * piece.rear}{piece.zone}"


class BarreniaPlayer:
    def __init__(self, match, seat):
        self.match, self.seat = match, seat
        self.state, self.cards = match.state, match.cards
        self.energy = match.state[seat].energy
        self.hand = match.hand(seat)

    # Decisions

    def reset(self):
        """Free the Vessel for a stronger holder."""
        soldiers = self._soldiers(self.state, self.seat)
        holder = next((piece for piece in self._own() if piece.vessel), None)
        outgrown = holder and any(fury(piece) > fury(holder) for piece in soldiers)
        return f"{self.seat} detach" if outgrown else None

    def energize(self):
        if self.hand:
            paid = max(dict.fromkeys(self.hand), key=self._worth_of_paying)
            return f"{self.seat} energize {paid.id}"
        return None

    def play(self):
        for card in sorted(self._plan(self.hand, self.energy), key=lambda card: card.cost):
            if card.kind == "soldier" and (zone := self._zone_for(card)):
                return f"{self.seat} play {card.id}@{zone}"
        soldiers = self._soldiers(self.state, self.seat)
        if soldiers and not any(piece.vessel for piece in self._own()):
            holder = max(soldiers, key=fury)
            return f"{self.seat} attach {self.state[self.seat].vessel} on {named(holder)}"
        return self._best([*self._rears("standard"), *self._activations()], self._judge)

    def attack(self):
        safe = self._safe_attackers(self.state)
        if sum(map(damage, safe)) < self.state[other(self.seat)].health:
            safe = [piece for piece in safe if not self._needed_at_home(piece)]
        return f"{self.seat} attack {named(min(safe, key=fury))}" if safe else "end"

    def defend(self):
        return self._best(self._rears("fast"), self._judge_defence) or self._counter(self.state)

    def answer(self, state):
        """The best answer to the open question, with the state that it leads to."""
        lines = [f"{state.question.seat} choose {option.answer}" for option in state.question.options]
        results = [(self._imagine(state, line), line) for line in lines]
        return max(results, key=lambda result: self._judge_defence(result[0]))

    # Paying and playing

    def _worth_of_paying(self, card):
        rest = list(self.hand)
        rest.remove(card)
        bonus = sum(
            step.amount.number
            for ability in self._abilities(card.id)
            if isinstance(ability.trigger, When) and ability.trigger.event == "energized"
            for step in ability.steps
        )
        return sum(map(_worth, self._plan(rest, self.energy + card.cost + bonus))) - _worth(card) / 4

    def _plan(self, hand, energy):
        """The best few cards that the Energy and the free zones allow."""
        room = len(ZONES) - len({piece.zone for piece in self._soldiers(self.state, self.seat)})
        plans = [
            plan
            for size in range(4)
            for plan in combinations(hand, size)
            if sum(card.cost for card in plan) <= energy
            and sum(card.kind == "soldier" and "share a zone" not in card.effect for card in plan) <= room
        ]
        return max(plans, key=lambda plan: sum(map(_worth, plan)))

    def _zone_for(self, card):
        taken = [piece.zone for piece in self._soldiers(self.state, self.seat)]
        free = [zone for zone in ZONES if zone not in taken]
        if "share a zone" in card.effect:
            free = [zone for zone in ZONES if taken.count(zone) == 1] + free
        stored = [piece.zone for piece in self._own() if piece.rear and self._is_soldier(piece)]
        wants_column = "this column" in card.effect
        return min(free, key=lambda zone: (zone in stored) != wants_column, default=None)

    def _rears(self, timing):
        if sum(piece.rear and piece.side == self.seat for piece in self.state.pieces) == len(ZONES):
            return []
        cards = [card for card in dict.fromkeys(self.hand) if card.timing == timing]
        return [f"{self.seat} play {card.id}" for card in cards if card.cost <= self.energy]

    def _activations(self):
        spent = [int(key.split(":")[0]) for key in self.state.activated]
        return [
            f"{self.seat} activate {named(piece)}"
            for piece in self._own()
            if piece.uid not in spent
            and any(isinstance(ability.trigger, Activate) for ability in self._abilities(piece.card))
        ]

    # Fighting

    def _safe_attackers(self, state):
        """Those that no counter on the table can destroy."""
        wall = max(map(fury, self._counterers(state, other(self.seat))), default=0)
        ready = [piece for piece in self._able(state, self.seat) if not piece.rested]
        return [piece for piece in ready if fury(piece) > wall or piece.trait("uncounterable")]

    def _needed_at_home(self, piece):
        """Whether it holds off more attackers by staying ready than the one hit that it would land."""
        if piece.trait("counters-resting"):
            return False
        others = [fury(each) for each in self._counterers(self.state, self.seat) if each is not piece]
        threats = [
            each for each in self._able(self.state, other(self.seat)) if not each.trait("uncounterable")
        ]
        return sum(max(others, default=0) < fury(each) <= fury(piece) for each in threats) > 1

    def _counter(self, state):
        attacker = next(piece for piece in state.pieces if piece.uid == state.attack.piece)
        able = [piece for piece in self._counterers(state, self.seat) if fury(piece) >= fury(attacker)]
        if not able or attacker.trait("uncounterable"):
            return "next"
        return f"{self.seat} counter {named(max(able, key=fury))}"

    # Looking ahead

    def _best(self, lines, judge):
        """The line that leaves it best off, unless doing nothing is better."""
        scores = {}
        for line in lines:
            try:
                scores[line] = judge(self._imagine(self.state, line))
            except Refusal as refusal:
                # An ability may be too dear, or short of a sacrifice.
                if " activate " not in line or refusal.rule != "B7":
                    raise
        best = max(scores, key=scores.get, default=None)
        return best if best and scores[best] > judge(self.state) else None

    def _imagine(self, state, line):
        state = self.match.imagine(state, line)
        return self.answer(state)[0] if state.question else state

    def _judge_defence(self, state):
        attacked = state.attack and state.attack.seat != self.seat
        return self._judge(self._imagine(state, self._counter(state)) if attacked else state)

    def _judge(self, state):
        if state.winner:
            return WIN if state.winner == self.seat else -WIN
        lead = self._strength(state, self.seat) - self._strength(state, other(self.seat))
        can_clash = state.active == self.seat and state.stage != "end" and not state.first_turn
        return lead + can_clash * sum(map(damage, self._safe_attackers(state)))

    def _strength(self, state, seat):
        player = state[seat]
        pieces = [piece for piece in state.pieces if piece.owner == seat and not piece.captor]
        field = sum(self._presence(state, piece) for piece in pieces)
        return player.health + field + 0.7 * len(player.hand) + 0.05 * player.energy

    def _presence(self, state, piece):
        if not self._is_soldier(piece):
            return 1
        passing = sum(boost.amount for boost in piece.boosts if boost.trait == "fury" and boost.end)
        lasting = piece.traits.get("fury", 0) - passing
        worth = 1 + lasting / 2000 - 0.2 * bool(piece.tags)
        return worth / 2 if piece.rear or piece.paralyzed_until >= state.turn else worth

    # Reading the table

    def _own(self):
        return [piece for piece in self.state.pieces if piece.owner == self.seat and not piece.captor]

    def _is_soldier(self, piece):
        return self.cards[piece.card].kind == "soldier"

    def _abilities(self, card_id):
        return [line.ability for line in self.cards.lines(self.cards[card_id])]

    def _soldiers(self, state, seat):
        return [piece for piece in state.pieces if piece.owner == seat and not piece.rear]

    def _able(self, state, seat):
        return [piece for piece in self._soldiers(state, seat) if piece.paralyzed_until < state.turn]

    def _counterers(self, state, seat):
        return [
            piece for piece in self._able(state, seat) if not piece.rested or piece.trait("counters-resting")
        ]


def _worth(card):
    if card.kind == "rear":
        return 1 + card.cost / 2
    return 1.5 if "Pay Pile" in card.effect else 2 + card.cost
