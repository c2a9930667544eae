"""What can be said of a Reflex in Kaiju."""

from fractions import Fraction

from msgspec.structs import replace

from ...abilities.language.english.amounts import times
from ...abilities.language.english.drafts import (
    PRONOUN,
    Provided,
    Steps,
    marked,
    narrowed,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.traits import grant
from ...abilities.language.english.triggers import watched
from ...abilities.tree import (
    THIS,
    Amount,
    Bound,
    Change,
    Compare,
    Either,
    Grant,
    If,
    Move,
    Negate,
    Prevent,
    Result,
    Roll,
    Selector,
    Total,
    When,
)

RULES = rules = Rules()

INCOMING = Amount(1, Total("you", "incoming"))
rules.add(
    "statement",
    "reduce the/that [attack 's] damage [of the attack] to <number>",
    lambda number: (
        (Prevent("you", replace(INCOMING, extra=-number), "attack", cause="attack"),) if number else None
    ),
)
rules.add(
    "statement",
    "(the attacker | the attacking KAIJU | your/the opponent) takes (the | that | its) damage instead"
    " | (reflect | redirect | deal) (the | that | its) [attack 's] damage [back] to (the attacker"
    " | the attacking KAIJU | your/the opponent) instead",
    lambda: (Change("opponent", "take", "damage", INCOMING), Prevent("you", None, "attack", cause="attack")),
    -3,
)
rules.phrases(
    IN_ANY_CASE=(
        "even if (it | the attack) is not cancelled | even if (it"
        " | THIS_CARD) (fails [to cancel the attack] | misses | does not work)"
        " | success or not | even on a fail/failure"
        " | (whether | regardless of whether) [or not] ((it | THIS_CARD) works/succeeds"
        " | the attack is cancelled | you cancel the attack)"
        " [or not]"
    )
)


@rules.on("said", "IN_ANY_CASE [,] <body>", "<body> [,] IN_ANY_CASE")
def _in_any_case(body: Steps, card: Profile) -> Sentence | None:
    fails = When(THIS, "fails")
    about_damage = any(
        getattr(step, "trait", "") == "damage-taken" or isinstance(step, Prevent) for step in body
    )
    return (
        Sentence(fails if about_damage else Either((When(THIS, "blocks"), fails)), steps=body)
        if card.role == "reaction"
        else None
    )


rules.table(
    "predicate",
    {
        (
            "always (succeed~ | work~) | automatically (succeed~ | work~) | (succeed~"
            " | work~) automatically | CANNOT fail"
        ): grant("cannot-fail")
    },
)
rules.add(
    "statement",
    "you take (double | twice the | twice as much) damage",
    lambda card: (
        (Grant(marked("attacking", noun="attack"), "doubles", until="attack"),)
        if card.role == "reaction"
        else None
    ),
)
rules.phrases(CHANCE="[success] chance [of success | to succeed/work | to cancel [the attack]]")
rules.add("bonus", "<difference> % [MORE] CHANCE", lambda difference: grant("chance", difference))
rules.add(
    "predicate",
    "is/are <count> % (more | {less: less}) likely to succeed/work",
    lambda count, less: grant("chance", times(count, -1 if less else 1)),
)


@rules.on(
    "statement",
    "[THIS_CARD 's | its | the] CHANCE (is | becomes | rises to | goes up to) <number> % [instead]",
    "(THIS_CARD | it) has a <number> % CHANCE [instead]",
    cost=-1,
)
def _another_chance(number: int, card: Profile) -> Steps | None:
    if card.chance is None or number > 100:
        return None
    return (Grant(THIS, "chance", Amount(round(number - 100 * card.chance))),)


@rules.on("item", "<clause> against <cards>")
def _against_attack(clause: Steps, cards: Selector, card: Profile) -> Steps | None:
    attacker = narrowed(watched(cards), marked("attacking"))
    of_odds = all(getattr(step, "trait", "") in ("chance", "cannot-fail") for step in clause)
    if not of_odds or attacker is None or attacker.pick != "all":
        return None
    return (Provided((Compare(replace(attacker, side=""), Bound(1)),), clause),)


rules.add(
    "proviso",
    "against a attack that would deal <bound> damage",
    lambda bound: (Compare(Total("you", "incoming"), bound),),
)


@rules.on(
    "predicate",
    "(try | roll [for]) (it | its chance) (again | once more | 1 more time) | try (again"
    " | 1 more time) | reroll [it] [once]",
)
def _try_again(card: Profile, before: tuple[str, ...]) -> Steps | None:
    """With a die that has the card's own chance."""
    if not card.chance or not {"fails", "fail", "failure", "work"} & set(before):
        return None
    odds = Fraction(card.chance).limit_denominator(20)
    works = Bound(1) if odds.denominator == 2 else Bound(0, odds.numerator)
    cancel = (Negate(), Move(Selector(PRONOUN), "discards"))
    return (Roll(odds.denominator), If((Compare(Result("roll"), works),), cancel)) if odds < 1 else None
