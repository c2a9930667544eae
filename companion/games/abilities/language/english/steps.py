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
    Create,
    Grant,
    If,
    Later,
    Look,
    May,
    Move,
    Negate,
    Pay,
    Pick,
    Prevent,
    Result,
    Roll,
    Selector,
    Sum,
    Total,
    counter_of,
    nodes,
)
from .amounts import times
from .conditions import ON_THE_FIELD, during
from .delays import delayed, status
from .drafts import (
    ATTACK_OVER,
    CARD,
    CHOSEN,
    DEFINITE,
    DONE,
    FIELD,
    FOR_GOOD,
    HELD,
    PLURAL,
    PRONOUN,
    THEM,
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
    marked,
    narrowed,
    negated,
    refers,
    rewritten,
    within,
)
from .joining import introduces, priced
from .lexicon import Profile
from .mentions import DISCARDED, WHICH, Mention, Use
from .references import References
from .tails import takes_duration
from .traits import MINE, NO_DAMAGE

_REMOVING = ("destroy", "sacrifice", "return")
_STATE_AFTER = {"paralyze": "paralyzed", "rest": "resting", "tag": "tagged", "store": "stored"}
_HOW_LONG = "Say how long this lasts, as in “this turn” or “permanently”"


class StepReader(References):
    def __init__(self, card: Profile, picked: frozenset[Selector]) -> None:
        super().__init__(card)
        self.picked = picked  # described cards that are spoken of again, and so become “it”
        self.implied = False  # the text gave no trigger
        self.in_price = False
        self.alternative = False  # within a condition
        self.conferred: set[str] = set()  # states that its steps have put cards in
        self.last_branch: list[Mention] = []
        self.offered: list[Mention] = []  # all that was spoken of by the end of the last “may”
        self.lasted: dict[str, Any] = {}  # how long each trait was last given for

    def block(self, steps: Steps) -> Steps:
        done: list[Any] = []
        at = 0
        while at < len(steps):
            step, rest = steps[at], steps[at + 1 :]
            at += 1
            if isinstance(step, Afflict):
                done += status(self, step, rest[0] if rest else None)
                at += 1
            elif isinstance(step, PutBack):
                _reorder(done)
            elif isinstance(step, Find):
                taken = any(isinstance(part, Move) and refers(part.target) for part in within(rest))
                done += self.step(Move(step.target, "hand") if step.keep and not taken else Pick(step.target))
            else:
                done += self.step(step)
        return _fused(done)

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

    def _player(self, blank: Any) -> Any:
        who = self.mentions.who(blank)
        self.mentions.note_player(who)
        return who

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
            return (spare, *self.block(steps))
        others = not any(
            is_blank(getattr(part, "pick", "")) or part == THIS == doomed.cards for part in within(steps)
        )
        paid = priced(steps, ()) if others else None
        return (*self.block(paid), spare) if paid else (spare, *self.block(steps))

    # Players

    def _change(self, step: Change) -> Steps:
        amount = self.amount(step.amount)
        who = self._player("opponent" if step.who == UNSAID else step.who)
        self.results.append("damage" if step.what == "damage" else "moved")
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
                raise Unclear(_HOW_LONG)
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

    # Cards

    def _target(self, blank: Selector, use: Use) -> tuple[Steps, Selector, Mention | None]:
        """With the Pick that must come first, if any."""
        cards, mention = self.cards(blank, use)
        noun = mention.noun if mention else self.card.noun if cards.pick == "this" else cards.noun
        if not self.mentions.suits(noun, use) and not (
            cards == THIS and self.game.avatar and use.word in self.game.figures
        ):
            raise Unclear(f"That doesn't apply to {'this card' if cards == THIS else 'such a card'}")
        if cards in self.picked:
            self.mentions.note_it(
                noun,
                mention.side if mention else cards.side,
                plural=PLURAL in blank.states or bool(mention and mention.plural),
            )
            return (Pick(cards),), IT, self.mentions.cards[-1]
        return (), cards, mention

    def _noted(self, cards: Selector, blank: Selector, earlier: Mention | None) -> Mention:
        plural = (
            PLURAL in blank.states
            or bool(earlier and earlier.plural)
            or (blank.pick == "all" and cards.pick == "all")
        )
        mention = self.mentions.note(cards, plural=plural, faint=self.in_price)
        if cards.pile == "looked":
            mention.side = self.looked_side
        self.results.append("moved")
        return mention

    def _amount_of_noted(self, amount: Amount) -> Amount:
        """“That many” is of the step before, though “its” may be this step's cards."""
        own = self.results.pop()
        filled = self.amount(amount)
        self.results.append(own)
        return filled

    def _act(self, step: Act) -> Steps:
        verb = step.verb
        wish = -1 if verb in self.game.harmful else 1
        if verb == "spare" and self.mentions.events != ("doomed",):
            raise Unclear("Say “If this would be destroyed, …”, or “can't be destroyed this turn”")
        if verb == "destroy" and self._repeats_reflex(step.target):
            return ()
        first, cards, earlier = self._target(step.target, Use(verb, wish, live=True))
        if cards.pile:
            raise Unclear("That can be done only to a card on the field")
        mention = self._noted(cards, step.target, earlier)
        amount = self._amount_of_noted(step.amount)
        self.acted_on = cards
        self.conferred.add(_STATE_AFTER.get(verb, verb))
        for each in self.mentions.alike(mention):
            each.gone = verb in _REMOVING
            each.side = "own" if verb == "control" else each.side
            narrow = cards.states != ("attacking",) or verb not in ("rest", "ready", "tag", "paralyze")
            each.stale = cards.pick == "all" and (
                verb == "imprison"
                or each.gone
                or (bool(cards.states or cards.column) and narrow)
                or verb == "control"
            )
        return (*first, Act(verb, cards, amount, "" if step.until == FOR_GOOD else step.until))

    def _repeats_reflex(self, target: Selector) -> bool:
        """Once a reaction has worked, the rules have cancelled and discarded the attack already."""
        worked = self.card.role == "reaction" and self.mentions.events == ("blocks",)
        return (
            worked
            and (refers(target) or target.pick == DEFINITE)
            and not any(each.cards == IT for each in self.mentions.cards)
        )

    def _seen(self, cards: Selector, *, moving: bool) -> Selector:
        """After a look, a card with no place of its own is one of those looked at."""
        placeless = (
            cards.pick in ("chosen", "all") and not (cards.pile or cards.side) and FIELD not in cards.states
        )
        among = self.looked and placeless and (moving or CARD in cards.states or self.looked == "hand")
        return replace(cards, pile="looked") if among else cards

    def _pick(self, step: Pick) -> Steps:
        blank = self._seen(step.target, moving=False)
        cards, earlier = self.cards(blank, Use("pick"))
        self._noted(cards, blank, earlier)
        if cards.pick in ("all", "opposed"):
            latest = self.mentions.cards[-1]
            self.mentions.note_it(latest.noun, latest.side, plural=PLURAL in blank.states, gone=latest.gone)
        return (Pick(cards),) if cards != IT else ()

    def _move(self, step: Move) -> Steps:
        blank = self._seen(step.target, moving=True)
        if step.to == "discards" and self._repeats_reflex(blank):
            return ()
        if discard := self._discard(blank, step.to):
            return discard
        cards, earlier = self.cards(blank, Use("put", -1))
        if cards.pick == "this":
            earlier = next((each for each in self.mentions.cards if each.cards == THIS and each.gone), None)
        if not (cards.pile or (earlier and earlier.gone)):
            placed = (
                cards.pick in ("this", "it", "opposed")
                or cards.side == "enemy"
                or {FIELD, HELD} & set(blank.states)
            )
            if step.to == "field" or not (
                placed or (cards.noun and (CARD not in blank.states or step.to == "hand"))
            ):
                raise Unclear("Say where the card comes from, as in “from your hand”, or call it a token")
            verb = {"hand": "return", "discards": self.game.discarding or "sacrifice" * (cards == THIS)}.get(
                step.to
            )
            # A card that is done with goes to the discards whether it has been on the field or not.
            if verb and not (cards == THIS and not self.card.stays and step.to == "hand"):
                return self._act(
                    Act(
                        verb,
                        replace(cards, states=(*cards.states, *filter(is_blank, blank.states)))
                        if not earlier
                        else blank,
                    )
                )
        mention = self._noted(cards, blank, earlier)
        side = "own" if step.to == "field" else mention.side
        if cards.pick == "this":
            for each in self.mentions.alike(mention):
                each.cards = None
        self.mentions.note_it(mention.noun, side, plural=mention.plural, gone=step.to != "field")
        return (replace(step, target=cards),)

    def _discard(self, blank: Selector, to: str) -> Steps:
        """A plain discard needs no card to be named."""
        plain = Selector(blank.pick, side=blank.side, pile="hand", count=blank.count, chooser=blank.chooser)
        states = tuple(state for state in blank.states if not is_blank(state))
        if (
            to != "discards"
            or replace(blank, states=states) != plain
            or not blank.side
            or plain.pick == "top"
            or is_blank(plain.pick)
        ):
            return ()
        who = self.mentions.who(
            {"own": "you", "enemy": "opponent", UNSAID: "you"}.get(blank.side, blank.side)
        )
        if (blank.pick == "chosen" and self.mentions.who(blank.chooser) != who) or DISCARDED in self.picked:
            return ()
        amount = Amount(1, Total(who, "hand")) if blank.pick == "all" else blank.count
        steps = self._change(Change(who, "discard", "card", amount, random=blank.pick == "random"))
        self.mentions.cards.append(
            Mention(DISCARDED, "", "own" if who == "you" else "enemy", amount != ONE, gone=True, stale=True)
        )
        return steps

    def _create(self, step: Create) -> Steps:
        made = replace(step, count=self.amount(step.count), who=self._player(step.who))
        self.mentions.note_it(
            step.noun, {"you": "own", "opponent": "enemy"}.get(made.who, ""), plural=step.count != ONE
        )
        self.results.append("moved")
        return (made,)

    def _negate(self, step: Negate) -> Steps:
        mentions = self.mentions
        if self.card.role == "reaction" and mentions.events == ("blocks",):
            return ()
        if mentions.events and not mentions.in_attack:
            raise Unclear("No attack is open at that moment")
        blank = step.target
        if refers(blank):
            cards, mention = self.cards(blank, Use("attacks"))
            if not mention or not (
                mention.in_trigger
                or mention.cards in (mentions.attacker, THIS)
                or "attacking" in cards.states
            ):
                raise Unclear(WHICH)
            blank = marked()
        blank = marked() if blank.pick == "this" and mentions.in_attack else blank
        if blank.pick not in ("all", "chosen", DEFINITE) or blank.count != ONE:
            raise Unclear(WHICH)
        noun = "" if blank.noun == self.game.fighter else blank.noun
        side = "" if blank.side == "enemy" and self.card.role == "reaction" else blank.side
        states = tuple(state for state in blank.states if state != "attacking")
        cards = self.described(replace(blank, pick="all", noun=noun, side=side, states=states, up_to=False))
        for each in mentions.cards:
            each.cards = None if each.cards == mentions.attacker else each.cards
        own = self.card.role == "attack" or side == "own"
        mentions.note_it(
            self.game.fighter,
            "own" if own else "enemy" if side or self.card.role in ("reaction", "avatar") else "",
        )
        mentions.negated = True
        self.results.append("negate")
        return (Negate(cards),)

    # Traits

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
            else step.amount.number * (-1 if trait in game.costs else 1)
        )
        chosen_first = blank.pick in ("chosen", "random")
        if blank.pick == "all":
            step = replace(step, amount=rewritten(step.amount, _of_each))
        first, cards, earlier = self._target(
            blank, Use(trait, wish if not step.sets else 0, live=trait not in game.costs)
        )
        if cards == THIS and game.avatar and trait in game.figures:
            cards = marked(noun=game.avatar, side="own")
        if (cards.pile and trait not in game.costs) or (
            trait in game.costs and cards.pick not in ("this", "all", "it")
        ):
            raise Unclear("That can't be given to such a card")
        if self.mentions.standing and cards.pick in ("chosen", "random", "top"):
            raise Unclear("A card is chosen once, so this needs a moment, as in “When this is played, …”")
        others = any(each.cards != THIS and not each.faint for each in self.mentions.cards)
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
            if until not in ("", FOR_GOOD, UNSAID, "this-leaves") or step.once:
                raise Unclear(
                    "This holds all the time, so it can't also end. Give it a"
                    " moment, as in “When this attacks, …”"
                )
            return ""
        self._check_open(until)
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
            raise Unclear(_HOW_LONG)
        if not named and not (
            self.game.avatar
            and getattr(target, "noun", "") == self.game.avatar
            and self.game.is_numeric(step.trait)
        ):
            raise Unclear(_HOW_LONG)
        return ""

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
        steps = self.block(step.steps)
        self.in_price = False
        return (*first, Pay(steps))


def _of_each(node: Any) -> Any:
    """“All Soldiers get +500 Fury for each tag on them”."""
    own = isinstance(node, Sum) and node.on in (Selector(PRONOUN), Selector(THEM))
    return replace(node, on=Selector("each")) if own else node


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
    return isinstance(step, Negate) and step == before
