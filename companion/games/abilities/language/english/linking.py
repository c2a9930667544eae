"""Decides whether a sentence begins an ability or carries on the one before it."""

import re
from typing import Any

from msgspec.structs import replace

from ...tree import (
    ONE,
    THIS,
    Act,
    Always,
    Change,
    Either,
    Grant,
    If,
    Later,
    May,
    Move,
    Pay,
    Result,
    Selector,
    Total,
    When,
)
from .drafts import (
    CHOSEN,
    NOT_DONE,
    OWNER,
    UNSAID,
    Instead,
    Otherwise,
    Provided,
    Restated,
    Steps,
    Unclear,
    While,
    awaits_definition,
    refers,
    within,
)
from .joining import APART, NEXT, by_chance, introduces, joined, looks_back
from .lexicon import Profile
from .sentences import Sentence, merged
from .tails import defined
from .timing import is_standing, scheduled

_THEY_AFTER_SEVERAL = re.compile(
    r"(?<!when )(?<!if )(?<!time )\b(each|every|both|all|target|either) players? (?!'s)"
    r"((?!opponent|enemy|owner|controller).)*?((,|;|and|then|if) (they|that player)|\. (.*"
    r" )?(they|their|that player)) "
)
_ALTERED = {
    "card": {"hand", "deck", "discards"},
    "energy": {"energy", "consumed"},
    "health": {"health", "missing"},
    "damage": {"health", "missing"},
}
_COMMANDS = ("give", "gain", "get", "lose", "increase", "reduce", "double", "add", "deal", "+", "-")


def linked(
    before: Sentence | None, sentence: Sentence, words: list[str], card: Profile
) -> tuple[Sentence, bool]:
    """The ability as it now stands, and whether that is still the one `before`."""
    if not sentence.steps:
        return _qualified(before, sentence, card), True
    sentence = scheduled(sentence, before, card)
    if sentence.named and not (
        isinstance(sentence.trigger, When | Either)
        or sentence.once
        or sentence.gates
        or sentence.moment
        or isinstance(sentence.steps[0], Pay | While)
        or (isinstance(sentence.steps[0], If | Provided) and (is_standing(sentence, card) or not card.stays))
    ):
        raise Unclear(
            f"The rules have no “{words[0].title()}”, so the companion can't tell when this applies"
        )
    trigger = sentence.trigger
    if (
        isinstance(trigger, When)
        and refers(trigger.subject)
        and card.game.avatar
        and trigger.event in ("blocks", "fails")
    ):
        sentence = replace(sentence, trigger=replace(trigger, subject=THIS))
    if before is None:
        return sentence, False
    if survival := _after_surviving(before, sentence, follows=not is_standing(sentence, card)):
        return survival, True
    if failure := _on_failure(before, sentence, card):
        return Sentence(When(THIS, "fails"), steps=failure), False
    trigger = sentence.trigger
    of_owner = getattr(sentence.steps[0], "who", "") == OWNER
    if of_owner and trigger == When(THIS, "leaves") and introduces(before.steps):
        raise Unclear("The companion can't tell whose owner this is. Say “you” or “your opponent”")
    if _frees_prisoner(before, sentence) and isinstance(trigger, When):
        freed = replace(sentence.steps[0], target=Selector(CHOSEN))
        sentence = Sentence(steps=(Later(trigger, (freed, *sentence.steps[1:])),))
    elif (
        isinstance(trigger, When)
        and refers(trigger.subject)
        and introduces(before.steps)
        and not is_standing(before, card)
    ):
        if card.role == "worn" and trigger.event in ("leaves", "destroyed"):
            raise Unclear("“It” could be either of two cards. Say “the holder” or “the chosen card”")
        if card.role != "attack" or trigger.event not in card.game.after_damage:
            steps = (If(sentence.gates, sentence.steps),) if sentence.gates else sentence.steps
            times = 1 if words[0] == "if" else None
            sentence = Sentence(steps=(Later(trigger, steps, times, _watched_until(before, card)),))
    if _begins_anew(before, sentence, words, card):
        return sentence, False
    more = (While(sentence.gates, sentence.steps),) if sentence.gates else sentence.steps
    return replace(before, steps=_carried_on(before, more, sentence.link, card)), True


def _after_surviving(before: Sentence, sentence: Sentence, *, follows: bool) -> Sentence | None:
    """“It becomes 5 instead. Then draw a card”, which is not to be done as the match begins."""
    survives, first = When("you", "endures"), before.steps[0]
    if sentence.opens or not (sentence.link or follows):
        return None
    if before.trigger == survives:
        return replace(before, steps=before.steps + sentence.steps)
    saved = getattr(first, "trait", "") == "endures" and first.until != "attack"
    return Sentence(survives, steps=sentence.steps, besides=before) if saved else None


def _watched_until(before: Sentence, card: Profile) -> Any:
    """“It gets +1000 Fury this turn. If it wins, …” is about the same turn."""
    ends = [step.until for step in before.steps if getattr(step, "until", "")]
    if ends and ends[-1] not in ("attack", UNSAID):
        return ends[-1]
    return "turn" if ends or card.role == "reaction" else ""


def check_players(words: list[str]) -> None:
    """Of an ability's words. A step for each player, or for either, leaves no one player to be “they”."""
    if _THEY_AFTER_SEVERAL.search(" ".join(words)):
        raise Unclear("The companion can't tell who “they” are. Say all that the player does in one clause")


def _on_failure(before: Sentence, sentence: Sentence, card: Profile) -> Steps:
    """“If it works, …. If not, …”, of a reaction that is left to chance."""
    first = sentence.steps[0]
    chooses = any(isinstance(part, If | May | Provided) for part in within(before.steps))
    if (
        card.role != "reaction"
        or getattr(before.trigger, "event", "") not in ("blocks", "cancelled")
        or chooses
        or len(sentence.steps) > 1
    ):
        return ()
    if isinstance(first, If) and first.conditions == (NOT_DONE,):
        return first.then
    return first.steps if isinstance(first, Otherwise) else ()


def _frees_prisoner(before: Sentence, sentence: Sentence) -> bool:
    """“When this leaves the field, release it” is about the card that the ability before took."""
    trigger, first = sentence.trigger, sentence.steps[0]
    leaving = trigger in (When(THIS, "leaves"), When(THIS, "destroyed"))
    frees = isinstance(first, Act) and first.verb == "release" and refers(first.target)
    return (
        leaving
        and frees
        and any(isinstance(part, Act) and part.verb == "imprison" for part in within(before.steps))
    )


def _qualified(before: Sentence | None, rider: Sentence, card: Profile) -> Sentence:
    if before is None:
        raise Unclear("There is no ability before this for it to be about")
    if rider.defines:
        steps = defined(before.steps, *rider.defines)
        if steps is None:
            raise Unclear("The ability before this has no X")
        return replace(before, steps=steps)
    if rider.amends:
        last = rider.amends.apply(before.steps[-1:], rider.amends.value, card)
        if last is None:
            raise Unclear("The companion can't tell which part of the sentence before this is about")
        return replace(before, steps=before.steps[:-1] + last)
    both = merged(before, rider)
    if both is None:
        raise Unclear("The ability has another limit already")
    return replace(both, link=rider.link)


def _depends(steps: Steps) -> bool:
    first = steps[0]
    about_result = isinstance(first, If | Provided) and any(
        isinstance(part, Result) and part.what != "damage" for part in within(first.conditions)
    )
    return about_result or any(isinstance(part, Otherwise | Instead) for part in within(first))


def _begins_anew(before: Sentence, sentence: Sentence, words: list[str], card: Profile) -> bool:
    if awaits_definition(before.steps) and not sentence.trigger:
        return False
    if sentence.headed or (before.trigger == Always() and Grant(THIS, "cannot-play") in within(before.steps)):
        return True
    if _depends(sentence.steps) and not (sentence.trigger or sentence.moment or sentence.once):
        return False
    if (
        sentence.opens
        or before.besides
        or ({":", ";"} & set(words) and isinstance(_offered(sentence.steps[0]), Pay) and card.stays)
    ):
        return True
    if all(isinstance(step, Restated) for step in (*before.steps,)) or all(
        isinstance(step, Restated) for step in sentence.steps
    ):
        return True
    subject = getattr(sentence.steps[0], "target", None)
    of_this = subject == THIS or (card.noun == "item" and refers(subject))
    standing, was_standing = is_standing(sentence, card), is_standing(before, card)
    if was_standing:
        if not standing or not (looks_back(sentence.steps) or "also" in words):
            return True
        conditional = before.gates or before.moment or isinstance(before.steps[-1], If | Provided | While)
        if conditional and "also" not in words and not isinstance(sentence.steps[0], If | Provided | While):
            raise Unclear("This has two readings, as the condition before it may or may not cover it")
        return isinstance(sentence.steps[0], If | Provided | While) and not any(
            getattr(part, "pick", "") == "~them" for part in within(sentence.steps)
        )
    if (
        not standing
        or sentence.link
        or (
            looks_back(sentence.steps)
            and (introduces(before.steps) or (card.role != "attack" and not of_this))
        )
    ):
        return False
    if card.role == "attack":
        return before.opens or not _alters(before.steps, sentence.steps)
    if not card.stays:
        return True
    if words[0] == "if" and isinstance(before.trigger, When | Either) and "also" not in words:
        raise Unclear("This has two readings. Say “While…” if it always holds, or “Then, if…” if it follows")
    if words[0] in ("+", "-") and getattr(sentence.steps[0], "amount", ONE).for_each:
        return True
    return words[0] not in _COMMANDS and not _is_plain_bonus(sentence.steps[0], card) and "also" not in words


def _alters(first: Steps, second: Steps) -> bool:
    """Whether the first steps change what the second count, so that their order matters."""
    changed: set[tuple[bool, str]] = set()
    for part in within(first):
        if isinstance(part, Change):
            changed |= {(part.who == "you", what) for what in _ALTERED[part.what]}
        elif isinstance(part, Move | Act):
            changed |= {(part.target.side != "enemy", what) for what in (*_ALTERED["card"], "field")}
    counted = [
        (part.who == "you", part.what)
        if isinstance(part, Total)
        else (part.side == "own", part.pile or "field")
        for step in within(second)
        for part in (getattr(step, "measure", None), getattr(step, "for_each", None))
        if isinstance(part, Total | Selector)
    ]
    return not changed.isdisjoint(counted)


def _offered(step: Any) -> Any:
    return step.steps[0] if isinstance(step, May) else step


def _is_plain_bonus(step: Any, card: Profile) -> bool:
    """A figure that a card always had would simply be printed on it."""
    own = isinstance(step, Grant) and (
        step.target == THIS or getattr(step.target, "noun", "") == (card.game.avatar or None)
    )
    return own and step.trait in card.game.figures and not step.amount.for_each and card.role != "worn"


def _carried_on(before: Sentence, more: Steps, link: str, card: Profile) -> Steps:
    steps, last = before.steps, before.steps[-1]
    # “When…, if…, do this. Do that.” The condition is the whole ability's.
    covers = (
        before.opens
        and len(steps) == 1
        and isinstance(last, If)
        and not last.otherwise
        and not by_chance(last)
    )
    if covers and link != APART and not isinstance(more[0], If | Provided | Otherwise | Instead):
        return (replace(last, then=joined(last.then, more, link or NEXT, card)),)
    return joined(steps, more, link or NEXT, card)
