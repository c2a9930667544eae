"""Players, cards, amounts and conditions, in words."""

import re

from msgspec.structs import replace

from ...tree import (
    ONE,
    THIS,
    Amount,
    AnyOf,
    Bound,
    Compare,
    Condition,
    During,
    Happened,
    Limit,
    Measure,
    Not,
    Result,
    Selector,
    Status,
    Sum,
    Total,
    When,
    Who,
    counter_of,
)
from ...vocabulary import Vocabulary

PLAYERS = {
    "you": "you",
    "opponent": "your opponent",
    "each": "each player",
    "owner": "its owner",
    "active": "the turn player",
}
_SIDES: dict[str, Who] = {"own": "you", "enemy": "opponent"}
_NTH = {
    Bound(0, 1): "first",
    **{Bound(number, number): word for number, word in enumerate(("second", "third", "fourth"), 2)},
    **{Bound(number): f"{word} or later" for number, word in enumerate(("second", "third", "fourth"), 2)},
}
_RESULTS = {
    "damage": "the damage dealt",
    "roll": "the roll",
    "tails": "the number of tails",
    "moved": "that number",
    "number": "the chosen number",
    "done": "the number done",
}
_PLAYER_EVENTS = {
    "attacks": ("attack", "attacked"),
    "hurt": ("take damage", "took damage"),
    "deals": ("deal damage", "dealt damage"),
    "heals": ("heal", "healed"),
    "settled": ("finish an attack", "finished an attack"),
    "endures": ("survive", "survived"),
    "draws": ("draw a card", "drew a card"),
    "discards": ("discard a card", "discarded a card"),
}


def does(action: str) -> str:
    """A verb phrase, as it follows “it”."""
    verb, space, rest = action.partition(" ")
    if verb in ("can", "can't", "must", "may"):
        return action
    regular = (
        verb[:-1] + "ies"
        if re.search("[^aeou]y$", verb)
        else verb + ("es" if verb.endswith(("s", "sh", "ch")) else "s")
    )
    return {"have": "has", "are": "is"}.get(verb, regular) + space + rest


def said_of(who: Who, action: str) -> str:
    return f"you {action}" if who == "you" else f"{PLAYERS[who]} {does(action)}"


def whose(who: Who) -> str:
    return "your" if who == "you" else f"{PLAYERS[who]}'s"


def indefinite(phrase: str) -> str:
    return f"{'an' if phrase[0].lower() in 'aeiou' else 'a'} {phrase}".replace("an other", "another", 1)


def _singular(noun: str) -> str:
    return re.sub("ies$", "y", noun).removesuffix("s")


def is_fixed(amount: Amount) -> bool:
    return amount.for_each is None


class Phrases:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.words = vocabulary, vocabulary.wording
        self.health = vocabulary.health.title()
        self.this, self.it = "this card", "that card"
        self.rest = "the rest"  # of the cards that were looked at
        self.chooser = "you"  # or “they”, after a choice of the other player's
        self.explicit = False
        self.attacking = False  # the ability is about an attack under way, which has been counted already
        self.moved: list[str] = []  # what each step so far has moved, as in “card destroyed”
        self.coins = 0  # how many were flipped last, if it was coins
        self.letters: list[str] = []  # what X and Y stand for in the step being written

    # Cards

    def cards(self, cards: Selector) -> str:
        if cards.pick in ("this", "it", "opposed", "each"):
            return self.particular(cards)
        if cards.pick == "top":
            count = "" if cards.count == ONE else f"{self.count(cards.count)} "
            return f"the top {count}card{'s' * bool(count)} of {self.pile(cards.side, 'deck')}"
        if cards.pick == "all":
            return self._all(cards)
        if cards.up_to and cards.count.for_each == replace(cards, pick="all", up_to=False, count=ONE):
            return f"any number of {self.group(cards, many=True)}"
        group = ("random " if cards.pick == "random" else "") + self.group(cards, many=cards.count != ONE)
        if cards.count == ONE and not cards.up_to:
            return indefinite(group).replace("a random other", "another random")
        return f"{'up to ' * cards.up_to}{self.count(cards.count)} {group}"

    def _all(self, cards: Selector) -> str:
        if cards == Selector("all", pile="looked"):
            return self.rest
        if (
            cards.side
            and cards == Selector("all", cards.noun, cards.side)
            and cards.noun in (self.vocabulary.avatar or None, "weapon")
        ):
            return f"{whose(_SIDES[cards.side])} {cards.noun}"
        return f"the {self.group(cards)}" if self._is_one(cards) else f"all {self.group(cards, many=True)}"

    def _is_one(self, cards: Selector) -> bool:
        return bool({"attacking", "countering"} & set(cards.states))

    def particular(self, cards: Selector) -> str:
        return {"this": self.this, "it": self.it, "each": "it"}.get(cards.pick, "the opposed card")

    def is_many(self, cards: Selector) -> bool:
        if cards.pick == "all":
            return self._all(cards).startswith("all ")
        return self.it == "those cards" if cards.pick == "it" else cards.count != ONE

    def group(self, cards: Selector, *, many: bool = False) -> str:
        """What they are like, with no word of how many."""
        words, token = self.words, "token" in cards.states
        noun = words.nouns[cards.noun][many] if cards.noun else "cards" if many else "card"
        if token:
            noun = f"{words.nouns[cards.noun][0] if cards.noun else ''} token{'s' * many}".strip()
        simple = all(self._quality(each) for each in cards.any_of)
        if cards.any_of and not simple:
            noun = " or ".join(self.group(each, many=many) for each in cards.any_of)
        before = [
            "other" * cards.other,
            "" if cards.pile else {"own": "friendly", "enemy": "enemy", "": ""}[cards.side],
            *(f"non-{quality}" for each in cards.none_of if (quality := self._quality(each))),
            *self._qualities(cards),
            " or ".join(map(self._quality, cards.any_of)) if simple else "",
        ]
        after = [
            f"named “{cards.name.title()}”" if cards.name else "",
            f"with “{cards.called.title()}” in {'their' if many else 'its'} name" if cards.called else "",
            *self._positions(cards),
            self._holding(cards),
            *(self._unlike(each, many) for each in cards.none_of if not self._quality(each)),
            "among them"
            if cards.pile == "looked"
            else f"in {self.pile(cards.side, cards.pile)}"
            if cards.pile
            else "",
        ]
        return " ".join(filter(None, (*before, noun, *after)))

    def _qualities(self, cards: Selector) -> list[str]:
        states = [self.words.adjectives[state] for state in cards.states if state in self.words.adjectives]
        return list(filter(None, (*states, cards.family, cards.species.title())))

    def _quality(self, cards: Selector) -> str:
        """The one word that says all about them, if there is one."""
        if cards == Selector("all", states=("token",)):
            return "token"
        plain = replace(cards, states=(), family="", species="") == Selector("all")
        qualities = self._qualities(cards)
        return qualities[0] if plain and len(qualities) == 1 and not self._positions(cards) else ""

    def _positions(self, cards: Selector) -> list[str]:
        column = {"same": ["in this column"], "beside": ["next to this card"], "": []}[cards.column]
        return [
            *(self.words.positions[state] for state in cards.states if state in self.words.positions),
            *column,
        ]

    def _holding(self, cards: Selector) -> str:
        figures = self.words.figures
        extreme = (
            f"the highest {figures[cards.highest]}"
            if cards.highest
            else f"the lowest {figures[cards.lowest]}"
            if cards.lowest
            else ""
        )
        held = " and ".join(filter(None, (extreme, *map(self.limit, cards.limits))))
        return held and f"with {held}"

    def _unlike(self, cards: Selector, many: bool) -> str:
        if cards.pick == "it":
            return "other than that card"
        if cards == Selector("all", name=cards.name):
            return f"not named “{cards.name.title()}”"
        if cards == Selector("all", limits=cards.limits):
            return self._holding(cards).replace("with", "without", 1)
        if cards == Selector("all", states=("attacked",)):
            return "that did not attack this turn"
        return f"that {'are' if many else 'is'} not {self.description(cards)}"

    def description(self, cards: Selector) -> str:
        """After “is”."""
        plain = replace(cards, pick="all")
        if self._quality(plain) not in ("", "token"):
            return self._quality(plain)
        positions = self._positions(plain)
        if (
            len(positions) == 1
            and not self._qualities(plain)
            and replace(plain, states=(), column="") == Selector("all")
        ):
            return positions[0]
        return indefinite(self.group(plain))

    def limit(self, limit: Limit) -> str:
        figure, bound = self.words.figures.get(limit.figure) or f"{counter_of(limit.figure)}s", limit.bound
        if bound.plus or limit.figure in ("cost", "learn-cost"):
            return f"{figure} {self.test(bound)}"
        return f"{self.bound(bound)} {figure}"

    def pile(self, side: str, pile: str) -> str:
        title = self.vocabulary.mechanics.pile_titles[pile]
        return f"{whose(_SIDES[side])} {title}" if side else f"any {title}"

    # Numbers

    def count(self, amount: Amount) -> str:
        """Its size. One that must be worked out is a letter, which `where` then explains."""
        if is_fixed(amount):
            return str(abs(amount.number))
        self.letters.append(self.value(amount))
        return "XY"[min(len(self.letters), 2) - 1]

    def where(self, text: str) -> str:
        meanings = " and ".join(
            f"{letter} is {value}" for letter, value in zip("XY", self.letters, strict=False)
        )
        self.letters = []
        return f"{text}, where {meanings}" if meanings else text

    def value(self, amount: Amount) -> str:
        assert amount.for_each
        sign, text = -1 if amount.number < 0 else 1, self.measure(amount.for_each)
        if amount.per > 1:
            text = f"{text} divided by {amount.per}{', rounded up' * amount.round_up}"
        if abs(amount.number) != 1:
            text = (
                f"{text} times {abs(amount.number)}"
                if amount.per > 1
                else f"{abs(amount.number)} times {text}"
            )
        if amount.extra:
            text += f" {'plus' if amount.extra * sign > 0 else 'minus'} {abs(amount.extra)}"
        return text if amount.most is None else f"{text}, at most {amount.most}"

    def measure(self, measure: Measure) -> str:
        if isinstance(measure, Result):
            return "the number of heads" if measure.what == "roll" and self.coins else _RESULTS[measure.what]
        if isinstance(measure, Total) and measure.what in ("health", "energy", "start-health"):
            name = {"health": self.health, "energy": "Energy"}.get(measure.what, f"starting {self.health}")
            return f"{whose(measure.who)} {name}"
        if isinstance(measure, Total) and measure.what == "turn":
            return "the turn number"
        if isinstance(measure, Total) and measure.what == "incoming":
            return "the incoming damage"
        if isinstance(measure, Sum) and not self._marker(measure):
            figure, cards = self.words.figures[measure.figure], self.cards(measure.on)
            if measure.on.pick == "each":
                return f"its {figure}"
            return f"the total {figure} of {cards}" if self.is_many(measure.on) else f"{cards}'s {figure}"
        return f"the number of {self.countable(measure, many=True)}"

    def _marker(self, measure: Sum) -> str:
        return self.words.marker if measure.figure == "tags" else counter_of(measure.figure)

    def countable(self, measure: Measure, *, many: bool) -> str:
        """After “for each”. Empty if it isn't a count of things."""
        ending = "s" * many
        if isinstance(measure, Selector):
            return self.group(measure, many=many) + " moved this way" * (measure.pick != "all")
        if isinstance(measure, Sum):
            return self._marker(measure) and f"{self._marker(measure)}{ending} on {self.cards(measure.on)}"
        if isinstance(measure, Happened):
            return f"time{ending} {self.event(measure.event, past=True)} this turn"
        if isinstance(measure, Total) and measure.what in self.vocabulary.mechanics.pile_titles:
            return (
                f"card{ending} in {whose(measure.who)} {self.vocabulary.mechanics.pile_titles[measure.what]}"
            )
        if isinstance(measure, Total) and measure.what == "missing":
            return f"{self.health} {said_of(measure.who, 'are missing')}"
        if isinstance(measure, Total) and (noun := self.words.totals.get(measure.what)):
            return f"{noun if many else _singular(noun)} {said_of(measure.who, 'have')}"
        if measure == Result("moved") and len(self.moved) == 1 and self.moved[0] and not self.explicit:
            return f"{self.moved[0].replace('card', 'card' + ending)} this way"
        if isinstance(measure, Result) and self.coins and measure.what in ("roll", "tails"):
            return "heads" if measure.what == "roll" else "tails"
        return ""

    def bound(self, bound: Bound) -> str:
        least, most = bound.least or 0, bound.most
        if most is None:
            return f"{least} or more"
        if least == most:
            return f"exactly {most}"
        return f"between {least} and {most}" if least else f"{most} or less" if most >= 0 else "less than 0"

    def test(self, bound: Bound) -> str:
        if bound.plus is None:
            return self.bound(bound)
        end = bound.least if bound.least is not None else bound.most or 0
        words = {(True, 1): "more than", (False, -1): "less than"}
        relation = "equal to" if bound.least == bound.most else words.get((bound.most is None, end))
        extra = 0 if relation in words.values() else end
        return (
            f"{relation or ('at least' if bound.most is None else 'at most')}"
            f" {self.value(Amount(1, bound.plus, extra=extra))}"
        )

    # Events and conditions

    def event(self, when: When, *, past: bool = False) -> str:
        cause = {"": "", "attack": "an attack", "effect": "an effect", "hand": "the hand"}[when.cause]
        if isinstance(when.subject, str):
            action = (_PLAYER_EVENTS | dict(self.words.player_events))[when.event][past]
            who = "any player" if when.subject == "each" else PLAYERS[when.subject]
            return f"{who} {action if past or who == 'you' else does(action)}{cause and ' from '}{cause}"
        if self.this != "this card" and when == When(THIS, "played"):
            return "this card is attached"
        subject = (
            self.particular(when.subject)
            if when.subject.pick != "all"
            else indefinite(self.group(when.subject))
        )
        other = when.against and (
            self.particular(when.against)
            if when.against.pick != "all"
            else indefinite(self.group(when.against))
        )
        action = re.sub(
            r"\{:?(.*)\}",
            lambda link: f"{link[1]} {other}" if other else "",
            self.words.events[when.event][past],
        )
        if when.by and not when.cause:
            verb = {"tagged": "tag", "cancelled": "cancel", "paralyzed": "Paralyze"}.get(
                when.event, when.event.removesuffix("ed")
            )
            return said_of(when.by, f"{verb} {subject}")
        how = (
            " in battle"
            if when.cause == "attack"
            else f" by {whose(when.by)} effects"
            if when.by
            else cause and f" {'from' if when.cause == 'hand' else 'by'} {cause}"
        )
        return f"{subject} {action}{how}"

    def period(self, who: str, stage: str, which: str = "") -> str:
        name = f"{stage.title()} {self.words.stage}" if stage else "turn"
        owner = {"you": "your", "opponent": "your opponent's", "each": "each"}[who]
        if which.isdigit():
            return f"each of {'the' if who == 'each' else owner} next {which} {name}s"
        return f"{'the' if who == 'each' and which else owner} {which} {name}".replace("  ", " ")

    def conditions(self, conditions: tuple[Condition, ...]) -> str:
        several = len(conditions) > 1
        return " and ".join(
            f"{{{self.condition(each)}}}" if several and isinstance(each, AnyOf) else self.condition(each)
            for each in conditions
        )

    def condition(self, condition: Condition) -> str:
        if isinstance(condition, During):
            return f"it is {self.period(condition.whose, condition.stage)}".replace(" each ", " the ")
        if isinstance(condition, AnyOf):
            return " or ".join(
                f"{{{self.condition(each)}}}" if isinstance(each, AnyOf) else self.condition(each)
                for each in condition.conditions
            )
        if isinstance(condition, Not):
            inner = self.condition(condition.condition)
            if isinstance(condition.condition, During):
                return inner.replace("it is", "it is not", 1)
            return (
                f"it is not true that {f'{{{inner}}}' if isinstance(condition.condition, AnyOf) else inner}"
            )
        return self._compare(condition)

    def _compare(self, compare: Compare) -> str:
        measure, bound = compare.measure, compare.bound
        yes, no = bound == Bound(1), bound == Bound(0, 0)
        if isinstance(measure, Status):
            return said_of(measure.who, f"are {'not ' * no}{measure.name.title()}")
        if isinstance(measure, Result):
            return self._outcome(measure, bound)
        if self.attacking and measure == Happened(When("you", "attacks")) and (nth := _NTH.get(bound)):
            return f"this is your {nth} attack this turn"
        if isinstance(measure, Happened) and (yes or not (self.explicit or bound.plus)):
            return f"{self._so_often(measure.event, bound)} this turn"
        if isinstance(measure, Selector) and measure.pick != "all" and (yes or no):
            return self._is(measure, yes)
        if isinstance(measure, Selector) and not bound.plus:
            if (
                measure.limits
                and measure == Selector("all", self.vocabulary.avatar, measure.side, limits=measure.limits)
                and yes
                and measure.noun
            ):
                return (
                    f"{self.cards(replace(measure, limits=()))} has"
                    f" {self._holding(measure).removeprefix('with ')}"
                )
            if yes:
                return f"there is {indefinite(self.group(measure))}"
            return f"there are {'no' if no else self.bound(bound)} {self.group(measure, many=True)}"
        if isinstance(measure, Total) and not bound.plus and measure.what in ("health", "energy", "hand"):
            name = {"health": self.health, "energy": "Energy", "hand": "cards in hand"}[measure.what]
            return said_of(measure.who, f"have {'no' if no else self.bound(bound)} {name}")
        if isinstance(measure, Total) and not bound.plus and measure.what in ("deck", "discards", "pay"):
            return f"there are {'no' if no else self.bound(bound)} {self.countable(measure, many=True)}"
        return f"{self.measure(measure)} is {self.test(bound)}"

    def _so_often(self, when: When, bound: Bound) -> str:
        said = self.event(when, past=True)
        if bound == Bound(1):
            return said
        if bound == Bound(0, 0) and when.subject in ("you", "opponent"):
            action = (_PLAYER_EVENTS | dict(self.words.player_events))[when.event][0]
            return f"{PLAYERS[when.subject]} did not {action}"
        if bound == Bound(0, 0) and getattr(when.subject, "pick", "") == "all":
            return re.sub(r"^(an?) |^an(?=other)", "no ", said)
        if bound == Bound(0, 0) and (" was " in said or said.endswith(" attacked")):
            return said.replace(" was ", " was not ", 1).replace(" attacked", " did not attack")
        return f"{said} {self.bound(bound)} times"

    def _is(self, cards: Selector, truly: bool) -> str:
        subject = self.particular(cards)
        if cards.limits and cards == Selector(cards.pick, limits=cards.limits):
            return (
                f"{subject} {'has' if truly else 'does not have'}"
                f" {self._holding(cards).removeprefix('with ')}"
            )
        if cards in (THIS, Selector(cards.pick)):
            return f"{subject} is {'not ' * (not truly)}on the field"
        return f"{subject} is {'not ' * (not truly)}{self.description(cards)}"

    def _outcome(self, result: Result, bound: Bound) -> str:
        if result.what == "done":
            return f"{self.chooser} do" if bound.least else f"{self.chooser} don't"
        if self.coins and result.what in ("roll", "tails") and not bound.plus:
            face = "heads" if result.what == "roll" else "tails"
            return face if self.coins == 1 and bound == Bound(1) else f"you get {self.bound(bound)} {face}"
        return f"{self.measure(result)} is {self.test(bound)}"
