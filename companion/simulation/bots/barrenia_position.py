"""How good a Barrenia position is: Life, the field, and the Clashes of this turn and the next."""

from functools import cache, lru_cache, partial
from typing import NamedTuple, cast

from ...games import Catalog
from ...games.abilities.tree import THIS, Grant, Selector, nodes
from ...games.barrenia.cards import BarreniaCard
from ...games.barrenia.state import ZONES, BarreniaPiece, BarreniaState
from ...games.engine.seats import Seat, other
from .appraisal import Appraisal, Rates

RATES = Rates(card=0.5, energy=0.3, piece=2.5, trait=0.3, turn=3)


class Weight:
    """In points of Life, or as factors. They were tuned by self-play with the starter decks."""

    CARD = 2.7  # a very large hand
    PLENTY = 4.5  # the cards that make half of that
    FRESH = 0.15  # a card that is drawn, as it may be better
    KEEP = 0.16  # of a card's worth, for holding it back
    FEW = 1.8  # the cards in hand beyond which that counts for less
    ENERGY = 0.01  # one that is left over
    BODY = -0.5  # a Soldier with no Fury
    FURY = 1.4  # the usual Fury
    CURVE = 0.3  # more for a high one
    TOP = 0.5  # having the strongest Soldier
    UNCOUNTERABLE = 1.5  # for good
    TEXT = 1.5  # the turns that a Soldier's text is counted for
    REAR = 2.8  # the most turns that a Rear's is
    LASTING = 1.7  # of a Rear's text
    ANY_TEXT = 0.2  # a turn of a Rear that does anything
    FAST = 0.8  # having the Energy for a Fast card
    ROOM = 0.3  # a free Soldier Zone
    WAITING = 0.5  # of the best Soldier that could fill it
    NOW = 1.05  # a hit in this turn
    NEXT = 0.8  # one in the reply
    NEWCOMER = 0.4  # the hits of Soldiers that are yet to be played
    LAST_LIFE = 7.0  # the last few Life, beyond their number
    LETHAL = 5.5  # threatening to win
    LIFE_TO_SPARE = 4  # the least Life with which a Soldier is thrown away
    WORTH_A_LOSS = 0.8  # what that must gain


_NO_WALL = -1
_BEFORE_BATTLE = ("attacks", "counters", "countered", "battles")
_FIGHTING = {"attacking", "countering", "clashing"}
_SHAKY = ("uncounterable", "cannot-counter")


class Fighter(NamedTuple):
    fury: int  # now
    later: int  # once this turn is over
    damage: int
    unstoppable: bool
    piece: BarreniaPiece


class Side:
    __slots__ = ("able", "able_later", "top", "worth", "zones")

    def __init__(self) -> None:
        self.able: list[Fighter] = []
        self.able_later: list[Fighter] = []  # in the next turn
        self.top = 0
        self.worth = 0.0
        self.zones: set[int] = set()


class Facts(NamedTuple):
    soldier: bool
    fury: int
    text: float  # what its text is worth on the field
    each_turn: float
    tricky: bool  # it may change a Clash that has begun, so only a trial can tell how that ends
    works: bool  # it does something while it is on the field
    activates: bool
    eventful: bool  # only a trial can tell what playing it does
    sociable: bool  # a standing ability of it reaches or counts other cards
    shares: bool
    lets_share: bool  # other cards


class Judge:
    """For one set of cards, whose Fury may be on any scale."""

    def __init__(self, cards: Catalog, listed: list[str]) -> None:
        self.facts = _facts(cards)
        self.cards, self.texts = cards, self.facts.texts
        furies = [fury for card in listed if (fury := cast(BarreniaCard, cards[card]).fury)]
        self.usual_fury = sum(furies) / len(furies) if furies else 1
        self.body = cache(partial(_body, self.usual_fury))

    def lead(self, state: BarreniaState, seat: Seat, *, attacking: bool = True) -> float:
        """Without `attacking`, the turn player makes no more attacks."""
        ours, theirs = self.sides(state)
        lead = ours.worth - theirs.worth + self.race(state, ours, theirs, attacking=attacking)[0]
        if state.lasting:
            lead += self.texts.lasting(state, state.active)
        own, lead = (ours, lead) if seat == state.active else (theirs, -lead)
        if len(own.zones) < len(ZONES):
            # A Soldier can't be taken off again, so a full field shuts out better ones.
            waiting = max([self.facts[card].fury for card in state[seat].hand.known], default=0)
            lead += Weight.ROOM + Weight.WAITING * self.body(max(waiting, self.usual_fury))
        return lead

    def sides(self, state: BarreniaState) -> tuple[Side, Side]:
        """The turn player's, and the other's."""
        ours, theirs, turn, active, known = Side(), Side(), state.turn, state.active, self.facts
        for piece in state.pieces:
            if piece.captor:
                continue
            side, facts = ours if piece.owner == active else theirs, known[piece.card]
            if not facts.soldier:
                turns = min(Weight.REAR, (piece.expires - turn + 1) / 2) if piece.expires else Weight.REAR
                side.worth += (Weight.LASTING * facts.each_turn + Weight.ANY_TEXT * facts.works) * turns
                continue
            traits = piece.traits
            fury = later = traits.get("fury", 0)
            for boost in piece.boosts:
                if boost.end and boost.trait == "fury" and boost.end.turns < 2 and not boost.end.piece:
                    later -= boost.amount
            fury, later, damage, unstoppable = max(0, fury), max(0, later), 1, False
            worth = self.body(later) + facts.text - 0.15 * (piece.tags > 0)
            if piece.vessel:
                worth += 0.3 + max(0, known[piece.vessel].text)
            if len(traits) > 1:
                damage = max(0, 1 + traits.get("damage", 0)) * (2 if traits.get("doubles", 0) > 0 else 1)
                unstoppable = traits.get("uncounterable", 0) > 0
                if unstoppable and not any(
                    each.end and each.trait == "uncounterable" for each in piece.boosts
                ):
                    worth += Weight.UNCOUNTERABLE
            if piece.rear:
                side.worth += 0.3 + facts.text
                continue
            side.worth += worth - 0.3 * (piece.paralyzed_until > turn)
            side.zones.add(piece.zone)
            side.top = max(side.top, later)
            if piece.paralyzed_until <= turn:
                side.able_later.append(fighter := Fighter(fury, later, damage, unstoppable, piece))
                if piece.paralyzed_until < turn:
                    side.able.append(fighter)
        for side, player in ((ours, state[active]), (theirs, state[other(active)])):
            held = min(len(player.hand.known), state.rules.hand_limit)
            side.worth += Weight.CARD * held / (held + Weight.PLENTY) + Weight.ENERGY * player.energy
            side.worth -= 8 / (1 + len(player.deck.known))
        if ours.top != theirs.top:
            (ours if ours.top > theirs.top else theirs).worth += Weight.TOP
        return ours, theirs

    def race(
        self, state: BarreniaState, ours: Side, theirs: Side, *, attacking: bool = True
    ) -> tuple[float, list[Fighter]]:
        """The turn player's lead in Life after its attacks and the reply, and who should make them.

        A counter doesn't rest, so only the strongest Soldier that stays ready matters to the reply.
        """
        life, enemy, lead = state[state.active].health, state[other(state.active)].health, 0.0
        wall = max([each.fury for each in theirs.able if can_counter(each.piece)], default=_NO_WALL)
        guards = ours.able_later
        if clash := state.attack:
            for each in ours.able:
                if each.piece.uid == clash.piece and (each.unstoppable or each.fury > wall):
                    enemy -= each.damage
                elif each.piece.uid == clash.piece and each.fury < wall:
                    life, lead = life - 1, -self.body(each.later)
                    guards = [one for one in guards if one is not each]
        safe = []
        if attacking and state.turn > 2 and state.stage != "end":
            safe = [
                each
                for each in ours.able
                if (each.unstoppable or each.fury > wall) and attacks_left(each.piece)
            ]
        dealt = sum([each.damage * attacks_left(each.piece) for each in safe])
        if dealt >= enemy:
            return lead + _life(life) + Weight.LETHAL * (2 if enemy <= 0 else 1), safe
        home, keeper = _NO_WALL, None
        for each in guards:
            if (
                each.later > home
                and can_counter(each.piece)
                and (each not in safe or _guards_anyway(each.piece))
            ):
                home = each.later
        best = self._after_reply(state, life, home, theirs) - _life(enemy - Weight.NOW * dealt)
        for each in safe:
            if each.later > home and can_counter(each.piece):
                kept = self._after_reply(state, life, each.later, theirs)
                if (kept := kept - _life(enemy - Weight.NOW * (dealt - each.damage))) > best:
                    best, keeper = kept, each
        return lead + best, [each for each in safe if each is not keeper]

    def _after_reply(self, state: BarreniaState, life: int, wall: int, theirs: Side) -> float:
        if state.turn < 2:
            return _life(life)
        taken = sum([each.damage for each in theirs.able_later if each.unstoppable or each.later > wall])
        newcomer = (
            Weight.NEWCOMER
            * max(0, 1 - wall / (2 * self.usual_fury))
            * (2 if len(theirs.able_later) < 4 else 1)
        )
        if taken >= life:
            return -Weight.LETHAL + (life - taken) / 10
        return _life(life - Weight.NEXT * (taken + newcomer))


def _body(usual_fury: float, fury: float) -> float:
    size = min(fury / usual_fury, 4)
    return Weight.BODY + size * (Weight.FURY + Weight.CURVE * min(size, 2))


def _life(life: float) -> float:
    """The last points count for more."""
    return life + Weight.LAST_LIFE * life / (life + 2) if life > 0 else life


def can_counter(piece: BarreniaPiece) -> bool:
    traits = piece.traits
    return (not piece.rested or traits.get("counters-resting", 0) > 0) and traits.get(
        "cannot-counter", 0
    ) <= 0


def attacks_left(piece: BarreniaPiece) -> int:
    if (piece.rested and not piece.attacks_made) or piece.traits.get("cannot-attack", 0) > 0:
        return 0
    return max(0, 1 + piece.traits.get("attacks", 0) - piece.attacks_made)


def _guards_anyway(piece: BarreniaPiece) -> bool:
    return piece.traits.get("counters-resting", 0) > 0 or piece.traits.get("tireless", 0) > 0


class _FactsByCard(dict[str, Facts]):
    def __init__(self, texts: Appraisal) -> None:
        self.texts = texts

    def __missing__(self, card: str) -> Facts:
        text, abilities = self.texts[card], self.texts.cards.abilities(card)
        tricky = (
            any(event in abilities.triggers for event in _BEFORE_BATTLE)
            or any(trait in abilities.modifiers for trait in _SHAKY)
            or any(
                isinstance(node, Selector) and (node.pick == "opposed" or _FIGHTING & set(node.states))
                for node in abilities.nodes
            )
            or any(getattr(node, "trait", "") in ("wins-ties", "safe-in-battle") for node in abilities.nodes)
        )
        soldier = self.texts.cards[card].kind == "soldier"
        worth = Weight.TEXT * text.each_turn + text.on_leaving / 4
        eventful = bool("played" in abilities.triggers or abilities.activations or abilities.by_column)
        sharing = [
            node.target for node in abilities.nodes if isinstance(node, Grant) and node.trait == "shares"
        ]
        self[card] = Facts(
            soldier,
            cast(BarreniaCard, self.texts.cards[card]).fury or 0,
            worth,
            text.each_turn,
            tricky,
            bool(abilities.activations or text.each_turn > 0),
            bool(abilities.activations),
            eventful,
            any(
                isinstance(node, Selector) and node != THIS
                for node in nodes(tuple(map(tuple, abilities.standing)))
            ),
            bool(sharing),
            any(target != THIS for target in sharing),
        )
        return self[card]


@lru_cache(maxsize=16)
def _facts(cards: Catalog) -> _FactsByCard:
    """Kept from match to match."""
    return _FactsByCard(Appraisal(cards, RATES))
