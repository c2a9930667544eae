"""Fills the blanks in a draft's grants, and works out how long each lasts."""

from typing import Any

from msgspec.structs import replace

from ...tree import (
    IT,
    THIS,
    Amount,
    Change,
    Grant,
    Prevent,
    Selector,
    Sum,
    counter_of,
)
from .amounts import times
from .card_steps import CardSteps
from .drafts import (
    CHOSEN,
    FOR_GOOD,
    PRONOUN,
    THEM,
    UNSAID,
    Steps,
    Unclear,
    marked,
    narrowed,
    refers,
    rewritten,
)
from .mentions import Use
from .player_steps import HOW_LONG
from .traits import MINE, NO_DAMAGE


class TraitSteps(CardSteps):
    def _grant(self, step: Grant) -> Steps:
        if isinstance(step.target, str):
            granted = replace(step, amount=self.amount(step.amount), target=self._player(step.target))
            if step.trait == "damage-taken" and self._answers_attack(step):
                return self._prevent(Prevent(step.target, times(step.amount, -1), UNSAID))
            self.results.append("grant")
            return (replace(granted, until=self._until(granted)),)
        trait, game, blank = step.trait, self.game, step.target
        if trait == "damage" and (extra := self._damage_now(step)):
            return extra
        if step.against == MINE and trait in game.costs:
            blank, step = (
                (narrowed(blank, MINE) or blank) if blank.pick == "all" else blank,
                replace(step, against=None),
            )
        wish = (
            -1
            if trait in game.harmful
            else 1
            if not game.is_numeric(trait)
            else step.amount.number * (-1 if trait.endswith("cost") else 1)
        )
        chosen_first = blank.pick in ("chosen", "random")
        if blank.pick == "all":
            step = replace(step, amount=rewritten(step.amount, _of_each))
        first, cards, earlier = self._target(
            blank, Use(trait, wish if not step.sets else 0, live=trait not in game.costs)
        )
        if cards == THIS and game.avatar and trait in game.figures:
            if refers(blank) and self.card.role != "avatar":
                raise Unclear("The companion can't tell whose kaiju “it” is. Say “you” or “the enemy”")
            cards = marked(noun=game.avatar, side="own")
        if (cards.pile and trait not in game.costs) or (
            trait in game.costs
            and cards.pick not in ("this", "all", "it")
            and (cards.pile or not game.avatar)
        ):
            raise Unclear("That can't be given to such a card")
        if trait in ("cost", "learn-cost") and cards.noun == "weapon":
            raise Unclear("A weapon has no cost: it deals what is paid. Say “deals 1 more damage”")
        if trait == "cost" and cards == THIS and not game.avatar and self.mentions.events == ("played",):
            raise Unclear("It has been paid for by then. Say “If…, this costs…” in a sentence of its own")
        if trait in ("chance", "cannot-fail") and cards.pick != "all" and not self.mentions.standing:
            raise Unclear("Whether it works is settled as it is played. Say “If…, this has +25% chance”")
        if self.mentions.standing and cards.pick in ("chosen", "random", "top"):
            raise Unclear("A card is chosen once, so this needs a moment, as in “When this is played, …”")
        others = any(each.cards != THIS and not each.faint for each in self.mentions.cards)
        if chosen_first:
            self._check_whose(step.amount)
        amount = self.amount(step.amount) if others and not chosen_first else None
        mention = self._noted(cards, blank, earlier)
        amount = amount or self._amount_of_noted(step.amount)
        if counter_of(trait):
            return (*first, Grant(cards, trait, amount))
        self.results[-1] = "grant"
        if cards.pick == "all" and any(limit.figure == trait for limit in cards.limits):
            mention.stale = True
        granted = replace(
            step, target=cards, amount=amount, against=step.against and self.against(step.against, cards)
        )
        if trait == "damage" and step.sets:
            return self._damage_set(granted)
        if (
            trait == "damage"
            and self.card.role == "reaction"
            and game.avatar
            and amount.number < 0
            and cards == self.mentions.attacker
            and step.until in ("", "attack")
            and not amount.extra
        ):
            lessened = None if amount == NO_DAMAGE else replace(amount, number=-amount.number)
            return (Prevent("you", lessened, "attack", cause="attack"),)
        self.lasted[trait] = self._until(granted)
        return (*first, replace(granted, until=self.lasted[trait]))

    def _check_whose(self, amount: Amount) -> None:
        """Once a card is chosen it is “it”, so its bonus can't hang on one that was spoken of before."""
        cards = getattr(amount.for_each, "on", None)
        if not isinstance(cards, Selector) or not refers(cards):
            return
        for each in self.mentions.cards:
            if each.cards == IT and (each.gone or cards.pick != CHOSEN):
                raise Unclear("The companion can't use one card's figure on another that is chosen after it")
            if each.cards == THIS and cards.pick == PRONOUN and (each.gone or not each.faint):
                raise Unclear("“Its” could be either of two cards. Say “this card's” or “that card's”")

    def _answers_attack(self, step: Grant) -> bool:
        """“Take 2 less damage”, said while an attack is open."""
        return self.mentions.in_attack and not step.until and step.amount.number < 0

    def _damage_now(self, step: Grant) -> Steps:
        """Once damage has been dealt, “1 more damage” is dealt there and then."""
        source = step.target == THIS or (refers(step.target) and step.target.pick == PRONOUN)  # type: ignore[union-attr]
        over = self.mentions.after_attack and not (self.implied and self.card.role == "attack")
        if (
            source
            and not step.until
            and not step.once
            and step.amount.number > 0
            and (
                over
                or ("damage" in self.results and not self.mentions.in_attack)
                or (step.sets and not self.implied and not self.mentions.in_attack)
            )
        ):
            return self._change(Change(UNSAID, "take", "damage", step.amount))
        return ()

    def _damage_set(self, step: Grant) -> Steps:
        """“This attack deals 8 damage”, beside the damage that is printed on it."""
        amount, printed = step.amount, self.card.damage
        if step.target != THIS or (printed and not self.alternative and amount.number != printed):
            raise Unclear("This has two readings. Say “more damage”, or “damage instead”")
        if printed and amount.for_each and amount.most:
            raise Unclear("Say how much more damage it deals")
        extra = (
            replace(amount, extra=amount.extra - printed)
            if amount.for_each
            else Amount(amount.number - printed)
        )
        granted = replace(step, amount=extra, sets=False)
        return (replace(granted, until=self._until(granted)),) if extra.number else ()

    def _until(self, step: Grant) -> Any:
        until, mentions, target = step.until, self.mentions, step.target
        if mentions.standing:
            fighting = {"attacking", "countering", "clashing"} & set(getattr(target, "states", ()))
            until = "" if until == "attack" and fighting else until
            if until not in ("", FOR_GOOD, UNSAID, "this-leaves") or step.once:
                raise Unclear(
                    "This holds all the time, so it can't also end. Give it a"
                    " moment, as in “When this attacks, …”"
                )
            return ""
        self._check_open(until)
        if step.trait == "any-cost" and "control" in self.lasted:
            return self.lasted["control"]
        if until == UNSAID or (
            not until and step.trait == "attacks" and mentions.events and "played" not in mentions.events
        ):
            return "turn"
        if until or step.once:
            return "" if until == FOR_GOOD else until
        named = isinstance(target, Selector) and target.pick != "all"
        if self.implied and self.card.role == "fixture" and target != THIS:
            return "this-leaves"
        if step.trait in self.game.figures:
            # “…+1000 Fury this turn. If…, it gets an additional +1000”.
            return self.lasted.get(step.trait, "") if self.alternative else ""
        if mentions.in_attack and (self.card.role != "reaction" or target == mentions.attacker):
            return "attack"
        if self.card.role == "attack" and target == THIS and self.implied:
            raise Unclear(HOW_LONG)
        if not named and not (
            self.game.avatar
            and getattr(target, "noun", "") == self.game.avatar
            and self.game.is_numeric(step.trait)
        ):
            raise Unclear(HOW_LONG)
        return ""


def _of_each(node: Any) -> Any:
    """“All Soldiers get +500 Fury for each tag on them”."""
    own = isinstance(node, Sum) and node.on in (Selector(PRONOUN), Selector(THEM))
    return replace(node, on=Selector("each")) if own else node
