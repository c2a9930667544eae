"""Conditions on what an ability has come to: its coins, its dice, and whether a step was done."""

from ...tree import (
    AnyOf,
    Bound,
    Compare,
    Condition,
    Result,
)
from .conditions import ROLL
from .drafts import (
    DONE,
    NOT_DONE,
)
from .patterns import Rules

RULES = rules = Rules()


rules.table(
    "condition",
    {
        (
            "you/they do/did [so/this/that] | so | your/the opponent does/did | he or she does"
            " | it does/did | you use/used this ability/effect"
        ): DONE,
        "you/they (do/did/can/could not | refuse) | your/the opponent (does/did/can not | refuses)": NOT_DONE,
        "(a card | a THIS_NOUN | it | any) BE MOVED THIS_WAY": Compare(Result("moved"), Bound(1)),
    },
)
rules.add(
    "condition",
    "you/they MOVED <bound> [card~ | of them | tags | counters] [THIS_WAY]"
    " | <bound> [cards] were MOVED [THIS_WAY]",
    lambda bound: Compare(Result("moved"), bound),
)
rules.add(
    "condition",
    "you MOVED (<number> | none) [card~ | of them] [THIS_WAY]",
    lambda number: Compare(Result("moved"), Bound(number) if number else Bound(0, 0)),
)
rules.phrases(
    COIN_IS=(
        "its | (it | the coin/flip/result/toss) (BE | land~ [on] | come~ up | show~)"
        " | you get/flip^/flipped/got"
    ),
    COINS_ARE="BE | land~ [on] | come~ up | show~",
    DIE_IS="(it | the die/dice/roll/result/number/total) (BE | land~ on | come~ up | show~) | you roll^/get",
)
rules.table(
    "outcome",
    {
        (
            "[COIN_IS] [a] head~ | you win the flip/toss | you call/called/guess it right/correctly"
            " | you are right | (either"
            " | any) [1 | coin | of them] COINS_ARE heads"
        ): Compare(ROLL, Bound(1)),
        (
            "[COIN_IS] [a] tail~ | you lose the flip/toss | you call/called/guess it wrong"
            " | you are wrong | (either"
            " | any) [1 | coin | of them] COINS_ARE tails"
        ): Compare(Result("tails"), Bound(1)),
        "(both | all) [coins | of them] [COINS_ARE] heads | they are both/all heads": Compare(
            Result("tails"), Bound(0, 0)
        ),
        (
            "(both | all) [coins | of them] [COINS_ARE] tails"
            " | they are both/all tails | (neither | none) [of them] COINS_ARE heads"
        ): Compare(ROLL, Bound(0, 0)),
        "[DIE_IS] [a] even~ [number]": Compare(Result("~even"), Bound(1)),  # type: ignore[arg-type]
        "[DIE_IS] [a] odd~ [number]": Compare(Result("~odd"), Bound(1)),  # type: ignore[arg-type]
    },
)


@rules.on(
    "outcome",
    "[you get/got/flip/flipped | there BE] (<bound> | <number>) [coin~ | of them"
    " | of the coins] [COINS_ARE] (head~ | {tails: tail~})",
)
def _so_many_heads(bound: Bound | None, number: int, tails: bool) -> Condition:
    return Compare(Result("tails" if tails else "roll"), bound or Bound(number, number))


rules.add("faces", "[a] <number>", lambda number: (Bound(number, number),))
rules.add("faces", "[a] <test>", lambda test: (test,))
rules.add("faces", "[a] <number> (, [or] | or | _slash) <faces>", lambda number, faces: _face(number, faces))
rules.add("outcome", "DIE_IS <faces>", lambda faces: rolled(faces), -1)
rules.add("condition", "<outcome>", lambda outcome: outcome)


def _face(number: int, faces: tuple[Bound, ...]) -> tuple[Bound, ...]:
    first = faces[0]
    if first.least == number + 1 and not first.plus:
        return (Bound(number, first.most), *faces[1:])
    return (Bound(number, number), *faces)


def rolled(faces: tuple[Bound, ...]) -> Condition:
    each = tuple(Compare(ROLL, bound) for bound in faces)
    return each[0] if len(each) == 1 else AnyOf(each)
