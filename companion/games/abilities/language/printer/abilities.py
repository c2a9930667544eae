"""Whole abilities, and the steps that hold others, in words."""

import re

from msgspec.structs import replace

from ...tree import (
    Ability,
    Act,
    Activate,
    Always,
    Amount,
    At,
    Change,
    Choose,
    ChooseNumber,
    Either,
    If,
    Later,
    May,
    Move,
    Pay,
    Result,
    Roll,
    Selector,
    Step,
    When,
)
from .phrases import PLAYERS, is_fixed, said_of
from .steps import Steps

_BLOCKS = (May, If, Choose, Later)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Printer(Steps):
    def ability(self, ability: Ability) -> str:
        trigger, steps = ability.trigger, ability.steps
        standing = trigger == Always()
        self.for_good, self.coins = "" if standing else " permanently", 0
        self.it, self.chosen = (
            ("the triggering card", "the chosen card") if self.explicit else ("that card",) * 2
        )
        counted = {"heals": f"{self.health} gained", "draws": "card drawn", "discards": "card discarded"}
        event, self.chooser = getattr(trigger, "event", ""), "you"
        self.moved = [counted[event]] if event in counted else []
        traits = {getattr(step, "trait", "") for step in steps}
        self.attacking = not self.explicit and (
            traits.isdisjoint(("cost", "learn-cost", "cannot-attack", "cannot-play"))
            if standing
            else event in ("attacks", "hits", "lands")
        )
        lead = self._trigger(ability)
        if isinstance(trigger, Activate) and trigger.cost:
            price = Change("you", "lose", "energy", Amount(trigger.cost))
            more = steps[0].steps if isinstance(steps[0], Pay) else ()
            steps = (Pay((price, *more)), *steps[bool(more) :])
        if ability.conditions:
            lead += f"{'while' if standing else 'if'} {self.conditions(ability.conditions)}, "
            text = lead + self._block(steps, " and " if standing else ", then ")
        else:
            text = lead + self._sentences(steps, standing)
        self.for_good = ""
        return f"{_capital(text)}."

    def _trigger(self, ability: Ability) -> str:
        trigger = ability.trigger
        once = {
            "": "",
            "turn": "once per turn, ",
            "name": "once per turn by name, ",
            "match": "once per game, ",
        }[ability.once]
        if isinstance(trigger, Always):
            return "passive: " * self.explicit
        if isinstance(trigger, Activate):
            return "any number of times, " if trigger.repeats else once or "once per turn, "
        if isinstance(trigger, At):
            return f"{once}{self._moment(trigger)}, "
        whens = trigger.triggers if isinstance(trigger, Either) else (trigger,)
        said = (
            f"when {self.event(each)}" if isinstance(each, When) else self._moment(each) for each in whens
        )
        return f"{once}{' or '.join(said)}, "

    def _moment(self, at: At, which: str = "") -> str:
        if at.stage in ("turn-start", "turn-end"):
            return f"at the {at.stage.removeprefix('turn-')} of {self.period(at.whose, '', which)}"
        return f"at the start of {self.period(at.whose, at.stage, which)}"

    def _sentences(self, steps: tuple[Step, ...], standing: bool) -> str:
        if standing or self.explicit or any(isinstance(step, Pay) for step in steps):
            return self._block(steps, " and " if standing else ", then ")
        text = ""
        for before, step in zip((None, *steps), steps, strict=False):
            said = self.step(step)
            follows = isinstance(step, If) and (
                isinstance(before, Roll)
                or said.startswith(("if you do", "if they do", "if heads", "if tails"))
            )
            if before is None:
                text = said
            elif follows:
                text += f". {_capital(said)}"
            else:
                text += f". Either way, {said}" if isinstance(before, _BLOCKS) else f", then {said}"
        return text

    def _block(self, steps: tuple[Step, ...], link: str = ", then ") -> str:
        """Braces keep what follows a condition or a choice out of it."""
        text, choice = "", ""
        for number, step in enumerate(steps, 1):
            if (
                isinstance(step, ChooseNumber)
                and number < len(steps)
                and (choice := self._any_price(step, steps[number]))
            ):
                continue
            said, choice = choice or self.step(step), ""
            if link == " and " and isinstance(step, If) and not step.otherwise and len(steps) > 1:
                said = f"{self._block(step.then, link)} while {self.conditions(step.conditions)}"
                text += said + ", and " * (number < len(steps))
                continue
            closed = isinstance(step, _BLOCKS) and (number < len(steps) or (self.explicit and number > 1))
            text += (
                f"{{{said}}}"
                if closed or (", where " in said and number < len(steps) and not isinstance(step, Pay))
                else said
            )
            text += "" if number == len(steps) else ": " if isinstance(step, Pay) else link
        return text

    def _any_price(self, choice: ChooseNumber, price: Step) -> str:
        """“Pay any amount of Energy”, if that is what the two steps come to."""
        paid = price.steps[0] if isinstance(price, Pay) and len(price.steps) == 1 else None
        if not isinstance(paid, Change) or paid.amount != Amount(1, Result("number")) or paid.verb != "lose":
            return ""
        what = self.health if paid.what == "health" else f"{paid.family} Energy".strip()
        most = f"up to {choice.most.number}" if is_fixed(choice.most) else "any amount of"
        return f"{self.words.energy_verbs[1] if paid.family else 'pay'} {most} {what}"

    def _inner(self, steps: tuple[Step, ...], *, closed: bool = False) -> str:
        it, coins = self.it, self.coins
        text = self._block(steps)
        self.it, self.coins = it, coins
        nested = isinstance(steps[-1], _BLOCKS) and (
            closed or (isinstance(steps[-1], If) and bool(steps[-1].otherwise))
        )
        return f"{{{text}}}" if nested or (closed and len(steps) > 1) else text

    def step(self, step: Step) -> str:
        if isinstance(step, Pay):
            return " and ".join(map(self._price, step.steps))
        if isinstance(step, May):
            return self._may(step)
        if isinstance(step, If):
            conditions, self.chooser = self.conditions(step.conditions), "you"
            then = (
                self._inner(step.then, closed=bool(step.otherwise) and isinstance(step.then[-1], _BLOCKS))
                if step.then
                else "do nothing"
            )
            return f"if {conditions}, {then}" + (
                f"; otherwise, {self._inner(step.otherwise)}" if step.otherwise else ""
            )
        if isinstance(step, Choose):
            options = "; or ".join(self._inner(steps, closed=True) for steps in step.options)
            return f"{'choose' if step.who == 'you' else said_of(step.who, 'choose')} one: {options}"
        return self._later(step) if isinstance(step, Later) else self.plain(step)

    def _price(self, step: Step) -> str:
        said = self.step(step)
        if isinstance(step, Change) and step.verb == "lose" and step.who == "you":
            return f"pay {said.partition(' ')[2]}"
        return said

    def _may(self, step: May) -> str:
        said = self._inner(step.steps)
        first = step.steps[0].steps[0] if isinstance(step.steps[0], Pay) else step.steps[0]
        if step.who != "you":
            return self._their_choice(step)
        self.chooser = "you"
        ordered = (
            type(first).__name__ not in ("Grant", "If", "Later") and getattr(first, "who", "you") == "you"
        )
        return f"you may {said}" if ordered or said.startswith(("deal ", "{")) else f"if you wish, {said}"

    def _their_choice(self, step: May) -> str:
        who, parts = PLAYERS[step.who], []
        for each in step.steps:
            for part in each.steps if isinstance(each, Pay) else (each,):
                own = replace(part, who="you") if isinstance(part, Change) and part.who == step.who else part
                target = getattr(part, "target", None)
                if (
                    isinstance(part, Act | Move)
                    and isinstance(target, Selector)
                    and target.chooser == step.who
                ):
                    own = replace(part, target=replace(target, chooser="you"))
                said = self._price(own) if isinstance(each, Pay) else self.step(own)
                parts.append(re.sub(rf"^{who} (\w+?)s?\b", r"\1", said))
        self.chooser = "they"
        return f"{who} may {' and '.join(parts).replace('your hand', 'their hand')}"

    def _later(self, step: Later) -> str:
        trigger = step.trigger
        if (trigger, step.until) == (When("each", "settled"), "attack"):
            lead = f"after this {self.words.fight}"
        elif isinstance(trigger, At):
            which = "" if step.times is None else "next" if step.times == 1 else str(step.times)
            moment = self._moment(trigger, which)
            if step.times is None and trigger.whose != "each":
                moment = moment.replace(" of ", " of each of ", 1) + "s"
            if step.times == 1 and trigger.stage in ("turn-end", "end"):
                turn = (
                    self.period(trigger.whose, "", "next")
                    if step.next_turn
                    else "this turn"
                    if trigger.whose == "each"
                    else self.period(trigger.whose, "")
                )
                moment = f"at the end of {turn}"
            elif step.times == 1 and step.next_turn:
                moment = (
                    f"at the start of the {trigger.stage.title()} {self.words.stage} of"
                    f" {self.period(trigger.whose, '', 'next')}"
                )
            lead = moment + self.until(step.until)
        else:
            lead = (
                f"{'the next time' if step.times == 1 else 'whenever'}"
                f" {self.event(trigger)}{self.until(step.until)}"
            )
            lead = f"from now on, {lead}" if step.times != 1 and not step.until else lead
        text = f"{lead}, {self._inner(step.steps, closed=self.explicit or bool(step.status))}"
        return f"{said_of(step.on, f'are {step.status.title()}')}: {text}" if step.status else text
