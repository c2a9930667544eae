"""Fills the blanks in a draft's steps that are about a player."""

from typing import Any

from msgspec.structs import replace

from ...tree import (
    ONE,
    Change,
    ChooseNumber,
    Look,
    Prevent,
    Roll,
    Selector,
)
from .drafts import (
    FOR_GOOD,
    THAT_MUCH,
    UNSAID,
    Steps,
    Unclear,
    marked,
)
from .lexicon import Profile
from .mentions import Mention
from .references import References

HOW_LONG = "Say how long this lasts, as in “this turn” or “permanently”"


class PlayerSteps(References):
    def __init__(self, card: Profile, picked: frozenset[Selector]) -> None:
        super().__init__(card)
        self.picked = picked  # described cards that are spoken of again, and so become “it”
        self.implied = False  # the text gave no trigger
        self.in_price = False
        self.seen_deck = False
        self.alternative = False  # within a condition
        self.conferred: set[str] = set()  # states that its steps have put cards in
        self.last_branch: list[Mention] = []
        self.offered: list[Mention] = []  # all that was spoken of by the end of the last “may”
        self.lasted: dict[str, Any] = {}  # how long each trait was last given for

    def _player(self, blank: Any) -> Any:
        who = self.mentions.who(blank)
        self.mentions.note_player(who)
        return who

    def _change(self, step: Change) -> Steps:
        amount = self.amount(step.amount)
        who = self._player("opponent" if step.who == UNSAID else step.who)
        passed_on = step.amount == THAT_MUCH and self.results[-1] != "moved"
        self.results.append(self.results[-1] if passed_on else "damage" if step.what == "damage" else "moved")
        if self.game.avatar and (step.verb, step.what, who) == ("lose", "energy", "opponent"):
            # Which items were turned isn't known, so “they” are as many, picked afterwards.
            items = Selector("chosen", "item", "enemy", family=step.family, count=amount)
            if not amount.for_each and not self.in_price:
                self.mentions.cards.append(Mention(items, "item", "enemy", amount != ONE))
        return (replace(step, who=who, amount=amount),)

    def _roll(self, step: Roll) -> Steps:
        self.roll = replace(step, count=self.amount(step.count))
        self.results.append("roll")
        return (self.roll,)

    def _choosenumber(self, step: ChooseNumber) -> Steps:
        chosen = ChooseNumber(self.amount(step.most))
        self.results.append("number")
        return (chosen,)

    def _look(self, step: Look) -> Steps:
        look = replace(step, count=self.amount(step.count), who=self._player(step.who))
        if look.who not in ("you", "opponent"):
            raise Unclear("The companion looks at one player's cards at a time")
        self.looked, self.looked_side = step.pile, "own" if look.who == "you" else "enemy"
        self.seen_deck |= step.pile == "deck"
        many = step.pile == "hand" or step.count != ONE
        self.mentions.cards.append(Mention(marked(pile="looked"), "", self.looked_side, many, gone=True))
        self.results.append("look")
        return (look,)

    def _prevent(self, step: Prevent) -> Steps:
        mentions = self.mentions
        if (
            "hurt" in mentions.events or (mentions.after_attack and self.card.role == "reaction")
        ) and step.until in (UNSAID, "attack"):
            raise Unclear("The damage has been taken by then. Say “When your opponent attacks, …”")
        self._check_open(step.until)
        until = "" if step.until == FOR_GOOD else step.until
        if until == UNSAID:
            if not mentions.in_attack and not step.amount:
                raise Unclear(HOW_LONG)
            until = "attack" if mentions.in_attack else ""
        cause = "attack" if step.until == UNSAID and until == "attack" and not step.cause else step.cause
        amount = step.amount and self.amount(step.amount)
        self.results.append("prevent")
        return (
            replace(
                step,
                who=self._player("you" if step.who == UNSAID else step.who),
                amount=amount,
                until=until,
                cause=cause,
            ),
        )

    def _check_open(self, until: Any) -> None:
        mentions = self.mentions
        over = mentions.after_attack or mentions.events in (("destroyed",), ("doomed",))
        if until == "attack" and over:
            raise Unclear("The attack is over by then. Say “When this attacks, …” or “When this counters, …”")
