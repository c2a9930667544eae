"""The default bot's Barrenia: it plans what to pay and play together, and attacks where it is safe."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from msgspec.structs import replace

from ...games.abilities.runtime import modifiers, standing
from ...games.barrenia import combat, moves
from ...games.barrenia.board import Field
from ...games.barrenia.cards import BarreniaCard
from ...games.barrenia.state import ZONES, BarreniaPiece, BarreniaState
from ...games.engine.commands import Command, Ref
from ...games.engine.seats import other
from ...games.engine.stepping import END, NEXT
from ...games.engine.zones import Zone
from .barrenia_position import Judge, Weight, attacks_left, can_counter
from .lookahead import WIDTH, Lookahead, Trial
from .sight import Sight

_WORTH_DOING = 0.02
_MOST_PLANNED = 9  # cards


class Offer(NamedTuple):
    """A card in hand, and what playing it this turn would gain."""

    gain: float
    cost: int
    refund: int  # the Energy that it gives back
    zones: int  # the Soldier Zones that it takes
    card: str


class BarreniaBot(Lookahead[BarreniaState]):
    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.position = Judge(sight.cards, [*sight.listed["p1"], *sight.listed["p2"]])
        self.texts = self.position.texts
        self._turn = 0
        self._vessel_helps = False  # once it has been found to, it isn't tried again
        self._bare_fury = 0  # of the Vessel's holder, before it took the Vessel
        self._gains: dict[str, Offer] = {}  # as they were first worked out in this turn
        self._passed_over: set[object] = set()  # cards and abilities, in this turn

    def judge(self, state: BarreniaState) -> float:
        return self.position.lead(state, self.seat)

    def piece_worth(self, state: BarreniaState, piece: BarreniaPiece) -> float:
        facts, clash = self.position.facts[piece.card], state.attack
        if not facts.soldier:
            return 0.1 + max(0, facts.each_turn * Weight.REAR)
        worth = (
            self.position.body(piece.trait("fury")) - Weight.BODY + max(0, facts.text) + bool(piece.vessel)
        )
        worth += Weight.UNCOUNTERABLE * piece.trait("uncounterable")
        if clash and piece.uid in (clash.piece, clash.defender):
            return 10 + worth
        return 0.1 + worth * (0.3 if piece.rear else 1)

    def card_worth(self, state: BarreniaState, card: str) -> float:
        return self._kept(card)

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
            return _plan(rest, gives[paid], room)[0] - self._kept(paid) + Weight.ENERGY * gives[paid]

        yield Command("energize", self.seat, Ref(max(gives, key=worth)))

    def _kept(self, card: str) -> float:
        """What it is worth for a later turn, beyond any card's worth."""
        face, text = self._card(card), self.position.texts[card]
        body = self.position.body(face.fury or 0) if face.kind == "soldier" else 0
        return Weight.KEEP * max(
            body + text.on_entry + 2 * text.each_turn, 0.5 * ((face.cost or 0) + text.pay_bonus)
        )

    def _room(self, field: Field) -> int:
        return len(ZONES) - len(
            {each.zone for each in field.state.pieces if not each.rear and each.owner == self.seat}
        )

    def _offers(self, field: Field, energy: int) -> list[Offer]:
        """In the order of play. Each card is tried once a turn, as if in a Play Stage with this Energy."""
        state, offers, now, full = field.state, [], None, not self._room(field)
        for card in state[self.seat].hand.known:
            cost = moves.cost_of(field, Command("play", self.seat, Ref(card)))
            if cost > energy or card in self._passed_over:
                continue
            if full and self._card(card).kind == "soldier" and not self._may_share(field, card):
                continue
            if card not in self._gains:
                if not now:
                    before = self.judge(now := _in_play_stage(state, energy))
                self._gains[card] = self._gain(field, now, before, card, cost)
            offer = self._gains[card]._replace(cost=cost)
            if offer.gain > _WORTH_DOING or offer.refund > cost:
                offers.append(offer)
        return sorted(offers, key=lambda offer: (offer.refund, offer), reverse=True)[:_MOST_PLANNED]

    def _gain(self, field: Field, state: BarreniaState, before: float, card: str, cost: int) -> Offer:
        face, text, room = self._card(card), self.position.texts[card], self._room(field)
        nothing = Offer(0, cost, 0, 0, card)
        if face.timing == "fast":
            threatened = state.turn > 1 and any(
                each.owner != self.seat and not each.rear for each in state.pieces
            )
            return nothing._replace(gain=Weight.FAST * (threatened and text.on_entry + text.each_turn > 0))
        trial = self._placed(field, state, card, cost) or self._best_play(field, state, card, width=1)
        if not trial:
            return nothing
        drawn = len(state[self.seat].deck) - len(trial.state[self.seat].deck)
        gain = (
            trial.score
            - before
            + Weight.ENERGY * cost
            + Weight.FRESH * drawn
            - self._kept(card) * _scarcity(state[self.seat].hand)
        )
        refund = max(0, trial.state[self.seat].energy + cost - state[self.seat].energy)
        return Offer(gain, cost, refund, max(0, room - self._room(Field(trial.state, self.cards))), card)

    def _may_share(self, field: Field, card: str) -> bool:
        facts = self.position.facts
        here = (text for each in field.state.pieces if each.owner == self.seat for text in each.texts())
        return facts[card].shares or bool(field.state.lasting) or any(facts[text].lets_share for text in here)

    def _placed(
        self, field: Field, state: BarreniaState, card: str, cost: int
    ) -> Trial[BarreniaState] | None:
        """A card whose arrival sets nothing off is just put down, which is quicker than a trial."""
        face, index, player = self._card(card), self.cards.index, state[self.seat]
        rear = face.kind == "rear"
        if self.position.facts[card].eventful or (rear and face.duration != "lasting"):
            return None
        piece = BarreniaPiece(uid=state.last_uid + 1, card=card, owner=self.seat, rear=rear)
        piece.zone, piece.traits = field.free_zone(self.seat, rear=rear), field.printed(piece)
        if piece.zone not in ZONES:
            return None
        hand = list(player.hand.known)
        hand.remove(card)
        player = replace(player, energy=player.energy - cost, hand=Zone(known=hand))
        after = replace(state, pieces=[*state.pieces, piece], **{self.seat: player})
        helpers = (text for each, text in field.bearers(index.standing) if each.owner == self.seat)
        if card in index.standing or (
            not rear and any(self.position.facts[text].sociable for text in helpers)
        ):
            after.pieces = [replace(each) for each in after.pieces]
            standing.refresh(Field(after, self.cards))
        return Trial(self.judge(after), after, ())

    def _best_play(
        self, field: Field, state: BarreniaState, card: str, width: int = WIDTH
    ) -> Trial[BarreniaState] | None:
        """With what its ability would gain at once."""
        trial = self.best(state, self._plays(field, card), width=width)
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
        energy = field.state[self.seat].energy
        while plan := [
            offer
            for offer in _plan(self._offers(field, energy), energy, self._room(field))[1]
            if self._card(offer.card).timing != "fast"
        ]:
            # Refunds come first. Then Soldiers, since Rears are aimed at them or count them.
            offer = max(
                plan, key=lambda each: (each.refund, self._card(each.card).kind == "soldier", each.gain)
            )
            yield from self._play_card(field, offer)
            self._passed_over.add(offer.card)
        yield from self._attach(field)
        yield from self.make(self._ability(field))

    def _play_card(self, field: Field, offer: Offer) -> Iterator[Command]:
        """It is tried again where the turn's other plays may have spoilt it."""
        state, card, face = field.state, offer.card, self._card(offer.card)
        plays, soldier = self._plays(field, card), face.kind == "soldier"
        stays = self._room(field) > 1 if soldier else face.duration != "temporary"
        if offer.refund or (stays and len(plays) == 1):
            yield plays[0]
        elif placed := self._placed(field, state, card, offer.cost):
            yield from plays[: placed.score > self.judge(state)]
        else:
            if not soldier:
                yield from self._attach(field)
            trial = self._best_play(field, state, card)
            yield from self.make(trial if trial and trial.score > self.judge(state) else None)

    def _attach(self, field: Field) -> Iterator[Command]:
        state, vessel = field.state, field.state[self.seat].vessel
        if vessel and vessel not in self._passed_over and not field.holder(self.seat):
            holders = sorted(
                self._in_front(state), key=lambda each: (each.paralyzed_until < state.turn, _strength(each))
            )[-1:]
            offers = [
                Command("attach", self.seat, Ref(vessel), targets=(field.ref(each),)) for each in holders
            ]
            self._bare_fury = sum(map(_strength, holders))
            if not self._vessel_helps:
                self._vessel_helps = bool(offers and self.best(state, offers, self.judge(state)))
            yield from offers[: self._vessel_helps]

    def _in_front(self, state: BarreniaState) -> list[BarreniaPiece]:
        return [each for each in state.pieces if each.owner == self.seat and not each.rear]

    def _outgrown(self, field: Field) -> bool:
        """Whether the Vessel would do better under another Soldier."""
        if not (holder := field.holder(self.seat)):
            return False
        rivals = [_strength(each) for each in self._in_front(field.state) if each is not holder]
        if self._room(field):
            rivals += [self._card(card).fury or 0 for card in field.state[self.seat].hand.known]
        return holder.rear or max(rivals, default=0) > max(self._bare_fury, field.face(holder).fury or 0)

    def _ability(self, field: Field, *others: Command) -> Trial[BarreniaState] | None:
        """The first that gains something. One that doesn't is left until the stage or the attack changes."""
        facts, state, usable = self.position.facts, field.state, list(others)
        for each in state.pieces:
            if each.owner == self.seat and (
                facts[each.card].activates or (each.vessel and facts[each.vessel].activates)
            ):
                usable += moves.ACTIVATE.allowed(field, self.seat)
                break
        before = self.judge(state) + _WORTH_DOING if usable else 0
        for command in usable:
            tried = (
                command.ref.name,
                *command.options.values(),
                state.stage,
                state.attack and state.attack.piece,
            )
            if tried not in self._passed_over:
                if trial := self.best(state, [command], before, 1 if state.attack else WIDTH):
                    return trial
                self._passed_over.add(tried)
        return None

    # Fighting

    def _is_tricky(self, piece: BarreniaPiece) -> bool:
        facts = self.position.facts
        return facts[piece.card].tricky or bool(piece.vessel and facts[piece.vessel].tricky)

    def _attack(self, field: Field) -> Iterator[Command]:
        state = field.state
        ours, theirs = self.position.sides(state)
        planned = sorted(self.position.race(state, ours, theirs)[1], key=lambda each: each.fury)
        traps = any(each.owner != self.seat and self._is_tricky(each) for each in state.pieces)
        for each in planned:
            attack = Command("attack", self.seat, field.ref(each.piece))
            if not traps:
                yield attack
            elif trial := self.trial(state, attack):
                idle = self.position.lead(state, self.seat, attacking=False)
                yield from self.make(trial if self._once_answered(trial) > idle else None)
        # Text that works as it attacks may get it past a stronger Soldier.
        helped = any(each.owner == self.seat and each.rear and self._is_tricky(each) for each in state.pieces)
        for each in ours.able:
            tried = "attack", each.piece.uid, each.fury, theirs.top
            hopeful = (
                each not in planned and attacks_left(each.piece) and (helped or self._is_tricky(each.piece))
            )
            if hopeful and tried not in self._passed_over:
                self._passed_over.add(tried)
                trial = self.trial(state, Command("attack", self.seat, field.ref(each.piece)))
                yield from self.make(
                    trial if trial and self._once_answered(trial) > self.judge(state) else None
                )
        yield from self._make_room(field, theirs.top)
        yield END
        for each in sorted(ours.able, key=lambda each: -each.fury):
            if each.piece.trait("must-attack"):
                yield Command("attack", self.seat, field.ref(each.piece))

    def _make_room(self, field: Field, wall: int) -> Iterator[Command]:
        """On a full field the weakest attacks, to hit or be lost, if one in hand would be the strongest."""
        state, body = field.state, self.position.body
        waiting = max([self.position.facts[card].fury for card in state[self.seat].hand.known], default=0)
        if waiting <= wall or state[self.seat].health < Weight.LIFE_TO_SPARE or self._room(field):
            return
        able = [each for each in combat.able_soldiers(field, self.seat, "attack") if not each.vessel]
        weakest = min(able, key=lambda each: self.piece_worth(state, each), default=None)
        if weakest and body(waiting) - self.piece_worth(state, weakest) > Weight.WORTH_A_LOSS:
            yield Command("attack", self.seat, field.ref(weakest))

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


def _scarcity(hand: Zone) -> float:
    """Energy is scarcer than cards, so a full hand has little reason to hold one back."""
    return min(1, Weight.FEW / len(hand))


def _strength(piece: BarreniaPiece) -> int:
    return piece.trait("fury")


def _in_play_stage(state: BarreniaState, energy: int) -> BarreniaState:
    return replace(state, stage="play", **{state.active: replace(state[state.active], energy=energy)})


def _plan(offers: list[Offer], energy: int, room: int) -> tuple[float, tuple[Offer, ...]]:
    """The offers that gain most together. One Fast card is enough to keep Energy for."""
    best: tuple[float, tuple[Offer, ...]] = (0, ())
    for number, offer in enumerate(offers):
        if offer.cost <= energy and offer.zones <= room and (not number or offers[number - 1] != offer):
            gain, rest = _plan(offers[number + 1 :], energy - offer.cost + offer.refund, room - offer.zones)
            if gain + offer.gain > best[0]:
                best = gain + offer.gain, (offer, *rest)
    return best
