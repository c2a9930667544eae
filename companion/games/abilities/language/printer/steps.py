"""The steps that hold no others, in words."""

from typing import Any

from msgspec.structs import replace

from ....engine.numbers import MOST
from ...tree import (
    ONE,
    Act,
    Amount,
    Change,
    ChooseNumber,
    Create,
    Cure,
    Grant,
    Look,
    Move,
    Negate,
    Pick,
    Prevent,
    Roll,
    Selector,
    Shuffle,
    Skip,
    Step,
    Total,
    Until,
    Who,
    Win,
    counter_of,
)
from ...vocabulary import Vocabulary
from .phrases import PLAYERS, Phrases, does, indefinite, is_fixed, said_of, whose

_TRAITS = {
    "damage": "deal {3} damage",
    "doubles": "deal double damage",
    "cannot-attack": "can't attack",
    "untargetable": "can't be targeted by your opponent's effects",
    "safe-from-effects": "can't be destroyed by effects",
    "safe-from-theirs": "can't be destroyed by your opponent's effects",
    "silenced": "have no effects",
    "cost": "cost {3}",
    "cannot-play": "can't be played",
    "endures": "survive once with {1} {2}",
    "cannot-heal": "can't heal",
    "cannot-draw": "can't draw extra cards",
    "damage-taken": "take {3} damage from all sources",
    "draws": "draw {3} cards each turn",
}
_MOVED = {
    "draw": "card drawn",
    "untag": "Tag removed",
    **{verb: f"card {verb}ed" for verb in ("discard", "dump", "destroy", "return", "rest", "imprison")},
    **{verb: f"card {verb}d" for verb in ("sacrifice", "paralyze", "store", "release")},
}
_UNTIL = {
    "turn": "this turn",
    "your-next-turn": "until the end of your next turn",
    "their-next-turn": "until the end of your opponent's next turn",
    "owners-next-turn": "until the end of its owner's next turn",
    "your-next-start": "until your next turn",
    "this-leaves": "until this card leaves the field",
}


def order(who: Who, action: str) -> str:
    return action if who == "you" else said_of(who, action)


class Steps(Phrases):
    def __init__(self, vocabulary: Vocabulary, *, explicit: bool = False) -> None:
        """`explicit` wording is clumsier, and leaves less to be worked out from what was said before."""
        super().__init__(vocabulary)
        self.explicit = explicit
        self.for_good = ""  # what is said of a change that has no end
        self.chosen = "that card"

    def plain(self, step: Step) -> str:
        text = getattr(self, f"_{type(step).__name__.lower()}")(step)
        target = getattr(step, "target", None)
        moves_on = isinstance(target, Selector) and (
            target.pick in ("chosen", "random", "top")
            or (isinstance(step, Pick | Move) and target.pick != "it")
        )
        if moves_on or isinstance(step, Create | Negate):
            many = (
                step.count != ONE
                if isinstance(step, Create)
                else isinstance(target, Selector) and not isinstance(step, Negate) and self.is_many(target)
            )
            self.it = "those cards" if many else self.chosen
        text = self.where(text)
        if isinstance(step, Act | Move | Pick | Create) or (
            isinstance(step, Change) and step.what != "damage"
        ):
            self.moved.append(self._moved(step))
        if isinstance(step, Change | Act | Move):
            doer = step.who if isinstance(step, Change) else step.target.chooser
            self.chooser = "you" if doer == "you" or getattr(step, "what", "") == "damage" else "they"
        return text

    def _moved(self, step: Step) -> str:
        if isinstance(step, Move):
            return "card moved"
        if isinstance(step, Change) and step.what != "card":
            what = self.health if step.what == "health" else "Energy"
            return f"{what} {'gained' if step.verb == 'gain' else 'lost'}"
        verb = getattr(step, "verb", "")
        return _MOVED.get(self.words.discard if verb == "discard" else verb, "")

    def sized(self, amount: Amount) -> tuple[str, str]:
        """The number, and the words for what it is multiplied by, which go at the end."""
        each = amount.for_each and self.countable(amount.for_each, many=amount.per > 1)
        if not each or amount.extra or amount.round_up:
            return self.count(amount), ""
        scale = f" for every {amount.per} {each}" if amount.per > 1 else f" for each {each}"
        return str(abs(amount.number)), scale if amount.most is None else f"{scale}, at most {amount.most}"

    def until(self, until: Until) -> str:
        return (
            "" if not until else f" for this {self.words.fight}" if until == "attack" else f" {_UNTIL[until]}"
        )

    # Players

    def _change(self, step: Change) -> str:
        if step.amount == Amount(1, Total(step.who, "hand")) and step.verb == "discard":
            return order(step.who, f"{self.words.discard} {'your' if step.who == 'you' else 'their'} hand")
        energy = f"{step.family} Energy".strip()
        if step.verb == "set":
            total = self.health if step.what == "health" else energy
            return f"{whose(step.who)} {total} becomes {self.count(step.amount)}"
        if step.amount.number == -1 and step.amount.for_each and step.amount.per == 1:
            self.letters.append(f"{step.amount.extra} minus {self.measure(step.amount.for_each)}")
            number, scale = "XY"[len(self.letters) > 1], ""
        else:
            number, scale = self.sized(step.amount)
        if step.what == "damage":
            return (
                f"take {number} damage{scale}"
                if step.who == "you"
                else f"deal {number} damage to {PLAYERS[step.who]}{scale}"
            )
        if step.what == "card":
            verb = "draw" if step.verb == "draw" else self.words.discard
            return order(
                step.who, f"{verb} {number} card{'s' * (number != '1')}{' at random' * step.random}{scale}"
            )
        if step.what == "energy":
            number = "all" if step.amount == Amount(MOST) else number
            return order(step.who, f"{self.words.energy_verbs[step.verb == 'lose']} {number} {energy}{scale}")
        return order(step.who, f"{step.verb} {number} {self.health}{scale}")

    def _look(self, step: Look) -> str:
        self.rest = "that card" if (step.pile, step.count) == ("deck", ONE) else "the rest"
        side: Any = "own" if step.who == "you" else "enemy"
        cards = (
            self.pile(side, "hand")
            if step.pile == "hand"
            else self.cards(Selector("top", side=side, pile="deck", count=step.count))
        )
        return f"{'reveal' if step.shown else 'look at'} {cards}{' and rearrange them' * step.reorder}"

    def _shuffle(self, step: Shuffle) -> str:
        return order(step.who, f"shuffle {'your' if step.who == 'you' else 'their'} deck")

    def _roll(self, step: Roll) -> str:
        count = self.count(step.count)
        self.coins = 0 if step.sides > 2 else 1 if count == "1" else 2
        if step.until_tails:
            self.coins = 2
            return "flip a coin until you get tails"
        if step.sides == 2:
            return "flip a coin" if count == "1" else f"flip {count} coins"
        return f"roll {'a' if count == '1' else count} d{step.sides}"

    def _choosenumber(self, step: ChooseNumber) -> str:
        return f"choose a number up to {step.most.number if is_fixed(step.most) else self.value(step.most)}"

    def _prevent(self, step: Prevent) -> str:
        harm = f"{step.cause} damage".strip()
        if step.amount:
            part = f"{'the next ' * (not step.once)}{self.count(step.amount)}{' of the next' * step.once}"
        else:
            part = f"{'half ' * step.half}{'the next' if step.once else 'the' if step.half else 'all'}"
        lasts = self.until(step.until) or ("" if step.once or step.amount else self.for_good)
        return f"prevent {part} {harm} to {PLAYERS[step.who]}{', rounded up,' * step.round_up}{lasts}"

    def _skip(self, step: Skip) -> str:
        if part := self.words.skipped_parts.get(step.stage):
            return f"{PLAYERS[step.who]} can't {part.format('your' if step.who == 'you' else 'their')}"
        stage = "turn" if step.stage == "turn" else f"{step.stage.title()} {self.words.stage}"
        return order(step.who, f"skip {'your' if step.who == 'you' else 'their'} next {stage}")

    def _cure(self, step: Cure) -> str:
        return (
            said_of(step.who, f"are no longer {step.status.title()}")
            if step.status
            else f"cure {PLAYERS[step.who]} of all statuses"
        )

    def _win(self, step: Win) -> str:
        return said_of(step.who, "win the game")

    # Cards

    def _by_chooser(self, cards: Selector) -> str:
        return self.cards(cards) + ("" if cards.chooser == "you" else f" of {whose(cards.chooser)} choice")

    def _act(self, step: Act) -> str:
        cards = self._by_chooser(step.target)
        number, scale = self.sized(step.amount)
        markers = (
            f"all {self.words.marker}s"
            if step.amount == Amount(MOST)
            else f"{number} {self.words.marker}{'s' * (number != '1')}"
        )
        if step.verb == "swap":
            return f"swap {cards}" if step.target.count != ONE else f"swap {cards} with {self.it}"
        template = "destroy {0}" if self.explicit and step.verb == "destroy" else self.words.verbs[step.verb]
        if self.is_many(step.target):
            template = template.replace("its owner's hand", "their owners' hands")
        return (
            template.format(cards, markers, "an adjacent" if step.amount == ONE else "another")
            + scale
            + self.until(step.until)
        )

    def _pick(self, step: Pick) -> str:
        hidden = step.target.pile in ("hand", "deck") and step.target.pick != "all"
        return f"{'reveal' if hidden else 'choose'} {self._by_chooser(step.target)}"

    def _move(self, step: Move) -> str:
        cards = self._by_chooser(step.target)
        if step.target.pile not in ("", "looked") and step.target.pick != "top":
            pile = self.pile(step.target.side, step.target.pile)
            cards = f" from {pile}".join(cards.rsplit(f" in {pile}", 1))
        if step.to == "field":
            return self.words.summon.format(cards) + f" {self.words.rested}" * step.rested
        if step.to == "deck":
            return f"shuffle {cards} into the deck"
        if step.to in ("top", "bottom"):
            return f"put {cards} on the {step.to} of the deck"
        if step.target.side and step.target.pile != "looked":
            return f"put {cards} into {self.pile(step.target.side, step.to)}"
        owner = "its owner's" if step.to == "hand" else "the"
        return f"put {cards} into {owner} {self.vocabulary.mechanics.pile_titles[step.to]}"

    def _create(self, step: Create) -> str:
        number, scale = self.sized(step.count)
        parts = [
            *(f"{value} {self.words.figures[name]}" for name, value in step.figures),
            step.family,
            step.species.title(),
        ]
        noun = "" if step.species else self.words.nouns[step.noun][0]
        token = " ".join(
            filter(
                None, (*parts, noun, f"token{'s' * (number != '1')}", step.name and f"named “{step.name}”")
            )
        )
        traits = " and ".join(self.predicate(Grant("you", trait)) for trait in step.traits)
        tokens = indefinite(token) if number == "1" else f"{number} {token}"
        return order(
            step.who,
            f"create {tokens}{traits and ' that '}{traits}{f' {self.words.rested}' * step.rested}{scale}",
        )

    def _negate(self, step: Negate) -> str:
        verb = "cancel" if self.vocabulary.avatar else "negate"
        if step.target == Selector("all"):
            return f"{verb} the attack"
        cards = indefinite(
            self.group(
                replace(
                    step.target,
                    noun=step.target.noun or next(iter(self.words.nouns.keys() & {"attack", "soldier"})),
                )
            )
        )
        return f"{verb} {cards}" if self.vocabulary.avatar else f"{verb} the attack of {cards}"

    def predicate(self, grant: Grant, *, many: bool = False) -> str:
        """What it says of one card, or of several."""
        amount, words = grant.amount, self.words
        if grant.against:
            action = words.toward[grant.trait].format(self.group(grant.against, many=True), amount.number)
        elif grant.trait.endswith("damage") and amount == Amount(-MOST):
            action = (words.traits.get(grant.trait) or _TRAITS[grant.trait]).format("", "", "", "no")
        elif grant.trait == "hand-limit" and amount == Amount(MOST):
            action = "have no hand limit"
        elif grant.trait == "hand-limit" and grant.sets:
            action = f"have a hand limit of {amount.number}"
        elif grant.sets and grant.trait.endswith("cost") and is_fixed(amount):
            action = f"cost {amount.number}{' to learn' * (grant.trait != 'cost')}"
        elif grant.sets:
            value = str(amount.number) if is_fixed(amount) else self.value(amount)
            action = f"have {words.figures[grant.trait]} equal to {value}"
        else:
            number, scale = self.sized(amount)
            signed = f"{'-' if amount.number < 0 else '+'}{number}"
            template = (
                words.traits.get(grant.trait)
                or _TRAITS.get(grant.trait)
                or f"get {{0}} {words.figures[grant.trait]}"
            )
            action = (
                template.format(
                    signed, number, self.health, f"{number} {'less' if amount.number < 0 else 'more'}"
                )
                + scale
                + f" to a minimum of {grant.least}" * bool(grant.least)
            )
            action = (
                action.replace("1 more times", "1 more time")
                .replace("1 more cards", "1 more card")
                .replace("1 less cards", "1 less card")
            )
        return action if many else does(action)

    def _grant(self, step: Grant) -> str:
        target = step.target
        lasts = self.until(step.until) or ("" if step.once else self.for_good)
        if isinstance(target, str):
            return f"{PLAYERS[target]} {self.predicate(step, many=target == 'you')}{lasts}"
        if name := counter_of(step.trait):
            number, scale = self.sized(step.amount)
            number = "all" if step.amount == Amount(-MOST) else number
            counters, cards = f"{number} {name}{'s' * (number != '1')}", self._by_chooser(target)
            return (
                f"put {counters} on {cards}{scale}"
                if step.amount.number > 0
                else f"remove {counters} from {cards}{scale}"
            )
        if step.once:
            owner = whose("you" if target.side == "own" else "opponent")
            noun = (
                self.words.fight
                if target.noun == self.vocabulary.avatar != ""
                else self.group(replace(target, side=""))
            )
            return f"{owner} next {noun} {self.predicate(step)}{lasts}"
        return f"{self._by_chooser(target)} {self.predicate(step, many=self.is_many(target))}{lasts}"
