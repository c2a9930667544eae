"""The default bot's Kaiju: it spends each turn's energy on the attacks that gain most together."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ...games.abilities.tree import THIS, Grant
from ...games.engine.cards import folded
from ...games.engine.commands import Command, Ref
from ...games.engine.seats import other
from ...games.engine.stepping import NEXT
from ...games.kaiju import combat, moves, reflexes
from ...games.kaiju.board import FREE, Territories
from ...games.kaiju.cards import Cost
from ...games.kaiju.state import KaijuState
from .kaiju_position import Judge, W
from .lookahead import WIN, Lookahead
from .sight import Sight

_WORTH_DOING = 0.02
_MOST_PLANNED = 10  # cards
_MOST_COMPARED = 8  # plans


class Offer(NamedTuple):
    gain: float
    damage: int
    cost: Cost
    command: Command  # `learn` or `use`; or `reflex`, to keep its energy ready


class Plan(NamedTuple):
    gain: float
    offers: list[Offer]


class KaijuBot(Lookahead[KaijuState]):
    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.position = Judge(sight.cards)
        self.texts = self.position.texts
        self._turn = 0
        self._gains: dict[tuple[str, bool], tuple[float, int]] = {}  # as first worked out in this turn

    def judge(self, state: KaijuState) -> float:
        table, position = Territories(state, self.cards), self.position
        # A card that a trial has drawn is only a guess, so it counts as any card would.
        hand = Counter(state[self.seat].hand.known)
        if not self.sight.state.question:
            hand &= Counter(self.sight.state[self.seat].hand.known)
        ahead = position.outlook(table, self.seat, list(hand.elements())) - position.outlook(
            table, other(self.seat), None
        )
        return position.present(table, self.seat) + ahead

    def moves(self, state: KaijuState) -> Iterator[Command]:
        if state.turn != self._turn:
            self._turn, self._gains = state.turn, {}
        table = Territories(state, self.cards)
        if state.attack:
            yield from self._defend(table)
        elif state.stage == "plot":
            yield from self._energy(table)
            yield from self._ability(table)
            yield from (offer.command for offer in self._plan(table).offers if offer.command.verb == "learn")
        elif state.stage == "rumble":
            yield from self._ability(table)
            yield from self._attack(table)
        yield NEXT

    def _energy(self, table: Territories) -> Iterator[Command]:
        """The kind that its attacks lack most."""
        if plays := moves.PLAY.allowed(table, self.seat):
            known = [
                *table.state[self.seat].hand.known,
                *(each.card for each in table.row(self.seat, "attack")),
            ]
            kinds, lacking = table.kinds(self.seat), Counter[str]()
            for card in map(table.card, dict.fromkeys(known)):
                for kind, number in (card.learn + card.use).named.items():
                    lacking[kind] += 1 + 3 * (number > kinds[kind])

            def worth(play: Command) -> float:
                text = self.texts[play.ref.name]
                return lacking[table.card(play.ref.name).energy] + text.on_entry + text.each_turn

            yield max(plays, key=worth)

    def _ability(self, table: Territories) -> Iterator[Command]:
        """One that gains more than its energy would, spent on attacks."""
        state, seat = table.state, self.seat
        for command in moves.ACTIVATE.allowed(table, seat):
            if trial := self.trial(state, command):
                after, gain = Territories(trial.state, self.cards), trial.score - self.judge(state)
                if not trial.state.winner and trial.state.active == seat:
                    gain += self._plan(after).gain - self._plan(table).gain
                if gain > _WORTH_DOING:
                    yield from self.make(trial)

    # Attacking

    def _attack(self, table: Territories) -> Iterator[Command]:
        state, seat = table.state, self.seat
        gain, offers = self._plan(table)
        plan = [offer for offer in offers if offer.command.verb == "use"]
        weapon = Command("weapon", seat, number=state[seat].energy)
        if not state.used and combat.WEAPON.allows(table, weapon):
            spare = Command(
                "weapon", seat, number=state[seat].energy // state.rules.weapon_rate * state.rules.weapon_rate
            )
            above = self.judge(state) + gain + W.WEAPON
            yield from self.make(self.best(state, [spare, weapon][: 1 + (spare != weapon)], above))
        # The weakest goes first, to draw out a Reflex, unless text may help those after it.
        for offer in sorted(plan, key=lambda offer: W.BAIT * offer.damage - 9 * self._helps_others(offer)):
            yield offer.command

    def _helps_others(self, offer: Offer) -> bool:
        nodes = self.cards.abilities(offer.command.ref.name).nodes
        return any(isinstance(node, Grant) and node.until and node.target != THIS for node in nodes)

    def _plan(self, table: Territories) -> Plan:
        """K8: what is owed is always in it."""
        state, seat = table.state, self.seat
        owed_names = {folded(table.name(piece)) for piece in table.owed(seat)}
        offers = list(self._offers(table))
        owed = [
            each
            for each in offers
            if each.command.verb == "use" and folded(table.card(each.command.ref.name).name) in owed_names
        ]
        free = [each for each in offers if each not in owed and (each.gain > _WORTH_DOING or each.damage)]
        free = sorted(free, key=lambda each: -each.gain)[:_MOST_PLANNED]
        most = state.rules.max_attacks - len(state.used) if state.rules.max_attacks else len(offers)
        enemy = state[other(seat)].health

        def plans(plan: list[Offer], cost: Cost, start: int) -> Iterator[list[Offer]]:
            yield plan
            for number in range(start, len(free) if len(plan) < most else 0):
                if cost.total + free[number].cost.total <= state[seat].energy and table.can_pay(
                    seat, more := cost + free[number].cost
                ):
                    yield from plans([*plan, free[number]], more, number + 1)

        found = sorted(plans(owed, sum((each.cost for each in owed), FREE), 0), key=_total, reverse=True)
        # Damage to spare may get past a Reflex.
        if _damage(hardest := max(found, key=_damage)) >= enemy and _total(hardest) > -WIN / 2:
            return Plan(WIN / 2, hardest)
        before = self._outlook(table, [])
        return max(
            (
                Plan(_total(plan) + self._outlook(table, plan) - before, plan)
                for plan in found[:_MOST_COMPARED]
            ),
            key=lambda plan: plan.gain,
        )

    def _outlook(self, table: Territories, plan: list[Offer]) -> float:
        hand, learned = list(table.state[self.seat].hand.known), []
        for command in (offer.command for offer in plan):
            if command.verb == "learn":
                learned.append(command.ref.name)
            if command.verb == "learn" or table.card(command.ref.name).kind == "ally":
                hand.remove(command.ref.name)
        return self.position.outlook(table, self.seat, hand, learned)

    def _offers(self, table: Territories) -> Iterator[Offer]:
        """One for each name, since a name attacks once a turn."""
        seat, names = self.seat, set()
        commands = combat.USE.allowed(table, seat, "timing")
        commands += moves.LEARN.allowed(table, seat) if table.state.stage == "plot" else []
        for command in commands:
            card = table.card(command.ref.name)
            if card.name not in names:
                names.add(card.name)
                cost, new = table.cost(seat, card), command.verb == "learn"
                if (card.id, new) not in self._gains:
                    self._gains[card.id, new] = self._gain(table, command)
                yield Offer(
                    *self._gains[card.id, new],
                    cost + table.cost(seat, card, "learn-cost") if new else cost,
                    command,
                )
        for card in map(table.card, table.state[seat].hand.known):
            if card.kind == "reflex" and (cost := table.cost(seat, card)).total:
                yield Offer(W.RESERVE * card.odds, 0, cost, Command("reflex", seat, Ref(card.id)))
                break

    def _gain(self, table: Territories, command: Command) -> tuple[float, int]:
        """It is tried as if it had been learned and this were the Rumble."""
        state, card = replace(table.state, stage="rumble"), table.card(command.ref.name)
        used = self.trial(state, replace(command, verb="use", forced=True))
        hit = used and (self.trial(used.state, NEXT) if used.state.attack else used)
        if not used or not hit:
            return 0, 0
        # Where a coin was flipped, `used` has the mean, and `hit` follows one way.
        gain = used.score - self.score(used.state) - self.position.present(table, self.seat)
        gain += (
            hit.score
            if hit.state.winner
            else self.position.present(Territories(hit.state, self.cards), self.seat)
        )
        damage = state[other(self.seat)].health - hit.state[other(self.seat)].health
        if command.verb == "learn":
            gain += self.texts[card.id].on_entry - W.CARD
        return gain, damage

    # Defending

    def _defend(self, table: Territories) -> Iterator[Command]:
        state = table.state
        if abilities := moves.ACTIVATE.allowed(table, self.seat):
            yield from self.make(self.best(state, abilities, self.judge(state) + _WORTH_DOING))
        if (offers := reflexes.REFLEX.allowed(table, self.seat)) and (taken := self.trial(state, NEXT)):
            score, best = max(
                ((self._reflex(table, each), each) for each in offers), key=lambda pair: pair[0]
            )
            if score > taken.score + W.REFLEX * min(1, state[self.seat].health / 20 - 0.5):
                yield best

    def _reflex(self, table: Territories, command: Command) -> float:
        card = table.card(command.ref.name)
        certain = reflexes.script(table, card).certain
        ways = {"": 1.0} if certain else {"success": card.odds, "fail": 1 - card.odds}
        trials = [(self.trial(table.state, replace(command, word=word)), odds) for word, odds in ways.items()]
        return sum(odds * (trial.score if trial else -WIN) for trial, odds in trials)


def _total(plan: list[Offer]) -> float:
    return sum(offer.gain for offer in plan)


def _damage(plan: list[Offer]) -> int:
    return sum(offer.damage for offer in plan)
