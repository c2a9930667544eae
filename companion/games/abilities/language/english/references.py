"""Fills the blanks in a draft's selectors, amounts and conditions."""

from typing import Any

from msgspec.structs import replace

from ...tree import (
    IT,
    ONE,
    THIS,
    Amount,
    AnyOf,
    Bound,
    Compare,
    Condition,
    During,
    Either,
    Happened,
    Limit,
    Not,
    Result,
    Roll,
    Selector,
    Status,
    Sum,
    Total,
    When,
)
from .drafts import (
    AMONG,
    ANY_NUMBER,
    AS_BEFORE,
    CHOSEN,
    DEFINITE,
    EARLIER,
    EITHER_PILE,
    ONE_PILE,
    PRONOUN,
    THAT_MUCH,
    TO_COME,
    Unclear,
    Unfinished,
    X,
    Y,
    is_blank,
    marked,
    narrowed,
    negated,
    refers,
    rewritten,
)
from .lexicon import Profile
from .mentions import Mention, Mentions, Use

_RESULT_OF = {
    **dict.fromkeys(("hurt", "deals", "hits", "lands", "settled"), "damage"),
    **dict.fromkeys(("draws", "discards", "heals"), "moved"),
}
_MOST_FACES = 20
_ATTACKS = Happened(When("you", "attacks"))


class References:
    def __init__(self, card: Profile) -> None:
        self.card, self.game = card, card.game
        self.mentions = Mentions(card)
        self.results: list[str] = []  # what the ability has come to, in order
        self.roll: Roll | None = None
        self.counted: Any = None  # by the last condition
        self.looked = ""  # the pile
        self.looked_side = ""
        self.acted_on: Selector | None = None  # the cards that a verb was last done to
        self.before_use = False  # it is about what may be played, so the attack in question isn't under way

    def trigger(self, trigger: Any) -> Any:
        if isinstance(trigger, Either):
            trigger = Either(
                tuple(self.when(each) if isinstance(each, When) else each for each in trigger.triggers)
            )
        elif isinstance(trigger, When):
            trigger = self.when(trigger)
        self.mentions.set_off_by(trigger)
        results = {_RESULT_OF.get(event) for event in self.mentions.events}
        self.results = [result for result in results if result and len(results) == 1]
        return trigger

    def when(self, when: When) -> When:
        if isinstance(when.subject, str):
            return replace(when, subject=self.mentions.who(when.subject))
        blank = when.subject
        if blank.pick == DEFINITE and (blank.states or blank.column) and not (blank.highest or blank.lowest):
            blank = replace(blank, pick="all")
        subject, _ = self.cards(blank, Use(when.event))
        if (
            not self.mentions.suits(self.card.noun if subject == THIS else subject.noun, Use(when.event))
            or subject.pile
        ):
            raise Unclear("That never happens to such a card")
        if subject.noun == (self.game.avatar or None) and when.event == "attacks" and subject.side:
            return When("you" if subject.side == "own" else "opponent", "attacks")
        return replace(when, subject=subject, against=when.against and self.cards(when.against, Use())[0])

    # Cards

    def cards(self, blank: Selector, use: Use) -> tuple[Selector, Mention | None]:
        if blank.pile.startswith(EITHER_PILE):
            raise Unclear(ONE_PILE)
        cards, mention = self.mentions.meant(blank, use) if is_blank(blank.pick) else (blank, None)
        if cards.pile == AMONG:
            cards = self._among(cards)
        if cards.pile == "looked" and not self.looked:
            raise Unclear("No cards have been looked at for these to be among")
        return self.described(cards), mention

    def _among(self, cards: Selector) -> Selector:
        if self.looked:
            return replace(cards, pile="looked")
        latest = self.mentions.cards[-1] if self.mentions.cards else None
        group = latest.cards if latest and latest.plural and not latest.stale else None
        if group and group.pick == "all" and (among := narrowed(replace(cards, pile=""), group)):
            return among
        raise Unclear("Say where these cards come from, as in “from your deck”")

    def described(self, cards: Selector) -> Selector:
        if cards in (THIS, IT):
            return cards
        if cards.other and "attacking" in cards.states and self.mentions.is_own("attacks"):
            raise Unclear("Attacks are made one at a time, so no other card is attacking")
        if cards.other and cards.pile == "hand" and not self.before_use:
            cards = replace(cards, other=False)  # this card has left the hand by then
        cards = self.game.settle(replace(cards, side=self.mentions.side(cards.side)))
        any_of = tuple(map(self.described, cards.any_of))
        noun = cards.noun or (any_of[0].noun if len({each.noun for each in any_of}) == 1 else "")
        any_of, none_of = (
            tuple(replace(each, noun="") if each.noun == noun else each for each in some)
            for some in (any_of, map(self.described, cards.none_of))
        )
        if cards.count == ANY_NUMBER:
            some = self.described(replace(cards, count=ONE))
            return replace(some, count=Amount(1, replace(some, pick="all", up_to=False, chooser="you")))
        if marked() in (*any_of, *none_of):
            raise Unclear("This description fits every card or none")
        return replace(
            cards,
            noun=noun,
            side=cards.side
            or ("own" if cards.column == "beside" and cards.pick not in ("this", "it") else ""),
            states=tuple(sorted({state for state in cards.states if not is_blank(state)})),
            limits=tuple(Limit(limit.figure, self.bound(limit.bound)) for limit in cards.limits),
            any_of=any_of,
            none_of=none_of,
            count=self.amount(cards.count),
            chooser=self.mentions.who(cards.chooser),
        )

    def against(self, blank: Selector, bearer: Selector) -> Selector:
        """In a trait's `against`, “this” is whichever card has the trait."""

        def of_bearer(node: Any) -> Any:
            if node == THIS and bearer != THIS:
                raise Unclear("The companion can compare such a card only with the one that it meets")
            return THIS if refers(node) else node

        return self.described(rewritten(blank, of_bearer))

    # Numbers

    def amount(self, amount: Amount) -> Amount:
        if amount.for_each == EARLIER and amount.per == 1:
            return replace(amount, for_each=_ATTACKS, extra=amount.extra - amount.number * self._under_way)
        return replace(amount, for_each=self.measure(amount.for_each)) if amount.for_each else amount

    @property
    def _under_way(self) -> int:
        """An attack is counted as it begins."""
        mentions = self.mentions
        return int(not self.before_use and (mentions.standing or mentions.in_attack or mentions.after_attack))

    def bound(self, bound: Bound) -> Bound:
        return replace(bound, plus=self.measure(bound.plus)) if bound.plus else bound

    def measure(self, measure: Any) -> Any:
        if isinstance(measure, Selector):
            described = replace(measure, pick="all")
            if (
                measure.pick == CHOSEN
                and self.acted_on
                and narrowed(self.acted_on, described) == self.acted_on
            ):
                return self._result(Result("moved"))
            return self.cards(measure, Use())[0]
        if isinstance(measure, Total | Status):
            return replace(measure, who=self.mentions.who(measure.who))
        if isinstance(measure, Sum):
            return self._sum(measure)
        if measure == EARLIER:
            raise Unclear("Say “for each other attack that you used this turn”")
        if isinstance(measure, Happened):
            when = self.when(measure.event)
            if when.against or when.cause or when.by:
                raise Unclear("The companion remembers what happened this turn, but not what did it")
            return Happened(when)
        if isinstance(measure, Result):
            return self._result(measure)
        raise Unclear("Roll first, and then say what the result does")

    def _sum(self, measure: Sum) -> Sum:
        on, mention = self.cards(measure.on, Use(measure.figure))
        if on.pick == "chosen" or on.highest or on.lowest:
            raise Unclear("Choose the card first, and then speak of its figure")
        if mention and mention.plural and measure.on.pick == PRONOUN:
            raise Unclear("The companion can't work out a different amount for each card")
        if on == THIS and self.game.avatar and measure.figure in self.game.figures:
            on = marked(noun=self.game.avatar, side="own")
        if not self.mentions.suits(self.card.noun if on == THIS else on.noun, Use(measure.figure)):
            raise Unclear(f"Such a card has no {measure.figure.title()}")
        return Sum(measure.figure, on)

    def _result(self, result: Result) -> Result:
        what: Any = result.what
        if result == TO_COME.for_each:
            raise Unclear("Say how much")
        if result in (X.for_each, Y.for_each):
            if result == X.for_each and (self.card.has_x or "number" in self.results):
                return Result("number")
            raise Unfinished("Say what X is, as in “where X is the number of cards in your hand”")
        if result == THAT_MUCH.for_each:
            if self.results[-1:] not in (["damage"], ["roll"], ["moved"], ["number"]):
                raise Unclear("The companion can't tell which number this means")
            return Result(self.results[-1])  # type: ignore[arg-type]
        if what == "moved" and (self.results[-1:] != ["moved"] or self.results.count("moved") > 1):
            raise Unclear("The companion can count only what the step just before this one did")
        known = {
            "tails": bool(self.roll and self.roll.sides == 2),
            "done": bool(self.results),
            "number": self.card.has_x,
        }
        if what not in self.results and not known.get(what):
            missing = {
                "damage": "No damage has been dealt",
                "done": "Nothing has been done",
                "number": "No number has been chosen",
            }
            raise Unclear(f"{missing.get(what, 'No coin or die has been thrown')} by this point")
        return result

    # Conditions

    def conditions(self, conditions: tuple[Condition, ...], *, first: bool = True) -> tuple[Condition, ...]:
        """`first` if they stand before the steps, so that “it” in those may mean a card in them."""
        filled = [self._condition(each, first) for each in conditions]
        flat = [part for each in filled for part in _conjuncts(each)]
        return tuple(
            dict.fromkeys(each for each in flat if each not in (Compare(THIS, Bound(1)), During("each")))
        )

    def _condition(self, condition: Any, first: bool) -> Any:
        if isinstance(condition, AnyOf):
            return AnyOf(tuple(self._condition(each, first) for each in condition.conditions))
        if isinstance(condition, Not):
            return Not(self._condition(condition.condition, first))
        if not isinstance(condition, Compare):
            return condition
        blank = self.counted if condition.measure == AS_BEFORE else condition.measure
        if blank is None:
            raise Unclear("Say what is counted")
        own = getattr(blank, "who", "") == "you" or (
            getattr(blank, "pick", ""),
            getattr(blank, "side", ""),
        ) == ("all", "own")
        self.counted = blank if own else None
        if blank == EARLIER:
            least, most = condition.bound.least or 0, condition.bound.most
            return Compare(
                _ATTACKS,
                Bound(least and least + self._under_way, None if most is None else most + self._under_way),
            )
        if isinstance(blank, Result) and blank.what in ("~even", "~odd"):
            return self._parity(blank.what == "~odd", condition.bound)
        measure: Any
        if isinstance(blank, Selector) and refers(blank) and (blank.limits or blank.states):
            asked = [limit.figure for limit in blank.limits]
            measure = self.cards(blank, Use(asked[0] if asked else ""))[0]
        else:
            measure = self.measure(blank)
        bound = self.bound(condition.bound)
        if isinstance(measure, Happened) and bound in (Bound(1), Bound(0, 0)):
            measure = self._before_this(measure)
        if isinstance(measure, Selector) and (role := {"attacking", "countering"} & set(measure.states)):
            if self.mentions.events == ("destroyed",):
                raise Unclear("The attack is over by then. Say “is destroyed in a Battle Clash”")
            if self.mentions.after_attack and measure == replace(THIS, states=(*role,)):
                return During("you" if ("attacking" in role) == bool(bound.least) else "opponent")
        if isinstance(measure, Sum) and measure.on.pick != "all":
            measure, bound = replace(measure.on, limits=(Limit(measure.figure, bound),)), Bound(1)
        if (
            isinstance(measure, Selector)
            and measure.pick == "this"
            and self.game.avatar
            and any(limit.figure in self.game.figures for limit in measure.limits)
        ):
            measure = replace(measure, pick="all", noun=self.game.avatar, side="own")
        if first:
            self._note(measure, bound, blank)
        return Compare(measure, bound)

    def _before_this(self, happened: Happened) -> Happened:
        """“If you played a Soldier this turn”, asked as one is played, would always be so."""
        when, cards = happened.event, happened.event.subject
        if when.event != "played" or not self.mentions.is_own("played") or not isinstance(cards, Selector):
            return happened
        itself = cards.pick == "all" and cards.side != "enemy" and cards.noun in ("", self.card.noun)
        return Happened(replace(when, subject=replace(cards, other=True))) if itself else happened

    def _note(self, measure: Any, bound: Bound, blank: Any) -> None:
        if isinstance(measure, Happened):
            measure = measure.event.subject if measure.event.subject == THIS else None
        if isinstance(measure, Total | Status):
            self.mentions.note_player(measure.who)
        elif isinstance(measure, Selector) and measure.pick != "all":
            self.mentions.note(Selector(measure.pick))
        elif isinstance(measure, Selector) and bound.most is None and not refers(blank) and not measure.pile:
            if measure.noun == (self.game.avatar or None):
                self.mentions.note_player("you" if measure.side == "own" else "opponent")
            elif measure.column and measure.side != "enemy" and self.mentions.standing:
                # In “While you have a Soldier in this column, it gets…”, either card may be meant.
                self.mentions.cards.append(Mention(None, measure.noun, measure.side))
            elif bound.least == 1 and not measure.column and "attacking" not in measure.states:
                # There may be several, and “it” would have to be one of them.
                self.mentions.cards.append(
                    Mention(None, measure.noun, measure.side, faint=bool(self.mentions.cards))
                )
            else:
                # After “Enemies get -1000. If you have 3 Insects, they…”, it is still the enemies.
                if not any(each.plural and not each.faint for each in self.mentions.cards):
                    self.mentions.note(measure, plural=bound.least != 1)

    def _parity(self, odd: bool, bound: Bound) -> Condition:
        roll = self.roll
        if roll is None or roll.count != ONE or not 2 < roll.sides <= _MOST_FACES:
            raise Unclear("Odd and even need one die to have been rolled")
        start = 1 if odd == bool(bound.least) else 2
        faces = tuple(Compare(Result("roll"), Bound(face, face)) for face in range(start, roll.sides + 1, 2))
        return AnyOf(faces) if len(faces) > 1 else faces[0]


def _conjuncts(condition: Any) -> list[Any]:
    if isinstance(condition, Not) and isinstance(condition.condition, AnyOf):
        return [negated(each) for each in condition.condition.conditions]
    return [condition]
