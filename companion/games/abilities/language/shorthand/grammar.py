"""The grammar of an ability: `Trigger: [if condition,] step; step`."""

from typing import Literal

from msgspec.structs import replace

from ...tree import (
    THIS,
    Ability,
    Act,
    Activate,
    Always,
    Amount,
    At,
    Bound,
    Change,
    Compare,
    Condition,
    Grant,
    Selector,
    Step,
    Trigger,
    When,
    Who,
)
from .phrases import EVERY, Phrases, with_state

PLAYER_EVENTS = {"attack": "attacks", "take damage": "hurt"}

_WHOSE: dict[str, Literal["you", "opponent", "each"]] = {
    "your": "you",
    "the opponent's": "opponent",
    "your opponent's": "opponent",
    "opponent's": "opponent",
    "the enemy": "opponent",
    "enemy": "opponent",
    "each": "each",
    "every": "each",
}


class Grammar(Phrases):
    def ability(self) -> Ability:
        words = self.words
        trigger = words.either(self._always, self._activate, self._at, self._when)
        words.expect(":")
        conditions = []
        if words.accept("if"):
            conditions.append(self._condition())
            while words.accept("and"):
                conditions.append(self._condition())
            words.expect(",")
        step = self._standing_step if isinstance(trigger, Always) else self._step
        steps = [step()]
        while words.accept(";") and words.peek().text:
            steps.append(step())
        words.end()
        return Ability(trigger, tuple(conditions), tuple(steps))

    # Triggers

    def _always(self) -> Trigger:
        self.words.expect("Always")
        return Always()

    def _activate(self) -> Trigger:
        self.words.expect("Activate")
        if not self.words.accept("for"):
            return Activate()
        cost = self.words.number()
        self.words.expect("energy")
        return Activate(cost)

    def _at(self) -> Trigger:
        self.words.expect("At")
        trigger = At(self.words.lookup(_WHOSE), self.words.expect(*self.vocabulary.stages))
        self.words.accept("stage", "phase")
        return trigger

    def _when(self) -> Trigger:
        words, events = self.words, self.vocabulary.events
        words.expect("When", "Whenever")
        short = {phrase.removeprefix("is "): event for phrase, event in events.items() if phrase[:3] == "is "}
        return words.either(
            lambda: When(self.player(), words.lookup(PLAYER_EVENTS)),
            lambda: When(self.subject(*EVERY, "a", "any", "another"), words.lookup(events)),
            lambda: When(THIS, words.lookup(short)),
            # Where a card is called an attack, “this attacks” has been read above as its name.
            lambda: When(THIS, words.lookup({f"this {phrase}": event for phrase, event in events.items()})),
        )

    # Conditions

    def _condition(self) -> Condition:
        return self.words.either(self._player_has, self._there_are, self._card_is)

    def _player_has(self) -> Condition:
        who = self.player()
        self.words.expect("have")
        bound = self.bound()
        group = self.words.maybe(self.group)
        if group is None:
            return Compare(self.total(who), bound)
        # The prisoners that you have are the enemy's cards.
        own = (who == "you") != ("imprisoned" in group.states)
        return Compare(replace(group, side=group.side or ("own" if own else "enemy")), bound)

    def _there_are(self) -> Condition:
        self.words.expect("there are")
        bound = self.bound()
        return Compare(self.group(), bound)

    def _card_is(self) -> Condition:
        words, states = self.words, self.vocabulary.states
        if not states:
            words.fail()
        count = words.maybe(self.bound)
        # Not `all`: one card that fits is enough, which is not what “if all soldiers are…” says.
        subject = self.group() if count else self.subject("another")
        count = count or Bound(1)
        if words.expect("is", "has") == "has":
            return Compare(self.having(subject), count)
        if subject.pick != "all" and words.accept("not"):
            count = Bound(0, 0)
        if state := words.accept(*states):
            subject = with_state(subject, states[state])
        in_column = words.accept("in this column") if state else words.expect("in this column")
        return Compare(replace(subject, column="same") if in_column else subject, count)

    # Steps

    def _standing_step(self) -> Step:
        """`Always` can only describe: nothing in it is chosen, done once or ended with the turn."""
        return self._grant(self.words.either(self._avatar, lambda: self.subject(*EVERY)))

    def _step(self) -> Step:
        return self.words.either(self._timed_grant, self._change, self._damage, self._mark, self._act)

    def _count(self) -> int:
        return 1 if self.words.accept("a") else self.words.number()

    def _change(self) -> Step:
        words = self.words
        who: Who = words.maybe(self.player) or "you"
        verbs: dict[str, Literal["gain", "lose", "take", "draw", "discard"]] = {
            "gain": "gain",
            "lose": "lose",
            "take": "take",
            "draw": "draw",
            "discard": "discard",
        }
        verb, number = words.lookup(verbs), self._count()
        nouns: dict[str, Literal["health", "energy", "damage", "card"]]
        if verb in ("gain", "lose"):
            nouns = {self.vocabulary.health: "health", "energy": "energy"}
        else:
            nouns = {"damage": "damage"} if verb == "take" else {"card": "card"}
        return Change(who, verb, words.lookup(nouns), self.for_each(number))

    def _damage(self) -> Step:
        self.words.expect("deal", "you deal", "this deals")
        number = self.words.number()
        self.words.expect("damage")
        self.words.accept("to the opponent", "to your opponent")
        return Change("opponent", "take", "damage", self.for_each(number))

    def _mark(self) -> Step:
        words, marker = self.words, self.vocabulary.marker
        if not marker:
            words.fail()
        put = words.expect("put", "remove") == "put"
        number = self._count()
        words.expect(f"{marker} on" if put else f"{marker} from")
        return Act(marker if put else f"un{marker}", self.target(), self.for_each(number))

    def _act(self) -> Step:
        verb, target = self.words.lookup(self.vocabulary.verbs), self.target()
        if verb == "return":
            self.words.expect("to hand", "to your hand", "to its owner's hand")
        return Act(verb, target)

    def _avatar(self) -> Selector:
        if not self.vocabulary.avatar:
            self.words.fail()
        return Selector("all", self.vocabulary.avatar, "own" if self.player() == "you" else "enemy")

    def _timed_grant(self) -> Step:
        grant = self._grant(self.words.either(self._avatar, self.target))
        if not self.words.accept("this turn", "until end of turn", "until the end of the turn"):
            return grant
        if grant.amount.for_each is None and grant.trait in (*self.vocabulary.figures, "damage"):
            grant = replace(grant, amount=self.for_each(grant.amount.number))
        return replace(grant, until="turn")

    def _grant(self, target: Selector) -> Grant:
        words, vocabulary = self.words, self.vocabulary
        if flag := words.accept(*vocabulary.flags):
            return Grant(target, vocabulary.flags[flag])
        verbs = ["deals", "counts as"] if vocabulary.counts_as else ["deals"]
        has_figures = not vocabulary.avatar or target.noun in ("", vocabulary.avatar)
        verb = words.expect(*(["gets"] if has_figures else []), *verbs)
        if verb == "counts as":
            number = words.number()
            words.expect(vocabulary.counts_as)
            return Grant(target, "counts", Amount(number))
        sign = 1 if words.expect("+", "-") == "+" else -1
        number = sign * words.number()
        if verb == "deals":
            return Grant(target, words.expect("damage"), self.for_each(number))
        if vocabulary.avatar and target == THIS:
            # Only a kaiju has these figures, whichever of its cards says so.
            target = Selector("all", vocabulary.avatar, "own")
        return Grant(target, words.expect(*vocabulary.figures), self.for_each(number))
