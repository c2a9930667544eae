"""Turns a draft's steps into the tree's, one at a time, in the order of the text."""

from copy import copy
from typing import Any

from msgspec.structs import replace

from ...tree import (
    IT,
    ONE,
    THIS,
    Act,
    Amount,
    Change,
    Choose,
    ChooseNumber,
    Grant,
    If,
    Later,
    Look,
    May,
    Move,
    Negate,
    Pay,
    Pick,
    Result,
    Roll,
    Selector,
    Total,
    nodes,
)
from .conditions import ON_THE_FIELD, during
from .delays import delayed, status
from .drafts import (
    ATTACK_OVER,
    CHOSEN,
    DEFINITE,
    DONE,
    EITHER_PILE,
    FOR_GOOD,
    UNSAID,
    Afflict,
    Bracketed,
    Find,
    Instead,
    Otherwise,
    Provided,
    PutBack,
    Resized,
    Restated,
    Steps,
    Timed,
    Unclear,
    While,
    X,
    is_blank,
    negated,
    refers,
    side_of,
    within,
)
from .joining import introduces, need_for, payable, priced
from .mentions import Mention
from .tails import takes_duration
from .trait_steps import TraitSteps


class StepReader(TraitSteps):
    def block(self, steps: Steps) -> Steps:
        done: list[Any] = []
        at = 0
        while at < len(steps):
            step, rest = steps[at], steps[at + 1 :]
            at += 1
            if options := _from_each_pile(step, rest):
                return _fused([*done, *self.step(Choose(options))])
            if isinstance(step, Afflict):
                done += status(self, step, rest[0] if rest else None)
                at += 1
            elif self._draws_among_looked(step, rest):
                done += self.step(Move(Selector("chosen", pile="looked", count=step.amount), "hand"))
            elif isinstance(step, PutBack):
                _reorder(done)
            elif isinstance(step, Find):
                taken = any(isinstance(part, Move) and refers(part.target) for part in within(rest))
                done += self.step(Move(step.target, "hand") if step.keep and not taken else Pick(step.target))
            else:
                done += self.step(step)
        return _fused(done)

    def _draws_among_looked(self, step: Any, rest: Steps) -> bool:
        """“Look at 3. Draw one and put the rest on the bottom”."""
        draws = (
            isinstance(step, Change) and (step.verb, step.who) == ("draw", "you") and self.looked == "deck"
        )
        return draws and any(getattr(part, "pile", "") == "looked" for part in within(rest))

    def step(self, step: Any) -> Steps:
        dice = [
            part
            for part in within(getattr(step, "amount", None) or getattr(step, "count", None))
            if isinstance(part, Roll)
        ]
        if dice:
            name = "amount" if hasattr(step, "amount") else "count"
            rolled = replace(getattr(step, name), for_each=Result("roll"))
            return (*self.step(dice[0]), *self.step(replace(step, **{name: rolled})))
        if self.mentions.standing and not isinstance(
            step, Grant | If | Provided | While | Timed | Bracketed | Restated | Instead
        ):
            raise Unclear("This happens once, so it needs a moment, as in “When this is played, …”")
        read = getattr(self, f"_{type(step).__name__.lower()}", self._for_player)
        return read(step)

    def _for_player(self, step: Any) -> Steps:
        self.results.append("moved")
        return (replace(step, who=self._player(step.who)),)

    def _restated(self, step: Restated) -> Steps:
        return ()

    def _bracketed(self, step: Bracketed) -> Steps:
        return self.block(step.steps)

    def _otherwise(self, step: Otherwise) -> Steps:
        raise Unclear("There is no “if” for this to be the other side of")

    def _instead(self, step: Instead) -> Steps:
        first = step.steps[0]
        if self.mentions.events == ("doomed",):
            return self._sparing(step.steps)
        if self.card.role == "attack" and len(step.steps) == 1:
            if isinstance(first, Resized):
                first = Grant(THIS, "damage", first.amount, sets=True)
            if isinstance(first, Change) and first.verb == "take" and first.who in (UNSAID, "opponent"):
                first = Grant(THIS, "damage", first.amount, sets=True)
            if isinstance(first, Grant) and first.trait == "damage" and first.sets:
                return self.step(first)
        raise Unclear("The companion can't tell what this happens instead of")

    def _sparing(self, steps: Steps) -> Steps:
        """What is done in place of a card's being destroyed. If it is a price, all of it must be paid."""
        doomed = next(each for each in self.mentions.cards if each.in_trigger)
        spare = Act("spare", THIS if doomed.cards == THIS else IT)
        if doomed.cards != THIS and introduces(steps):
            # The price would become “it”, so it comes second, and must be there to be paid.
            needs = tuple(filter(None, map(need_for, payable(steps) or ())))
            done = (spare, *self.block(steps))
            return (If(self.conditions(needs, first=False), done),) if needs else done
        others = not any(
            is_blank(getattr(part, "pick", "")) or part == THIS == doomed.cards for part in within(steps)
        )
        paid = priced(steps, ()) if others else None
        return (*self.block(paid), spare) if paid else (spare, *self.block(steps))

    # Steps that hold steps

    def _branches(self, *blocks: Steps) -> tuple[Steps, ...]:
        """What is spoken of within one may not have happened, so later words can't mean it."""
        mentions, done, moved_on = self.mentions, [], False
        before = mentions.cards, mentions.negated, self.looked, self.roll, self.results
        longest, unsure = self.results, []
        for steps in blocks:
            mentions.cards, self.results = [copy(each) for each in before[0]], list(before[-1])
            earlier = [each for each in mentions.cards if each.cards == IT]
            done.append(self.block(steps))
            moved_on |= any(each.cards is None for each in earlier)
            longest = max(longest, self.results, key=len)
            self.last_branch = mentions.cards
            unsure += [
                each for each in mentions.cards[len(before[0]) :] if each.cards == IT and introduces(steps)
            ]
            mentions.cards, mentions.negated, self.looked, self.roll, _ = before
        if moved_on:
            mentions.forget_it()
        mentions.cards = [
            *mentions.cards,
            *(Mention(None, each.noun, each.side, each.plural, each.gone) for each in unsure),
        ]
        self.results = longest
        return tuple(done)

    def _if(self, step: If, *, first: bool = True) -> Steps:
        conditions, conferred = self.conditions(step.conditions, first=first), set(self.conferred)
        outer, self.alternative = self.alternative, True
        offered, self.offered = self.offered, []
        if offered and step.conditions[0] == DONE:
            # “You may return a card. If you do, … its Cost”.
            unsure, self.mentions.cards = self.mentions.cards, offered
            (then,) = self._branches(step.then)
            self.mentions.cards = unsure
            (otherwise,) = self._branches(step.otherwise)
        else:
            then, otherwise = self._branches(step.then, step.otherwise)
        self.alternative = outer
        asked = {
            state
            for part in nodes(conditions)
            if isinstance(part, Selector) and part.pick == "it"
            for state in part.states
        }
        if asked & conferred:
            raise Unclear("The card has just been made so. Put the condition first")
        if not conditions:
            return then
        if not then and otherwise and len(conditions) == 1:
            return (If((negated(conditions[0]),), otherwise),)
        if len(then) == 1 and isinstance(then[0], If) and not otherwise and not then[0].otherwise:
            return (If(conditions + then[0].conditions, then[0].then),)
        return (If(conditions, then, otherwise),) if then or otherwise else ()

    def _provided(self, step: Provided) -> Steps:
        return self._if(If(step.conditions, step.steps), first=False)

    def _while(self, step: While) -> Steps:
        if self.mentions.standing:
            return self._if(If(step.conditions, step.steps), first=False)
        if step.conditions == (ON_THE_FIELD,) and all(map(takes_duration, step.steps)):
            return self.block(tuple(replace(each, until="this-leaves") for each in step.steps))
        raise Unclear("“While” needs an ability that holds all the time. After a trigger, say “if”")

    def _timed(self, step: Timed) -> Steps:
        if not self.mentions.standing:
            return delayed(self, step)
        if not step.moment.during or not (now := during(step.moment)):
            raise Unclear("This happens at a moment, so it can't hold all the time")
        return self._if(If((now,), step.steps))

    def later(self, later: Later) -> Later:
        mentions = self.mentions
        before = (
            mentions.events,
            mentions.player,
            self.implied,
            [copy(each) for each in mentions.cards],
            self.results,
        )
        for each in mentions.cards:
            each.stale = each.stale or bool(
                each.cards
                and each.cards.pick in ("all", "opposed")
                and each.noun != (self.game.avatar or None)
            )
            each.in_trigger = False
        kept = [result for result in self.results if result in ("roll", "number", "damage")]
        self.implied = False
        trigger = self.trigger(later.trigger)
        self.results = kept + self.results
        steps = self.block(later.steps)
        mentions.events, mentions.player, self.implied, mentions.cards, self.results = before
        self.results.append("later")
        if not steps:
            raise Unclear("Nothing happens at that moment")
        return replace(
            later, trigger=trigger, steps=steps, until="" if later.until == FOR_GOOD else later.until
        )

    def _later(self, step: Later) -> Steps:
        if step.trigger == ATTACK_OVER and not self.mentions.in_attack:
            if not self.mentions.after_attack:
                raise Unclear("No attack is open at that moment")
            return self.block(step.steps)
        target = getattr(step.steps[0], "target", None)
        if step.trigger == ATTACK_OVER and isinstance(target, Selector) and target.pick == DEFINITE:
            # By then nobody is attacking or countering.
            first, then = self.step(Pick(target)), replace(step.steps[0], target=Selector(CHOSEN))
            return (*first, self.later(replace(step, steps=(then, *step.steps[1:]))))
        return (self.later(step),)

    def _may(self, step: May) -> Steps:
        who = self._player(step.who)
        (steps,) = self._branches(step.steps)
        self.offered = self.last_branch
        if not steps:
            raise Unclear("There is nothing to choose here")
        return (May(steps, who),)

    def _choose(self, step: Choose) -> Steps:
        who = self._player(step.who)
        options = self._branches(*step.options)
        if not all(options):
            raise Unclear("Each option must do something. For one that may be declined, say “you may”")
        return (Choose(options, who),)

    def _pay(self, step: Pay) -> Steps:
        first: Steps = ()
        for part in step.steps:
            if (
                getattr(part, "amount", None) == X
                and isinstance(part, Change)
                and "number" not in self.results
                and not self.card.has_x
            ):
                first = self._choosenumber(ChooseNumber(Amount(1, Total("you", part.what))))
        self.in_price = True
        steps = self.block(tuple(map(_at_own_expense, step.steps)))
        self.in_price = False
        return (*first, Pay(steps))


def _from_each_pile(step: Any, rest: Steps) -> tuple[Steps, ...]:
    """A card “from your hand or Grave Pile” is a choice of the pile, with all that follows."""
    cards = getattr(step, "target", None)
    if not isinstance(cards, Selector) or (cards.pick, cards.count) != ("chosen", ONE):
        return ()
    first, *piles = cards.pile.split(" ")
    return tuple(
        (replace(step, target=replace(cards, pile=pile)), *rest) for pile in piles if first == EITHER_PILE
    )


def _at_own_expense(step: Any) -> Any:
    """“Rest a Soldier:” would be no price if it could be the other player's."""
    loses = isinstance(step, Move) or (isinstance(step, Act) and step.verb not in ("untag", "tag"))
    if not loses or step.target.pick != "chosen" or step.target.side or step.target.pile:
        return step
    side = "own" if step.target.chooser == "you" else side_of(step.target.chooser)
    return replace(step, target=replace(step.target, side=side))


def _reorder(done: list[Any]) -> None:
    at = next(
        (at for at in reversed(range(len(done))) if isinstance(done[at], Look) and done[at].pile == "deck"),
        None,
    )
    if at is None:
        raise Unclear("No cards have been looked at to be put back")
    done[at] = replace(done[at], reorder=True)


def _fused(steps: list[Any]) -> Steps:
    """“Choose a card. Destroy it” is “destroy a card”."""
    done: list[Any] = []
    for step in steps:
        picks = done and isinstance(done[-1], Pick) and done[-1].target.pick in ("chosen", "random")
        if (
            picks
            and isinstance(step, Act | Grant | Move)
            and step.target == IT
            and not (done[-1].target.pile and not isinstance(step, Move))
        ):
            done[-1] = replace(step, target=done[-1].target)
        elif not (done and _says_again(done[-1], step)):
            done.append(step)
    return tuple(done)


def _says_again(before: Any, step: Any) -> bool:
    """“Ready it. It can attack again”: readying it has seen to that."""
    if (
        isinstance(step, Grant)
        and isinstance(before, Act)
        and (before.verb, step.trait) == ("ready", "attacks")
    ):
        return step.until == "turn" and step.amount == ONE and step.target in (before.target, IT)
    flag = isinstance(step, Grant) and step.trait.startswith("cannot-")
    return (flag or isinstance(step, Negate)) and step == before
