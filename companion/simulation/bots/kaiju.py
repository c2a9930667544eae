"""The default bot's Kaiju: it spends each turn's energy on the attacks that gain most together."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ...games.abilities.tree import THIS, Grant
from ...games.engine.cards import folded
from ...games.engine.commands import UNSCANNED, Command, Ref
from ...games.engine.seats import other
from ...games.engine.stepping import NEXT
from ...games.engine.zones import Zone
from ...games.kaiju import combat, moves, reflexes
from ...games.kaiju.board import FREE, Territories
from ...games.kaiju.cards import Cost, KaijuCard
from ...games.kaiju.damage import damage as attack_damage
from ...games.kaiju.state import KaijuPiece, KaijuState, Strike
from .kaiju_position import Judge, Race, Weight
from .lookahead import WIN, Lookahead, Trial
from .sight import Sight

_WORTH_DOING = 0.02
_MOST_PLANNED = 10  # cards
_MOST_COMPARED = 6  # plans
_TEXT_MAY_ADD = 3  # damage
_NEAR_THE_END = 4  # Belly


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
        self.position = Judge(sight.cards, sight.seat)
        self.texts = self.position.texts
        self._turn = 0
        self._draw = 0.0  # what a card that is drawn is worth, beyond any card in hand
        self._gains: dict[tuple[object, ...], tuple[float, int]] = {}  # as first worked out in this turn
        self._rest: tuple[object, Plan] | None = None  # of this turn's plan, with what it counts on

    def judge(self, state: KaijuState) -> float:
        # A card that a trial has drawn is only a guess, so it counts as any card would.
        hand, held = [], list(self.sight.state[self.seat].hand.known)
        for card in state[self.seat].hand.known:
            if card in held:
                held.remove(card)
                hand.append(card)
            elif self.sight.state.question:
                hand.append(card)
        table = Territories(state, self.cards)
        return self._present(state) + self.position.race(table).lead(hand)

    def _present(self, state: KaijuState) -> float:
        """Its lead in all but Belly and attacks."""
        drawn = len(self.sight.state[self.seat].deck.known) - len(state[self.seat].deck.known)
        return self.position.present(Territories(state, self.cards)) + self._draw * drawn

    def piece_worth(self, state: KaijuState, piece: KaijuPiece) -> float:
        return (
            1
            + self.card_worth(state, piece.card)
            + 10 * bool(state.attack and state.attack.piece == piece.uid)
        )

    def card_worth(self, state: KaijuState, card: str) -> float:
        table = Territories(state, self.cards)
        face, text = table.card(card), self.texts[card]
        if face.kind == "energy":
            return max(1, 9 - table.items(self.seat))
        if face.kind == "reflex":
            return 8 * face.odds
        spare = state[self.seat].hand.known.count(card) + len(table.learned(self.seat, face)) > 1
        worth = max(0, (face.damage or 0) + text.on_entry + text.each_turn)
        return worth / 8 if spare and face.kind == "attack" else worth

    def moves(self, state: KaijuState) -> Iterator[Command]:
        if state.turn != self._turn:
            self._turn, self._gains, self._rest = state.turn, {}, None
        if state.attack or state.stage != "churn":
            table = Territories(state, self.cards)
            short = all(table.card(card).kind != "energy" for card in state[self.seat].hand.known)
            self._draw = (Weight.DRAW + Weight.NEED * short) * min(
                1, min(state.p1.health, state.p2.health) / 15
            )
            if state.attack:
                yield from self._defend(table)
            elif state.stage == "plot":
                yield from self._energy(table)
                yield from self._ability(table)
                yield from self._learn(table)
            else:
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

    def _abilities(self, table: Territories) -> list[Command]:
        able = any(
            each.owner == self.seat and self.cards.abilities(each.card).activations
            for each in table.state.pieces
        )
        return moves.ACTIVATE.allowed(table, self.seat) if able else []

    def _ability(self, table: Territories) -> Iterator[Command]:
        """One that gains more than its energy would, spent on attacks. Halfway through a plan, none does."""
        state, seat = table.state, self.seat
        if (state.learned or state.used) and self._kept_plan(table).offers:
            return
        for command in self._abilities(table):
            if trial := self.trial(state, command):
                after, gain = Territories(trial.state, self.cards), trial.score - self.judge(state)
                if not trial.state.winner and trial.state.active == seat:
                    gain += self._plan(after).gain - self._kept_plan(table).gain
                if gain > _WORTH_DOING:
                    yield from self.make(trial)

    # Attacking

    def _learn(self, table: Territories) -> Iterator[Command]:
        gain, offers = self._kept_plan(table)
        for offer in [each for each in offers if each.command.verb == "learn"]:
            card = table.card(offer.command.ref.name)
            price = table.cost(self.seat, card, "learn-cost")
            use = offer._replace(command=replace(offer.command, verb="use"))
            rest = [use if each is offer else each for each in offers]
            self._rest = self._counts_on(table, price.total, 1), Plan(gain, rest)
            yield offer.command

    def _attack(self, table: Territories) -> Iterator[Command]:
        state, seat = table.state, self.seat
        gain, offers = self._kept_plan(table)
        yield from self._weapon(table, gain)
        # The weakest goes first, to draw out a Reflex, unless text may help those after it.
        plan = [offer for offer in offers if offer.command.verb == "use"]
        for offer in sorted(plan, key=lambda offer: self._missed(table, offer)):
            card, rest = table.card(offer.command.ref.name), [each for each in offers if each is not offer]
            # Where the end is near, it is worked out afresh after each attack.
            steady = state[other(seat)].health > _damage(offers) + _NEAR_THE_END
            counts_on = self._counts_on(table, table.cost(seat, card).total, card.kind == "ally")
            self._rest = (counts_on, Plan(gain, rest)) if steady else None
            yield offer.command

    def _weapon(self, table: Territories, planned: float) -> Iterator[Command]:
        """If it gains more than the attacks that are planned."""
        state, seat, energy = table.state, self.seat, table.state[self.seat].energy
        weapon = Command("weapon", seat, number=energy)
        if state.used or not combat.WEAPON.allows(table, weapon):
            return
        strike = Strike(seat=seat, card=UNSCANNED, power=energy, weapon=True)
        # Trials are slow, and it seldom comes near, even with what some text may add.
        hoped = attack_damage(table, strike).dealt + (0 if self.position.is_quiet(table) else _TEXT_MAY_ADD)
        if hoped <= _damage(self._kept_plan(table).offers):
            return
        spare = replace(weapon, number=energy - energy % state.rules.weapon_rate)
        above = self.judge(state) + planned
        yield from self.make(self.best(state, [spare, weapon][: 1 + (spare != weapon)], above, 1))

    def _kept_plan(self, table: Territories) -> Plan:
        """The rest of the last one, while things go as it expected."""
        now = self._counts_on(table)
        if not self._rest or self._rest[0] != now:
            self._rest = now, self._plan(table)
        return self._rest[1]

    def _counts_on(self, table: Territories, spent: int = 0, cards: int = 0) -> object:
        player = table.state[self.seat]
        return (
            player.energy - spent,
            len(player.hand.known) - cards,
            len(player.deck.known),
            _effects(table.state),
        )

    def _missed(self, table: Territories, offer: Offer) -> float:
        """How much it would be missed, if a Reflex dumped it."""
        card = table.card(offer.command.ref.name)
        lost = (
            0
            if card.kind == "ally"
            else card.learn.total
            if card.id in table.state[self.seat].hand.known
            else offer.gain / 2 + card.learn.total
        )
        return Weight.BAIT * offer.gain + Weight.ORDER * lost - 2 * self._helps_others(offer)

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
        if len(found) == 1 and not owed:
            return Plan(0, [])
        race, hand = self.position.race(table), state[seat].hand.known
        before = race.lead(hand)
        compared = (
            Plan(self._lead_after(table, race, plan) - before, plan) for plan in found[:_MOST_COMPARED]
        )
        return max(compared, key=lambda plan: plan.gain)

    def _lead_after(self, table: Territories, race: Race, plan: list[Offer]) -> float:
        hand, learned, damage = list(table.state[self.seat].hand.known), [], _damage(plan)
        for command in (offer.command for offer in plan):
            if command.verb == "learn":
                learned.append(command.ref.name)
            if command.verb == "learn" or table.card(command.ref.name).kind == "ally":
                hand.remove(command.ref.name)
        return race.after(damage).lead(hand, learned) + _total(plan) - damage

    def _offers(self, table: Territories) -> Iterator[Offer]:
        """One for each name, since a name attacks once a turn."""
        seat, names = self.seat, set()
        effects = _effects(table.state)
        commands = combat.USE.allowed(table, seat, "timing")
        commands += moves.LEARN.allowed(table, seat) if table.state.stage == "plot" else []
        for command in commands:
            card = table.card(command.ref.name)
            if card.name not in names:
                names.add(card.name)
                cost, new = table.cost(seat, card), command.verb == "learn"
                if (card.id, new, effects) not in self._gains:
                    self._gains[card.id, new, effects] = self._gain(table, command)
                yield Offer(
                    *self._gains[card.id, new, effects],
                    cost + table.cost(seat, card, "learn-cost") if new else cost,
                    command,
                )
        for card in map(table.card, table.state[seat].hand.known):
            if card.kind == "reflex" and (cost := table.cost(seat, card)).total:
                yield Offer(Weight.RESERVE * card.odds, 0, cost, Command("reflex", seat, Ref(card.id)))
                break

    def _gain(self, table: Territories, command: Command) -> tuple[float, int]:
        """It is tried as if it had been learned and this were the Rumble."""
        state, card = replace(table.state, stage="rumble"), table.card(command.ref.name)
        if (
            not card.script
            and not card.unread_damage
            and not card.use.unread
            and self.position.is_quiet(table)
        ):
            damage = attack_damage(table, Strike(seat=self.seat, card=card.id, power=card.damage or 0)).dealt
            return damage - Weight.CARD * (card.kind == "ally" or command.verb == "learn"), damage
        # The race is left out, as the plan weighs that for all its attacks together.
        hit = self.trial(
            state, replace(command, verb="use", forced=True), 1, judge=self._at_once, settle=True
        )
        if not hit:
            return 0, 0
        gain = hit.score - self._at_once(state)
        damage = state[other(self.seat)].health - hit.state[other(self.seat)].health
        if abs(gain) > WIN / 2:
            return gain, damage
        gain += Weight.ENERGY * table.cost(self.seat, card).total
        self.position.tried[card.id] = round(gain + Weight.CARD * (card.kind == "ally"), 1)
        if command.verb == "learn":
            gain += self.texts[card.id].on_entry - Weight.CARD
        return gain, damage

    def _at_once(self, state: KaijuState) -> float:
        return self._present(state) + state[self.seat].health - state[other(self.seat)].health

    # Defending

    def _defend(self, table: Territories) -> Iterator[Command]:
        state = table.state
        if abilities := self._abilities(table):
            yield from self.make(self.best(state, abilities, self.judge(state) + _WORTH_DOING))
        if (offers := reflexes.REFLEX.allowed(table, self.seat)) and (taken := self.trial(state, NEXT)):
            score, best = max(
                ((self._reflex(table, each, taken), each) for each in offers), key=lambda pair: pair[0]
            )
            if score > taken.score + self._held(table, table.card(best.ref.name), taken.state):
                yield best

    def _held(self, table: Territories, reflex: KaijuCard, taken: KaijuState) -> float:
        """What a Reflex is worth against a later attack. `taken` is the state once this one has landed."""
        after, rival, left = Territories(taken, self.cards), other(self.seat), taken[self.seat].health
        held = sum(table.card(card).kind == "reflex" for card in taken[self.seat].hand.known)
        hit = table.state[self.seat].health - left
        coming = [
            attack_damage(
                after,
                Strike(seat=rival, piece=piece.uid, card=piece.card, power=after.face(piece).damage or 0),
            ).dealt
            for piece in after.row(rival, "attack")
            if combat.USE.allows(after, Command("use", rival, after.ref(piece)))
        ]
        if sum(each > hit for each in coming) >= held:
            return WIN / 4
        return (
            reflex.odds
            * Weight.REFLEX
            * min(1, max(0, left - sum(coming) - 3) / Weight.HOLD_LIFE)
            / max(1, held)
            - Weight.CARD
        )

    def _reflex(self, table: Territories, command: Command, taken: Trial[KaijuState]) -> float:
        """Its mean score. `taken` is where the attack leads with no Reflex."""

        def tried(word: str) -> float:
            trial = self.trial(table.state, replace(command, word=word))
            return trial.score if trial else -WIN

        card, own = table.card(command.ref.name), taken.state[self.seat]
        if reflexes.script(table, card).certain:
            return tried("")
        triggers = self.cards.abilities(card.id).triggers
        if "played" in triggers or "fails" in self.cards.index.triggers or card.id not in own.hand.known:
            return card.odds * tried("success") + (1 - card.odds) * tried("fail")
        hand = list(own.hand.known)
        hand.remove(card.id)
        failed = self.score(replace(taken.state, **{self.seat: replace(own, hand=Zone(known=hand))}))
        return card.odds * tried("success") + (1 - card.odds) * failed


def _effects(state: KaijuState) -> tuple[int, ...]:
    """Changes with whatever could change an attack's worth within a turn."""
    return len(state.lasting), *(len(each.boosts) for each in state.pieces if each.boosts)


def _total(plan: list[Offer]) -> float:
    return sum(offer.gain for offer in plan)


def _damage(plan: list[Offer]) -> int:
    return sum(offer.damage for offer in plan)
