"""The default bot's Barrenia: it plans what to pay and play together, and attacks where it is safe."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from msgspec.structs import replace

from ...games.abilities.runtime import modifiers
from ...games.barrenia import combat, moves
from ...games.barrenia.board import Field
from ...games.barrenia.cards import BarreniaCard
from ...games.barrenia.state import ZONES, BarreniaPiece, BarreniaState
from ...games.engine.commands import Command, Ref
from ...games.engine.seats import other
from ...games.engine.stepping import END, NEXT
from .barrenia_position import Judge, W, attacks_left, can_counter
from .lookahead import Lookahead, Trial
from .sight import Sight

_WORTH_DOING = 0.02
_MOST_PLANNED = 9  # cards


class Offer(NamedTuple):
    """A card in hand, and what playing it this turn would gain."""

    gain: float
    cost: int
    zones: int  # the Soldier Zones that it takes
    card: str


class BarreniaBot(Lookahead[BarreniaState]):
    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.position = Judge(sight.cards, [*sight.listed["p1"], *sight.listed["p2"]])
        self._turn = 0
        self._gains: dict[str, tuple[float, int]] = {}  # as they were first worked out in this turn
        self._passed_over: set[str] = set()

    def judge(self, state: BarreniaState) -> float:
        return self.position.lead(state, self.seat)

    def moves(self, state: BarreniaState) -> Iterator[Command]:
        if state.turn != self._turn:
            self._turn, self._gains, self._passed_over = state.turn, {}, set()
        field = Field(state, self.cards)
        if state.attack:
            yield from self._defend(field)
        elif state.stage == "play":
            yield from self._play(field)
        elif state.stage == "energize" and state[self.seat].hand:
            yield from self._pay(field)
        else:
            yield from self.make(self._ability(field))
            if state.stage == "reset" and self._outgrown(field):
                yield Command("detach", self.seat)
            elif state.stage == "clash":
                yield from self._attack(field)
        yield NEXT

    def _card(self, card: str) -> BarreniaCard:
        return cast(BarreniaCard, self.cards[card])

    # Paying and playing

    def _pay(self, field: Field) -> Iterator[Command]:
        player, texts = field.state[self.seat], self.position.texts
        energy = player.energy + modifiers.of_player(field, self.seat, "pay-bonus")
        gives = {
            card: energy + (self._card(card).cost or 0) + texts[card].pay_bonus for card in player.hand.known
        }
        offers, room = self._offers(field, max(gives.values())), self._room(field)

        def worth(paid: str) -> float:
            rest = list(offers)
            if own := [offer for offer in offers if offer.card == paid][player.hand.known.count(paid) - 1 :]:
                rest.remove(own[0])
            return _plan(rest, gives[paid], room)[0] - self._kept(paid) + W.ENERGY * gives[paid]

        yield Command("energize", self.seat, Ref(max(gives, key=worth)))

    def _kept(self, card: str) -> float:
        """What it is worth for a later turn, beyond any card's worth."""
        face, text = self._card(card), self.position.texts[card]
        body = self.position.body(face.fury or 0) if face.kind == "soldier" else 0
        return W.KEEP * max(
            body + text.on_entry + 2 * text.each_turn, 0.5 * ((face.cost or 0) + text.pay_bonus)
        )

    def _room(self, field: Field) -> int:
        return len(ZONES) - len(
            {each.zone for each in field.state.pieces if not each.rear and each.owner == self.seat}
        )

    def _offers(self, field: Field, energy: int) -> list[Offer]:
        """The best first. Each card is tried once a turn, as if it were the Play Stage with this Energy."""
        state, offers, now = field.state, [], None
        for card in state[self.seat].hand.known:
            cost = moves.cost_of(field, Command("play", self.seat, Ref(card)))
            if cost > energy or card in self._passed_over:
                continue
            if card not in self._gains:
                now = now or _in_play_stage(state, energy)
                self._gains[card] = self._gain(field, now, card, cost)
            gain, zones = self._gains[card]
            if gain > _WORTH_DOING:
                offers.append(Offer(gain, cost, zones, card))
        return sorted(offers, reverse=True)[:_MOST_PLANNED]

    def _gain(self, field: Field, state: BarreniaState, card: str, cost: int) -> tuple[float, int]:
        face, text, room = self._card(card), self.position.texts[card], self._room(field)
        if face.timing == "fast":
            threatened = any(each.owner != self.seat and not each.rear for each in state.pieces)
            return W.FAST * (threatened and state.turn > 1 and text.on_entry + text.each_turn > 0), 0
        if face.kind == "soldier" and not room and not self.cards.index.grants("shares"):
            return 0, 1
        if not (trial := self._best_play(field, state, card)):
            return 0, 1
        gain = trial.score - self.judge(state) + W.ENERGY * cost - self._kept(card)
        return gain, max(0, room - self._room(Field(trial.state, self.cards)))

    def _best_play(self, field: Field, state: BarreniaState, card: str) -> Trial[BarreniaState] | None:
        """With what its ability would gain at once."""
        trial = self.best(state, self._plays(field, card))
        if trial and self.position.facts[card].activates and not trial.state.winner:
            uses = moves.ACTIVATE.allowed(Field(trial.state, self.cards), self.seat)
            if used := self.best(
                trial.state, [use for use in uses if use.ref.name == card][-1:], trial.score
            ):
                return trial._replace(score=used.score)
        return trial

    def _plays(self, field: Field, card: str) -> list[Command]:
        """In the first zone that will do, unless some text here cares about columns."""
        here = [card, *(each.card for each in field.state.pieces if each.owner == self.seat)]
        play = Command("play", self.seat, Ref(card))
        if not any(self.cards.abilities(each).by_column for each in here):
            return [play]
        rear, pieces = self._card(card).kind == "rear", field.state.pieces
        taken = {each.zone for each in pieces if each.rear == rear and each.side == self.seat}
        columns = {
            tuple(
                (each.card, each.side)
                for each in pieces
                if each.zone == zone and (each.side == self.seat or not each.rear)
            ): zone
            for zone in reversed(ZONES)
            if zone not in taken
        }
        return [replace(play, card=Ref(card, zone)) for zone in sorted(columns.values())] or [play]

    def _play(self, field: Field) -> Iterator[Command]:
        state, energy = field.state, field.state[self.seat].energy
        while plan := [
            offer
            for offer in _plan(self._offers(field, energy), energy, self._room(field))[1]
            if self._card(offer.card).timing != "fast"
        ]:
            # Soldiers go first, since Rears are aimed at them or count them.
            card = min(plan, key=lambda offer: self._card(offer.card).kind != "soldier").card
            plays = self._plays(field, card)
            if (
                len(plays) == 1
                and self._card(card).kind == "soldier"
                and "played" not in self.cards.abilities(card).triggers
            ):
                yield plays[0]
            else:
                if self._card(card).kind != "soldier":
                    yield from self._attach(field)
                trial = self._best_play(field, state, card)
                yield from self.make(trial if trial and trial.score > self.judge(state) else None)
            self._passed_over.add(card)
        yield from self._attach(field)
        yield from self.make(self._ability(field))

    def _attach(self, field: Field) -> Iterator[Command]:
        state, vessel = field.state, field.state[self.seat].vessel
        if vessel and vessel not in self._passed_over and not field.holder(self.seat):
            holders = sorted(self._in_front(state), key=_strength)[-1:]
            offers = [
                Command("attach", self.seat, Ref(vessel), targets=(field.ref(each),)) for each in holders
            ]
            yield from self.make(self.best(state, offers, self.judge(state)) if offers else None)

    def _in_front(self, state: BarreniaState) -> list[BarreniaPiece]:
        return [each for each in state.pieces if each.owner == self.seat and not each.rear]

    def _outgrown(self, field: Field) -> bool:
        """Whether the Vessel would do better under another Soldier."""
        if not (holder := field.holder(self.seat)):
            return False
        rivals = [each.card for each in self._in_front(field.state)]
        rivals += field.state[self.seat].hand.known if self._room(field) else []
        own = field.face(holder).fury or 0
        return holder.rear or any((self._card(card).fury or 0) > own for card in rivals)

    def _ability(self, field: Field, *others: Command) -> Trial[BarreniaState] | None:
        facts, state = self.position.facts, field.state
        usable = list(others)
        for each in state.pieces:
            if each.owner == self.seat and (
                facts[each.card].activates or (each.vessel and facts[each.vessel].activates)
            ):
                usable += moves.ACTIVATE.allowed(field, self.seat)
                break
        return self.best(state, usable, self.judge(state) + _WORTH_DOING) if usable else None

    # Fighting

    def _is_tricky(self, state: BarreniaState) -> bool:
        facts = self.position.facts
        return any(
            facts[each.card].tricky or (each.vessel and facts[each.vessel].tricky) for each in state.pieces
        )

    def _attack(self, field: Field) -> Iterator[Command]:
        state = field.state
        ours, theirs = self.position.sides(state)
        planned = sorted(self.position.race(state, ours, theirs)[1], key=lambda each: each.fury)
        if not self._is_tricky(state):
            for each in planned:
                yield Command("attack", self.seat, field.ref(each.piece))
        else:
            idle = self.position.lead(state, self.seat, attacking=False)
            facts = self.position.facts
            hopeful = [
                each
                for each in ours.able
                if each not in planned
                and attacks_left(each.piece)
                and (facts[each.piece.card].tricky or (each.piece.vessel and facts[each.piece.vessel].tricky))
            ]
            for each in [*planned, *hopeful]:
                trial = self.trial(state, Command("attack", self.seat, field.ref(each.piece)))
                if trial and self._once_answered(trial) > (idle if each in planned else self.judge(state)):
                    yield from self.make(trial)
        yield END
        for each in sorted(ours.able, key=lambda each: -each.fury):
            if each.piece.trait("must-attack"):
                yield Command("attack", self.seat, field.ref(each.piece))

    def _once_answered(self, attack: Trial[BarreniaState]) -> float:
        """Its score if the defender counters with a Soldier whose text could turn the Clash."""
        field, rival, facts = Field(attack.state, self.cards), other(self.seat), self.position.facts
        if not attack.state.attack:
            return attack.score
        counters = [
            Command("counter", rival, field.ref(each))
            for each in attack.state.pieces
            if each.owner == rival and not each.rear and facts[each.card].tricky and can_counter(each)
        ]
        answered = (self.trial(attack.state, each) for each in counters)
        return min([attack.score, *(each.score for each in answered if each)])

    def _defend(self, field: Field) -> Iterator[Command]:
        state, seat = field.state, self.seat
        fast = [
            play
            for card in dict.fromkeys(state[seat].hand.known)
            if self._card(card).timing == "fast"
            and moves.cost_of(field, play := Command("play", seat, Ref(card))) <= state[seat].energy
        ]
        yield from self.make(self._ability(field, *fast))
        attacker = state.attack and field.piece(state.attack.piece)
        if not attacker or attacker.trait("uncounterable"):
            return
        able, facts = sorted(combat.able_soldiers(field, seat, "counter"), key=_strength), self.position.facts
        hopeful = [
            each for each in able if each.trait("fury") >= attacker.trait("fury") or facts[each.card].tricky
        ]
        counters = [Command("counter", seat, field.ref(each)) for each in reversed(hopeful)]
        if len(hopeful) > 1 or any(facts[each.card].tricky for each in (attacker, *hopeful)):
            yield from self.make(self.best(state, [*counters, NEXT]) if counters else None)
        else:
            yield from counters
        yield NEXT
        yield from (Command("counter", seat, field.ref(each)) for each in able)


def _strength(piece: BarreniaPiece) -> int:
    return piece.trait("fury")


def _in_play_stage(state: BarreniaState, energy: int) -> BarreniaState:
    return replace(state, stage="play", **{state.active: replace(state[state.active], energy=energy)})


def _plan(offers: list[Offer], energy: int, room: int) -> tuple[float, tuple[Offer, ...]]:
    """The offers that gain most together. One Fast card is enough to keep Energy for."""
    best: tuple[float, tuple[Offer, ...]] = (0, ())
    for number, offer in enumerate(offers):
        if offer.cost <= energy and offer.zones <= room and (not number or offers[number - 1] != offer):
            gain, rest = _plan(offers[number + 1 :], energy - offer.cost, room - offer.zones)
            if gain + offer.gain > best[0]:
                best = gain + offer.gain, (offer, *rest)
    return best
