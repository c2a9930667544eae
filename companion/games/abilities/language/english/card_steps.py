"""Fills the blanks in a draft's steps that choose, move or act on cards."""

from msgspec.structs import replace

from ...tree import (
    IT,
    ONE,
    THIS,
    Act,
    Amount,
    Change,
    Create,
    Move,
    Negate,
    Pick,
    Selector,
    Total,
)
from .drafts import (
    CARD,
    DEFINITE,
    FIELD,
    FOR_GOOD,
    HELD,
    OF_DECK,
    PLURAL,
    UNSAID,
    Steps,
    Unclear,
    Unfinished,
    is_blank,
    marked,
    refers,
)
from .mentions import DISCARDED, WHICH, Mention, Use
from .player_steps import PlayerSteps

_REMOVING = ("destroy", "sacrifice", "return")
_STATE_AFTER = {"paralyze": "paralyzed", "rest": "resting", "tag": "tagged", "store": "stored"}


class CardSteps(PlayerSteps):
    def _target(self, blank: Selector, use: Use) -> tuple[Steps, Selector, Mention | None]:
        """With the Pick that must come first, if any."""
        cards, mention = self.cards(self._besides_it(blank), use)
        noun = mention.noun if mention else self.card.noun if cards.pick == "this" else cards.noun
        if not self.mentions.suits(noun, use) and not (
            cards == THIS and self.game.avatar and use.word in self.game.figures
        ):
            raise Unclear(f"That doesn't apply to {'this card' if cards == THIS else 'such a card'}")
        if cards == THIS and use.live and use.word not in _REMOVING and self._has_left(use):
            raise Unclear("This card has left the field by then")
        if cards in self.picked:
            self.mentions.note_it(
                noun,
                mention.side if mention else cards.side,
                plural=PLURAL in blank.states or bool(mention and mention.plural),
            )
            self.mentions.cards[-1].described = cards
            return (Pick(cards),), IT, self.mentions.cards[-1]
        return (), cards, mention

    def _has_left(self, use: Use) -> bool:
        latest = next((each for each in reversed(self.mentions.cards) if each.cards == THIS), None)
        back = any(each.cards == IT and not each.gone for each in self.mentions.cards)
        return bool(latest and latest.gone) and not (back or self.game.avatar or use.word == "spare")

    def _besides_it(self, blank: Selector) -> Selector:
        """After one Soldier has been spoken of, “another Soldier” isn't that one."""
        if (
            not blank.other
            or blank.pile
            or blank.pick not in ("chosen", "random", "all")
            or IT in blank.none_of
        ):
            return blank
        it = next((each for each in reversed(self.mentions.cards) if each.cards == IT), None)
        if it is None or it.gone or it.noun != blank.noun:
            return blank
        if self.card.noun != blank.noun:
            return replace(blank, other=False, none_of=(*blank.none_of, IT))
        return (
            blank if blank.pick == "all" and it.in_trigger else replace(blank, none_of=(*blank.none_of, IT))
        )

    def _noted(self, cards: Selector, blank: Selector, earlier: Mention | None) -> Mention:
        plural = (
            PLURAL in blank.states
            or bool(earlier and earlier.plural)
            or (blank.pick == "all" and cards.pick == "all")
        )
        mention = self.mentions.note(cards, plural=plural, faint=self.in_price)
        self.seen_deck |= cards.pile == "deck"
        if cards.pile == "looked":
            mention.side = self.looked_side
        elif cards.pick in ("chosen", "random") and cards.side != "own":
            self.mentions.player = "opponent" if cards.side else "owner"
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
        self.acted_on, self.lasted[verb] = cards, "" if step.until == FOR_GOOD else step.until
        self.conferred.add(_STATE_AFTER.get(verb, verb))
        for each in self.mentions.alike(mention):
            each.gone = verb in _REMOVING
            each.taken = each.taken or verb == "control"
            each.side = "own" if verb == "control" else each.side
            narrow = cards.states != ("attacking",) or verb not in ("rest", "ready", "tag", "paralyze")
            each.stale = cards.pick == "all" and (
                verb == "imprison"
                or each.gone
                or (bool(cards.states or cards.column) and narrow)
                or verb == "control"
            )
        return (*first, Act(verb, cards, amount, self.lasted[verb]))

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
        cards, earlier = self.cards(self._besides_it(blank), Use("pick"))
        self._noted(cards, blank, earlier)
        if cards.pick in ("all", "opposed"):
            latest = self.mentions.cards[-1]
            self.mentions.note_it(latest.noun, latest.side, plural=PLURAL in blank.states, gone=latest.gone)
            self.mentions.cards[-1].described = cards
        return (Pick(cards),) if cards != IT else ()

    def _move(self, step: Move) -> Steps:
        blank = self._seen(step.target, moving=True)
        if step.to == "discards" and self._repeats_reflex(blank):
            return ()
        if OF_DECK in blank.states and not self.seen_deck:
            raise Unclear("Say where it goes back to")
        if discard := self._discard(blank, step.to):
            return discard
        cards, earlier = self.cards(self._besides_it(blank), Use("put", -1))
        if cards.pick == "this":
            earlier = next((each for each in self.mentions.cards if each.cards == THIS and each.gone), None)
        if not (cards.pile or (earlier and earlier.gone)):
            placed = (
                cards.pick in ("this", "it", "opposed")
                or cards.side == "enemy"
                or {FIELD, HELD} & set(blank.states)
            )
            theirs = earlier.side == "enemy" if earlier else cards.side == "enemy"
            if step.to == "field" and theirs and not step.rested:
                return self._act(Act("control", blank))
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
                        if not earlier and blank.pick != DEFINITE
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
            or replace(blank, states=states, other=False) != plain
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
        if step.noun == self.game.fighter and not step.figures:
            raise Unfinished("Say what Fury the token has, as in “a 1000 Fury Drone token”")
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
