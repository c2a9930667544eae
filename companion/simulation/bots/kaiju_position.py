"""How good a Kaiju position is: Belly, and the damage that each side can pay for in the turns to come."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from math import log, tanh
from typing import NamedTuple

from msgspec.structs import replace

from ...games import Catalog
from ...games.abilities.runtime import standing
from ...games.abilities.tree import THIS, When
from ...games.engine.commands import UNSCANNED
from ...games.engine.seats import SEATS, Seat, other
from ...games.kaiju.board import Territories
from ...games.kaiju.cards import KaijuCard
from ...games.kaiju.damage import damage
from ...games.kaiju.state import KaijuPiece
from .appraisal import Appraisal, Rates

RATES = Rates(card=1.2, energy=1, piece=3, trait=2.5, turn=8)


class Weight:
    """In points of Belly, or as factors. They were tuned by self-play with the starter decks."""

    CARD = 0.45  # in hand
    DRAW = 0.6  # a card that is drawn, besides
    NEED = 2.1  # and more while the hand has no energy
    ENERGY = 0.04  # one that is left over
    ITEM = 0.25  # beyond the attacks that it pays for
    STAT = 0.35  # a point of Brute, Tough or Grit, likewise
    FUTURE = 0.95  # damage in a later turn
    SPARE = 0.35  # the damage from energy with no known use
    SPARE_GROWS = 0.2  # and more for each turn ahead
    SPARE_THEM = 2.3  # the same for the hand that can't be seen
    EXTRA = 0.3  # and more for each Brute over Tough
    STEADY = 1.2  # a kaiju's text
    INVEST = 1.0  # for each energy spent on learning
    ALLY = 1.45  # for keeping an Ally
    ODDS = 5.5  # the log of the odds of winning the race
    LINEAR = 0.3  # a lead in Belly, which still counts when the race is lopsided
    BLUR = 2.6  # how unsure any forecast is
    SPREAD = 0.35  # and more for each point of it
    GUARD = 4.4  # a sure Reflex in hand, as Belly
    REFLEX = 3.0  # keeping it for a later attack
    HOLD_LIFE = 11.0  # the Belly below which that counts for less
    RESERVE = 2.3  # having the energy for it
    BAIT = 0.75  # of an attack's gain, for sending it late
    ORDER = 1.0  # of what losing it would cost, likewise


_STATS = ("brute", "tough", "grit")
_TURNS = 4
_RACE = 8  # turns
_MOST_ATTACKS = 8
_DOOMED = 100
_SETTLED = 0.002


class Attack(NamedTuple):
    worth: float
    use: int
    learn: int  # 0 once it is learned
    ally: bool


class Facts(NamedTuple):
    each_turn: float
    meddles: bool  # on the field, it may change what another card's attack does


class Judge:
    """For one seat."""

    def __init__(self, cards: Catalog, seat: Seat) -> None:
        self.seat, self.facts = seat, _facts(cards)
        self.texts = self.facts.texts
        self.tried: dict[str, float] = {}  # what each of its attacks gained when it was last tried

    def is_quiet(self, table: Territories) -> bool:
        """Whether an attack with no text would do no more than its damage."""
        state = table.state
        return not state.lasting and not any(
            self.facts[piece.card].meddles or (piece.boosts and piece.role != "item")
            for piece in state.pieces
        )

    def present(self, table: Territories) -> float:
        """Its lead in all but Belly and attacks."""
        state, seat, lead = table.state, self.seat, 0.0
        for player, sign in ((state[seat], 1), (state[other(seat)], -1)):
            cards = Weight.CARD * len(player.hand.known) - 20 / (1 + len(player.deck.known))
            lead += sign * (cards + Weight.ENERGY * player.energy)
        for piece in state.pieces:
            if piece.role == "item":
                energy = table.worth(piece) - piece.trait("no-refill") if piece.traits else 1
                worth = Weight.ITEM * energy + self.facts[piece.card].each_turn
            elif piece.role == "kaiju":
                worth = Weight.STAT * sum(_for_good(piece).values())
            else:
                continue
            lead += worth if piece.owner == seat else -worth
        return lead + self.texts.lasting(state, seat) if state.lasting else lead

    def race(self, table: Territories) -> "Race":
        return Race(self, table)


class Race:
    """Who is likely to empty the other's Belly first, once the open attack has landed."""

    def __init__(self, judge: Judge, table: Territories) -> None:
        self.judge, self.table = judge, table
        state, seat = table.state, judge.seat
        self.left = {each: state[each].health for each in SEATS}
        if (strike := state.attack) and not state.question:
            self.left[other(strike.seat)] -= damage(table, strike).dealt
        self._stats = {each: _for_good(table.kaiju(each)) for each in SEATS}
        self._kinds = {each: table.kinds(each) for each in SEATS}
        self._known = {each: [table.face(piece) for piece in table.row(each, "attack")] for each in SEATS}
        self._theirs = self._outlook(other(seat), None, ())

    def after(self, damage: int) -> "Race":
        """A kaiju may grow stronger as its Belly falls."""
        table, rival = self.table, other(self.judge.seat)
        kaiju = table.kaiju(rival)
        if damage and kaiju.card in table.cards.index.look_beyond_pieces:
            pieces = [replace(piece) for piece in table.state.pieces]
            hurt = replace(table.state[rival], health=max(1, self.left[rival] - damage))
            later = Territories(replace(table.state, pieces=pieces, **{rival: hurt}), table.cards)
            standing.refresh(later)
            if later.kaiju(rival).traits != kaiju.traits:
                return Race(self.judge, later)
        race = copy(self)
        race.left = self.left | {rival: self.left[rival] - damage}
        return race

    def lead(self, hand: Sequence[str], learned: Sequence[str] = ()) -> float:
        """With these cards in hand, and these attacks newly learned."""
        seat, table = self.judge.seat, self.table
        own, enemy = float(self.left[seat]), self.left[other(seat)]
        if min(own, enemy) <= 0:
            return _DOOMED if own > 0 else -_DOOMED
        held = [table.card(card) for card in hand]
        own += Weight.GUARD * sum([card.odds for card in held if card.kind == "reflex"])
        ours, theirs = self._outlook(seat, held, [table.card(card) for card in learned]), self._theirs
        if table.state.active == seat:
            ahead = 1 - _chance_first(theirs, own, ours, enemy)
        else:
            ahead = _chance_first(ours, enemy, theirs, own)
        ahead = min(max(ahead, 0.003), 0.997)
        return Weight.ODDS * log(ahead / (1 - ahead)) + Weight.LINEAR * (
            own - enemy + sum(ours[:2]) - sum(theirs[:2])
        )

    def _outlook(self, seat: Seat, held: list[KaijuCard] | None, learned: Sequence[KaijuCard]) -> list[float]:
        """What each of its next turns will deal.

        `held` is None where the hand can't be seen. Energy with no known use is taken to find a poor one.
        """
        facts, tried = self.judge.facts, {} if held is None else self.judge.tried
        coming = [card.energy for card in held or () if card.kind == "energy"]
        kinds, against = self._kinds[seat], self._stats[other(seat)]
        extra = self._stats[seat]["brute"] - against["tough"]
        attacks = {}
        for number, card in enumerate([*(held or ()), *self._known[seat], *learned]):
            if card.damage is None:
                continue
            for kind, count in card.use.named.items():
                if kinds[kind] + coming.count(kind) < count:
                    break
            else:
                worth = tried.get(card.id) or max(0, card.damage + extra) + facts[card.id].each_turn
                learn, ally = card.learn.total * (number < len(held or ())), card.kind == "ally"
                attacks[card.name, ally and number] = Attack(worth, card.use.total, learn, ally)
        best = tuple(sorted(attacks.values(), reverse=True)[:_MOST_ATTACKS])
        steady = facts[self.table.kaiju(seat).card].each_turn * Weight.STEADY - against["grit"]
        dealt, ready = [], kinds.total()
        for turn in range(1, _TURNS + 1):
            plays = (turn + 1) // 2 if held is None else min(turn, len(coming) + turn // 2)
            spare = (
                Weight.SPARE_THEM + extra * Weight.EXTRA
                if held is None
                else Weight.SPARE + Weight.SPARE_GROWS * turn
            )
            gain, best = _best_turn(best, ready + plays, spare, Weight.INVEST, Weight.ALLY)
            dealt.append(max(0.5, gain * Weight.FUTURE + steady))
        return dealt


def _chance_first(ours: list[float], to_deal: float, theirs: list[float], to_take: float) -> float:
    """For the side that attacks next. The last turn of each outlook is taken to repeat."""
    chance = dealt = taken = done = undone = 0.0
    for turn in range(_RACE):
        dealt += ours[min(turn, _TURNS - 1)]
        now = _chance_of(dealt, to_deal)
        chance, done = chance + (now - done) * (1 - undone), now
        taken += theirs[min(turn, _TURNS - 1)]
        undone = _chance_of(taken, to_take)
        if (1 - done) * (1 - undone) < _SETTLED:
            break
    # A race that is still open goes by who is nearer the end.
    return chance + (1 - done) * (1 - undone) * _chance_of(dealt * max(1, to_take), taken * max(1, to_deal))


def _chance_of(expected: float, needed: float) -> float:
    return 0.5 + tanh((expected - needed + 0.5) / (Weight.BLUR + Weight.SPREAD * expected)) / 2


def _for_good(kaiju: KaijuPiece) -> dict[str, int]:
    stats = {stat: kaiju.traits.get(stat, 0) for stat in _STATS}
    for each in kaiju.boosts:
        if each.end and each.trait in stats:
            stats[each.trait] -= each.amount
    return {stat: max(0, value) for stat, value in stats.items()}


class _FactsByCard(dict[str, Facts]):
    def __init__(self, texts: Appraisal) -> None:
        self.texts = texts

    def __missing__(self, card: str) -> Facts:
        abilities = self.texts.cards.abilities(card)
        attack = card != UNSCANNED and self.texts.cards[card].kind == "attack"
        watches = any(
            isinstance(when, When)
            and event not in ("played", "blocks", "fails")
            and not (attack and when.subject == THIS)
            for event, lines in abilities.triggers.items()
            for _, when in lines
        )
        gives = any(
            each.grant.trait not in _STATS and not (attack and each.grant.target == THIS)
            for each in abilities.standing
        )
        self[card] = Facts(self.texts[card].each_turn, watches or gives or bool(abilities.modifiers))
        return self[card]


@lru_cache(maxsize=16)
def _facts(cards: Catalog) -> _FactsByCard:
    """Kept from match to match."""
    return _FactsByCard(Appraisal(cards, RATES))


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
